//! Random graphs, written as other programs and people write them, are never taken for others.

use chromadoku::Graph;
use chromadoku::formats::{self, GraphFormat, GraphOptions, Input};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::outline;

struct Sample {
    vertices: usize,
    /// In any order, and either way round.
    edges: Vec<(usize, usize)>,
    /// What notations that take any names call the vertices.
    names: Vec<String>,
}

impl Sample {
    fn new(random: &mut Random) -> Self {
        let vertices = *[1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8, 12].choose(random).unwrap();
        let density = *[0.0, 0.2, 0.4, 0.6, 0.9].choose(random).unwrap();
        let mut edges: Vec<_> = if vertices > 2 && random.random_bool(0.1) {
            (0..vertices).map(|u| (u, (u + 1) % vertices)).collect()
        } else {
            let pairs = (0..vertices).flat_map(|v| (0..v).map(move |u| (u, v)));
            pairs.filter(|_| random.random_bool(density)).collect()
        };
        if random.random_bool(0.5) {
            edges.shuffle(random);
            edges = edges
                .into_iter()
                .map(|(u, v)| if random.random() { (u, v) } else { (v, u) })
                .collect();
        }
        let style = random.random_range(0..5);
        let name = |v: usize| match style {
            0 => v.to_string(),
            1 => (v + 1).to_string(),
            2 => char::from(b'A' + v as u8).to_string(),
            3 => format!("node{}", v + 1),
            _ => format!("v{}", v + 9),
        };
        Self { vertices, edges, names: (0..vertices).map(name).collect() }
    }

    fn neighbours(&self, u: usize) -> Vec<usize> {
        (0..self.vertices)
            .filter(|&v| self.edges.contains(&(u, v)) || self.edges.contains(&(v, u)))
            .collect()
    }

    fn isolated(&self) -> impl Iterator<Item = usize> {
        (0..self.vertices).filter(|&v| self.neighbours(v).is_empty())
    }

    fn each_vertex(&self, text: impl Fn(usize) -> String) -> String {
        (0..self.vertices).map(text).collect()
    }

    fn each_edge(&self, text: impl Fn(usize, usize) -> String) -> Vec<String> {
        self.edges.iter().map(|&(u, v)| text(u, v)).collect()
    }

    fn named_edges(&self, text: impl Fn(&str, &str) -> String) -> Vec<String> {
        self.each_edge(|u, v| text(&self.names[u], &self.names[v]))
    }

    /// The neighbours of `u`, each after a space.
    fn list(&self, u: usize, text: impl Fn(usize) -> String) -> String {
        self.neighbours(u).into_iter().map(|v| format!(" {}", text(v))).collect()
    }

    fn matrix(&self, separator: &str) -> String {
        self.each_vertex(|u| {
            let row =
                (0..self.vertices).map(|v| if self.neighbours(u).contains(&v) { "1" } else { "0" });
            format!("{}\n", Vec::from_iter(row).join(separator))
        })
    }

    fn dashed(&self) -> Vec<String> {
        let lone = self.isolated().map(|v| self.names[v].clone());
        self.named_edges(|u, v| format!("{u}-{v}")).into_iter().chain(lone).collect()
    }

    fn multiline(&self, attributes: &str) -> String {
        self.each_vertex(|u| {
            let later: Vec<_> = self.neighbours(u).into_iter().filter(|&v| v > u).collect();
            let rows: String =
                later.iter().map(|&v| format!("{}{attributes}\n", self.names[v])).collect();
            format!("{} {}\n{rows}", self.names[u], later.len())
        })
    }

    /// A student for each triangle, for each other edge, and for each exam that has no clash.
    fn toronto(&self) -> String {
        let third = |u, v| self.neighbours(u).into_iter().find(|w| self.neighbours(v).contains(w));
        let students =
            self.edges.iter().map(|&(u, v)| [u, v].into_iter().chain(third(u, v)).collect());
        let line = |mut exams: Vec<usize>| {
            exams.sort_unstable();
            exams
                .iter()
                .map(|exam| format!("{:04} ", exam + 1))
                .chain(["\n".into()])
                .collect::<String>()
        };
        students.chain(self.isolated().map(|v| vec![v])).map(line).collect()
    }

    fn harwell_boeing(&self) -> String {
        let below = |u| self.neighbours(u).into_iter().filter(move |&v| v > u);
        let rows: Vec<_> = (0..self.vertices).flat_map(below).collect();
        let starts: Vec<_> = (0..=self.vertices).map(|u| (0..u).flat_map(below).count()).collect();
        let cards = |numbers: &[usize]| -> Vec<String> {
            let card = |card: &[usize]| {
                card.iter().map(|n| format!("{:2}", n + 1)).chain(["\n".into()]).collect()
            };
            numbers.chunks(10).map(card).collect()
        };
        let (starts, cards, n, m) = (cards(&starts), cards(&rows), self.vertices, rows.len());
        let (a, b) = (starts.len(), cards.len());
        let counts = format!("{:14}{a:14}{b:14}{:14}", a + b, 0);
        format!(
            "A graph\n{counts}\npsa{n:25}{n:14}{m:14}{:14}\n(10I2)          (10I2)\n{}{}",
            0,
            starts.concat(),
            cards.concat()
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Labels {
    Names,
    From(usize),
    Padded,
}

/// What a graph must have for a notation to hold it.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Nothing,
    AnEdge,
    NoIsolatedVertex,
}

type Notation = (GraphFormat, Labels, Needs, fn(&Sample) -> String);

#[rustfmt::skip]
const NOTATIONS: &[Notation] = {
    use GraphFormat::*;
    use Labels::{From, Names, Padded};
    use Needs::*;
    &[
        (EdgeList, Names, NoIsolatedVertex, |g| g.named_edges(|u, v| format!("{u} {v}\n")).concat()),
        (EdgeList, Names, NoIsolatedVertex, |g| g.named_edges(|u, v| format!("{u}|{v}|{{'a': 1, 'b': 2}}\n")).concat()),
        (Metis, From(1), Nothing, |g| format!("{} {}\n{}", g.vertices, g.edges.len(), g.each_vertex(|u| g.list(u, |v| (v + 1).to_string()) + "\n"))),
        (Metis, From(1), Nothing, |g| format!("% w\n{} {} 1\n{}", g.vertices, g.edges.len(), g.each_vertex(|u| g.list(u, |v| format!("{} {}", v + 1, 1 + u * v % 3)) + "\n"))),
        (Metis, From(1), Nothing, |g| format!("{} {} 010\n{}", g.vertices, g.edges.len(), g.each_vertex(|u| format!("{}{}\n", 1 + u % 2, g.list(u, |v| (v + 1).to_string()))))),
        (Pace, From(1), Nothing, |g| format!("c x\np cep {} {}\n{}", g.vertices, g.edges.len(), g.each_edge(|u, v| format!("{} {}\n", u + 1, v + 1)).concat())),
        (Dimacs, From(1), Nothing, |g| format!("p max {} {}\nn 1 s\n{}", g.vertices, g.edges.len(), g.each_edge(|u, v| format!("a {} {} 4\n", u + 1, v + 1)).concat())),
        (Gml, Names, Nothing, |g| format!("Creator \"x\"\ngraph\n[\n{}{}]", g.each_vertex(|v| format!("node [ id {v} label \"{}\" ]\n", g.names[v])), g.each_edge(|u, v| format!("edge [ source {u} target {v} ]\n")).concat())),
        (Pajek, Names, Nothing, |g| format!("*Vertices {}\n{}*Edges\n{}", g.vertices, g.each_vertex(|v| format!("{} \"{}\" 0.5 0.5\n", v + 1, g.names[v])), g.each_edge(|u, v| format!("{} {} 1\n", u + 1, v + 1)).concat())),
        (Pajek, From(1), Nothing, |g| format!("*vertices {}\n*matrix\n{}", g.vertices, g.matrix(" "))),
        (Gexf, Names, Nothing, |g| format!("<gexf><graph><nodes>{}</nodes><edges>{}</edges></graph></gexf>", g.each_vertex(|v| format!("<node id='{}'/>", g.names[v])), g.named_edges(|u, v| format!("<edge source='{u}' target='{v}'/>")).concat())),
        (HarwellBoeing, From(1), Nothing, Sample::harwell_boeing),
        (AdjacencyList, From(1), Nothing, |g| g.each_vertex(|u| format!("{}:{}\n", u + 1, g.list(u, |v| (v + 1).to_string()))) + "\n"),
        (Matrix, From(0), Nothing, |g| g.matrix(" ") + "\n"),
        (Matrix, From(0), Nothing, |g| format!("{}\n{}", Vec::from_iter((0..g.vertices).map(|v| v.to_string())).join(","), g.matrix(","))),
        (Multiline, Names, Nothing, |g| g.multiline(" {}")),
        (Multiline, Names, Nothing, |g| g.multiline("")),
        (Multiline, Names, Nothing, |g| format!("#x.py\n# GMT Mon\n# \n{}", g.multiline(" {'weight': 2}"))),
        (Toronto, Padded, Nothing, Sample::toronto),
        (Pairs, Names, AnEdge, |g| g.dashed().join(",")),
        (Pairs, Names, AnEdge, |g| g.dashed().join(" ")),
        (Pairs, Names, AnEdge, |g| g.dashed().join("\n")),
        (Pairs, Names, AnEdge, |g| Vec::from_iter(g.dashed().chunks(2).map(|row| row.join(", "))).join("\n")),
        (Pairs, Names, NoIsolatedVertex, |g| g.named_edges(|u, v| format!("{{{u},{v}}}")).join(",")),
        (Pairs, Names, NoIsolatedVertex, |g| g.named_edges(|u, v| format!("({u},{v})")).join(" ")),
        (Pairs, Names, NoIsolatedVertex, |g| g.named_edges(|u, v| format!("({u}, {v})")).join(",\n")),
        (Pairs, Names, NoIsolatedVertex, |g| format!("E = {{{}}}", g.named_edges(|u, v| format!("{{{u}, {v}}}")).join(", "))),
        (Pairs, Names, NoIsolatedVertex, |g| format!("[{}]", g.named_edges(|u, v| format!("('{u}', '{v}')")).join(",\n "))),
        (Pairs, Names, NoIsolatedVertex, |g| format!("[\n{}\n]", g.named_edges(|u, v| format!("[\"{u}\", \"{v}\"]")).join(",\n"))),
    ]
};

#[test]
fn a_graph_in_any_notation_reads_back_the_same_or_is_refused() {
    let mut random = Random::seed_from_u64(13);
    let (mut large, mut large_refused) = (0, 0);
    for _ in 0..300 {
        let sample = Sample::new(&mut random);
        for &(format, labels, needs, write) in NOTATIONS {
            let unfit = match needs {
                Needs::Nothing => false,
                Needs::AnEdge => sample.edges.is_empty(),
                Needs::NoIsolatedVertex => sample.isolated().next().is_some(),
            };
            if unfit {
                continue;
            }
            let label = |v: usize| match labels {
                Labels::Names => sample.names[v].clone(),
                Labels::From(first) => (first + v).to_string(),
                Labels::Padded => format!("{:04}", v + 1),
            };
            let graph = Graph::from_edges(sample.vertices, sample.edges.clone()).unwrap();
            let expected = outline(&graph.with_labels((0..sample.vertices).map(label)).unwrap());
            let text = write(&sample);
            let read = |options: GraphOptions| -> chromadoku::Result<Vec<_>> {
                formats::read_graphs(Input::text(&text), &options).collect()
            };
            let outlines = |records: &[formats::GraphRecord]| {
                Vec::from_iter(records.iter().map(|r| outline(&r.graph)))
            };
            let guessed = read(GraphOptions::default());
            if let Ok(records) = &guessed {
                assert_eq!(outlines(records), [&*expected], "{:?}: {text:?}", records[0].format);
                let again = read(GraphOptions::default().format(records[0].format.unwrap()));
                assert_eq!(outlines(&again.unwrap()), [&*expected], "{text:?}");
            }
            if sample.edges.len() > 3 {
                let told = read(GraphOptions::default().format(format)).expect(&text);
                assert_eq!(outlines(&told), [&*expected], "{format}: {text:?}");
                large += 1;
                large_refused += usize::from(guessed.is_err());
            }
        }
    }
    assert!(20 * large_refused < large, "{large_refused} of {large} were refused");
}

#[test]
fn every_advised_format_reads_the_file() {
    let mut random = Random::seed_from_u64(14);
    let pieces = ["0", "1", "2", "3", "4", "a", "b", "a-b", "(1,2)", "0001", "0002", "{}"];
    let mut advised = 0;
    for _ in 0..3000 {
        let kinds = *[3, 5, 5, 7, pieces.len()].choose(&mut random).unwrap();
        let mut text = String::new();
        for _ in 0..random.random_range(1..6) {
            let row = (0..random.random_range(1..5))
                .map(|_| *pieces[..kinds].choose(&mut random).unwrap());
            text += &(Vec::from_iter(row).join(" ") + "\n");
        }
        let first = |options| formats::read_graphs(Input::text(&text), &options).next().unwrap();
        let Err(error) = first(GraphOptions::default()) else { continue };
        for advice in error.advice() {
            let read = first(super::enrolments::following(advice));
            assert!(read.is_ok(), "{text:?}: {error}: {read:?}");
            advised += 1;
        }
    }
    assert!(advised > 500, "{advised}");
}

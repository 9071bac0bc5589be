//! Graphs that have names.

use rand::RngExt;

use super::transform::{graph_bytes, pairs};
use super::{Board, Graph};
use crate::budget::Meter;
use crate::choice::choice;
use crate::step::Pace;
use crate::{Budget, Error, Result, limits, random};

choice! {
    /// A family of graphs that [`named`] builds.
    pub enum Family "graph family" {
        /// `sudoku:9`: the graph of the board with that side.
        Sudoku = "sudoku",
        /// `latin:5`: the rook's graph, whose colourings are Latin squares.
        Latin = "latin",
        /// `petersen`.
        Petersen = "petersen",
        /// `complete:5`.
        Complete = "complete",
        /// `bipartite:3x4`: complete bipartite.
        Bipartite = "bipartite",
        /// `path:9`: 9 vertices.
        Path = "path",
        /// `cycle:9`.
        Cycle = "cycle",
        /// `empty:9`: no edges.
        Empty = "empty",
        /// `wheel:9`: 9 vertices with the hub, which is vertex 0.
        Wheel = "wheel",
        /// `grid:10x10`: rows and columns.
        Grid = "grid",
        /// `queen:8x8`: the queen's moves on a chessboard.
        Queen = "queen",
        /// `hypercube:4`: the dimension.
        Hypercube = "hypercube",
        /// `kneser:5,2`: the 2-subsets of 5 things, joined when disjoint.
        Kneser = "kneser",
        /// `gnp:100,0.5`: 100 vertices, each pair joined with probability 0.5.
        Gnp = "gnp",
        /// `mycielski:5`: triangle-free with chromatic number 5, which DIMACS calls myciel4.
        Mycielski = "mycielski",
    }
}

impl Family {
    /// The family that a name like `grid:10x10` belongs to, whether or not its sizes are sound.
    pub fn of(name: &str) -> Option<Self> {
        name.split(':').next()?.parse().ok()
    }

    fn example(self) -> &'static str {
        match self {
            Self::Petersen => "",
            Self::Bipartite | Self::Grid | Self::Queen => ":3x4",
            Self::Kneser => ":5,2",
            Self::Gnp => ":100,0.5",
            _ => ":9",
        }
    }
}

/// Builds the graph with a name from a [`Family`]. Only `gnp` uses the `seed`.
///
/// ```
/// let graph = chromadoku::graph::named("queen:5x5", 0)?;
/// assert_eq!((graph.vertex_count(), graph.edge_count()), (25, 160));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The family is unknown, its sizes are malformed, or the graph would pass the [`limits`].
pub fn named(name: &str, seed: u64) -> Result<Graph> {
    named_within(name, seed, &Budget::unlimited())
}

/// [`named`] within a budget, since a short name can stand for gigabytes.
///
/// ```
/// let budget = chromadoku::Budget::default().memory_limit(1 << 30);
/// assert!(chromadoku::graph::named_within("complete:19000", 0, &budget).unwrap_err().gave_up());
/// ```
///
/// # Errors
/// As for [`named`], or the budget runs out.
pub fn named_within(name: &str, seed: u64, budget: &Budget) -> Result<Graph> {
    let (family, sizes) = name.split_once(':').unwrap_or((name, ""));
    let family: Family = family.parse()?;
    build(family, sizes, seed, &budget.start()).map_err(|error| error.in_file(name))
}

fn build(family: Family, sizes: &str, seed: u64, meter: &Meter) -> Result<Graph> {
    let malformed = || Error::input(format!("write this graph like {family}{}", family.example()));
    if family == Family::Gnp {
        let (n, p) = sizes.split_once(',').ok_or_else(malformed)?;
        let (n, p) = n.trim().parse().ok().zip(p.trim().parse().ok()).ok_or_else(malformed)?;
        return gnp(n, p, seed, meter);
    }
    let sizes = sizes.split_terminator(['x', 'X', '×', ',']).map(|size| size.trim().parse());
    let sizes: Vec<usize> = sizes.collect::<Result<_, _>>().map_err(|_| malformed())?;
    match (family, sizes.as_slice()) {
        (Family::Sudoku, &[side]) => Ok(Board::sudoku(side)?.graph().clone()),
        (Family::Latin, &[side]) => Ok(Board::latin(side)?.graph().clone()),
        (Family::Petersen, []) => {
            let spoke = |v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)];
            Graph::from_edges(10, (0..5).flat_map(spoke))
        }
        (Family::Complete, &[n]) => {
            sized(n as u128, pairs(n), (0..n).flat_map(|u| (u + 1..n).map(move |v| (u, v))), meter)
        }
        (Family::Bipartite, &[a, b]) => {
            let edges = (0..a).flat_map(|u| (a..a + b).map(move |v| (u, v)));
            sized(a as u128 + b as u128, a as u128 * b as u128, edges, meter)
        }
        (Family::Path, &[n]) => sized(n as u128, n as u128, (1..n).map(|v| (v - 1, v)), meter),
        (Family::Cycle, &[n]) if n >= 3 => {
            sized(n as u128, n as u128, (0..n).map(|v| (v, (v + 1) % n)), meter)
        }
        (Family::Cycle, [_]) => Err(Error::input("a cycle has at least 3 vertices")),
        (Family::Empty, &[n]) => sized(n as u128, 0, [], meter),
        (Family::Wheel, &[n]) if n >= 4 => {
            let edges = (1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]);
            sized(n as u128, 2 * n as u128, edges, meter)
        }
        (Family::Wheel, [_]) => Err(Error::input("a wheel has at least 4 vertices with its hub")),
        (Family::Grid, &[rows, columns]) => chessboard(rows, columns, &[(0, 1), (1, 0)], 1, meter),
        (Family::Queen, &[rows, columns]) => {
            chessboard(rows, columns, &[(0, 1), (1, 0), (1, 1), (1, -1)], rows.max(columns), meter)
        }
        (Family::Grid | Family::Queen, &[side]) => {
            build(family, &format!("{side}x{side}"), seed, meter)
        }
        (Family::Hypercube, &[dimension]) => hypercube(dimension, meter),
        (Family::Kneser, &[n, k]) => kneser(n, k, meter),
        (Family::Mycielski, &[colours]) => mycielski(colours, meter),
        _ => Err(malformed()),
    }
}

/// Checks the size before any edge is made.
fn sized(
    vertices: u128,
    edges: u128,
    list: impl IntoIterator<Item = (usize, usize)>,
    meter: &Meter,
) -> Result<Graph> {
    Graph::from_edges_within(admit(vertices, edges, meter)?, list, meter)
}

/// Refuses a size past the limits or the memory, and gives the number of vertices.
fn admit(vertices: u128, edges: u128, meter: &Meter) -> Result<usize> {
    let vertices = limits::check(vertices, limits::VERTICES, "vertices")?;
    let edges = limits::check(edges, limits::EDGES, "edges")?;
    meter.reserve(graph_bytes(vertices, edges), "the graph")?;
    Ok(vertices)
}

fn widened((u, v): (u32, u32)) -> (usize, usize) {
    (u as usize, v as usize)
}

/// Joins squares that are up to `reach` steps apart in one of the `directions`.
fn chessboard(
    rows: usize,
    columns: usize,
    directions: &[(usize, isize)],
    reach: usize,
    meter: &Meter,
) -> Result<Graph> {
    let squares = limits::check(rows as u128 * columns as u128, limits::VERTICES, "vertices")?;
    if squares == 0 {
        return Graph::from_edges(0, []);
    }
    let moves = directions.iter().flat_map(|&(down, across)| {
        let all = (1..=reach).map(move |steps| (down * steps, across * steps as isize));
        all.take_while(|&(down, across)| down < rows && across.unsigned_abs() < columns)
    });
    let count =
        moves.clone().map(|(d, a)| ((rows - d) * (columns - a.unsigned_abs())) as u128).sum();
    let edges = moves.flat_map(|(down, across)| {
        (0..squares - down * columns).filter_map(move |from| {
            let column = (from % columns).checked_add_signed(across).filter(|&c| c < columns)?;
            Some((from, (from / columns + down) * columns + column))
        })
    });
    Ok(sized(squares as u128, count, edges, meter)?.in_columns(columns))
}

fn hypercube(dimension: usize, meter: &Meter) -> Result<Graph> {
    limits::check(dimension as u128, limits::VERTICES.ilog2() as usize, "dimensions")?;
    let n = 1usize << dimension;
    let edges = (0..n).flat_map(|u| (0..dimension).map(move |bit| (u, u ^ 1 << bit)));
    sized(n as u128, n as u128 * dimension as u128 / 2, edges.filter(|(u, v)| u < v), meter)
}

fn kneser(n: usize, k: usize, meter: &Meter) -> Result<Graph> {
    limits::check(n as u128, 64, "things to choose from")?;
    if k > n {
        return Err(Error::input(format!("{k} cannot be chosen from {n}")));
    }
    let choose = |n: usize| if k > n { 0 } else { num_integer::binomial(n as u128, k as u128) };
    let size = choose(n) * choose(n - k) / 2;
    let vertices = admit(choose(n), size, meter)?;
    if size == 0 {
        return Graph::from_edges_within(vertices, [], meter);
    }
    let mut pace = Pace::new(meter);
    let sets = subsets(n, k).map(|set| pace.spend(1).map(|()| set as u64));
    let sets: Vec<u64> = sets.collect::<Result<_>>()?;
    let others: Vec<u128> = subsets(n - k, k).collect();
    let mut edges = Vec::with_capacity(size as usize);
    for (u, &set) in sets.iter().enumerate() {
        pace.spend(n * others.len())?;
        let rest: Vec<usize> = (0..n).filter(|thing| set >> thing & 1 == 0).collect();
        for &other in &others {
            let disjoint = super::ones(other as u64).map(|at| 1 << rest[at]).sum();
            let later = sets.binary_search(&disjoint).ok().filter(|&v| u < v);
            edges.extend(later.map(|v| (u as u32, v as u32)));
        }
    }
    drop(sets);
    Graph::from_edges_within(vertices, edges.into_iter().map(widened), meter)
}

/// The k-subsets of `0..n` as bit masks in rising order, by Gosper's step.
fn subsets(n: usize, k: usize) -> impl Iterator<Item = u128> {
    let next = |&set: &u128| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << k) - 1), next).take_while(move |&set| set < 1 << n)
}

fn mycielski(colours: usize, meter: &Meter) -> Result<Graph> {
    if colours < 2 {
        return Graph::from_edges(colours, []);
    }
    let (mut vertices, mut size) = (2, 1);
    for _ in 2..colours {
        size = limits::check(3 * size as u128 + vertices as u128, limits::EDGES, "edges")?;
        vertices = 2 * vertices + 1;
    }
    admit(vertices as u128, size as u128, meter)?;
    let (mut n, mut edges, mut pace) = (2, Vec::with_capacity(size), Pace::new(meter));
    edges.push((0, 1));
    while (n as usize) < vertices {
        for at in 0..edges.len() {
            pace.spend(1)?;
            let (u, v) = edges[at];
            edges.extend([(u, v + n), (v, u + n)]);
        }
        edges.extend((n..2 * n).map(|shadow| (shadow, 2 * n)));
        n = 2 * n + 1;
    }
    Graph::from_edges_within(vertices, edges.into_iter().map(widened), meter)
}

/// Draws the gaps between edges (Batagelj and Brandes), so a sparse graph costs only its size.
fn gnp(n: usize, p: f64, seed: u64, meter: &Meter) -> Result<Graph> {
    if !(0.0..=1.0).contains(&p) {
        return Err(Error::input(format!("a probability runs from 0 to 1, not {p}")));
    }
    let mut random = random::seeded(seed);
    let (mut u, mut v) = (0usize, 1);
    let edges = std::iter::from_fn(|| {
        let gap = (p > 0.0).then(|| (1.0 - random.random::<f64>()).ln() / (-p).ln_1p())?;
        u = u.saturating_add(gap as usize);
        while v < n && u >= v {
            (u, v) = (u - v, v + 1);
        }
        (v < n).then(|| {
            u += 1;
            (u - 1, v)
        })
    });
    sized(n as u128, (pairs(n) as f64 * p) as u128, edges, meter)
}

//! A deletion-contraction tree as a LaTeX document.

use super::{Step, StepRule, Steps};
use crate::algebra::Notation;
use crate::text::latex::escaped;

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{tikz}
\pagestyle{plain}
\begin{document}
\section*{Deletion and contraction}
\raggedright
";
const TUTTE_RULES: &str = r"For an edge $e$ that is neither a bridge nor a loop, $T(G) = T(G - e) + T(G / e)$.
Each $e$ is drawn thick. A bridge gives a factor $x$, and a loop $y$. Work upwards from the last line.
";
const CHROMATIC_RULES: &str = r"For an edge $e$, $P(G) = P(G - e) - P(G / e)$. For a missing edge, $P(G) = P(G + e) + P(G / e)$.
Each $e$ is drawn thick, and dashed if it is missing. Work upwards from the last line.
";

const VERTEX_STYLE: &str =
    r"nodes={draw, fill=white, rounded corners=3pt, inner sep=1.5pt, font=\scriptsize}";
/// Room to write an answer.
const BLANK: &str = r"\rule[-2pt]{7cm}{0.4pt}\rule{0pt}{22pt}";

/// In centimetres.
type Place = nalgebra::Vector2<f64>;

impl Steps {
    /// A whole LaTeX document with a drawn equation for each branching. It needs only TikZ and geometry,
    /// and an equation pasted elsewhere needs only TikZ. Leaves are factored, and each vertex stays where
    /// the first graph has it: at its position if it has one, or else on a circle.
    pub fn latex(&self) -> String {
        let is_tutte = self.steps.first().is_some_and(|root| root.tutte.is_some());
        let mut text = PREAMBLE.to_owned() + if is_tutte { TUTTE_RULES } else { CHROMATIC_RULES };
        let vertices = self.steps.first().map_or(0, |root| root.merged.len());
        let labels = self
            .steps
            .iter()
            .flat_map(|step| (0..step.graph.vertex_count()).map(|v| step.graph.label(v)));
        let longest = labels.map(|label| label.chars().count()).max().unwrap_or(0) as f64;
        // In centimetres. Neighbours on the circle need room for their labels, but the three
        // pictures of an equation must share a line.
        let radius = (vertices as f64 * (0.12 + 0.018 * longest)).clamp(0.8, 1.6);
        let places =
            places(self.steps.first().and_then(|root| root.graph.positions()), vertices, radius);
        let figure = |at: usize, marked| {
            let Some(step) = self.steps.get(at) else { return String::new() };
            format!(r"{}_{{{at}}}\left({}\right)", step.signs().0, picture(step, &places, marked))
        };
        for (at, step) in self.steps.iter().enumerate() {
            let polynomial = if self.blanks { BLANK.into() } else { step.formula(Notation::Latex) };
            let (letter, sign) = step.signs();
            if let Some((first, second)) = step.children {
                let (own, first, second) =
                    (figure(at, true), figure(first, false), figure(second, false));
                text += &format!("\n\\bigskip\n${own}\n= {first}\n{sign} {second}$\n");
                text +=
                    &format!("\n\\nopagebreak\\smallskip\n${letter}_{{{at}}} = {polynomial}$\n");
            } else {
                let name = if at == 0 { figure(at, false) } else { format!("{letter}_{{{at}}}") };
                text += &format!("\n\\smallskip\n${name} = {polynomial}$\\quad({})\n", step.rule);
            }
        }
        text + "\\end{document}"
    }
}

fn places(positions: Option<&[(f64, f64)]>, vertices: usize, radius: f64) -> Vec<Place> {
    let given =
        Vec::from_iter(positions.into_iter().flatten().map(|&(x, y)| Place::new(x, y) / 4.0));
    let (low, high) = corners(&given);
    let scale = 2.0 * radius / (high - low).max();
    if scale.is_finite() {
        return given.iter().map(|place| (place - low.lerp(&high, 0.5)) * scale).collect();
    }
    let angles = (0..vertices).map(|at| std::f64::consts::TAU * at as f64 / vertices as f64);
    angles.map(|angle| Place::new(angle.sin(), angle.cos()) * radius).collect()
}

fn corners(places: &[Place]) -> (Place, Place) {
    let boxes = places.iter().map(|&place| (place, place));
    boxes.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1))).unwrap_or_default()
}

/// Each vertex lies where the first that it stands for began, within the frame of the first graph.
fn picture(step: &Step, places: &[Place], marked: bool) -> String {
    let spot = |vertex: usize| {
        let first = step.merged.get(vertex).and_then(|set| set.first()).unwrap_or(&vertex);
        places.get(*first).copied().unwrap_or_default()
    };
    let written = |place: Place| format!("({:.2},{:.2})", place.x, place.y);
    let place = |vertex| written(spot(vertex));
    let link = |u: usize, v: usize| {
        let along = spot(v) - spot(u);
        let is_in_the_way = |other: usize| {
            let offset = spot(other) - spot(u);
            let share = offset.dot(&along) / along.norm_squared();
            (0.05..0.95).contains(&share) && (offset - along * share).norm() < 0.15
        };
        if (0..step.graph.vertex_count()).any(is_in_the_way) { "to[bend left=35]" } else { "--" }
    };
    let (low, high) = corners(places);
    let mut text = format!("\\vcenter{{\\hbox{{\\begin{{tikzpicture}}[{VERTEX_STYLE}]\n");
    text += &format!(
        "  \\path {} rectangle {};\n",
        written(low.add_scalar(-0.2)),
        written(high.add_scalar(0.2))
    );
    for ((u, v), count) in step.edges() {
        let times = if count > 1 {
            format!(r" node[draw=none] {{$\times{count}$}}")
        } else {
            String::new()
        };
        let (from, to) = (place(u), place(v));
        if u != v {
            text += &format!("  \\draw {from} {}{times} {to};\n", link(u, v));
        } else if step.tutte.is_some() {
            text += &format!("  \\draw {from} .. controls +(50:1) and +(130:1) ..{times} {to};\n");
        }
    }
    if let Some((u, v)) = step.edge.filter(|_| marked) {
        let dashed = if step.rule == StepRule::Addition { ", dashed" } else { "" };
        text += &format!(
            "  \\draw[red, very thick{dashed}] {} {} {};\n",
            place(u),
            link(u, v),
            place(v)
        );
    }
    for vertex in 0..step.graph.vertex_count() {
        text +=
            &format!("  \\node at {} {{{}}};\n", place(vertex), escaped(&step.graph.label(vertex)));
    }
    text + "\\end{tikzpicture}}}"
}

//! A deletion-contraction tree as a LaTeX document.

use super::{Step, StepRule, Steps};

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
/// The small Greek letters in the order of their code points. LaTeX has no omicron.
const GREEK: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu
    \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";
/// The letters up to ž that LaTeX's standard fonts lack.
const UNPRINTABLE: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";

impl Steps {
    /// A whole LaTeX document with a drawn equation for each branching. It needs only TikZ and geometry,
    /// and an equation pasted elsewhere needs only TikZ.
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
        let figure = |at: usize, marked| {
            let Some(step) = self.steps.get(at) else { return String::new() };
            format!(
                r"{}_{{{at}}}\left({}\right)",
                step.signs().0,
                picture(step, vertices, radius, marked)
            )
        };
        for (at, step) in self.steps.iter().enumerate() {
            let polynomial =
                step.tutte.as_ref().map_or_else(|| step.polynomial.latex(), |tutte| tutte.latex());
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

/// The vertices lie on a circle, each where the first that it stands for began.
fn picture(step: &Step, vertices: usize, radius: f64, marked: bool) -> String {
    let place = |vertex: usize| {
        let first = step.merged.get(vertex).and_then(|set| set.first()).unwrap_or(&vertex);
        format!("({:.1}:{radius:.2})", 90.0 - 360.0 * *first as f64 / vertices.max(1) as f64)
    };
    let mut text = format!("\\vcenter{{\\hbox{{\\begin{{tikzpicture}}[{VERTEX_STYLE}]\n");
    for ((u, v), count) in step.edges() {
        let times = if count > 1 {
            format!(r" node[draw=none] {{$\times{count}$}}")
        } else {
            String::new()
        };
        let (from, to) = (place(u), place(v));
        if u != v {
            text += &format!("  \\draw {from} --{times} {to};\n");
        } else if step.tutte.is_some() {
            text += &format!("  \\draw {from} .. controls +(50:1) and +(130:1) ..{times} {to};\n");
        }
    }
    if let Some((u, v)) = step.edge.filter(|_| marked) {
        let dashed = if step.rule == StepRule::Addition { ", dashed" } else { "" };
        text += &format!("  \\draw[red, very thick{dashed}] {} -- {};\n", place(u), place(v));
    }
    for vertex in 0..step.graph.vertex_count() {
        text +=
            &format!("  \\node at {} {{{}}};\n", place(vertex), escaped(&step.graph.label(vertex)));
    }
    text + "\\end{tikzpicture}}}"
}

/// A label as plain text. What LaTeX's standard fonts lack is shown by its code point.
fn escaped(label: &str) -> String {
    let plain = |character: char| match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' | ' ' | '+' | '-' | '.' | ',' => character.to_string(),
        '!'..='~' => format!(r"\texttt{{\char{}}}", u32::from(character)),
        'À'..='ž' if !UNPRINTABLE.contains(character) => character.to_string(),
        'α'..='ω' => {
            let name = GREEK.split_whitespace().nth(character as usize - 'α' as usize);
            format!("${}$", name.unwrap_or_default())
        }
        _ if character.is_whitespace() => " ".to_owned(),
        _ => format!("[U+{:04X}]", u32::from(character)),
    };
    label.chars().map(plain).collect()
}

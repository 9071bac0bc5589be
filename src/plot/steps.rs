//! The deletion-contraction tree, with a small graph at each node.

use plotters::style::Color;

use super::canvas::{Canvas, Lettering, Point, around, at};
use super::palette::{self, BLUE, GREY, INK, PAPER};
use super::{Picture, font};
use crate::polynomial::{Step, StepRule, Steps};
use crate::{Error, Result};

const MOST_LEAVES: usize = 16;

/// Each graph of the tree over its polynomial, with the edge to be deleted or added in orange.
/// A tree with more than 16 leaves is drawn only as deep as that allows.
///
/// ```
/// use chromadoku::{Budget, graph, plot, polynomial};
///
/// let tree = polynomial::steps(&graph::named("path:3", 0)?, &Default::default(), &Budget::default())?;
/// assert!(plot::steps(&tree)?.svg().contains("contract"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The steps were changed, and no longer make a tree.
pub fn steps(tree: &Steps) -> Result<Picture> {
    let steps = &tree.steps;
    let is_sound = |(index, step): (usize, &Step)| {
        let n = step.graph.vertex_count();
        step.merged.len() == n
            && step.edge.is_none_or(|(u, v)| u.max(v) < n)
            && step.children.is_none_or(|(a, b)| a.min(b) > index && a.max(b) < steps.len())
    };
    if steps.is_empty() || !steps.iter().enumerate().all(is_sound) {
        return Err(Error::input("the steps do not make a tree"));
    }
    let is_leaf =
        |step: &Step, depth| step.depth == depth || (step.depth < depth && step.children.is_none());
    let fits = |&depth: &usize| steps.iter().filter(|s| is_leaf(s, depth)).count() <= MOST_LEAVES;
    let full_depth = steps.iter().map(|step| step.depth).max().unwrap_or(0).min(steps.len());
    let depth = (0..=full_depth).take_while(fits).last().unwrap_or(0);

    let n = steps[0].merged.len();
    let radius = (5.5 * n as f64).max(22.0);
    let shown = || steps.iter().enumerate().filter(|(_, step)| step.depth <= depth);
    let mut nodes: Vec<_> = shown().map(|(index, step)| (index, node(step, n, radius))).collect();
    let mut boxes = vec![(Point::zeros(), Point::zeros()); steps.len()];
    nodes.iter().for_each(|(index, node)| boxes[*index] = node.bounds());
    let size = boxes.iter().fold(Point::zeros(), |size, (low, high)| {
        size.sup(&at(2.0 * high.x.max(-low.x), high.y - low.y))
    });

    // Leaves stand side by side, and a parent midway above its children.
    let (mut places, mut leaves) = (vec![Point::zeros(); steps.len()], 0.0);
    let mut canvas = Canvas::default();
    while let Some((index, node)) = nodes.pop() {
        let step = &steps[index];
        places[index] = at(-leaves * (size.x + 14.0), step.depth as f64 * (size.y + 46.0));
        if let Some((first, second)) = step.children.filter(|_| step.depth < depth) {
            places[index].x = f64::midpoint(places[first].x, places[second].x);
            let verb = if step.rule == StepRule::Addition { "add" } else { "delete" };
            let names = [verb, if step.signs().1 == '+' { "+ contract" } else { "− contract" }];
            let from = places[index] + at(0.0, boxes[index].1.y + 4.0);
            for (child, name) in [first, second].into_iter().zip(names) {
                branch(&mut canvas, from, places[child] + at(0.0, boxes[child].0.y - 4.0), name);
            }
        } else {
            leaves += 1.0;
        }
        canvas.place(node, places[index]);
    }
    if depth < full_depth {
        canvas.caption(&format!("The top of a tree of {} graphs.", steps.len()), Lettering::BODY);
    }
    Ok(Picture::of(canvas))
}

fn branch(canvas: &mut Canvas, from: Point, to: Point, name: &str) {
    let style = Lettering { colour: GREY, ..Lettering::sized(9.0) };
    let (middle, half) = (from.lerp(&to, 0.6), at(style.width(name) / 2.0 + 2.0, 6.0));
    canvas.line([from, to], 0.8, GREY);
    canvas.rectangle(middle - half, middle + half, PAPER);
    canvas.text(middle, name, style);
}

/// A vertex stays where the first of those merged into it stood on a circle of `n`.
fn node(step: &Step, n: usize, radius: f64) -> Canvas {
    let direction = |vertex: usize| {
        around((step.merged[vertex].first().copied().unwrap_or(0) as f64 - 0.5) / n as f64)
    };
    let ends = |(u, v)| [direction(u) * radius, direction(v) * radius];
    let mut canvas = Canvas::default();
    step.graph.edges().for_each(|edge| canvas.line(ends(edge), 1.1, INK));
    if let Some([from, to]) = step.edge.map(ends) {
        let dashes = if step.rule == StepRule::Addition { 9 } else { 1 };
        for dash in (0..dashes).step_by(2) {
            let stops = [dash, dash + 1].map(|stop| f64::from(stop) / f64::from(dashes));
            canvas.line(stops.map(|share| from.lerp(&to, share)), 2.4, palette::series(1).mix(1.0));
        }
    }
    let style = Lettering { colour: GREY, ..Lettering::sized(8.5) };
    for ((u, v), count) in step.edges().filter(|edge| edge.1 > 1) {
        let [from, to] = ends((u, v));
        let middle = if u == v { direction(u) * (radius - 16.0) } else { from.lerp(&to, 0.5) };
        canvas.disc(middle, 6.0, PAPER);
        canvas.text(middle, &format!("×{count}"), style);
    }
    for vertex in 0..step.merged.len() {
        let (outwards, label) = (direction(vertex), font::printable(&step.graph.label(vertex), 12));
        if step.graph.has_edge(vertex, vertex) {
            canvas.ring(outwards * (radius - 6.0), 6.0, 1.1, INK);
        }
        canvas.disc(outwards * radius, 3.4, BLUE);
        let clear = at(style.width(&label) / 2.0 + 6.0, 10.0).component_mul(&outwards);
        canvas.text(outwards * radius + clear, &label, style);
    }
    let style = Lettering::sized(10.5);
    let lines = font::wrap(&formula(&step.text()), style.size, 2.0 * radius + 80.0);
    let top = canvas.bounds().1.y + 12.0;
    for (row, line) in lines.iter().enumerate() {
        canvas.text(at(0.0, top + 13.0 * row as f64), line, style);
    }
    canvas
}

/// With true exponents and minus signs. A line may break before a sign, but not after it.
fn formula(text: &str) -> String {
    let typeset = |term: &str| match term.split_once('^') {
        Some((base, exponent)) => format!("{base}{}", font::raised(exponent)),
        None => term.into(),
    };
    let terms: Vec<String> = text.split(' ').map(typeset).collect();
    terms.join(" ").replace("- ", "−\u{a0}").replace("+ ", "+\u{a0}").replace(" y", "y")
}

//! Where the books put the vertices of named graphs.

use std::f64::consts::TAU;

type Position = (f64, f64);
type Positions = Option<Vec<Position>>;

/// From a family's sizes and the number of vertices to their positions, if that member has usual ones.
pub(super) type Drawing = fn(&[usize], usize) -> Positions;

/// The point at `radius`, so many `parts` of a turn clockwise from the top.
fn polar(radius: f64, at: f64, parts: usize) -> Position {
    let (sine, cosine) = (TAU * at / parts as f64).sin_cos();
    (radius * sine, radius * cosine)
}

fn ring(radius: f64, count: usize) -> impl Iterator<Item = Position> {
    (0..count).map(move |at| polar(radius, at as f64, count))
}

fn sum(points: impl IntoIterator<Item = Position>) -> Position {
    points.into_iter().fold((0.0, 0.0), |(x, y), point| (x + point.0, y + point.1))
}

pub(super) fn circle(_: &[usize], n: usize) -> Positions {
    Some(ring(1.0, n).collect())
}

pub(super) fn two_rings(_: &[usize], n: usize) -> Positions {
    Some(ring(1.0, n / 2).chain(ring(if n > 12 { 0.62 } else { 0.5 }, n / 2)).collect())
}

pub(super) fn wheel(_: &[usize], n: usize) -> Positions {
    Some([(0.0, 0.0)].into_iter().chain(ring(1.0, n - 1)).collect())
}

pub(super) fn bipartite(parts: &[usize], n: usize) -> Positions {
    let row = |count: usize, y: f64| (0..count).map(move |at| (at as f64 - count as f64 / 2.0, y));
    Some(row(parts[0], (n as f64 / 4.0).max(1.5)).chain(row(parts[1], 0.0)).collect())
}

pub(super) fn crown(_: &[usize], n: usize) -> Positions {
    Some((0..n).map(|v| ((v / 2) as f64, -((v % 2) as f64) * (n as f64 / 4.0).max(1.5))).collect())
}

/// A circle with a gap between the parts.
pub(super) fn multipartite(parts: &[usize], n: usize) -> Positions {
    let part_of =
        parts.iter().enumerate().flat_map(|(part, &size)| std::iter::repeat_n(part, size));
    let place = |(v, part): (usize, usize)| {
        polar(1.0, (v + part) as f64 - (parts[0] as f64 - 1.0) / 2.0, n + parts.len())
    };
    if parts.len() == 2 {
        bipartite(parts, n)
    } else {
        Some(part_of.enumerate().map(place).collect())
    }
}

/// The projection in which all edges are equal. Others than these put two vertices on one spot, or are planar.
pub(super) fn hypercube(sizes: &[usize], n: usize) -> Positions {
    let dimension = Some(sizes[0]).filter(|dimension| (4..=5).contains(dimension))?;
    let axes = |v: usize| (0..dimension).filter(move |bit| v >> bit & 1 == 1);
    Some(
        (0..n)
            .map(|v| sum(axes(v).map(|bit| polar(1.0, bit as f64 + 0.5, 2 * dimension))))
            .collect(),
    )
}

/// Three dimensions, seen obliquely.
pub(super) fn lattice(sides: &[usize], n: usize) -> Positions {
    let &[layers, rows, columns] = sides else { return None };
    let place = |v: usize| {
        let depth = (v / (rows * columns)) as f64 / layers as f64;
        ((v % columns) as f64 + 0.95 * depth, (v / columns % rows) as f64 + 0.7 * depth)
    };
    Some((0..n).map(place).collect())
}

/// A pentagon, with its shadows inside and their hub at the centre.
pub(super) fn grotzsch(_: &[usize], n: usize) -> Positions {
    let pentagon = |radius| [0.0, 1.0, 2.0, 4.0, 3.0].map(|at| polar(radius, at, 5));
    (n == 11).then(|| pentagon(1.0).into_iter().chain(pentagon(0.52)).chain([(0.0, 0.0)]).collect())
}

pub(super) fn flower(petals: &[usize], n: usize) -> Positions {
    let place = |v: usize| {
        let (radius, aside) = [(0.66, 0.0), (0.33, 0.0), (1.0, -0.16), (1.0, 0.16)][v % 4];
        polar(radius, (v / 4) as f64 + aside, petals[0])
    };
    Some((0..n).map(place).collect())
}

pub(super) fn chvatal(_: &[usize], _: usize) -> Positions {
    let square = (0..4).map(|v| polar(0.62, f64::from(2 * v + 1), 8));
    Some(square.chain((0..8).map(|v| polar(1.0, f64::from(v) - 0.5, 8))).collect())
}

/// Every edge is 1 long.
pub(super) fn moser(_: &[usize], _: usize) -> Positions {
    let (long, lean) = (3f64.sqrt(), (0.5 / 3f64.sqrt()).asin() / TAU * 12.0);
    let rhombus =
        |at: f64| [polar(1.0, at - 1.0, 12), polar(1.0, at + 1.0, 12), polar(long, at, 12)];
    Some([(0.0, 0.0)].into_iter().chain(rhombus(6.0 - lean)).chain(rhombus(6.0 + lean)).collect())
}

/// Every edge is 1 long.
pub(super) fn golomb(_: &[usize], _: usize) -> Positions {
    let (radius, twist) = (1.0 / 3f64.sqrt(), (0.5 / 3f64.sqrt()).acos() / TAU * 3.0);
    let triangle = (0..3).map(|v| polar(radius, f64::from(v) + twist, 3));
    Some(wheel(&[], 7)?.into_iter().chain(triangle).collect())
}

/// A vertex is a set of at most two of five directions, and lies along their sum.
pub(super) fn clebsch(_: &[usize], _: usize) -> Positions {
    let place = |v: u32| {
        let set = if v.count_ones() > 2 { v ^ 31 } else { v };
        let is_spread = set.count_ones() == 2 && set & (set >> 1 | set << 4) == 0;
        let reach = if is_spread { 4.4 } else { 1.0 };
        sum((0..5).filter(|bit| set >> bit & 1 == 1).map(|bit| polar(reach, bit.into(), 5)))
    };
    Some((0..16).map(place).collect())
}

/// Five pentagons above five pentagrams.
pub(super) fn hoffman_singleton(_: &[usize], _: usize) -> Positions {
    let place = |v: u32| {
        sum([
            polar(1.0, f64::from(v % 5), 5),
            (2.8 * f64::from(v / 5 % 5), -6.0 * f64::from(v / 25)),
        ])
    };
    Some((0..50).map(place).collect())
}

/// A triangle around a hexagon around a triangle.
pub(super) fn icosahedron(_: &[usize], _: usize) -> Positions {
    let [outer, far, near, inner] = [1.0, 0.42, 0.31, 0.13];
    let places = [
        (outer, 0),
        (outer, 2),
        (outer, 4),
        (near, 3),
        (far, 4),
        (inner, 3),
        (inner, 5),
        (inner, 1),
        (far, 0),
        (near, 1),
        (near, 5),
        (far, 2),
    ];
    Some(places.map(|(radius, sixth)| polar(radius, f64::from(sixth), 6)).into())
}

//! GeoJSON.

use std::collections::BTreeSet;

use chromadoku::formats::{GraphFormat, GraphOptions};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::graph;
use super::graphs::{check, check_with, refuse};

/// Left, bottom, right and top.
type Rectangle = [i32; 4];

fn ring([left, bottom, right, top]: Rectangle) -> Vec<[f64; 2]> {
    let corners = [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]];
    corners.map(|corner| corner.map(f64::from)).into()
}

fn map(regions: impl IntoIterator<Item = (Value, Value)>) -> String {
    let feature = |(properties, geometry)| json!({ "type": "Feature", "properties": properties, "geometry": geometry });
    let features = Vec::from_iter(regions.into_iter().map(feature));
    json!({ "type": "FeatureCollection", "features": features }).to_string()
}

fn polygon(rings: &[Rectangle]) -> Value {
    json!({ "type": "Polygon", "coordinates": Vec::from_iter(rings.iter().copied().map(ring)) })
}

fn named(regions: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    map(regions.into_iter().map(|(name, geometry)| (json!({ "name": name }), geometry)))
}

/// Cuts a rectangle in two, again and again, which leaves many T-junctions and some crossroads.
fn cut(whole: Rectangle, depth: usize, random: &mut Random) -> Vec<Rectangle> {
    let axis = random.random_range(0..2);
    if depth == 0 || whole[axis + 2] - whole[axis] < 2 {
        return vec![whole];
    }
    let (mut low, mut high) = (whole, whole);
    low[axis + 2] = random.random_range(whole[axis] + 1..whole[axis + 2]);
    high[axis] = low[axis + 2];
    [cut(low, depth - 1, random), cut(high, depth - 1, random)].concat()
}

fn share_a_side(a: Rectangle, b: Rectangle) -> bool {
    let [width, height] = [0, 1].map(|axis| a[axis + 2].min(b[axis + 2]) - a[axis].max(b[axis]));
    width.min(height) == 0 && width.max(height) > 0
}

#[test]
fn regions_are_neighbours_along_a_side_however_the_map_is_turned_and_rounded() {
    let mut random = Random::seed_from_u64(5);
    for round in 0..90 {
        let regions = cut([0, 0, 12, 12], 5, &mut random);
        let (sin, cos) = if round % 3 == 0 { (0.0, 1.0) } else { random.random::<f64>().sin_cos() };
        let placed = |[x, y]: [f64; 2]| {
            let point = [-71.3 + 0.1 * (cos * x - sin * y), 42.7 + 0.1 * (sin * x + cos * y)];
            point.map(|at| if round % 2 == 0 { (at * 1e6).round() / 1e6 } else { at })
        };
        let text = map(regions.iter().map(|&region| {
            let ring = Vec::from_iter(ring(region).into_iter().map(placed));
            (Value::Null, json!({ "type": "Polygon", "coordinates": [ring] }))
        }));
        let record = graph(text, &GraphOptions::default()).unwrap();
        let pairs = (0..regions.len()).flat_map(|v| (0..v).map(move |u| (u, v)));
        let sides =
            BTreeSet::from_iter(pairs.filter(|&(u, v)| share_a_side(regions[u], regions[v])));
        assert_eq!(BTreeSet::from_iter(record.graph.edges()), sides, "round {round}");
        assert_eq!((record.format, record.warnings), (Some(GraphFormat::GeoJson), vec![]));
    }
}

#[test]
fn holes_parts_and_corners() {
    let holed = polygon(&[[0, 0, 9, 9], [1, 1, 3, 3], [4, 4, 8, 8]]);
    let (enclave, island) = (polygon(&[[1, 1, 3, 3]]), polygon(&[[5, 5, 6, 6]]));
    let parts = [[ring([20, 0, 21, 1])], [ring([9, 2, 10, 3])]];
    let text = named([
        ("land", holed),
        ("enclave", enclave),
        ("island", island),
        ("parts", json!({ "type": "MultiPolygon", "coordinates": parts })),
        ("corner", polygon(&[[9, 9, 10, 10]])),
        ("nowhere", Value::Null),
    ]);
    check(&text, "corner enclave~land island land~parts nowhere", "");
    let strait =
        json!({ "type": "Polygon", "coordinates": [[[9.000001, 0], [10, 0], [9.000001, 9]]] });
    check(&named([("a", polygon(&[[0, 0, 9, 9]])), ("b", strait)]), "a b", "");
}

#[test]
fn a_map_owns_up_to_what_is_odd() {
    let [left, right, across] = [[0, 0, 2, 2], [2, 0, 4, 2], [1, 1, 3, 3]].map(|r| polygon(&[r]));
    let town = json!({ "type": "Point", "coordinates": [1, 1] });
    check(&named([("a", left.clone()), ("b", across)]), "a b", "overlap");
    check(&named([("a", left.clone()), ("b", town.clone())]), "a", "points and lines");
    refuse(&named([("b", town)]), 1, "no polygons");
    refuse(r#"{"type":"Topology","arcs":[]}"#, 1, "TopoJSON");
    let namesakes = map([
        (json!({ "name": "Lake", "fips": "017" }), left),
        (json!({ "name": "Lake", "fips": "069" }), right),
    ]);
    check(&namesakes, "017~069", "share a name");
    check_with(&GraphOptions::default().label("fips"), &namesakes, "017~069", "");
}

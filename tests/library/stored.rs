//! What the first release stored through serde must open, whole, in every later one.

use std::sync::LazyLock;

use chromadoku::graph::Variant;
use chromadoku::{Board, Graph, Precolouring, Puzzle, Status};
use chromadoku::{colouring, formats, graph, polynomial, stats, sudoku};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

static STORED: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../data/stored-0.1.json")).unwrap());

fn open<T: Serialize + DeserializeOwned>(name: &str) -> T {
    open_whole(&STORED[name], name)
}

/// Opens a stored value, and checks that storing it again loses nothing.
#[track_caller]
pub fn open_whole<T: Serialize + DeserializeOwned>(stored: &Value, name: &str) -> T {
    let value: T = serde_json::from_value(stored.clone()).expect(name);
    assert!(keeps(stored, &json!(value)), "{name}: {stored} came back as {}", json!(value));
    value
}

/// A later release may add keys.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn graphs_and_puzzles_open() {
    let looped = Graph::from_edges(2, [(0, 1), (1, 1)]).unwrap().with_labels(["a", "b"]).unwrap();
    assert_eq!(open::<Graph>("graph"), looped);
    assert_eq!(open::<Precolouring>("precolouring").allowed(1), Some(&[2, 3][..]));
    let puzzle: Puzzle = open("puzzle");
    assert_eq!(puzzle.board(), &Board::sudoku(4).unwrap().with_variant(Variant::Diagonal).unwrap());
    assert_eq!(puzzle.to_string(), "1.....2..3...... # board: diagonal");
    assert_eq!(open::<Board>("jigsaw"), Board::jigsaw(&[0, 0, 1, 0, 1, 1, 2, 2, 2]).unwrap());
    open::<graph::Unit>("unit");
    open::<formats::GraphRecord>("graph record");
    open::<formats::PuzzleRecord>("puzzle record");
}

#[test]
fn results_open() {
    assert_eq!(open::<sudoku::Answer>("solved puzzle").status, Status::Solved);
    assert_eq!(open::<sudoku::Count>("count").count, 288u32.into());
    open::<sudoku::Verification>("verification");
    open::<sudoku::Explanation>("explanation");
    open::<sudoku::Rating>("rating");

    assert_eq!(open::<colouring::Answer>("colouring").colouring().unwrap().colours, 3);
    assert_eq!(open::<colouring::Answer>("proof").status(), Status::Unsolvable);
    open::<graph::Info>("info");
    open::<Vec<graph::Eigenvalue>>("spectrum");
    open::<graph::Clique>("clique");
    open::<graph::IndependentSet>("independent set");
    open::<graph::Independence>("independence");

    assert_eq!(open::<polynomial::Chromatic>("chromatic").polynomial.evaluate(3), 30.into());
    open::<polynomial::Expansion>("expansion");
    open::<polynomial::Factorisation>("factorisation");
    open::<Vec<polynomial::Root>>("roots");
    open::<polynomial::Steps>("steps");

    open::<stats::ColouringStats>("colouring stats");
    open::<stats::SolverStats>("solver stats");
    open::<stats::PolynomialStats>("polynomial stats");
}

#[test]
fn every_choice_keeps_its_name() {
    open::<Vec<Status>>("statuses");
    open::<Vec<graph::Family>>("families");
    open::<Vec<graph::UnitKind>>("unit kinds");
    open::<Vec<Variant>>("variants");
    open::<Vec<colouring::Method>>("colouring methods");
    open::<Vec<colouring::Order>>("orders");
    open::<Vec<colouring::Witness>>("witnesses");
    open::<Vec<polynomial::Basis>>("bases");
    open::<Vec<polynomial::Method>>("polynomial methods");
    open::<Vec<polynomial::StepRule>>("step rules");
    open::<Vec<polynomial::StepStyle>>("step styles");
    open::<Vec<sudoku::ExplainMethod>>("explaining methods");
    open::<Vec<sudoku::Level>>("levels");
    open::<Vec<sudoku::Method>>("solving methods");
    open::<Vec<sudoku::Multiplicity>>("multiplicities");
    open::<Vec<sudoku::Symmetry>>("symmetries");
    open::<Vec<sudoku::Technique>>("techniques");
    open::<Vec<formats::GraphFormat>>("graph formats");
    open::<Vec<formats::Loss>>("losses");
    open::<Vec<formats::PuzzleFormat>>("puzzle formats");
    open::<Vec<stats::ColouringBy>>("colouring groupings");
    open::<Vec<stats::SolverBy>>("solver groupings");
}

//! The library as the page calls it: a request in JSON, and a reply in JSON.

mod colouring;
mod graph;
mod puzzle;
mod studies;

use chromadoku::formats::GraphFormat;
use chromadoku::graph::{Family, Variant};
use chromadoku::{Budget, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use graph::Drawn;
use puzzle::Typed;

/// Well within what a browser gives one module.
const MEMORY_LIMIT: u64 = 1 << 30;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(message: &str, fraction: Option<f64>);
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    Catalogue,
    Board { puzzle: Typed },
    VerifyGrid { puzzle: Typed, cells: Vec<u8> },
    Generate { puzzle: Typed, side: usize, level: Option<String>, seed: u64 },
    Solve { puzzle: Typed },
    Explain { puzzle: Typed, attempt: Option<Vec<u8>> },
    Rate { puzzle: Typed },
    Reduce { puzzle: Typed },
    ReadText { text: String, format: Option<String>, seed: u64 },
    ReadFile { name: String, format: Option<String> },
    Verify { graph: Drawn, colours: Vec<u32> },
    Trace { graph: Drawn, method: String },
    Number { graph: Drawn },
    Polynomial { graph: Drawn },
    Statistics { graph: Drawn, trials: usize, by: String },
    GridPicture { puzzle: Typed, cells: Vec<u8> },
    GraphPicture { graph: Drawn, points: Vec<(f64, f64)>, colours: Vec<u32> },
    GraphFile { graph: Drawn, format: String },
}

fn budget() -> Budget {
    Budget::default()
        .memory_limit(MEMORY_LIMIT)
        .on_progress(|now| report_progress(&now.message, now.fraction))
}

fn catalogue() -> Value {
    let formats = || GraphFormat::ALL.iter();
    json!({
        "families": Vec::from_iter(Family::ALL.iter().map(|family| family.example())),
        "variants": Variant::ALL,
        "readable": GraphFormat::ALL,
        "writable": Vec::from_iter(formats().filter(|format| format.is_writable())),
    })
}

fn reply(request: Request, file: Vec<u8>, budget: &Budget) -> Result<Value> {
    match request {
        Request::Catalogue => Ok(catalogue()),
        Request::Board { puzzle } => puzzle::board(puzzle),
        Request::VerifyGrid { puzzle, cells } => puzzle::verify(&puzzle.read()?, &cells),
        Request::Generate { puzzle, side, level, seed } => {
            puzzle::generate(&puzzle.empty(side)?, level, seed, budget)
        }
        Request::Solve { puzzle } => puzzle::solve(&puzzle.read()?, budget),
        Request::Explain { puzzle, attempt } => puzzle::explain(&puzzle.read()?, attempt, budget),
        Request::Rate { puzzle } => puzzle::rate(&puzzle.read()?, budget),
        Request::Reduce { puzzle } => graph::describe(&puzzle.read()?.into(), Vec::new(), budget),
        Request::ReadText { text, format, seed } => graph::read_text(&text, format, seed, budget),
        Request::ReadFile { name, format } => graph::read_file(&name, file, format, budget),
        Request::Verify { graph, colours } => colouring::verify(graph.item()?, &colours),
        Request::Trace { graph, method } => {
            colouring::trace(graph.item_with_puzzle()?, &method, budget)
        }
        Request::Number { graph } => colouring::number(graph.item_with_puzzle()?, budget),
        Request::Polynomial { graph } => studies::polynomial(graph.item()?, budget),
        Request::GridPicture { puzzle, cells } => puzzle.picture(&cells).map(Value::from),
        Request::GraphPicture { graph, points, colours } => {
            graph.picture(&points, &colours).map(Value::from)
        }
        Request::GraphFile { graph, format } => graph.file(&format),
        Request::Statistics { graph, trials, by } => {
            studies::statistics(graph.item()?, trials, &by, budget)
        }
    }
}

/// Answers a request, which may come with a `file`. An error has the command's message.
#[wasm_bindgen]
pub fn answer(request: &str, file: Vec<u8>) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
    reply(request, file, &budget())
        .map(|reply| reply.to_string())
        .map_err(|error| error.to_string())
}

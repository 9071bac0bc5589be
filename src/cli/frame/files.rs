//! Opening the files that a command reads.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

use crate::formats::Input;
use crate::{Cancel, Result};

use super::pipe::Pipe;

/// What errors call the argument `-`.
pub(super) const STANDARD_INPUT: &str = "standard input";

/// `--encoding` holds for every file of the process.
static ENCODING: OnceLock<String> = OnceLock::new();
/// `--sheet` holds for the files of graphs or puzzles.
pub(super) static SHEET: OnceLock<String> = OnceLock::new();
/// What ends the wait for a pipe, for a command that must outlive that wait.
static STOP: OnceLock<Cancel> = OnceLock::new();

pub(super) fn stop_waiting_on(cancel: &Cancel) {
    STOP.get_or_init(|| cancel.clone());
}

pub(super) fn set_encoding(name: &str) -> Result<()> {
    ENCODING.get_or_init(|| name.to_owned());
    encoded(Input::text("")).map(drop)
}

fn encoded(input: Input) -> Result<Input> {
    match ENCODING.get() {
        Some(name) => input.with_encoding(name),
        None => Ok(input),
    }
}

pub fn open_file(path: &Path) -> Result<Input> {
    if let Some(stop) = STOP.get().filter(|_| !path.is_file())
        && let Ok(pipe) = File::open(path)
    {
        return encoded(Input::new(&path.display().to_string(), Pipe::new(pipe, stop)));
    }
    encoded(Input::open(path)?)
}

/// Opens a file, or standard input for `-`.
pub fn open(argument: &Path) -> Result<Input> {
    if argument == "-" {
        return encoded(match STOP.get() {
            Some(stop) => Input::new(STANDARD_INPUT, Pipe::new(std::io::stdin(), stop)),
            None => Input::new(STANDARD_INPUT, std::io::stdin()),
        });
    }
    open_file(argument)
}

//! Opening the files that a command reads.

use std::path::Path;
use std::sync::OnceLock;

use chromadoku::Result;
use chromadoku::formats::Input;

/// What errors call the argument `-`.
pub(super) const STANDARD_INPUT: &str = "standard input";

/// `--encoding` holds for every file of the process.
static ENCODING: OnceLock<String> = OnceLock::new();

pub(super) fn set_encoding(name: &str) -> Result<()> {
    ENCODING.get_or_init(|| name.to_owned());
    encoded(Input::text("")).map(drop)
}

fn encoded(input: Input) -> Result<Input> {
    ENCODING.get().into_iter().try_fold(input, |input, name| input.with_encoding(name))
}

pub(super) fn open_file(path: &Path) -> Result<Input> {
    encoded(Input::open(path)?)
}

/// Opens a file, or standard input for `-`.
pub fn open(argument: &Path) -> Result<Input> {
    if argument == "-" {
        return encoded(Input::new(STANDARD_INPUT, std::io::stdin()));
    }
    open_file(argument)
}

//! What a command says about one item.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use chromadoku::plot::Picture;
use chromadoku::{Error, Puzzle, Result};
use serde_json::{Value, json};

use super::batch::Turns;
use super::console::{Exit, Page};
use super::context::Context;
use super::items::Origin;

/// A longer page is printed in parts.
const PAGE_BYTES: usize = 1 << 20;

/// Collects an item's results and messages, which are printed in input order.
/// As a writer, it takes raw results.
pub struct Report<'a> {
    context: &'a Context,
    turns: &'a Turns,
    turn: u64,
    page: Page,
    origin: Origin,
    started: Instant,
}

impl<'a> Report<'a> {
    pub(super) fn new(context: &'a Context, turns: &'a Turns, turn: u64) -> Self {
        let (page, origin) = Default::default();
        Self { context, turns, turn, page, origin, started: Instant::now() }
    }

    /// Turns to the next item.
    #[inline]
    pub(super) fn begin(&mut self, origin: Origin) {
        self.origin = origin;
        for warning in self.origin.take_warnings() {
            self.warn(warning);
        }
    }

    pub(super) fn into_page(self) -> Page {
        self.page
    }

    /// Prints a line of results.
    pub fn line(&mut self, line: impl Display) {
        writeln!(self.page.results, "{line}").expect("writing to memory succeeds");
        self.spill_if_long();
    }

    /// Prints a puzzle or a solution.
    pub fn puzzle(&mut self, puzzle: &Puzzle, layout: Layout) {
        match layout {
            Layout::Line => self.line(puzzle),
            Layout::Grid => self.line(format_args!("{puzzle:#}")),
        }
    }

    /// Prints the fields of a JSON object, with the item's `index`, name and `seconds`.
    pub fn json(&mut self, fields: Value) {
        let seconds = self.started.elapsed().as_secs_f64();
        let mut object = self.origin.json();
        if let Value::Object(fields) = fields {
            object.extend(fields);
        }
        object.entry("seconds").or_insert(json!((seconds * 1e9).round() / 1e9));
        self.line(Value::Object(object));
    }

    /// The item's position in the input, from 0.
    pub fn index(&self) -> u64 {
        self.origin.index
    }

    /// Whether no item of this run came before.
    pub fn is_first(&self) -> bool {
        self.origin.rank == 0
    }

    /// Opens a result of several lines: a gap after the last one, and the item's name.
    pub fn heading(&mut self) {
        if !self.is_first() {
            self.line("");
        }
        if let Some(name) = self.origin.name().map(String::from) {
            self.line(name);
        }
    }

    /// Prints a warning that names the item's place.
    pub fn warn(&mut self, message: impl Display) {
        if !self.context.args.quiet {
            self.say("warning: ", Error::input(message.to_string()));
        }
    }

    /// Says how to go on, after a search used up the [usual budget](Context::usual_budget).
    pub fn advise_longer(&mut self) {
        if self.context.args.time_limit.is_none() && !self.context.interrupted() {
            self.warn(
                "this is not proved to be the best; --time-limit SECONDS searches for longer",
            );
        }
    }

    /// Says on standard error why the item earns `exit`.
    pub fn explain(&mut self, exit: Exit, reason: impl Display) {
        self.say("", Error::input(reason.to_string()));
        self.earn(exit);
    }

    /// The run ends with the gravest status that any item earned.
    pub fn earn(&mut self, exit: Exit) {
        self.page.exit = self.page.exit.max(exit);
    }

    /// Draws the item if `--plot` asked for a picture. A file holds one, so the first item has it.
    #[inline]
    pub fn plot(&mut self, draw: impl FnOnce() -> Result<Picture>) {
        if self.context.args.plot.is_none() {
            return;
        }
        match self.origin.rank {
            0 => self.context.plot(draw).unwrap_or_else(|error| self.complain(error)),
            1 => self.warn("--plot draws only the first item; the `stats` commands draw many"),
            _ => {}
        }
    }

    /// Reports that the item has no result, in the place of that result.
    pub(super) fn fail(&mut self, error: Error) {
        let error = self.origin.place(error);
        let (status, line) =
            if error.gave_up() { ("unknown", "unknown\n") } else { ("error", "error\n") };
        if self.context.args.json {
            self.json(json!({ "status": status, "error": error.to_string() }));
        } else if self.turns.holds_places && !self.context.on_terminal {
            if self.is_first() {
                self.page.placeholder = Some(line);
            } else {
                self.line(status);
            }
        }
        self.complain(error);
    }

    fn complain(&mut self, error: Error) {
        self.earn(Exit::of(&error));
        self.say("error: ", error);
    }

    fn say(&mut self, prefix: &str, error: Error) {
        let message = format!("{prefix}{}", self.origin.place(error));
        self.page.messages.push((self.page.results.len(), message));
    }

    /// Waits for the earlier items, and prints what there is so far.
    pub fn spill(&mut self) {
        self.turns.print_part(self.context, self.turn, &std::mem::take(&mut self.page));
    }

    #[inline]
    fn spill_if_long(&mut self) {
        if self.page.results.len() > PAGE_BYTES {
            self.spill();
        }
    }
}

impl Write for Report<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.page.results.extend_from_slice(bytes);
        self.spill_if_long();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.spill();
        Ok(())
    }
}

/// How a puzzle is printed.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    Line,
    Grid,
}

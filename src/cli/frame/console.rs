//! Standard output and standard error: results, messages, progress and the exit status.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

use crate::{Error, ErrorKind};
use indicatif::ProgressBar;

use super::signals;

/// How a run ends, from the mildest to the gravest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered,
    No,
    GaveUp,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::GaveUp => 3,
            Self::Interrupted => signals::INTERRUPTED_STATUS,
        }
    }

    pub fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Limit => Self::GaveUp,
            ErrorKind::Cancelled => Self::Interrupted,
            _ => Self::BadInput,
        }
    }
}

/// Output that waits for its turn.
#[derive(Default)]
pub struct Page {
    pub results: Vec<u8>,
    /// Each message for standard error, after this many bytes of the results.
    pub messages: Vec<(usize, String)>,
    /// A line that keeps an item's place, and so is printed only if other items follow.
    pub placeholder: Option<&'static str>,
    /// The opening and the closing of the document that the results belong in.
    pub enclosure: Option<(String, String)>,
    pub exit: Exit,
}

const QUIET_START: Duration = Duration::from_secs(1);
/// Results that may reach the screen must pause for this long before a spinner joins them.
const LULL: Duration = Duration::from_millis(250);

pub struct Console<W: Write = Stdout> {
    stdout: BufWriter<W>,
    placeholder: Option<&'static str>,
    /// What ends the document, once that is open.
    closing: Option<String>,
    /// Whether results may reach the screen, straight or through a pipe.
    shares_screen: bool,
    /// Whether they came since progress was last shown, and when that last happened.
    wrote: bool,
    wrote_at: Duration,
    exit: Exit,
    started: Instant,
    spinner: Option<ProgressBar>,
    /// A log gets progress at doubling intervals, where a terminal gets a spinner.
    next_logged: Duration,
}

impl<W: Write> Console<W> {
    pub fn new(stdout: W) -> Self {
        Self {
            stdout: BufWriter::new(stdout),
            placeholder: None,
            closing: None,
            shares_screen: io::stdout().is_terminal() || is_piped(),
            wrote: false,
            wrote_at: Duration::ZERO,
            exit: Exit::Answered,
            started: Instant::now(),
            spinner: None,
            next_logged: 2 * QUIET_START,
        }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub fn print(&mut self, page: &Page) {
        if let Some(line) = std::mem::replace(&mut self.placeholder, page.placeholder) {
            self.write(line.as_bytes());
        }
        if let (Some((opening, closing)), None) = (&page.enclosure, &self.closing) {
            self.write(opening.as_bytes());
            self.closing = Some(closing.clone());
        }
        self.exit = self.exit.max(page.exit);
        let mut printed = 0;
        for (at, message) in &page.messages {
            self.write(&page.results[printed..*at]);
            self.warn(message);
            printed = *at;
        }
        self.write(&page.results[printed..]);
    }

    /// Says something on standard error, after the results so far.
    pub fn warn(&mut self, message: &str) {
        self.flush();
        self.hide_progress();
        say(message);
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.shares_screen {
            self.hide_progress();
            self.wrote = true;
        }
        self.stdout.write_all(bytes).unwrap_or_else(|error| lost_output(&error));
    }

    pub fn flush(&mut self) {
        self.stdout.flush().unwrap_or_else(|error| lost_output(&error));
    }

    pub fn show_progress(&mut self, progress: &str) {
        let elapsed = self.started.elapsed();
        if std::mem::take(&mut self.wrote) {
            self.wrote_at = elapsed;
        }
        let text = format!("{} s: {progress}", elapsed.as_secs());
        if io::stderr().is_terminal() {
            if elapsed > QUIET_START.max(self.wrote_at + LULL) {
                self.spinner.get_or_insert_with(ProgressBar::new_spinner).set_message(text);
            }
        } else if elapsed > self.next_logged {
            self.next_logged = 2 * elapsed;
            say(&text);
        }
    }

    /// Closes the document, if one is open, and leaves the screen clean.
    pub fn finish(&mut self) {
        if let Some(closing) = self.closing.take() {
            self.write(closing.as_bytes());
        }
        self.hide_progress();
        self.flush();
    }

    fn hide_progress(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}

fn is_piped() -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::FileTypeExt;
            std::fs::metadata("/dev/stdout").is_ok_and(|found| found.file_type().is_fifo())
        }
        _ => true,
    }
}

fn say(message: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

fn lost_output(error: &io::Error) -> ! {
    if error.kind() == io::ErrorKind::BrokenPipe {
        signals::exit(Exit::Answered.code());
    }
    say(&format!("error: cannot write the results: {error}"));
    signals::exit(Exit::BadInput.code());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_opens_before_its_first_part_and_closes_once() {
        let part = |text: &str| Page {
            results: text.into(),
            enclosure: Some(("<".into(), ">".into())),
            ..Page::default()
        };
        let printed = |pages: &[Page]| {
            let mut console = Console::new(Vec::new());
            for page in pages {
                console.print(page);
            }
            console.finish();
            console.stdout.into_inner().unwrap()
        };
        assert_eq!(printed(&[Page::default(), part("a"), Page::default(), part("b")]), b"<ab>");
        assert_eq!(printed(&[Page::default()]), b"");
    }
}

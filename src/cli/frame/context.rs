//! The state of one run: its flags, its budget, its output and Ctrl-C.

use std::fmt::Display;
use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use chromadoku::formats::OutputFile;
use chromadoku::plot::{Picture, PictureFormat};
use chromadoku::{Budget, Cancel, Error, ErrorKind, Progress, Result};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::CommonArgs;
use super::console::{Console, Exit, Page};

/// How often results are flushed and progress is drawn.
const TICK: Duration = Duration::from_millis(25);
/// How long an interrupted command has to print what it found.
const GRACE: Duration = Duration::from_secs(3);
/// How long a search runs unless it is told otherwise.
const USUAL_TIME: Duration = Duration::from_secs(10);

pub struct Context {
    pub args: CommonArgs,
    /// Whether a person, not a program, reads the results.
    pub on_terminal: bool,
    pub(super) shared: Arc<Shared>,
    budget: Budget,
    plot: Option<(OutputFile, PictureFormat)>,
}

/// What the thread that flushes and watches for Ctrl-C shares with the work.
pub(super) struct Shared {
    console: Mutex<Console>,
    progress: Mutex<Option<Progress>>,
    cancel: Cancel,
    /// Whether the input is being read, which no budget can interrupt.
    pub reading: AtomicBool,
    /// The number of threads that hold items whose results are not yet printed.
    pub working: AtomicUsize,
}

impl Context {
    /// Sets up, runs `command`, and reports how it ended.
    pub fn run(args: CommonArgs, command: impl FnOnce(&Self) -> Result<()>) -> ExitCode {
        let interrupt = Arc::new(AtomicBool::new(false));
        let shared = Arc::new(Shared {
            console: Mutex::new(Console::new()),
            progress: Mutex::new(None),
            cancel: Cancel::from(Arc::clone(&interrupt)),
            reading: AtomicBool::new(false),
            working: AtomicUsize::new(0),
        });
        let context = catch_ctrl_c(interrupt).and_then(|()| Self::new(args, &shared));
        let result = context.and_then(|context| command(&context));
        if let Err(error) = result {
            shared.say(format!("error: {error}"), Exit::of(&error));
        }
        shared.finish().into()
    }

    fn new(args: CommonArgs, shared: &Arc<Shared>) -> Result<Self> {
        let plot = args.plot.as_deref().map(|path| {
            let format = PictureFormat::of_path(path)?;
            OutputFile::new(path).map(|file| (file, format))
        });
        let plot = plot.transpose()?;

        let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
        let pool = if args.threads == Some(1) { pool.use_current_thread() } else { pool };
        pool.build_global().map_err(|error| Error::new(ErrorKind::Io, error.to_string()))?;
        let watched = Arc::clone(shared);
        std::thread::Builder::new().spawn(move || watched.watch(args.memory_limit))?;

        let mut budget = Budget::default().cancel_on(&shared.cancel);
        if let Some(limit) = args.time_limit {
            budget = budget.time_limit(limit);
        }
        if let Some(limit) = args.memory_limit {
            budget = budget.memory_limit(limit.as_u64());
        }
        if !args.quiet {
            let shared = Arc::clone(shared);
            budget = budget.on_progress(move |now| *lock(&shared.progress) = Some(now.clone()));
        }
        let on_terminal = std::io::stdout().is_terminal();
        Ok(Self { args, on_terminal, shared: Arc::clone(shared), budget, plot })
    }

    /// What each item may spend.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The budget of a search that might otherwise never end.
    pub fn usual_budget(&self) -> Budget {
        self.budget.clone().time_limit(self.args.time_limit.unwrap_or(USUAL_TIME))
    }

    pub fn interrupted(&self) -> bool {
        self.shared.cancel.is_cancelled()
    }

    /// Prints a line that belongs to no item of a batch.
    pub fn print(&self, line: impl Display) {
        self.shared.print(&Page { results: format!("{line}\n").into(), ..Page::default() });
    }

    /// Prints a warning that belongs to no item of a batch.
    pub fn warn(&self, message: impl Display) {
        if !self.args.quiet {
            self.shared.say(format!("warning: {message}"), Exit::Answered);
        }
    }

    /// Warns if `--to` asked for a format that `--json` leaves no room for.
    pub fn warn_if_json_replaces(&self, asked: bool) {
        if asked && self.args.json {
            self.warn("--json takes the place of --to");
        }
    }

    /// Reports an error that does not end the run.
    pub fn fail(&self, error: &Error) {
        self.shared.say(format!("error: {error}"), Exit::of(error));
    }

    /// Draws and saves a picture if `--plot` asked for one.
    pub fn plot(&self, draw: impl FnOnce() -> Result<Picture>) -> Result<()> {
        let Some((file, format)) = &self.plot else { return Ok(()) };
        let image = draw()?.render(*format)?;
        file.write(|out| Ok(out.write_all(&image)?))
    }
}

impl Shared {
    pub fn print(&self, page: &Page) {
        *lock(&self.progress) = None;
        lock(&self.console).print(page);
    }

    fn say(&self, message: String, exit: Exit) {
        self.print(&Page { messages: vec![(0, message)], exit, ..Page::default() });
    }

    fn watch(&self, memory_limit: Option<ByteSize>) {
        let mut interrupted_at = None;
        loop {
            std::thread::sleep(TICK);
            let progress = lock(&self.progress).clone();
            let mut console = lock(&self.console);
            console.flush();
            if let Some(progress) = &progress {
                console.show_progress(progress);
            }
            drop(console);
            let only_reading = self.reading.load(Relaxed) && self.working.load(Relaxed) == 0;
            if only_reading && memory_limit.is_some_and(is_passed) {
                self.say("error: the input does not fit in the memory limit".into(), Exit::GaveUp);
                std::process::exit(self.finish().into());
            }
            if self.cancel.is_cancelled() {
                let waited = interrupted_at.get_or_insert_with(Instant::now).elapsed();
                if waited > GRACE || only_reading {
                    std::process::exit(self.finish().into());
                }
            }
        }
    }

    fn finish(&self) -> u8 {
        *lock(&self.progress) = None;
        let mut console = lock(&self.console);
        console.hide_progress();
        console.flush();
        if self.cancel.is_cancelled() { Exit::Interrupted } else { console.exit() }.code()
    }
}

/// The first Ctrl-C sets `interrupt`, and a second ends the process at once.
fn catch_ctrl_c(interrupt: Arc<AtomicBool>) -> Result<()> {
    let status = Exit::Interrupted.code().into();
    flag::register_conditional_shutdown(SIGINT, status, Arc::clone(&interrupt))?;
    flag::register(SIGINT, interrupt)?;
    Ok(())
}

fn is_passed(limit: ByteSize) -> bool {
    memory_stats::memory_stats().is_some_and(|used| used.physical_mem as u64 > limit.as_u64())
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

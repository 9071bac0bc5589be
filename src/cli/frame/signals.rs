//! Ctrl-C and SIGTERM: stopping the work, and ending as whoever sent them expects.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

/// The exit status after Ctrl-C, where no person watches.
pub const INTERRUPTED_STATUS: u8 = 130;
/// How long an interrupted command has to print what it found.
pub const GRACE: Duration = Duration::from_secs(3);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes either signal set `stop`. A second Ctrl-C ends the process at once. A second SIGTERM does
/// not, since one sent to a process and then to its group arrives twice.
pub fn catch(stop: Arc<AtomicBool>) -> io::Result<()> {
    let interrupted = || Arc::clone(&INTERRUPTED);
    if io::stderr().is_terminal() {
        flag::register_conditional_default(SIGINT, interrupted())?;
    } else {
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED_STATUS.into(), interrupted())?;
    }
    flag::register(SIGINT, interrupted())?;
    flag::register(SIGINT, Arc::clone(&stop))?;
    flag::register(SIGTERM, Arc::clone(&TERMINATED))?;
    flag::register(SIGTERM, stop)?;
    // A pipe that nobody reads blocks every thread that prints, and must not outlast SIGTERM.
    std::thread::Builder::new().spawn(|| {
        while !TERMINATED.load(SeqCst) {
            std::thread::sleep(GRACE / 10);
        }
        std::thread::sleep(2 * GRACE);
        exit(INTERRUPTED_STATUS)
    })?;
    Ok(())
}

/// Ends the process with `status`, unless a signal came. A shell leaves its loop, and a scheduler
/// records a cancellation, only if the process dies by the signal.
pub fn exit(status: u8) -> ! {
    let interrupted = INTERRUPTED.load(SeqCst);
    // These return only for a signal that they do not know.
    if TERMINATED.load(SeqCst) {
        let _ = emulate_default_handler(SIGTERM);
    } else if interrupted && io::stderr().is_terminal() {
        let _ = emulate_default_handler(SIGINT);
    }
    std::process::exit(if interrupted { INTERRUPTED_STATUS } else { status }.into())
}

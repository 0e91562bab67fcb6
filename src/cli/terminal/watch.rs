//! Watches over long work: signals and time limits stop it, and its progress is passed on.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::console::Console;
use super::progress::{ProgressLine, QUIET};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::cli::error::{FAILED, INTERRUPTED};

const TICK: Duration = Duration::from_millis(100);
/// How long stopped work has to end by itself. Work that is blocked on a read never would.
const GRACE: Duration = Duration::from_millis(120);
/// The same, for work that has something to report or to clean up.
const LONG_GRACE: Duration = Duration::from_secs(3);

/// What a stop ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StopScope {
    /// The process, by force if need be.
    Process,
    /// One entry of the REPL.
    Entry,
}

/// Makes Ctrl-C stop the console's monitor, for the rest of the process.
pub fn catch_interrupts(console: &Console, scope: StopScope) {
    let (monitor, progress) = (console.monitor().clone(), console.progress().clone());
    // Caught, this signal leaves a write past `ulimit -f` to fail like any other, and be cleaned up.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || stop(&monitor, &progress, Stop::Interrupted, scope));
}

/// Makes Ctrl-C end the process on the spot, until [`catch_interrupts`] is called. That needs a
/// thread, which a run of two milliseconds would notice, and a run with nothing to lose does not.
#[cfg(unix)]
pub fn exit_on_interrupt(console: &Console) {
    if console.shows_progress() {
        // There may be a line of progress to clear.
        return catch_interrupts(console, StopScope::Process);
    }
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGINT,
        INTERRUPTED.into(),
        std::sync::Arc::new(true.into()),
    );
}

/// Windows runs a handler on a thread of its own in any case.
#[cfg(windows)]
pub fn exit_on_interrupt(console: &Console) {
    catch_interrupts(console, StopScope::Process);
}

fn stop(monitor: &Monitor, progress: &ProgressLine, reason: Stop, scope: StopScope) {
    monitor.stop(reason);
    if scope == StopScope::Process {
        let (monitor, progress) = (monitor.clone(), progress.clone());
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(GRACE);
            if monitor.needs_cleanup() {
                thread::sleep(LONG_GRACE);
            }
            let _ = write!(io::stderr(), "{}{}", progress.eraser(), Error::new(reason).report());
            std::process::exit(i32::from(if reason == Stop::Interrupted { INTERRUPTED } else { FAILED }));
        });
    }
}

/// While it lives, a time limit runs, and long work shows progress on a terminal.
pub struct Watch {
    /// Dropping the sender ends the thread.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
    progress: ProgressLine,
}

impl Watch {
    pub fn start(console: &Console, time_limit: Option<Duration>, scope: StopScope) -> Self {
        let (monitor, progress) = (console.monitor().clone(), console.progress().clone());
        let shows_progress = console.shows_progress();
        if time_limit.is_none() && !shows_progress {
            return Self { ticker: None, progress };
        }
        let (sender, receiver) = mpsc::channel();
        let (line, start, mut status) = (progress.clone(), Instant::now(), String::from("working"));
        let wait = move || time_limit.map_or(TICK, |limit| limit.saturating_sub(start.elapsed()).min(TICK));
        let thread = thread::Builder::new().spawn(move || {
            while receiver.recv_timeout(wait()) == Err(RecvTimeoutError::Timeout) {
                if wait().is_zero() {
                    return stop(&monitor, &line, Stop::TimeLimit, scope);
                }
                status = monitor.take_status().unwrap_or(status);
                if shows_progress && start.elapsed() >= QUIET {
                    line.show(&format!("[{} s] {status}", start.elapsed().as_secs()));
                }
            }
        });
        Self { ticker: thread.ok().map(|thread| (sender, thread)), progress }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.ticker.take() {
            drop(sender);
            let _ = thread.join();
            drop(self.progress.clear());
        }
    }
}

/// Treats `kill` and a closed terminal like Ctrl-C. They would not reach a judged program, which has a
/// process group of its own, and a stuck one would run for ever.
#[cfg(unix)]
pub fn catch_termination() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::raise;

    // Without these handlers, the signals still end this process.
    let Ok(mut signals) = Signals::new([SIGTERM, SIGHUP]) else { return };
    let _ = thread::Builder::new().spawn(move || signals.forever().try_for_each(|_| raise(SIGINT)));
}

/// Windows ends the program's job with this process, however that ends.
#[cfg(windows)]
pub fn catch_termination() {}

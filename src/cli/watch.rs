//! Ctrl-C, time limits and the line of progress.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use terminal_size::{Width, terminal_size_of};

use super::console::Console;
use super::error::{FAILED, INTERRUPTED};
use crate::diagnostic::Error;
use crate::monitor::{Monitor, Stop};

/// Work shows progress once it has been silent for this long.
const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
/// How long stopped work has to end by itself. Work that is blocked on a read never would.
const GRACE: Duration = Duration::from_millis(120);
/// The same, for work that has something to report or to clean up.
const LONG_GRACE: Duration = Duration::from_secs(3);

/// What a stop ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stakes {
    /// The process, by force if need be.
    Process,
    /// One entry of the REPL.
    Entry,
}

#[derive(Default)]
pub struct LineState {
    is_shown: bool,
    last_output: Option<Instant>,
}

/// The line at the bottom of the terminal that progress is drawn on.
#[derive(Clone, Default)]
pub struct ProgressLine(Arc<Mutex<LineState>>);

impl ProgressLine {
    /// Takes the line away. It stays away while the guard lives, and for a moment after.
    pub fn clear(&self) -> MutexGuard<'_, LineState> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::take(&mut state.is_shown) {
            let _ = io::stderr().write_all(b"\r\x1b[K");
        }
        state.last_output = Some(Instant::now());
        state
    }

    fn show(&self, text: &str) {
        // Output that is blocked holds the lock, and must not hold up the time limit.
        let Ok(mut state) = self.0.try_lock() else { return };
        if state.last_output.is_none_or(|time| time.elapsed() >= QUIET) {
            let width = terminal_size_of(io::stderr()).map_or(80, |(Width(width), _)| usize::from(width));
            let text: String = text.chars().take(width.saturating_sub(1)).collect();
            state.is_shown = io::stderr().write_all(format!("\r{text}\x1b[K").as_bytes()).is_ok();
        }
    }
}

/// Makes Ctrl-C stop the console's monitor, for the rest of the process.
pub fn catch_interrupts(console: &Console, stakes: Stakes) {
    let (monitor, progress) = (console.monitor().clone(), console.progress().clone());
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || stop(&monitor, &progress, Stop::Interrupted, stakes));
}

/// Makes Ctrl-C end the process on the spot, until [`catch_interrupts`] is called. That needs a
/// thread, which a run of two milliseconds would notice, and a run with nothing to lose does not.
#[cfg(unix)]
pub fn exit_on_interrupt(console: &Console) {
    if console.shows_progress() {
        // There may be a line of progress to clear.
        return catch_interrupts(console, Stakes::Process);
    }
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGINT,
        INTERRUPTED.into(),
        Arc::new(true.into()),
    );
}

/// Windows runs a handler on a thread of its own in any case.
#[cfg(windows)]
pub fn exit_on_interrupt(console: &Console) {
    catch_interrupts(console, Stakes::Process);
}

fn stop(monitor: &Monitor, progress: &ProgressLine, reason: Stop, stakes: Stakes) {
    monitor.stop(reason);
    if stakes == Stakes::Process {
        let (monitor, progress) = (monitor.clone(), progress.clone());
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(GRACE);
            if monitor.expects_last_words() {
                thread::sleep(LONG_GRACE);
            }
            let is_shown = progress.0.try_lock().is_ok_and(|state| state.is_shown);
            let _ = write!(
                io::stderr(),
                "{}{}",
                if is_shown { "\r\x1b[K" } else { "" },
                Error::new(reason).report()
            );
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
    pub fn start(console: &Console, time_limit: Option<Duration>, stakes: Stakes) -> Self {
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
                    return stop(&monitor, &line, Stop::TimeLimit, stakes);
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

/// Standard input, for when somebody is typing it: no progress is drawn over their line.
pub struct Typed(pub ProgressLine);

impl io::Read for Typed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut state = self.0.clear();
        let count = io::stdin().read(buffer);
        state.last_output = Some(Instant::now());
        count
    }
}

//! Watches over long work: signals and time limits stop it, and its progress is passed on.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
#[cfg(unix)]
use std::sync::{Arc, LazyLock, Once, atomic::AtomicBool, atomic::Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

#[cfg(unix)]
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
    iterator::Signals,
};

use super::console::Console;
use super::progress::{ProgressLine, QUIET};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::cli::error::{FAILED, INTERRUPTED};
use crate::formats::remove_drafts;

/// Enough for a thread that only waits, and little of what `ulimit -v` allows.
const SMALL_STACK: usize = 256 << 10;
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

/// Whether Ctrl-C ends the process on the spot.
#[cfg(unix)]
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Makes Ctrl-C stop the console's monitor, for the rest of the process. So do `kill`, a closed
/// terminal and Ctrl-\, which always end the process, but must leave no draft or judged program behind.
#[cfg(unix)]
pub fn catch_interrupts(console: &Console, scope: StopScope) {
    static CAUGHT: Once = Once::new();
    let (monitor, progress) = (console.monitor().clone(), console.progress().clone());
    CAUGHT.call_once(|| {
        // Caught, this signal leaves a write past `ulimit -f` to fail like any other, and be cleaned up.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
        // The handlers go in only once there is a thread to answer them. Without, a signal still ends the process.
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        let handle = signals.handle();
        let answer = move || {
            for signal in &mut signals {
                stop(
                    &monitor,
                    &progress,
                    Stop::Interrupted,
                    if signal == SIGINT { scope } else { StopScope::Process },
                );
            }
        };
        if thread::Builder::new().stack_size(SMALL_STACK).spawn(answer).is_ok() {
            for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal))
            {
                let _ = handle.add_signal(signal);
            }
            EXITS_AT_ONCE.store(false, Ordering::SeqCst);
        }
    });
}

/// Windows ends a judged program's job with this process, however that ends.
#[cfg(windows)]
pub fn catch_interrupts(console: &Console, scope: StopScope) {
    let (monitor, progress) = (console.monitor().clone(), console.progress().clone());
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || stop(&monitor, &progress, Stop::Interrupted, scope));
}

/// Whether whoever started this process wants it deaf to `signal`, as `nohup` does.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills that one in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes Ctrl-C end the process on the spot, until [`catch_interrupts`] is called. That needs a
/// thread, which a run of two milliseconds would notice, and a run with nothing to lose does not.
#[cfg(unix)]
pub fn exit_on_interrupt(console: &Console) {
    if console.shows_progress() {
        // There may be a line of progress to clear.
        catch_interrupts(console, StopScope::Process);
    } else if !is_ignored(SIGINT) {
        let _ = signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            INTERRUPTED.into(),
            EXITS_AT_ONCE.clone(),
        );
    }
}

/// Windows runs a handler on a thread of its own in any case.
#[cfg(windows)]
pub fn exit_on_interrupt(console: &Console) {
    catch_interrupts(console, StopScope::Process);
}

fn stop(monitor: &Monitor, progress: &ProgressLine, reason: Stop, scope: StopScope) {
    monitor.signal().stop(reason);
    if scope == StopScope::Process {
        let (monitor, progress) = (monitor.clone(), progress.clone());
        let _ = thread::Builder::new().stack_size(SMALL_STACK).spawn(move || {
            thread::sleep(GRACE);
            if monitor.signal().needs_cleanup() {
                thread::sleep(LONG_GRACE);
            }
            remove_drafts();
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
        let thread = thread::Builder::new().stack_size(SMALL_STACK).spawn(move || {
            while receiver.recv_timeout(wait()) == Err(RecvTimeoutError::Timeout) {
                if wait().is_zero() {
                    return stop(&monitor, &line, Stop::TimeLimit, scope);
                }
                status = monitor.progress().take().unwrap_or(status);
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

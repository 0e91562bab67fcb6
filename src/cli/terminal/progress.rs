//! The line of progress at the bottom of a terminal.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use terminal_size::{Width, terminal_size_of};

/// Work shows progress once it has been silent for this long.
pub const QUIET: Duration = Duration::from_secs(1);
const ERASE: &str = "\r\x1b[K";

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
            let _ = io::stderr().write_all(ERASE.as_bytes());
        }
        state.last_output = Some(Instant::now());
        state
    }

    /// What takes the line away, without waiting for anybody who is writing.
    pub fn eraser(&self) -> &'static str {
        if self.0.try_lock().is_ok_and(|state| state.is_shown) { ERASE } else { "" }
    }

    pub fn show(&self, text: &str) {
        // Output that is blocked holds the lock, and must not hold up the time limit.
        let Ok(mut state) = self.0.try_lock() else { return };
        if state.last_output.is_none_or(|time| time.elapsed() >= QUIET) {
            let width = terminal_size_of(io::stderr()).map_or(80, |(Width(width), _)| usize::from(width));
            let text: String = text.chars().take(width.saturating_sub(1)).collect();
            state.is_shown = io::stderr().write_all(format!("\r{text}\x1b[K").as_bytes()).is_ok();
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

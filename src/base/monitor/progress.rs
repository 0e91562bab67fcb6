//! One line that says how far some work has come.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Debug, Default)]
pub struct ProgressMailbox {
    is_wanted: AtomicBool,
    texts: Mutex<ProgressTexts>,
}

#[derive(Debug, Default)]
struct ProgressTexts {
    latest: Option<String>,
    headline: Option<String>,
}

impl ProgressMailbox {
    /// `text` runs only when somebody has asked for a new line.
    #[inline(always)]
    pub fn offer(&self, text: impl FnOnce() -> Option<String>) {
        if self.is_wanted.load(Relaxed) {
            self.post(text());
        }
    }

    #[cold]
    fn post(&self, text: Option<String>) {
        if let Some(text) = text {
            self.is_wanted.store(false, Relaxed);
            self.texts().latest = Some(text);
        }
    }

    /// Sets the line for work that is made of many runs, and hides those runs' own.
    pub fn headline(&self, text: String) {
        self.texts().headline = Some(text);
    }

    /// Takes the latest line, if there is a new one, and asks for the next.
    pub fn take(&self) -> Option<String> {
        let mut texts = self.texts();
        let latest = texts.latest.take();
        self.is_wanted.store(true, Relaxed);
        texts.headline.clone().or(latest)
    }

    pub(super) fn reset(&self) {
        *self.texts() = ProgressTexts::default();
    }

    fn texts(&self) -> MutexGuard<'_, ProgressTexts> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

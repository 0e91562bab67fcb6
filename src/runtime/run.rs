//! What lasts for one run, whichever machine is at work. There is no current grid in it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use miette::Diagnostic;

use super::closed_pipe::Outlook;
use super::host::Host;
use super::memo::Memo;
use super::observer::Observer;
use super::reader::{Origin, Reader};
use super::state::{MoveLog, Outcomes};
use super::variables::Variables;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::engine::Evaluator;
use crate::formats::{ReadOptions, is_closed_pipe};
use crate::search::DEFAULT_MEMORY;

/// How to run a script.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub evaluator: Evaluator,
    /// For searches. `None` is every core.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that a search may allocate, if not the default.
    pub search_memory: Option<usize>,
    /// Whether a value outside its range is an error.
    pub strict: bool,
    /// What the paths of `load` and `save` are relative to.
    pub folder: PathBuf,
    /// For `load`, which names its own format.
    pub read_options: ReadOptions,
    /// Whether `save` does nothing.
    pub skips_saves: bool,
    pub move_log: MoveLog,
    /// Whether a script with no output of its own leaves its final grid unprinted.
    pub omits_final_grid: bool,
}

pub struct Run<'a> {
    /// The text that the program was compiled from.
    pub source: &'a Source,
    pub settings: &'a Settings,
    pub monitor: &'a Monitor,
    pub host: &'a dyn Host,
    pub variables: &'a mut Variables,
    pub outcomes: &'a mut Outcomes,
    pub reader: Reader<'a>,
    pub observer: &'a mut dyn Observer,
    pub memo: Memo,
    pub trying: Trying,
    pub outlook: Outlook<'a>,
}

/// Whether statements are being run only to see what they would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trying {
    Nothing,
    Item,
    /// A `require` in the item has failed. Its error is on its way out, and nobody will read it.
    Barred,
}

impl Run<'_> {
    /// Whether loops and runs of moves may be folded.
    pub fn is_lazy(&self) -> bool {
        self.settings.evaluator == Evaluator::Lazy
    }

    pub fn search_threads(&self) -> usize {
        self.host.cores().min(self.settings.threads.unwrap_or(NonZeroUsize::MAX)).get()
    }

    pub fn search_memory(&self) -> usize {
        self.settings.search_memory.unwrap_or(DEFAULT_MEMORY)
    }

    /// Fails once a stop was asked for.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.monitor.check().map_err(Error::new)
    }

    /// The outcome of the statement at `span`, which printed. A closed pipe is no failure while a
    /// `save` or an `assert` is still to come.
    pub fn printed(&mut self, outcome: Result<(), Error>, span: Span) -> Result<(), Error> {
        outcome.or_else(|error| {
            if is_closed_pipe(&error) && self.outlook.goes_on_after(span) { Ok(()) } else { Err(error) }
        })
    }

    /// An error at `span`.
    #[cold]
    pub fn fail(&self, cause: impl Diagnostic + Send + Sync + 'static, span: Span) -> Error {
        self.explain(Error::new(cause), span, "")
    }

    /// An error at `span`. If the input is behind it, that comes first, with the `read` named.
    #[cold]
    pub fn fail_for(
        &mut self,
        cause: impl Diagnostic + Send + Sync + 'static,
        span: Span,
        origin: Option<Origin>,
    ) -> Error {
        self.blame(Error::new(cause), span, origin)
    }

    /// [`Self::fail_for`], for an error that has no place yet.
    #[cold]
    pub fn blame(&mut self, error: Error, span: Span, origin: Option<Origin>) -> Error {
        let Some(Origin { read, mark }) = origin else { return self.explain(error, span, "") };
        let error = self.reader.input.blame(mark, "").into_iter().fold(error, Error::at);
        let error = if read == span { error } else { self.explain(error, span, "used here") };
        self.explain(error, read, "read here")
    }

    /// Adds a place in the script to `error`.
    #[cold]
    pub fn explain(&self, error: Error, span: Span, label: &str) -> Error {
        error.at(self.source.excerpt(span, label))
    }
}

//! The parts of one run. Each owns its state, and a statement that needs only some is given only those.

use super::host::Host;
use super::input::Input;
use super::memo::Memo;
use super::observer::Observer;
use super::reader::ScriptInput;
use super::settings::Settings;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::formats::Loaded;
use crate::grid::Grid;
use crate::search::DEFAULT_MEMORY;
use crate::vm::Machine;

/// What stays the same throughout a run.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    /// The text that the program was compiled from.
    pub source: &'a Source,
    pub settings: &'a Settings,
    pub host: &'a dyn Host,
    pub monitor: &'a Monitor,
}

impl Environment<'_> {
    pub(super) fn search_threads(&self) -> usize {
        self.settings.threads_on(self.host)
    }

    pub(super) fn search_memory(&self) -> usize {
        self.settings.search_memory.unwrap_or(DEFAULT_MEMORY)
    }

    /// Adds a place in the script to `error`.
    #[cold]
    pub(super) fn explain(&self, error: Error, span: Span, label: &str) -> Error {
        error.at(self.source.excerpt(span, label))
    }

    /// An error at `span`.
    #[cold]
    pub(super) fn fail(&self, cause: impl miette::Diagnostic + Send + Sync + 'static, span: Span) -> Error {
        self.explain(Error::new(cause), span, "")
    }
}

/// What one run reads and reports to.
pub struct Streams<'a> {
    pub input: &'a mut dyn Input,
    pub observer: &'a mut dyn Observer,
    pub start: StartingGrid<'a>,
}

impl<'a> Streams<'a> {
    /// With no starting grid.
    pub fn new(input: &'a mut dyn Input, observer: &'a mut dyn Observer) -> Self {
        Self { input, observer, start: StartingGrid::None }
    }
}

/// The grid for a script that needs one before it has made one.
#[derive(Default)]
pub enum StartingGrid<'a> {
    #[default]
    None,
    /// It is also the final grid of a script that touches none.
    Given(Grid),
    /// One that is costly to ask for, such as standard input's.
    OnDemand(&'a mut dyn FnMut() -> Result<Option<Loaded>, Error>),
}

impl<'a> StartingGrid<'a> {
    /// The same, for a shorter time, so that it can stand beside other borrows.
    pub fn reborrowed<'b>(self) -> StartingGrid<'b>
    where
        'a: 'b,
    {
        match self {
            Self::None => StartingGrid::None,
            Self::Given(grid) => StartingGrid::Given(grid),
            Self::OnDemand(fetch) => StartingGrid::OnDemand(fetch),
        }
    }
}

/// Where results and events go.
pub(super) struct Output<'a> {
    pub observer: &'a mut dyn Observer,
    /// How many events it has had.
    pub events: u128,
    /// Room for what `print` puts together, kept from one to the next.
    pub line: String,
}

/// The statements that have the machine run a block are its methods, in the files beside this one.
pub(super) struct Interpreter<'a> {
    pub machine: Machine<'a>,
    pub environment: Environment<'a>,
    pub input: ScriptInput<'a>,
    pub output: Output<'a>,
    pub start: StartingGrid<'a>,
    pub memo: Memo,
    /// Whether items are being run only to see what they would do, so that a failed `require` is no error.
    pub is_trying: bool,
    /// Inside a `with`, the current grid is not the one that the observer follows.
    pub open_withs: usize,
    pub open_routines: usize,
}

//! The ways in which an op or a task ends, other than by going on to the next.

use miette::Diagnostic;

use super::op::{Operand, Register, Routine, Sources};
use crate::action::Leave;
use crate::base::diagnostic::Error;
use crate::base::monitor::Stop;
use crate::moves::MoveError;

/// Something that went wrong, before it has a place in the script or in the input.
pub struct Fault {
    pub cause: FaultCause,
    /// What went into it, if that is not the whole expression of the op that failed.
    pub sources: Option<Vec<Sources>>,
}

pub enum FaultCause {
    /// The runtime fetches the starting grid, and the op runs again. So it must not have changed anything.
    NoGrid,
    /// A place that the current grid does not have.
    Misfit(MoveError),
    Failed(Error),
    Stopped(Stop),
}

pub type Faultable<T> = Result<T, Box<Fault>>;

impl Fault {
    #[cold]
    pub fn of(cause: FaultCause) -> Box<Self> {
        Box::new(Self { cause, sources: None })
    }

    #[cold]
    pub fn failed(cause: impl Diagnostic + Send + Sync + 'static) -> Box<Self> {
        Self::error(Error::new(cause))
    }

    #[cold]
    pub fn error(error: Error) -> Box<Self> {
        Self::of(FaultCause::Failed(error))
    }

    /// For a place that the grid in `grid` does not have.
    #[cold]
    pub fn misfit(grid: Register, error: MoveError) -> Box<Self> {
        if grid == Register::CURRENT_GRID { Self::of(FaultCause::Misfit(error)) } else { Self::failed(error) }
    }

    /// Blames `operands`, and nothing else.
    #[cold]
    pub fn because_of<'a>(mut self: Box<Self>, operands: impl IntoIterator<Item = &'a Operand>) -> Box<Self> {
        self.sources = Some(operands.into_iter().map(|operand| operand.sources).collect());
        self
    }
}

impl From<Stop> for Box<Fault> {
    #[cold]
    fn from(stop: Stop) -> Self {
        Fault::of(FaultCause::Stopped(stop))
    }
}

pub type Flow<T = ()> = Result<T, Exit>;

pub enum Exit {
    /// It becomes an error at the op that is running.
    Fault(Box<Fault>),
    Error(Error),
    Leave(Leave),
    /// A `require` has failed in an item that is only being tried.
    Barred,
    /// The task's routine is to run as a part of the one that the task is in, which takes no stack.
    Enter(Routine),
}

impl From<Box<Fault>> for Exit {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Stop> for Exit {
    #[cold]
    fn from(stop: Stop) -> Self {
        Self::Error(Error::new(stop))
    }
}

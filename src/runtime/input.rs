//! Where `read` gets its numbers.

use std::fmt;

use super::Progression;
use crate::base::diagnostic::{Error, Excerpt};
use crate::base::source::Span;
use crate::grid::{Cell, Position, Shape};
use crate::input::{CodeTable, Folded, Mark};
use crate::ir::Slot;

/// One thing that a `read` is after.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    Number {
        name: &'a str,
        slot: Slot,
    },
    Cell {
        position: Position,
        shape: Shape,
    },
    /// A row of characters, counting from 0, and the characters that it may hold.
    Row {
        row: usize,
        shape: Shape,
        allowed: Option<&'a str>,
    },
    /// A move code, counting from 0.
    Code {
        index: u64,
        count: u64,
    },
}

impl fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { name, .. } => write!(f, "`{name}`"),
            Self::Cell { position, shape } => write!(f, "the cell at {position} of the {shape} grid"),
            Self::Row { row, shape, .. } => write!(f, "row {} of the {shape} grid", row + 1),
            Self::Code { index, count } => write!(f, "move code {} of {count}", index + 1),
        }
    }
}

/// A request to an [`Input`].
#[derive(Clone, Copy, Debug)]
pub struct Ask<'a> {
    /// The `read` statement.
    pub read: Span,
    pub wanted: Wanted<'a>,
    /// The numbers that are valid. The runtime checks them.
    pub range: Option<Progression>,
}

/// A place in a run that groups the answers around it.
#[derive(Clone, Copy, Debug)]
pub enum Landmark {
    /// A pass of this loop, whose body reads.
    PassStart(Span),
    PassEnd,
    /// The end of a pass that failed, and was not taken back.
    PassFailure,
    /// This `read moves`, even if it has no codes to ask for.
    Codes(Span),
}

/// A part of a run that can be tried again with other answers.
#[derive(Clone, Copy, Debug)]
pub enum Retry {
    /// The innermost pass that has started and not ended.
    Pass,
    /// The last move code.
    Code,
}

/// A problem's input: text that exists, or numbers that are made up as they are asked for.
pub trait Input {
    fn number(&mut self, ask: &Ask<'_>) -> Result<i64, Error>;

    /// The answer to a [`Wanted::Row`].
    fn row(&mut self, ask: &Ask<'_>) -> Result<String, Error>;

    /// A shortcut for calls of [`Self::number`] that add valid cells until there are `total`. It
    /// may stop at any point.
    fn extend_cells(&mut self, _cells: &mut Vec<Cell>, _total: usize, _range: Option<Progression>) {}

    /// A shortcut for up to `most` calls of [`Self::number`] that ask for valid codes.
    fn fold_codes(&mut self, _table: &CodeTable, _most: u64) -> Folded {
        Folded::default()
    }

    /// Lets the input refuse a loop that is about to run `passes` passes one by one.
    fn allow_passes(&self, _passes: u128) -> Result<(), Error> {
        Ok(())
    }

    /// Says where the script is, for an input that keeps track of how its numbers are grouped.
    fn reach(&mut self, _landmark: Landmark) {}

    /// Asks the input to withdraw its answers to the part that has just failed. If it does, that
    /// part runs again. Moves and prints are not undone, so such a run's results are worthless.
    fn take_back(&mut self, _retry: Retry) -> bool {
        false
    }

    /// Where the last answer came from.
    fn mark(&self) -> Mark;

    /// Says that the answers at `mark` led to an error or a warning, and asks to show them.
    fn blame(&mut self, mark: Mark, label: &str) -> Option<Excerpt>;

    /// Says that a script which read something has ended.
    fn finish(&mut self) -> Result<(), Error>;
}

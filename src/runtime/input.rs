//! Where `read` gets its answers.

use std::sync::Arc;

use crate::base::diagnostic::{Error, Excerpt};
use crate::base::monitor::Monitor;
use crate::base::source::Span;
use crate::grid::{Grid, Shape};
use crate::input::{
    Allowed, CodeTable, Enforcement, Folded, GridFormat, Label, LabelList, Mark, MoveFormat, MoveList,
    Terminator, Wanted,
};
use crate::ir::VariableId;

/// A request for a number: a name of a `read`, a hole of a label, or a size that is not stated.
#[derive(Clone, Copy, Debug)]
pub struct NumberRequest<'a> {
    /// The `read` statement.
    pub read: Span,
    pub wanted: Wanted<'a>,
    pub variable: VariableId,
    /// The numbers that are valid. The runtime checks them.
    pub range: Option<&'a Allowed>,
}

#[derive(Clone, Copy, Debug)]
pub struct GridRequest<'a> {
    pub read: Span,
    pub format: GridFormat<'a>,
    /// Known if each side is stated, or was given by [`KeepsRecord::unstated_size`].
    pub shape: Option<Shape>,
}

#[derive(Clone, Copy, Debug)]
pub struct MovesRequest<'a> {
    pub read: Span,
    pub format: MoveFormat,
    pub labels: &'a Arc<LabelList>,
    /// Known if it is stated, or was given by [`KeepsRecord::unstated_size`].
    pub count: Option<u64>,
    pub is_count_stated: bool,
    pub until: Option<&'a Terminator>,
    /// The codes run from 1 to this.
    pub items: u128,
}

impl MovesRequest<'_> {
    pub fn list(&self) -> MoveList<'_> {
        MoveList { format: self.format, labels: self.labels, count: self.count, until: self.until }
    }
}

/// A request to know whether a `repeat ... until` is over.
#[derive(Clone, Copy, Debug)]
pub struct EndRequest<'a> {
    pub read: Span,
    pub until: &'a Terminator,
    /// How many passes there have been.
    pub done: u64,
    /// Known if it was given by [`KeepsRecord::unstated_size`].
    pub count: Option<i64>,
}

/// A place in a run that groups the answers around it.
#[derive(Clone, Copy, Debug)]
pub enum Boundary {
    /// A pass of this loop, whose body reads.
    PassStart(Span),
    PassEnd,
    /// The end of a pass that failed, and was not taken back.
    PassFailure,
    LineStart,
    LineEnd,
}

/// A part of a run that can be tried again with other answers.
#[derive(Clone, Copy, Debug)]
pub enum Retry {
    /// The innermost pass that has started and not ended.
    Pass,
    /// The last move, with the numbers of its label.
    Move,
    /// The last grid, whose `near` or `drawn` has spoilt it.
    Grid,
}

/// How much of the state is put back for another try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restoring {
    /// The values of names; and the grids too, if they are small.
    WhatIsCheap,
    Everything,
}

/// A problem's input: text that exists, or answers that are made up as they are asked for.
pub trait Input {
    fn number(&mut self, request: &NumberRequest<'_>) -> Result<i64, Error>;

    fn grid(
        &mut self,
        request: &GridRequest<'_>,
        enforcement: &mut Enforcement,
        monitor: &Monitor,
    ) -> Result<Grid, Error>;

    /// The code of the move at `index`, or `None` after the last.
    fn next_move(&mut self, request: &MovesRequest<'_>, index: u64) -> Result<Option<i64>, Error>;

    /// Reads `pattern`, whose `holes` will be asked for in this order.
    fn pattern(&mut self, pattern: &Arc<Label>, holes: &mut dyn Iterator<Item = usize>) -> Result<(), Error>;

    fn has_ended(&mut self, request: &EndRequest<'_>) -> Result<bool, Error>;

    /// Says that a blank line belongs here, so that it is no row of spaces.
    fn expect_blank_line(&mut self) {}

    /// The number in the hole at `index` of the last move or pattern. Each is asked for once.
    fn hole(&mut self, request: &NumberRequest<'_>, index: usize) -> Result<i64, Error>;

    /// A shortcut for up to `most` calls of [`Self::next_move`] that give valid codes.
    fn fold_codes(&mut self, _table: &CodeTable, _most: u64) -> Folded {
        Folded::default()
    }

    /// Where the last answer came from.
    fn mark(&self) -> Mark;

    /// Says that the answers at `mark` led to an error or a warning, and asks to show them.
    fn blame(&mut self, mark: Mark, label: &str) -> Option<Excerpt>;

    /// Says that a script which read something has ended.
    fn finish(&mut self) -> Result<(), Error>;

    /// Itself, if it keeps a record of its answers.
    fn recording(&mut self) -> Option<&mut dyn KeepsRecord> {
        None
    }

    /// Itself, if it makes its answers up.
    fn generating(&mut self) -> Option<&mut dyn MakesAnswers> {
        None
    }
}

/// An input that writes its answers down, and so must hear how they are grouped. Even the moves after
/// a `stop` are read from it.
pub trait KeepsRecord {
    /// The size of the grid or the moves that come next, if it is known before they are read.
    fn unstated_size(&mut self, request: &NumberRequest<'_>) -> Result<Option<i64>, Error>;

    fn start_moves(&mut self, request: &MovesRequest<'_>) -> Result<(), Error>;

    fn reach(&mut self, boundary: Boundary);
}

/// An input that makes its answers up, and so can give others.
pub trait MakesAnswers {
    /// A seed for `near` or `drawn`, unless the last grid was replayed and so has been through them.
    fn seed_for_grid(&mut self) -> Option<u64>;

    /// Puts `grid` in the place of the last one, if it is valid there, and gives it back as if it
    /// had been read. If `is_disturbed`, it first makes one small slip in it.
    fn replace_grid(&mut self, grid: Grid, is_disturbed: bool) -> Result<Grid, Error>;

    /// Fails if the pass that has just run, once written, would be taken for the end of its loop.
    fn check_pass(&mut self) -> Result<(), Error>;

    /// Asks it to withdraw its answers to the part that has just failed. If it does, that part runs
    /// again. Prints are not undone, so such a run's results are worthless.
    fn take_back(&mut self, retry: Retry) -> bool;

    /// What to put back before a part runs again. With `None`, it starts from what the failure left.
    fn restoring(&self) -> Option<Restoring>;
}

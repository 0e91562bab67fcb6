//! The machine that has the current grid.

use std::sync::Arc;

use super::assigning::name_grid;
use super::error::RunError;
use super::making::with_notes;
use super::observer::Event;
use super::reader::Origin;
use super::run::{Run, Trying};
use super::state::{Current, MoveLog};
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::Board;
use crate::formats::Loaded;
use crate::grid::Grid;
use crate::ir::GridRef;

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

/// `statements` has what it does for each statement.
pub struct Executor<'a> {
    pub current: &'a mut Current,
    pub start: StartingGrid<'a>,
    /// Whether the observer still wants events.
    pub is_observed: bool,
    /// How many it has had.
    pub events: u128,
    /// Room for what `print` puts together, kept from one to the next.
    pub line: String,
}

impl<'a> Executor<'a> {
    /// One that works on a grid of its own, which nobody follows.
    pub fn unobserved(current: &'a mut Current) -> Self {
        Self { current, start: StartingGrid::None, is_observed: false, events: 0, line: String::new() }
    }

    /// The grid, which the statement at `span` needs.
    #[inline]
    pub fn board(&mut self, run: &mut Run<'_>, span: Span) -> Result<&mut Board, Error> {
        if self.current.board.is_none() {
            self.take_starting_grid(run, span)?;
        }
        Ok(self.current.board.as_mut().expect("there was a grid, or there is the starting one"))
    }

    /// The grid, with every pending move carried out.
    pub fn settled_grid(&mut self, run: &mut Run<'_>, span: Span) -> Result<&Grid, Error> {
        self.board(run, span)?.grid(run.monitor).map_err(Error::new)
    }

    #[cold]
    fn take_starting_grid(&mut self, run: &mut Run<'_>, span: Span) -> Result<(), Error> {
        self.current.wanted_starting_grid = true;
        let grid = match std::mem::take(&mut self.start) {
            StartingGrid::None => None,
            StartingGrid::Given(grid) => Some(grid),
            StartingGrid::OnDemand(fetch) => {
                let loaded = fetch().map_err(|error| run.explain(error, span, "this needs a grid"))?;
                loaded.map(|loaded| with_notes(run, loaded))
            }
        };
        self.set_grid(
            run,
            Arc::new(grid.ok_or_else(|| run.fail(RunError::NoGrid, span))?),
            None,
            Span::default(),
        )
    }

    /// Makes `grid` the current one, or gives it a name. `origin` is that of its sides.
    pub fn put_grid(
        &mut self,
        run: &mut Run<'_>,
        into: GridRef,
        grid: Arc<Grid>,
        origin: Option<Origin>,
        span: Span,
    ) -> Result<(), Error> {
        match into {
            GridRef::Current => self.set_grid(run, grid, origin, span),
            GridRef::Named(slot) => name_grid(run, slot, grid, span),
        }
    }

    /// `origin` is that of its sides.
    pub fn set_grid(
        &mut self,
        run: &mut Run<'_>,
        grid: Arc<Grid>,
        origin: Option<Origin>,
        span: Span,
    ) -> Result<(), Error> {
        self.current.replace(grid, run.settings.evaluator, run.settings.move_log);
        run.reader.origin_of_shape = origin;
        self.announce(run, Event::Created, span)
    }

    /// Tells the observer of `event`, if it still wants to know.
    #[inline]
    pub fn announce(&mut self, run: &mut Run<'_>, event: Event<'_>, span: Span) -> Result<(), Error> {
        let is_wanted = self.is_observed
            || (event.is_result() && run.trying == Trying::Nothing && run.observer.wants_results());
        if let Some(board) = self.current.board.as_mut().filter(|_| is_wanted) {
            self.events += 1;
            run.observer.observe(event, span, board)?;
            let was_observed = std::mem::replace(&mut self.is_observed, run.observer.wants_events());
            if was_observed && !self.is_observed && run.settings.move_log == MoveLog::Unobserved {
                self.current.start_log();
            }
        }
        Ok(())
    }
}

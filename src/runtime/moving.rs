//! Checks moves and sends them to the grid, or to a recording.

use super::Event;
use super::error::RunError;
use super::interpreter::Interpreter;
use super::recording::{Recorder, Recording};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::engine::{Board, Plan, Target};
use crate::grid::Shape;
use crate::moves::{Kind, MoveError, Request, Subject};
use crate::syntax::ast::Movement;
use crate::syntax::{Slot, Span, tokens};

/// An observer follows this many moves of a search item one by one; a longer item is one event.
const LONGEST_WITNESS: usize = 32;

impl Interpreter<'_> {
    #[inline]
    pub fn movement(&mut self, movement: &Movement, span: Span) -> Result<(), Error> {
        let request = match *movement {
            Movement::Plain(kind, direction, _) => Request::plain(kind, direction),
            Movement::Rotate { row, col, radius, direction } => Request {
                subject: Subject::Around { row: row.into(), col: col.into(), radius: radius.into() },
                ..Request::plain(Kind::Rings, direction)
            },
            Movement::General(ref request) => request.try_map(|number| self.value(number))?,
        };
        let step =
            request.check(self.shape(span)?).map_err(|error| self.misfit(error, movement.names(), span))?;
        self.perform(span, |target, monitor| target.apply(&step, monitor))?;
        match &mut self.recording {
            Some(Recording { witness: Some(witness), .. }) if witness.len() < LONGEST_WITNESS => {
                witness.push((step, span))
            }
            None if self.is_observed => self.announce(Event::Moved { step: &step, item: None }, span)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether somebody is following the moves one by one, so that loops should not fold yet.
    pub fn is_followed(&self) -> bool {
        match &self.recording {
            Some(recording) => {
                recording.witness.as_ref().is_some_and(|witness| witness.len() < LONGEST_WITNESS)
            }
            None => self.is_observed,
        }
    }

    /// The shape that a move at `span` would meet.
    #[inline]
    pub fn shape(&mut self, span: Span) -> Result<Shape, Error> {
        match &mut self.recording {
            Some(recording) => Ok(recording.recorder.target().shape()),
            None => Ok(self.board(span)?.shape()),
        }
    }

    /// The grid, which the statement at `span` needs.
    #[inline]
    pub fn board(&mut self, span: Span) -> Result<&mut Board, Error> {
        if self.state.board.is_none() {
            self.start_board(span)?;
        }
        Ok(self.state.board.as_mut().expect("the board was just started"))
    }

    #[cold]
    fn start_board(&mut self, span: Span) -> Result<(), Error> {
        match self.observer.starting_grid() {
            Ok(Some(grid)) => self.set_grid(grid, None, Span::default()),
            Ok(None) => Err(self.fail(RunError::NoGrid, span)),
            Err(error) => Err(self.explain(error, span, "this needs a grid")),
        }
    }

    /// Lets `action`, for the statement at `span`, move cells.
    #[inline]
    pub fn perform(
        &mut self,
        span: Span,
        action: impl FnOnce(&mut dyn Target, &Monitor) -> Result<(), Stop>,
    ) -> Result<(), Error> {
        let monitor = self.monitor;
        let target: &mut dyn Target = match &mut self.recording {
            Some(recording) => recording.recorder.target(),
            None => self.board(span)?,
        };
        let before = target.shape();
        action(target, monitor).map_err(Error::new)?;
        if target.shape() != before {
            self.state.last_swap = Some(span);
        }
        Ok(())
    }

    /// Runs `body` with its moves going to `recording`.
    pub fn record(
        &mut self,
        recording: Recording,
        body: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Recording, Error> {
        let (outer, last_swap) = (self.recording.replace(recording), self.state.last_swap);
        let outcome = body(self);
        let recording = std::mem::replace(&mut self.recording, outer);
        self.state.last_swap = last_swap;
        outcome.map(|()| recording.expect("inner recordings put the outer one back"))
    }

    /// What `body`, which only moves cells, does to a grid of shape `shape`.
    pub fn plan(
        &mut self,
        shape: Shape,
        body: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Plan, Error> {
        let recording =
            self.record(Recording { recorder: Recorder::Plan(Plan::new(shape)), witness: None }, body)?;
        let mut plan = recording.recorder.into_plan(shape, self.monitor).map_err(Error::new)?;
        plan.compact(self.monitor).map_err(Error::new)?;
        Ok(plan)
    }

    /// The error for a move or a region at `span` that does not fit, and that used `names`.
    #[cold]
    pub fn misfit(&mut self, error: MoveError, names: Vec<Slot>, span: Span) -> Error {
        let origin = self.origins.of(names).or(self.origins.code).or(self.origins.shape);
        let error = self.fail_for(error, span, origin);
        match (self.shape(span).ok(), self.state.last_swap) {
            (Some(shape), Some(swap)) if Some(shape) != self.state.first_shape => {
                let words = tokens(self.source.slice(swap), 0);
                let command = words.first().map_or("", |word| word.text);
                self.explain(error, swap, &format!("the grid is {shape} since the `{command}`"))
            }
            _ => error,
        }
    }
}

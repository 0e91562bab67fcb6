//! What the executor does for a program, and for each statement that needs the grid itself.

mod grids;
mod printing;
mod read_moves;
pub(super) mod reading;
mod searching;

use super::calculator::Sight;
use super::executor::{Executor, StartingGrid};
use super::host::Host;
use super::input::Input;
use super::machine::Machine;
use super::memo::Memo;
use super::observer::{Event, Observer};
use super::reader::Reader;
use super::run::{Run, Settings};
use super::state::{SideHistory, State};
use super::{control, planner};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::engine::Target;
use crate::ir::{Action, Program, Query};
use crate::moves::Move;

/// Everything around a run.
pub struct Surroundings<'a> {
    pub source: &'a Source,
    pub settings: &'a Settings,
    pub monitor: &'a Monitor,
    pub host: &'a dyn Host,
    pub input: &'a mut dyn Input,
    pub observer: &'a mut dyn Observer,
    pub start: StartingGrid<'a>,
}

/// Runs `program`. After an error, `state` is as the failed statement found or left it.
pub fn run<'a>(program: &Program, state: &'a mut State, surroundings: Surroundings<'a>) -> Result<(), Error> {
    let Surroundings { source, settings, monitor, host, input, observer, start } = surroundings;
    let State { current, variables, outcomes } = state;
    variables.extend_to(program.slots);
    let executor = &mut Executor { current, start, host, is_observed: observer.wants_events() };
    let (reader, memo) = (Reader::new(input), Memo::default());
    let run = &mut Run { source, settings, monitor, variables, outcomes, reader, observer, memo };

    control::statements(executor, run, &program.body.statements)?;
    reading::finish(run)?;
    let has_grid = executor.current.board.is_some() || matches!(executor.start, StartingGrid::Given(_));
    if has_grid && !program.has_output() && !settings.omits_final_grid {
        printing::print(executor, run, &Query::Grid(None), Span::default())?;
    }
    Ok(())
}

impl Machine for Executor<'_> {
    #[inline]
    fn sight(&mut self) -> Sight<'_> {
        self.current.board.as_mut().map_or(Sight::Nothing, Sight::Board)
    }

    #[inline]
    fn target(&mut self, run: &mut Run<'_>, span: Span) -> Result<&mut dyn Target, Error> {
        Ok(self.board(run, span)?)
    }

    fn sides(&mut self) -> &mut SideHistory {
        &mut self.current.sides
    }

    #[inline]
    fn moves_followed(&self) -> Option<u128> {
        self.is_observed.then(|| self.current.tally().moves)
    }

    #[inline]
    fn moved(&mut self, run: &mut Run<'_>, step: &Move, span: Span) -> Result<(), Error> {
        self.announce(run, Event::Moved { step, item: None }, span)
    }

    fn act(&mut self, run: &mut Run<'_>, action: &Action, span: Span) -> Result<(), Error> {
        match action {
            Action::Repeat(repeat) => planner::repeat(self, run, repeat, span),
            Action::Grid(grid) => grids::make(self, run, grid, span),
            Action::Fill(fill) => grids::fill(self, run, fill, span),
            Action::Save(file) => grids::save(self, run, file, span),
            Action::Search(search) => searching::search(self, run, search, span),
            Action::Read(read) => reading::read(self, run, read, span),
            Action::ReadGrid(read) => reading::read_grid(self, run, read, span),
            Action::ReadMoves(read) => read_moves::read_moves(self, run, read, span),
            Action::Print(query) => printing::print(self, run, query, span),
            Action::Assert(assertion) => printing::assert(self, run, assertion, span),
            Action::Move(_)
            | Action::Let(..)
            | Action::Require(_)
            | Action::Group(_)
            | Action::For(_)
            | Action::If(_)
            | Action::Call(_) => unreachable!("`control` runs these on every machine"),
        }
    }
}

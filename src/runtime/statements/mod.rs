//! What the executor does for a program, and for each statement that needs the grid itself.

mod asserting;
mod editing;
mod printing;
mod read_moves;
pub(super) mod reading;
mod saving;
mod searching;
mod shortest;
mod steering;

use super::calculator::Sight;
use super::closed_pipe::Outlook;
use super::control::Pass;
use super::executor::{Executor, StartingGrid};
use super::host::Host;
use super::input::Input;
use super::machine::{Flow, Machine};
use super::making::make;
use super::memo::Memo;
use super::observer::{Event, Observer};
use super::reader::Reader;
use super::run::{Run, Settings, Trying};
use super::state::{Current, SideHistory, State};
use super::{control, cycles, planner};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::engine::Target;
use crate::grid::Region;
use crate::ir::{Action, Block, Effects, Program, Query, Repeat, Selection, Statement};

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

/// Runs `program`, and returns the place of its outermost statement that came to a `stop`, if one did.
/// After an error, `state` is as the failed statement found or left it.
pub fn run<'a>(
    program: &Program,
    state: &'a mut State,
    surroundings: Surroundings<'a>,
) -> Result<Option<Span>, Error> {
    let Surroundings { source, settings, monitor, host, input, observer, start } = surroundings;
    let State { current, variables, outcomes } = state;
    variables.extend_to(program.slots);
    let executor = &mut Executor {
        current,
        start,
        is_observed: observer.wants_events(),
        events: 0,
        line: String::new(),
    };
    let (reader, memo) = (Reader::new(input), Memo::default());
    let run = &mut Run {
        source,
        settings,
        monitor,
        host,
        variables,
        outcomes,
        reader,
        observer,
        memo,
        trying: Trying::Nothing,
        outlook: Outlook::new(program),
    };

    let stop = run_until_stop(executor, run, &program.body)?;
    // After `stop`, input may be left over.
    if stop.is_none() {
        reading::finish(run)?;
    }
    let has_grid = executor.current.board.is_some() || matches!(executor.start, StartingGrid::Given(_));
    if has_grid && !program.has_output() && !settings.omits_final_grid {
        printing::print(executor, run, &Query::Grid(Selection::current(None), None), Span::default())?;
    }
    Ok(stop)
}

fn run_until_stop(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    body: &Block,
) -> Result<Option<Span>, Error> {
    let mut rest = &body.statements[..];
    while !rest.is_empty() {
        let may_stop = |statement: &Statement| statement.effects().contains(Effects::STOPS);
        let next_stop = body.effects.contains(Effects::STOPS).then(|| rest.iter().position(may_stop));
        let last = next_stop.flatten().unwrap_or(rest.len() - 1);
        if let Err(exit) = control::statements(executor, run, &rest[..=last]) {
            return exit.into_result().map(|()| Some(rest[last].span));
        }
        rest = &rest[last + 1..];
    }
    Ok(None)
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

    fn current(&mut self) -> Option<&mut Current> {
        Some(self.current)
    }

    #[inline]
    fn events_followed(&self) -> Option<u128> {
        self.is_observed.then_some(self.events)
    }

    #[inline(always)]
    fn note_overwritten(&mut self, region: Region) {
        self.current.note_overwritten(region);
    }

    #[inline]
    fn tell(&mut self, run: &mut Run<'_>, event: Event<'_>, span: Span) -> Result<(), Error> {
        if let Event::Filled(region) = event {
            self.note_overwritten(region);
        }
        if self.is_observed { self.announce(run, event, span) } else { Ok(()) }
    }

    fn act(&mut self, run: &mut Run<'_>, action: &Action, span: Span) -> Flow {
        use Action::*;
        let outcome = match action {
            Repeat(repeated) => return repeat(self, run, repeated, span),
            ReadMoves(read) => return read_moves::read_moves(self, run, read, span),
            Inverse(body) => planner::inverse(self, run, body, span),
            Grid(into, new) => make(self, run, new, span)
                .and_then(|(grid, origin)| self.put_grid(run, *into, grid, origin, span)),
            Edit(edit) => editing::edit(self, run, edit, span),
            Save(file) => saving::save(self, run, file, span),
            Search(search) => searching::search(self, run, search, span),
            Shortest(search) => shortest::shortest(self, run, search, span),
            GroupSize(items) => shortest::group_size(self, run, items, span),
            Read(read) => reading::read(self, run, read, span),
            ReadGrid(read) => reading::read_grid(self, run, read, span),
            Print(query) => printing::print(self, run, query, span),
            Assert(assertion) => asserting::assert(self, run, assertion, span),
            Move(_) | Cycle(_) | Let(..) | Assign(..) | Locate(..) | Require(_) | Group(_) | Labelled(_)
            | For(_) | While(_) | If(_) | Call(_) | Leave(_) | Line(_) => {
                unreachable!("`control` runs these on every machine")
            }
        };
        Ok(outcome?)
    }
}

fn repeat(executor: &mut Executor<'_>, run: &mut Run<'_>, repeat: &Repeat, span: Span) -> Flow {
    if Effects::BLIND.contains(repeat.body.effects) {
        return planner::repeat(executor, run, repeat, span);
    }
    let total = executor.count(run, &repeat.count, "repeat", span)?;
    // A cycle leaves every cell as it was. One more is run only to learn its moves, for their count and their log.
    cycles::repeat(
        executor,
        run,
        Pass { body: &repeat.body, span, number: 0, total },
        |executor, run, cycles| {
            let mark = executor.current.mark();
            cycles.run_one(executor, run)?;
            Ok(executor.current.repeat_since(mark, cycles.times, run.monitor).map_err(Error::new)?)
        },
    )
}

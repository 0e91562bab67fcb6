//! Shows a simulation a pass at a time: what each pass of its main loop changed.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Error, abridged};
use crate::base::source::Span;
use crate::engine::Board;
use crate::grid::Grid;
use crate::ir::{Block, Child, Effects, Functions, Statement, StatementKind, VariableId};
use crate::problem::Solver;
use crate::render::{Canvas, Ink, Marks};
use crate::runtime::{Event, Observer, Printed, TextInput};
use crate::vm::{Milestone, Register, ScriptValue, State};

const MOST_PASSES: usize = 12;
/// While events are followed no cycle of passes is skipped, which would spoil their numbers.
const MOST_EVENTS: usize = 100_000;
const CHANGES: Effects = Effects::OVERWRITES.union(Effects::ASSIGNS);

/// `None` unless the script is a simulation. One that only moves cells is better shown move by move.
pub fn passes(input: &[u8], solver: Solver<'_>, canvas: Canvas) -> Result<Option<String>, Error> {
    let Some((main, body)) = main_loop(&solver.program.body, &solver.program.functions) else {
        return Ok(None);
    };
    let mut tracer = PassTracer {
        solver,
        canvas,
        span: main.span,
        given: given_to_each_pass(main, body),
        values: body.summary.assigned.iter().map(|&variable| (variable, String::new())).collect(),
        grid: None,
        is_open: false,
        passes: 0,
        shown: 0,
        events: 0,
        text: String::new(),
    };
    let program = &solver.program.with_milestones(main.span);
    let mut state = Solver { program, ..solver }.run(&mut TextInput::new("input", input), &mut tracer)?;
    tracer.reach(Milestone::PassEnd, &mut state)?;
    if tracer.shown == MOST_PASSES {
        tracer.show("later passes are left out; at the end", &mut state)?;
    }
    Ok(Some(tracer.text).filter(|_| tracer.shown > 0))
}

/// The largest loop that changes cells or variables, and its body. A loop over tests is looked into, and one over
/// cells is too fine to follow.
fn main_loop<'a>(block: &'a Block, functions: &Functions) -> Option<(&'a Statement, &'a Block)> {
    let candidates = block.statements.iter().flat_map(|statement| {
        let body = match &statement.kind {
            StatementKind::Repeat(_, body) | StatementKind::While(_, body) => Some(&**body),
            StatementKind::For(counters, body) if counters.len() == 1 => Some(&**body),
            StatementKind::For(..) | StatementKind::Search(..) | StatementKind::ReadGrid(..) => {
                return Vec::new();
            }
            StatementKind::RepeatUntil(repeat) => Some(&repeat.body),
            StatementKind::ReadMoves(read) => Some(&read.items),
            _ => None,
        };
        match body.filter(|body| !body.effects().contains(Effects::READS_MORE)) {
            Some(body) => Vec::from_iter(body.effects().intersects(CHANGES).then_some((statement, body))),
            None => statement.blocks().into_iter().filter_map(|inner| main_loop(inner, functions)).collect(),
        }
    });
    candidates.max_by_key(|(_, body)| {
        let mut size = 0;
        body.walk(&mut |statement| {
            size += 1;
            statement.calls().iter().for_each(|&(id, _)| functions.get(id).body.walk(&mut |_| size += 1));
        });
        (body.effects().intersects(Effects::OVERWRITES | Effects::MOVES), size)
    })
}

/// The counter of the loop, and the numbers that a pass reads for itself.
fn given_to_each_pass(main: &Statement, body: &Block) -> Vec<VariableId> {
    let mut given = Vec::new();
    if let StatementKind::For(counters, _) = &main.kind {
        given.extend(counters.iter().flat_map(|counter| &counter.names).map(|name| name.id));
    }
    for statement in body.statements.iter().filter(|statement| statement.labelled().is_none()) {
        statement.for_each_child(&mut |child| {
            if let Child::Read(variable) = child {
                given.push(variable);
            }
        });
    }
    given
}

struct PassTracer<'a> {
    solver: Solver<'a>,
    canvas: Canvas,
    /// Of the loop's head.
    span: Span,
    given: Vec<VariableId>,
    /// As they were last shown.
    values: BTreeMap<VariableId, String>,
    grid: Option<Grid>,
    /// Whether a pass has started, and not ended.
    is_open: bool,
    passes: usize,
    shown: usize,
    events: usize,
    text: String,
}

impl PassTracer<'_> {
    fn binding(&self, variable: VariableId, value: &str) -> String {
        format!("{} = {value}", self.solver.session.names().spelling(variable))
    }

    /// Adds what has changed since the last time, under `heading`. Says whether anything has.
    fn show(&mut self, heading: &str, state: &mut State) -> Result<bool, Error> {
        let mut changes = Vec::new();
        for (&variable, before) in &self.values {
            let value = value_of(variable, state).filter(|value| value != before);
            changes.extend(value.map(|value| (variable, value)));
        }
        let values = Vec::from_iter(changes.iter().map(|(variable, value)| self.binding(*variable, value)));
        let mut body = if values.is_empty() { String::new() } else { format!("  {}\n", values.join(", ")) };
        self.values.extend(changes);
        if let Some(board) = &mut state.current.board {
            body += &self.picture(board)?;
        }
        if !body.is_empty() {
            self.text += &format!("{}\n{body}\n", self.canvas.theme.paint(Ink::Heading, heading));
        }
        Ok(!body.is_empty())
    }

    /// Nothing, if the grid is as it was.
    fn picture(&mut self, board: &mut Board) -> Result<String, Error> {
        let monitor = self.solver.monitor;
        let grid = board.grid(monitor).map_err(Error::new)?.clone();
        let marks = match &self.grid {
            Some(before) if *before == grid => return Ok(String::new()),
            Some(before) if before.shape == grid.shape => Marks::ChangedFrom(before),
            _ => Marks::None,
        };
        let picture = self.canvas.draw(board, marks, monitor).map_err(Error::new)?;
        self.grid = Some(grid);
        Ok(picture)
    }
}

/// `None` for a grid, and for a variable that has no value.
fn value_of(variable: VariableId, state: &State) -> Option<String> {
    let register = Register::of(variable);
    let is_shown = !matches!(*state.variables.get(register), ScriptValue::Unset | ScriptValue::Grid(_));
    is_shown.then(|| state.variables.shown(register))
}

impl Observer for PassTracer<'_> {
    fn print(&mut self, _printed: Printed<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn warn(&mut self, _warning: Error) {}

    fn wants_events(&self) -> bool {
        self.shown < MOST_PASSES && self.events < MOST_EVENTS
    }

    fn observe(&mut self, _event: Event<'_>, _span: Span, _board: &mut Board) -> Result<(), Error> {
        self.events += 1;
        Ok(())
    }

    fn reach(&mut self, milestone: Milestone, state: &mut State) -> Result<(), Error> {
        let source = self.solver.source;
        let was_open = std::mem::replace(&mut self.is_open, milestone == Milestone::PassStart);
        match milestone {
            _ if self.shown == MOST_PASSES => {}
            Milestone::LoopStart => {
                let (line, head) = (source.line_of(self.span), abridged(source.slice(self.span)));
                self.passes = 0;
                self.show(&format!("before `{head}`, on line {line}"), state)?;
            }
            Milestone::PassStart => self.passes += 1,
            Milestone::PassEnd if was_open => {
                let given = self.given.iter().filter_map(|&it| Some(self.binding(it, &value_of(it, state)?)));
                let given = String::from_iter(given.map(|binding| format!(", {binding}")));
                self.shown += usize::from(self.show(&format!("pass {}{given}", self.passes), state)?);
            }
            Milestone::PassEnd => {}
        }
        Ok(())
    }
}

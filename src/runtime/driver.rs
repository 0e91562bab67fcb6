//! The loop between the machine and the statements that it hands over.

use super::input::Boundary;
use super::interpreter::{Environment, Interpreter, Output, StartingGrid, Streams};
use super::memo::Memo;
use super::metering::STEPS_PER_PASS;
use super::observer::Event;
use super::reader::ScriptInput;
use super::{asserting, editing, printing, sliding};
use crate::action::{Action, Leave, Query, Range, Selection, Sequence};
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::Region;
use crate::ir::{GridRef, Question};
use crate::vm::{
    Address, Code, Deferred, Exit, Fault, Flow, Machine, Meter, Op, Operand, Pause, Register, Routine,
    RunError, State, Task,
};

/// Each takes some of the stack. Only recursion gets this far, since the text of a script nests less.
const MOST_OPEN_ROUTINES: usize = 440;

/// Where a run of [`Interpreter::drive`] is.
struct Course {
    /// How many calls were under way when its latest routine started.
    depth: usize,
    /// The tasks whose routines run as a part of its own, which takes no stack.
    entered: Vec<Entry>,
}

struct Entry {
    task: Address,
    /// Where to go on after the routine.
    next: Address,
    /// The [`Course::depth`] before it.
    depth: usize,
    /// Whether a `break` ends it, and goes no further.
    is_loop: bool,
}

impl Course {
    /// Enters a routine, with `depth` calls under way.
    #[inline]
    fn enter(&mut self, task: Address, next: Address, is_loop: bool, depth: usize) {
        self.entered.push(Entry { task, next, is_loop, depth: std::mem::replace(&mut self.depth, depth) });
    }

    #[inline]
    fn leave(&mut self) -> Option<Entry> {
        self.entered.pop().inspect(|entry| self.depth = entry.depth)
    }
}

/// Runs `code`, and returns the place of its outermost statement that came to a `stop`, if one did.
/// After an error, `state` is as the failed statement found or left it.
pub fn run(
    code: &Code,
    state: &mut State,
    environment: Environment<'_>,
    streams: Streams<'_>,
    meter: Option<&mut Meter>,
) -> Result<Option<Span>, Error> {
    let (Streams { input, observer, start }, Environment { settings, monitor, .. }) = (streams, environment);
    let mut machine = Machine::new(code, state, settings.evaluator, settings.most_passes, monitor);
    (machine.is_followed, machine.meter) = (observer.wants_events(), meter);
    let mut interpreter = Interpreter {
        machine,
        environment,
        input: ScriptInput::new(input),
        output: Output { observer, events: 0, line: String::new() },
        start: start.reborrowed(),
        memo: Memo::default(),
        is_trying: false,
        open_withs: 0,
        open_routines: 0,
    };
    let outcome = interpreter.run_program();
    let Machine { state, fuel, meter, .. } = interpreter.machine;
    state.outcomes.passes = fuel.used();
    if let Some(meter) = meter {
        match &mut meter.coverage {
            Some(coverage) => coverage.finish(),
            None => meter.spend(fuel.used() * STEPS_PER_PASS),
        }
    }
    outcome.map_err(|exit| match exit {
        Exit::Error(error) => error,
        Exit::Fault(_) | Exit::Leave(_) | Exit::Barred | Exit::Enter(_) => {
            unreachable!("each of these ends inside the program")
        }
    })
}

impl<'a> Interpreter<'a> {
    fn run_program(&mut self) -> Flow<Option<Span>> {
        let (code, mut at) = (self.machine.code, Code::MAIN.0);
        let stop = match self.run_from(&mut at) {
            Err(Exit::Leave(_)) if code.needs_all_input => self.finish_input().map(|()| None)?,
            // Otherwise input may be left over after `stop`.
            Err(Exit::Leave(_)) => Some(code.site(at).span),
            flow => flow.and_then(|()| self.finish_input()).map(|()| None)?,
        };
        let has_grid = self.machine.current_shape().is_some() || matches!(self.start, StartingGrid::Given(_));
        if has_grid && code.prints_final_grid && !self.environment.settings.omits_final_grid {
            let (query, span) =
                (Query::Grid(Selection::whole(Operand::grid(GridRef::Current)), None), Span::default());
            self.need_grid(span)?;
            match self.act(&Action::Print(query), span) {
                Err(Exit::Fault(fault)) => self.recover(*fault, span, Default::default())?,
                flow => flow?,
            }
        }
        Ok(stop)
    }

    /// Runs `routine` to its end. What goes wrong in it has its place by then.
    #[inline]
    pub fn run_routine(&mut self, routine: Routine) -> Flow {
        self.run_from(&mut { routine.0 })
    }

    #[inline]
    fn run_from(&mut self, at: &mut Address) -> Flow {
        self.open_routines += 1;
        let flow =
            if self.machine.meter.is_some() { self.drive::<true>(at) } else { self.drive::<false>(at) };
        self.open_routines -= 1;
        flow
    }

    /// It is compiled twice, so that a run with no meter pays nothing for one.
    #[inline(never)]
    fn drive<const IS_METERED: bool>(&mut self, at: &mut Address) -> Flow {
        let (code, mut course) =
            (self.machine.code, Course { depth: self.machine.depth(), entered: Vec::new() });
        if self.open_routines > MOST_OPEN_ROUTINES {
            return Err(Fault::failed(RunError::TooDeep).into());
        }
        loop {
            let flow = match code.ops[*at as usize] {
                Op::End => {
                    let Some(entry) = course.leave() else { return Ok(()) };
                    *at = entry.next;
                    continue;
                }
                Op::Task { task, next, span } => {
                    let (task, here) = (&code.tasks[task as usize], *at);
                    let flow = match task {
                        _ if IS_METERED => self.metered(task, here, |this| this.perform(task, here, span)),
                        // With no record to keep and no retry to make, the pass needs no run of its own.
                        Task::ReadingPass(body) if !self.input.is_recorded => {
                            course.enter(here, next, false, self.machine.depth());
                            *at = body.0;
                            continue;
                        }
                        _ => self.perform(task, here, span),
                    };
                    flow.map(|()| *at = next)
                }
                // Between two tasks, to start the machine would cost more than the op does.
                Op::LoopNext { counter, end, step, body } if !IS_METERED => {
                    let goes_on = self.machine.next_pass([counter, end, step], *at);
                    goes_on.map(|goes_on| *at = if goes_on { body } else { *at + 1 }).map_err(Exit::Fault)
                }
                _ => match if IS_METERED { self.machine.run_metered(at) } else { self.machine.run(at) } {
                    // Every loop comes through here or through `next_pass`, and long work looks out for a stop itself.
                    Ok(Pause::Arrived) => {
                        self.machine.report_progress(*at);
                        self.machine.monitor.check().map_err(Exit::from)
                    }
                    Ok(Pause::Stored(cell)) => {
                        self.tell(Event::Filled(Region::cell(cell)), code.site(*at).span).map(|()| *at += 1)
                    }
                    Err(exit) => Err(exit),
                },
            };
            if let Err(exit) = flow {
                self.resume(exit, at, &mut course)?;
            }
        }
    }

    /// Sets `at` to where the routine goes on after `exit`, if it does.
    #[cold]
    fn resume(&mut self, exit: Exit, at: &mut Address, course: &mut Course) -> Flow {
        let (code, depth) = (self.machine.code, self.machine.depth());
        let mut flow = match exit {
            Exit::Fault(fault) => self.recover(*fault, code.site(*at).span, code.site(*at).sources),
            Exit::Enter(routine) => {
                let Op::Task { next, .. } = code.ops[*at as usize] else {
                    unreachable!("only a task enters")
                };
                course.enter(std::mem::replace(at, routine.0), next, true, depth);
                Ok(())
            }
            other => Err(other),
        };
        while let Err(exit) =
            flow.or_else(|exit| self.machine.unwind(exit, at, course.depth, self.environment.source))
        {
            let Some(entry) = course.leave() else { return Err(exit) };
            (*at, flow) = match exit {
                Exit::Leave(Leave::Loop) if entry.is_loop => (entry.next, Ok(())),
                other => (entry.task, Err(other)),
            };
        }
        Ok(())
    }

    #[inline(always)]
    fn perform(&mut self, task: &'a Task, at: Address, span: Span) -> Flow {
        self.machine.submit_to_probe(at)?;
        match task {
            Task::Moves(moves) => self.literal_moves(moves),
            // A move can cost less than the call of `act`.
            Task::Act(action) if let Action::Move(request) = &**action => self.calculated_move(request, span),
            Task::Act(action) => self.act(action, span),
            Task::Read(numbers) => self.read(numbers, span),
            Task::ReadingPass(body) => self.reading_pass(*body, span),
            Task::Grid(into, new) => self.new_grid(*into, new, span),
            Task::Locate(variables, find) => {
                let found = self.machine.find(find)?.map_or([0, 0], |at| [at.row + 1, at.col + 1]);
                for (&variable, number) in variables.iter().zip(found) {
                    self.machine.set(Register::of(variable), number as i64);
                }
                Ok(())
            }
            Task::Unmet(condition) if condition.is_assertion => {
                Err(asserting::unmet(&self.machine, condition, self.environment.source).into())
            }
            Task::Unmet(_) if self.is_trying => Err(Exit::Barred),
            Task::Unmet(condition) => Err(self.unmet_requirement(condition, span).into()),
            Task::Repeat(count, body) => self.repeat(count, body, span),
            Task::Inverse(body) => self.inverse(*body, span),
            Task::With(variable, body) => self.with(*variable, *body, span),
            Task::Search(question, items, result) => {
                let number = match &**question {
                    Question::BestOrder(extreme, lines) => self.best_order(*extreme, *lines, items, span)?,
                    Question::Shortest { aim, within } => self.shortest(aim, within.as_ref(), items, span)?,
                };
                self.cover(at, |op| op.note_count(number as i64));
                self.deliver(number, *result, span)
            }
            Task::GroupSize(items) => self.group_size(items, span),
            Task::ReadPattern(pattern) => self.read_pattern(pattern, span),
            Task::RepeatUntil(repeat) => self.repeat_until(repeat, span),
            Task::ReadGrid(read) => self.read_grid(read, span),
            Task::ReadMoves(read) => self.read_moves(read, span),
            Task::Line(body) => {
                if matches!(self.machine.code.ops[body.0 as usize], Op::End) {
                    self.input.answers.expect_blank_line();
                }
                self.input.reach(Boundary::LineStart);
                let flow = self.run_routine(*body);
                self.input.reach(Boundary::LineEnd);
                flow
            }
            Task::Milestone(_) if self.is_trying => Ok(()),
            Task::Milestone(milestone) => Ok(self.output.observer.reach(*milestone, self.machine.state)?),
            Task::NoteIf(held) => {
                self.machine.state.outcomes.if_held = *held;
                Ok(())
            }
        }
    }

    #[inline(never)]
    fn act(&mut self, action: &Action<Operand>, span: Span) -> Flow {
        let machine = &mut self.machine;
        let overwritten = match action {
            Action::Move(request) => return self.calculated_move(request, span),
            Action::Cycle(cycle) => return self.calculated_cycle(cycle, span),
            Action::Print(query) => {
                let flow = printing::print(machine, &mut self.output, query);
                return printing::outlast_a_closed_pipe(flow, self.machine.code, span);
            }
            Action::Assert(assertion) => return Ok(asserting::assert(machine, assertion)?),
            Action::Save(file) => return self.save(file, span),
            Action::Trim(value) => {
                let (grid, origin) = (editing::trimmed(machine, value)?, machine.state.current.origin);
                return self.set_grid(grid, origin, span);
            }
            Action::Fill { value, region } => editing::fill(machine, value, region)?,
            Action::Tilt { heading, empty, wall, is_together: false, region } => {
                Some(editing::tilt(machine, *heading, empty, wall.as_ref(), region)?)
            }
            Action::Tilt { heading, empty, wall, is_together: true, region } => {
                sliding::slide_together(machine, *heading, empty, wall.as_ref(), region)?
            }
            Action::ShiftIn { shift, value } => {
                machine.scalar(value.register)?;
                self.calculated_move(shift, span)?;
                sliding::fill_behind(&mut self.machine, shift, value)?
            }
            Action::Paste { piece, row, col, except } => {
                Some(editing::paste(machine, piece, [row, col], except.as_ref())?)
            }
        };
        let Some(overwritten) = overwritten else { return Ok(()) };
        self.machine.state.current.note_overwritten(overwritten);
        self.tell(Event::Filled(overwritten), span)
    }

    /// Has the machine work `deferred` out.
    #[inline]
    pub fn evaluate(&mut self, deferred: &Deferred) -> Flow<Operand> {
        deferred.routine.map_or(Ok(()), |routine| self.run_routine(routine))?;
        Ok(deferred.operand)
    }

    pub fn integer(&mut self, deferred: &Deferred, span: Span) -> Flow<i64> {
        let operand = self.evaluate(deferred)?;
        self.at(span, |machine| machine.number(&operand))
    }

    /// The value of `deferred`, as the number of times that `command` runs.
    pub fn count(&mut self, deferred: &Deferred, command: &'static str, span: Span) -> Flow<u64> {
        let operand = self.evaluate(deferred)?;
        self.at(span, |machine| machine.count(&operand, command))
    }

    #[inline]
    pub fn evaluate_sequence(&mut self, sequence: &Sequence<Deferred>) -> Flow<Sequence<Operand>> {
        Ok(match sequence {
            Sequence::Range(Range { first, last, step }) => Sequence::Range(Range {
                first: self.evaluate(first)?,
                last: self.evaluate(last)?,
                step: step.as_ref().map(|step| self.evaluate(step)).transpose()?,
            }),
            Sequence::List(list) => Sequence::List(self.evaluate(list)?),
        })
    }
}

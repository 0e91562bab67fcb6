//! Blocks, loops, calls and moves, which run alike on every machine. Each adds where it was to any
//! error from inside it.

use super::assigning::{assign, bind, locate, name_grid};
use super::cell_loops::{self, FEWEST_PASSES, MOST_PASSES};
use super::error::RunError;
use super::input::{Landmark, Retry};
use super::machine::{Exit, Flow, Machine};
use super::making::make;
use super::moving::{calculated_move, cycle, fold_symmetries, make_move};
use super::retries::with_retries;
use super::run::{Run, Trying};
use super::shortcuts;
use crate::base::diagnostic::{Error, abridged};
use crate::base::source::Span;
use crate::ir::{
    Action, Block, Call, Effects, Expr, For, Form, GridRef, If, Leave, Range, Statement, Variable, While,
};

/// The most passes that a `for` or a `repeat` may run one by one.
pub const MAX_PASSES: u64 = 1_000_000_000;

#[inline]
pub fn block(machine: &mut impl Machine, run: &mut Run<'_>, block: &Block) -> Flow {
    let flow = statements(machine, run, &block.statements);
    run.variables.grids.release_all(&block.own_grids);
    flow
}

pub fn statements(machine: &mut impl Machine, run: &mut Run<'_>, mut statements: &[Statement]) -> Flow {
    while let [first, rest @ ..] = statements {
        run.check()?;
        statements = match &first.form {
            Form::Full(full) => act(machine, run, &full.0, first.span).map(|()| rest)?,
            Form::Short(short) => match fold_symmetries(machine, run, statements)? {
                0 => make_move(machine, run, &short.request(), Vec::new, first.span).map(|()| rest)?,
                folded => &statements[folded..],
            },
        };
    }
    Ok(())
}

#[inline(always)]
fn act(machine: &mut impl Machine, run: &mut Run<'_>, action: &Action, span: Span) -> Flow {
    match action {
        Action::Let(slot, value) if shortcuts::bind(machine, run, *slot, value).is_some() => Ok(()),
        Action::Assign(destination, value)
            if shortcuts::assign(machine, run, destination, value).is_some() =>
        {
            Ok(())
        }
        Action::Move(request) => Ok(calculated_move(machine, run, request, span)?),
        Action::Read(_) => machine.act(run, action, span),
        Action::If(choice) => choose(machine, run, choice, span),
        _ => act_out_of_line(machine, run, action, span),
    }
}

/// The statements that are not worth their room in the frame of every block.
#[inline(never)]
fn act_out_of_line(machine: &mut impl Machine, run: &mut Run<'_>, action: &Action, span: Span) -> Flow {
    match action {
        Action::Let(slot, value) => Ok(bind(machine, run, *slot, value, span)?),
        Action::Assign(destination, value) => Ok(assign(machine, run, destination, value, span)?),
        Action::Cycle(cells) => Ok(cycle(machine, run, cells, span)?),
        Action::Locate(slots, value, selection) => Ok(locate(machine, run, *slots, value, selection, span)?),
        Action::Grid(GridRef::Named(slot), new) => {
            let (grid, _) = make(machine, run, new, span)?;
            Ok(name_grid(run, *slot, grid, span)?)
        }
        Action::Require(condition) => Ok(require(machine, run, condition, span)?),
        Action::Group(body) => block(machine, run, body),
        Action::Line(body) => {
            run.reader.input.reach(Landmark::LineStart);
            let flow = block(machine, run, body);
            run.reader.input.reach(Landmark::LineEnd);
            flow
        }
        Action::Labelled(item) => block(machine, run, &item.body),
        Action::For(each) => until_break(for_loop(machine, run, each, &each.counters, span)),
        Action::While(repeated) => until_break(while_loop(machine, run, repeated, span)),
        Action::Call(called) => call(machine, run, called, span),
        Action::Leave(leave) => Err(Exit::Leave(*leave)),
        _ => machine.act(run, action, span),
    }
}

/// The flow after a loop, which a `break` ends and no more.
pub fn until_break(flow: Flow) -> Flow {
    flow.or_else(|exit| if matches!(exit, Exit::Leave(Leave::Loop)) { Ok(()) } else { Err(exit) })
}

fn require(machine: &mut impl Machine, run: &mut Run<'_>, condition: &Expr, span: Span) -> Result<(), Error> {
    if machine.integer(run, condition, span)? != 0 {
        return Ok(());
    }
    if run.trying != Trying::Nothing {
        run.trying = Trying::Barred;
        return Err(Error::new(RunError::Requirement { values: String::new() }));
    }
    let values = machine.why_false(run, condition, span)?;
    let origin = run.reader.origin_of_condition(condition);
    Err(run.fail_for(RunError::Requirement { values }, span, origin))
}

#[inline(always)]
fn holds(machine: &mut impl Machine, run: &mut Run<'_>, condition: &Expr, span: Span) -> Result<bool, Error> {
    match shortcuts::integer(machine, run, condition) {
        Some(number) => Ok(number != 0),
        None => Ok(machine.integer(run, condition, span)? != 0),
    }
}

#[inline(always)]
fn choose(machine: &mut impl Machine, run: &mut Run<'_>, choice: &If, span: Span) -> Flow {
    let mut chosen = choice.otherwise.as_ref();
    for (condition, body) in &choice.arms {
        if holds(machine, run, condition, span)? {
            chosen = Some(body);
            break;
        }
    }
    if let Some(body) = chosen {
        block(machine, run, body)?;
    }
    run.outcomes.if_held = chosen.is_some();
    Ok(())
}

fn call(machine: &mut impl Machine, run: &mut Run<'_>, call: &Call, span: Span) -> Flow {
    let parameters = &call.definition.parameters;
    // No argument can use a parameter, since nothing recurses, so binding in turn is safe.
    for (parameter, argument) in parameters.iter().zip(&call.arguments) {
        if shortcuts::bind(machine, run, parameter.slot, argument).is_none() {
            bind(machine, run, parameter.slot, argument, span)?;
        }
    }
    block(machine, run, &call.definition.body).map_err(|exit| {
        let with = if parameters.is_empty() { "" } else { " with " };
        exit.explained(run, span, || format!("called here{with}{}", values_of(run, parameters.iter())))
    })
}

/// "a = 1, b = 2".
fn values_of<'a>(run: &Run<'_>, variables: impl Iterator<Item = &'a Variable>) -> String {
    let value = |variable: &Variable| {
        let value = run.variables.texts.shown(run.variables.get(variable.slot));
        format!("{} = {value}", abridged(run.source.slice(variable.span)))
    };
    variables.take(8).map(value).collect::<Vec<_>>().join(", ")
}

/// Runs `each` for every combination of `counters`, which are the last of its own.
fn for_loop(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    each: &For,
    counters: &[(Variable, Range)],
    span: Span,
) -> Flow {
    let Some(((variable, range), inner)) = counters.split_first() else { return Ok(()) };
    let numbers = machine.progression(run, range, span)?;
    let passes = Passes::allow(run, numbers.count(), each.body.effects.intersects(Effects::LEAVES), span)?;
    run.reader.derive(variable.slot, &range.last);
    let may_be_flat = inner.is_empty() && passes.total >= FEWEST_PASSES && run.is_lazy();
    let code = may_be_flat.then(|| run.memo.code(each, span)).flatten();
    // Flat code that got nowhere is tried less and less often.
    let (mut pass, mut next_try) = (0, 0);
    while pass < passes.total {
        passes.before(run, pass)?;
        if let Some(code) = code.as_ref().filter(|_| pass >= next_try && machine.events_followed().is_none())
        {
            let end = passes.total.min(pass + MOST_PASSES).min(MAX_PASSES);
            let done = cell_loops::run_passes(machine, run, code, numbers, pass..end);
            if done > 0 {
                passes.count(run, done - 1)?;
                pass += done;
                continue;
            }
            next_try = pass + 1 + pass / 2;
        }
        run.variables.set(variable.slot, numbers.at(pass));
        if inner.is_empty() {
            for_pass(machine, run, each, span)
        } else {
            for_loop(machine, run, each, inner, span)
        }?;
        pass += 1;
    }
    Ok(())
}

/// Runs the body of `each` once, with its names as they are.
#[inline]
pub fn for_pass(machine: &mut impl Machine, run: &mut Run<'_>, each: &For, span: Span) -> Flow {
    pass(machine, run, &each.body, span).map_err(|exit| {
        exit.explained(run, span, || {
            format!("with {}", values_of(run, each.counters.iter().map(|(name, _)| name)))
        })
    })
}

fn while_loop(machine: &mut impl Machine, run: &mut Run<'_>, repeated: &While, span: Span) -> Flow {
    for number in 1_u64.. {
        if !holds(machine, run, &repeated.condition, span)? {
            break;
        }
        run.reader.input.allow_passes(1).map_err(|error| run.explain(error, span, ""))?;
        run.monitor.report(|| format!("pass {number} of a `while`"));
        run.check()?;
        pass(machine, run, &repeated.body, span)
            .map_err(|exit| exit.explained(run, span, || format!("in pass {number}")))?;
    }
    Ok(())
}

/// A pass of a `repeat`.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub body: &'a Block,
    pub span: Span,
    /// From 0.
    pub number: u64,
    pub total: u64,
}

impl Pass<'_> {
    pub fn run(self, machine: &mut impl Machine, run: &mut Run<'_>) -> Flow {
        pass(machine, run, self.body, self.span).map_err(|exit| {
            exit.explained(run, self.span, || format!("in pass {} of {}", self.number + 1, self.total))
        })
    }
}

/// A loop that runs pass by pass, and is refused if that would take too long.
#[derive(Clone, Copy)]
pub struct Passes {
    pub total: u64,
    /// One that may end early is refused only when it has run too many, and any other beforehand.
    may_end_early: bool,
    span: Span,
}

impl Passes {
    pub fn allow(run: &mut Run<'_>, total: u128, may_end_early: bool, span: Span) -> Result<Self, Error> {
        if !may_end_early {
            run.reader.input.allow_passes(total).map_err(|error| run.explain(error, span, ""))?;
            if total > MAX_PASSES.into() {
                return Err(run.fail(RunError::TooManyPasses { passes: total }, span));
            }
        }
        Ok(Self { total: total.try_into().unwrap_or(u64::MAX), may_end_early, span })
    }

    /// Tells the input of `passes` more, unless it was told of all beforehand.
    #[inline]
    fn count(self, run: &mut Run<'_>, passes: u64) -> Result<(), Error> {
        if self.may_end_early {
            run.reader
                .input
                .allow_passes(passes.into())
                .map_err(|error| run.explain(error, self.span, ""))?;
        }
        Ok(())
    }

    /// Call it with the number of passes that have run.
    #[inline]
    pub fn before(self, run: &mut Run<'_>, done: u64) -> Result<(), Error> {
        self.count(run, 1)?;
        if done == MAX_PASSES {
            return Err(run.fail(RunError::TooManyPasses { passes: self.total.into() }, self.span));
        }
        run.monitor.report(|| format!("pass {} of {}", done + 1, self.total));
        run.check()
    }
}

/// Runs `body` once, for the loop at `span`.
#[inline]
fn pass(machine: &mut impl Machine, run: &mut Run<'_>, body: &Block, span: Span) -> Flow {
    let flow = if body.effects.intersects(Effects::READS) {
        reading_pass(machine, run, body, span)
    } else {
        block(machine, run, body)
    };
    flow.or_else(|exit| if matches!(exit, Exit::Leave(Leave::Pass)) { Ok(()) } else { Err(exit) })
}

fn reading_pass(machine: &mut impl Machine, run: &mut Run<'_>, body: &Block, span: Span) -> Flow {
    run.reader.input.reach(Landmark::PassStart(span));
    let flow = with_retries(machine, run, Retry::Pass, |machine, run| block(machine, run, body));
    run.reader.input.reach(if matches!(flow, Err(Exit::Error(_))) {
        Landmark::PassFailure
    } else {
        Landmark::PassEnd
    });
    flow
}

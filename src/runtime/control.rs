//! Blocks, loops, calls and moves, which run alike on every machine. Each adds where it was to any
//! error from inside it.

use super::error::RunError;
use super::input::{Landmark, Retry};
use super::machine::Machine;
use super::progression::Progression;
use super::run::Run;
use crate::base::diagnostic::{Error, abridged};
use crate::base::source::Span;
use crate::grid::Shape;
use crate::ir::{
    Action, Block, Call, Effects, Expr, For, Form, If, Operation, Repeat, ShortMove, Slot, Statement,
    Variable,
};
use crate::moves::{Request, Symmetry};

/// The most passes that a loop may run one by one.
const MAX_PASSES: u128 = 1_000_000_000;

pub fn statements(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    mut statements: &[Statement],
) -> Result<(), Error> {
    while let Some(first) = statements.first() {
        run.check()?;
        let folded = fold_symmetries(machine, run, statements)?;
        if folded == 0 {
            statement(machine, run, first)?;
        }
        statements = &statements[folded.max(1)..];
    }
    Ok(())
}

fn statement(machine: &mut impl Machine, run: &mut Run<'_>, statement: &Statement) -> Result<(), Error> {
    let span = statement.span;
    let action = match &statement.form {
        Form::Short(short) => return make_move(machine, run, &short.request(), Vec::new, span),
        Form::Full(full) => &full.0,
    };
    match action {
        Action::Move(request) => {
            let numbers =
                machine.calculate(run, |calculator| request.try_map(|number| calculator.integer(number)))?;
            make_move(
                machine,
                run,
                &numbers,
                || request.numbers().into_iter().flat_map(Expr::names).collect(),
                span,
            )
        }
        Action::Let(slot, value) => bind(machine, run, *slot, value),
        Action::Require(condition) => require(machine, run, condition, span),
        Action::Group(body) => statements(machine, run, &body.statements),
        Action::For(each) => for_loop(machine, run, each, span),
        Action::If(choice) => choose(machine, run, choice),
        Action::Call(called) => call(machine, run, called, span),
        _ => machine.act(run, action, span),
    }
}

/// `names` gives those that the numbers of `request` came from.
#[inline]
fn make_move(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    request: &Request<i64>,
    names: impl FnOnce() -> Vec<Slot>,
    span: Span,
) -> Result<(), Error> {
    let step = request
        .check(machine.shape(run, span)?)
        .map_err(|error| machine.misfit(run, error, names(), span))?;
    machine.perform(run, span, |target, monitor| target.apply(&step, monitor))?;
    machine.moved(run, &step, span)
}

/// Runs the whole-grid flips, turns and quads that `statements` start with as one symmetry, and
/// returns how many that was. It leaves one that does not fit for [`statement`], its plain twin, to report.
#[inline]
fn fold_symmetries(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    statements: &[Statement],
) -> Result<usize, Error> {
    /// A longer run is taken in parts, with a look out for a stop between them.
    const LONGEST_RUN: usize = 1 << 16;
    let symmetry_of = |statement: &Statement| match statement.form {
        Form::Short(ShortMove::Plain(_, _, symmetry)) => symmetry,
        _ => None,
    };
    if symmetry_of(&statements[0]).is_none() || machine.moves_followed().is_some() || !run.is_lazy() {
        return Ok(0);
    }
    let allows_quads = Shape::square(2).divides(machine.shape(run, statements[0].span)?);
    let symmetries = statements.iter().take(LONGEST_RUN).map_while(symmetry_of);
    let (mut sum, mut count, mut last_swap) = (Symmetry::IDENTITY, 0, 0);
    for symmetry in symmetries.take_while(|symmetry| allows_quads || symmetry.quads() == 0) {
        last_swap = if symmetry.orientation().transposed { count } else { last_swap };
        (sum, count) = (sum.then(symmetry), count + 1);
    }
    machine.perform(run, statements[last_swap].span, |target, monitor| {
        target.apply_symmetry(sum, count as u128, monitor)
    })?;
    Ok(count)
}

/// Gives the name at `slot` the value of `expr`.
fn bind(machine: &mut impl Machine, run: &mut Run<'_>, slot: Slot, expr: &Expr) -> Result<(), Error> {
    let value = machine.integer(run, expr)?;
    run.variables.set(slot, value);
    run.reader.derive(slot, expr);
    Ok(())
}

fn require(machine: &mut impl Machine, run: &mut Run<'_>, condition: &Expr, span: Span) -> Result<(), Error> {
    if machine.integer(run, condition)? != 0 {
        return Ok(());
    }
    let mut values: Vec<String> = Vec::new();
    let operations = if let Expr::Formula(formula) = condition { formula.operations.as_slice() } else { &[] };
    for &(operation, place) in operations {
        let value = match (operation, machine.sight().shape()) {
            (Operation::Name(slot), _) => run.variables.get(slot),
            (Operation::Side(lines), Some(shape)) => lines.count(shape) as i64,
            _ => continue,
        };
        let value = format!("{} = {value}", abridged(run.source.slice(place)));
        if values.len() < 8 && !values.contains(&value) {
            values.push(value);
        }
    }
    let values =
        if values.is_empty() { "it is 0".to_owned() } else { format!("it is 0 with {}", values.join(", ")) };
    let origin = run.reader.origin_of(condition.names()).or(run.reader.origin_of_shape);
    Err(run.fail_for(RunError::Requirement { values }, span, origin))
}

fn choose(machine: &mut impl Machine, run: &mut Run<'_>, choice: &If) -> Result<(), Error> {
    let mut chosen = choice.otherwise.as_ref();
    for (condition, body) in &choice.arms {
        if machine.integer(run, condition)? != 0 {
            chosen = Some(body);
            break;
        }
    }
    chosen.map_or(Ok(()), |body| statements(machine, run, &body.statements))?;
    run.outcomes.if_held = chosen.is_some();
    Ok(())
}

fn call(machine: &mut impl Machine, run: &mut Run<'_>, call: &Call, span: Span) -> Result<(), Error> {
    let parameters = &call.definition.parameters;
    // No argument can use a parameter, since nothing recurses, so binding in turn is safe.
    for (parameter, argument) in parameters.iter().zip(&call.arguments) {
        bind(machine, run, parameter.slot, argument)?;
    }
    statements(machine, run, &call.definition.body.statements).map_err(|error| {
        let with = if parameters.is_empty() { "" } else { " with " };
        run.explain(error, span, &format!("called here{with}{}", values_of(run, parameters)))
    })
}

/// "a = 1, b = 2".
fn values_of(run: &Run<'_>, variables: &[Variable]) -> String {
    let value = |variable: &Variable| {
        format!("{} = {}", abridged(run.source.slice(variable.span)), run.variables.get(variable.slot))
    };
    variables.iter().take(8).map(value).collect::<Vec<_>>().join(", ")
}

fn for_loop(machine: &mut impl Machine, run: &mut Run<'_>, each: &For, span: Span) -> Result<(), Error> {
    let numbers = machine.progression(run, &each.range, span)?;
    let passes = allow_passes(run, numbers.count(), span)?;
    run.reader.derive(each.variable.slot, &each.range.last);
    for pass in 0..passes {
        before_pass(run, pass, passes)?;
        for_pass(machine, run, each, numbers.at(pass), span)?;
    }
    Ok(())
}

fn for_pass(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    each: &For,
    number: i64,
    span: Span,
) -> Result<(), Error> {
    run.variables.set(each.variable.slot, number);
    pass(machine, run, &each.body, span)
        .map_err(|error| run.explain(error, span, &format!("with {}", values_of(run, &[each.variable]))))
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
    pub fn run(self, machine: &mut impl Machine, run: &mut Run<'_>) -> Result<(), Error> {
        pass(machine, run, self.body, self.span).map_err(|error| {
            run.explain(error, self.span, &format!("in pass {} of {}", self.number + 1, self.total))
        })
    }
}

/// Refuses a loop that would take too long to run pass by pass.
pub fn allow_passes(run: &Run<'_>, passes: u128, span: Span) -> Result<u64, Error> {
    run.reader.input.allow_passes(passes).map_err(|error| run.explain(error, span, ""))?;
    if passes > MAX_PASSES {
        Err(run.fail(RunError::TooManyPasses { passes }, span))
    } else {
        Ok(passes as u64)
    }
}

#[inline]
pub fn before_pass(run: &Run<'_>, pass: u64, passes: u64) -> Result<(), Error> {
    run.monitor.report(|| format!("pass {} of {passes}", pass + 1));
    run.check()
}

/// Runs `body` once, for the loop at `span`.
#[inline]
fn pass(machine: &mut impl Machine, run: &mut Run<'_>, body: &Block, span: Span) -> Result<(), Error> {
    if !body.effects.contains(Effects::READS_NUMBERS) {
        return statements(machine, run, &body.statements);
    }
    run.reader.input.reach(Landmark::PassStart(span));
    let outcome =
        with_retries(machine, run, Retry::Pass, |machine, run| statements(machine, run, &body.statements));
    run.reader.input.reach(if outcome.is_ok() { Landmark::PassEnd } else { Landmark::PassFailure });
    outcome
}

/// Runs `work` until it succeeds or the input stands by its answers. What a script reads next
/// depends on the grid only through its shape, so a failure that kept the shape left no trace.
#[inline]
pub fn with_retries<'a, M: Machine>(
    machine: &mut M,
    run: &mut Run<'a>,
    retry: Retry,
    mut work: impl FnMut(&mut M, &mut Run<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let shape = machine.sight().shape();
    loop {
        let Err(error) = work(machine, run) else { return Ok(()) };
        if run.check().is_err() || machine.sight().shape() != shape || !run.reader.input.take_back(retry) {
            return Err(error);
        }
    }
}

/// The numbered items that one statement gives, in the block of a search or of `read moves`.
#[derive(Clone, Copy)]
pub enum Items<'a> {
    One(&'a Statement),
    Repeat(&'a Repeat, u64, Span),
    For(&'a For, Progression, Span),
}

impl<'a> Items<'a> {
    /// The items of `statement`. One that gives none is run, once and now.
    pub fn of(
        machine: &mut impl Machine,
        run: &mut Run<'_>,
        statement: &'a Statement,
    ) -> Result<Option<Self>, Error> {
        let span = statement.span;
        Ok(Some(match statement.action() {
            Some(Action::Let(..) | Action::Read(_) | Action::Require(_)) => {
                return statements(machine, run, std::slice::from_ref(statement)).map(|()| None);
            }
            Some(Action::Repeat(repeat)) => {
                Self::Repeat(repeat, machine.count(run, &repeat.count, "repeat", span)?, span)
            }
            Some(Action::For(each)) => Self::For(each, machine.progression(run, &each.range, span)?, span),
            _ => Self::One(statement),
        }))
    }

    pub fn count(self) -> u128 {
        match self {
            Self::One(_) => 1,
            Self::Repeat(_, count, _) => count.into(),
            Self::For(_, numbers, _) => numbers.count(),
        }
    }

    /// The names that their count depends on.
    pub fn names(self) -> Vec<Slot> {
        match self {
            Self::One(_) => Vec::new(),
            Self::Repeat(repeat, ..) => repeat.count.names().collect(),
            Self::For(each, ..) => each.range.first.names().chain(each.range.last.names()).collect(),
        }
    }

    /// Runs the one at `index`, which counts from 0.
    pub fn run(self, machine: &mut impl Machine, run: &mut Run<'_>, index: u64) -> Result<(), Error> {
        match self {
            Self::One(statement) => statements(machine, run, std::slice::from_ref(statement)),
            Self::Repeat(repeat, total, span) => {
                Pass { body: &repeat.body, span, number: index, total }.run(machine, run)
            }
            Self::For(each, numbers, span) => for_pass(machine, run, each, numbers.at(index), span),
        }
    }
}

//! `read` and `read grid`.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::input::{Breach, CellFormat, Enforcement, GridFormat, Length, Wanted};
use crate::ir::{Cells, Read, ReadGrid};
use crate::runtime::executor::Executor;
use crate::runtime::input::{GridRequest, NumberRequest};
use crate::runtime::machine::Machine;
use crate::runtime::making::sides;
use crate::runtime::run::Run;

pub fn read(machine: &mut impl Machine, run: &mut Run<'_>, read: &Read, span: Span) -> Result<(), Error> {
    run.reader.last_read = Some(span);
    for (variable, range) in &read.fields {
        let range = range.as_ref().map(|range| machine.progression(run, range, span)).transpose()?;
        let wanted = Wanted::Number { name: run.source.slice(variable.span) };
        let request = NumberRequest { read: span, wanted, slot: variable.slot, range };
        let answer = run.reader.input.number(&request);
        bind_answer(run, &request, answer)?;
    }
    Ok(())
}

pub fn read_grid(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    read: &ReadGrid,
    span: Span,
) -> Result<(), Error> {
    run.reader.last_read = Some(span);
    let (shape, origin) = sides(executor, run, &read.rows, &read.cols, span)?;
    let cells = match &read.cells {
        Cells::Integers(range) => CellFormat::Integers(
            range.as_ref().map(|range| executor.progression(run, range, span)).transpose()?,
        ),
        Cells::Characters(allowed) => {
            CellFormat::Characters { allowed: allowed.as_deref(), is_spaced: false }
        }
    };
    let (rows, cols) = (Length::Stated(shape.rows as u64), Some(Length::Stated(shape.cols as u64)));
    let format = GridFormat { rows, cols, cells, is_distinct: false, is_list: false };
    let request = GridRequest { read: span, format, shape: Some(shape) };
    let grid =
        enforcing(run, span, |run, enforcement| run.reader.input.grid(&request, enforcement, run.monitor))?;
    executor.put_grid(run, read.into, Arc::new(grid), origin, span)
}

/// Checks that the input, if any was read, has been used up.
pub fn finish(run: &mut Run<'_>) -> Result<(), Error> {
    let Some(read) = run.reader.last_read else { return Ok(()) };
    run.reader.input.finish().map_err(|error| run.explain(error, read, "the last `read`"))
}

/// Checks the input's `answer` to `request`, and gives it to the name that asked.
#[inline]
pub fn bind_answer(
    run: &mut Run<'_>,
    request: &NumberRequest<'_>,
    answer: Result<i64, Error>,
) -> Result<(), Error> {
    let value = answer.map_err(|error| run.explain(error, request.read, "read here"))?;
    if let Some(range) = request.range.filter(|range| !range.contains(value)) {
        report(run, request.read, || Breach::OutOfRange {
            wanted: request.wanted.to_string(),
            value,
            range,
        })?;
    }
    run.variables.set(request.slot, value);
    run.reader.set_origin(request.slot, Some(run.reader.last_answer(request.read)));
    Ok(())
}

/// Reports a breach by the last answer to `read`.
#[cold]
pub fn report(run: &mut Run<'_>, read: Span, breach: impl FnOnce() -> Breach) -> Result<(), Error> {
    enforcing(run, read, |run, enforcement| {
        let input = &mut *run.reader.input;
        enforcement.report(|| (breach(), input.blame(input.mark(), "")))
    })
}

/// Runs `work` for `read`. A breach is an error under `--strict`, and otherwise one warning for each `read`.
fn enforcing<T>(
    run: &mut Run<'_>,
    read: Span,
    work: impl FnOnce(&mut Run<'_>, &mut Enforcement) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut enforcement = match (run.settings.strict, run.reader.warned.contains(&read)) {
        (true, _) => Enforcement::Refuse,
        (false, false) => Enforcement::Warn(None),
        (false, true) => Enforcement::Ignore,
    };
    let outcome = work(run, &mut enforcement);
    if let Enforcement::Warn(Some(warning)) = enforcement {
        run.reader.warned.insert(read);
        run.observer.warn(run.explain(warning, read, "read here"));
    }
    run.check()?;
    outcome.map_err(|error| run.explain(error, read, "read here"))
}

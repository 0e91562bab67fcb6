//! `read` and `read grid`.

use std::sync::Arc;

use super::steering::steer;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::{Lines, Shape};
use crate::input::{Breach, CellFormat, Enforcement, GridFormat, Length, Wanted};
use crate::ir::{Cells, Extent, GridForm, Range, Read, ReadGrid, Variable};
use crate::runtime::calculator::{Calculator, Sight};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::input::{GridRequest, NumberRequest, Retry};
use crate::runtime::machine::Machine;
use crate::runtime::reader::Origin;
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
    let (request, origin) = grid_request(executor, run, &read.form, span)?;
    let grid = loop {
        let grid = enforcing(run, span, |run, enforcement| {
            run.reader.input.grid(&request, enforcement, run.monitor)
        })?;
        let Some((steering, seed)) =
            read.steering.as_ref().and_then(|steering| Some((steering, run.reader.input.seed_for_grid()?)))
        else {
            break grid;
        };
        match steer(executor, run, steering, grid, seed, span) {
            Err(_) if run.check().is_ok() && run.reader.input.take_back(Retry::Grid) => {}
            outcome => break outcome?,
        }
    };
    let cells = Some(run.reader.last_answer(span));
    let origin = origin.or(cells.filter(|_| read.form.has_unstated_side()));
    executor.put_grid(run, read.into, Arc::new(grid), origin, span)?;
    read.into.slot().into_iter().for_each(|slot| run.reader.set_origin(slot, cells));
    Ok(())
}

/// What to ask the input for, and the origin of the sides as far as they are known.
fn grid_request<'a>(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    form: &'a GridForm,
    span: Span,
) -> Result<(GridRequest<'a>, Option<Origin>), Error> {
    let mut side = |extent: &Extent, lines: Lines| match extent {
        Extent::Stated(expr) => {
            let count = executor.integer(run, expr, span)?;
            Ok((Length::Stated(count.cast_unsigned()), Some(count)))
        }
        Extent::Unstated(variable, range) => {
            unstated(executor, run, *variable, range, Wanted::Side(lines), span)
        }
    };
    let rows = side(&form.rows, Lines::Rows)?;
    let cols = form.cols.as_ref().map(|cols| side(cols, Lines::Cols)).transpose()?;
    let origin = run.reader.origin_of(form.rows.names().chain(form.cols.iter().flat_map(Extent::names)));
    let sides = [rows.1, cols.unwrap_or(rows).1];
    if let [Some(rows @ 1..), Some(cols @ 1..)] = sides {
        check_sides(run, form, [rows, cols], origin)?;
    }
    let shape = Shape::checked(sides[0].unwrap_or(1), sides[1].unwrap_or(1))
        .map_err(|error| run.fail_for(error, span, origin))?;
    let cells = match &form.cells {
        Cells::Integers(range) => CellFormat::Integers(
            range.as_ref().map(|range| executor.progression(run, range, span)).transpose()?,
        ),
        Cells::Characters { allowed, is_spaced } => {
            CellFormat::Characters { allowed: allowed.as_deref(), is_spaced: *is_spaced }
        }
    };
    let cols = cols.map(|(length, _)| length).or(rows.0.stated().map(Length::Stated));
    let format =
        GridFormat { rows: rows.0, cols, cells, is_distinct: form.is_distinct, is_list: form.is_list };
    let shape = sides.iter().all(Option::is_some).then_some(shape);
    Ok((GridRequest { read: span, format, shape }, origin))
}

/// A size that the input does not state, and its value if the input is being made up.
pub fn unstated(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    variable: Variable,
    range: &Range,
    wanted: Wanted<'_>,
    read: Span,
) -> Result<(Length, Option<i64>), Error> {
    let range = executor.progression(run, range, read)?;
    let request = NumberRequest { read, wanted, slot: variable.slot, range: Some(range) };
    let size =
        run.reader.input.unstated_size(&request).map_err(|error| run.explain(error, read, "read here"))?;
    run.reader.set_origin(variable.slot, size.map(|_| run.reader.last_answer(read)));
    Ok((Length::Unstated(range), size))
}

/// Fails for sides that a `require` is about to refuse, before any cell is made for them.
fn check_sides(
    run: &mut Run<'_>,
    form: &GridForm,
    sides: [i64; 2],
    origin: Option<Origin>,
) -> Result<(), Error> {
    let [rows, cols] = sides.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    for (condition, span) in &form.side_conditions {
        let sight = Sight::Shape(Shape { rows, cols });
        let mut calculator = Calculator { variables: run.variables, sight, monitor: run.monitor };
        // One that cannot be worked out is left for the `require` to report.
        if matches!(calculator.integer(condition), Ok(0)) {
            let values = format!("it is 0 for a {rows} x {cols} grid");
            return Err(run.fail_for(RunError::Requirement { values }, *span, origin));
        }
    }
    Ok(())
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

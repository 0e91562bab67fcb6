//! `print` and `assert`.

use std::fmt::Write;

use crate::base::diagnostic::{Error, abridged, printable};
use crate::base::source::Span;
use crate::grid::{Grid, Lines, Position, Region, Shape, Spacing, Value};
use crate::ir::{Assertion, Expr, Measure, Operand, Query};
use crate::moves::Area;
use crate::runtime::calculator::one_cell;
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::machine::Machine;
use crate::runtime::observer::{Printed, numbered};
use crate::runtime::run::Run;

/// Long results are printed this many cells at a time.
const CHUNK: usize = 1 << 16;

pub fn print(executor: &mut Executor<'_>, run: &mut Run<'_>, query: &Query, span: Span) -> Result<(), Error> {
    let line = match query {
        Query::Grid(area) => return print_grid(executor, run, area.as_ref(), span),
        Query::Find(operand) => return print_places(executor, run, operand, span),
        Query::Shape => executor.shape(run, span).map(|shape| format!("{} {}", shape.rows, shape.cols))?,
        Query::Order => {
            numbered(run.outcomes.order.as_ref().ok_or_else(|| run.fail(RunError::NoOrder, span))?)
        }
        Query::LineSums(lines, area) => return print_line_sums(executor, run, *lines, area.as_ref(), span),
        Query::Measure(Measure::Cell { row, col }) => executor.calculate(run, |calculator| {
            calculator.look(Some(&one_cell(row, col)), span, |cell| {
                Ok(cell.window.value(cell.region.origin).to_string())
            })
        })?,
        Query::Measure(measure) => {
            executor.calculate(run, |calculator| calculator.measure(measure, span))?.to_string()
        }
        Query::Values(operands) => {
            let words = operands.iter().map(|operand| match operand {
                Operand::Text(text) => Ok(text.clone()),
                Operand::Number(expr) => executor.integer(run, expr).map(|number| number.to_string()),
            });
            words.collect::<Result<Vec<_>, _>>()?.join(" ")
        }
    };
    run.observer.print(Printed::Text(&format!("{}\n", printable(&line))))
}

fn print_grid(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    area: Option<&Area<Expr>>,
    span: Span,
) -> Result<(), Error> {
    let (region, monitor) =
        (executor.calculate(run, |calculator| calculator.region(area, span))?, run.monitor);
    let Some(board) = &mut executor.current.board else { return Ok(()) };
    let in_bands = run.observer.takes_bands() && board.spacing() == Spacing::Spaced;
    if area.is_none() && (board.is_settled() || !in_bands) {
        return run.observer.print(Printed::Grid(board.grid(monitor).map_err(Error::new)?));
    }
    // Reading through the view a band at a time needs no second grid, and stays in the cache.
    let height = if in_bands { band_height(region.shape) } else { region.shape.rows };
    for top in region.rows().step_by(height) {
        let shape = Shape::new(height.min(region.rows().end - top), region.shape.cols);
        let band = board.window(Region { origin: Position::new(top, region.origin.col), shape }, monitor);
        run.observer
            .print(Printed::Grid(&band.and_then(|band| band.to_grid(monitor)).map_err(Error::new)?))?;
    }
    Ok(())
}

fn print_line_sums(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    lines: Lines,
    area: Option<&Area<Expr>>,
    span: Span,
) -> Result<(), Error> {
    let sums =
        executor.calculate(run, |calculator| calculator.look(area, span, |cells| cells.line_sums(lines)))?;
    for (index, sums) in sums.chunks(CHUNK).enumerate() {
        run.check()?;
        let text: String = sums.iter().map(|sum| format!(" {sum}")).collect();
        run.observer.print(Printed::Text(&text[usize::from(index == 0)..]))?;
    }
    run.observer.print(Printed::Text("\n"))
}

fn print_places(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    operand: &Operand,
    span: Span,
) -> Result<(), Error> {
    let spacing = executor.board(run, span)?.spacing();
    let value = executor.calculate(run, |calculator| calculator.cell_value(operand, spacing))?;
    let Some(board) = &mut executor.current.board else { return Ok(()) };
    let grid = board.grid(run.monitor).map_err(Error::new)?;
    let Some(wanted) = grid.palette.find(value) else { return Ok(()) };
    for (cells, first) in grid.cells.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
        run.check()?;
        let mut lines = String::new();
        for (_, index) in cells.iter().zip(first..).filter(|(cell, _)| **cell == wanted) {
            let Position { row, col } = grid.shape.position_of(index);
            writeln!(lines, "{} {}", row + 1, col + 1).expect("a string takes any text");
        }
        run.observer.print(Printed::Text(&lines))?;
    }
    Ok(())
}

/// How many rows are printed at a time. A large transposed grid is read down its stored columns,
/// where a thin band would waste most of each fetch.
fn band_height(shape: Shape) -> usize {
    const FITS_IN_CACHE: usize = 1 << 16;
    (2048 / shape.cols).max(if shape.area() > FITS_IN_CACHE { 128 } else { 1 })
}

pub fn assert(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    assertion: &Assertion,
    span: Span,
) -> Result<(), Error> {
    let failure = match assertion {
        Assertion::Grid(expected) => differences(executor.settled_grid(run, span)?, expected),
        Assertion::Equal(measure, expected) => {
            let found = executor.calculate(run, |calculator| calculator.measure(measure, span))?;
            let expected = executor.integer(run, expected)?;
            (found != i128::from(expected)).then_some(RunError::Assertion { found, expected })
        }
    };
    failure.map_or(Ok(()), |failure| Err(run.fail(failure, span)))
}

fn differences(found: &Grid, expected: &Grid) -> Option<RunError> {
    const MOST_SHOWN: usize = 10;
    if found.shape != expected.shape {
        return Some(RunError::AssertedShape { found: found.shape, expected: expected.shape });
    }
    let shown = |value: Value<'_>| match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", abridged(text)),
    };
    let mut differing = found.shape.positions().filter(|&at| found.value_at(at) != expected.value_at(at));
    let describe =
        |at: Position| format!("{at} is {}, not {}", shown(found.value_at(at)), shown(expected.value_at(at)));
    let mut cells: Vec<String> = differing.by_ref().take(MOST_SHOWN).map(describe).collect();
    let (count, rest) = (cells.len(), differing.count());
    cells.extend((rest > 0).then(|| format!("and {rest} more")));
    (count > 0).then(|| RunError::AssertedCells { count: count + rest, cells: cells.join("\n") })
}

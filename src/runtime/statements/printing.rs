//! `print` and `write`.

use std::fmt::Write;

use crate::base::diagnostic::{Error, printable};
use crate::base::source::Span;
use crate::engine::Board;
use crate::formats;
use crate::grid::{Format, Grid, Position, Region, Shape, Spacing, Value};
use crate::ir::{Expr, GridRef, Layout, Query, Selection};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::machine::Machine;
use crate::runtime::making::copy;
use crate::runtime::observer::{Observer, Printed};
use crate::runtime::run::Run;

/// Long results are printed this many cells at a time.
const CHUNK: usize = 1 << 16;

pub fn print(executor: &mut Executor<'_>, run: &mut Run<'_>, query: &Query, span: Span) -> Result<(), Error> {
    let outcome = print_query(executor, run, query, span);
    run.printed(outcome, span)
}

fn print_query(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    query: &Query,
    span: Span,
) -> Result<(), Error> {
    let text = match query {
        Query::Grid(selection, None) => return print_grid(executor, run, selection, span),
        Query::Grid(selection, Some(format)) => {
            let grid = copy(executor, run, selection, span)?;
            return print_as(run, &grid, Some(*format), span);
        }
        Query::Find(value, selection) => return print_places(executor, run, value, selection, span),
        Query::Values(values, layout) => return print_values(executor, run, values, *layout, span),
        Query::LineSums(lines, selection) => {
            let sums = executor.calculate(run, span, |calculator| {
                calculator.look(selection, |cells| cells.line_sums(*lines))
            })?;
            for (index, sums) in sums.chunks(CHUNK).enumerate() {
                run.check()?;
                let text: String = sums.iter().map(|sum| format!(" {sum}")).collect();
                run.observer.print(Printed::Text(&text[usize::from(index == 0)..]))?;
            }
            "\n".to_owned()
        }
        Query::Shape => executor.shape(run, span).map(|shape| format!("{} {}\n", shape.rows, shape.cols))?,
        Query::Order(layout) => {
            let order = run.outcomes.order.as_ref().ok_or_else(|| run.fail(RunError::NoOrder, span))?;
            let (between, after) = separators(*layout);
            printable(&order.join(between)).into_owned() + after
        }
        Query::Measure(measure) => {
            format!("{}\n", executor.calculate(run, span, |calculator| calculator.measure(measure))?)
        }
    };
    run.observer.print(Printed::Text(&text))
}

/// What goes between values, and after the last.
fn separators(layout: Layout) -> (&'static str, &'static str) {
    match layout {
        Layout::Line => (" ", "\n"),
        Layout::Joined => ("", ""),
    }
}

fn print_values(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    values: &[Expr],
    layout: Layout,
    span: Span,
) -> Result<(), Error> {
    let (mut text, (between, after)) = (std::mem::take(&mut executor.line), separators(layout));
    text.clear();
    for (index, value) in values.iter().enumerate() {
        let value = executor.calculate(run, span, |calculator| calculator.value(value))?;
        text += if index > 0 { between } else { "" };
        match run.variables.texts.value(value) {
            Value::Integer(number) => text += itoa::Buffer::new().format(number),
            Value::Text(own) => text += &printable(own),
        }
    }
    executor.line = text + after;
    run.observer.print(Printed::Text(&executor.line))
}

/// Prints `grid` in `format`, whatever the observer would make of it.
pub fn print_as(run: &mut Run<'_>, grid: &Grid, format: Option<Format>, span: Span) -> Result<(), Error> {
    let mut text = Vec::new();
    formats::write(grid, format, &mut text, run.monitor).map_err(|error| run.explain(error, span, ""))?;
    run.observer.print(Printed::Text(&String::from_utf8_lossy(&text)))
}

fn print_grid(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    selection: &Selection,
    span: Span,
) -> Result<(), Error> {
    let (region, monitor) =
        (executor.calculate(run, span, |calculator| calculator.region(selection))?, run.monitor);
    let (board, observer) = board_and_observer(executor, run, selection.grid, span)?;
    let in_bands = observer.takes_bands() && board.spacing() == Spacing::Spaced;
    if selection.area.is_none() && (board.is_settled() || !in_bands) {
        return observer.print(Printed::Grid(board.grid(monitor).map_err(Error::new)?));
    }
    // Reading through the view a band at a time needs no second grid, and stays in the cache.
    let height = if in_bands { band_height(region.shape) } else { region.shape.rows };
    for top in region.rows().step_by(height) {
        let shape = Shape::new(height.min(region.rows().end - top), region.shape.cols);
        let band = board.window(Region { origin: Position::new(top, region.origin.col), shape }, monitor);
        observer.print(Printed::Grid(&band.and_then(|band| band.to_grid(monitor)).map_err(Error::new)?))?;
    }
    Ok(())
}

fn print_places(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    value: &Expr,
    selection: &Selection,
    span: Span,
) -> Result<(), Error> {
    let (wanted, region) = executor.calculate(run, span, |calculator| {
        Ok((calculator.wanted_cell(selection.grid, value)?, calculator.region(selection)?))
    })?;
    let monitor = run.monitor;
    let (board, observer) = board_and_observer(executor, run, selection.grid, span)?;
    let (window, mut lines) = (board.window(region, monitor).map_err(Error::new)?, String::new());
    for at in region.positions() {
        monitor.check().map_err(Error::new)?;
        if Some(window.cell(at)) == wanted {
            writeln!(lines, "{} {}", at.row + 1, at.col + 1).expect("a string takes any text");
        }
        if lines.len() >= CHUNK {
            observer.print(Printed::Text(&std::mem::take(&mut lines)))?;
        }
    }
    observer.print(Printed::Text(&lines))
}

fn board_and_observer<'a, 'r>(
    executor: &'a mut Executor<'_>,
    run: &'a mut Run<'r>,
    grid: GridRef,
    span: Span,
) -> Result<(&'a mut Board, &'a mut (dyn Observer + 'r)), Error> {
    Ok(match grid {
        GridRef::Current => (executor.board(run, span)?, run.observer),
        GridRef::Named(slot) => (run.variables.grids.board(slot), run.observer),
    })
}

/// How many rows are printed at a time. A large transposed grid is read down its stored columns,
/// where a thin band would waste most of each fetch.
fn band_height(shape: Shape) -> usize {
    const FITS_IN_CACHE: usize = 1 << 16;
    /// Up to here, the fresh memory for a taller band would cost more than it saves.
    const FITS_IN_LAST_CACHE: usize = 1 << 21;
    (2048 / shape.cols).max(match shape.area() {
        area if area <= FITS_IN_CACHE => 1,
        area if area <= FITS_IN_LAST_CACHE => 32,
        _ => 128,
    })
}

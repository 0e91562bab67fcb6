//! `print` and `write`.

use super::interpreter::Output;
use super::observer::{Observer, Printed};
use super::spelling::{CHUNK, Style, separators, spell};
use crate::action::{Find, Query, Selection, Separation};
use crate::base::diagnostic::printable;
use crate::base::monitor::Monitor;
use crate::base::source::Span;
use crate::formats::{self, is_closed_pipe};
use crate::grid::{Format, Grid, Position, Region, Shape, Spacing};
use crate::vm::{Code, Exit, Fault, Flow, Machine, Operand, Register, RunError};

/// The `flow` of the statement at `span`, which printed. A closed pipe is no failure while a `save` or an
/// `assert` is still to come.
#[inline]
pub fn outlast_a_closed_pipe(flow: Flow, code: &Code, span: Span) -> Flow {
    match flow {
        Err(Exit::Error(error)) if is_closed_pipe(&error) && code.followed_prints.contains(&span) => Ok(()),
        flow => flow,
    }
}

pub fn print(machine: &mut Machine<'_>, output: &mut Output<'_>, query: &Query<Operand>) -> Flow {
    let text = match query {
        Query::Grid(Selection { grid, area: None }, format)
            if !machine.is_grid(grid.register)
                && matches!(format, None | Some(Format::List | Format::Json)) =>
        {
            let style = if format.is_some() { Style::Json } else { Style::Plain(Separation::Line) };
            return spell(machine, output, std::slice::from_ref(grid), style);
        }
        Query::Values(values, Separation::Line)
            if let [grid] = values[..]
                && machine.is_grid(grid.register) =>
        {
            return print_grid(machine, output.observer, &Selection::whole(grid));
        }
        Query::Grid(selection, None) => return print_grid(machine, output.observer, selection),
        Query::Grid(selection, format) => {
            return print_as(&*machine.copy_of(selection)?, *format, output.observer, machine.monitor);
        }
        Query::Find(find) => return print_places(machine, output.observer, find),
        Query::Values(values, separation) => {
            return spell(machine, output, values, Style::Plain(*separation));
        }
        Query::LineSums(lines, selection) => {
            let sums = machine.look(selection, |cells| cells.line_sums(*lines))?;
            for (index, sums) in sums.chunks(CHUNK).enumerate() {
                machine.monitor.check()?;
                let text: String = sums.iter().map(|sum| format!(" {sum}")).collect();
                output.observer.print(Printed::Text(&text[usize::from(index == 0)..]))?;
            }
            "\n".to_owned()
        }
        Query::Shape => {
            machine.shape(Register::CURRENT_GRID).map(|shape| format!("{} {}\n", shape.rows, shape.cols))?
        }
        Query::Order(separation) => {
            let order =
                machine.state.outcomes.order.as_ref().ok_or_else(|| Fault::failed(RunError::NoOrder))?;
            let (between, after) = separators(*separation);
            printable(&order.join(between)).into_owned() + after
        }
        Query::Measure(measure) => format!("{}\n", machine.measure(measure)?),
    };
    Ok(output.observer.print(Printed::Text(&text))?)
}

/// Prints `grid` in `format`, whatever the observer would make of it.
pub fn print_as(grid: &Grid, format: Option<Format>, observer: &mut dyn Observer, monitor: &Monitor) -> Flow {
    let mut text = Vec::new();
    formats::write(grid, format, &mut text, monitor).map_err(Fault::error)?;
    Ok(observer.print(Printed::Text(&String::from_utf8_lossy(&text)))?)
}

fn print_grid(
    machine: &mut Machine<'_>,
    observer: &mut dyn Observer,
    selection: &Selection<Operand>,
) -> Flow {
    let (region, monitor) = (machine.region(selection)?, machine.monitor);
    let (board, _) = machine.board(selection.grid.register)?;
    let is_whole = selection.area.is_none();
    // In an unspaced grid, one long cell puts spaces in every row. To look for one costs the whole grid.
    let in_bands = observer.takes_bands()
        && !(is_whole && board.is_settled())
        && (board.spacing() != Spacing::Unspaced || is_whole && board.has_only_characters());
    if is_whole && !in_bands {
        return Ok(observer.print(Printed::Grid(board.grid(monitor)?))?);
    }
    // Reading through the view a band at a time needs no second grid, and stays in the cache.
    let height = if in_bands { band_height(region.shape) } else { region.shape.rows };
    for top in region.rows().step_by(height) {
        let shape = Shape::new(height.min(region.rows().end - top), region.shape.cols);
        let band = Region { origin: Position::new(top, region.origin.col), shape };
        let band = board.window_for(region.shape.area(), band, monitor)?;
        observer.print(Printed::Grid(&band.to_grid(monitor)?))?;
    }
    Ok(())
}

fn print_places(machine: &mut Machine<'_>, observer: &mut dyn Observer, find: &Find<Operand>) -> Flow {
    let line = |at: Position| format!("{} {}\n", at.row + 1, at.col + 1);
    if let Some(places) = machine.places_holding(&find.value, &find.among)? {
        return Ok(observer.print(Printed::Text(&String::from_iter(places.into_iter().map(line))))?);
    }
    let (holds, region) = (machine.holder_of(&find.among.grid, &find.value)?, machine.region(&find.among)?);
    let (monitor, mut lines) = (machine.monitor, String::new());
    let window = machine.board(find.among.grid.register)?.0.window(region, monitor)?;
    for at in region.positions() {
        monitor.check()?;
        if holds(window.cell(at)) {
            lines += &line(at);
        }
        if lines.len() >= CHUNK {
            observer.print(Printed::Text(&std::mem::take(&mut lines)))?;
        }
    }
    Ok(observer.print(Printed::Text(&lines))?)
}

/// How many rows are printed at a time. A large transposed grid is read down its stored columns,
/// where a thin band would waste most of each fetch. A band that is most of it would save no memory.
fn band_height(shape: Shape) -> usize {
    const FITS_IN_CACHE: usize = 1 << 16;
    /// Up to here, the fresh memory for a taller band would cost more than it saves.
    const FITS_IN_LAST_CACHE: usize = 1 << 21;
    let tall = match shape.area() {
        area if area <= FITS_IN_CACHE => 1,
        area if area <= FITS_IN_LAST_CACHE => 32,
        _ => 128,
    };
    (2048 / shape.cols).max(tall.min(shape.rows.div_ceil(4)))
}

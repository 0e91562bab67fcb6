//! Makes grids: numbered, filled, random, copied or loaded.

use std::sync::Arc;

use super::calculator::as_cell;
use super::error::RunError;
use super::machine::Machine;
use super::reader::Origin;
use super::run::Run;
use crate::base::diagnostic::Error;
use crate::base::memory::room_for;
use crate::base::source::Span;
use crate::formats::{Loaded, ReadOptions};
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, SplitMix64, Value};
use crate::ir::{Contents, Expr, File, NewGrid, Selection};

/// The grid, and where in the input its sides came from.
pub fn make(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    new: &NewGrid,
    span: Span,
) -> Result<(Arc<Grid>, Option<Origin>), Error> {
    Ok(match new {
        NewGrid::Literal(grid) => (Arc::clone(grid), None),
        NewGrid::Sized { rows, cols, contents } => {
            let (shape, origin) = sides(machine, run, rows, cols, span)?;
            (Arc::new(sized_grid(machine, run, shape, contents, span)?), origin)
        }
        NewGrid::Copy(selection) => (copy(machine, run, selection, span)?, run.reader.origin_of_shape),
        NewGrid::Load(File { path, format }) => {
            let options = ReadOptions { format: *format, ..run.settings.read_options };
            let loaded = run.host.load(&run.settings.folder.join(path), options, run.monitor);
            let label = if path.ends_with(".spin") {
                "this reads a grid; `gridspin repl FILE` starts from a script"
            } else {
                "loaded here"
            };
            let loaded = loaded.map_err(|error| run.explain(error, span, label))?;
            (Arc::new(with_notes(run, loaded)), None)
        }
    })
}

/// The cells of `selection` as a grid of their own. A whole grid is shared until either is written.
pub fn copy(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    selection: &Selection,
    span: Span,
) -> Result<Arc<Grid>, Error> {
    let monitor = run.monitor;
    machine.calculate(run, span, |calculator| match selection.area {
        None => Ok(calculator.board(selection.grid)?.0.share(monitor)?),
        Some(_) => calculator.look(selection, |cells| Ok(Arc::new(cells.window.to_grid(monitor)?))),
    })
}

/// The grid of a file, whose notes go to the observer.
pub fn with_notes(run: &mut Run<'_>, loaded: Loaded) -> Grid {
    loaded.notes.into_iter().for_each(|note| run.observer.warn(note));
    loaded.grid
}

/// The shape for a new grid, and where in the input it came from.
pub fn sides(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    rows: &Expr,
    cols: &Expr,
    span: Span,
) -> Result<(Shape, Option<Origin>), Error> {
    let origin = run.reader.origin_of(rows.names().chain(cols.names()));
    let shape = Shape::checked(machine.integer(run, rows, span)?, machine.integer(run, cols, span)?);
    Ok((shape.map_err(|error| run.fail_for(error, span, origin))?, origin))
}

fn sized_grid(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    shape: Shape,
    contents: &Contents,
    span: Span,
) -> Result<Grid, Error> {
    let (mut palette, mut spacing) = (Palette::default(), Spacing::Spaced);
    let cells = match contents {
        Contents::Numbered => generate(run, shape, span, |index| Cell::small(index as i32 + 1))?,
        Contents::Filled(value) => {
            let value = machine.calculate(run, span, |calculator| calculator.value(value))?;
            let value = run.variables.texts.value(value);
            if matches!(value, Value::Text(_)) && value.is_character() {
                spacing = Spacing::Unspaced;
            }
            let cell = palette.intern(as_cell(value, spacing));
            generate(run, shape, span, |_| cell)?
        }
        Contents::Random { low, high, seed } => {
            let (low, high) = (machine.integer(run, low, span)?, machine.integer(run, high, span)?);
            if low > high {
                return Err(run.fail(RunError::EmptyRange { low, high }, span));
            }
            let mut random = SplitMix64::new(machine.integer(run, seed, span)?.cast_unsigned());
            generate(run, shape, span, |_| palette.integer(random.between(low, high)))?
        }
    };
    Ok(Grid::new(shape, cells, palette, spacing))
}

fn generate(
    run: &Run<'_>,
    shape: Shape,
    span: Span,
    mut cell: impl FnMut(usize) -> Cell,
) -> Result<Vec<Cell>, Error> {
    const BETWEEN_CHECKS: usize = 1 << 16;
    let mut cells = room_for(shape.area()).map_err(|stop| run.fail(stop, span))?;
    while cells.len() < shape.area() {
        run.check()?;
        cells.extend((cells.len()..shape.area().min(cells.len() + BETWEEN_CHECKS)).map(&mut cell));
    }
    Ok(cells)
}

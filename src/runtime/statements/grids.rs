//! Making, filling, loading and saving the grid.

use crate::base::diagnostic::Error;
use crate::base::memory::room_for;
use crate::base::source::Span;
use crate::formats::{self, ReadOptions};
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, SplitMix64, Value};
use crate::ir::{Contents, Expr, File, Fill, NewGrid, Operand};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::executor::with_notes;
use crate::runtime::machine::Machine;
use crate::runtime::observer::{Event, Printed};
use crate::runtime::reader::Origin;
use crate::runtime::run::Run;

pub fn make(executor: &mut Executor<'_>, run: &mut Run<'_>, new: &NewGrid, span: Span) -> Result<(), Error> {
    match new {
        NewGrid::Literal(grid) => executor.set_grid(run, grid.clone(), None, span),
        NewGrid::Sized { rows, cols, contents } => {
            let (shape, origin) = sides(executor, run, rows, cols, span)?;
            let grid = sized_grid(executor, run, shape, contents, span)?;
            executor.set_grid(run, grid, origin, span)
        }
        NewGrid::Load(File { path, format }) => {
            let options = ReadOptions { format: *format, ..run.settings.read_options };
            let loaded = executor.host.load(&run.settings.folder.join(path), options, run.monitor);
            let label = if path.ends_with(".spin") {
                "this reads a grid; `gridspin repl FILE` starts from a script"
            } else {
                "loaded here"
            };
            let loaded = loaded.map_err(|error| run.explain(error, span, label))?;
            let grid = with_notes(run, loaded);
            executor.set_grid(run, grid, None, span)
        }
    }
}

/// The shape for a new grid, and where in the input it came from.
pub fn sides(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    rows: &Expr,
    cols: &Expr,
    span: Span,
) -> Result<(Shape, Option<Origin>), Error> {
    let origin = run.reader.origin_of(rows.names().chain(cols.names()));
    let shape = Shape::checked(executor.integer(run, rows)?, executor.integer(run, cols)?);
    Ok((shape.map_err(|error| run.fail_for(error, span, origin))?, origin))
}

fn sized_grid(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    shape: Shape,
    contents: &Contents,
    span: Span,
) -> Result<Grid, Error> {
    let (mut palette, mut spacing) = (Palette::default(), Spacing::Spaced);
    let cells = match contents {
        Contents::Numbered => generate(run, shape, span, |index| Cell::small(index as i32 + 1))?,
        Contents::Filled(operand) => {
            if matches!(operand, Operand::Text(text) if Value::Text(text).is_character()) {
                spacing = Spacing::Unspaced;
            }
            let cell = palette
                .intern(executor.calculate(run, |calculator| calculator.cell_value(operand, spacing))?);
            generate(run, shape, span, |_| cell)?
        }
        Contents::Random { low, high, seed } => {
            let (low, high) = (executor.integer(run, low)?, executor.integer(run, high)?);
            if low > high {
                return Err(run.fail(RunError::EmptyRange { low, high }, span));
            }
            let mut random = SplitMix64::new(executor.integer(run, seed)?.cast_unsigned());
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

pub fn fill(executor: &mut Executor<'_>, run: &mut Run<'_>, fill: &Fill, span: Span) -> Result<(), Error> {
    let (spacing, monitor) = (executor.board(run, span)?.spacing(), run.monitor);
    let (value, region) = executor.calculate(run, |calculator| {
        Ok((calculator.cell_value(&fill.value, spacing)?, calculator.region(fill.area.as_ref(), span)?))
    })?;
    executor.board(run, span)?.fill(region, value, monitor).map_err(Error::new)?;
    executor.current.note_overwritten(region);
    executor.announce(run, Event::Filled(region), span)
}

/// Extensions of files that a viewer would take for pictures.
const PICTURES: [&str; 11] =
    ["bmp", "gif", "htm", "html", "jpeg", "jpg", "pdf", "png", "svg", "tiff", "webp"];

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("`save` wrote the grid as text, which is no picture")]
#[diagnostic(
    code(gridspin::file::not_a_picture),
    severity(Warning),
    help("`--svg FILE` draws a run's grids, and `--html FILE` animates them")
)]
struct NotAPicture;

pub fn save(executor: &mut Executor<'_>, run: &mut Run<'_>, file: &File, span: Span) -> Result<(), Error> {
    if run.settings.skips_saves {
        return Ok(());
    }
    let (path, monitor, host) = (run.settings.folder.join(&file.path), run.monitor, executor.host);
    let grid = executor.settled_grid(run, span)?;
    // As a file it would be out of order with the prints, and replace what they are redirected to.
    if file.path == "/dev/stdout" {
        let mut text = Vec::new();
        formats::write(grid, file.format, &mut text, monitor)
            .map_err(|error| run.explain(error, span, ""))?;
        return run.observer.print(Printed::Text(&String::from_utf8_lossy(&text)));
    }
    host.save(grid, &path, file.format, monitor).map_err(|error| run.explain(error, span, ""))?;
    if path
        .extension()
        .is_some_and(|ending| PICTURES.iter().any(|picture| ending.eq_ignore_ascii_case(picture)))
    {
        let warning = run.fail(NotAPicture, span);
        run.observer.warn(warning);
    }
    Ok(())
}

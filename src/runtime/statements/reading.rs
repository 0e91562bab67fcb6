//! `read` and `read grid`.

use unicode_segmentation::UnicodeSegmentation;

use super::grids::sides;
use crate::base::diagnostic::{Error, abridged};
use crate::base::memory::room_for;
use crate::base::source::Span;
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, Value};
use crate::ir::{Cells, Read, ReadGrid};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::input::{Ask, Wanted};
use crate::runtime::machine::Machine;
use crate::runtime::run::Run;

pub fn read(machine: &mut impl Machine, run: &mut Run<'_>, read: &Read, span: Span) -> Result<(), Error> {
    run.reader.last_read = Some(span);
    for (variable, range) in &read.fields {
        let range = range.as_ref().map(|range| machine.progression(run, range, span)).transpose()?;
        let wanted = Wanted::Number { name: run.source.slice(variable.span), slot: variable.slot };
        let number = number_in_range(run, &Ask { read: span, wanted, range })?;
        run.variables.set(variable.slot, number);
        run.reader.set_origin(variable.slot, Some(run.reader.last_answer(span)));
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
    let (mut cells, mut palette) =
        (room_for(shape.area()).map_err(|stop| run.fail(stop, span))?, Palette::default());
    let spacing = match &read.cells {
        Cells::Integers(range) => {
            let range = range.as_ref().map(|range| executor.progression(run, range, span)).transpose()?;
            while cells.len() < shape.area() {
                let position = shape.position_of(cells.len());
                run.check()?;
                let ask = Ask { read: span, wanted: Wanted::Cell { position, shape }, range };
                cells.push(palette.integer(number_in_range(run, &ask)?));
                run.reader.input.extend_cells(&mut cells, shape.area(), range);
            }
            Spacing::Spaced
        }
        Cells::Characters(allowed) => {
            for row in 0..shape.rows {
                run.check()?;
                let wanted = Wanted::Row { row, shape, allowed: allowed.as_deref() };
                let ask = Ask { read: span, wanted, range: None };
                cells.extend(characters(run, &ask, shape, allowed.as_deref(), &mut palette)?);
            }
            Spacing::Unspaced
        }
    };
    executor.set_grid(run, Grid::new(shape, cells, palette, spacing), origin, span)
}

/// Checks that the input, if any was read, has been used up.
pub fn finish(run: &mut Run<'_>) -> Result<(), Error> {
    let Some(read) = run.reader.last_read else { return Ok(()) };
    run.reader.input.finish().map_err(|error| run.explain(error, read, "the last `read`"))
}

#[inline]
pub fn number(run: &mut Run<'_>, ask: &Ask<'_>) -> Result<i64, Error> {
    run.reader.input.number(ask).map_err(|error| run.explain(error, ask.read, "read here"))
}

#[inline]
fn number_in_range(run: &mut Run<'_>, ask: &Ask<'_>) -> Result<i64, Error> {
    let value = number(run, ask)?;
    if let Some(range) = ask.range.filter(|range| !range.contains(value)) {
        out_of_range(run, ask.read, |help| RunError::OutOfRange {
            wanted: ask.wanted.to_string(),
            value,
            range,
            help,
        })?;
    }
    Ok(value)
}

fn characters(
    run: &mut Run<'_>,
    ask: &Ask<'_>,
    shape: Shape,
    allowed: Option<&str>,
    palette: &mut Palette,
) -> Result<Vec<Cell>, Error> {
    let text = run.reader.input.row(ask).map_err(|error| run.explain(error, ask.read, "read here"))?;
    let cells: Vec<Cell> =
        text.graphemes(true).map(|character| palette.intern(Value::of_character(character))).collect();
    if cells.len() != shape.cols {
        let error =
            RunError::RowLength { wanted: ask.wanted.to_string(), found: cells.len(), expected: shape.cols };
        return Err(run.fail_for(error, ask.read, Some(run.reader.last_answer(ask.read))));
    }
    if let Some(allowed) = allowed {
        let set: Vec<&str> = allowed.graphemes(true).collect();
        if let Some(foreign) = text.graphemes(true).find(|character| !set.contains(character)) {
            let (wanted, character, allowed) = (ask.wanted.to_string(), abridged(foreign), abridged(allowed));
            out_of_range(run, ask.read, |help| RunError::ForeignCharacter {
                wanted,
                character,
                allowed,
                help,
            })?;
        }
    }
    Ok(cells)
}

/// Reports the last answer: as an error under `--strict`, and otherwise once for each `read`.
#[cold]
fn out_of_range(
    run: &mut Run<'_>,
    read: Span,
    error: impl FnOnce(&'static str) -> RunError,
) -> Result<(), Error> {
    let origin = Some(run.reader.last_answer(read));
    if run.settings.strict {
        return Err(run.fail_for(error("without `--strict` it would be used all the same"), read, origin));
    }
    if run.reader.warned.insert(read) {
        let warning =
            run.fail_for(error("it is used all the same; `--strict` would refuse it"), read, origin);
        run.observer.warn(warning.into_warning());
    }
    Ok(())
}

//! Changes to the current grid that are no moves: `fill`, `tilt`, `trim` and `paste`.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::{Position, Region, Shape};
use crate::ir::{Edit, Expr, GridRef, Paste, Selection, Tilt};
use crate::runtime::calculator::{Calculated, Calculator, Fault, as_cell};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::machine::Machine;
use crate::runtime::observer::Event;
use crate::runtime::queries::are_equal;
use crate::runtime::run::Run;

pub fn edit(executor: &mut Executor<'_>, run: &mut Run<'_>, edit: &Edit, span: Span) -> Result<(), Error> {
    executor.board(run, span)?;
    let changed = match edit {
        Edit::Fill(value, selection) => {
            executor.calculate(run, span, |calculator| fill(calculator, value, selection))?
        }
        Edit::Tilt(tilted) => executor.calculate(run, span, |calculator| tilt(calculator, tilted))?,
        Edit::Paste(pasted) => executor.calculate(run, span, |calculator| paste(calculator, pasted))?,
        Edit::Trim(value) => {
            let kept = executor.calculate(run, span, |calculator| untrimmed(calculator, value))?;
            let window = executor.board(run, span)?.window(kept, run.monitor);
            let grid = window.and_then(|window| window.to_grid(run.monitor)).map_err(Error::new)?;
            return executor.set_grid(run, Arc::new(grid), run.reader.origin_of_shape, span);
        }
    };
    executor.tell(run, Event::Filled(changed), span)
}

fn fill(calculator: &mut Calculator<'_>, value: &Expr, selection: &Selection) -> Calculated<Region> {
    let (value, region, monitor) =
        (calculator.value(value)?, calculator.region(selection)?, calculator.monitor);
    let (board, texts) = calculator.board(GridRef::Current)?;
    board.fill(region, as_cell(texts.value(value), board.spacing()), monitor)?;
    Ok(region)
}

fn tilt(calculator: &mut Calculator<'_>, tilt: &Tilt) -> Calculated<Region> {
    let (empty, wall) =
        (calculator.value(&tilt.empty)?, tilt.wall.as_ref().map(|wall| calculator.value(wall)).transpose()?);
    let (region, monitor) = (calculator.region(&tilt.selection)?, calculator.monitor);
    let (board, texts) = calculator.board(GridRef::Current)?;
    if wall.is_some_and(|wall| wall.equals(empty)) {
        return Err(Fault::failed(RunError::EmptyIsWall { value: texts.shown(empty) }));
    }
    board.tilt(region, tilt.heading, texts.value(empty), wall.map(|wall| texts.value(wall)), monitor)?;
    Ok(region)
}

/// The least rectangle that holds every cell that is not `value`.
fn untrimmed(calculator: &mut Calculator<'_>, value: &Expr) -> Calculated<Region> {
    let (value, texts) = (calculator.value(value)?, calculator.variables.texts.clone());
    let mut kept: Option<Region> = None;
    calculator.look(&Selection::current(None), |cells| {
        cells.find(|at, cell| {
            if !are_equal(cells.window.palette().value(cell), texts.value(value)) {
                kept = Some(kept.map_or(Region::cell(at), |kept| kept.hull(Region::cell(at))));
            }
            false
        })
    })?;
    kept.ok_or_else(|| Fault::failed(RunError::NothingLeft { value: texts.shown(value) }))
}

fn paste(calculator: &mut Calculator<'_>, paste: &Paste) -> Calculated<Region> {
    let (row, col, monitor) =
        (calculator.integer(&paste.row)?, calculator.integer(&paste.col)?, calculator.monitor);
    let except = paste.except.as_ref().map(|value| calculator.value(value)).transpose()?;
    let blame = |fault: Box<Fault>| fault.using(paste.row.names().chain(paste.col.names()));
    let origin = calculator.position(GridRef::Current, row, Some(col)).map_err(blame)?;
    let (piece, grid) =
        (calculator.board(paste.piece)?.0.share(monitor)?, calculator.shape(GridRef::Current)?);
    let room = Shape::new(grid.rows - origin.row, grid.cols - origin.col);
    if piece.shape.rows > room.rows || piece.shape.cols > room.cols {
        return Err(blame(Fault::failed(RunError::PasteOutside {
            piece: piece.shape,
            at: origin,
            grid,
            room,
        })));
    }
    let (board, texts) = calculator.board(GridRef::Current)?;
    for (at, value) in piece.shape.positions().zip(piece.values()) {
        monitor.check()?;
        if !except.is_some_and(|except| are_equal(texts.value(except), value)) {
            let cell = board.intern(as_cell(value, board.spacing()));
            board.set_cell(Position::new(origin.row + at.row, origin.col + at.col), cell, monitor)?;
        }
    }
    Ok(Region { origin, shape: piece.shape })
}

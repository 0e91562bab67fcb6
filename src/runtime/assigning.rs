//! Gives names and cells their values, and names their grids. Every machine does it alike.

use std::sync::Arc;

use super::calculator::{Calculated, Calculator, Fault, Sight, as_cell};
use super::error::RunError;
use super::machine::Machine;
use super::observer::Event;
use super::run::Run;
use super::variables::{Scalar, Variables};
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::{Cell, Grid, Position, Region};
use crate::ir::{Destination, Expr, GridRef, Operator, Place, Selection, Slot};

/// Gives the name at `slot` the value of `expr`.
pub fn bind(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    slot: Slot,
    expr: &Expr,
    span: Span,
) -> Result<(), Error> {
    let value = machine.calculate(run, span, |calculator| calculator.value(expr))?;
    run.variables.set(slot, value);
    run.reader.derive(slot, expr);
    Ok(())
}

pub fn assign(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    destination: &Destination,
    expr: &Expr,
    span: Span,
) -> Result<(), Error> {
    let Destination { place, operator } = destination;
    match (place, *operator) {
        (Place::Name(slot), None) => bind(machine, run, *slot, expr, span),
        (Place::Name(slot), Some(operator)) => {
            let value = machine.calculate(run, span, |calculator| {
                let change = calculator.value(expr)?;
                calculator.combine(operator, calculator.variables.get(*slot), change)
            })?;
            run.variables.set(*slot, value);
            Ok(())
        }
        (Place::Cell(grid, first, col), operator) => {
            let at = machine.calculate(run, span, |calculator| {
                let (number, column) = (
                    calculator.integer(first)?,
                    col.as_ref().map(|col| calculator.integer(col)).transpose()?,
                );
                let at = calculator.position(*grid, number, column);
                let at =
                    at.map_err(|fault| fault.using(first.names().chain(col.iter().flat_map(Expr::names))))?;
                let value = calculator.value(expr)?;
                overwrite(calculator, *grid, at, operator, value).map(|()| at)
            })?;
            if *grid == GridRef::Current {
                machine.tell(run, Event::Filled(Region::cell(at)), span)
            } else {
                Ok(())
            }
        }
    }
}

#[inline(always)]
fn overwrite(
    calculator: &mut Calculator<'_>,
    grid: GridRef,
    at: Position,
    operator: Option<Operator>,
    mut value: Scalar,
) -> Calculated<()> {
    if let Some(operator) = operator {
        let old = calculator.cell(grid, at)?;
        value = calculator.combine(operator, old, value)?;
    }
    let Variables { grids, texts, .. } = &mut *calculator.variables;
    let board = match (grid, &mut calculator.sight) {
        (GridRef::Named(slot), _) => grids.board_to_write(slot).map_err(Fault::failed)?,
        (GridRef::Current, Sight::Board(board)) => board,
        (GridRef::Current, _) => return Err(Fault::failed(RunError::NotAMove)),
    };
    let plain = if let Scalar::Integer(number) = value { Cell::of_plain(number) } else { None };
    let cell = plain.unwrap_or_else(|| board.intern(as_cell(texts.value(value), board.spacing())));
    Ok(board.set_cell(at, cell, calculator.monitor)?)
}

/// Gives `slots` the row and the column of the first cell of `selection` that holds `value`, or zeros.
pub fn locate(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    slots: [Slot; 2],
    value: &Expr,
    selection: &Selection,
    span: Span,
) -> Result<(), Error> {
    let found = machine.calculate(run, span, |calculator| {
        let wanted = calculator.wanted_cell(selection.grid, value)?;
        calculator.look(selection, |cells| cells.find(|_, cell| Some(cell) == wanted))
    })?;
    for (slot, number) in slots.into_iter().zip(found.map_or([0, 0], |at| [at.row + 1, at.col + 1])) {
        run.variables.set(slot, number as i64);
        run.reader.derive(slot, value);
    }
    Ok(())
}

pub fn name_grid(run: &mut Run<'_>, slot: Slot, grid: Arc<Grid>, span: Span) -> Result<(), Error> {
    run.variables.grids.set(slot, grid).map_err(|error| run.fail(error, span))
}

//! The quick way through single statements and expressions: sums, comparisons and cells, all of
//! integers, where nothing goes wrong.
//!
//! Each function gives `None`, having changed nothing, for anything else. The calculator, its plain
//! twin, then does the work and words any error. `--eager` uses only that.

use super::arithmetic::apply;
use super::calculator::Sight;
use super::machine::Machine;
use super::run::Run;
use super::variables::Scalar;
use crate::engine::{Board, Target};
use crate::grid::{Cell, Position, Region, Shape};
use crate::ir::{Destination, Expr, Formula, GridRef, Operation, Place, Slot};
use crate::moves::position;

/// A formula that needs a deeper stack is left to the calculator.
const DEPTH: usize = 8;

#[inline(always)]
pub fn integer(machine: &mut impl Machine, run: &mut Run<'_>, expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Number(number) => Some(*number),
        Expr::Name(slot) => named(run, *slot),
        Expr::Formula(_) if !run.is_lazy() => None,
        Expr::Formula(formula) => match formula.operations.as_slice() {
            [(left, _), (right, _), (Operation::Binary(operator), _)] => {
                apply(*operator, operand(machine, run, left)?, operand(machine, run, right)?)
            }
            _ => on_a_stack(machine, run, formula),
        },
    }
}

#[inline(always)]
pub fn bind(machine: &mut impl Machine, run: &mut Run<'_>, slot: Slot, expr: &Expr) -> Option<()> {
    let number = integer(machine, run, expr)?;
    run.variables.set(slot, number);
    run.reader.derive(slot, expr);
    Some(())
}

#[inline(always)]
pub fn assign(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    destination: &Destination,
    expr: &Expr,
) -> Option<()> {
    let (grid, first, col) = match (&destination.place, destination.operator) {
        (Place::Name(slot), None) => return bind(machine, run, *slot, expr),
        (Place::Name(slot), Some(operator)) => {
            let number = apply(operator, named(run, *slot)?, integer(machine, run, expr)?)?;
            run.variables.set(*slot, number);
            return Some(());
        }
        (Place::Cell(grid, first, col), _) if run.is_lazy() && machine.events_followed().is_none() => {
            (*grid, first, col)
        }
        (Place::Cell(..), _) => return None,
    };
    let (first, value, monitor) = (integer(machine, run, first)?, integer(machine, run, expr)?, run.monitor);
    let col = if let Some(col) = col { Some(integer(machine, run, col)?) } else { None };
    let board = match grid {
        GridRef::Named(slot) => run.variables.grids.board_to_write(slot).ok()?,
        GridRef::Current => board(machine, run, grid)?,
    };
    let at = place(board.shape(), first, col)?;
    let cell = board.cell_mut(at, monitor).ok()?;
    *cell = Cell::of_plain(match destination.operator {
        Some(operator) => apply(operator, cell.plain()?, value)?,
        None => value,
    })?;
    if grid == GridRef::Current {
        machine.note_overwritten(Region::cell(at));
    }
    Some(())
}

#[inline(never)]
fn on_a_stack(machine: &mut impl Machine, run: &mut Run<'_>, formula: &Formula) -> Option<i64> {
    let (mut top, mut stack, mut depth, mut next) = (0, [0; DEPTH], 0, 0);
    while let Some((operation, _)) = formula.operations.get(next) {
        next += 1;
        let mut pop = || {
            depth -= 1;
            stack[depth % DEPTH]
        };
        top = match *operation {
            Operation::Binary(operator) => apply(operator, pop(), top)?,
            Operation::Cell(grid) => cell(machine, run, grid, pop(), Some(top))?,
            Operation::NthCell(grid) => cell(machine, run, grid, top, None)?,
            Operation::Inside => position(pop(), top, machine.sight().shape()?).is_ok().into(),
            Operation::Negate => top.checked_neg()?,
            Operation::Abs => top.checked_abs()?,
            Operation::Not => (top == 0).into(),
            Operation::Truth => (top != 0).into(),
            Operation::ShortCircuit { decides, .. } if (top != 0) != decides => pop(),
            Operation::ShortCircuit { decides, skip_to } => {
                next = skip_to as usize;
                decides.into()
            }
            _ => {
                *stack.get_mut(depth)? = top;
                depth += 1;
                operand(machine, run, operation)?
            }
        };
    }
    Some(top)
}

#[inline(always)]
fn operand(machine: &mut impl Machine, run: &mut Run<'_>, operation: &Operation) -> Option<i64> {
    match *operation {
        Operation::Number(number) => Some(number),
        Operation::Name(slot) => named(run, slot),
        Operation::Side(GridRef::Current, lines) => Some(lines.count(machine.sight().shape()?) as i64),
        _ => None,
    }
}

#[inline(always)]
fn named(run: &Run<'_>, slot: Slot) -> Option<i64> {
    if let Scalar::Integer(number) = run.variables.get(slot) { Some(number) } else { None }
}

#[inline(always)]
fn cell(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    grid: GridRef,
    first: i64,
    col: Option<i64>,
) -> Option<i64> {
    let monitor = run.monitor;
    let board = board(machine, run, grid)?;
    board.cell(place(board.shape(), first, col)?, monitor).ok()?.plain()
}

#[inline(always)]
fn board<'a>(machine: &'a mut impl Machine, run: &'a mut Run<'_>, grid: GridRef) -> Option<&'a mut Board> {
    match (grid, machine.sight()) {
        (GridRef::Named(slot), _) => Some(run.variables.grids.board(slot)),
        (GridRef::Current, Sight::Board(board)) => Some(board),
        (GridRef::Current, _) => None,
    }
}

/// The cell at a row and a column, or at a number in reading order.
#[inline(always)]
pub fn place(shape: Shape, first: i64, col: Option<i64>) -> Option<Position> {
    let index = |number: i64, count: usize| {
        Some(number.wrapping_sub(1) as u64).filter(|&index| index < count as u64).map(|index| index as usize)
    };
    match col {
        Some(col) => {
            index(first, shape.rows).zip(index(col, shape.cols)).map(|(row, col)| Position::new(row, col))
        }
        None => index(first, shape.area()).map(|index| shape.position_of(index)),
    }
}

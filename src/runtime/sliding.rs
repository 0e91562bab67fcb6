//! Cells that slide and leave a gap behind: `tilt ... together`, and `shift ... fill`.

use rustc_hash::FxHashSet;

use super::editing::{empty_and_wall, fill_region};
use crate::action::Selection;
use crate::grid::{Position, Region, Shape};
use crate::moves::{Heading, Kind, Request, Subject};
use crate::vm::{Fault, Faultable, Machine, Operand, Register, Scalar, are_equal, as_cell};

/// Slides a body of cells through `empty` ones, until one of them is stopped. The body is the places that
/// `selection` lists, or all that is neither empty nor a `wall` in its region. Returns the region that changed, if any.
pub fn slide_together(
    machine: &mut Machine<'_>,
    heading: Heading,
    empty: &Operand,
    wall: Option<&Operand>,
    selection: &Selection<Operand>,
) -> Faultable<Option<Region>> {
    let (empty, wall) = empty_and_wall(machine, empty, wall)?;
    let (shape, mut body) = (machine.shape(Register::CURRENT_GRID)?, Vec::new());
    let bounds = if selection.grid.register == Register::CURRENT_GRID {
        let region = machine.region(selection)?;
        for at in region.positions() {
            let stays =
                holds(machine, at, empty)? || wall.map_or(Ok(false), |wall| holds(machine, at, wall))?;
            body.extend((!stays).then_some(at));
        }
        region
    } else {
        body = machine.positions(selection.grid.register)?;
        Region::whole(shape)
    };
    let (members, [down, right]) = (FxHashSet::from_iter(body.iter().copied()), step_of(heading));
    let ahead = |at: Position, steps: isize| {
        shape.beside(at, [down * steps, right * steps]).filter(|&at| bounds.contains(at))
    };
    // A cell that has another of the body ahead of it can go as far as that one can.
    let mut distance = isize::MAX;
    for &at in &members {
        machine.monitor.check()?;
        for steps in 1..=distance {
            match ahead(at, steps) {
                Some(next) if members.contains(&next) => break,
                Some(next) if holds(machine, next, empty)? => {}
                _ => {
                    distance = steps - 1;
                    break;
                }
            }
        }
    }
    if body.is_empty() || distance == 0 {
        return Ok(None);
    }
    let monitor = machine.monitor;
    let (board, texts) = machine.board(Register::CURRENT_GRID)?;
    let gap = board.intern(as_cell(texts.value(empty), board.spacing()));
    let cells = body.iter().map(|&at| board.cell(at, monitor)).collect::<Result<Vec<_>, _>>()?;
    let arrivals = body.iter().filter_map(|&at| ahead(at, distance));
    let mut changes = body.iter().map(|&at| (at, gap)).chain(arrivals.clone().zip(cells));
    changes.try_for_each(|(at, cell)| board.set_cell(at, cell, monitor))?;
    Ok(body.iter().copied().chain(arrivals).map(Region::cell).reduce(Region::hull))
}

fn holds(machine: &mut Machine<'_>, at: Position, value: Scalar) -> Faultable<bool> {
    let cell = machine.cell_at(at)?;
    let (board, texts) = machine.board(Register::CURRENT_GRID)?;
    Ok(are_equal(board.palette().value(cell), texts.value(value)))
}

/// In rows down and columns to the right.
fn step_of(heading: Heading) -> [isize; 2] {
    match heading {
        Heading::Up => [-1, 0],
        Heading::Down => [1, 0],
        Heading::Left | Heading::Back => [0, -1],
        Heading::Right | Heading::Forward => [0, 1],
    }
}

/// Overwrites the cells that `shift`, which has just been made, wrapped round. Returns their region, if any.
pub fn fill_behind(
    machine: &mut Machine<'_>,
    shift: &Request<Operand>,
    value: &Operand,
) -> Faultable<Option<Region>> {
    let (value, shift) = (machine.scalar(value.register)?, shift.try_map(|number| machine.number(number))?);
    let (Kind::Shift(heading), shape) = (shift.kind, machine.shape(Register::CURRENT_GRID)?) else {
        return Ok(None);
    };
    let region =
        if let Subject::In(area) = shift.subject { area.check(shape) } else { Ok(Region::whole(shape)) };
    let (region, steps) = (region.map_err(Fault::failed)?, shift.count.steps().map_err(Fault::failed)?);
    let (Shape { rows, cols }, count) =
        (region.shape, usize::try_from(steps.unsigned_abs()).unwrap_or(usize::MAX));
    // As top, left, height and width, for a shift toward the end of the region.
    let gaps = match heading {
        Heading::Up | Heading::Down => vec![[0, 0, count.min(rows), cols]],
        Heading::Left | Heading::Right => vec![[0, 0, rows, count.min(cols)]],
        Heading::Forward | Heading::Back => {
            let count = count.min(rows * cols);
            vec![[0, 0, count / cols, cols], [count / cols, 0, 1, count % cols]]
        }
    };
    let is_toward_the_end = step_of(heading).contains(&1) == (steps > 0);
    let mut filled = None::<Region>;
    for [top, left, height, width] in gaps.into_iter().filter(|[.., height, width]| height * width > 0) {
        let [top, left] =
            if is_toward_the_end { [top, left] } else { [rows - top - height, cols - left - width] };
        let gap = Region {
            origin: Position::new(region.origin.row + top, region.origin.col + left),
            shape: Shape::new(height, width),
        };
        fill_region(machine, value, gap)?;
        filled = Some(filled.map_or(gap, |filled| filled.hull(gap)));
    }
    Ok(filled)
}

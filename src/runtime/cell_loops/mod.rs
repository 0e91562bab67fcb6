//! Runs the passes of a `for` over cells as flat code on integers, with the grids held open.
//!
//! A pass is all or nothing. One that meets a text, an error or a `break` is undone, and left for
//! `control`, the plain twin, to run again. `--eager` uses only that.

pub(super) mod code;

use std::ops::Range;

use smallvec::SmallVec;

use self::code::{Address, Code, Content, Instruction};
use super::arithmetic::apply;
use super::calculator::Sight;
use super::machine::Machine;
use super::run::Run;
use super::shortcuts::place;
use super::variables::{Scalar, Variables};
use crate::base::progression::Progression;
use crate::engine::{OpenBoard, Target};
use crate::grid::{Cell, Position, Region};
use crate::ir::GridRef;

/// A shorter loop is over sooner than its grids are opened.
pub const FEWEST_PASSES: u64 = 6;
/// The most passes between two looks out for a stop.
pub const MOST_PASSES: u64 = 1 << 12;

struct Frame<'a> {
    registers: [i64; 256],
    grids: SmallVec<[OpenBoard<'a>; 4]>,
    /// The cells that this pass has overwritten, and what they held.
    undo: Vec<(u8, Position, Cell)>,
}

/// Runs the first of `passes` over `numbers` for as long as all goes well, and returns how many that was.
pub fn run_passes(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    code: &Code,
    numbers: Progression,
    passes: Range<u64>,
) -> u64 {
    let Some(mut frame) = open(machine.sight(), run, code, passes.end - passes.start) else { return 0 };
    let current = code.grids.iter().position(|(grid, _)| *grid == GridRef::Current);
    let (mut done, mut outputs, mut overwritten) = (0, SmallVec::<[i64; 8]>::new(), None);
    for pass in passes {
        frame.registers[usize::from(code.counter)] = numbers.at(pass);
        frame.undo.clear();
        if frame.pass(&code.instructions).is_none() {
            frame.take_back();
            break;
        }
        done += 1;
        outputs.clear();
        code.outputs.iter().for_each(|&(register, _)| outputs.push(frame.registers[usize::from(register)]));
        overwritten = frame
            .undo
            .iter()
            .rfind(|(grid, ..)| Some(usize::from(*grid)) == current)
            .map(|write| write.1)
            .or(overwritten);
    }
    drop(frame);
    code.outputs.iter().zip(outputs).for_each(|(&(_, slot), number)| run.variables.set(slot, number));
    overwritten.into_iter().for_each(|at| machine.note_overwritten(Region::cell(at)));
    done
}

/// `None` if a name holds a text, or a grid has too much pending to be worth opening for so few `passes`.
fn open<'a>(sight: Sight<'a>, run: &'a mut Run<'_>, code: &Code, passes: u64) -> Option<Frame<'a>> {
    let mut registers = [0; 256];
    for &(register, content) in &code.inputs {
        registers[usize::from(register)] = match content {
            Content::Number(number) => number,
            Content::Name(slot) => {
                if let Scalar::Integer(number) = run.variables.get(slot) {
                    number
                } else {
                    return None;
                }
            }
            Content::Side(GridRef::Current, lines) => lines.count(sight.shape()?) as i64,
            Content::Side(GridRef::Named(slot), lines) => {
                lines.count(run.variables.grids.board(slot).shape()) as i64
            }
            Content::Scratch(_) => 0,
        };
    }
    let (Variables { grids, .. }, monitor) = (&mut *run.variables, run.monitor);
    let mut slots = SmallVec::<[_; 4]>::new();
    for (slot, is_written) in
        code.grids.iter().filter_map(|(grid, is_written)| Some((grid.slot()?, *is_written)))
    {
        if is_written {
            grids.board_to_write(slot).ok()?;
        }
        slots.push(slot);
    }
    slots.sort_unstable();
    let mut boards: SmallVec<[_; 4]> =
        slots.iter().map(|&slot| GridRef::Named(slot)).zip(grids.boards(&slots)).collect();
    if let Sight::Board(board) = sight {
        boards.push((GridRef::Current, board));
    }
    let opened = code.grids.iter().map(|&(grid, is_written)| {
        let (_, board) = boards.swap_remove(boards.iter().position(|(other, _)| *other == grid)?);
        board.open(is_written, passes as usize, monitor).ok()?
    });
    Some(Frame { registers, grids: opened.collect::<Option<_>>()?, undo: Vec::new() })
}

impl Frame<'_> {
    #[inline(always)]
    fn pass(&mut self, instructions: &[Instruction]) -> Option<()> {
        let (registers, grids, mut next) = (&mut self.registers, &mut self.grids[..], 0);
        while let Some(instruction) = instructions.get(next) {
            next += 1;
            let read = |register: u8| registers[usize::from(register)];
            let (to, number) = match *instruction {
                Instruction::Binary { operator, to, left, right } => {
                    (to, apply(operator, read(left), read(right))?)
                }
                Instruction::Sum { to, left, right, subtracts } => {
                    (to, sum(read(left), read(right), subtracts)?)
                }
                Instruction::Branch { to, left, right, holds, when, target } => {
                    let is_true = holds >> (read(left).cmp(&read(right)) as i8 + 1) & 1 == 1;
                    next = if is_true == when { target.into() } else { next + 1 };
                    (to, is_true.into())
                }
                Instruction::Copy { to, from } => (to, read(from)),
                Instruction::Inside { to, cell, sides } => {
                    (to, (0..2).all(|axis| (1..=read(sides[axis])).contains(&read(cell[axis]))).into())
                }
                Instruction::Load { to, from } => {
                    let grid = &grids[usize::from(from.grid)];
                    (to, grid.cell(locate(grid, from, read)?).plain()?)
                }
                Instruction::Store { to, subtracts, from } => {
                    let grid = &mut grids[usize::from(to.grid)];
                    let at = locate(grid, to, read)?;
                    let cell = grid.cell_mut(at)?;
                    let number = match subtracts {
                        Some(subtracts) => sum(cell.plain()?, read(from), subtracts)?,
                        None => read(from),
                    };
                    self.undo.push((to.grid, at, std::mem::replace(cell, Cell::of_plain(number)?)));
                    continue;
                }
                Instruction::Jump { test, when, target } => {
                    if (read(test) != 0) == when {
                        next = target.into();
                    }
                    continue;
                }
                Instruction::GiveUp => return None,
            };
            registers[usize::from(to)] = number;
        }
        Some(())
    }

    fn take_back(&mut self) {
        for (grid, at, old) in self.undo.drain(..).rev() {
            self.grids[usize::from(grid)].cell_mut(at).into_iter().for_each(|cell| *cell = old);
        }
    }
}

#[inline(always)]
fn sum(left: i64, right: i64, subtracts: bool) -> Option<i64> {
    if subtracts { left.checked_sub(right) } else { left.checked_add(right) }
}

#[inline(always)]
fn locate(grid: &OpenBoard<'_>, address: Address, read: impl Fn(u8) -> i64) -> Option<Position> {
    place(grid.shape, read(address.first), address.col.map(read))
}

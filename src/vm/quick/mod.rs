//! The fast path of the ops: for values that are of the usual kind, cells that lie in reading order, and
//! nothing going wrong. At anything else it stops, having done nothing of that op, for `step` to take.
//!
//! The loop keeps only the ops, the registers and its place in the processor's own registers, and reaches all
//! else through [`Surroundings`]. Each function that it calls and does not inline is marked cold, even a common
//! one, so that the processor's registers are saved only around that call.

mod cells;
mod surroundings;

use self::cells::{Cells, Place};
use self::surroundings::Surroundings;
use super::arithmetic::apply;
use super::machine::Machine;
use super::op::{Address, Op, Register};
use super::registers::Bank;
use super::scalar::Scalar;
use super::state::State;
use super::value::ScriptValue;
use crate::action::{CellPlace, Operator, Prefix};
use crate::engine::Target;
use crate::grid::Region;

/// Sees each op that the loop runs. The loop is compiled once for each kind, so that `()` costs nothing.
pub(super) trait Watcher {
    /// Is told that the op at `at` has run, and that the one at `next` is to. It says whether it may.
    fn watch(
        &mut self,
        ops: &[Op],
        at: Address,
        next: Address,
        integer: impl Fn(Register) -> Option<i64>,
    ) -> bool;
}

impl Watcher for () {
    #[inline(always)]
    fn watch(&mut self, _: &[Op], _: Address, _: Address, _: impl Fn(Register) -> Option<i64>) -> bool {
        true
    }
}

impl Machine<'_> {
    /// Runs ops from `start` on, and returns the place of the first that it leaves alone.
    #[inline]
    pub(super) fn run_quickly(&mut self, start: Address, watcher: &mut impl Watcher) -> Address {
        let shape = self.current_shape();
        let State { current, variables, .. } = &mut *self.state;
        let board = current.board.as_mut().filter(|_| self.planner.is_none());
        let mut around = Surroundings {
            code: self.code,
            fuel: &mut self.fuel,
            frames: &mut self.frames,
            origins: &mut self.origins,
            monitor: self.monitor,
            shape,
            cells: Cells::new(board, !self.is_followed, &mut variables.texts),
        };
        let (ops, start) = (&self.code.ops, start as usize);
        let at = match variables.registers.only_page() {
            Some(page) => run(ops, start, page, &mut around, watcher),
            None => run(ops, start, &mut variables.registers, &mut around, watcher),
        };
        if let (Some(index), Some(shape)) = (around.cells.last_overwritten(), shape) {
            current.note_overwritten(Region::cell(shape.position_of(index)));
        }
        at as Address
    }
}

#[inline(never)]
fn run(
    ops: &[Op],
    start: usize,
    registers: &mut impl Bank,
    around: &mut Surroundings<'_>,
    watcher: &mut impl Watcher,
) -> usize {
    // Otherwise its fields are loaded beforehand, into registers that the loop cannot spare.
    let around = std::hint::black_box(around);
    let mut rest = ops[start..].iter();
    /// The place of the op that is running.
    macro_rules! here {
        () => {
            ops.len() - rest.len() - 1
        };
    }
    /// The value of an `Option`, without which the op is left alone.
    macro_rules! need {
        ($value:expr) => {
            match $value {
                Some(value) => value,
                None => {
                    std::hint::cold_path();
                    break;
                }
            }
        };
    }
    /// Goes on with `rest`, after the op at `$at`, unless the watcher has seen enough.
    macro_rules! go_on {
        ($at:expr) => {{
            let next = ops.len() - rest.len();
            if watcher.watch(ops, $at as Address, next as Address, |it| registers.integer(it)) {
                continue;
            }
            return next;
        }};
    }
    macro_rules! jump {
        ($target:expr) => {{
            let at = here!();
            rest = ops[$target as usize..].iter();
            go_on!(at)
        }};
    }
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                jump!($target);
            }
        };
    }
    macro_rules! set {
        ($to:expr, $value:expr) => {{
            let value = Scalar::from($value);
            need!(registers.replace_scalar($to, value))
        }};
    }
    while let Some(op) = rest.next() {
        match *op {
            Op::Copy { to, from } => set!(to, need!(registers.scalar(from))),
            Op::Add { to, left, right } => need!(binary(registers, Operator::Plus, to, left, right)),
            Op::Subtract { to, left, right } => need!(binary(registers, Operator::Minus, to, left, right)),
            Op::Binary { operator, to, left, right } => {
                need!(any_binary(registers, operator, to, left, right))
            }
            Op::Prefix { prefix: Prefix::Not, to, from } => set!(to, need!(registers.integer(from)) == 0),
            Op::Prefix { prefix: Prefix::Negate, to, from } => {
                set!(to, need!(registers.integer(from).and_then(i64::checked_neg)))
            }
            Op::Builtin { function, to, arguments: [one, other, _], .. } => {
                set!(to, need!(around.builtin(registers, function, one, other)))
            }
            Op::Side { lines, to, grid: Register::CURRENT_GRID } => {
                set!(to, lines.count(need!(around.shape)) as i64)
            }
            Op::Side { lines, to, grid } => {
                let Some(ScriptValue::Grid(named)) = registers.held(grid) else { break };
                set!(to, lines.count(named.board.shape()) as i64);
            }
            Op::Load { to, grid, row, col } => {
                need!(around.cells.load(registers, to, CellPlace { grid, first: row, col: Some(col) }))
            }
            Op::LoadNth { to, grid, number } => {
                need!(around.cells.load(registers, to, CellPlace { grid, first: number, col: None }))
            }
            Op::Store { operator, grid, row, col, from } => {
                let cell = CellPlace { grid, first: row, col: Some(col) };
                need!(around.cells.store(registers, operator, cell, from));
            }
            Op::StoreNth { operator, grid, number, from } => {
                let cell = CellPlace { grid, first: number, col: None };
                need!(around.cells.store(registers, operator, cell, from));
            }
            Op::Jump { target } => jump!(target),
            Op::JumpIf { operator, orders, left, right, target } => {
                if operator.is_equality() {
                    jump_if!(
                        need!(registers.are_equal(left, right)) == (operator == Operator::Equal),
                        target
                    );
                } else {
                    let (left, right) = (need!(registers.integer(left)), need!(registers.integer(right)));
                    jump_if!(orders >> (u8::from(left >= right) + u8::from(left > right)) & 1 == 1, target);
                }
            }
            Op::JumpIfTruth { truth, value, target } => {
                jump_if!((need!(registers.integer(value)) != 0) == truth, target);
            }
            Op::JumpIfInside { truth, row, col, target } => {
                let place = need!(Place::of(registers, row, Some(col)));
                jump_if!(place.index_in(need!(around.shape)).is_some() == truth, target);
            }
            Op::LoopStart(index) => {
                let has_passes = need!(around.start_loop(registers, index));
                jump_if!(!has_passes, around.code.loops[index as usize].exit);
            }
            Op::LoopNext { counter, end, step, body } => {
                let number = registers.word(counter);
                if number != registers.word(end) {
                    around.fuel.ration = need!(around.fuel.ration.checked_sub(1));
                    registers.set_word(counter, number + registers.word(step));
                    jump!(body);
                }
            }
            Op::LoopEnd(index) => {
                let counted = &around.code.loops[index as usize];
                need!((registers.word(counted.end) == registers.word(counted.last.register)).then_some(()));
            }
            Op::Pass { counter } => {
                around.fuel.ration = need!(around.fuel.ration.checked_sub(1));
                registers.set_word(counter, registers.word(counter) + 1);
            }
            Op::Call(index) => jump!(need!(around.call(registers, index, here!() as Address))),
            Op::Return => jump!(need!(around.leave(registers)) + 1),
            Op::NoteOrigin { variable, sources } => around.note_origin(variable, sources),
            Op::Push { .. } | Op::CheckLength { .. } | Op::Give(_) | Op::Receive(_) | Op::Release(_) => {
                need!(around.hand_over(registers, op));
            }
            Op::Measure { .. }
            | Op::Part { .. }
            | Op::NewList { .. }
            | Op::Pop { .. }
            | Op::TakeItem { .. }
            | Op::Length { .. }
            | Op::Task { .. }
            | Op::Leave(_)
            | Op::End => break,
        }
        go_on!(here!())
    }
    here!()
}

#[inline(always)]
fn binary(
    registers: &mut impl Bank,
    operator: Operator,
    to: Register,
    left: Register,
    right: Register,
) -> Option<()> {
    registers.replace_scalar(to, apply(operator, registers.integer(left)?, registers.integer(right)?)?.into())
}

#[cold]
#[inline(never)]
fn any_binary(
    registers: &mut impl Bank,
    operator: Operator,
    to: Register,
    left: Register,
    right: Register,
) -> Option<()> {
    binary(registers, operator, to, left, right)
}

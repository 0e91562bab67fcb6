//! The fast path of the ops: for values that are of the usual kind, cells that lie in reading order, and
//! nothing going wrong. At anything else it stops, having done nothing of that op, for `step` to take.

use super::arithmetic::apply;
use super::builtins::{BuiltinBody, builtin};
use super::fuel::MAX_PASSES;
use super::machine::Machine;
use super::op::{Address, Op, Register};
use super::state::State;
use super::value::{Scalar, ScriptValue, Texts, as_cell};
use crate::action::{Operator, Prefix};
use crate::engine::{Board, Target};
use crate::grid::{Cell, Region, Shape};

/// The registers and the grids, borrowed apart from the rest of the machine so that they stay at hand.
struct Operands<'a> {
    registers: &'a mut [ScriptValue],
    texts: &'a mut Texts,
    current: Option<&'a mut Board>,
    may_store_in_current: bool,
    /// The number, in reading order, of the last cell of the current grid that was overwritten; or 0.
    overwritten: usize,
}

impl Machine<'_> {
    /// Runs ops from `start` on, and returns the place of the first that it leaves alone.
    #[inline(never)]
    pub(super) fn run_quickly(&mut self, start: Address) -> Address {
        let (code, shape, mut at) = (self.code, self.current_shape(), start as usize);
        let State { current, variables, .. } = &mut *self.state;
        let operands = &mut Operands {
            registers: &mut variables.registers,
            texts: &mut variables.texts,
            current: current.board.as_mut().filter(|_| self.planner.is_none()),
            may_store_in_current: !self.is_followed,
            overwritten: 0,
        };
        let ops = &code.ops[..];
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
        loop {
            match *need!(ops.get(at)) {
                Op::Copy { to, from } => need!(operands.copy(to, from)),
                Op::Add { to, left, right } => need!(operands.binary(Operator::Plus, to, left, right)),
                Op::Subtract { to, left, right } => need!(operands.binary(Operator::Minus, to, left, right)),
                Op::Binary { operator, to, left, right } => need!(operands.binary(operator, to, left, right)),
                Op::Prefix { prefix, to, from } => {
                    let number = need!(operands.integer(from));
                    let result = if prefix == Prefix::Not {
                        (number == 0).into()
                    } else {
                        need!(number.checked_neg())
                    };
                    need!(operands.set_integer(to, result));
                }
                Op::Builtin { function, to, arguments: [one, other, _] } => {
                    let BuiltinBody::Integers(body) = builtin(function).body else { break };
                    let (one, other) = (need!(operands.integer(one)), need!(operands.integer(other)));
                    let shape =
                        need!(shape.or(builtin(function).effects.is_empty().then_some(Shape::square(1))));
                    need!(operands.set_integer(to, need!(body(one, other, shape).ok())));
                }
                Op::Side { lines, to, grid } => {
                    let shape = match need!(operands.registers.get(grid.index())) {
                        ScriptValue::Grid(named) => named.board.shape(),
                        ScriptValue::CurrentGrid => need!(shape),
                        _ => break,
                    };
                    need!(operands.set_integer(to, lines.count(shape) as i64));
                }
                Op::Load { to, grid, row, col } => need!(operands.load(to, grid, row, Some(col))),
                Op::LoadNth { to, grid, number } => need!(operands.load(to, grid, number, None)),
                Op::Store { operator, grid, row, col, from } => {
                    need!(operands.store(operator, grid, row, Some(col), from));
                }
                Op::StoreNth { operator, grid, number, from } => {
                    need!(operands.store(operator, grid, number, None, from));
                }
                Op::Jump { target } => {
                    at = target as usize;
                    continue;
                }
                Op::JumpIf { operator, orders, left, right, target } => {
                    if need!(operands.holds(operator, orders, left, right)) {
                        at = target as usize;
                        continue;
                    }
                    keep_the_branch();
                }
                Op::JumpIfTruth { truth, value, target } => {
                    if (need!(operands.integer(value)) != 0) == truth {
                        at = target as usize;
                        continue;
                    }
                    keep_the_branch();
                }
                Op::LoopStart(index) => {
                    let counted = &code.loops[index as usize];
                    let first = need!(operands.integer(counted.first.register));
                    let last = need!(operands.integer(counted.last.register));
                    let further = match need!(operands.integer(counted.step.register)) {
                        1 => need!(last.checked_sub(first)),
                        -1 => need!(first.checked_sub(last)),
                        _ => break,
                    };
                    let Ok(further) = u64::try_from(further) else {
                        at = counted.exit as usize;
                        continue;
                    };
                    need!((further < MAX_PASSES.min(self.fuel.left()) && self.fuel.ration > 0).then_some(()));
                    need!(operands.set_integer(counted.counter, first));
                    need!(operands.set_integer(counted.end, last));
                    self.fuel.ration -= 1;
                }
                Op::LoopNext { counter, end, step, body } => {
                    let number = need!(operands.integer(counter));
                    if number != need!(operands.integer(end)) {
                        let ration = need!(self.fuel.ration.checked_sub(1));
                        need!(operands.set_integer(counter, number + need!(operands.integer(step))));
                        (self.fuel.ration, at) = (ration, body as usize);
                        continue;
                    }
                }
                Op::LoopEnd(index) => {
                    let counted = &code.loops[index as usize];
                    need!(
                        (operands.integer(counted.end) == operands.integer(counted.last.register))
                            .then_some(())
                    );
                }
                Op::Pass { counter } => {
                    let ration = need!(self.fuel.ration.checked_sub(1));
                    need!(operands.set_integer(counter, need!(operands.integer(counter)) + 1));
                    self.fuel.ration = ration;
                }
                Op::Call(index) => {
                    let call = &code.calls[index as usize];
                    let function = &code.functions[call.function as usize];
                    need!(
                        (!self.frames.is_running(call.function) && self.monitor.check().is_ok())
                            .then_some(())
                    );
                    // No argument is a parameter of a function that is not running, so to copy some twice is harmless.
                    let mut pairs = function.parameters.iter().zip(&call.arguments);
                    need!(pairs.try_for_each(|(to, &from)| operands.copy(Register::of(to.id), from)));
                    self.frames.push(call.function, at as Address);
                    at = function.start as usize;
                    continue;
                }
                Op::Return => at = need!(self.frames.pop()) as usize,
                Op::Trace { variable, sources } => self.origins.trace(variable, code.sources_of(sources)),
                Op::Measure { .. } | Op::Release(_) | Op::Task { .. } | Op::Leave(_) | Op::End => break,
            }
            at += 1;
        }
        if let (Some(index), Some(shape)) = (operands.overwritten.checked_sub(1), shape) {
            current.note_overwritten(Region::cell(shape.position_of(index)));
        }
        at as Address
    }
}

/// Keeps a jump from becoming a conditional move, for which the next op would have to wait.
#[inline(always)]
fn keep_the_branch() {
    std::hint::black_box(());
}

impl Operands<'_> {
    #[inline(always)]
    fn integer(&self, register: Register) -> Option<i64> {
        if let ScriptValue::Integer(number) = self.registers.get(register.index())? {
            Some(*number)
        } else {
            None
        }
    }

    #[inline(always)]
    fn scalar(&self, register: Register) -> Option<Scalar> {
        self.registers.get(register.index())?.scalar()
    }

    #[inline(always)]
    fn set_integer(&mut self, register: Register, number: i64) -> Option<()> {
        self.set(register, ScriptValue::Integer(number))
    }

    #[inline(always)]
    fn set(&mut self, register: Register, value: ScriptValue) -> Option<()> {
        let place = self.registers.get_mut(register.index())?;
        matches!(place, ScriptValue::Integer(_) | ScriptValue::Text(_)).then(|| *place = value)
    }

    #[inline(always)]
    fn copy(&mut self, to: Register, from: Register) -> Option<()> {
        self.set(to, self.scalar(from)?.into())
    }

    #[inline(always)]
    fn binary(&mut self, operator: Operator, to: Register, left: Register, right: Register) -> Option<()> {
        self.set_integer(to, apply(operator, self.integer(left)?, self.integer(right)?)?)
    }

    #[inline(always)]
    fn holds(&self, operator: Operator, orders: u8, left: Register, right: Register) -> Option<bool> {
        if let (Some(left), Some(right)) = (self.integer(left), self.integer(right)) {
            return Some(orders >> (u8::from(left >= right) + u8::from(left > right)) & 1 == 1);
        }
        let are_equal = self.scalar(left)?.equals(self.scalar(right)?);
        operator.is_equality().then_some(are_equal == (operator == Operator::Equal))
    }

    #[inline(always)]
    fn load(&mut self, to: Register, grid: Register, first: Register, col: Option<Register>) -> Option<()> {
        let (first, col) =
            (self.integer(first)?, if let Some(col) = col { Some(self.integer(col)?) } else { None });
        let board = match self.registers.get_mut(grid.index())? {
            ScriptValue::Grid(named) => &mut named.board,
            ScriptValue::CurrentGrid => self.current.as_deref_mut()?,
            _ => return None,
        };
        let index = index_in(board.shape_in_order(), first, col)?;
        let cell = *board.stored_cells().get(index)?;
        match cell.plain() {
            Some(number) => self.set_integer(to, number),
            None => {
                let value = self.texts.scalar(board.palette().value(cell));
                self.set(to, value.into())
            }
        }
    }

    #[inline(always)]
    fn store(
        &mut self,
        operator: Option<Operator>,
        grid: Register,
        first: Register,
        col: Option<Register>,
        from: Register,
    ) -> Option<()> {
        let (first, col) =
            (self.integer(first)?, if let Some(col) = col { Some(self.integer(col)?) } else { None });
        let value = self.scalar(from)?;
        let board = match self.registers.get_mut(grid.index())? {
            ScriptValue::Grid(named) => {
                named.version = None;
                &mut named.board
            }
            ScriptValue::CurrentGrid if self.may_store_in_current => self.current.as_deref_mut()?,
            _ => return None,
        };
        let index = index_in(board.shape_in_order(), first, col)?;
        match (value, operator) {
            (Scalar::Integer(number), _) => {
                let cell = board.unshared_cells()?.get_mut(index)?;
                *cell = Cell::of_plain(match operator {
                    None => number,
                    Some(Operator::Plus) => cell.plain()?.checked_add(number)?,
                    Some(_) => cell.plain()?.checked_sub(number)?,
                })?;
            }
            (text, None) => *board.unshared_cells()?.get_mut(index)? = known_cell(board, self.texts, text)?,
            (_, Some(_)) => return None,
        }
        if grid == Register::CURRENT_GRID {
            self.overwritten = index + 1;
        }
        Some(())
    }
}

/// The cell for `text`, if `board` has had one like it.
#[inline(never)]
fn known_cell(board: &Board, texts: &Texts, text: Scalar) -> Option<Cell> {
    board.palette().find(as_cell(texts.value(text), board.spacing()))
}

/// The place in reading order of the cell that a script calls `[first, col]` or `[first]`.
#[inline(always)]
fn index_in(shape: Shape, first: i64, col: Option<i64>) -> Option<usize> {
    let index = |number: i64, count: usize| {
        let index = number.wrapping_sub(1).cast_unsigned();
        (index < count as u64).then_some(index as usize)
    };
    match col {
        Some(col) => Some(index(first, shape.rows)? * shape.cols + index(col, shape.cols)?),
        None => index(first, shape.area()),
    }
}

//! What each op does, for values of any kind, with every error. `--eager` uses only this.

use super::arithmetic::{apply, why_not};
use super::builtins::builtin;
use super::code::CountedLoop;
use super::error::RunError;
use super::fault::{Exit, Fault, Faultable, Flow};
use super::fuel::MAX_PASSES;
use super::list::{Items, ListItem};
use super::machine::Machine;
use super::op::{Address, Op, Register};
use super::scalar::{Scalar, as_cell};
use crate::action::{Operator, Prefix, Range};
use crate::base::progression::Progression;
use crate::grid::{Position, Region, Shape};
use crate::ir::{BuiltinId, Effects};
use crate::moves::position;

/// Why the machine has handed over to the runtime.
pub enum Pause {
    /// The op that it has come to is a task, or the end of a routine.
    Arrived,
    /// The op that it is at has overwritten this cell of the current grid, which is being followed.
    Stored(Position),
}

impl Machine<'_> {
    /// Runs ops from `at` on, and leaves `at` at the one that it pauses or fails at.
    #[inline]
    pub fn run(&mut self, at: &mut Address) -> Flow<Pause> {
        loop {
            if self.is_quick() {
                *at = self.run_quickly(*at, &mut ());
            }
            if matches!(self.code.ops[*at as usize], Op::Task { .. } | Op::End) {
                return Ok(Pause::Arrived);
            } else if let Some(cell) = self.step(at)? {
                return Ok(Pause::Stored(cell));
            }
        }
    }

    fn call_builtin(&mut self, function: BuiltinId, arguments: &[Register]) -> Faultable<ListItem> {
        let (function, has_integers) =
            (builtin(function), arguments.iter().all(|&it| self.whole(it).is_some()));
        match (function.of_integers, function.of_registers) {
            (Some(body), general) if has_integers || general.is_none() => {
                let (one, other) =
                    (self.integer(arguments[0])?, self.integer(arguments[arguments.len() - 1])?);
                let measures = function.effects.contains(Effects::MEASURES);
                let shape = if measures { self.shape(Register::CURRENT_GRID)? } else { Shape::square(1) };
                body(one, other, shape).map(ListItem::Integer)
            }
            (_, general) => general.expect("every function has a body")(self, arguments),
        }
    }

    /// Runs the op at `at`. After a store that is being followed, it stays there and returns the cell.
    #[inline(never)]
    pub(super) fn step(&mut self, at: &mut Address) -> Flow<Option<Position>> {
        self.submit_to_probe(*at)?;
        let (code, mut next, mut stored) = (self.code, *at + 1, None);
        match code.ops[*at as usize] {
            Op::Copy { to, from } => {
                let value = self.copy(from)?;
                self.assign(to, value)?;
            }
            Op::Add { to, left, right } => self.binary(Operator::Plus, to, left, right)?,
            Op::Subtract { to, left, right } => self.binary(Operator::Minus, to, left, right)?,
            Op::Binary { operator, to, left, right } => self.binary(operator, to, left, right)?,
            Op::Prefix { prefix: Prefix::Not, to, from } => self.set(to, self.integer(from)? == 0),
            Op::Prefix { prefix: Prefix::Negate, to, from } => {
                let number = self.integer(from)?;
                let overflow = || Fault::failed(RunError::Overflow { calculation: format!("-({number})") });
                self.set(to, number.checked_neg().ok_or_else(overflow)?);
            }
            Op::Builtin { function, count, to, arguments } => {
                let result = self.call_builtin(function, &arguments[..count.into()])?;
                self.set_item(to, result)?;
            }
            Op::Side { lines, to, grid } => {
                let shape = self.shape(grid)?;
                self.set(to, lines.count(shape) as i64);
            }
            Op::Load { to, grid, row, col } => self.load(to, grid, row, Some(col))?,
            Op::LoadNth { to, grid: list, number } if !self.is_grid(list) => {
                let item = self.nth_item(list, number)?;
                self.set_item(to, item)?;
            }
            Op::LoadNth { to, grid, number } => self.load(to, grid, number, None)?,
            Op::Store { operator, grid, row, col, from } => {
                stored = self.store(operator, grid, row, Some(col), from)?;
            }
            Op::StoreNth { operator, grid: list, number, from } if !self.is_grid(list) => {
                self.store_item(operator, list, number, from)?;
            }
            Op::StoreNth { operator, grid, number, from } => {
                stored = self.store(operator, grid, number, None, from)?;
            }
            Op::Measure { to, measure } => {
                let number = self.measure(&code.measures[measure as usize]);
                // The whole expression is to blame, as for any other op.
                let number = number.map_err(|fault| Box::new(Fault { sources: None, ..*fault }))?;
                let overflow = |_| Fault::failed(RunError::Overflow { calculation: number.to_string() });
                self.set(to, i64::try_from(number).map_err(overflow)?);
            }
            Op::Part { to, part } => {
                let part = self.copy_of(&code.parts[part as usize])?;
                self.set_item(to, ListItem::Grid(part))?;
            }
            Op::NewList { to, room } => {
                let items = Items::new(self.state.variables.ledger(), room as usize)?;
                self.set_item(to, ListItem::List(items.into()))?;
            }
            Op::Push { list, from } => {
                let item = self.item(from)?;
                self.items(list)?.push(item)?;
            }
            Op::Pop { is_first, to, list } => {
                let empty = || {
                    Fault::failed(RunError::EmptyList {
                        function: if is_first { "pop_first" } else { "pop" },
                    })
                };
                let item = self.items(list)?.pop(is_first).ok_or_else(empty)?;
                self.set_item(to, item)?;
            }
            Op::TakeItem { to, list, number } => {
                let index = self.index_in(list, number)?;
                let item = self.items(list)?.replace(index, 0.into())?;
                self.set_item(to, item)?;
            }
            Op::Length { to, list } => self.set(to, self.list(list)?.len() as i64),
            Op::CheckLength { list, length } => drop(self.list_of_length(list, length as usize)?),
            Op::Jump { target } => next = target,
            Op::JumpIf { operator, left, right, target, .. } => {
                if self.operate(operator, left, right)? != 0 {
                    next = target;
                }
            }
            Op::JumpIfTruth { truth, value, target } => {
                if (self.integer(value)? != 0) == truth {
                    next = target;
                }
            }
            Op::JumpIfInside { truth, row, col, target } => {
                let (row, col) = (self.integer(row)?, self.integer(col)?);
                if position(row, col, self.shape(Register::CURRENT_GRID)?).is_ok() == truth {
                    next = target;
                }
            }
            Op::LoopStart(index) => {
                let counted = &code.loops[index as usize];
                if !self.start_loop(counted, *at)? {
                    next = counted.exit;
                }
            }
            Op::LoopNext { counter, end, step, body } => {
                if self.next_pass([counter, end, step], *at)? {
                    next = body;
                }
            }
            Op::LoopEnd(index) => refuse_too_many(self.numbers_of(&code.loops[index as usize])?.count())?,
            Op::Pass { counter } => {
                self.count_pass_at(*at)?;
                self.set(counter, self.integer(counter)? + 1);
            }
            Op::Call(index) => {
                self.monitor.check()?;
                let call = &code.calls[index as usize];
                self.enter(call, *at)?;
                next = code.functions[call.function as usize].start;
            }
            Op::Give(from) => self.frames.result = Some(self.copy(from)?),
            Op::Return => next = self.leave() + 1,
            Op::Receive(None) => self.frames.result = None,
            Op::Receive(Some(to)) => {
                let result = self.frames.result.take().ok_or_else(|| Fault::failed(RunError::NoResult))?;
                self.assign(to, result)?;
            }
            Op::NoteOrigin { variable, sources } => {
                self.origins.note_origin(variable, code.sources_of(sources))
            }
            Op::Release(register) if self.state.variables.scalar(register).is_some() => {}
            Op::Release(register) => self.set(register, 0),
            Op::Leave(leave) => return Err(Exit::Leave(leave)),
            Op::Task { .. } | Op::End => unreachable!("`run` pauses before these"),
        }
        if stored.is_none() {
            *at = next;
        }
        Ok(stored)
    }

    fn binary(&mut self, operator: Operator, to: Register, left: Register, right: Register) -> Faultable<()> {
        if operator == Operator::Plus && self.as_list(left).is_some() {
            return self.join(to, left, right);
        }
        let number = self.operate(operator, left, right)?;
        self.set(to, number);
        Ok(())
    }

    /// For any operator but the `+` of two lists.
    pub fn operate(&mut self, operator: Operator, left: Register, right: Register) -> Faultable<i64> {
        let variables = &self.state.variables;
        if let (Some(left), Some(right)) = (variables.scalar(left), variables.scalar(right)) {
            return self.combine(operator, left, right);
        }
        let are_lists = self.as_list(left).is_some() && self.as_list(right).is_some();
        if are_lists && operator.opposite().is_some() {
            let (left, right) = (self.item(left)?, self.item(right)?);
            let order = self.order(&left, &right)? as i64;
            self.combine(operator, order.into(), 0.into())
        } else if operator.is_equality() {
            [left, right].into_iter().try_for_each(|side| self.need_set(side))?;
            let are_equal = self.is_grid(left) && self.is_grid(right) && self.are_same_grids(left, right)?;
            Ok((are_equal == (operator == Operator::Equal)).into())
        } else if self.as_list(left).is_some() && operator.takes_lists() {
            Err(self.wrong_kind("a list", right))
        } else {
            self.integer(left).and(self.integer(right))
        }
    }

    fn combine(&self, operator: Operator, left: Scalar, right: Scalar) -> Faultable<i64> {
        match (left, right) {
            (Scalar::Integer(left), Scalar::Integer(right)) => {
                apply(operator, left, right).ok_or_else(|| Fault::failed(why_not(operator, left, right)))
            }
            _ if operator.is_equality() => Ok((left.equals(right) == (operator == Operator::Equal)).into()),
            (text @ Scalar::Text(_), _) | (_, text) => Err(self.not_a_number(text)),
        }
    }

    fn place(&mut self, grid: Register, first: Register, col: Option<Register>) -> Faultable<Position> {
        if let (Some(place), None) = (self.as_list(first), col) {
            return self.position_of(grid, &ListItem::List(place.clone()));
        }
        let (first, col) = (self.integer(first)?, col.map(|col| self.integer(col)).transpose()?);
        self.position(grid, first, col)
    }

    fn cell(&mut self, grid: Register, at: Position) -> Faultable<Scalar> {
        let monitor = self.monitor;
        let (board, texts) = self.board(grid)?;
        let cell = board.cell(at, monitor)?;
        Ok(texts.scalar(board.palette().value(cell)))
    }

    fn load(
        &mut self,
        to: Register,
        grid: Register,
        first: Register,
        col: Option<Register>,
    ) -> Faultable<()> {
        let at = self.place(grid, first, col)?;
        let value = self.cell(grid, at)?;
        self.set(to, value);
        Ok(())
    }

    /// Returns the cell, if somebody must be told of it.
    fn store(
        &mut self,
        operator: Option<Operator>,
        grid: Register,
        first: Register,
        col: Option<Register>,
        from: Register,
    ) -> Faultable<Option<Position>> {
        let (at, mut value, monitor) = (self.place(grid, first, col)?, self.scalar(from)?, self.monitor);
        // The cell is there, so what said where it is has no part in a failure.
        let blameless = |fault: Box<Fault>| fault.because_of([]);
        if let Some(operator) = operator {
            let old = self.cell(grid, at)?;
            value = self.combine(operator, old, value).map_err(blameless)?.into();
        }
        self.state.variables.claim(grid).map_err(|error| blameless(Fault::failed(error)))?;
        let (board, texts) = self.board(grid)?;
        let cell = board.intern(as_cell(texts.value(value), board.spacing()));
        board.set_cell(at, cell, monitor)?;
        if grid != Register::CURRENT_GRID {
            return Ok(None);
        }
        self.state.current.note_overwritten(Region::cell(at));
        Ok(self.is_followed.then_some(at))
    }

    fn nth_item(&self, list: Register, number: Register) -> Faultable<ListItem> {
        let items = self.as_list(list).ok_or_else(|| self.wrong_kind("a list or a grid", list))?;
        Ok(items.get(self.index_in(list, number)?).expect("the index has been checked").clone())
    }

    fn store_item(
        &mut self,
        operator: Option<Operator>,
        list: Register,
        number: Register,
        from: Register,
    ) -> Faultable<()> {
        let (old, given) = (self.nth_item(list, number)?, self.item(from)?);
        let item = match (operator, old, given) {
            (None, _, given) => given,
            (Some(Operator::Plus), ListItem::List(old), _) => {
                return self.join_to_item(list, number, old, from);
            }
            (Some(operator), old, _) => {
                let old = old.scalar().ok_or_else(|| self.wrong_item("a number", &old))?;
                self.combine(operator, old, self.scalar(from)?)?.into()
            }
        };
        let index = self.index_in(list, number)?;
        self.items(list)?.replace(index, item).map(drop)
    }

    pub(super) fn numbers_of(&self, counted: &CountedLoop) -> Faultable<Progression> {
        self.progression(&Range { first: counted.first, last: counted.last, step: Some(counted.step) })
    }

    /// Says whether the loop has a pass.
    fn start_loop(&mut self, counted: &CountedLoop, at: Address) -> Faultable<bool> {
        let numbers = self.numbers_of(counted)?;
        let passes = self.allow_passes(numbers.count(), counted.may_end_early)?;
        if passes > 0 {
            self.count_pass_at(at)?;
            self.set(counted.counter, numbers.first);
            self.set(counted.end, numbers.at(passes - 1));
        }
        Ok(passes > 0)
    }

    /// Steps the counter of the [`Op::LoopNext`] at `at`, and says whether there is another pass.
    #[inline(always)]
    pub fn next_pass(&mut self, [counter, end, step]: [Register; 3], at: Address) -> Faultable<bool> {
        let number = self.integer(counter)?;
        let goes_on = number != self.integer(end)?;
        if goes_on {
            self.count_pass_at(at)?;
            self.set(counter, number + self.integer(step)?);
        }
        Ok(goes_on)
    }

    /// How many of a loop's `passes` may run one by one. Unless it may end early, that is all or a failure.
    pub fn allow_passes(&mut self, passes: u128, may_end_early: bool) -> Faultable<u64> {
        if !may_end_early {
            self.fuel.expect(passes).map_err(Fault::failed)?;
            refuse_too_many(passes)?;
        }
        Ok(passes.min(MAX_PASSES.into()) as u64)
    }

    /// Counts a pass that is about to start, and looks out for a stop.
    #[inline]
    pub fn count_pass(&mut self) -> Faultable<()> {
        self.fuel.burn().map_err(Fault::failed)?;
        Ok(self.monitor.check()?)
    }

    /// [`Self::count_pass`] for the loop around the op at `at`, which also reports its progress.
    #[inline]
    pub fn count_pass_at(&mut self, at: Address) -> Faultable<()> {
        self.report_progress(at);
        self.count_pass()
    }
}

fn refuse_too_many(passes: u128) -> Faultable<()> {
    if passes > MAX_PASSES.into() { Err(Fault::failed(RunError::TooManyPasses { passes })) } else { Ok(()) }
}

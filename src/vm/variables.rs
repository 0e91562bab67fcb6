//! The registers, and the limit on the grids in them.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::code::{Code, Constant};
use super::error::RunError;
use super::ledger::Ledger;
use super::list::{List, ListItem};
use super::op::Register;
use super::registers::{Bank, Registers};
use super::scalar::{Scalar, Texts};
use super::value::ScriptValue;
use super::version::Version;
use crate::engine::{Board, Target};
use crate::grid::{Cell, SplitMix64, Value};
use crate::ir::VariableId;

/// In all named grids together. Names that share their cells count once.
const MAX_NAMED_CELLS: usize = if cfg!(test) { 100_000 } else { 200_000_000 };

#[derive(Clone, Debug)]
pub struct Variables {
    /// A grid enters or leaves one only through [`Self::put`].
    pub(super) registers: Registers,
    /// How many variables there are. The registers after theirs belong to the program that is running.
    count: usize,
    /// How many registers there are in all.
    in_use: u32,
    /// Of all named grids, as if none were shared.
    named_cells: usize,
    /// It is made with the first list, so that runs which start from copies of one state each have their own.
    pub(super) ledger: Option<Arc<Ledger>>,
    pub texts: Texts,
    /// For `random`. Each `drawn` block starts it anew.
    pub random: SplitMix64,
}

/// All of a variable that a block which uses it depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fingerprint {
    Scalar(Option<Scalar>),
    Version(u64),
}

impl Default for Variables {
    fn default() -> Self {
        let (mut registers, texts, random): (Registers, _, _) = Default::default();
        registers.replace(Register::CURRENT_GRID, ScriptValue::CurrentGrid);
        Self { registers, count: 0, in_use: 1, named_cells: 0, ledger: None, texts, random }
    }
}

impl Variables {
    pub fn ids(&self) -> impl Iterator<Item = VariableId> + use<> {
        (0..self.count as u32).map(VariableId)
    }

    /// Keeps or makes registers for `count` variables, and for nothing else.
    pub fn resize(&mut self, count: usize) {
        let kept = Register::of(VariableId(count.min(self.count) as u32));
        (kept.0..self.in_use).for_each(|register| self.set(Register(register), 0));
        (self.count, self.in_use) = (count, Register::of(VariableId(count as u32)).0);
        self.registers.fit(self.in_use as usize);
    }

    /// Makes the registers that `code` needs.
    pub(super) fn load(&mut self, code: &Code) {
        self.resize(code.variables);
        self.registers.fit(self.in_use as usize + code.constants.len());
        for constant in &code.constants {
            let value = match constant {
                Constant::Integer(number) => Scalar::Integer(*number),
                Constant::Text(text) => self.texts.scalar(Value::Text(text)),
            };
            self.set(Register(self.in_use), value);
            self.in_use += 1;
        }
    }

    #[inline]
    pub fn get(&self, register: Register) -> Cow<'_, ScriptValue> {
        self.registers.value(register)
    }

    #[inline(always)]
    pub fn scalar(&self, register: Register) -> Option<Scalar> {
        self.registers.scalar(register)
    }

    /// Its value, unless that is a scalar.
    #[inline(always)]
    pub(super) fn held(&self, register: Register) -> Option<&ScriptValue> {
        self.registers.held(register)
    }

    /// What `register` holds, for a message.
    pub fn shown(&self, register: Register) -> String {
        match &*self.get(register) {
            ScriptValue::List(list) => self.shown_item(&ListItem::List(list.clone())),
            ScriptValue::Unset => "no value".to_owned(),
            other => other.scalar().map_or_else(|| "a grid".to_owned(), |value| self.texts.shown(value)),
        }
    }

    /// `item` as a script would write it, for a message. A long list is cut short.
    pub fn shown_item(&self, item: &ListItem) -> String {
        let mut text = String::new();
        self.show(item, &mut text);
        text
    }

    fn show(&self, item: &ListItem, text: &mut String) {
        const ENOUGH: usize = 40;
        let ListItem::List(list) = item else {
            return *text +=
                &item.scalar().map_or_else(|| "a grid".to_owned(), |value| self.texts.shown(value));
        };
        text.push('[');
        for (index, item) in list.iter().enumerate() {
            *text += if index > 0 { ", " } else { "" };
            if text.len() > ENOUGH {
                *text += "...";
                break;
            }
            self.show(item, text);
        }
        text.push(']');
    }

    pub(super) fn ledger(&mut self) -> &Arc<Ledger> {
        self.ledger.get_or_insert_default()
    }

    #[inline]
    pub(super) fn list_mut(&mut self, register: Register) -> Option<&mut List> {
        if let Some(ScriptValue::List(list)) = self.registers.held_mut(register) { Some(list) } else { None }
    }

    pub(super) fn put(&mut self, register: Register, value: ScriptValue) {
        self.named_cells += cells_in(&value);
        self.named_cells -= self.registers.replace(register, value).as_ref().map_or(0, cells_in);
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: impl Into<Scalar>) {
        let value = value.into();
        if self.registers.replace_scalar(register, value).is_none() {
            std::hint::cold_path();
            self.put(register, value.into());
        }
    }

    pub fn set_grid(&mut self, variable: VariableId, board: Board) -> Result<(), RunError> {
        self.assign(Register::of(variable), board.into())
    }

    /// [`Self::put`] for a value that may be one grid too many.
    #[inline]
    pub(super) fn assign(&mut self, register: Register, value: ScriptValue) -> Result<(), RunError> {
        let is_grid = matches!(value, ScriptValue::Grid(_));
        self.put(register, value);
        if is_grid { self.check_limit() } else { Ok(()) }
    }

    /// Frees the grids of names that have gone out of scope.
    pub fn release(&mut self, grids: &[VariableId]) {
        grids.iter().for_each(|&grid| self.set(Register::of(grid), 0));
    }

    pub fn unset(&mut self, variable: VariableId) {
        self.put(Register::of(variable), ScriptValue::Unset);
    }

    /// The grid in `register`, to read.
    #[inline]
    pub fn board(&mut self, register: Register) -> Option<&mut Board> {
        self.board_and_texts(register).map(|(board, _)| board)
    }

    #[inline]
    pub(super) fn board_and_texts(&mut self, register: Register) -> Option<(&mut Board, &mut Texts)> {
        let Some(ScriptValue::Grid(grid)) = self.registers.held_mut(register) else { return None };
        Some((&mut grid.board, &mut self.texts))
    }

    /// Makes ready to write the grid in `register`, if that has one, which then counts as cells of its own.
    pub(super) fn claim(&mut self, register: Register) -> Result<(), RunError> {
        let Some(ScriptValue::Grid(grid)) = self.registers.held_mut(register) else { return Ok(()) };
        grid.version = Version::default();
        if std::mem::replace(&mut grid.is_written, true) {
            return Ok(());
        }
        self.check_limit().inspect_err(|_| {
            if let Some(ScriptValue::Grid(grid)) = self.registers.held_mut(register) {
                grid.is_written = false;
            }
        })
    }

    pub fn fingerprint(&self, variable: VariableId) -> Fingerprint {
        match &*self.get(Register::of(variable)) {
            ScriptValue::Grid(grid) => Fingerprint::Version(grid.version.get()),
            ScriptValue::List(list) => Fingerprint::Version(list.version()),
            other => Fingerprint::Scalar(other.scalar()),
        }
    }

    /// Of all named grids, as if none were shared.
    pub fn named_cells(&self) -> usize {
        self.named_cells
    }

    pub fn list_bytes(&self) -> usize {
        self.ledger.as_ref().map_or(0, |ledger| ledger.bytes())
    }

    /// About how many bytes its grids and lists hold.
    pub fn size(&self) -> usize {
        self.distinct_cells() * size_of::<Cell>() + self.list_bytes()
    }

    fn distinct_cells(&self) -> usize {
        let mut seen = FxHashSet::default();
        let is_distinct = |value: &&ScriptValue| {
            let ScriptValue::Grid(grid) = value else { return false };
            grid.is_written || grid.board.shared_address().is_none_or(|address| seen.insert(address))
        };
        (0..self.in_use).filter_map(|it| self.held(Register(it))).filter(is_distinct).map(cells_in).sum()
    }

    fn check_limit(&self) -> Result<(), RunError> {
        match (self.named_cells > MAX_NAMED_CELLS).then(|| self.distinct_cells()) {
            Some(cells) if cells > MAX_NAMED_CELLS => Err(RunError::TooManyNamedCells { cells }),
            _ => Ok(()),
        }
    }
}

#[inline]
fn cells_in(value: &ScriptValue) -> usize {
    if let ScriptValue::Grid(grid) = value { grid.board.shape().area() } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Evaluator;
    use crate::grid::{Grid, Shape};

    #[test]
    fn shared_grids_count_once_until_one_is_written() {
        let (mut variables, grid) = (Variables::default(), Arc::new(Grid::numbered(Shape::square(200))));
        let copy = || Board::from_shared(Arc::clone(&grid), Evaluator::Lazy);
        variables.resize(5);
        variables.ids().for_each(|id| variables.set_grid(id, copy()).unwrap());
        let [first, second] = [0, 1].map(VariableId);
        assert!(variables.claim(Register::of(first)).is_ok());
        let refused = variables.claim(Register::of(second));
        assert!(matches!(refused, Err(RunError::TooManyNamedCells { cells: 120_000 })));
        variables.release(&[first]);
        assert!(variables.set_grid(first, copy()).is_ok());
    }
}

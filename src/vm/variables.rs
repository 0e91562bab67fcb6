//! The registers, and the limit on the grids in them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::code::{Code, Constant};
use super::error::RunError;
use super::op::Register;
use super::value::{NamedGrid, Scalar, ScriptValue, Texts};
use crate::engine::{Board, Target};
use crate::grid::{Cell, Grid, SplitMix64, Value};
use crate::ir::VariableId;

/// In all named grids together. Names that share their cells count once.
const MAX_NAMED_CELLS: usize = if cfg!(test) { 100_000 } else { 200_000_000 };

/// A program that needs fewer still gets this many, for which the fast path has a loop of its own.
pub(super) const FEWEST_REGISTERS: usize = 256;

#[derive(Clone, Debug)]
pub struct Variables {
    /// A grid enters or leaves one only through [`Self::put`].
    pub(super) registers: Vec<ScriptValue>,
    /// How many variables there are. The registers after theirs belong to the program that is running.
    count: usize,
    /// Of all named grids, as if none were shared.
    named_cells: usize,
    pub texts: Texts,
    /// For `random`. Each `drawn` block starts it anew.
    pub random: SplitMix64,
}

impl Default for Variables {
    fn default() -> Self {
        let (texts, random) = Default::default();
        Self { registers: vec![ScriptValue::CurrentGrid], count: 0, named_cells: 0, texts, random }
    }
}

impl Variables {
    pub fn ids(&self) -> impl Iterator<Item = VariableId> + use<> {
        (0..self.count as u32).map(VariableId)
    }

    /// Keeps or makes registers for `count` variables, and for nothing else.
    pub fn resize(&mut self, count: usize) {
        let kept = Register::of(VariableId(count.min(self.count) as u32)).index();
        self.named_cells -= self.registers.drain(kept..).map(|value| cells_in(&value)).sum::<usize>();
        self.registers.resize(Register::of(VariableId(count as u32)).index(), ScriptValue::default());
        self.count = count;
    }

    /// Makes the registers that `code` needs.
    pub(super) fn load(&mut self, code: &Code) {
        self.resize(code.variables);
        self.registers.extend(code.constants.iter().map(|constant| match constant {
            Constant::Integer(number) => ScriptValue::Integer(*number),
            Constant::Text(text) => self.texts.scalar(Value::Text(text)).into(),
        }));
        self.registers.resize(self.registers.len().max(FEWEST_REGISTERS), ScriptValue::default());
    }

    #[inline]
    pub fn get(&self, register: Register) -> &ScriptValue {
        &self.registers[register.index()]
    }

    /// What `register` holds, for a message.
    pub fn shown(&self, register: Register) -> String {
        self.get(register).scalar().map_or_else(|| "a grid".to_owned(), |value| self.texts.shown(value))
    }

    /// Gives `register` another value, and returns the one that it had.
    #[inline]
    pub(super) fn put(&mut self, register: Register, value: ScriptValue) -> ScriptValue {
        self.named_cells += cells_in(&value);
        let old = std::mem::replace(&mut self.registers[register.index()], value);
        self.named_cells -= cells_in(&old);
        old
    }

    #[inline]
    pub fn set(&mut self, register: Register, value: impl Into<Scalar>) {
        self.put(register, value.into().into());
    }

    pub fn set_grid(&mut self, variable: VariableId, grid: Arc<Grid>) -> Result<(), RunError> {
        self.put(Register::of(variable), ScriptValue::Grid(Box::new(NamedGrid::new(grid))));
        self.check_limit()
    }

    /// Frees the grids of names that have gone out of scope.
    pub fn release(&mut self, grids: &[VariableId]) {
        grids.iter().for_each(|&grid| self.set(Register::of(grid), 0));
    }

    /// The grid in `register`, to read.
    #[inline]
    pub fn board(&mut self, register: Register) -> Option<&mut Board> {
        self.board_and_texts(register).map(|(board, _)| board)
    }

    #[inline]
    pub(super) fn board_and_texts(&mut self, register: Register) -> Option<(&mut Board, &mut Texts)> {
        let ScriptValue::Grid(grid) = &mut self.registers[register.index()] else { return None };
        Some((&mut grid.board, &mut self.texts))
    }

    /// Makes ready to write the grid in `register`, if that has one, which then counts as cells of its own.
    pub(super) fn claim(&mut self, register: Register) -> Result<(), RunError> {
        let ScriptValue::Grid(grid) = &mut self.registers[register.index()] else { return Ok(()) };
        grid.version = None;
        let Some(shared) = grid.shares.take() else { return Ok(()) };
        self.check_limit().inspect_err(|_| {
            if let ScriptValue::Grid(grid) = &mut self.registers[register.index()] {
                grid.shares = Some(shared);
            }
        })
    }

    /// The value of `variable`, or the version of its grid: what a block that uses it depends on.
    pub fn fingerprint(&mut self, variable: VariableId) -> Scalar {
        match &mut self.registers[Register::of(variable).index()] {
            ScriptValue::Grid(grid) => Scalar::Integer(grid.version().cast_signed()),
            other => other.scalar().unwrap_or(Scalar::Integer(0)),
        }
    }

    /// Of all named grids, as if none were shared.
    pub fn named_cells(&self) -> usize {
        self.named_cells
    }

    /// About how many bytes its grids hold.
    pub fn size(&self) -> usize {
        self.distinct_cells() * size_of::<Cell>()
    }

    fn distinct_cells(&self) -> usize {
        let mut seen = FxHashSet::default();
        let is_distinct = |value: &&ScriptValue| matches!(value, ScriptValue::Grid(grid) if grid.shares.is_none_or(|shared| seen.insert(shared)));
        self.registers.iter().filter(is_distinct).map(cells_in).sum()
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
    use crate::grid::Shape;

    #[test]
    fn shared_grids_count_once_until_one_is_written() {
        let (mut variables, grid) = (Variables::default(), Arc::new(Grid::numbered(Shape::square(200))));
        variables.resize(5);
        variables.ids().for_each(|id| variables.set_grid(id, Arc::clone(&grid)).unwrap());
        let [first, second] = [0, 1].map(VariableId);
        assert!(variables.claim(Register::of(first)).is_ok());
        let refused = variables.claim(Register::of(second));
        assert!(matches!(refused, Err(RunError::TooManyNamedCells { cells: 120_000 })));
        variables.release(&[first]);
        assert!(variables.set_grid(first, grid).is_ok());
    }
}

//! What a run changes, and a REPL keeps from one entry to the next.

use super::Settings;
use crate::engine::{Board, Plan, Tally};
use crate::grid::{Grid, Region, Shape};
use crate::syntax::{Slot, Span};

#[derive(Clone, Debug, Default)]
pub struct State {
    pub board: Option<Board>,
    /// The value of each name.
    pub(super) slots: Vec<i64>,
    /// The last search's winning order, counting from 0.
    pub(super) order: Option<Vec<usize>>,
    /// The shape that the grid was made with, and the last statement that swapped its sides.
    pub(super) first_shape: Option<Shape>,
    pub(super) last_swap: Option<Span>,
    /// What the moves on grids before this one cost.
    pub(super) earlier: Tally,
    pub search_nodes: u64,
    /// These let a REPL tell what an entry did.
    pub grids_made: u64,
    pub last_fill: Option<Region>,
    /// Whether the last `if` to finish ran one of its blocks.
    pub last_if_held: bool,
}

impl State {
    pub fn set(&mut self, slot: Slot, value: i64) {
        self.slots.resize(self.slots.len().max(slot.index() + 1), 0);
        self.slots[slot.index()] = value;
    }

    pub fn set_grid(&mut self, grid: Grid, settings: &Settings) {
        self.earlier = self.tally();
        (self.first_shape, self.last_swap, self.last_fill) = (Some(grid.shape), None, None);
        self.grids_made += 1;
        let log = settings.logs_moves.then(|| Plan::new(grid.shape));
        self.board.insert(Board::new(grid, settings.evaluator)).log = log;
    }

    /// What all the moves so far cost.
    pub fn tally(&self) -> Tally {
        self.earlier + self.board.as_ref().map(Board::tally).unwrap_or_default()
    }
}

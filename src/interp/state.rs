//! What a run changes, and a REPL keeps from one entry to the next.

use crate::engine::{Board, Tally, Target};
use crate::grid::Shape;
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
}

impl State {
    pub fn set(&mut self, slot: Slot, value: i64) {
        self.slots.resize(self.slots.len().max(slot.index() + 1), 0);
        self.slots[slot.index()] = value;
    }

    /// Makes `board` the grid.
    pub fn replace_board(&mut self, board: Option<Board>) {
        self.earlier = self.tally();
        (self.first_shape, self.last_swap) = (board.as_ref().map(Board::shape), None);
        self.board = board;
    }

    /// What all the moves so far cost.
    pub fn tally(&self) -> Tally {
        self.earlier + self.board.as_ref().map(Board::tally).unwrap_or_default()
    }
}

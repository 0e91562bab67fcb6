//! Plain values for a grid's cells.
//!
//! A value's rank says how plain it is. Ranks start at 1 where the range has room above it for the
//! whole grid, and otherwise at the range's lowest number; they run upward and wrap around.

use crate::grid::SplitMix64;
use crate::problem::dice::shuffle;
use crate::problem::record::Cells;

/// A way to give every cell of a grid one of the plainest values.
#[derive(Clone, Copy, Debug)]
pub enum Numbering {
    ReadingOrder,
    /// Smaller cells stay smaller, and equal ones are told apart.
    KeepingOrder,
    /// Smaller cells stay smaller, and equal ones stay equal.
    KeepingTies,
    Shuffled {
        seed: u64,
    },
}

impl Cells {
    pub(super) fn ranks(&self) -> Vec<u64> {
        let (rungs, first) = (self.rungs(), self.plainest_rung());
        let rank = |&value: &i64| ((u128::from(self.ladder.rung_of(value)) + rungs - first) % rungs) as u64;
        self.values.iter().map(rank).collect()
    }

    pub(super) fn value_of_rank(&self, rank: u64) -> i64 {
        self.ladder.at(((self.plainest_rung() + u128::from(rank)) % self.rungs()) as u64)
    }

    pub(super) fn renumber(&mut self, numbering: Numbering) {
        let mut cells: Vec<usize> = (0..self.values.len()).collect();
        match numbering {
            Numbering::ReadingOrder => {}
            Numbering::KeepingOrder | Numbering::KeepingTies => cells.sort_by_key(|&cell| self.values[cell]),
            Numbering::Shuffled { seed } => shuffle(&mut cells, &mut SplitMix64::new(seed)),
        }
        let keeps_ties = matches!(numbering, Numbering::KeepingTies);
        let old = self.values.clone();
        for (rank, group) in cells.chunk_by(|&one, &other| keeps_ties && old[one] == old[other]).enumerate() {
            let value = self.value_of_rank(rank as u64);
            group.iter().for_each(|&cell| self.values[cell] = value);
        }
    }

    fn rungs(&self) -> u128 {
        u128::from(self.ladder.top) + 1
    }

    fn plainest_rung(&self) -> u128 {
        let first_positive = u128::from(self.ladder.rung_of(0)) + u128::from(self.ladder.at(0) <= 0);
        let has_room = first_positive + self.values.len() as u128 <= self.rungs();
        if has_room && self.alphabet.is_none() { first_positive } else { 0 }
    }
}

//! Which of two inputs is easier to work by hand, and the plain values that make a grid so.
//!
//! A cell's rank says how plain its value is. Ranks start at 1 where the range has room above it
//! for the whole grid, and otherwise at the range's lowest number; they run upward and wrap around.

use crate::problem::draw::Dice;
use crate::problem::record::{Record, RecordEntry, RecordedGrid};

/// Less is simpler. The fields are compared in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    count: usize,
    /// Of the named numbers, the codes and the numbers in labels.
    magnitude: u128,
    /// Cells that equal another of their grid, and so cannot be followed through a move.
    repeats: usize,
    cell_ranks: u128,
    /// Cells that are lower than the one before.
    descents: usize,
}

impl Complexity {
    pub fn of(record: &Record) -> Self {
        let magnitude = |value: &i64| u128::from(value.unsigned_abs());
        let mut total = Self { count: record.count(), ..Self::default() };
        for entry in &record.entries {
            match entry {
                RecordEntry::Number(number) => total.magnitude += magnitude(&number.value),
                RecordEntry::Moves(moves) => {
                    total.magnitude += moves.values.iter().map(magnitude).sum::<u128>()
                }
                RecordEntry::Grid(cells) => {
                    let mut ranks = cells.ranks();
                    total.descents += ranks.windows(2).filter(|pair| pair[0] > pair[1]).count();
                    total.cell_ranks += ranks.iter().copied().map(u128::from).sum::<u128>();
                    ranks.sort_unstable();
                    total.repeats += ranks.windows(2).filter(|pair| pair[0] == pair[1]).count();
                }
                RecordEntry::Text(_)
                | RecordEntry::PassStart(_)
                | RecordEntry::PassEnd
                | RecordEntry::LineStart
                | RecordEntry::LineEnd => {}
            }
        }
        total
    }
}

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

impl RecordedGrid {
    pub(super) fn ranks(&self) -> Vec<u64> {
        let (count, first) = (self.choice_count(), self.plainest_index());
        let rank = |&value: &i64| ((u128::from(self.choices.index_of(value)) + count - first) % count) as u64;
        self.values.iter().map(rank).collect()
    }

    pub(super) fn value_of_rank(&self, rank: u64) -> i64 {
        self.choices.at(((self.plainest_index() + u128::from(rank)) % self.choice_count()) as u64)
    }

    pub(super) fn renumber(&mut self, numbering: Numbering) {
        let mut cells: Vec<usize> = (0..self.values.len()).collect();
        match numbering {
            Numbering::ReadingOrder => {}
            Numbering::KeepingOrder | Numbering::KeepingTies => cells.sort_by_key(|&cell| self.values[cell]),
            Numbering::Shuffled { seed } => Dice::new(seed).shuffle(&mut cells),
        }
        let keeps_ties = matches!(numbering, Numbering::KeepingTies);
        let old = self.values.clone();
        for (rank, group) in cells.chunk_by(|&one, &other| keeps_ties && old[one] == old[other]).enumerate() {
            let value = self.value_of_rank(rank as u64);
            group.iter().for_each(|&cell| self.values[cell] = value);
        }
    }

    fn choice_count(&self) -> u128 {
        u128::from(self.choices.top) + 1
    }

    fn plainest_index(&self) -> u128 {
        let first_positive = u128::from(self.choices.index_of(0)) + u128::from(self.choices.at(0) <= 0);
        let has_room = first_positive + self.values.len() as u128 <= self.choice_count();
        if has_room && self.alphabet.is_none() { first_positive } else { 0 }
    }
}

//! Which of two inputs is easier to work by hand.

use crate::problem::record::{Entry, Record};

/// Less is simpler. The fields are compared in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    count: usize,
    /// Of the named numbers and the codes.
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
                Entry::Number(number) => total.magnitude += magnitude(&number.value),
                Entry::Codes(codes) => total.magnitude += codes.values.iter().map(magnitude).sum::<u128>(),
                Entry::Grid(cells) => {
                    let mut ranks = cells.ranks();
                    total.descents += ranks.windows(2).filter(|pair| pair[0] > pair[1]).count();
                    total.cell_ranks += ranks.iter().copied().map(u128::from).sum::<u128>();
                    ranks.sort_unstable();
                    total.repeats += ranks.windows(2).filter(|pair| pair[0] == pair[1]).count();
                }
                Entry::PassStart(_) | Entry::PassEnd => {}
            }
        }
        total
    }
}

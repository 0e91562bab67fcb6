//! Rearrangements of a grid's cells.

use crate::base::memory::{reserve, room_for};
use crate::base::monitor::{Monitor, Stop};

/// Where a cell comes in reading order. [`super::MAX_CELLS`] keeps it within 32 bits.
pub type CellIndex = u32;

/// One cell's contents going to another cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Transfer {
    pub to: CellIndex,
    pub from: CellIndex,
}

/// A rearrangement of cells, stored as its cycles, so that its size and cost are those of the
/// cells that move and a power of it costs no more than the permutation itself.
///
/// Within a cycle, each cell receives the contents of the next one, and the last those of the
/// first. Each cycle starts at its lowest cell and cycles are sorted by it, so equal rearrangements
/// compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Permutation {
    /// The cycles, one after another.
    cells: Vec<CellIndex>,
    /// Where each cycle ends in `cells`.
    ends: Vec<u32>,
}

impl Permutation {
    /// The permutation that brings the contents of `sources[i]` to cell `i`.
    pub fn of_sources(mut sources: Vec<CellIndex>, monitor: &Monitor) -> Result<Self, Stop> {
        let moved = (0..).zip(&sources).filter(|(cell, source)| cell != *source).count();
        let mut permutation = Self { cells: room_for(moved)?, ends: Vec::new() };
        for start in 0..sources.len() as CellIndex {
            let mut at = start;
            // A visited cell is made its own source, which also skips the cells that stay.
            while sources[at as usize] != at {
                monitor.check()?;
                permutation.cells.push(at);
                at = std::mem::replace(&mut sources[at as usize], at);
            }
            if permutation.cells.len() as u32 > permutation.ends.last().copied().unwrap_or(0) {
                reserve(&mut permutation.ends, 1)?;
                permutation.ends.push(permutation.cells.len() as u32);
            }
        }
        Ok(permutation)
    }

    /// The permutation made of `transfers`, which must give each cell they empty a new content.
    pub fn of_transfers(mut transfers: Vec<Transfer>, monitor: &Monitor) -> Result<Self, Stop> {
        transfers.sort_unstable();
        let rank = |cell: CellIndex| transfers.partition_point(|other| other.to < cell) as CellIndex;
        let mut permutation =
            Self::of_sources(transfers.iter().map(|one| rank(one.from)).collect(), monitor)?;
        for cell in &mut permutation.cells {
            *cell = transfers[*cell as usize].to;
        }
        Ok(permutation)
    }

    /// The permutation in which each of `cells`, which all differ, receives the contents of the next.
    pub fn of_cycle(mut cells: Vec<CellIndex>) -> Self {
        if cells.len() < 2 {
            return Self::default();
        }
        let lowest = (0..cells.len()).min_by_key(|&place| cells[place]).unwrap_or(0);
        cells.rotate_left(lowest);
        Self { ends: vec![cells.len() as u32], cells }
    }

    /// The permutation that undoes it.
    pub fn inverse(&self) -> Result<Self, Stop> {
        let mut inverse = Self { cells: room_for(self.cells.len())?, ends: room_for(self.ends.len())? };
        inverse.ends.extend(&self.ends);
        for cycle in self.cycles() {
            inverse.cells.push(cycle[0]);
            inverse.cells.extend(cycle[1..].iter().rev());
        }
        Ok(inverse)
    }

    /// How many cells end up somewhere else.
    pub fn moved(&self) -> usize {
        self.cells.len()
    }

    /// The cycles of two or more cells.
    pub fn cycles(&self) -> impl Iterator<Item = &[CellIndex]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.cells[start as usize..end as usize])
    }

    /// One transfer for each cell that moves.
    #[cfg(test)]
    fn transfers(&self) -> impl Iterator<Item = Transfer> {
        self.cycles().flat_map(|cycle| {
            let sources = cycle.iter().cycle().skip(1);
            cycle.iter().zip(sources).map(|(&to, &from)| Transfer { to, from })
        })
    }

    /// Rearranges `cells`, which are in reading order.
    #[cfg(test)]
    pub fn apply<T>(&self, cells: &mut [T]) {
        for pair in self.cycles().flat_map(|cycle| cycle.windows(2)) {
            cells.swap(pair[0] as usize, pair[1] as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_transfers_and_application_agree() {
        let sources = vec![2, 1, 5, 4, 3, 0];
        let permutation = Permutation::of_sources(sources.clone(), &Monitor::default()).unwrap();
        assert_eq!(permutation.cycles().collect::<Vec<_>>(), [&[0, 2, 5][..], &[3, 4]]);
        assert_eq!(
            Permutation::of_transfers(permutation.transfers().collect(), &Monitor::default()),
            Ok(permutation.clone())
        );
        let mut cells: Vec<CellIndex> = (0..6).collect();
        permutation.apply(&mut cells);
        assert_eq!(cells, sources);
    }
}

//! A permutation applied any number of times, at the cost of once.

use std::sync::Arc;

use super::lens::Store;
use crate::base::memory::reserve;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Permutation, Shape};

/// A permutation of cells in reading order, `times` times over.
#[derive(Clone, Debug)]
pub struct Power {
    pub permutation: Arc<Permutation>,
    pub times: u64,
    /// The shape that it leaves.
    pub result: Shape,
}

impl Power {
    /// Turns each cycle by `times` modulo its length. `locate` says where a cell is stored.
    pub fn apply<S: Store + ?Sized>(
        &self,
        store: &mut S,
        locate: impl Fn(CellIndex) -> CellIndex,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        const BETWEEN_CHECKS: usize = 1 << 16;
        let mut held = Vec::new();
        for cycle in self.permutation.cycles() {
            let (behind, ahead) = cycle.split_at((self.times % cycle.len() as u64) as usize);
            if behind.is_empty() {
                continue;
            }
            held.clear();
            reserve(&mut held, cycle.len())?;
            for cells in ahead.chunks(BETWEEN_CHECKS).chain(behind.chunks(BETWEEN_CHECKS)) {
                monitor.check()?;
                held.extend(cells.iter().map(|&cell| store.get(locate(cell))));
            }
            for (cells, contents) in cycle.chunks(BETWEEN_CHECKS).zip(held.chunks(BETWEEN_CHECKS)) {
                monitor.check()?;
                cells.iter().zip(contents).for_each(|(&cell, &content)| store.set(locate(cell), content));
            }
        }
        Ok(())
    }
}

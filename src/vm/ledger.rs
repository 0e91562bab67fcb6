//! Counts the memory that a run's lists take, and holds it to a limit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::error::RunError;
use super::fault::{Fault, Faultable};
use crate::grid::{Cell, Grid};

const MOST_BYTES: usize = if cfg!(test) { 256 << 20 } else { 1 << 30 };

/// Every list points to the one of its run. What is shared counts once.
#[derive(Debug, Default)]
pub struct Ledger {
    bytes: AtomicUsize,
    /// How many items hold each grid, by its address.
    grids: Mutex<FxHashMap<usize, usize>>,
}

impl Ledger {
    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    #[inline]
    pub fn charge(&self, bytes: usize) -> Faultable<()> {
        if bytes > MOST_BYTES.saturating_sub(self.bytes()) {
            return Err(Fault::failed(RunError::ListsTooLarge));
        }
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    #[inline]
    pub fn refund(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
    }

    /// Notes that one more item holds `grid`.
    pub fn hold(&self, grid: &Arc<Grid>) -> Faultable<()> {
        let (mut grids, address) = (self.grids(), Arc::as_ptr(grid).addr());
        if !grids.contains_key(&address) {
            self.charge(size_of_grid(grid))?;
        }
        *grids.entry(address).or_default() += 1;
        Ok(())
    }

    pub fn let_go(&self, grid: &Arc<Grid>) {
        let (mut grids, address) = (self.grids(), Arc::as_ptr(grid).addr());
        match grids.get_mut(&address) {
            Some(holders @ 2..) => *holders -= 1,
            _ => self.refund(grids.remove(&address).map_or(0, |_| size_of_grid(grid))),
        }
    }

    fn grids(&self) -> MutexGuard<'_, FxHashMap<usize, usize>> {
        self.grids.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn size_of_grid(grid: &Grid) -> usize {
    const BESIDES_CELLS: usize = 256;
    BESIDES_CELLS + grid.shape.area() * size_of::<Cell>()
}

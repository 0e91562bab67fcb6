//! The memory and the effort that a search may still spend.

use std::hint::black_box;

use crate::base::memory::{attempt, filled};
use crate::base::monitor::{Monitor, Stop};

/// The bytes that a search may allocate, over all its threads, unless it is told otherwise.
pub const DEFAULT_MEMORY: usize = 672 << 20;

/// As much of `memory` and as many of `threads` as the system will grant, say under `ulimit -v`. A
/// search that keeps to those can fall back in good order, rather than fail in some small allocation.
pub fn granted(mut memory: usize, threads: usize) -> (usize, usize) {
    /// For all that is too small to be counted.
    const SLACK: usize = 4 << 20;
    /// The address space of a thread's stack and of its own heap.
    const PER_THREAD: usize = 132 << 20;
    // Reserved and not touched, memory is free, except in WebAssembly, which never gives it back.
    if cfg!(target_family = "wasm") {
        return (memory, threads);
    }
    let reserve = |bytes| {
        let mut room = Vec::<u8>::new();
        attempt(|| room.try_reserve_exact(bytes)).ok().map(|()| black_box(room))
    };
    let mut held = reserve(memory.saturating_add(SLACK));
    while held.is_none() && memory > SLACK {
        memory = memory / 4 * 3;
        held = reserve(memory + SLACK);
    }
    let others: Vec<_> = (1..threads).map_while(|_| reserve(PER_THREAD)).collect();
    (memory, 1 + others.len())
}

/// Bytes that may still be allocated. Running out of them is [`Stop::OutOfMemory`], as it is when
/// the system refuses. Whoever needs memory only for a while works on a copy.
#[derive(Clone, Copy, Debug)]
pub struct Room(pub usize);

impl Room {
    pub fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(bytes).ok_or(Stop::OutOfMemory)?;
        Ok(())
    }

    pub fn filled<T: Clone>(&mut self, item: T, count: usize) -> Result<Vec<T>, Stop> {
        self.take(count.saturating_mul(size_of::<T>()))?;
        filled(item, count)
    }

    /// Makes room in `items` for `count` more.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, count: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() >= count { Ok(()) } else { self.enlarge(items, count) }
    }

    /// Adds only a quarter, since spare capacity counts as spent.
    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, count: usize) -> Result<(), Stop> {
        let more = count.max(items.capacity() / 4 + 8);
        self.take((items.len() + more - items.capacity()) * size_of::<T>())?;
        attempt(|| items.try_reserve_exact(more)).map_err(|_| Stop::OutOfMemory)
    }
}

/// Why an attempt ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    OutOfEffort,
    Stopped(Stop),
}

impl From<Stop> for GaveUp {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What may be spent on an attempt that a search can do without.
pub struct GroupBudget<'a> {
    pub room: Room,
    /// In cells read or written, which take under a nanosecond each.
    pub effort: u64,
    pub monitor: &'a Monitor,
}

impl GroupBudget<'_> {
    #[inline]
    pub fn spend(&mut self, effort: usize) -> Result<(), GaveUp> {
        self.effort = self.effort.checked_sub(effort as u64).ok_or(GaveUp::OutOfEffort)?;
        Ok(self.monitor.check()?)
    }
}

/// The result of an attempt, if its budget was enough. Only a stop from outside is passed on.
pub fn if_affordable<T>(attempt: Result<T, impl Into<GaveUp>>) -> Result<Option<T>, Stop> {
    match attempt.map_err(Into::into) {
        Ok(result) => Ok(Some(result)),
        Err(GaveUp::OutOfEffort | GaveUp::Stopped(Stop::OutOfMemory)) => Ok(None),
        Err(GaveUp::Stopped(stop)) => Err(stop),
    }
}

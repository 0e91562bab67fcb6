//! The states that a breadth-first search has met, by their distance, and the way to each.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::base::memory::attempt;
use crate::base::monitor::Stop;
use crate::search::budget::Room;

/// An item's place in the written order, from 0.
pub type ItemNumber = u8;

/// Different strings of bytes, numbered in the order that they were added.
pub struct StateSet {
    bytes: Vec<u8>,
    /// The length of every state, if they have the same. Otherwise `ends` says where each ends.
    width: Option<usize>,
    ends: Vec<usize>,
    /// Half of each state's hash, so that the table grows without reading states, and its number.
    numbers: HashTable<(u32, u32)>,
}

impl StateSet {
    pub fn new(width: Option<usize>) -> Self {
        Self { bytes: Vec::new(), width, ends: Vec::new(), numbers: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u8] {
        match self.width {
            Some(width) => &self.bytes[number * width..][..width],
            None => {
                &self.bytes[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
            }
        }
    }

    #[inline]
    pub fn find(&self, state: &[u8]) -> Option<usize> {
        self.find_hashed(state, hash_of(state))
    }

    #[inline]
    fn find_hashed(&self, state: &[u8], hash: u32) -> Option<usize> {
        let is_it = |&(other, number): &(u32, u32)| other == hash && self.get(number as usize) == state;
        self.numbers.find(widen(hash), is_it).map(|&(_, number)| number as usize)
    }

    /// The number of `state`, which is the old [`Self::len`] if it is new.
    #[inline]
    pub fn add(&mut self, state: &[u8], room: &mut Room) -> Result<usize, Stop> {
        let (hash, number) = (hash_of(state), self.len());
        if let Some(known) = self.find_hashed(state, hash) {
            return Ok(known);
        }
        if number == self.numbers.capacity() {
            self.enlarge(room)?;
        }
        room.reserve(&mut self.bytes, state.len())?;
        if self.width.is_none() {
            room.reserve(&mut self.ends, 1)?;
            self.ends.push(self.bytes.len() + state.len());
        }
        self.bytes.extend_from_slice(state);
        self.numbers.insert_unique(widen(hash), (hash, number as u32), |&(hash, _)| widen(hash));
        Ok(number)
    }

    #[cold]
    fn enlarge(&mut self, room: &mut Room) -> Result<(), Stop> {
        // The old table lives until the new one, of twice its size, is filled.
        let old = self.numbers.allocation_size();
        if 2 * old > room.0 || self.len() > i32::MAX as usize {
            return Err(Stop::OutOfMemory);
        }
        attempt(|| self.numbers.try_reserve(1, |&(hash, _)| widen(hash))).map_err(|_| Stop::OutOfMemory)?;
        room.take(self.numbers.allocation_size() - old)
    }
}

#[inline]
fn hash_of(state: &[u8]) -> u32 {
    FxBuildHasher.hash_one(state) as u32
}

/// A table takes its slot from one end of a hash, and a tag from the other.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// States in layers: the first holds those that the search starts from, and each other one those that
/// are first met one item further on. A layer counts once it is closed.
pub struct Layers {
    pub states: StateSet,
    /// For each state, the one that it was first met from, and by which item.
    parents: Vec<u32>,
    items: Vec<ItemNumber>,
    /// Where each closed layer ends.
    ends: Vec<u32>,
}

impl Layers {
    pub fn new(width: Option<usize>) -> Self {
        Self { states: StateSet::new(width), parents: Vec::new(), items: Vec::new(), ends: Vec::new() }
    }

    /// Adds `state` to the open layer and says so, unless it was met before.
    #[inline]
    pub fn add(
        &mut self,
        state: &[u8],
        parent: usize,
        item: ItemNumber,
        room: &mut Room,
    ) -> Result<bool, Stop> {
        room.reserve(&mut self.parents, 1)?;
        room.reserve(&mut self.items, 1)?;
        let is_new = self.states.add(state, room)? == self.parents.len();
        if is_new {
            self.parents.push(parent as u32);
            self.items.push(item);
        }
        Ok(is_new)
    }

    pub fn close(&mut self, room: &mut Room) -> Result<(), Stop> {
        room.reserve(&mut self.ends, 1)?;
        self.ends.push(self.states.len() as u32);
        Ok(())
    }

    /// The distance of the last closed layer.
    pub fn depth(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn layer(&self, depth: usize) -> Range<usize> {
        depth.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[depth] as usize
    }

    pub fn last(&self) -> Range<usize> {
        self.layer(self.depth())
    }

    /// The number of `state`, if it is in the last closed layer.
    pub fn find_in_last(&self, state: &[u8]) -> Option<usize> {
        self.states.find(state).filter(|number| self.last().contains(number))
    }

    /// The item that state `number` was first met by, unless it is in the first layer.
    #[inline]
    pub fn item_of(&self, number: usize) -> Option<ItemNumber> {
        (number >= self.ends[0] as usize).then(|| self.items[number])
    }

    /// The items between state `number` and the first layer, from that state on.
    pub fn way_back(&self, mut number: usize) -> impl Iterator<Item = ItemNumber> {
        std::iter::from_fn(move || {
            let item = self.item_of(number)?;
            number = self.parents[number] as usize;
            Some(item)
        })
    }

    /// The items that lead from the first layer to state `number`.
    pub fn way_to(&self, number: usize) -> Vec<ItemNumber> {
        let mut way: Vec<ItemNumber> = self.way_back(number).collect();
        way.reverse();
        way
    }
}

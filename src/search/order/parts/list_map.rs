//! A map from short lists of numbers, built to be large and still let a search stop at once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A table rehashes in one go when it grows. In this many pieces, that pause stays short.
const SHARDS: usize = 64;

#[derive(Clone, Copy)]
struct MapEntry<Value> {
    start: u32,
    length: u32,
    value: Value,
}

impl<Value> MapEntry<Value> {
    fn key<'k>(&self, keys: &'k [u32]) -> &'k [u32] {
        &keys[self.start as usize..][..self.length as usize]
    }
}

/// Keys are kept and compared in full. They lie end to end in one allocation, so that dropping
/// millions of them is a single call.
pub struct ListMap<Value> {
    keys: Vec<u32>,
    shards: [HashTable<MapEntry<Value>>; SHARDS],
    entries: usize,
}

impl<Value: Copy> ListMap<Value> {
    pub fn new() -> Self {
        Self { keys: Vec::new(), shards: std::array::from_fn(|_| HashTable::new()), entries: 0 }
    }

    /// The most that it can have allocated: a vector is at least half full, and a table 7/16.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.keys[..]) + self.entries * (size_of::<MapEntry<Value>>() + 1) * 16 / 7
    }

    #[inline]
    pub fn get(&self, key: &[u32]) -> Option<Value> {
        let hash = FxBuildHasher.hash_one(key);
        self.shards[shard_of(hash)].find(hash, |entry| entry.key(&self.keys) == key).map(|entry| entry.value)
    }

    #[inline]
    pub fn set(&mut self, key: &[u32], value: Value) {
        let hash = FxBuildHasher.hash_one(key);
        let (shard, keys) = (&mut self.shards[shard_of(hash)], &mut self.keys);
        if let Some(entry) = shard.find_mut(hash, |entry| entry.key(keys) == key) {
            entry.value = value;
            return;
        }
        let entry = MapEntry { start: keys.len() as u32, length: key.len() as u32, value };
        keys.extend_from_slice(key);
        shard.insert_unique(hash, entry, |entry| FxBuildHasher.hash_one(entry.key(keys)));
        self.entries += 1;
    }

    /// [`Self::set`], after forgetting everything if it has outgrown `budget` bytes.
    pub fn set_within(&mut self, budget: usize, key: &[u32], value: Value) {
        if self.bytes() > budget {
            *self = Self::new();
        }
        self.set(key, value);
    }
}

/// Takes bits from the middle of `hash`, because a table uses both ends.
fn shard_of(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_forgets_rather_than_outgrow_its_budget() {
        let mut memo = ListMap::new();
        for number in 0..1000 {
            memo.set_within(2000, &[number, 7], number);
            assert!(memo.bytes() < 2100);
        }
        assert_eq!([&[999, 7][..], &[999], &[0, 7]].map(|key| memo.get(key)), [Some(999), None, None]);
    }
}

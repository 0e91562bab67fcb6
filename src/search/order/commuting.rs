//! Items whose order among themselves does not matter.

use super::item_set::{ItemIndex, ItemSet};
use super::routes::{FlatRoutes, Routes};
use super::spots::Spot;
use crate::base::monitor::{Monitor, Stop};

/// The items that commute with all others, if `budget` bytes are enough to tell. They can be carried
/// out before the search, and put anywhere in its order afterwards.
pub fn free_items(routes: &Routes, budget: usize, monitor: &Monitor) -> Result<ItemSet, Stop> {
    let flat = FlatRoutes::new(routes, budget / 2, monitor)?;
    let items: Vec<&[Spot]> = flat.arrays().collect();
    let mut free = ItemSet::first(items.len());
    for (item, &sources) in items.iter().enumerate() {
        let moved: Vec<usize> = (0..sources.len()).filter(|&spot| sources[spot] as usize != spot).collect();
        for (earlier, &others) in items[..item].iter().enumerate() {
            monitor.check()?;
            // If two agree on all that one of them moves, they agree everywhere.
            let agree = |&spot: &usize| sources[others[spot] as usize] == others[sources[spot] as usize];
            let pair = ItemSet::only(item) | ItemSet::only(earlier);
            if free.meets(pair) && !moved.iter().all(agree) {
                free = free - pair;
            }
        }
    }
    Ok(free)
}

/// The lexicographically first order that keeps both `left` and `right`, which share no item.
pub fn interleave(left: &[ItemIndex], right: &[ItemIndex]) -> Vec<ItemIndex> {
    let (mut left, mut right) = (left.iter().copied().peekable(), right.iter().copied().peekable());
    let next = || left.next_if(|item| right.peek().is_none_or(|other| item < other)).or_else(|| right.next());
    std::iter::from_fn(next).collect()
}

//! A dense numbering of the sets of each size, which finds a set's table with no lookup.

use super::vectors::LANES;
use crate::search::MAX_ITEMS;
use crate::search::item_set::ItemSet;

/// Pascal's triangle: `CHOOSE[k][n]` sets of `k` can be made from `n` items.
static CHOOSE: [[u64; MAX_ITEMS]; LANES + 1] = {
    let mut choose = [[0; MAX_ITEMS]; LANES + 1];
    choose[0] = [1; MAX_ITEMS];
    let mut entry = MAX_ITEMS;
    while entry < (LANES + 1) * MAX_ITEMS {
        let (k, n) = (entry / MAX_ITEMS, entry % MAX_ITEMS);
        if n > 0 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
        }
        entry += 1;
    }
    choose
};

/// How many sets of the same size come before `set`, when they are compared highest item first.
#[inline]
pub fn place_of(set: ItemSet) -> usize {
    set.iter().zip(&CHOOSE[1..]).map(|(item, choose)| choose[item] as usize).sum()
}

/// The sets that `set` makes with one lower member of `items`. Over all sets of one size in order
/// of place, these are all sets of the next size in order of place.
pub fn extensions(set: ItemSet, items: ItemSet) -> impl Iterator<Item = ItemSet> {
    items.iter().take_while(move |&item| !set.contains(item)).map(move |item| set | ItemSet::only(item))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_come_in_order_of_place() {
        for (count, largest, sets_of_largest) in [(LANES, LANES, 1), (MAX_ITEMS, 3, 41_664)] {
            let mut sets = vec![ItemSet::EMPTY];
            for _ in 0..largest {
                sets = sets.iter().flat_map(|&set| extensions(set, ItemSet::first(count))).collect();
                assert!(sets.iter().map(|&set| place_of(set)).eq(0..sets.len()));
            }
            assert_eq!(sets.len(), sets_of_largest);
        }
    }
}

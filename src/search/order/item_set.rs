//! Sets of items, in one machine word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The most items a search takes, so that a set of them is one machine word.
pub const MAX_ITEMS: usize = 64;

/// An item's place in the written order, below [`MAX_ITEMS`].
pub type ItemIndex = usize;

/// A set of items. It iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemSet(u64);

impl ItemSet {
    pub const EMPTY: Self = Self(0);

    pub const fn only(item: ItemIndex) -> Self {
        Self(1 << item)
    }

    /// Items 0 to `count - 1`.
    pub fn first(count: usize) -> Self {
        (0..count).collect()
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn contains(self, item: ItemIndex) -> bool {
        self.0 >> item & 1 == 1
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn without(self, item: ItemIndex) -> Self {
        Self(self.0 & !(1 << item))
    }

    pub fn without_highest(self) -> Self {
        self.0.checked_ilog2().map_or(self, |highest| self.without(highest as ItemIndex))
    }

    /// How many members are lower than `item`.
    pub const fn rank(self, item: ItemIndex) -> usize {
        (self.0 & ((1 << item) - 1)).count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = ItemIndex> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as ItemIndex)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<ItemIndex> for ItemSet {
    fn from_iter<I: IntoIterator<Item = ItemIndex>>(items: I) -> Self {
        items.into_iter().fold(Self::EMPTY, |set, item| set | Self::only(item))
    }
}

impl BitOr for ItemSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ItemSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for ItemSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for ItemSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

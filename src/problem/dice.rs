//! How numbers are drawn from their ranges.

use rustc_hash::FxHashMap;

use super::ladder::Ladder;
use super::outline::Outline;
use crate::grid::SplitMix64;
use crate::syntax::Slot;

/// Where in their ranges the sizes of an input lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Each is one of this many lowest numbers.
    Lowest(u64),
    /// Each is at one end or the other, which makes long, thin grids.
    Lopsided,
    Any,
    Max,
}

impl Size {
    pub const TINY: Self = Self::Lowest(3);
    pub const SMALL: Self = Self::Lowest(8);
}

/// Where the other numbers lie, cells included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Lowest,
    Highest,
    /// The cells of a grid all differ, if their range allows, so that any misplaced one shows.
    Distinct,
    Mixed,
}

/// Everything that decides an input, besides the script.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub size: Size,
    pub values: Values,
}

impl Recipe {
    pub const fn new(seed: u64, size: Size) -> Self {
        Self { seed, size, values: Values::Mixed }
    }
}

pub struct Dice<'a> {
    outline: &'a Outline,
    recipe: Recipe,
    random: SplitMix64,
    /// How often each size has been blamed for a failure. The more, the further it strays.
    strain: FxHashMap<Slot, u32>,
}

impl<'a> Dice<'a> {
    pub fn new(recipe: Recipe, outline: &'a Outline) -> Self {
        Self { outline, recipe, random: SplitMix64::new(recipe.seed), strain: FxHashMap::default() }
    }

    /// Takes note that the script refused an input, and that `suspects` may be why.
    pub fn learn(&mut self, suspects: impl IntoIterator<Item = Slot>) {
        // The same extreme values would only be refused again.
        if matches!(self.recipe.values, Values::Lowest | Values::Highest) {
            self.recipe.values = Values::Mixed;
        }
        suspects.into_iter().for_each(|slot| *self.strain.entry(slot).or_default() += 1);
    }

    /// Takes note that the script accepted a value of `slot`.
    pub fn relax(&mut self, slot: Slot) {
        self.strain.remove(&slot);
    }

    pub fn number(&mut self, slot: Slot, ladder: Ladder) -> i64 {
        ladder.at(match self.recipe.values {
            _ if self.outline.is_size(slot) => self.size(slot, ladder.top),
            Values::Lowest => 0,
            Values::Highest => ladder.top,
            Values::Distinct | Values::Mixed => self.anywhere(ladder.top),
        })
    }

    pub fn code(&mut self, ladder: Ladder) -> i64 {
        ladder.at(self.up_to(ladder.top))
    }

    pub fn cells(&mut self, count: usize, ladder: Ladder) -> Vec<i64> {
        let top = ladder.top;
        let rungs = match (self.recipe.values, self.up_to(9)) {
            (Values::Lowest, _) => vec![0; count],
            (Values::Highest, _) => vec![top; count],
            (Values::Distinct, _) | (_, 0..=5) if count as u64 - 1 <= top => self.distinct(count, top),
            (Values::Mixed, 8) => (0..count).map(|_| self.up_to(top.min(2))).collect(),
            (Values::Mixed, 9) => (0..count).map(|_| top - self.up_to(top.min(count as u64))).collect(),
            _ => (0..count).map(|_| self.up_to(top)).collect(),
        };
        rungs.into_iter().map(|rung| ladder.at(rung)).collect()
    }

    /// A number of `0..=top`, each as likely as any other.
    pub fn up_to(&mut self, top: u64) -> u64 {
        ((u128::from(self.random.next_u64()) * (u128::from(top) + 1)) >> 64) as u64
    }

    /// A number of `0..=top`, each count of binary digits about as likely as any other.
    pub fn mostly_low(&mut self, top: u64) -> u64 {
        let halvings = self.up_to(top.max(1).ilog2().into());
        self.up_to(top >> halvings)
    }

    fn size(&mut self, slot: Slot, top: u64) -> u64 {
        /// After this many failures, a size may lie anywhere.
        const DESPERATE: u32 = 40;
        let strain = self.strain.get(&slot).copied().unwrap_or(0);
        if strain > DESPERATE && self.up_to(1) == 0 {
            return self.anywhere(top);
        }
        let slack = if strain == 0 { 0 } else { self.mostly_low(top.min(1 << (strain / 3).min(62))) };
        match self.recipe.size {
            Size::Lowest(count) => {
                let count = if self.outline.is_exponent(slot) { (count + 1).ilog2().into() } else { count };
                (self.up_to(top.min(count - 1)) + slack).min(top)
            }
            Size::Lopsided => [slack, top - slack][self.up_to(1) as usize],
            Size::Max => top - slack,
            Size::Any => self.anywhere(top),
        }
    }

    fn anywhere(&mut self, top: u64) -> u64 {
        match self.up_to(9) {
            0 => 0,
            1 => top,
            // In a short range the low numbers come up often enough as it is.
            2..=4 if top > 16 => self.mostly_low(top),
            _ => self.up_to(top),
        }
    }

    /// One rung from each of `count` equal parts of the ladder, shuffled.
    fn distinct(&mut self, count: usize, top: u64) -> Vec<u64> {
        let border = |part: usize| (u128::from(top) + 1) * part as u128 / count as u128;
        let mut rungs: Vec<u64> = (0..count)
            .map(|part| border(part) as u64 + self.up_to((border(part + 1) - border(part) - 1) as u64))
            .collect();
        shuffle(&mut rungs, &mut self.random);
        rungs
    }
}

pub fn shuffle<T>(things: &mut [T], random: &mut SplitMix64) {
    for last in (1..things.len()).rev() {
        things.swap(last, random.between(0, last as i64) as usize);
    }
}

//! How numbers are drawn from their ranges.

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::outline::Outline;
use super::recipe::{Recipe, Size, Values};
use crate::grid::SplitMix64;
use crate::ir::Slot;

pub struct Sampler<'a> {
    outline: &'a Outline,
    recipe: Recipe,
    random: SplitMix64,
    /// How often each size has been blamed for a failure. The more, the further it strays.
    failures: FxHashMap<Slot, u32>,
}

impl<'a> Sampler<'a> {
    pub fn new(recipe: Recipe, outline: &'a Outline) -> Self {
        Self { outline, recipe, random: SplitMix64::new(recipe.seed), failures: FxHashMap::default() }
    }

    /// Takes note that the script refused an input, and that `suspects` may be why.
    pub fn learn(&mut self, suspects: impl IntoIterator<Item = Slot>) {
        // The same extreme values would only be refused again.
        if matches!(self.recipe.values, Values::Lowest | Values::Highest) {
            self.recipe.values = Values::Mixed;
        }
        suspects.into_iter().for_each(|slot| *self.failures.entry(slot).or_default() += 1);
    }

    /// Takes note that the script accepted a value of `slot`.
    pub fn relax(&mut self, slot: Slot) {
        self.failures.remove(&slot);
    }

    pub fn number(&mut self, slot: Slot, choices: Choices) -> i64 {
        choices.at(match self.recipe.values {
            _ if self.outline.is_size(slot) => self.size(slot, choices.top),
            Values::Lowest => 0,
            Values::Highest => choices.top,
            Values::Distinct | Values::Mixed => self.anywhere(choices.top),
        })
    }

    pub fn code(&mut self, choices: Choices) -> i64 {
        choices.at(self.up_to(choices.top))
    }

    pub fn cells(&mut self, count: usize, choices: Choices) -> Vec<i64> {
        let top = choices.top;
        let indices = match (self.recipe.values, self.up_to(9)) {
            (Values::Lowest, _) => vec![0; count],
            (Values::Highest, _) => vec![top; count],
            (Values::Distinct, _) | (_, 0..=5) if count as u64 - 1 <= top => self.distinct(count, top),
            (Values::Mixed, 8) => (0..count).map(|_| self.up_to(top.min(2))).collect(),
            (Values::Mixed, 9) => (0..count).map(|_| top - self.up_to(top.min(count as u64))).collect(),
            _ => (0..count).map(|_| self.up_to(top)).collect(),
        };
        indices.into_iter().map(|index| choices.at(index)).collect()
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
        let failures = self.failures.get(&slot).copied().unwrap_or(0);
        if failures > DESPERATE && self.up_to(1) == 0 {
            return self.anywhere(top);
        }
        let slack = if failures == 0 { 0 } else { self.mostly_low(top.min(1 << (failures / 3).min(62))) };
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

    /// One index from each of `count` equal parts of `0..=top`, shuffled.
    fn distinct(&mut self, count: usize, top: u64) -> Vec<u64> {
        let border = |part: usize| (u128::from(top) + 1) * part as u128 / count as u128;
        let mut indices: Vec<u64> = (0..count)
            .map(|part| border(part) as u64 + self.up_to((border(part + 1) - border(part) - 1) as u64))
            .collect();
        shuffle(&mut indices, &mut self.random);
        indices
    }
}

pub fn shuffle<T>(things: &mut [T], random: &mut SplitMix64) {
    for last in (1..things.len()).rev() {
        things.swap(last, random.between(0, last as i64) as usize);
    }
}

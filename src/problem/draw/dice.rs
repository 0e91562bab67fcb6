//! Seeded chance, in whole numbers only, so that it is the same on every machine.

use std::ops::Range;

use crate::grid::SplitMix64;

#[derive(Clone, Debug)]
pub struct Dice(SplitMix64);

impl Dice {
    pub const fn new(seed: u64) -> Self {
        Self(SplitMix64::new(seed))
    }

    /// Dice that always give the same for the same `keys`, whatever has been drawn before.
    pub fn keyed<const N: usize>(keys: [u64; N]) -> Self {
        Self::new(keys.into_iter().fold(0, |seed, key| Self::new(seed ^ key).seed()))
    }

    pub const fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number of `0..=top`, each as likely as any other.
    pub fn up_to(&mut self, top: u64) -> u64 {
        ((u128::from(self.seed()) * (u128::from(top) + 1)) >> 64) as u64
    }

    /// A place in a list of `length` things, which must have some.
    pub fn below(&mut self, length: usize) -> usize {
        self.up_to(length as u64 - 1) as usize
    }

    pub fn one_in(&mut self, times: u64) -> bool {
        self.up_to(times - 1) == 0
    }

    pub fn pick<T: Copy>(&mut self, things: &[T]) -> T {
        things[self.below(things.len())]
    }

    /// [`Self::pick`] from a list that may be empty.
    pub fn any_of<'a, T>(&mut self, things: &'a [T]) -> Option<&'a T> {
        (!things.is_empty()).then(|| &things[self.below(things.len())])
    }

    /// A number of `0..=top`, each count of binary digits about as likely as any other.
    pub fn mostly_low(&mut self, top: u64) -> u64 {
        let halvings = self.up_to(top.max(1).ilog2().into());
        self.up_to(top >> halvings)
    }

    /// A number of `0..=top`, with extra weight on the ends and on the low ones.
    pub fn anywhere(&mut self, top: u64) -> u64 {
        match self.up_to(9) {
            0 => 0,
            1 => top,
            // In a short range the low numbers come up often enough as it is.
            2..=4 if top > 16 => self.mostly_low(top),
            _ => self.up_to(top),
        }
    }

    /// Some neighbouring places in a list of `length` things, which must have some.
    pub fn stretch(&mut self, length: usize) -> Range<usize> {
        let count = 1 + self.mostly_low(length as u64 - 1) as usize;
        let start = self.below(length - count + 1);
        start..start + count
    }

    /// A number from the part at `place`, of `count` equal parts of `0..=top`.
    pub fn in_part(&mut self, place: u64, count: u64, top: u64) -> u64 {
        let border = |part: u64| (u128::from(top) + 1) * u128::from(part) / u128::from(count);
        border(place) as u64 + self.up_to((border(place + 1) - border(place)).saturating_sub(1) as u64)
    }

    /// `count` different numbers of `0..=top`, which must have so many.
    pub fn distinct(&mut self, count: usize, top: u64) -> Vec<u64> {
        let mut numbers: Vec<u64> =
            (0..count as u64).map(|part| self.in_part(part, count as u64, top)).collect();
        self.shuffle(&mut numbers);
        numbers
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.below(last + 1));
        }
    }
}

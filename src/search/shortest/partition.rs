//! States parted by where a few *marked* colours lie, which is a state's *pattern*. An item's effect
//! on a pattern does not depend on the rest of the state, so one table follows it.

use super::layers::{ItemNumber, StateSet};
use super::puzzle::{ColourCount, Puzzle};
use super::shuffles::{Shuffles, WIDEST_SHUFFLE};
use crate::base::monitor::{Monitor, Stop};
use crate::search::budget::Room;

/// The patterns that the start can reach, numbered from 0.
pub struct Partition {
    /// The colours below this one are marked.
    marked: u8,
    patterns: StateSet,
    items: usize,
    /// For each pattern and item, the pattern after the item, and the one before it.
    after: Vec<u32>,
    before: Vec<u32>,
    pub bytes: usize,
}

impl Partition {
    /// How many colours to mark for about `wanted` patterns.
    pub fn colours_for(puzzle: &Puzzle, wanted: f64) -> u8 {
        let mut unmarked = vec![0; puzzle.orbits.len()];
        puzzle.orbits.iter().for_each(|&orbit| unmarked[orbit as usize] += 1);
        let mut patterns = 1.0;
        let is_worth_marking = |colour: &&ColourCount| {
            let (count, left) = (colour.count, &mut unmarked[colour.orbit as usize]);
            let ways: f64 = (0..count).map(|placed| (*left - placed) as f64 / (placed + 1) as f64).product();
            let is_nearer = patterns * ways.sqrt().max(ways / 8.0) < wanted;
            (patterns, *left) = (patterns * ways, *left - count);
            is_nearer
        };
        puzzle.colours.iter().take(u8::MAX.into()).take_while(is_worth_marking).count() as u8
    }

    pub fn new(
        marked: u8,
        start: &[u8],
        shuffles: &Shuffles,
        mut room: Room,
        monitor: &Monitor,
    ) -> Result<Self, Stop> {
        let (at_first, items) = (room.0, shuffles.count());
        let (mut patterns, mut after) = (StateSet::new(Some(start.len())), Vec::new());
        let mut next = vec![0; start.len()];
        mark(marked, start, &mut next);
        patterns.add(&next, &mut room)?;
        while after.len() < patterns.len() * items {
            monitor.check()?;
            room.reserve(&mut after, items)?;
            let pattern = after.len() / items;
            for item in 0..items {
                shuffles.apply(item, patterns.get(pattern), &mut next);
                after.push(patterns.add(&next, &mut room)? as u32);
            }
        }
        let mut before = room.filled(0, after.len())?;
        for (pattern, after) in (0..).zip(after.chunks(items)) {
            after.iter().enumerate().for_each(|(item, &next)| before[next as usize * items + item] = pattern);
        }
        Ok(Self { marked, patterns, items, after, before, bytes: at_first - room.0 })
    }

    /// How many colours are marked.
    pub fn marked(&self) -> u8 {
        self.marked
    }

    pub fn count(&self) -> usize {
        self.patterns.len()
    }

    /// The pattern of `state`, unless the start cannot reach it.
    pub fn pattern_of(&self, state: &[u8]) -> Option<usize> {
        let pattern = &mut [0; WIDEST_SHUFFLE][..state.len()];
        mark(self.marked, state, pattern);
        self.patterns.find(pattern)
    }

    /// What `items` make of `pattern`.
    #[inline]
    pub fn after(&self, pattern: usize, items: &[ItemNumber]) -> usize {
        items
            .iter()
            .fold(pattern, |pattern, &item| self.after[pattern * self.items + usize::from(item)] as usize)
    }

    /// What `items` make `pattern` of.
    #[inline]
    pub fn before(&self, pattern: usize, items: &[ItemNumber]) -> usize {
        items
            .iter()
            .rfold(pattern, |pattern, &item| self.before[pattern * self.items + usize::from(item)] as usize)
    }
}

/// All the colours that are not marked become one.
fn mark(marked: u8, state: &[u8], pattern: &mut [u8]) {
    pattern.iter_mut().zip(state).for_each(|(mark, &colour)| *mark = colour.min(marked));
}

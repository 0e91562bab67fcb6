//! The group of all permutations that some items can make together: how large it is, and whether it
//! holds one that reaches a goal.

mod chain;
mod commuting;
mod free_orbits;
mod generators;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use chain::{ANY, Chain, Colour, matches};
use commuting::commuting_order;
use free_orbits::free_orbits;
pub use generators::{Generators, Point, cycles, identity, inverse, rearranged, root};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::budget::{GaveUp, GroupBudget, Room, if_affordable};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Permutation, Transfer};

/// How many different permutations `items` can make together, worked out in `memory` bytes.
pub fn group_size(items: &[Permutation], memory: usize, monitor: &Monitor) -> Result<BigUint, Stop> {
    let (generators, _) = Generators::of(items, monitor)?;
    let budget = &mut GroupBudget { room: Room(memory), effort: u64::MAX, monitor };
    if let Some(Some(order)) = if_affordable(commuting_order(&generators, budget))? {
        return Ok(order);
    }
    if_affordable(PermutationGroup::new(generators, budget))?
        .map(|group| group.order())
        .ok_or(Stop::OutOfMemory)
}

/// A group as its free orbits, and a chain for the rest. All that matters of a member on a free
/// orbit is whether it is even there, so in the chain such an orbit is a pair of points.
pub struct PermutationGroup {
    free: Vec<Vec<Point>>,
    /// The other points, which come first in the chain.
    others: Vec<Point>,
    chain: Chain,
}

impl PermutationGroup {
    pub fn new(mut generators: Generators, budget: &mut GroupBudget<'_>) -> Result<Self, GaveUp> {
        let free = free_orbits(&generators, budget)?;
        let mut is_free = { budget.room }.filled(false, generators.points)?;
        for orbit in &free {
            orbit.iter().for_each(|&point| is_free[point as usize] = true);
            let is_odd = |transfers: &Vec<Transfer>| {
                let inside = transfers.iter().filter(|one| orbit.binary_search(&one.to).is_ok());
                is_odd(inside.map(|one| (one.to, one.from)).collect())
            };
            let odd: Vec<bool> = generators.transfers.iter().map(is_odd).collect();
            generators.add_pair(|index| odd[index]);
        }
        let mut others = generators.retain(|point| is_free.get(point as usize) != Some(&true))?;
        others.truncate(others.len() - 2 * free.len());
        let sources = (0..generators.transfers.len()).map(|index| generators.sources(index));
        Ok(Self { free, others, chain: Chain::new(generators.points, sources, f64::INFINITY, budget)? })
    }

    pub fn order(&self) -> BigUint {
        let even_arrangements = |orbit: &Vec<Point>| product(3..orbit.len() + 1);
        self.free.iter().map(even_arrangements).product::<BigUint>() * self.chain.order()
    }

    /// Whether some member makes `start` match `goal`. Each orbit must hold the colours that the goal
    /// wants there.
    pub fn reaches(
        &self,
        start: &[Colour],
        goal: &[Colour],
        budget: &mut GroupBudget<'_>,
    ) -> Result<bool, GaveUp> {
        let (mut rest, mut wanted) = (rearranged(start, &self.others)?, rearranged(goal, &self.others)?);
        for orbit in &self.free {
            rest.extend([0, 1]);
            wanted.extend(match needs_odd(&rearranged(start, orbit)?, &rearranged(goal, orbit)?) {
                Some(true) => [1, 0],
                Some(false) => [0, 1],
                None => [ANY, ANY],
            });
        }
        self.chain.reaches(&rest, &wanted, budget)
    }
}

/// Whether it takes an odd permutation to make `start` match `goal`, unless both kinds can.
fn needs_odd(start: &[Colour], goal: &[Colour]) -> Option<bool> {
    let mut places: FxHashMap<Colour, Point> = start.iter().copied().zip(0..).collect();
    if places.len() < start.len() || goal.iter().filter(|&&wanted| wanted == ANY).count() > 1 {
        return None;
    }
    let sources: Vec<Option<Point>> = goal.iter().map(|wanted| places.remove(wanted)).collect();
    let left_over = places.into_values().next();
    Some(is_odd((0..).zip(sources.into_iter().filter_map(|source| source.or(left_over))).collect()))
}

/// Whether the permutation with these sources is an odd number of swaps.
fn is_odd(mut sources: FxHashMap<Point, Point>) -> bool {
    let mut is_odd = false;
    for start in Vec::from_iter(sources.keys().copied()) {
        let mut at = start;
        while let Some(source) = sources.remove(&at) {
            is_odd ^= source != start;
            at = source;
        }
    }
    is_odd
}

/// By halves, since multiplying numbers of like size is much the quickest.
fn product(factors: Range<usize>) -> BigUint {
    if factors.len() <= 16 {
        return factors.map(BigUint::from).product();
    }
    let middle = factors.start.midpoint(factors.end);
    product(factors.start..middle) * product(middle..factors.end)
}

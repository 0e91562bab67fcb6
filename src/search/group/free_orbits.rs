//! Orbits that the items can put in any even arrangement while all else stays. A chain for one would
//! take the fifth power of its size, and most puzzles have one.

use std::collections::BTreeMap;

use super::generators::{Generators, Point, cycles, identity, rearranged};
use crate::base::monitor::Stop;
use crate::grid::SplitMix64;
use crate::search::budget::{GaveUp, GroupBudget};

/// Smaller orbits have no prime that [`proves_free`] could use.
const SMALLEST: usize = 8;

/// How many random members are tried after the last that proved something. About one in ten proves
/// a given free orbit, and missing one costs only time.
const PATIENCE: usize = 200;

/// How many members are multiplied with each other to make the random ones.
const POOL: usize = 8;

/// The points of each orbit that was proved free.
pub fn free_orbits(generators: &Generators, budget: &mut GroupBudget<'_>) -> Result<Vec<Vec<Point>>, GaveUp> {
    let orbits = generators.orbits()?;
    let mut room = budget.room;
    let mut sizes = room.filled(0, generators.points)?;
    orbits.iter().for_each(|&orbit| sizes[orbit as usize] += 1);
    let mut open = sizes.iter().filter(|&&size| size >= SMALLEST).count();
    if open == 0 {
        return Ok(Vec::new());
    }

    room.take((POOL + 6) * generators.points * size_of::<Point>())?;
    let mut random = SplitMix64::new(0);
    let pool = (0..POOL).map(|slot| first_member(generators, slot, &mut random));
    let mut pool = pool.collect::<Result<Vec<_>, _>>()?;
    let (mut free, mut failures) = (BTreeMap::new(), 0);
    while open > 0 && failures < PATIENCE {
        budget.spend(4 * generators.points)?;
        let slot = random.between(0, POOL as i64 - 1) as usize;
        let other = (slot + random.between(1, POOL as i64 - 1) as usize) % POOL;
        pool[slot] = rearranged(&pool[slot], &pool[other])?;
        failures += 1;
        let cycles = cycles(&pool[slot])?;
        for &(point, length) in &cycles {
            let orbit = orbits[point as usize];
            if proves_free(length, sizes[orbit as usize], &cycles) && free.insert(orbit, Vec::new()).is_none()
            {
                (open, failures) = (open - 1, 0);
            }
        }
    }
    for (point, orbit) in (0..).zip(&orbits) {
        free.entry(*orbit).and_modify(|points| points.push(point));
    }
    Ok(free.into_values().collect())
}

/// A product of about half of the generators. Each is in the product of at least one slot.
fn first_member(generators: &Generators, slot: usize, random: &mut SplitMix64) -> Result<Vec<Point>, Stop> {
    let mut member = identity(generators.points)?;
    for (index, transfers) in generators.transfers.iter().enumerate() {
        if index % POOL == slot || random.between(0, 1) == 1 {
            let moved: Vec<Point> = transfers.iter().map(|one| member[one.from as usize]).collect();
            transfers.iter().zip(moved).for_each(|(one, source)| member[one.to as usize] = source);
        }
    }
    Ok(member)
}

/// Jordan's theorem: a cycle of a prime length p, with n/2 < p < n - 2, generates with its conjugates
/// every even permutation of its orbit of n. A power of a member is that cycle alone if p divides
/// the length of none of its other `cycles`.
fn proves_free(length: usize, orbit_size: usize, cycles: &[(Point, usize)]) -> bool {
    (orbit_size / 2 + 1..orbit_size.saturating_sub(2)).contains(&length)
        && orbit_size >= SMALLEST
        && (2..=length.isqrt()).all(|divisor| !length.is_multiple_of(divisor))
        && cycles.iter().filter(|(_, other)| other.is_multiple_of(length)).count() == 1
}

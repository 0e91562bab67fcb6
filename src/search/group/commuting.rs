//! The size of a group whose generators commute. It needs no stored representatives, so it copes
//! with orbits of a million cells, as whole-grid shifts have.

use num_bigint::BigUint;

use super::generators::{Generators, Point, first_moved, identity, inverse, rearranged};
use crate::base::monitor::Stop;
use crate::search::budget::{GaveUp, GroupBudget};

const OUTSIDE: u32 = u32::MAX;

/// The size of the group, unless two of its generators do not commute.
pub fn commuting_order(
    generators: &Generators,
    budget: &mut GroupBudget<'_>,
) -> Result<Option<BigUint>, GaveUp> {
    let (mut room, mut members) = (budget.room, Vec::<Vec<Point>>::new());
    for index in 0..generators.transfers.len() {
        budget.spend(generators.points)?;
        room.take(2 * generators.points * size_of::<Point>())?;
        let sources = generators.sources(index)?;
        let commutes = |other: &Vec<Point>| {
            let mut moved = generators.transfers[index].iter();
            moved.all(|one| other[one.from as usize] == sources[other[one.to as usize] as usize])
        };
        if !members.iter().all(commutes) {
            return Ok(None);
        }
        members.push(sources);
    }
    let mut order = BigUint::from(1u8);
    while let Some(base) = members.iter().find_map(|member| first_moved(member)) {
        order *= stabilise(&mut members, base, budget)?;
    }
    Ok(Some(order))
}

/// Replaces `members` with generators of those of their products that leave `base` alone, and returns
/// the size of its orbit.
fn stabilise(members: &mut [Vec<Point>], base: Point, budget: &mut GroupBudget<'_>) -> Result<usize, GaveUp> {
    // Each member in turn adds copies of the orbit so far. So a point's place in it spells, in mixed
    // radix, the powers of the members that lead there.
    let (mut orbit, mut radices) = (vec![base], Vec::<(Vec<Point>, usize)>::new());
    let mut places = { budget.room }.filled(OUTSIDE, members[0].len())?;
    places[base as usize] = 0;
    for member in members.iter_mut().filter(|member| member[base as usize] != base) {
        budget.spend(member.len())?;
        let size = orbit.len();
        while places[member[orbit[orbit.len() - size] as usize] as usize] == OUTSIDE {
            for _ in 0..size {
                let point = member[orbit[orbit.len() - size] as usize];
                places[point as usize] = orbit.len() as u32;
                orbit.push(point);
            }
        }
        let radix = orbit.len() / size;
        let mut rest = times_power(identity(member.len())?, member, radix)?;
        let mut place = places[rest[base as usize] as usize] as usize;
        for (undo, radix) in &radices {
            rest = times_power(rest, undo, place % radix)?;
            place /= radix;
        }
        if radix > 1 {
            radices.push((inverse(member)?, radix));
        }
        *member = rest;
    }
    Ok(orbit.len())
}

fn times_power(product: Vec<Point>, factor: &[Point], exponent: usize) -> Result<Vec<Point>, Stop> {
    let product = if exponent % 2 == 1 { rearranged(&product, factor)? } else { product };
    if exponent < 2 { Ok(product) } else { times_power(product, &rearranged(factor, factor)?, exponent / 2) }
}

//! A stabiliser chain, by the deterministic Schreier-Sims method: every member of the group is one
//! product of a representative from each link.

use num_bigint::BigUint;

use super::generators::{Point, first_moved, identity, inverse, rearranged};
use crate::base::memory::reserve;
use crate::base::monitor::Stop;
use crate::search::budget::{GaveUp, GroupBudget};

/// What a cell holds, as a number. Cells with the same one are alike.
pub type Colour = u32;

/// In a goal, the colour that matches any other.
pub const ANY: Colour = Colour::MAX;

pub fn matches(colour: Colour, wanted: Colour) -> bool {
    wanted == ANY || wanted == colour
}

/// The members that leave the bases of all earlier links alone.
struct ChainLink {
    base: Point,
    generators: Vec<Vec<Point>>,
    /// One member for each point whose contents can come to the base.
    representatives: Vec<Vec<Point>>,
    /// The inverses of those, by that point. The other entries are empty.
    inverses: Vec<Vec<Point>>,
}

/// A group in a form that can be counted and searched.
pub struct Chain {
    points: usize,
    links: Vec<ChainLink>,
    /// How many times larger the group may still grow.
    spare_factor: f64,
}

impl Chain {
    /// The group of `generators`, each as the sources of all `points`, unless it has over `most` members.
    pub fn new(
        points: usize,
        generators: impl Iterator<Item = Result<Vec<Point>, Stop>>,
        most: f64,
        budget: &mut GroupBudget<'_>,
    ) -> Result<Self, GaveUp> {
        let mut chain = Self { points, links: Vec::new(), spare_factor: most };
        for generator in generators {
            chain.include(0, generator?, budget)?;
        }
        Ok(chain)
    }

    pub fn order(&self) -> BigUint {
        self.links.iter().map(|link| BigUint::from(link.representatives.len())).product()
    }

    /// Points that no two members treat alike.
    pub fn bases(&self) -> impl Iterator<Item = Point> {
        self.links.iter().map(|link| link.base)
    }

    /// Makes `member` a member of the link at `depth`. The links from there on are complete before
    /// and after.
    fn include(
        &mut self,
        depth: usize,
        member: Vec<Point>,
        budget: &mut GroupBudget<'_>,
    ) -> Result<(), GaveUp> {
        let Some(base) = first_moved(&member) else { return Ok(()) };
        if self.contains(depth, member.clone(), budget)? {
            return Ok(());
        }
        let bytes = size_of_val(&member[..]);
        budget.room.take(bytes)?;
        if depth == self.links.len() {
            budget.room.take(2 * bytes)?;
            let mut inverses = budget.room.filled(Vec::new(), self.points)?;
            inverses[base as usize] = identity(self.points)?;
            let representatives = vec![identity(self.points)?];
            self.links.push(ChainLink { base, generators: Vec::new(), representatives, inverses });
        }
        let link = &mut self.links[depth];
        let (old_representatives, old_generators) = (link.representatives.len(), link.generators.len());
        link.generators.push(member);

        // Schreier's lemma: the products that are no new representatives generate the next link.
        let mut next = 0;
        while next < self.links[depth].representatives.len() {
            for generator in if next < old_representatives { old_generators } else { 0 }..=old_generators {
                budget.spend(3 * self.points)?;
                let link = &mut self.links[depth];
                let product = rearranged(&link.generators[generator], &link.representatives[next])?;
                let undo = &mut link.inverses[product[link.base as usize] as usize];
                if undo.is_empty() {
                    budget.room.take(2 * bytes)?;
                    self.spare_factor /= 1.0 + 1.0 / link.representatives.len() as f64;
                    if self.spare_factor < 1.0 {
                        return Err(GaveUp::OutOfEffort);
                    }
                    *undo = inverse(&product)?;
                    link.representatives.push(product);
                } else {
                    let rest = rearranged(undo, &product)?;
                    self.include(depth + 1, rest, budget)?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn contains(
        &self,
        depth: usize,
        mut rest: Vec<Point>,
        budget: &mut GroupBudget<'_>,
    ) -> Result<bool, GaveUp> {
        for link in &self.links[depth..] {
            let source = rest[link.base as usize];
            let undo = &link.inverses[source as usize][..];
            if undo.is_empty() {
                return Ok(false);
            } else if source != link.base {
                budget.spend(self.points)?;
                rest.iter_mut().for_each(|point| *point = undo[*point as usize]);
            }
        }
        Ok(first_moved(&rest).is_none())
    }

    /// Whether some member makes `start` match `goal`. If the colours all differ, this never has to
    /// go back on a choice.
    pub fn reaches(
        &self,
        start: &[Colour],
        goal: &[Colour],
        budget: &mut GroupBudget<'_>,
    ) -> Result<bool, GaveUp> {
        self.reaches_from(0, start, goal, &self.settled_points()?, budget)
    }

    fn reaches_from(
        &self,
        depth: usize,
        colours: &[Colour],
        goal: &[Colour],
        settled: &[Vec<usize>],
        budget: &mut GroupBudget<'_>,
    ) -> Result<bool, GaveUp> {
        if !settled[depth].iter().all(|&point| matches(colours[point], goal[point])) {
            return Ok(false);
        }
        let Some(link) = self.links.get(depth) else { return Ok(true) };
        let base = link.base as usize;
        for sources in &link.representatives {
            if matches(colours[sources[base] as usize], goal[base]) {
                budget.spend(self.points + link.representatives.len())?;
                if self.reaches_from(depth + 1, &rearranged(colours, sources)?, goal, settled, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// For each number of links, the points that the later links are the first to leave alone.
    fn settled_points(&self) -> Result<Vec<Vec<usize>>, Stop> {
        let mut settled = vec![Vec::new(); self.links.len() + 1];
        for point in 0..self.points {
            let moves =
                |link: &ChainLink| link.generators.iter().any(|sources| sources[point] as usize != point);
            let points = &mut settled[self.links.partition_point(moves)];
            reserve(points, 1)?;
            points.push(point);
        }
        Ok(settled)
    }
}

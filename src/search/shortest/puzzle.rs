//! A start, a goal and some permutations, with all that cannot affect the answer taken out.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::ItemNumber;
use super::shuffles::WIDEST_SHUFFLE;
use crate::base::memory::{filled, room_for};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::Permutation;
use crate::search::budget::{GaveUp, GroupBudget};
use crate::search::group::{ANY, Colour, Generators, PermutationGroup, Point, identity, matches, rearranged};

/// A puzzle on the points that matter. Its colours count from 0, and each is in one orbit only.
pub struct Puzzle {
    /// The first of each kind of the items that change something.
    pub generators: Generators,
    /// Which item each of those is.
    pub items: Vec<ItemNumber>,
    pub start: Vec<Colour>,
    pub goal: Vec<Colour>,
    pub orbits: Vec<Point>,
    pub colours: Vec<ColourCount>,
}

/// How often a colour occurs.
#[derive(Clone, Copy)]
pub struct ColourCount {
    pub orbit: Point,
    pub count: usize,
    /// How many of those the goal leaves to its wildcards.
    pub spare: usize,
}

impl Puzzle {
    /// `None` if some orbit, or some cell that stays, lacks what the goal wants there.
    pub fn new(
        start: &[Colour],
        goal: &[Colour],
        items: &[Permutation],
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stop> {
        let (mut generators, cells) = Generators::of(items, monitor)?;
        let stays = |cell: usize| cells.binary_search(&(cell as u32)).is_err();
        if (0..start.len()).any(|cell| !matches(start[cell], goal[cell]) && stays(cell)) {
            return Ok(None);
        }
        let (start, goal) = (rearranged(start, &cells)?, rearranged(goal, &cells)?);
        let Some(all) = Self::coloured(generators.clone(), &start, &goal)? else { return Ok(None) };

        let mut kinds = filled(0, generators.points)?;
        all.colours.iter().for_each(|colour| kinds[colour.orbit as usize] += 1);
        let mut kept = identity(generators.points)?;
        kept.retain(|&point| kinds[all.orbits[point as usize] as usize] > 1);
        // Side by side, the points of an orbit are quicker to shuffle.
        kept.sort_unstable_by_key(|&point| (all.orbits[point as usize], point));
        generators.renumber(&kept)?;
        let mut seen = FxHashSet::default();
        let is_first = |&item: &usize| {
            !generators.transfers[item].is_empty() && seen.insert(&generators.transfers[item])
        };
        let items: Vec<usize> = (0..items.len()).filter(is_first).collect();
        generators.transfers =
            items.iter().map(|&item| std::mem::take(&mut generators.transfers[item])).collect();
        let items = items.into_iter().map(|item| item as ItemNumber).collect();
        let puzzle = Self::coloured(generators, &rearranged(&start, &kept)?, &rearranged(&goal, &kept)?)?;
        Ok(puzzle.map(|puzzle| Self { items, ..puzzle }.with_sorted_colours()))
    }

    /// Numbers the colours of each orbit. Those that the goal never names there are all alike, and
    /// wildcards that can only get one colour become that colour.
    fn coloured(generators: Generators, start: &[Colour], goal: &[Colour]) -> Result<Option<Self>, Stop> {
        let orbits = generators.orbits()?;
        let mut numbers: FxHashMap<(Point, Colour), Colour> = FxHashMap::default();
        let named: FxHashSet<(Point, Colour)> = orbits.iter().copied().zip(goal.iter().copied()).collect();
        let (mut colours, mut new_start) = (room_for(orbits.len())?, room_for(orbits.len())?);
        for (&orbit, &colour) in orbits.iter().zip(start) {
            let key = if named.contains(&(orbit, colour)) { (orbit, colour) } else { (orbit, ANY) };
            let number = *numbers.entry(key).or_insert_with(|| {
                colours.push(ColourCount { orbit, count: 0, spare: 0 });
                colours.len() as Colour - 1
            });
            colours[number as usize].count += 1;
            colours[number as usize].spare += 1;
            new_start.push(number);
        }

        let mut new_goal = filled(ANY, orbits.len())?;
        for point in (0..orbits.len()).filter(|&point| goal[point] != ANY) {
            match numbers.get(&(orbits[point], goal[point])) {
                Some(&number) if colours[number as usize].spare > 0 => new_goal[point] = number,
                _ => return Ok(None),
            }
            colours[new_goal[point] as usize].spare -= 1;
        }
        let mut only_spare: FxHashMap<Point, Colour> = FxHashMap::default();
        for (number, colour) in (0..).zip(&colours).filter(|(_, colour)| colour.spare > 0) {
            only_spare.entry(colour.orbit).and_modify(|only| *only = ANY).or_insert(number);
        }
        for (wanted, orbit) in new_goal.iter_mut().zip(&orbits).filter(|(wanted, _)| **wanted == ANY) {
            *wanted = only_spare[orbit];
        }
        only_spare.values().filter(|&&only| only != ANY).for_each(|&only| colours[only as usize].spare = 0);
        Ok(Some(Self { generators, items: Vec::new(), start: new_start, goal: new_goal, orbits, colours }))
    }

    /// Puts first the colours that best part the states of a join: rare ones, which give the finest
    /// choice, and of those the ones with far to go, as many of their places are met from one end only.
    fn with_sorted_colours(mut self) -> Self {
        if self.start.len() <= WIDEST_SHUFFLE {
            let mut old: Vec<usize> = (0..self.colours.len()).collect();
            old.sort_by_cached_key(|&colour| {
                (self.colours[colour].count, Reverse(self.distance(colour as Colour)))
            });
            let mut new = vec![0; old.len()];
            (0..).zip(&old).for_each(|(number, &colour)| new[colour] = number);
            for colour in self.start.iter_mut().chain(&mut self.goal).filter(|colour| **colour != ANY) {
                *colour = new[*colour as usize];
            }
            self.colours = old.into_iter().map(|colour| self.colours[colour]).collect();
        }
        self
    }

    /// How many items it takes until `colour` can have come to each point where the goal wants it.
    fn distance(&self, colour: Colour) -> usize {
        let mut is_reached: Vec<bool> = self.start.iter().map(|&other| other == colour).collect();
        let mut distance = 0;
        while self.goal.iter().zip(&is_reached).any(|(&wanted, &is_reached)| wanted == colour && !is_reached)
        {
            let earlier = is_reached.clone();
            for one in self.generators.transfers.iter().flatten() {
                is_reached[one.to as usize] |= earlier[one.from as usize];
            }
            distance += 1;
        }
        distance
    }

    /// How many arrangements match the goal.
    pub fn goal_count(&self) -> f64 {
        let (mut count, mut placed) = (1.0, FxHashMap::<Point, f64>::default());
        for colour in &self.colours {
            for copy in 1..=colour.spare {
                let placed = placed.entry(colour.orbit).or_default();
                *placed += 1.0;
                count *= *placed / copy as f64;
            }
        }
        count
    }

    /// Calls `visit` with each arrangement that matches the goal.
    pub fn visit_goals(&self, mut visit: impl FnMut(&[Colour]) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut wildcards: Vec<usize> =
            (0..self.goal.len()).filter(|&point| self.goal[point] == ANY).collect();
        wildcards.sort_by_key(|&point| self.orbits[point]);
        let copies = |(number, colour): (Colour, &ColourCount)| std::iter::repeat_n(number, colour.spare);
        let mut spare: Vec<Colour> = (0..).zip(&self.colours).flat_map(copies).collect();
        let orbit_of = |colour: &Colour| self.colours[*colour as usize].orbit;
        spare.sort_by_key(orbit_of);
        let mut arrangement = self.goal.clone();
        loop {
            wildcards.iter().zip(&spare).for_each(|(&point, &colour)| arrangement[point] = colour);
            visit(&arrangement)?;
            if !spare.chunk_by_mut(|left, right| orbit_of(left) == orbit_of(right)).any(advance) {
                return Ok(());
            }
        }
    }

    /// Whether the group lets an even number of items reach the goal, and whether an odd number.
    pub fn parities(&self, budget: &mut GroupBudget<'_>) -> Result<[bool; 2], GaveUp> {
        let mut generators = self.generators.clone();
        generators.add_pair(|_| true);
        let group = PermutationGroup::new(generators, budget)?;
        let start = [&self.start[..], &[0, 1]].concat();
        let mut reaches =
            |pair: [Colour; 2]| group.reaches(&start, &[&self.goal[..], &pair].concat(), budget);
        Ok([reaches([0, 1])?, reaches([1, 0])?])
    }
}

/// Puts `colours` in their next arrangement or, after the last, in the first again and says no.
fn advance(colours: &mut [Colour]) -> bool {
    let Some(pivot) = colours.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        colours.reverse();
        return false;
    };
    colours[pivot + 1..].reverse();
    let larger = pivot + 1 + colours[pivot + 1..].partition_point(|&colour| colour <= colours[pivot]);
    colours.swap(pivot, larger);
    true
}

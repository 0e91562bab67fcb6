//! The search for items that are permutations. It tries each length in turn, from both ends.
//!
//! Each end stores layers of states. While they are small, a longer way costs one more layer. After
//! that, the gap between them is bridged by a `join`, and layers grow only as far as pays.

use fearless_simd::Level;

use super::job::{ShortestJob, Way};
use super::join::{Half, join};
use super::layers::Layers;
use super::partition::Partition;
use super::puzzle::Puzzle;
use super::shuffles::{Packing, Shuffles, WIDEST_SHUFFLE, shuffle};
use super::stepper::{End, Stepper};
use crate::base::monitor::Stop;
use crate::search::budget::{GroupBudget, Room, if_affordable};
use crate::search::group::{ANY, Colour};

/// When to change strategy. No value here changes an answer, and tests lower them so that small
/// inputs take every path.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A layer that takes no more tries than this is stored without a second thought.
    pub small_layer: f64,
    /// So is one that follows growth by less than this factor. A join would make most states of such
    /// a puzzle many times over, and would never notice that there are no more.
    pub slow_growth: f64,
    /// Any other is stored if a join would make this many states for each try that the layer takes.
    pub layer_cost: f64,
    /// How many states of a join should have the same pattern.
    pub pattern_size: f64,
    /// The effort that the group gets before any search.
    pub group_effort: u64,
}

impl Tuning {
    pub const STANDARD: Self = Self {
        small_layer: 2e4,
        slow_growth: 2.5,
        layer_cost: 300.0,
        pattern_size: 16e3,
        group_effort: 4_000_000,
    };
}

/// The layers from one end.
struct Side {
    layers: Layers,
    /// Whether the next layer was found not to fit.
    is_full: bool,
}

impl Side {
    fn size(&self) -> f64 {
        self.layers.last().len() as f64
    }

    /// How many times larger the last layer is than the one before.
    fn growth(&self) -> f64 {
        self.size() / self.layers.layer(self.layers.depth().saturating_sub(1)).len() as f64
    }
}

/// One search in progress.
pub struct TwoSided<'a, 'm> {
    puzzle: &'a Puzzle,
    job: &'a mut ShortestJob<'m>,
    tuning: Tuning,
    packing: Packing,
    stepper: Stepper,
    front: Side,
    /// Absent while the goal's wildcards allow more states than are worth listing.
    back: Option<Side>,
    /// Every permutation that few items make, as its shuffle, with its first sequence. Absent if states
    /// are too wide for that, and so for a join.
    sequences: Option<Layers>,
    partition: Option<Partition>,
    /// The memory left for the two sides, and that for all else.
    for_sides: Room,
    for_joins: Room,
    /// Whether an even and an odd length can reach the goal, once the group has said so.
    parities: Option<[bool; 2]>,
    /// The effort that the group last failed with.
    group_effort: u64,
}

impl<'a, 'm> TwoSided<'a, 'm> {
    pub fn new(puzzle: &'a Puzzle, tuning: Tuning, job: &'a mut ShortestJob<'m>) -> Result<Self, Stop> {
        let packing = Packing::new(puzzle.start.len(), puzzle.colours.len());
        let forwards = Shuffles::new(&puzzle.generators, packing);
        let can_join = packing.width <= WIDEST_SHUFFLE;
        let mut for_joins = Room(if can_join { job.memory / 2 } else { job.memory / 8 });
        let mut for_sides = Room(job.memory - for_joins.0);
        let identity = || Vec::from_iter((0..=u8::MAX).take(packing.width));
        Ok(Self {
            stepper: Stepper::new(forwards),
            front: Side {
                layers: starting_from(&packing.pack(&puzzle.start), &mut for_sides)?,
                is_full: false,
            },
            sequences: can_join.then(|| starting_from(&identity(), &mut for_joins)).transpose()?,
            back: None,
            partition: None,
            parities: None,
            group_effort: 0,
            puzzle,
            job,
            tuning,
            packing,
            for_sides,
            for_joins,
        })
    }

    /// The first of the shortest ways, in the puzzle's generators.
    pub fn search(mut self) -> Result<Way, Stop> {
        let ending = self.try_lengths();
        if ending == Err(Stop::OutOfMemory) && self.puzzle.colours.iter().all(|colour| colour.count == 1) {
            // The group is sure to answer in time, and may have all the memory.
            let Self { puzzle, job, .. } = { self };
            let budget = &mut GroupBudget { room: Room(job.memory), effort: u64::MAX, monitor: job.monitor };
            return if if_affordable(puzzle.parities(budget))? == Some([false; 2]) {
                Ok(None)
            } else {
                ending
            };
        }
        ending
    }

    fn try_lengths(&mut self) -> Result<Way, Stop> {
        if let Some(sequences) = &mut self.sequences {
            self.stepper.note_first_pairs(sequences, &mut self.for_joins, self.job)?;
        }
        while self.job.length <= self.job.within {
            self.ask_group()?;
            self.list_goals()?;
            if self.parities == Some([false; 2]) || self.sides().any(|(_, side)| side.size() == 0.0) {
                break;
            }
            let stored: usize = self.sides().map(|(_, side)| side.layers.depth()).sum();
            let gap = self.job.length as usize - stored;
            let way = if self.parities.is_some_and(|parities| !parities[self.job.length as usize % 2]) {
                None
            } else if gap == 0 {
                self.meet()?
            } else if let Some(end) = self.end_to_grow(gap)? {
                self.grow(end)?;
                continue;
            } else {
                let Some((lengths, states)) = self.share_gap(gap)? else { break };
                self.bridge(lengths, states)?
            };
            if way.is_some() {
                return Ok(way);
            }
            self.job.length += 1;
        }
        Ok(None)
    }

    fn sides(&self) -> impl Iterator<Item = (End, &Side)> {
        [(End::Start, &self.front)].into_iter().chain(self.back.iter().map(|back| (End::Goal, back)))
    }

    /// Gives the group about as much effort as the search has had, each time that this has grown
    /// severalfold. So neither waits long for the other.
    fn ask_group(&mut self) -> Result<(), Stop> {
        let effort =
            self.tuning.group_effort.max(self.job.states.saturating_mul(self.packing.width as u64 / 16));
        if self.parities.is_none() && effort / 4 > self.group_effort {
            let room = Room(self.for_sides.0 + self.for_joins.0);
            let budget = &mut GroupBudget { room, effort, monitor: self.job.monitor };
            (self.parities, self.group_effort) = (if_affordable(self.puzzle.parities(budget))?, effort);
        }
        Ok(())
    }

    /// Starts the search from the goal, once listing its states costs no more than a layer of the front.
    fn list_goals(&mut self) -> Result<(), Stop> {
        if self.back.is_some() {
            return Ok(());
        }
        let count = self.puzzle.goal_count();
        let fits = count * (self.packing.width + 32) as f64 <= self.for_sides.0 as f64 / 2.0;
        if fits && count <= self.front.size() * self.stepper.forwards.count() as f64 {
            let (mut layers, room) = (Layers::new(Some(self.packing.width)), &mut self.for_sides);
            self.puzzle.visit_goals(|goal| {
                self.job.check(0, 1)?;
                layers.add(&self.packing.pack(goal), 0, 0, room).map(drop)
            })?;
            layers.close(room)?;
            self.back = Some(Side { layers, is_full: false });
        }
        Ok(())
    }

    /// The end that should store another layer, unless a join is the better way over `gap` items.
    fn end_to_grow(&mut self, gap: usize) -> Result<Option<End>, Stop> {
        let open = self.sides().filter(|(_, side)| !side.is_full);
        let Some((end, side)) = open.min_by_key(|(_, side)| side.layers.last().len()) else {
            return Ok(None);
        };
        let tries = side.size() * self.stepper.forwards.count() as f64;
        let pays = self.back.is_none()
            || self.sequences.is_none()
            || tries <= self.tuning.small_layer
            || side.growth() < self.tuning.slow_growth
            || self.share_gap(gap)?.is_some_and(|(_, states)| states >= tries * self.tuning.layer_cost);
        Ok(pays.then_some(end))
    }

    fn grow(&mut self, end: End) -> Result<(), Stop> {
        let side = self.back.as_mut().filter(|_| end == End::Goal).unwrap_or(&mut self.front);
        let growth = self.stepper.grow(&mut side.layers, end, &mut self.for_sides, self.job);
        side.is_full = if_affordable(growth)?.is_none();
        Ok(())
    }

    /// The first way through a state that is in the last layer of both sides.
    fn meet(&self) -> Result<Way, Stop> {
        let front = &self.front.layers;
        let Some(Side { layers: back, .. }) = &self.back else {
            let is_wanted =
                self.puzzle.goal.iter().map(|&wanted| if wanted == ANY { 0 } else { Colour::MAX });
            let (goal, mask) =
                (self.packing.pack(&self.puzzle.goal), self.packing.pack(&Vec::from_iter(is_wanted)));
            let matches = |state: &[u8]| {
                state.iter().zip(&goal).zip(&mask).all(|((byte, goal), mask)| (byte ^ goal) & mask == 0)
            };
            return Ok(front
                .last()
                .find(|&number| matches(front.states.get(number)))
                .map(|number| front.way_to(number)));
        };
        let is_front_smaller = front.last().len() <= back.last().len();
        let (smaller, larger) = if is_front_smaller { (front, back) } else { (back, front) };
        let mut first = None;
        for number in smaller.last() {
            self.job.monitor.check()?;
            let other = larger.find_in_last(smaller.states.get(number));
            let pair = other.map(|other| if is_front_smaller { (number, other) } else { (other, number) });
            first = first.into_iter().chain(pair).min();
        }
        Ok(first
            .map(|(ahead, behind)| front.way_to(ahead).into_iter().chain(back.way_back(behind)).collect()))
    }

    /// How many of `gap` items each half of a join should take, and how many states they then make.
    /// `None` if every permutation can be made with fewer, so that no way is this long.
    fn share_gap(&mut self, gap: usize) -> Result<Option<([usize; 2], f64)>, Stop> {
        let (Some(sequences), Some(back)) = (&mut self.sequences, &self.back) else {
            return Err(Stop::OutOfMemory);
        };
        let (stored, mut lengths) = ([self.front.size(), back.size()], [0, 0]);
        let mut states = stored;
        for _ in 0..gap {
            let half = usize::from(states[1] < states[0]);
            lengths[half] += 1;
            if lengths[half] > sequences.depth() {
                self.stepper.grow(sequences, End::Start, &mut self.for_joins, self.job)?;
            }
            states[half] = stored[half] * sequences.layer(lengths[half]).len() as f64;
            if states[half] == 0.0 {
                return Ok(None);
            }
        }
        Ok(Some((lengths, states[0] + states[1])))
    }

    /// The first way that has sequences of `lengths` between the two sides, which make `states` states.
    fn bridge(&mut self, lengths: [usize; 2], states: f64) -> Result<Way, Stop> {
        self.refine_partition(states)?;
        let (Some(sequences), Some(back), Some(partition)) = (&self.sequences, &self.back, &self.partition)
        else {
            return Err(Stop::OutOfMemory);
        };
        let (front, back) = (&self.front.layers, &back.layers);
        let mut room = Room(self.for_joins.0 + self.for_sides.0);
        let halves = [
            Half::new(End::Start, front, (sequences, lengths[0]), partition, &mut room, self.job)?,
            Half::new(End::Goal, back, (sequences, lengths[1]), partition, &mut room, self.job)?,
        ];
        let Some((stored, first)) = join(&halves, partition, room, self.job)? else { return Ok(None) };

        let after = |state: &[u8], sequence: usize| {
            let mut next = vec![0; state.len()];
            shuffle(Level::new(), state, sequences.states.get(sequence), &mut next);
            next
        };
        let middle = after(front.states.get(stored), first);
        let (second, rest) = sequences
            .layer(lengths[1])
            .find_map(|second| Some((second, back.find_in_last(&after(&middle, second))?)))
            .expect("the halves met there");
        let rest = back.way_back(rest).collect();
        Ok(Some([front.way_to(stored), sequences.way_to(first), sequences.way_to(second), rest].concat()))
    }

    /// Marks more colours, if a join of `states` states calls for more patterns and they fit.
    fn refine_partition(&mut self, states: f64) -> Result<(), Stop> {
        // Each pattern is looked up for each sequence, so it has to stand for several stored states.
        let stored = self.sides().map(|(_, side)| side.size()).fold(0.0, f64::max);
        let colours = Partition::colours_for(self.puzzle, stored.min(states / self.tuning.pattern_size));
        let fewest = self.partition.as_ref().map_or(0, |partition| partition.marked().saturating_add(1));
        for marked in (fewest..=colours).rev() {
            let (start, room) = (self.front.layers.states.get(0), Room(self.for_joins.0 / 4));
            let finer = Partition::new(marked, start, &self.stepper.forwards, room, self.job.monitor);
            if let Some(finer) = if_affordable(finer)? {
                self.for_joins.take(finer.bytes)?;
                self.for_joins.0 += self.partition.replace(finer).map_or(0, |old| old.bytes);
                break;
            }
        }
        Ok(())
    }
}

fn starting_from(state: &[u8], room: &mut Room) -> Result<Layers, Stop> {
    let mut layers = Layers::new(Some(state.len()));
    layers.add(state, 0, 0, room)?;
    layers.close(room)?;
    Ok(layers)
}

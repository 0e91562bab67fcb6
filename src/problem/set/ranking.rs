//! Puts candidates in an order in which any first few are a good set.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use super::candidates::Candidate;
use super::profile::{Feature, Profile};
use crate::problem::draw::Dice;

/// Of all the cases that are not of the last tier, which has a budget of its own.
const MOST_WEIGHT: u64 = 250_000_000;
/// Features are covered this often, each time by other cases.
const COVERS: usize = 3;
/// The first so many large cases come after the first cover, or at this place if that is sooner. They differ
/// in ways that the script may not show.
const FOREMOST_LARGE: usize = 24;
const LATEST_PLACE_OF_LARGE: usize = 200;
/// The rest come in rounds, with this many from each tier.
const SHARES: [usize; 4] = [4, 5, 2, 1];

pub struct Found {
    pub candidate: Candidate,
    pub tier: usize,
}

/// First the `largest`; then those that add most to what the `opening` and those before them have shown; then
/// the rest, with each tier and each kind of answer in turn. It leaves out what would make the set too heavy.
pub fn ranked(
    mut found: Vec<Found>,
    largest: Option<usize>,
    opening: &[Profile],
    dice: &mut Dice,
) -> Vec<Candidate> {
    weigh_searches(&mut found);
    let mut order = Vec::from_iter(largest);
    let mut cover = Cover::new(&found, opening);
    largest.into_iter().for_each(|place| cover.take(place));
    order.extend(cover.complete(&found));
    let large = (0..found.len()).filter(|&place| found[place].tier + 1 == SHARES.len()).take(FOREMOST_LARGE);
    let later = order.split_off(order.len().min(LATEST_PLACE_OF_LARGE));
    order.extend(large.inspect(|&place| cover.is_taken[place] = true).chain(later));
    for _ in 1..COVERS {
        order.extend(cover.complete(&found));
    }
    order.extend(dealt(&found, &cover.is_taken, dice));

    let (mut found, mut room) = (Vec::from_iter(found.into_iter().map(Some)), MOST_WEIGHT);
    let admitted = |place: usize| {
        let Found { candidate, tier } = found[place].take()?;
        // As room runs short only ever lighter cases fit, so that a few heavy ones do not crowd out thousands.
        if tier + 1 < SHARES.len() {
            room -= Some(candidate.weight).filter(|&weight| weight <= room / 20)?;
        }
        Some(candidate)
    };
    order.into_iter().filter_map(admitted).collect()
}

/// People's searches seldom end early where the script's does, or where it sees that none is needed. So a
/// case weighs at least as much as the longest search on any input of up to its size.
fn weigh_searches(found: &mut [Found]) {
    let mut by_size = Vec::from_iter(found.iter_mut().map(|it| &mut it.candidate));
    by_size.sort_by_key(|candidate| (candidate.count, Reverse(candidate.search_weight)));
    let mut longest = 0;
    for candidate in by_size {
        longest = candidate.search_weight.max(longest);
        candidate.weight = candidate.weight.max(longest);
    }
}

/// Greedy set cover. Features have numbers here, and to have the best of a height is one too.
struct Cover {
    shown: Vec<Vec<usize>>,
    worth: Vec<u64>,
    is_covered: Vec<bool>,
    is_taken: Vec<bool>,
}

impl Cover {
    fn new(found: &[Found], opening: &[Profile]) -> Self {
        let profiles = || found.iter().map(|it| &it.candidate.profile).chain(opening);
        let mut best = FxHashMap::<Feature, i64>::default();
        for &(feature, height) in profiles().flat_map(|profile| &profile.heights) {
            best.entry(feature).and_modify(|best| *best = height.max(*best)).or_insert(height);
        }
        let (mut numbers, mut worth) = (FxHashMap::default(), Vec::new());
        let mut number = |(feature, is_height): (Feature, bool)| {
            *numbers.entry((feature, is_height)).or_insert_with(|| {
                worth.push(feature.kind.worth() * if is_height { 2 } else { 1 });
                worth.len() - 1
            })
        };
        let shown = Vec::from_iter(profiles().map(|Profile { features, heights, .. }| {
            let held = heights
                .iter()
                .filter(|(feature, height)| best[feature] == *height)
                .map(|(it, _)| (*it, true));
            let mut shown =
                Vec::from_iter(features.iter().map(|it| (*it, false)).chain(held).map(&mut number));
            shown.sort_unstable();
            shown.dedup();
            shown
        }));
        let mut cover =
            Self { is_covered: vec![false; worth.len()], is_taken: vec![false; shown.len()], shown, worth };
        (found.len()..cover.shown.len()).for_each(|place| cover.take(place));
        cover
    }

    fn take(&mut self, place: usize) {
        self.is_taken[place] = true;
        self.shown[place].iter().for_each(|&feature| self.is_covered[feature] = true);
    }

    fn gain(&self, place: usize) -> u64 {
        self.shown[place].iter().filter(|&&feature| !self.is_covered[feature]).map(|&it| self.worth[it]).sum()
    }

    /// Takes candidates until none adds anything, and then starts afresh. Of two that add as much, the lighter.
    fn complete(&mut self, found: &[Found]) -> Vec<usize> {
        let entry = |cover: &Self, place: usize| {
            (cover.gain(place), Reverse(found[place].candidate.weight), Reverse(place))
        };
        let left = (0..found.len()).filter(|&place| !self.is_taken[place]);
        let (mut heap, mut taken) = (BinaryHeap::from_iter(left.map(|place| entry(self, place))), Vec::new());
        // A gain only ever falls, so one that is still the best when it is worked out again is the best.
        while let Some((gain @ 1.., _, Reverse(place))) = heap.pop() {
            if self.gain(place) < gain {
                heap.push(entry(self, place));
            } else {
                self.take(place);
                taken.push(place);
            }
        }
        self.is_covered.fill(false);
        taken
    }
}

/// The candidates that are not taken, shuffled, with each kind of answer as often as another while it lasts.
fn dealt(found: &[Found], is_taken: &[bool], dice: &mut Dice) -> Vec<usize> {
    let mut places = Vec::from_iter((0..found.len()).filter(|&place| !is_taken[place]));
    dice.shuffle(&mut places);
    let mut counts = BTreeMap::<_, usize>::new();
    let mut next =
        |key: (usize, Option<u32>)| *counts.entry(key).and_modify(|count| *count += 1).or_default();
    let mut by_answer =
        Vec::from_iter(places.into_iter().map(|place| {
            (next((found[place].tier, Some(found[place].candidate.profile.answer_kind))), place)
        }));
    by_answer.sort_by_key(|(turn, _)| *turn);
    let round = |place: usize| (next((found[place].tier, None)) / SHARES[found[place].tier], place);
    let mut by_tier = Vec::from_iter(by_answer.into_iter().map(|(_, place)| place).map(round));
    by_tier.sort_by_key(|(round, _)| *round);
    by_tier.into_iter().map(|(_, place)| place).collect()
}

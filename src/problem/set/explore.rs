//! Tries candidates on the script, from cheap ones to dear ones, and edits those that did something new.

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{Candidate, make_all};
use super::edits::edited;
use super::large::{self, LargeCases, large_cases, largest_case};
use super::mutants::Mutants;
use super::profile::{Feature, Kind, Profile};
use super::ranking::{Found, ranked};
use super::unseen::UnseenInputs;
use crate::base::diagnostic::Error;
use crate::problem::case::Case;
use crate::problem::draw::{Dice, Pattern, Recipe, Size, Values};
use crate::problem::generator::Generator;
use crate::problem::record::Record;
use crate::vm::Mutation;

/// A stretch of exploring with candidates of one order of cost.
struct Tier {
    /// For one candidate, and for all. What a tier leaves over goes to the next.
    most_steps: u64,
    steps: u64,
    /// How far up their ranges sizes go. Each candidate takes one of these.
    spreads: &'static [u64],
    /// How many are made at once. What they show is learnt only afterwards, and in their order.
    batch: usize,
    /// It ends early after this many in a row without a new feature.
    patience: usize,
    /// How many mutants a candidate with a new feature is tried on.
    mutants: usize,
}

const TIERS: [Tier; 3] = [
    Tier {
        most_steps: 30_000,
        steps: 35_000_000,
        spreads: &[3, 4, 6],
        batch: 64,
        patience: 2500,
        mutants: 4,
    },
    Tier {
        most_steps: 300_000,
        steps: 60_000_000,
        spreads: &[8, 12, 20, 32],
        batch: 48,
        patience: 2000,
        mutants: 2,
    },
    Tier {
        most_steps: 3_000_000,
        steps: 65_000_000,
        spreads: &[32, 64, 128, 1024, u64::MAX],
        batch: 16,
        patience: 600,
        mutants: 0,
    },
];
/// Dear candidates show little more of a script that does little with each number that it reads, and its
/// largest inputs are long. So its last tier hands this much over to the large cases.
const STEPS_HANDED_OVER: u64 = 45_000_000;
const LITTLE_FOR_A_NUMBER: u64 = 200;
/// A tier in which so many candidates have given no input is too tight for the script.
const MOST_FAILURES: usize = 128;

/// How one candidate is to be made: by editing the one at `parent`, afresh but like it, or just afresh.
struct Job {
    parent: Option<usize>,
    is_edit: bool,
    recipe: Recipe,
}

/// What the candidates of one tier have shown.
#[derive(Default)]
struct Known {
    features: FxHashSet<Feature>,
    /// The best of each height, and its place in `holders`.
    heights: FxHashMap<Feature, (i64, usize)>,
    /// Each height, with the candidate that has it.
    holders: Vec<(Kind, usize)>,
}

pub struct Explorer<'a> {
    generator: &'a Generator<'a>,
    dice: Dice,
    /// What the cases before the chosen ones have shown.
    opening: Vec<Profile>,
    found: Vec<Found>,
    /// Those of `found` that had a new feature.
    novel: Vec<usize>,
    known: Known,
    mutants: Mutants,
}

impl<'a> Explorer<'a> {
    pub fn new(generator: &'a Generator<'a>, seed: u64) -> Self {
        let (opening, found, novel, known, mutants) = Default::default();
        Self { generator, dice: Dice::new(seed), opening, found, novel, known, mutants }
    }

    pub fn start_from(&mut self, opening: &Case) {
        self.opening.push(Profile::of(opening, self.generator));
    }

    /// The cases, the most telling first; and why the largest input is not among them, if it is not.
    /// Unless it `is_thorough`, that input is all.
    pub fn choose(
        mut self,
        is_thorough: bool,
        unseen: &mut UnseenInputs<'_>,
        progress: &dyn Fn(u64),
    ) -> Result<(Vec<Candidate>, Option<Error>), Error> {
        let seed = self.dice.seed();
        let LargeCases { cases: large, failure } = match is_thorough {
            true => self.explore_all(seed, unseen, progress)?,
            false => largest_case(self.generator, seed)?,
        };
        // Exploring may have met the largest already.
        let first = large
            .first()
            .map(|largest| self.found.iter().position(|it| it.candidate.test.input == largest.test.input));
        let mut largest = first.flatten();
        for (place, candidate) in large.into_iter().enumerate() {
            if unseen.insert(&candidate.test.input) {
                largest = largest.or((place == 0).then_some(self.found.len()));
                self.found.push(Found { candidate, tier: TIERS.len() });
            }
        }
        Ok((ranked(self.found, largest, &self.opening, &mut self.dice), failure))
    }

    /// Goes through the tiers, and then makes the large cases of `seed`.
    fn explore_all(
        &mut self,
        seed: u64,
        unseen: &mut UnseenInputs<'_>,
        progress: &dyn Fn(u64),
    ) -> Result<LargeCases, Error> {
        let all_steps = TIERS.iter().map(|tier| tier.steps).sum::<u64>() + large::STEPS;
        let (mut allowed, mut spent) = (0, 0);
        for (index, tier) in TIERS.iter().enumerate() {
            allowed += tier.steps;
            if index + 1 == TIERS.len() && self.does_little(index - 1) {
                allowed -= STEPS_HANDED_OVER;
            }
            self.explore(index, &mut spent, allowed, unseen, &|spent| {
                progress(100 * spent.min(allowed) / all_steps)
            })?;
        }
        let tell = |spent: u64| progress(100 * (allowed + spent).min(all_steps) / all_steps);
        large_cases(self.generator, seed, all_steps - allowed, &self.longest(), &tell)
    }

    /// Whether the script took few steps for each number in that `tier`, and has no loop to be driven further.
    fn does_little(&self, tier: usize) -> bool {
        let candidates = || self.found.iter().filter(|it| it.tier == tier).map(|it| &it.candidate);
        let (steps, numbers) = (candidates().map(|it| it.steps), candidates().map(|it| it.count as u64));
        steps.sum::<u64>() < LITTLE_FOR_A_NUMBER * numbers.sum::<u64>() && self.longest().is_empty()
    }

    /// The inputs of the latest tier in which a loop, a cycle or a search went on longest.
    fn longest(&self) -> Vec<&Record> {
        let holders = self.known.holders.iter().filter(|(kind, _)| *kind == Kind::Length);
        holders.map(|&(_, holder)| &self.found[holder].candidate.record).collect()
    }

    /// Goes on with the tier at `index` until it has `spent` what is `allowed`, or finds nothing more.
    fn explore(
        &mut self,
        index: usize,
        spent: &mut u64,
        allowed: u64,
        unseen: &mut UnseenInputs<'_>,
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        let (tier, first, mut tried, mut last_novelty) = (&TIERS[index], self.found.len(), 0, 0);
        self.known = Known::default();
        while *spent < allowed
            && tried - last_novelty < tier.patience
            && (tried < MOST_FAILURES || self.found.len() > first)
        {
            progress(*spent);
            let jobs = Vec::from_iter((0..tier.batch).map(|_| (self.job(tier), tier.most_steps)));
            let Self { found, known, mutants, .. } = &*self;
            let make =
                |generator: &Generator<'_>, job: &Job| make(job, tier, generator, (found, known, mutants));
            for (made, steps) in make_all(self.generator, &jobs, make)? {
                (*spent, tried) = (*spent + steps, tried + 1);
                if let Some((candidate, verdicts)) = made.filter(|(it, _)| unseen.insert(&it.test.input))
                    && self.keep(candidate, verdicts, index)
                {
                    last_novelty = tried;
                }
            }
        }
        Ok(())
    }

    /// Half have a parent, and half of those a parent that holds a height.
    fn job(&mut self, tier: &Tier) -> Job {
        let dice = &mut self.dice;
        let values = match dice.up_to(31) {
            0 => Values::Patterned(Pattern::LOWEST),
            1 => Values::Patterned(Pattern::HIGHEST),
            2 => Values::Patterned(Pattern::any(dice)),
            3..=7 => Values::Mixed,
            _ => Values::Varied,
        };
        let recipe = Recipe { seed: dice.seed(), size: Size::Spread(dice.pick(tier.spreads)), values };
        let parent = match dice.up_to(3) {
            0 | 1 => None,
            // The later of two, since what is found late is rare.
            2 => [(); 2].map(|()| dice.any_of(&self.novel).copied()).into_iter().max().flatten(),
            _ => {
                let holders = [(); 6].map(|()| dice.any_of(&self.known.holders).copied());
                let is_telling =
                    |kind: Kind| (kind == Kind::Length, matches!(kind, Kind::Count | Kind::Answer));
                holders
                    .into_iter()
                    .flatten()
                    .max_by_key(|(kind, _)| is_telling(*kind))
                    .map(|(_, holder)| holder)
            }
        };
        Job { parent, is_edit: !dice.one_in(4), recipe }
    }

    /// Adds `candidate` to those found, and says whether it has a new feature that is a reason to go on.
    /// Symmetries are none: they trickle in for long after the script has shown all that it does.
    fn keep(&mut self, mut candidate: Candidate, verdicts: Vec<(Mutation, bool)>, tier: usize) -> bool {
        let (place, Known { features, heights, holders }) = (self.found.len(), &mut self.known);
        candidate
            .profile
            .features
            .extend(verdicts.into_iter().filter_map(|verdict| self.mutants.note(verdict)));
        let is_promising =
            candidate.profile.features.iter().any(|it| it.kind != Kind::Symmetry && !features.contains(it));
        let before = features.len();
        features.extend(&candidate.profile.features);
        let (is_novel, mut is_higher) = (features.len() > before, false);
        for &(feature, height) in &candidate.profile.heights {
            let (best, holder) = heights.entry(feature).or_insert_with(|| {
                holders.push((feature.kind, place));
                is_higher = true;
                (height, holders.len() - 1)
            });
            if height > *best {
                (*best, holders[*holder].1, is_higher) = (height, place, true);
            }
        }
        if is_novel {
            self.novel.push(place);
        } else if !is_higher {
            candidate.profile = Profile { answer_kind: candidate.profile.answer_kind, ..Profile::default() };
            (candidate.record, candidate.clues) = Default::default();
        }
        self.found.push(Found { candidate, tier });
        is_promising
    }
}

/// The candidate of `job` if it is valid, and whether it told apart each mutant that it was tried on.
fn make(
    job: &Job,
    tier: &Tier,
    generator: &Generator<'_>,
    (found, known, mutants): (&[Found], &Known, &Mutants),
) -> Option<(Candidate, Vec<(Mutation, bool)>)> {
    let case = match job.parent.map(|parent| &found[parent].candidate) {
        Some(parent) if job.is_edit => edited(parent, job.recipe, generator)?,
        model => generator.generate_like(job.recipe, model.map(|it| &it.record)).ok()?,
    };
    let (profile, mut dice) = (Profile::of(&case, generator), Dice::new(!job.recipe.seed));
    let is_novel = profile.features.iter().any(|feature| !known.features.contains(feature));
    let count = if is_novel { tier.mutants } else { tier.mutants.min(dice.one_in(8).into()) };
    let verdicts = if count > 0 { mutants.try_some(&case, count, generator, &mut dice) } else { Vec::new() };
    Some((Candidate::with_profile(case, profile, generator), verdicts))
}

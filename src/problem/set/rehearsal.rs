//! Which patterns are worth a large case. Few of those can be afforded, so each is first tried on a small one.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{Candidate, make_all};
use super::profile::{Feature, Kind};
use crate::base::diagnostic::Error;
use crate::problem::draw::{Course, Pattern, Recipe, Size, Values};
use crate::problem::generator::Generator;

const MOST_STEPS: u64 = 150_000;
/// So many labels get a run of their own.
const MOST_LABELS: u64 = 8;
/// So many patterns are put forward for the numbers that they drive up, each by this many binary digits in all.
const MOST_DRIVERS: usize = 2;
const FEWEST_DIGITS_GAINED: u32 = 2;

/// A pattern, and what came of it.
struct Trial {
    pattern: Pattern,
    candidate: Candidate,
    /// With those of the runs that the script refused.
    steps: u64,
    is_usual: bool,
}

/// The patterns that make a difference to this script, and the steps that it took to find them. First is the
/// one with the longest answer and input, and next those that drive the script's numbers highest.
pub fn telling_patterns(generator: &Generator<'_>, seed: u64) -> Result<(Vec<Pattern>, u64), Error> {
    let usual = usual_patterns();
    // Only one label may print, or add to a sum.
    let extreme_runs = [Pattern::HIGHEST, Pattern::LOWEST]
        .into_iter()
        .flat_map(|extreme| (0..MOST_LABELS).map(move |code| Pattern { codes: Course::At(code), ..extreme }));
    let all = [Pattern::FREE].into_iter().chain(usual.iter().copied()).chain(extreme_runs);
    let jobs = Vec::from_iter(all.map(|pattern| (pattern, MOST_STEPS)));
    // With one seed for all, a pattern for something that the script does not read changes nothing.
    let made = make_all(generator, &jobs, |generator, &pattern| {
        let case =
            generator.generate(Recipe { seed, size: Size::Middling, values: Values::Patterned(pattern) });
        case.ok().map(|case| Candidate::of(case, generator))
    })?;
    let (spent, mut seen) = (made.iter().map(|(_, steps)| steps).sum(), FxHashSet::default());
    let mut trials = jobs.iter().zip(made).map(|(&(pattern, _), (candidate, steps))| {
        Some(Trial { pattern, candidate: candidate?, steps, is_usual: usual.contains(&pattern) })
    });
    let Some(free) = trials.next().flatten() else {
        let others = usual.iter().copied().filter(|&pattern| pattern != Pattern::HIGHEST);
        return Ok(([Pattern::HIGHEST].into_iter().chain(others).collect(), spent));
    };
    seen.insert(free.candidate.test.input.clone());
    let trials =
        trials.flatten().filter(|it| !it.is_refused(&free) && seen.insert(it.candidate.test.input.clone()));
    Ok((in_order(trials.collect(), &free), spent))
}

/// Those that any script gets, the most often telling first.
fn usual_patterns() -> Vec<Pattern> {
    use Course::*;
    let moves = |numbers, codes| Pattern { cells: Free, numbers, codes };
    let mut patterns = vec![moves(Alternating, InTurn)];
    patterns.extend((0..MOST_LABELS).map(|code| moves(Repeating(1), At(code))));
    patterns.extend([
        Pattern::HIGHEST,
        Pattern::LOWEST,
        moves(Course::HIGHEST, Free),
        moves(Middle, Free),
        moves(Repeating(2), Repeating(2)),
        moves(EitherEnd, Free),
        Pattern { cells: Alternating, ..Pattern::FREE },
        moves(Course::LOWEST, Free),
        moves(Repeating(1), Repeating(1)),
    ]);
    patterns
}

fn in_order(mut trials: Vec<Trial>, free: &Trial) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    // An answer that is only a little longer says less than the length of the input does.
    let usual_answer = free.candidate.test.answer.len() * 9 / 8 + 16;
    let length = |Trial { pattern, candidate: Candidate { test, .. }, .. }: &Trial| {
        (test.answer.len().max(usual_answer), test.input.len(), pattern.cells == Course::HIGHEST)
    };
    patterns.extend(take_best(&mut trials, |trial| Some(length(trial))).map(|it| it.pattern));
    let mut digits = FxHashMap::from_iter(free.digits());
    for _ in 0..MOST_DRIVERS {
        let gain = |trial: &Trial| {
            let gains =
                trial.digits().map(|(of, count)| count.saturating_sub(digits.get(&of).copied().unwrap_or(0)));
            Some(gains.sum::<u32>()).filter(|&gain| gain >= FEWEST_DIGITS_GAINED)
        };
        // Where all cells are equal, no mistake in moving them shows.
        let worth = |trial: &Trial| Some((trial.pattern.cells == Course::Free, gain(trial)?));
        let Some(driver) = take_best(&mut trials, worth) else { break };
        for (of, count) in driver.digits() {
            digits.entry(of).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
        patterns.push(driver.pattern);
    }
    patterns.extend(trials.iter().filter(|trial| trial.is_usual).map(|trial| trial.pattern));
    patterns
}

/// Removes the first of those with the highest `worth`, if any has one.
fn take_best<Worth: Ord>(trials: &mut Vec<Trial>, worth: impl Fn(&Trial) -> Option<Worth>) -> Option<Trial> {
    let worths = trials.iter().enumerate().filter_map(|(place, trial)| Some((worth(trial)?, Reverse(place))));
    let (_, Reverse(place)) = worths.max()?;
    Some(trials.remove(place))
}

impl Trial {
    /// Whether far more of its steps went on drawing again than of those of `free`. It is then dear, and
    /// little of the pattern is left.
    fn is_refused(&self, free: &Self) -> bool {
        2 * self.steps * free.candidate.steps
            > 3 * free.steps.max(2 * free.candidate.steps) * self.candidate.steps
    }

    /// How many binary digits each number of the script reached.
    fn digits(&self) -> impl Iterator<Item = (Feature, u32)> {
        let heights = self.candidate.profile.heights.iter();
        let worked_out = heights.filter(|(of, _)| !matches!(of.kind, Kind::Input | Kind::Scale));
        worked_out.map(|&(of, height)| (of, height.checked_ilog2().map_or(0, |log| log + 1)))
    }
}

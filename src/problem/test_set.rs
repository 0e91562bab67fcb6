//! Cases of which no two have the same input.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::generate::{Case, Generator};
use super::recipe::{Recipe, Schedule, Size, Values};
use crate::base::diagnostic::Error;
use crate::grid::SplitMix64;

/// A repeated input is drawn again this often, and as often again for each input so far: the last
/// of a problem's few inputs takes that long to turn up.
const TRIES: usize = 60;
const TRIES_FOR_EACH_INPUT: usize = 20;

impl Generator<'_> {
    /// The cases of `schedule`. No input comes twice, unless the problem has no more.
    pub fn cases(&self, schedule: Schedule) -> impl Iterator<Item = Result<Case, Error>> {
        self.cases_of(schedule.recipes())
    }

    /// A case for each recipe, or one as like it as is needed to have a new input.
    pub fn cases_of(
        &self,
        recipes: impl Iterator<Item = Recipe>,
    ) -> impl Iterator<Item = Result<Case, Error>> {
        let (mut seen, mut is_exhausted) = (FxHashSet::default(), false);
        recipes.map(move |recipe| {
            let case = self.generate(recipe)?;
            let mut seeds = SplitMix64::new(recipe.seed);
            let tries = if is_exhausted { 0 } else { TRIES + TRIES_FOR_EACH_INPUT * seen.len() };
            let mut is_new = |case: &Case| seen.insert(FxBuildHasher.hash_one(&case.input));
            if is_new(&case) {
                return Ok(case);
            }
            for attempt in 0..tries {
                let size = loosened(recipe.size, attempt as u64);
                let other = self.generate(Recipe { seed: seeds.next_u64(), size, values: Values::Mixed });
                self.solver.monitor.check().map_err(Error::new)?;
                if let Some(other) = other.ok().filter(&mut is_new) {
                    return Ok(other);
                }
            }
            is_exhausted = true;
            Ok(case)
        })
    }
}

/// The size to try after `attempts` repeats: the same at first, and then ever further from it.
fn loosened(size: Size, attempts: u64) -> Size {
    const PATIENCE: u64 = 16;
    match size {
        Size::Lowest(count) if attempts < 3 * PATIENCE || attempts.is_multiple_of(2) => {
            Size::Lowest(count + attempts.saturating_sub(PATIENCE) / 4)
        }
        _ if attempts < PATIENCE / 2 => size,
        _ => Size::Any,
    }
}

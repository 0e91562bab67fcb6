//! Draws inputs until the script accepts one.

use super::case::Case;
use super::draw::{Recipe, Sampler, Size};
use super::error::{GenerateError, is_excess};
use super::generator::{FailedRun, Generator};
use super::record::Record;
use super::retreat::{RUNS_BEFORE_WIDENING, Retreat};
use crate::base::diagnostic::{Error, abridged};

/// The search for a valid input ends after this many runs or, for a slow script, after a few seconds' steps.
const MOST_RUNS: u32 = 20_000;
const FEWEST_RUNS: u32 = 100;
const MOST_STEPS: u64 = 200_000_000;

impl Generator<'_> {
    /// The same recipe always gives the same case.
    pub fn generate(&self, recipe: Recipe) -> Result<Case, Error> {
        self.generate_like(recipe, None)
    }

    /// A case with the sizes of `recipe`, and values like those of `model`.
    pub(super) fn generate_like(&self, recipe: Recipe, model: Option<&Record>) -> Result<Case, Error> {
        let (mut sampler, mut retreat) = (Sampler::new(recipe, &self.outline), Retreat::default());
        sampler.model = model;
        let (mut kept, started, mut runs) = (Record::default(), self.steps(), 0);
        loop {
            let FailedRun { error, refusal } = match self.draw(&kept, &mut sampler) {
                // Nothing but our own limit has kept it from being larger.
                Ok(_) if let Some(excess) = retreat.excess => return Err(excess),
                Ok(case) if recipe.size.is_largest() && runs > 0 => {
                    return self.enlarge(case, recipe.size, &mut sampler);
                }
                Ok(case) if retreat.plain_runs >= RUNS_BEFORE_WIDENING => {
                    return self.return_to_size(case, recipe);
                }
                Ok(case) => return Ok(case),
                Err(failed) => *failed,
            };
            self.solver.monitor.check().map_err(Error::new)?;
            // A small input that grew too large has only strayed, looking for a way past a refusal.
            let is_spent = self.meter.borrow().is_spent();
            if is_spent || (is_excess(&error) && (runs == 0 || recipe.size.is_largest())) {
                let error = self.too_large(error, &refusal.record);
                if is_spent || !recipe.size.is_largest() {
                    return Err(retreat.excess.unwrap_or(error));
                }
                kept = retreat.after_excess(error, refusal, &mut sampler)?;
                continue;
            }
            runs += 1;
            let is_hopeless =
                runs >= MOST_RUNS || (runs >= FEWEST_RUNS && self.steps() - started > MOST_STEPS);
            if is_hopeless && (!is_excess(&error) || runs >= 2 * MOST_RUNS) {
                let reason = error.to_string();
                return self
                    .grown_from_small(recipe)
                    .ok_or_else(|| error.recast(GenerateError::NoValidInput { reason }));
            }
            kept = retreat.after(refusal, &mut sampler);
        }
    }

    /// A small case, raised as far as it will go. Each try at a large one is dear, so few were made.
    fn grown_from_small(&self, recipe: Recipe) -> Option<Case> {
        if matches!(recipe.size, Size::Lowest(_)) {
            return None;
        }
        let small = self.generate(Recipe { size: Size::SMALL, ..recipe }).ok()?;
        self.enlarge(small, recipe.size, &mut Sampler::new(recipe, &self.outline)).ok()
    }

    /// Blames the largest size that was drawn.
    fn too_large(&self, error: Error, record: &Record) -> Error {
        let sizes = self.outline.sizes_in(record).rev();
        let Some((_, culprit)) = sizes.max_by_key(|(_, number)| number.value) else { return error };
        let (source, span) = (self.solver.source, self.outline.name(culprit.variable));
        let (name, reason) = (abridged(source.slice(span)), error.to_string());
        let cause = match culprit.is_stated {
            true => GenerateError::TooLarge { name, value: culprit.value, reason },
            false => GenerateError::UnstatedTooLarge { value: culprit.value, reason },
        };
        Error::new(cause).at(source.excerpt(span, ""))
    }
}

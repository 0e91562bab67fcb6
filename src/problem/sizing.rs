//! Brings the sizes of a valid input back to what its recipe asked for, as far as the script allows.

use super::case::Case;
use super::draw::{Recipe, Sampler, Size};
use super::generator::Generator;
use super::record::Record;
use crate::base::diagnostic::Error;

/// How many sizes are corrected, of an input whose sizes may have strayed.
const MOST_CORRECTED_SIZES: usize = 4;

impl Generator<'_> {
    /// Raises the sizes that have a ceiling together, and then the first few in written order.
    pub(super) fn enlarge(
        &self,
        mut case: Case,
        size: Size,
        sampler: &mut Sampler<'_>,
    ) -> Result<Case, Error> {
        for variable in
            self.outline.read_sizes().filter(|it| sampler.ceilings.contains_key(it)).collect::<Vec<_>>()
        {
            let all = case.record.numbers().filter(|(_, number)| number.variable == variable);
            let entries = Vec::from_iter(all.map(|(index, _)| index));
            case = self.raise(case, &entries, sampler)?;
        }
        for place in 0..MOST_CORRECTED_SIZES {
            let Some((index, number)) = self.outline.sizes_in(&case.record).nth(place) else { break };
            let stays = size == Size::OneLargeTest && self.outline.counts_tests(number.variable);
            if number.value < number.highest && !stays {
                case = self.raise(case, &[index], sampler)?;
            }
        }
        Ok(case)
    }

    /// Gives the numbers at `entries` the highest value that the script allows. Bisection finds the
    /// edge of a bound such as `require n * m <= 10^6`, which chance would not.
    fn raise(&self, mut case: Case, entries: &[usize], sampler: &mut Sampler<'_>) -> Result<Case, Error> {
        let Some((&first, accepted)) =
            entries.first().and_then(|first| Some((first, case.record.number_at(*first)?)))
        else {
            return Ok(case);
        };
        let (mut accepted, mut refused, mut value) = (accepted, i64::MAX, i64::MAX);
        let start: Record = case.record.clone();
        while accepted < value {
            // A larger input may have its entries elsewhere.
            let mut raised = if entries.len() == 1 { case.record.clone() } else { start.clone() };
            entries.iter().for_each(|&index| raised.set_number(index, value));
            sampler.relax_all();
            let outcome = self.draw(&raised, sampler);
            self.solver.monitor.check().map_err(Error::new)?;
            match outcome {
                // A pass that was drawn again may have come out smaller than it was.
                Ok(larger) if larger.record.number_at(first) >= case.record.number_at(first) => {
                    (case, accepted) = (larger, value);
                }
                Ok(_) => refused = value,
                // The record has the value as it was clamped, which skips most of the way down.
                Err(failed) => refused = failed.refusal.record.number_at(first).unwrap_or(value).min(value),
            }
            value = accepted.midpoint(refused).min(refused.saturating_sub(1));
        }
        Ok(case)
    }

    /// Draws the first few sizes again as the recipe asks, and keeps those that the script allows.
    /// They strayed on suspicion, and a rare `require` may have had nothing to do with them.
    pub(super) fn return_to_size(&self, mut case: Case, recipe: Recipe) -> Result<Case, Error> {
        let mut sampler = Sampler::new(recipe, &self.outline);
        for place in 0..MOST_CORRECTED_SIZES {
            let Some((index, _)) = self.outline.sizes_in(&case.record).nth(place) else { break };
            let mut others = case.record.clone();
            others.entries.remove(index);
            case = self.draw(&others, &mut sampler).unwrap_or(case);
            self.solver.monitor.check().map_err(Error::new)?;
        }
        Ok(case)
    }
}

//! Draws inputs until the script accepts one.

use std::ops::Range;
use std::time::Duration;

use super::error::{GenerateError, is_excess};
use super::generated_input::{GeneratedInput, MOST_RETRIES};
use super::input_text::InputText;
use super::outline::Outline;
use super::recipe::{Recipe, Size};
use super::record::{Record, RecordEntry};
use super::recording_input::RecordingInput;
use super::replay::{Crop, Replay};
use super::sampler::Sampler;
use super::solver::Solver;
use crate::base::diagnostic::{Error, abridged};
use crate::input::may_be_confused;

/// The search for a valid input ends after this many runs. The clock ends it sooner for a slow
/// script, but only ever with an error, so a seed never gives two different inputs.
const MOST_RUNS: u32 = 20_000;
const FEWEST_RUNS: u32 = 100;
const PATIENCE: Duration = Duration::from_secs(2);
/// The most passes in a run, of all the loops that do not fold.
const MOST_PASSES: u64 = 100_000_000;
/// After this many failures, the `read`s before the one that is blamed are drawn again too.
const RUNS_BEFORE_WIDENING: u32 = 8;
/// How many sizes are corrected, of an input whose sizes may have strayed.
const MOST_CORRECTED_SIZES: usize = 4;

/// A valid input, and its right answer.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub(super) record: Record,
}

impl Case {
    /// How many numbers the input holds. A character of a grid counts as one.
    pub fn count(&self) -> usize {
        self.record.count()
    }
}

/// A run that the script did not finish.
pub(super) struct FailedRun {
    error: Error,
    record: Record,
    suspects: Range<usize>,
}

pub struct Generator<'a> {
    pub(super) solver: Solver<'a>,
    pub(super) outline: Outline,
}

impl<'a> Generator<'a> {
    /// Fails for a script with a `read` that has no range.
    pub fn new(solver: Solver<'a>) -> Result<Self, Error> {
        Ok(Self { outline: Outline::of(solver.program, solver.source)?, solver })
    }

    /// The same recipe always gives the same case.
    pub fn generate(&self, recipe: Recipe) -> Result<Case, Error> {
        let mut sampler = Sampler::new(recipe, &self.outline);
        let (mut kept, started, mut runs) = (Record::default(), self.solver.now(), 0);
        loop {
            let FailedRun { error, mut record, suspects } = match self.draw(&kept, &mut sampler) {
                Ok(case) if recipe.size.is_largest() && runs > 0 => return self.enlarge(case, recipe),
                Ok(case) if runs >= RUNS_BEFORE_WIDENING => return self.return_to_size(case, recipe),
                Ok(case) => return Ok(case),
                Err(failed) => failed,
            };
            self.solver.monitor.check().map_err(Error::new)?;
            // A small input that grew too large has only strayed, looking for a way past a refusal.
            if is_excess(&error) && (runs == 0 || recipe.size.is_largest()) {
                return Err(self.too_large(error, &record));
            }
            runs += 1;
            let is_hopeless =
                runs >= MOST_RUNS || (runs >= FEWEST_RUNS && self.solver.now() - started > PATIENCE);
            if is_hopeless && (!is_excess(&error) || runs >= 2 * MOST_RUNS) {
                let reason = error.to_string();
                return Err(error.recast(GenerateError::NoValidInput { reason }));
            }
            let suspects = self.widen(suspects, &record, runs, &mut sampler);
            sampler.learn(record.variables_in(suspects.clone()));
            record.entries.truncate(record.start_of_read(suspects.start));
            kept = record;
        }
    }

    /// The case whose input is `text`.
    pub fn transcribe(&self, text: &[u8]) -> Result<Case, Error> {
        let mut input = RecordingInput::new("input", text);
        let answer = self.solver.answer(&mut input)?;
        Ok(Case { input: text.to_vec(), answer, record: input.record })
    }

    /// `case` with the moves of each `read moves` in the order of their codes, if that is valid.
    pub fn with_sorted_moves(&self, case: &Case) -> Option<Case> {
        let mut record = case.record.clone();
        for entry in &mut record.entries {
            if let RecordEntry::Moves(moves) = entry {
                let mut sorted: Vec<&[i64]> = moves.values.chunks_exact(moves.width).collect();
                sorted.sort_by_key(|numbers| numbers[0]);
                moves.values = sorted.concat();
            }
        }
        self.replay_whole(&record)
    }

    /// The case of a `record` in which only values were changed, if it is valid.
    pub(super) fn replay_whole(&self, record: &Record) -> Option<Case> {
        self.replay(record, Crop::default(), &mut Sampler::new(Recipe::new(0, Size::TINY), &self.outline))
            .ok()
    }

    /// One run that follows `record` as far as it goes, and stands by every answer.
    pub(super) fn replay(
        &self,
        record: &Record,
        crop: Crop,
        sampler: &mut Sampler<'_>,
    ) -> Result<Case, FailedRun> {
        self.run(&mut GeneratedInput::new(Replay::new(record, crop), sampler, 0))
    }

    /// Follows `record` as far as it goes, and draws failed passes and moves again.
    ///
    /// At first a retry leaves a large grid as its failure did, which saves a copy for every move and
    /// is nearly always as it was before. A replay proves the result valid either way.
    pub(super) fn draw(&self, record: &Record, sampler: &mut Sampler<'_>) -> Result<Case, FailedRun> {
        let mut input = GeneratedInput::new(Replay::new(record, Crop::default()), sampler, MOST_RETRIES);
        let mut outcome = self.run(&mut input);
        let (has_retried, has_failed_inside) = (input.has_retried, input.has_failed_inside);
        if has_retried && let Ok(case) = &outcome {
            outcome = self.replay(&case.record, Crop::default(), sampler);
        }
        let may_need_restoring = has_failed_inside && self.outline.has_state() && !sampler.restores_state;
        if may_need_restoring && outcome.as_ref().is_err_and(|failed| !is_excess(&failed.error)) {
            sampler.restores_state = true;
            return self.draw(record, sampler);
        }
        outcome
    }

    fn run(&self, input: &mut GeneratedInput<'_, '_>) -> Result<Case, FailedRun> {
        let outcome = Solver { most_passes: Some(MOST_PASSES), ..self.solver }.answer(input);
        let (suspects, record) = (input.suspects(), std::mem::take(&mut input.record));
        let answer = match outcome {
            Ok(answer) => answer,
            Err(error) => return Err(FailedRun { error, record, suspects }),
        };
        let text = InputText::of(&record).bytes;
        // A label may even swallow what follows it, so only reading the text tells what it says.
        let doubtful = record.moves().filter(|(_, moves)| may_be_confused(&moves.labels)).last();
        let Some((index, _)) = doubtful else { return Ok(Case { input: text, answer, record }) };
        let reread = self.transcribe(&text).ok().filter(|case| InputText::of(&case.record).bytes == text);
        let error = || Error::new(GenerateError::ConfusedLabels);
        reread.ok_or_else(|| FailedRun { error: error(), record, suspects: index..index + 1 })
    }

    /// What to draw again after `runs` failures: at first the suspects, and later, every other
    /// time, an earlier number, most often a recent size.
    fn widen(
        &self,
        suspects: Range<usize>,
        record: &Record,
        runs: u32,
        sampler: &mut Sampler<'_>,
    ) -> Range<usize> {
        if runs < RUNS_BEFORE_WIDENING || runs % 2 == 1 {
            return suspects;
        }
        let takes_any = runs.is_multiple_of(8);
        let earlier: Vec<usize> = (record.numbers().rev())
            .filter(|(index, number)| {
                *index < suspects.start && (takes_any || self.outline.is_size(number.variable))
            })
            .map(|(index, _)| index)
            .collect();
        let Some(furthest) = earlier.len().checked_sub(1) else { return suspects };
        let index = earlier[sampler.mostly_low(furthest as u64) as usize];
        index..index + 1
    }

    /// Raises the first few sizes, in written order, as far as the script allows. Bisection finds
    /// the edge of a bound such as `require n * m <= 10^6`, which chance would not.
    fn enlarge(&self, mut case: Case, recipe: Recipe) -> Result<Case, Error> {
        let mut sampler = Sampler::new(recipe, &self.outline);
        for place in 0..MOST_CORRECTED_SIZES {
            let Some((index, number)) = self.outline.sizes_in(&case.record).nth(place) else { break };
            if !number.can_be_raised
                || (recipe.size == Size::OneLargeTest && self.outline.counts_tests(number.variable))
            {
                continue;
            }
            let (mut accepted, mut refused, mut value) = (number.value, i64::MAX, i64::MAX);
            while accepted < value {
                let mut raised = case.record.clone();
                raised.set_number(index, value);
                let outcome = self.draw(&raised, &mut sampler);
                self.solver.monitor.check().map_err(Error::new)?;
                match outcome {
                    // A pass that was drawn again may have come out smaller than it was.
                    Ok(larger) if larger.record.number_at(index) >= case.record.number_at(index) => {
                        (case, accepted) = (larger, value);
                    }
                    Ok(_) => refused = value,
                    // The record has the value as it was clamped, which skips most of the way down.
                    Err(failed) => refused = failed.record.number_at(index).unwrap_or(value).min(value),
                }
                value = accepted.midpoint(refused).min(refused.saturating_sub(1));
            }
        }
        Ok(case)
    }

    /// Draws the first few sizes again as the recipe asks, and keeps those that the script allows.
    /// They strayed on suspicion, and a rare `require` may have had nothing to do with them.
    fn return_to_size(&self, mut case: Case, recipe: Recipe) -> Result<Case, Error> {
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

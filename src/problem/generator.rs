//! Runs a script once on answers that are replayed or drawn.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::case::{Case, Work};
use super::draw::{Recipe, Sampler, Size};
use super::error::{GenerateError, is_excess};
use super::generated_input::{GeneratedInput, MOST_RETRIES};
use super::input_text::InputText;
use super::outline::Outline;
use super::record::{Record, RecordEntry};
use super::recording_input::RecordingInput;
use super::replay::{Crop, Replay};
use super::retreat::Refusal;
use super::solver::Solver;
use crate::base::diagnostic::Error;
use crate::compile::Program;
use crate::session::Session;
use crate::vm::{Coverage, Meter};

/// The most passes in a run, of all the loops that do not fold.
const MOST_PASSES: u64 = 100_000_000;
/// What a run costs besides its ops and statements.
const STEPS_PER_RUN: u64 = 1000;
const STEPS_PER_NUMBER: u64 = 4;
const STEPS_PER_ENTRY: u64 = 8;
const ANSWER_BYTES_PER_STEP: u64 = 2;

/// A run that the script did not finish.
pub(super) struct FailedRun {
    pub error: Error,
    pub refusal: Refusal,
}

pub struct Generator<'a> {
    pub(super) solver: Solver<'a>,
    pub(super) outline: Arc<Outline>,
    /// Of all its runs together.
    pub(super) meter: RefCell<Meter>,
}

impl<'a> Generator<'a> {
    /// Fails for a script with a `read` that has no range.
    pub fn new(solver: Solver<'a>) -> Result<Self, Error> {
        let outline = Arc::new(Outline::of(solver.program, solver.source)?);
        Ok(Self { solver, outline, meter: RefCell::new(Meter::new(u64::MAX, None)) })
    }

    /// A copy of `session` for [`Self::covering`]. Its searches have one thread, so that they count the same states every time.
    pub(super) fn counting_session(session: &Session) -> Session {
        let mut session = session.clone();
        session.settings.threads = Some(NonZeroUsize::MIN);
        session
    }

    /// One that follows every op, and gives up after `most_steps` in all.
    pub(super) fn covering(
        session: &'a Session,
        program: &'a Program,
        outline: Arc<Outline>,
        most_steps: u64,
    ) -> Self {
        let (solver, coverage) = (Solver::on(session, program), Coverage::new(&program.code));
        Self { solver, outline, meter: RefCell::new(Meter::new(most_steps, Some(coverage))) }
    }

    /// The case whose input is `text`.
    pub fn transcribe(&self, text: &[u8]) -> Result<Case, Error> {
        let mut input = RecordingInput::new("input", text);
        let answer = self.solver.answer(&mut input)?;
        Ok(Case { input: text.to_vec(), answer, record: input.record, work: Work::default() })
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

    pub(super) fn steps(&self) -> u64 {
        self.meter.borrow().steps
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
    ) -> Result<Case, Box<FailedRun>> {
        self.run(&mut GeneratedInput::new(Replay::new(record, crop), sampler, 0))
    }

    /// Follows `record` as far as it goes, and draws failed passes and moves again.
    pub(super) fn draw(&self, record: &Record, sampler: &mut Sampler<'_>) -> Result<Case, Box<FailedRun>> {
        self.draw_from(Replay::new(record, Crop::default()), sampler)
    }

    /// At first a retry leaves a large grid as its failure did, which saves a copy for every move and
    /// is nearly always as it was before. A replay proves the result valid either way.
    pub(super) fn draw_from(
        &self,
        replay: Replay<'_>,
        sampler: &mut Sampler<'_>,
    ) -> Result<Case, Box<FailedRun>> {
        let mut input = GeneratedInput::new(replay.clone(), sampler, MOST_RETRIES);
        let mut outcome = self.run(&mut input);
        let (has_retried, has_failed_inside) = (input.has_retried, input.has_failed_inside);
        if has_retried && let Ok(case) = &outcome {
            outcome = self.replay(&case.record, Crop::default(), sampler);
        }
        let may_need_restoring = has_failed_inside && self.outline.has_state() && !sampler.restores_state;
        if may_need_restoring && outcome.as_ref().is_err_and(|failed| !is_excess(&failed.error)) {
            sampler.restores_state = true;
            return self.draw_from(replay, sampler);
        }
        outcome
    }

    fn run(&self, input: &mut GeneratedInput<'_, '_>) -> Result<Case, Box<FailedRun>> {
        let meter = &mut *self.meter.borrow_mut();
        let before = meter.steps;
        meter.start_run(STEPS_PER_RUN);
        input.allow_numbers(meter.most_steps.saturating_sub(meter.steps) / STEPS_PER_NUMBER);
        let outcome = Solver { most_passes: Some(MOST_PASSES), ..self.solver }.metered_answer(input, meter);
        let refusal = input.take_refusal();
        meter.spend(
            input.numbers_drawn * STEPS_PER_NUMBER + refusal.record.entries.len() as u64 * STEPS_PER_ENTRY,
        );
        let answer = match outcome {
            Ok(answer) => answer,
            Err(error) => return Err(Box::new(FailedRun { error, refusal })),
        };
        meter.spend(answer.len() as u64 / ANSWER_BYTES_PER_STEP);
        let ops = meter.coverage.as_ref().map(|coverage| coverage.ops.clone()).unwrap_or_default();
        let (work, record) = (
            Work {
                steps: meter.steps - before,
                plain_steps: meter.plain_steps,
                search_steps: meter.search_steps,
                ops,
            },
            refusal.record,
        );
        let text = InputText::of(&record).bytes;
        // A label may even swallow what follows it, so only reading the text tells what it says.
        let doubtful = record.entries.iter().rposition(RecordEntry::may_be_misread);
        let Some(index) = doubtful else { return Ok(Case { input: text, answer, record, work }) };
        match self.transcribe(&text).ok().filter(|case| InputText::of(&case.record).bytes == text) {
            Some(reread) => Ok(Case { work, ..reread }),
            None => {
                let refusal = Refusal { record, suspects: index..index + 1, dead_end: None };
                Err(Box::new(FailedRun { error: Error::new(GenerateError::Misread), refusal }))
            }
        }
    }
}

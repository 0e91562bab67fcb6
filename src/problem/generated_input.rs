//! The input that is made up as the script asks for it.

use std::ops::Range;

use super::choices::Choices;
use super::error::{Excess, GenerateError};
use super::record::{Entry, Number, Record, RecordedGrid, alphabet};
use super::replay::Replay;
use super::sampler::Sampler;
use crate::base::diagnostic::{Error, Excerpt};
use crate::grid::{Position, Shape};
use crate::input::Mark;
use crate::runtime::{Ask, Input, Landmark, Retry, Wanted};

/// The most numbers in an input, and the most passes of a loop.
const MOST_NUMBERS: usize = 10_000_000;
/// How often one pass or one code is drawn again, before an earlier `read` takes the blame.
pub const MOST_RETRIES: u32 = 500;

/// Replays earlier answers, clamped to their ranges as they are now, and samples those it lacks.
pub struct GeneratedInput<'a, 'd> {
    replay: Replay<'a>,
    sampler: &'a mut Sampler<'d>,
    /// The retries that each unit gets. Retrying in place keeps a long input linear to make, where
    /// starting again for each failed `require` would be quadratic.
    most_retries: u32,
    pub record: Record,
    count: usize,
    passes: Vec<OpenPass>,
    /// The place in the input of the last code that was taken back, and how often it has been.
    code_retries: (usize, u32),
    /// The entries behind the latest error, if it named any.
    blamed: Option<Range<usize>>,
    /// Whether any answers were withdrawn, which spoils the run's results.
    pub has_retried: bool,
}

struct OpenPass {
    first_entry: usize,
    retries: u32,
}

impl<'a, 'd> GeneratedInput<'a, 'd> {
    pub fn new(replay: Replay<'a>, sampler: &'a mut Sampler<'d>, most_retries: u32) -> Self {
        Self {
            replay,
            sampler,
            most_retries,
            record: Record::default(),
            count: 0,
            passes: Vec::new(),
            code_retries: (0, 0),
            blamed: None,
            has_retried: false,
        }
    }

    /// The entries behind the failure of the run: those that were blamed, or else the last.
    pub fn suspects(&self) -> Range<usize> {
        let last = self.record.entries.iter().rposition(|entry| entry.count() > 0);
        self.blamed.clone().or(last.map(|last| last..last + 1)).unwrap_or_default()
    }

    fn make_room(&mut self, numbers: u64) -> Result<(), Error> {
        self.blamed = None;
        // Passes that read nothing take up entries too.
        if numbers > (MOST_NUMBERS - self.count) as u64 || self.record.entries.len() > 2 * MOST_NUMBERS {
            self.most_retries = 0;
            return Err(Error::new(Excess::Numbers));
        }
        Ok(())
    }

    fn push(&mut self, entry: Entry) {
        self.count += entry.count();
        self.record.entries.push(entry);
    }

    fn start_grid(
        &mut self,
        ask: &Ask<'_>,
        shape: Shape,
        alphabet: Option<Vec<String>>,
    ) -> Result<(), Error> {
        self.make_room(shape.area() as u64)?;
        let characters = alphabet.as_ref().and_then(|alphabet| Choices::of_indices(alphabet.len()));
        let choices = characters.map_or_else(|| choices_of(ask), Ok)?;
        let values = match self.replay.cells(ask.read, shape) {
            Some(values) => values.into_iter().map(|value| choices.clamp(value)).collect(),
            None => self.sampler.cells(shape.area(), choices),
        };
        self.push(Entry::Grid(Box::new(RecordedGrid { read: ask.read, shape, choices, values, alphabet })));
        Ok(())
    }

    fn grid(&self) -> &RecordedGrid {
        match self.record.entries.last() {
            Some(Entry::Grid(cells)) => cells,
            _ => unreachable!("a grid is recorded when its first cell is asked for"),
        }
    }

    fn codes(&mut self) -> &mut Vec<i64> {
        match self.record.entries.last_mut() {
            Some(Entry::Codes(codes)) => &mut codes.values,
            _ => unreachable!("codes follow their landmark, and their items cannot read"),
        }
    }

    fn take_back_pass(&mut self) -> bool {
        let suspects = self.suspects();
        let Some(pass) = self.passes.last_mut().filter(|pass| suspects.start >= pass.first_entry) else {
            return false;
        };
        if pass.retries >= self.most_retries {
            // Otherwise each loop around this one would multiply the retries.
            self.most_retries = 0;
            return false;
        }
        pass.retries += 1;
        self.sampler.learn(self.record.slots_in(suspects));
        self.count -= self.record.entries.drain(pass.first_entry..).map(|entry| entry.count()).sum::<usize>();
        true
    }

    fn take_back_code(&mut self) -> bool {
        let (place, retries) = self.code_retries;
        self.code_retries = (self.count, if place == self.count { retries + 1 } else { 1 });
        let is_taken_back = self.code_retries.1 <= self.most_retries && self.codes().pop().is_some();
        self.count -= usize::from(is_taken_back);
        is_taken_back
    }
}

impl Input for GeneratedInput<'_, '_> {
    fn number(&mut self, ask: &Ask<'_>) -> Result<i64, Error> {
        match ask.wanted {
            Wanted::Number { slot, .. } => {
                self.make_room(1)?;
                let choices = choices_of(ask)?;
                let replayed = self.replay.number(slot).map(|value| choices.clamp(value));
                let value = replayed.unwrap_or_else(|| self.sampler.number(slot, choices));
                self.push(Entry::Number(Number::new(ask.read, slot, value, choices)));
                Ok(value)
            }
            Wanted::Cell { position, shape } => {
                if position == Position::new(0, 0) {
                    self.start_grid(ask, shape, None)?;
                }
                Ok(self.grid().values[shape.index_of(position)])
            }
            Wanted::Code { index, count } => {
                let choices = self.make_room(count - index).and_then(|()| choices_of(ask));
                let choices = choices.inspect_err(|_| self.most_retries = 0)?;
                let replayed = self.replay.code().map(|code| choices.clamp(code));
                let code = replayed.unwrap_or_else(|| self.sampler.code(choices));
                self.codes().push(code);
                self.count += 1;
                Ok(code)
            }
            Wanted::Row { .. } => unreachable!("rows are asked for as text"),
        }
    }

    fn row(&mut self, ask: &Ask<'_>) -> Result<String, Error> {
        let Wanted::Row { row, shape, allowed } = ask.wanted else { unreachable!("only rows are text") };
        if row == 0 {
            self.start_grid(ask, shape, allowed.map(alphabet))?;
        }
        let mut text = String::new();
        self.grid().write_row(row, &mut text);
        Ok(text)
    }

    fn allow_passes(&self, passes: u128) -> Result<(), Error> {
        if passes > MOST_NUMBERS as u128 { Err(Error::new(Excess::Passes)) } else { Ok(()) }
    }

    fn reach(&mut self, landmark: Landmark) {
        self.replay.reach(landmark);
        self.push(landmark.into());
        let end = self.record.entries.len();
        match landmark {
            Landmark::PassStart(_) => self.passes.push(OpenPass { first_entry: end, retries: 0 }),
            Landmark::PassEnd => {
                // The next pass aims for the size that was asked for again.
                if let Some(pass) = self.passes.pop().filter(|pass| pass.retries > 0) {
                    self.record.slots_in(pass.first_entry..end).for_each(|slot| self.sampler.relax(slot));
                }
            }
            Landmark::PassFailure => drop(self.passes.pop()),
            Landmark::Codes(_) => {}
        }
    }

    fn take_back(&mut self, unit: Retry) -> bool {
        let is_taken_back = match unit {
            Retry::Pass => self.take_back_pass(),
            Retry::Code => self.take_back_code(),
        };
        if is_taken_back {
            self.replay.give_up();
            (self.has_retried, self.blamed) = (true, None);
        }
        is_taken_back
    }

    /// Marks count entries.
    fn mark(&self) -> Mark {
        let end = self.record.entries.len() as u64;
        Mark::new(end.saturating_sub(1)..end)
    }

    fn blame(&mut self, mark: Mark, _label: &str) -> Option<Excerpt> {
        let Range { start, end } = mark.stretch();
        self.blamed =
            Some(start as usize..end as usize).filter(|blamed| blamed.end <= self.record.entries.len());
        None
    }

    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

pub fn choices_of(ask: &Ask<'_>) -> Result<Choices, Error> {
    let range = ask.range.ok_or_else(|| Error::new(GenerateError::NoCellRange))?;
    Choices::of(range)
        .ok_or_else(|| Error::new(GenerateError::EmptyRange { wanted: ask.wanted.to_string(), range }))
}

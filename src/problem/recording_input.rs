//! Makes a record of an input that exists as text, so that it can be shrunk or validated.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::record::{Number, Record, RecordEntry, RecordedGrid, RecordedMoves};
use crate::base::diagnostic::{Error, Excerpt};
use crate::base::monitor::Monitor;
use crate::base::source::Span;
use crate::grid::Grid;
use crate::input::{Enforcement, Label, Mark};
use crate::ir::VariableId;
use crate::runtime::{
    Boundary, EndRequest, GridRequest, Input, KeepsRecord, MovesRequest, NumberRequest, TextInput,
};

pub struct RecordingInput<'a> {
    text: TextInput<'a>,
    pub record: Record,
    /// The sizes of what is being read, which are known once it has been.
    unstated: Vec<(VariableId, Choices)>,
    /// For each `repeat ... until`, the entry of its latest count of passes, and the range of that.
    pass_counts: FxHashMap<Span, (usize, VariableId, Choices)>,
}

impl<'a> RecordingInput<'a> {
    pub fn new(name: &str, text: &'a [u8]) -> Self {
        Self {
            text: TextInput::new(name, text),
            record: Record::default(),
            unstated: Vec::new(),
            pass_counts: FxHashMap::default(),
        }
    }

    /// Records the unstated sizes of the last entry, before it.
    fn record_sizes(&mut self, read: Span, values: impl IntoIterator<Item = usize>) {
        let last = self.record.entries.len() - 1;
        let sizes = self
            .unstated
            .drain(..)
            .zip(values)
            .map(|((variable, choices), value)| unstated(read, variable, value as i64, choices));
        self.record.entries.splice(last..last, sizes);
    }

    fn record_number(&mut self, request: &NumberRequest<'_>, value: i64) {
        self.record.entries.push(RecordEntry::Number(Number::new(
            request.read,
            request.variable,
            value,
            choices_of(request),
        )));
    }
}

fn unstated(read: Span, variable: VariableId, value: i64, choices: Choices) -> RecordEntry {
    RecordEntry::Number(Number { is_stated: false, ..Number::new(read, variable, value, choices) })
}

fn choices_of(request: &NumberRequest<'_>) -> Choices {
    request.range.and_then(|range| Choices::of(range.hull())).unwrap_or(Choices::ALL)
}

impl Input for RecordingInput<'_> {
    fn number(&mut self, request: &NumberRequest<'_>) -> Result<i64, Error> {
        let value = self.text.number(request)?;
        self.record_number(request, value);
        Ok(value)
    }

    fn grid(
        &mut self,
        request: &GridRequest<'_>,
        enforcement: &mut Enforcement,
        monitor: &Monitor,
    ) -> Result<Grid, Error> {
        let grid = self.text.grid(request, enforcement, monitor)?;
        let choices = Choices::of_cells(&request.format).unwrap_or(Choices::ALL);
        let mut recorded = RecordedGrid::new(request, grid.shape, choices);
        recorded.take_cells(&grid);
        let sides = [(!recorded.are_rows_stated).then_some(grid.shape.rows), Some(grid.shape.cols)];
        self.record.entries.push(RecordEntry::Grid(Box::new(recorded)));
        self.record_sizes(request.read, sides.into_iter().flatten());
        Ok(grid)
    }

    fn next_move(&mut self, request: &MovesRequest<'_>, index: u64) -> Result<Option<i64>, Error> {
        let code = self.text.next_move(request, index)?;
        match code {
            Some(code) => self.record.open_moves().push(code),
            None => self.record_sizes(request.read, [index as usize]),
        }
        Ok(code)
    }

    fn pattern(&mut self, pattern: &Arc<Label>, holes: &mut dyn Iterator<Item = usize>) -> Result<(), Error> {
        self.text.pattern(pattern, holes)?;
        self.record.entries.push(RecordEntry::text(pattern, holes));
        Ok(())
    }

    fn has_ended(&mut self, &request: &EndRequest<'_>) -> Result<bool, Error> {
        let (has_ended, entries) = (self.text.has_ended(&request)?, &mut self.record.entries);
        if let Some((variable, choices)) = self.unstated.pop() {
            self.pass_counts.insert(request.read, (entries.len(), variable, choices));
            entries.push(unstated(request.read, variable, 0, choices));
        }
        // The pass that is to come counts already, since it may leave the loop.
        let (index, variable, choices) = self.pass_counts[&request.read];
        entries[index] =
            unstated(request.read, variable, request.done as i64 + i64::from(!has_ended), choices);
        entries.extend(request.until.text().filter(|_| has_ended).map(|text| RecordEntry::text(text, [])));
        Ok(has_ended)
    }

    fn expect_blank_line(&mut self) {
        self.text.expect_blank_line();
    }

    fn hole(&mut self, request: &NumberRequest<'_>, index: usize) -> Result<i64, Error> {
        let value = self.text.hole(request, index)?;
        if self.record.is_in_moves() {
            self.record.open_moves().set_hole(index, request.variable, value);
        } else {
            self.record_number(request, value);
        }
        Ok(value)
    }

    fn mark(&self) -> Mark {
        self.text.mark()
    }

    fn blame(&mut self, mark: Mark, label: &str) -> Option<Excerpt> {
        self.text.blame(mark, label)
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.text.finish()
    }

    fn recording(&mut self) -> Option<&mut dyn KeepsRecord> {
        Some(self)
    }
}

impl KeepsRecord for RecordingInput<'_> {
    fn unstated_size(&mut self, request: &NumberRequest<'_>) -> Result<Option<i64>, Error> {
        self.unstated.push((request.variable, choices_of(request)));
        Ok(None)
    }

    fn start_moves(&mut self, request: &MovesRequest<'_>) -> Result<(), Error> {
        self.record.entries.push(RecordEntry::Moves(Box::new(RecordedMoves::new(request))));
        Ok(())
    }

    fn reach(&mut self, boundary: Boundary) {
        self.record.entries.push(boundary.into());
    }
}

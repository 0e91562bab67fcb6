//! Makes a record of an input that exists as text, so that it can be shrunk or validated.

use super::choices::Choices;
use super::record::{Number, Record, RecordEntry, RecordedGrid, RecordedMoves};
use crate::base::diagnostic::{Error, Excerpt};
use crate::base::monitor::Monitor;
use crate::base::source::Span;
use crate::grid::Grid;
use crate::input::{Enforcement, Mark};
use crate::ir::VariableId;
use crate::runtime::{Boundary, GridRequest, Input, KeepsRecord, MovesRequest, NumberRequest, TextInput};

pub struct RecordingInput<'a> {
    text: TextInput<'a>,
    pub record: Record,
    /// The sizes of what is being read, which are known once it has been.
    unstated: Vec<(VariableId, Choices)>,
}

impl<'a> RecordingInput<'a> {
    pub fn new(name: &str, text: &'a [u8]) -> Self {
        Self { text: TextInput::new(name, text), record: Record::default(), unstated: Vec::new() }
    }

    /// Records the unstated sizes of the last entry, before it.
    fn record_sizes(&mut self, read: Span, values: impl IntoIterator<Item = usize>) {
        let last = self.record.entries.len() - 1;
        let sizes = self.unstated.drain(..).zip(values).map(|((variable, choices), value)| {
            RecordEntry::Number(Number {
                is_stated: false,
                ..Number::new(read, variable, value as i64, choices)
            })
        });
        self.record.entries.splice(last..last, sizes);
    }
}

impl Input for RecordingInput<'_> {
    fn number(&mut self, request: &NumberRequest<'_>) -> Result<i64, Error> {
        let value = self.text.number(request)?;
        let choices = request.range.and_then(Choices::of).unwrap_or(Choices::ALL);
        self.record.entries.push(RecordEntry::Number(Number::new(
            request.read,
            request.variable,
            value,
            choices,
        )));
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

    fn hole(&mut self, request: &NumberRequest<'_>, index: usize) -> Result<i64, Error> {
        let value = self.text.hole(request, index)?;
        self.record.open_moves().set_hole(index, request.variable, value);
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
        self.unstated.push((request.variable, request.range.and_then(Choices::of).unwrap_or(Choices::ALL)));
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

//! Makes a record of an input that exists as text, so that it can be shrunk.

use unicode_segmentation::UnicodeSegmentation;

use super::choices::Choices;
use super::error::GenerateError;
use super::generated_input::choices_of;
use super::record::{Entry, Number, Record, RecordedGrid, alphabet};
use crate::base::diagnostic::{Error, Excerpt};
use crate::base::source::Span;
use crate::grid::{Position, Shape};
use crate::input::Mark;
use crate::runtime::{Ask, Input, Landmark, TextInput, Wanted};

pub struct RecordingInput<'a> {
    pub text: TextInput<'a>,
    pub record: Record,
}

impl RecordingInput<'_> {
    fn start_grid(&mut self, read: Span, shape: Shape, choices: Choices, alphabet: Option<Vec<String>>) {
        let cells = RecordedGrid { read, shape, choices, values: Vec::new(), alphabet };
        self.record.entries.push(Entry::Grid(Box::new(cells)));
    }

    fn append(&mut self, value: i64) {
        match self.record.entries.last_mut() {
            Some(Entry::Grid(cells)) => cells.values.push(value),
            Some(Entry::Codes(codes)) => codes.values.push(value),
            _ => {}
        }
    }
}

impl Input for RecordingInput<'_> {
    fn number(&mut self, ask: &Ask<'_>) -> Result<i64, Error> {
        let value = self.text.number(ask)?;
        match ask.wanted {
            Wanted::Number { slot, .. } => {
                self.record.entries.push(Entry::Number(Number::new(ask.read, slot, value, choices_of(ask)?)))
            }
            Wanted::Cell { position, shape } if position == Position::new(0, 0) => {
                self.start_grid(ask.read, shape, choices_of(ask)?, None);
                self.append(value);
            }
            _ => self.append(value),
        }
        Ok(value)
    }

    fn row(&mut self, ask: &Ask<'_>) -> Result<String, Error> {
        let text = self.text.row(ask)?;
        let Wanted::Row { row, shape, allowed } = ask.wanted else { return Ok(text) };
        let alphabet = alphabet(allowed.unwrap_or_default());
        let choices =
            Choices::of_indices(alphabet.len()).ok_or_else(|| Error::new(GenerateError::NoCharacters))?;
        if row == 0 {
            self.start_grid(ask.read, shape, choices, Some(alphabet.clone()));
        }
        // The interpreter refuses a row with a foreign character, and the record with it.
        for character in text.graphemes(true) {
            self.append(alphabet.iter().position(|known| known == character).unwrap_or(0) as i64);
        }
        Ok(text)
    }

    fn reach(&mut self, landmark: Landmark) {
        self.record.entries.push(landmark.into());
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
}

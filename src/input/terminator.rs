//! Text in an input that is no move: a pattern with numbers in it, and what an `until` waits for.

use std::sync::Arc;

use super::cursor::Cursor;
use super::error::{InputError, Wanted};
use super::label::{Hole, Label, MoveFormat};
use super::reader::InputReader;
use super::tokens::Gap;
use crate::base::diagnostic::{Error, abridged};

/// What ends some passes, rows or moves.
#[derive(Clone, Debug)]
pub enum Terminator {
    /// Of the input.
    End,
    Text(Arc<Label>),
}

impl Terminator {
    pub fn text(&self) -> Option<&Arc<Label>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl InputReader<'_> {
    /// Whether `until` is next. If so, it is read. Among `Words`, text that starts a line must be all of
    /// it, so that a row or a test may start in the same way.
    pub fn has_reached(&mut self, until: &Terminator, format: MoveFormat) -> Result<bool, Error> {
        let (is_at_end, Terminator::Text(text)) = (self.is_at(Gap::End)?, until) else {
            return self.is_at(Gap::End);
        };
        if is_at_end {
            return Err(self.fail(InputError::NoTerminator { text: abridged(text.shown()) }));
        }
        let fills_its_line = format == MoveFormat::Words && self.tokens.is_at_line_start();
        let read = |cursor: &mut Cursor<'_>| {
            let is_there = text.stands_at(format, cursor, &mut Vec::new());
            (is_there && (!fills_its_line || cursor.is_at_line_end())).then_some(())
        };
        Ok(self.scan(read)?.is_some())
    }

    /// Whether rows or moves of unstated number have ended: at `until`, or without one at a blank line.
    pub(super) fn have_ended(
        &mut self,
        until: Option<&Terminator>,
        format: MoveFormat,
    ) -> Result<bool, Error> {
        match until {
            Some(until) => self.has_reached(until, format),
            None if self.is_at(Gap::BlankLine)? => {
                self.tokens.expect_blank_line();
                Ok(true)
            }
            None => Ok(false),
        }
    }

    /// Reads `pattern`, and leaves its numbers in `holes`.
    pub fn pattern(&mut self, pattern: &Label, holes: &mut Vec<Hole>) -> Result<(), Error> {
        if self.scan(|cursor| pattern.stands_at(MoveFormat::Words, cursor, holes).then_some(()))?.is_some() {
            return Ok(());
        }
        let (place, expected) = (Wanted::Text.to_string(), format!("be `{}`", abridged(pattern.shown())));
        let found = self.describe_next(|byte| matches!(byte, b'\n' | b'\r'))?;
        Err(self.fail(InputError::Unexpected { place, expected, found }))
    }
}

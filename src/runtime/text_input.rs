//! An input that is text.

use std::io::Read;
use std::sync::Arc;

use super::input::{EndRequest, GridRequest, Input, MovesRequest, NumberRequest};
use crate::base::diagnostic::{Error, Excerpt};
use crate::base::monitor::Monitor;
use crate::base::text::Encoding;
use crate::grid::Grid;
use crate::input::{CodeTable, Enforcement, Folded, Hole, InputReader, Label, Mark, MoveFormat};

pub struct TextInput<'a> {
    reader: InputReader<'a>,
    /// Somebody is typing it, and should not have to end it to get an answer.
    is_typed: bool,
    /// Those of the last move or pattern.
    holes: Vec<Hole>,
    /// Where the last hole is. If that is a part of the last token, it was the last answer.
    hole_mark: Option<Mark>,
}

impl<'a> TextInput<'a> {
    /// `name` is for messages.
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        Self { reader: InputReader::new(name, reader), is_typed: false, holes: Vec::new(), hole_mark: None }
    }

    /// An input whose end is not waited for, so that tokens left over are no error.
    pub fn open_ended(name: &str, reader: impl Read + 'a) -> Self {
        Self { is_typed: true, ..Self::new(name, reader) }
    }

    /// With the encoding that the user `stated`, if any.
    pub fn in_encoding(mut self, stated: Option<&'static Encoding>) -> Self {
        self.reader.tokens.set_encoding(stated);
        self
    }
}

impl Input for TextInput<'_> {
    #[inline]
    fn number(&mut self, request: &NumberRequest<'_>) -> Result<i64, Error> {
        self.reader.number(request.wanted)
    }

    fn grid(
        &mut self,
        request: &GridRequest<'_>,
        enforcement: &mut Enforcement,
        monitor: &Monitor,
    ) -> Result<Grid, Error> {
        self.reader.grid(&request.format, enforcement, monitor)
    }

    fn next_move(&mut self, request: &MovesRequest<'_>, index: u64) -> Result<Option<i64>, Error> {
        self.reader.next_move(&request.list(), index, &mut self.holes)
    }

    fn pattern(&mut self, pattern: &Arc<Label>, _: &mut dyn Iterator<Item = usize>) -> Result<(), Error> {
        self.reader.pattern(pattern, &mut self.holes)
    }

    fn has_ended(&mut self, request: &EndRequest<'_>) -> Result<bool, Error> {
        self.reader.has_reached(request.until, MoveFormat::Words)
    }

    fn expect_blank_line(&mut self) {
        self.reader.tokens.expect_blank_line();
    }

    fn hole(&mut self, request: &NumberRequest<'_>, index: usize) -> Result<i64, Error> {
        let (Hole { number, place }, start) = (&self.holes[index], self.reader.tokens.mark().stretch().start);
        let mark = *self.hole_mark.insert(Mark::new(start + place.start as u64..start + place.end as u64));
        number.ok_or_else(|| self.reader.too_large(request.wanted, mark))
    }

    fn fold_codes(&mut self, table: &CodeTable, most: u64) -> Folded {
        self.reader.tokens.fold_codes(table, most)
    }

    fn mark(&self) -> Mark {
        let token = self.reader.tokens.mark();
        self.hole_mark.filter(|hole| hole.end() > token.stretch().start).unwrap_or(token)
    }

    fn blame(&mut self, mark: Mark, label: &str) -> Option<Excerpt> {
        Some(self.reader.tokens.excerpt(mark, label))
    }

    fn finish(&mut self) -> Result<(), Error> {
        if self.is_typed { Ok(()) } else { self.reader.finish() }
    }
}

//! Lays a record out in lines, as a judge would give it.

use std::ops::Range;

use super::record::{Record, RecordEntry, RecordedGrid, RecordedMoves};
use crate::grid::Spacing;
use crate::input::{Cursor, GridNotation, MoveFormat, Terminator, write_integer};

/// How the white space of a file may differ from the generator's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    AnySpace,
    LineEnds,
    /// The spaces that end a row may be left out.
    Padding,
}

/// What must be written before anything more is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Owed {
    #[default]
    Nothing,
    Space,
    BlankLine,
}

#[derive(Debug, Default)]
pub struct InputText {
    pub bytes: Vec<u8>,
    /// The stretches of `bytes` that have leeway inside them, in order.
    pub leeway: Vec<(Range<usize>, Leeway)>,
    owed: Owed,
    /// How many `line` blocks are open, and where the outermost began.
    open_lines: usize,
    line_start: usize,
}

impl InputText {
    pub fn of(record: &Record) -> Self {
        Self::of_entries(record, 0..record.entries.len())
    }

    pub fn of_entries(record: &Record, mut entries: Range<usize>) -> Self {
        let mut text = Self::default();
        while let Some(index) = entries.next() {
            match &record.entries[index] {
                RecordEntry::Number(number) if number.is_stated => {
                    write_integer(number.value, text.resume());
                    if record.continues_read(index + 1) { text.owed = Owed::Space } else { text.end_line() }
                }
                RecordEntry::Text(pattern) => {
                    let mut numbers = vec![0; pattern.holes.len()];
                    for (&hole, index) in pattern.holes.iter().zip(&mut entries) {
                        numbers[hole] = record.number_at(index).unwrap_or_default();
                    }
                    pattern.label.write(&numbers, text.resume());
                    text.end_line();
                }
                RecordEntry::Grid(grid) if grid.notation == GridNotation::Lines => text.grid(grid),
                RecordEntry::Grid(grid) => text.listed_grid(grid),
                RecordEntry::Moves(moves) => text.moves(moves),
                RecordEntry::LineStart => text.open_line(),
                RecordEntry::LineEnd => text.close_line(),
                RecordEntry::Number(_) | RecordEntry::PassStart(_) | RecordEntry::PassEnd => {}
            }
        }
        text
    }

    fn grid(&mut self, grid: &RecordedGrid) {
        // Where line ends tell a size, even a `line` block must leave them in.
        let is_spaced = grid.spacing != Spacing::Unspaced;
        let needs_lines =
            !grid.are_rows_stated || (is_spaced && !grid.are_cols_stated) || grid.has_padded_rows;
        if grid.has_padded_rows && self.owed == Owed::Space {
            self.break_line();
        }
        for (number, row) in (1..).zip(grid.values.chunks(grid.shape.cols)) {
            let start = self.resume().len();
            write_each(row, if is_spaced { b" " } else { b"" }, &mut self.bytes, |&value, bytes| {
                grid.write(value, bytes)
            });
            if grid.has_padded_rows {
                let filled = start + self.bytes[start..].trim_ascii_end().len();
                self.leeway.push((filled..self.bytes.len(), Leeway::Padding));
            }
            match (number % grid.abreast, needs_lines) {
                (1.., _) => self.owed = Owed::Space,
                (0, true) => self.break_line(),
                (0, false) => self.end_line(),
            }
        }
        match grid.until.as_ref().map(Terminator::text) {
            Some(Some(text)) => {
                text.write(&[], &mut self.bytes);
                self.break_line();
            }
            None if !grid.are_rows_stated => self.owed = Owed::BlankLine,
            _ => {}
        }
    }

    fn listed_grid(&mut self, grid: &RecordedGrid) {
        let write_cells = |cells: &[i64], bytes: &mut Vec<u8>| {
            if grid.spacing == Spacing::Spaced {
                return cells.iter().for_each(|&value| grid.write(value, bytes));
            }
            let characters = grid
                .alphabet
                .iter()
                .flat_map(|alphabet| cells.iter().map(|&value| &*alphabet[value as usize]));
            bytes.extend(serde_json::Value::from(String::from_iter(characters)).to_string().bytes());
        };
        let start = self.resume().len();
        write_list(grid.values.chunks(grid.shape.cols), &mut self.bytes, |row, bytes| match grid.notation {
            GridNotation::Strings => write_cells(row, bytes),
            _ => write_list(row.chunks(1), bytes, write_cells),
        });
        self.leeway.push((start..self.bytes.len(), Leeway::AnySpace));
        self.end_line();
    }

    fn moves(&mut self, moves: &RecordedMoves) {
        let write_move = |numbers: &[i64], bytes: &mut Vec<u8>| moves.write(numbers, bytes);
        if moves.format == MoveFormat::List {
            let start = self.resume().len();
            write_list(moves.iter(), &mut self.bytes, write_move);
            self.leeway.push((start..self.bytes.len(), Leeway::AnySpace));
            return self.end_line();
        }
        let (has_own_lines, terminator) = (moves.width > 1, moves.until.as_ref().and_then(Terminator::text));
        if moves.len() == 0 && terminator.is_none() {
            if !has_own_lines {
                self.open_line();
                self.close_line();
            }
            return;
        }
        let separator: &[u8] = match moves.format {
            _ if has_own_lines && self.open_lines == 0 => b"\n",
            MoveFormat::Chars => b"",
            _ => b" ",
        };
        let start = self.resume().len();
        write_each(moves.iter(), separator, &mut self.bytes, write_move);
        if let Some(text) = terminator {
            self.bytes.extend_from_slice(if moves.len() > 0 { separator } else { b"" });
            text.write(&[], &mut self.bytes);
        }
        if moves.format == MoveFormat::Chars {
            self.leeway.push((start..self.bytes.len(), Leeway::LineEnds));
        }
        if moves.is_count_stated || moves.until.is_some() {
            return self.end_line();
        }
        self.break_line();
        self.owed = Owed::BlankLine;
    }

    /// Pays what is owed, and gives the text to add to.
    fn resume(&mut self) -> &mut Vec<u8> {
        match std::mem::take(&mut self.owed) {
            Owed::Nothing => {}
            Owed::Space => self.bytes.push(b' '),
            Owed::BlankLine => self.bytes.push(b'\n'),
        }
        &mut self.bytes
    }

    fn end_line(&mut self) {
        if self.open_lines == 0 { self.break_line() } else { self.owed = Owed::Space }
    }

    fn break_line(&mut self) {
        self.bytes.push(b'\n');
        self.owed = Owed::Nothing;
    }

    fn open_line(&mut self) {
        if self.open_lines == 0 {
            self.line_start = self.bytes.len();
        }
        self.open_lines += 1;
    }

    /// An empty `line` also serves as a blank line that is owed.
    fn close_line(&mut self) {
        self.open_lines -= 1;
        if self.open_lines == 0 && !self.bytes[self.line_start..].ends_with(b"\n") {
            self.break_line();
        }
    }
}

impl RecordedGrid {
    /// Appends one of its values.
    fn write(&self, value: i64, bytes: &mut Vec<u8>) {
        match &self.alphabet {
            Some(alphabet) => bytes.extend_from_slice(alphabet[value as usize].as_bytes()),
            None => write_integer(value, bytes),
        }
    }
}

impl RecordedMoves {
    /// Whether the last two moves, once written, are read as themselves.
    pub fn end_reads_back(&self) -> bool {
        let last_two = || self.iter().skip(self.len().saturating_sub(2));
        let (separator, end): (&[u8], &[u8]) = match self.format {
            MoveFormat::List => (b",", b"]"),
            MoveFormat::Chars if self.width == 1 => (b"", b""),
            _ => (b" ", b""),
        };
        let mut bytes = Vec::new();
        write_each(last_two(), separator, &mut bytes, |numbers, bytes| self.write(numbers, bytes));
        bytes.extend_from_slice(end);
        let mut cursor = Cursor::new(&bytes);
        last_two().all(|numbers| {
            let index = self.labels.first_match(self.format, &mut cursor, &mut Vec::new());
            cursor.at += separator.len().min(bytes.len() - cursor.at);
            index == Some(numbers[0] as usize - 1)
        })
    }

    /// Appends one of its moves.
    fn write(&self, numbers: &[i64], bytes: &mut Vec<u8>) {
        match self.label(numbers[0]) {
            Some(label) => label.write(&numbers[1..], bytes),
            None => write_integer(numbers[0], bytes),
        }
    }
}

fn write_each<T>(
    things: impl IntoIterator<Item = T>,
    separator: &[u8],
    bytes: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>),
) {
    for (index, thing) in things.into_iter().enumerate() {
        if index > 0 {
            bytes.extend_from_slice(separator);
        }
        write(thing, bytes);
    }
}

fn write_list<T>(things: impl IntoIterator<Item = T>, bytes: &mut Vec<u8>, write: impl Fn(T, &mut Vec<u8>)) {
    bytes.push(b'[');
    write_each(things, b",", bytes, write);
    bytes.push(b']');
}

//! An input, as the answers that each `read` got.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::choices::Choices;
use crate::base::diagnostic::printable;
use crate::base::source::Span;
use crate::grid::Shape;
use crate::ir::Slot;
use crate::runtime::Landmark;

/// The answers in the order of the input. Passes nest like brackets, so that an edit inside one
/// test case leaves the others their own numbers.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Number(Number),
    Grid(Box<RecordedGrid>),
    Codes(Box<RecordedCodes>),
    PassStart(Span),
    PassEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub read: Span,
    pub slot: Slot,
    pub value: i64,
    /// Whether its range held a number nearer to zero.
    pub can_be_lowered: bool,
}

#[derive(Clone, Debug)]
pub struct RecordedGrid {
    pub read: Span,
    pub shape: Shape,
    pub choices: Choices,
    /// In reading order. For a grid of characters, they are places in the alphabet.
    pub values: Vec<i64>,
    pub alphabet: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct RecordedCodes {
    pub read: Span,
    pub values: Vec<i64>,
}

impl From<Landmark> for Entry {
    fn from(landmark: Landmark) -> Self {
        match landmark {
            Landmark::PassStart(span) => Self::PassStart(span),
            Landmark::PassEnd | Landmark::PassFailure => Self::PassEnd,
            Landmark::Codes(read) => Self::Codes(Box::new(RecordedCodes { read, values: Vec::new() })),
        }
    }
}

impl Entry {
    /// How many numbers or characters of the input it stands for.
    pub fn count(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Grid(cells) => cells.values.len(),
            Self::Codes(codes) => codes.values.len(),
            Self::PassStart(_) | Self::PassEnd => 0,
        }
    }
}

impl Record {
    pub fn count(&self) -> usize {
        self.entries.iter().map(Entry::count).sum()
    }

    /// The named numbers, each with the index of its entry.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = (usize, Number)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| match entry {
            Entry::Number(number) => Some((index, *number)),
            _ => None,
        })
    }

    /// The names that these entries give values to.
    pub fn slots_in(&self, entries: Range<usize>) -> impl Iterator<Item = Slot> {
        self.entries[entries].iter().filter_map(|entry| match entry {
            Entry::Number(number) => Some(number.slot),
            _ => None,
        })
    }

    pub fn number_at(&self, index: usize) -> Option<i64> {
        if let Entry::Number(number) = self.entries.get(index)? { Some(number.value) } else { None }
    }

    pub fn set_number(&mut self, index: usize, value: i64) {
        if let Entry::Number(number) = &mut self.entries[index] {
            number.value = value;
        }
    }

    /// The first entry of the `read` that the entry at `index` belongs to.
    pub fn start_of_read(&self, index: usize) -> usize {
        (0..=index).rfind(|&index| !self.continues_read(index)).unwrap_or(0)
    }

    /// A `read` defines its names in order, so one that runs twice starts again at a lower slot.
    fn continues_read(&self, index: usize) -> bool {
        matches!(
            self.entries.get(index.saturating_sub(1)..=index),
            Some([Entry::Number(before), Entry::Number(this)]) if before.read == this.read && before.slot < this.slot
        )
    }

    /// The entry at `index`; or, if it starts a pass, all of that pass.
    pub fn extent(&self, index: usize) -> Range<usize> {
        let mut depth = 0_isize;
        let last = self.entries[index..].iter().position(|entry| {
            depth += isize::from(matches!(entry, Entry::PassStart(_)))
                - isize::from(matches!(entry, Entry::PassEnd));
            depth <= 0
        });
        index..last.map_or(self.entries.len(), |last| index + last + 1)
    }

    /// The input: a line for each `read`, and for each row of a grid.
    pub fn text(&self) -> Vec<u8> {
        let mut text = String::new();
        for (index, entry) in self.entries.iter().enumerate() {
            match entry {
                Entry::Number(number) => {
                    text.push_str(itoa::Buffer::new().format(number.value));
                    text.push(if self.continues_read(index + 1) { ' ' } else { '\n' });
                }
                Entry::Grid(cells) => (0..cells.shape.rows).for_each(|row| {
                    cells.write_row(row, &mut text);
                    text.push('\n');
                }),
                Entry::Codes(codes) => {
                    write_spaced(&codes.values, &mut text);
                    text.push('\n');
                }
                Entry::PassStart(_) | Entry::PassEnd => {}
            }
        }
        text.into_bytes()
    }
}

impl Number {
    pub fn new(read: Span, slot: Slot, value: i64, choices: Choices) -> Self {
        Self { read, slot, value, can_be_lowered: choices.clamp(0) != value }
    }
}

impl RecordedGrid {
    pub fn write_row(&self, row: usize, text: &mut String) {
        let values = &self.values[row * self.shape.cols..][..self.shape.cols];
        match &self.alphabet {
            Some(alphabet) => text.extend(values.iter().map(|&place| alphabet[place as usize].as_str())),
            None => write_spaced(values, text),
        }
    }
}

/// The characters of `allowed` that a row can hold. A space would split the row in two, and a
/// control character must not reach a terminal.
pub fn alphabet(allowed: &str) -> Vec<String> {
    allowed
        .graphemes(true)
        .filter(|character| !character.trim().is_empty() && printable(character) == *character)
        .map(str::to_owned)
        .collect()
}

fn write_spaced(values: &[i64], text: &mut String) {
    for (index, &value) in values.iter().enumerate() {
        if index > 0 {
            text.push(' ');
        }
        text.push_str(itoa::Buffer::new().format(value));
    }
}

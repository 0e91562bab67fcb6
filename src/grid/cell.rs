//! What a cell holds, and how it is packed into one machine word.

use std::fmt;
use std::sync::Arc;

use miette::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};
use thiserror::Error;
use unicode_segmentation::UnicodeSegmentation;

use super::Position;

/// The contents of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A 64-bit integer.
    Integer(i64),
    /// A piece of text, in its original spelling.
    Text(&'a str),
}

impl<'a> Value<'a> {
    /// One character of a grid of characters, where an ASCII digit is an integer.
    pub(crate) fn of_character(character: &'a str) -> Self {
        match character.as_bytes() {
            [digit @ b'0'..=b'9'] => Self::Integer(i64::from(digit - b'0')),
            _ => Self::Text(character),
        }
    }

    /// One of all the values that a script's `==` takes for it: the text of a digit is that digit.
    #[inline]
    pub(crate) fn canonical(self) -> Self {
        if let Self::Text(text) = self { Self::of_character(text) } else { self }
    }

    /// Whether it is written as exactly one character, as a reader counts them.
    pub(crate) fn is_character(self) -> bool {
        match self {
            Self::Integer(number) => (0..=9).contains(&number),
            Self::Text(text) => text.len() == 1 || text.graphemes(true).take(2).count() == 1,
        }
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Every ASCII character, in order.
pub const ASCII: &str = {
    const BYTES: [u8; 128] = {
        let (mut bytes, mut index) = ([0; 128], 0);
        while index < bytes.len() {
            bytes[index] = index as u8;
            index += 1;
        }
        bytes
    };
    match str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
};

/// A [`Value`] in one word, so that moves shuffle nothing but integers.
///
/// Nearly every integer stands for itself. The lowest 2^32 words are tickets into the grid's
/// [`Palette`], which holds text and the few integers that are that low. An ASCII character's ticket is
/// its code in every palette, so it takes no lookup either. Two cells of one palette are equal exactly
/// when their values are, unless a list held both `null` and `"null"`: see [`Palette::literal`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Cell(i64);

impl Cell {
    const LOWEST_PLAIN: i64 = i64::MIN + (1 << 32);

    /// The cell for an integer that needs no palette, as every 32-bit one does.
    pub const fn small(number: i32) -> Self {
        Self(number as i64)
    }

    /// The integer, if the cell is not a ticket.
    #[inline]
    pub const fn plain(self) -> Option<i64> {
        if self.0 >= Self::LOWEST_PLAIN { Some(self.0) } else { None }
    }

    /// The place of a ticket in its palette, from 0.
    pub const fn ticket(self) -> Option<usize> {
        if self.0 >= Self::LOWEST_PLAIN { None } else { Some(self.0.abs_diff(i64::MIN) as usize) }
    }

    /// The code of its text, if that is one ASCII character.
    #[inline]
    pub const fn character(self) -> Option<u8> {
        if self.0 < i64::MIN + ASCII.len() as i64 { Some(self.0 as u8) } else { None }
    }

    /// The byte that spells it, if it is one visible ASCII character.
    #[inline]
    pub fn ascii(self) -> Option<u8> {
        match self.0 {
            digit @ 0..=9 => Some(b'0' + digit as u8),
            _ => self.character().filter(u8::is_ascii_graphic),
        }
    }

    const fn of_ticket(ticket: usize) -> Self {
        Self(i64::MIN + ticket as i64)
    }

    /// The cell for `number`, if it needs no ticket.
    #[inline]
    pub const fn of_plain(number: i64) -> Option<Self> {
        if number >= Self::LOWEST_PLAIN { Some(Self(number)) } else { None }
    }
}

/// Text where arithmetic needs a number.
#[derive(Debug, Error, Diagnostic, PartialEq, Eq)]
#[error("the cell at {position} holds the text {text:?}, which is not an integer")]
#[diagnostic(
    code(gridspin::grid::not_an_integer),
    help("sums and comparisons need integers; `print tally` and `print find` work on any cells")
)]
pub struct NotAnInteger {
    pub position: Position,
    /// The start of the text.
    pub text: String,
}

#[derive(Clone, Debug)]
enum PaletteEntry {
    Integer(i64),
    Text(Arc<str>),
    Literal(Arc<str>),
}

/// The values that tickets stand for.
#[derive(Clone, Debug, Default)]
pub struct Palette {
    /// A bit for each ASCII character that was interned.
    characters: u128,
    /// For the tickets after those of the characters.
    entries: Vec<PaletteEntry>,
    integers: FxHashMap<i64, Cell>,
    texts: FxHashMap<Arc<str>, Cell>,
    literals: FxHashMap<Arc<str>, Cell>,
    /// The integers that came as JSON strings, and go out as such.
    pub(crate) quoted_integers: FxHashSet<i64>,
}

impl Palette {
    /// The cell for `value`, which is added if it is new.
    pub fn intern(&mut self, value: Value<'_>) -> Cell {
        if let Some(cell) = self.find(value) {
            return cell;
        }
        match value {
            Value::Integer(number) => {
                let ticket = self.add(PaletteEntry::Integer(number));
                self.integers.insert(number, ticket);
                ticket
            }
            Value::Text(text) => self.string(text),
        }
    }

    /// The cell for `text` as JSON writes it without quotes: `1.5`, `true` or `null`. To a script it
    /// is that text, and [`Self::find`] gives it for the text unless the string is here too.
    pub fn literal(&mut self, text: &str) -> Cell {
        self.literals.get(text).copied().unwrap_or_else(|| {
            let text: Arc<str> = text.into();
            let ticket = self.add(PaletteEntry::Literal(Arc::clone(&text)));
            self.literals.insert(text, ticket);
            ticket
        })
    }

    /// The cell for `text` that is no [literal](Self::literal).
    pub fn string(&mut self, text: &str) -> Cell {
        if let &[code] = text.as_bytes() {
            self.characters |= 1 << code;
            return Cell::of_ticket(code.into());
        }
        self.texts.get(text).copied().unwrap_or_else(|| {
            let text: Arc<str> = text.into();
            let ticket = self.add(PaletteEntry::Text(Arc::clone(&text)));
            self.texts.insert(text, ticket);
            ticket
        })
    }

    fn add(&mut self, entry: PaletteEntry) -> Cell {
        self.entries.push(entry);
        Cell::of_ticket(ASCII.len() + self.entries.len() - 1)
    }

    /// [`Self::intern`] for hot loops over integers.
    #[inline]
    pub fn integer(&mut self, number: i64) -> Cell {
        Cell::of_plain(number).unwrap_or_else(|| self.intern(Value::Integer(number)))
    }

    /// The cell for `value`, or `None` if no cell of this palette can hold it.
    #[inline]
    pub fn find(&self, value: Value<'_>) -> Option<Cell> {
        match value {
            Value::Integer(number) => Cell::of_plain(number).or_else(|| self.integers.get(&number).copied()),
            Value::Text(text) => match *text.as_bytes() {
                [code] => (self.characters >> code & 1 == 1).then_some(Cell::of_ticket(code.into())),
                _ => self.texts.get(text).or_else(|| self.literals.get(text)).copied(),
            },
        }
    }

    /// The cells that hold `value`, if there can be any. They differ only for a literal and its string.
    pub fn find_both(&self, value: Value<'_>) -> Option<[Cell; 2]> {
        let cell = self.find(value)?;
        let literal = if let Value::Text(text) = value { self.literals.get(text).copied() } else { None };
        Some([cell, literal.unwrap_or(cell)])
    }

    /// The cells that a script's `==` takes for `value`, if there can be any. They differ only for a
    /// single digit, which is equal as text and as an integer, and for a literal and its string.
    pub fn find_equal(&self, value: Value<'_>) -> Option<[Cell; 2]> {
        let twin = match value {
            Value::Integer(digit @ 0..=9) => self.find(Value::Text(&"0123456789"[digit as usize..][..1])),
            Value::Integer(_) => None,
            Value::Text(text) => {
                self.literals.get(text).copied().or_else(|| self.find(Value::of_character(text)))
            }
        };
        let cell = self.find(value).or(twin)?;
        Some([cell, twin.unwrap_or(cell)])
    }

    /// What `cell`, which came from this palette, holds.
    #[inline]
    pub fn value(&self, cell: Cell) -> Value<'_> {
        let Some(ticket) = cell.ticket() else { return Value::Integer(cell.0) };
        let Some(index) = ticket.checked_sub(ASCII.len()) else {
            return Value::Text(&ASCII[ticket..=ticket]);
        };
        match &self.entries[index] {
            PaletteEntry::Integer(number) => Value::Integer(*number),
            PaletteEntry::Text(text) | PaletteEntry::Literal(text) => Value::Text(text),
        }
    }

    /// Whether each of `cells` is written as exactly one character.
    pub fn are_characters(&self, cells: &[Cell]) -> bool {
        cells.iter().all(|&cell| cell.character().is_some() || self.value(cell).is_character())
    }

    /// The integer in `cell`, which stands at `position`.
    #[inline]
    pub fn integer_at(&self, cell: Cell, position: Position) -> Result<i64, NotAnInteger> {
        match self.value(cell) {
            Value::Integer(number) => Ok(number),
            Value::Text(text) => Err(NotAnInteger { position, text: text.chars().take(40).collect() }),
        }
    }

    /// Whether any text was ever interned. If not, every cell is an integer.
    pub fn has_text(&self) -> bool {
        self.characters != 0 || !self.texts.is_empty() || !self.literals.is_empty()
    }

    /// Whether `cell` came from [`Self::literal`].
    pub fn is_literal(&self, cell: Cell) -> bool {
        let index = cell.ticket().and_then(|ticket| ticket.checked_sub(ASCII.len()));
        index.is_some_and(|index| matches!(self.entries[index], PaletteEntry::Literal(_)))
    }

    /// How many values [`Self::pruned`] may drop.
    pub fn prunable(&self) -> usize {
        self.integers.len() + self.texts.len()
    }

    /// A palette with only the values of `cells`, and those cells in it. Literals and quoted integers all
    /// stay, since they decide how JSON writes a value that comes back.
    pub fn pruned(&self, cells: &[Cell]) -> (Self, Vec<Cell>) {
        let mut kept = Self { quoted_integers: self.quoted_integers.clone(), ..Self::default() };
        for text in self.literals.keys() {
            kept.literal(text);
            if self.texts.contains_key(text) {
                kept.string(text);
            }
        }
        let cells = cells.iter().map(|&cell| match self.value(cell) {
            Value::Text(text) if self.is_literal(cell) => kept.literal(text),
            Value::Text(text) => kept.string(text),
            Value::Integer(number) => kept.integer(number),
        });
        let cells = cells.collect();
        (kept, cells)
    }

    /// Forgets what the tickets stand for, once no cell is one.
    pub fn clear_tickets(&mut self) {
        *self = Self { quoted_integers: std::mem::take(&mut self.quoted_integers), ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_one_byte_exactly_when_it_is_spelled_as_a_visible_one() {
        let texts: Vec<String> =
            ('\0'..'\u{100}').map(String::from).chain(["".into(), "ab".into()]).collect();
        let mut palette = Palette::default();
        for value in texts.iter().map(|text| Value::Text(text)).chain((-2..12).map(Value::Integer)) {
            let (cell, spelled) = (palette.intern(value), value.to_string().into_bytes());
            let expected = if let [byte @ b'!'..=b'~'] = spelled[..] { Some(byte) } else { None };
            assert_eq!(cell.ascii(), expected, "{value:?}");
        }
    }

    #[test]
    fn a_literal_is_its_text_but_not_its_string() {
        let (mut palette, null) = (Palette::default(), Value::Text("null"));
        let literal = palette.literal("null");
        assert_eq!((palette.intern(null), palette.value(literal)), (literal, null));
        let string = palette.string("null");
        assert!(palette.is_literal(literal) && !palette.is_literal(string));
        assert_eq!(palette.find_equal(null), Some([string, literal]));
    }

    #[test]
    fn pruning_keeps_the_cells_and_how_json_writes_any_text() {
        let mut palette = Palette::default();
        let [_, _, _, literal] = ["1.5", "true", "2.5", "null"].map(|text| palette.literal(text));
        let [_, _, string, word, letter] =
            ["old", "true", "null", "word", "x"].map(|text| palette.string(text));
        let before = [literal, string, word, letter, palette.integer(i64::MIN), Cell::small(7)];
        let (pruned, after) = palette.pruned(&before);
        let meaning = |palette: &Palette, cell| (palette.value(cell).to_string(), palette.is_literal(cell));
        assert!(
            before
                .map(|cell| meaning(&palette, cell))
                .into_iter()
                .eq(after.iter().map(|&it| meaning(&pruned, it)))
        );
        let is_literal = |text| pruned.find(Value::Text(text)).map(|cell| pruned.is_literal(cell));
        assert_eq!(["1.5", "true", "old"].map(is_literal), [Some(true), Some(false), None]);
    }

    #[test]
    fn text_and_the_lowest_integers_stay_apart() {
        let values = [
            Value::Text("a"),
            Value::Integer(i64::MIN),
            Value::Integer(i64::MIN + 1),
            Value::Integer(Cell::LOWEST_PLAIN),
            Value::Text("7"),
            Value::Integer(7),
        ];
        let mut palette = Palette::default();
        let cells = values.map(|value| palette.intern(value));
        assert_eq!(cells.map(|cell| palette.value(cell)), values);
        assert_eq!(values.map(|value| palette.find(value)), cells.map(Some));
    }
}

//! The text of a move in an input, such as `r {x} {y}`: how it is matched, and how it is written.

use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use super::cursor::{Cursor, write_integer};

/// How the moves of one `read moves` stand in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveFormat {
    /// With white space between them.
    #[default]
    Words,
    /// Run together, as in `RLDU`.
    Chars,
    /// Between brackets, with commas between them.
    List,
}

#[derive(Debug, Error, Diagnostic)]
pub enum LabelError {
    #[error("an empty label cannot be told from no move at all")]
    #[diagnostic(code(gridspin::syntax::label), help("write the move as the input has it, as in `\"R\":`"))]
    Empty,

    #[error("nothing in this label says where `{{{name}}}` ends")]
    #[diagnostic(
        code(gridspin::syntax::label),
        help("put a space, or a character that is no digit, after it")
    )]
    EndlessHole { name: String },

    #[error("this label has `{{{name}}}` twice")]
    #[diagnostic(
        code(gridspin::syntax::label),
        help("give each a name of its own, and `require` that they are equal")
    )]
    RepeatedHole { name: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LabelPart {
    Byte(u8),
    Space,
    /// White space or none, around a list's brackets and commas. It is written as none.
    LooseSpace,
    Hole,
}

impl LabelPart {
    /// Whether it stands at `cursor`, which then moves past it. `found` gets the number of a hole.
    #[inline(always)]
    pub(super) fn is_next(self, cursor: &mut Cursor<'_>, found: impl FnOnce(Hole)) -> bool {
        match self {
            Self::Byte(byte) => cursor.eat(byte),
            Self::Space => cursor.eat_spaces(),
            Self::LooseSpace => {
                cursor.eat_spaces();
                true
            }
            Self::Hole => {
                let start = cursor.at;
                cursor.integer().map(|number| found(Hole { number, place: start..cursor.at })).is_some()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    /// As the script has it, in double quotes if the input must have those.
    shown: String,
    pieces: Vec<LabelPart>,
    /// The name of each hole, from the left.
    holes: Vec<String>,
}

impl Label {
    pub fn new(text: &str, format: MoveFormat) -> Result<Self, LabelError> {
        let (mut pieces, mut holes, mut rest) = (Vec::new(), Vec::<String>::new(), text.trim());
        while let Some(character) = rest.chars().next() {
            if let Some((name, after)) = leading_hole(rest) {
                if holes.iter().any(|known| known == name) {
                    return Err(LabelError::RepeatedHole { name: name.to_owned() });
                }
                if after.starts_with(|next: char| next.is_ascii_digit()) || leading_hole(after).is_some() {
                    return Err(LabelError::EndlessHole { name: name.to_owned() });
                }
                pieces.push(LabelPart::Hole);
                holes.push(name.to_owned());
                rest = after;
            } else if character.is_whitespace() {
                pieces.push(LabelPart::Space);
                rest = rest.trim_start();
            } else {
                let (bytes, after) = rest.split_at(character.len_utf8());
                pieces.extend(bytes.bytes().map(LabelPart::Byte));
                rest = after;
            }
        }
        if pieces.is_empty() {
            return Err(LabelError::Empty);
        }
        let mut shown = text.trim().to_owned();
        if format == MoveFormat::List && holes.is_empty() {
            shown =
                serde_json::Value::from(shown.split_whitespace().collect::<Vec<_>>().join(" ")).to_string();
            pieces = shown
                .bytes()
                .map(|byte| if byte == b' ' { LabelPart::Space } else { LabelPart::Byte(byte) })
                .collect();
        } else if format == MoveFormat::List {
            pieces = loosened(&pieces);
        }
        Ok(Self { shown, pieces, holes })
    }

    pub fn holes(&self) -> &[String] {
        &self.holes
    }

    pub fn shown(&self) -> &str {
        &self.shown
    }

    /// Appends the move whose holes hold `numbers`.
    pub fn write(&self, numbers: &[i64], text: &mut Vec<u8>) {
        let mut numbers = numbers.iter();
        for piece in &self.pieces {
            match *piece {
                LabelPart::Byte(byte) => text.push(byte),
                LabelPart::Space => text.push(b' '),
                LabelPart::LooseSpace => {}
                LabelPart::Hole => numbers.next().into_iter().for_each(|&number| write_integer(number, text)),
            }
        }
    }

    pub(super) fn parts(&self) -> &[LabelPart] {
        &self.pieces
    }

    /// Whether it stands at `cursor` as a whole move. If so, the cursor is past it, and `holes` has its numbers.
    #[inline]
    pub(super) fn stands_at(
        &self,
        format: MoveFormat,
        cursor: &mut Cursor<'_>,
        holes: &mut Vec<Hole>,
    ) -> bool {
        holes.clear();
        self.pieces.iter().all(|piece| piece.is_next(cursor, |hole| holes.push(hole)))
            && match format {
                MoveFormat::Words => cursor.is_at_word_end(),
                MoveFormat::Chars => true,
                MoveFormat::List => cursor.is_at_element_end(),
            }
    }

    /// What every move with this label starts with.
    fn opening(&self) -> &[LabelPart] {
        let end =
            self.pieces.iter().position(|piece| matches!(piece, LabelPart::Hole | LabelPart::LooseSpace));
        &self.pieces[..end.unwrap_or(self.pieces.len())]
    }
}

/// The number that a move has for one `{x}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    /// `None` if it does not fit in 64 bits.
    pub number: Option<i64>,
    /// In bytes from where the cursor began.
    pub place: Range<usize>,
}

/// Whether some moves, once written, might be read as others: `R` and `R2` as `R{n}`, say. It errs
/// toward yes.
pub fn may_be_confused(labels: &[Label]) -> bool {
    let mut openings: Vec<&[LabelPart]> = labels.iter().map(Label::opening).collect();
    openings.sort_unstable();
    let starts_as_a_number =
        |opening: &&[LabelPart]| matches!(opening, [] | [LabelPart::Byte(b'0'..=b'9'), ..]);
    let ends_in_a_hole = |label: &Label| label.pieces.last() == Some(&LabelPart::Hole);
    openings.windows(2).any(|pair| pair[1].starts_with(pair[0]))
        || (openings.iter().any(starts_as_a_number) && labels.iter().any(ends_in_a_hole))
}

/// The name of the `{x}` that `text` starts with, and what follows it. Other braces are plain text.
fn leading_hole(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?;
    let end = inside.find(|character: char| !character.is_alphanumeric() && character != '_')?;
    let (name, after) = (&inside[..end], inside[end..].strip_prefix('}')?);
    name.starts_with(|first: char| !first.is_numeric()).then_some((name, after))
}

/// `pieces`, with any white space or none between a bracket or a comma and its neighbours.
fn loosened(pieces: &[LabelPart]) -> Vec<LabelPart> {
    let is_mark = |piece: &LabelPart| matches!(piece, LabelPart::Byte(b'[' | b']' | b','));
    let mut loose = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let follows_a_mark =
            pieces[..index].iter().rfind(|piece| **piece != LabelPart::Space).is_some_and(is_mark);
        if *piece == LabelPart::Space && (follows_a_mark || pieces.get(index + 1).is_some_and(is_mark)) {
            continue;
        }
        if index > 0 && (follows_a_mark || is_mark(piece)) {
            loose.push(LabelPart::LooseSpace);
        }
        loose.push(*piece);
    }
    loose
}

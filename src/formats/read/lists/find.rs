//! Finding the list in what people copy along with it: declarations, calls, prompts and remarks.
//!
//! No language is known here. A nested list is a bracket whose first item is a row, and a row is a
//! bracket with any names and types before it.

use super::tokens::{COMMENTS, Lexer, ListToken, OPENERS, QUOTES, after_comments, is_object};
use crate::formats::read::document::Document;
use crate::formats::read::number::MINUS_SIGNS;
use crate::grid::{Grid, Value};

/// How far into a text a list is looked for.
const SEARCHED_BYTES: usize = 64 << 10;
/// How much of a list is looked at to know it for one.
const LOOKAHEAD: usize = 4096;

const CLOSERS: [char; 3] = [']', '}', ')'];

/// A bracket that opens a list of rows.
#[derive(Clone, Copy)]
pub struct Nested {
    pub at: usize,
    /// No names stand before its first row, and it is not in parentheses: `[[` or `{{`.
    is_plain: bool,
    pub has_one_cell: bool,
    is_quoted: bool,
    /// As `[[Int]]` and `a[b[1]]` are, and a list of names that an `=` follows.
    is_like_a_type: bool,
}

impl Nested {
    /// The first nested list from `start` on. One that may be something else counts only if it is alone.
    pub fn find(document: Document<'_>, start: usize) -> Option<Self> {
        let searched = head(&document.text[start..], SEARCHED_BYTES);
        let code = after_comments(searched, COMMENTS);
        let (mut is_quoted, mut doubtful) = (false, None);
        for (offset, byte) in code.bytes().enumerate() {
            let at = start + searched.len() - code.len() + offset;
            match byte {
                b'"' if !code[..offset].ends_with('\\') => is_quoted = !is_quoted,
                b'\n' | b'\r' => is_quoted = false,
                b'[' | b'{' | b'(' => match Self::opening_at(document, at, is_quoted) {
                    Some(list) if !list.is_doubtful() => return Some(list),
                    list => doubtful = doubtful.or(list),
                },
                _ => {}
            }
        }
        doubtful
    }

    fn opening_at(document: Document<'_>, at: usize, is_quoted: bool) -> Option<Self> {
        let text = head(&document.text[at..], LOOKAHEAD);
        let mut lexer = Lexer::new(Document { text, ..document }, 0);
        let Ok(ListToken::Open { closer }) = lexer.next() else { return None };
        let row = lexer.open_row().filter(|row| !is_object(&text[row.at..]))?;
        let is_plain = closer != ')' && !row.is_named;
        let starts_with_name = lexer.rest().trim_start().starts_with(char::is_alphabetic);
        let cells = lexer.skip_row(row);
        let is_cut_off = text.len() + 4 > LOOKAHEAD && lexer.rest().is_empty();
        let mut after = lexer.clone();
        let is_only_row = cells.is_some() && matches!(after.next(), Ok(ListToken::Close(_)));
        // Parentheses around one list are a call, and braces around a call are a block.
        let is_nested = is_plain
            || (closer, row.closer) == (']', ']')
            || (closer != ')' && is_only_row)
            || (row.is_named && is_cut_off)
            || (cells.is_some() && lexer.skips_another_row());
        let has_one_cell = is_only_row && cells == Some(1);
        let is_like_a_type = (has_one_cell && (row.is_named || starts_with_name))
            || (starts_with_name && is_assigned_to(text, closer));
        (is_nested && cells != Some(0)).then_some(Self {
            at,
            is_plain,
            has_one_cell,
            is_quoted,
            is_like_a_type,
        })
    }

    pub fn is_doubtful(self) -> bool {
        self.is_quoted || self.is_like_a_type
    }

    /// Whether `grid`, which is `text` read as a table or a map, merely has this list among its cells.
    /// `is_sound` says whether it parses as a list.
    pub fn is_among_cells(self, text: &str, grid: &Grid, is_sound: bool) -> bool {
        let before = text[..self.at].trim_end();
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let is_introduced = before.ends_with([':', '=']) || line.contains(" = ") || line.contains(": ");
        // The counts of opening and closing brackets in each cell that has a value in it too.
        let brackets = || {
            grid.values().filter_map(|value| match value {
                Value::Text(cell) if cell.contains(char::is_alphanumeric) => {
                    Some((cell.matches(OPENERS).count(), cell.matches(CLOSERS).count()))
                }
                _ => None,
            })
        };
        let is_map = grid.rows() > 1 && grid.values().all(Value::is_character);
        let is_torn = brackets().any(|(opened, closed)| opened != closed);
        let is_in_a_cell =
            grid.cols() > 1 && brackets().any(|(opened, closed)| opened > 1 && opened == closed);
        let is_in_a_table = !is_torn && (grid.rows() > 1 || self.has_one_cell || !is_sound);
        is_map || (!is_introduced && (is_in_a_cell || is_in_a_table))
    }
}

/// Whether the short list that `text` starts with is followed by `=`, as `[[i32; 3]; 2]` is.
fn is_assigned_to(text: &str, closer: char) -> bool {
    const LONGEST_TYPE: usize = 100;
    let Some((list, after)) = head(text, LONGEST_TYPE).split_once('=') else { return false };
    let mut depth = 0_isize;
    let end = list.find(|character| {
        depth += isize::from(OPENERS.contains(&character)) - isize::from(CLOSERS.contains(&character));
        depth == 0
    });
    end.is_some_and(|end| list[end..].trim_end().strip_prefix(closer) == Some("")) && !after.starts_with('=')
}

/// Where the list that holds the grid opens: a nested one, or else the first of some flat ones.
pub fn start(document: Document<'_>) -> Option<usize> {
    let (nested, flat) = (Nested::find(document, 0), flat_start(document.text));
    nested.filter(|list| !list.is_doubtful()).map(|list| list.at).or(flat).or(nested.map(|list| list.at))
}

/// A bracket that starts the text, or follows `row =` or `array(`.
fn flat_start(text: &str) -> Option<usize> {
    let head = head(text, LOOKAHEAD);
    let code = after_comments(head, COMMENTS);
    let at = if code.starts_with(OPENERS) { 0 } else { code.find(['[', '{'])? };
    let prefix = code[..at].trim_end();
    let is_introduced = prefix.starts_with(char::is_alphabetic)
        && prefix.ends_with(['=', '('])
        && !prefix.contains(['\n', '\r', ',']);
    (at == 0 || is_introduced).then_some(head.len() - code.len() + at)
}

/// Whether the text is lists beyond doubt: they start it, or code introduces them. Maps have
/// brackets too (`[]..[]`), so the first must also open as a list of cells or of rows does.
pub fn is_recognised(document: Document<'_>) -> bool {
    let Some(at) = start(document) else { return false };
    let list = head(&document.text[at..], LOOKAHEAD);
    let mut inside = list;
    while let Some(after) = inside.strip_prefix(OPENERS) {
        inside = after_comments(after, &["//", "# "]);
    }
    let line = inside.lines().next().unwrap_or_default();
    let starts_cell =
        |first: char| first.is_ascii_digit() || MINUS_SIGNS.contains(&first) || QUOTES.contains(&first);
    // R heads its columns `[,1]`.
    let holds_cells = (line.contains(',') && !line.starts_with(',')) || line.starts_with(starts_cell);

    let prefix = after_comments(&document.text[..at], COMMENTS).trim_end();
    let is_code =
        prefix.starts_with(char::is_alphabetic) && (prefix.contains('=') || prefix.ends_with(['(', ']']));
    let is_member = is_object(prefix) && prefix.ends_with(':');
    let nested = Nested::find(document, 0).filter(|nested| nested.at == at);
    if after_comments(&list[1..], COMMENTS).starts_with(OPENERS) {
        let is_placed = prefix.is_empty()
            || is_member
            || (is_code && nested.is_none_or(|nested| nested.is_plain && !nested.is_quoted));
        return is_placed && (holds_cells || line.starts_with(char::is_alphabetic) || list.trim() == "[[]]");
    }
    // A title such as `(1) Scores` goes on after its bracket.
    let after_list = line.split_once(CLOSERS).map_or("", |(_, after)| after.trim());
    let ends_line = after_list.is_empty() || after_list.starts_with([',', ';', ')']);
    flat_start(document.text) == Some(at) && ((holds_cells && ends_line) || list.trim() == "[]")
}

/// Where more than closing punctuation and named arguments follows the flat lists that ended at `end`.
/// One bracket is weak evidence, so such a text may be something else.
pub fn leftover(text: &str, end: usize) -> Option<usize> {
    let mut rest = &text[end..];
    loop {
        rest = after_comments(rest, COMMENTS);
        let after_name =
            rest.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
        if let Some(after) = rest.strip_prefix([')', ';', ',']) {
            rest = after;
        } else if after_name.trim_start().starts_with('=') {
            rest = after_name.trim_start_matches(|character| !matches!(character, '[' | '{' | '\n' | '\r'));
        } else {
            return (!rest.is_empty()).then_some(text.len() - rest.len());
        }
    }
}

fn head(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

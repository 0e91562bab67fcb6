//! The code that people copy along with a list: `int grid[2][2] = ...;`, `array(..., dtype=int32)`,
//! `{"grid": ...}`.

use super::tokens::after_comments;
use crate::formats::read::number::MINUS_SIGNS;

/// How far into a file its list may start.
const LONGEST_PREFIX: usize = 4096;
const COMMENTS: &[&str] = &["//", "#"];
const QUOTES: [char; 2] = ['"', '\''];
const OPENERS: [char; 3] = ['[', '{', '('];

/// Whether `text` is to be read as lists though nobody said so. Maps have brackets too (`[]..[]`),
/// so the first list must open as a list of cells or of rows does.
pub fn is_recognised(text: &str) -> bool {
    let head = head(text);
    let Some(start) = start(head) else { return false };
    let mut inside = &head[start..];
    while let Some(after) = inside.strip_prefix(OPENERS) {
        inside = after_comments(after, &["//", "# "]);
    }
    let line = inside.lines().next().unwrap_or_default();
    let starts_cell =
        |first: char| first.is_ascii_digit() || MINUS_SIGNS.contains(&first) || QUOTES.contains(&first);
    let holds_cells = line.contains(',') || line.starts_with(starts_cell);
    if opens_rows(&head[start..]) {
        return holds_cells || line.starts_with(char::is_alphabetic) || head.trim() == "[[]]";
    }
    // A title such as `(1) Scores` goes on after its bracket.
    let after_list = line.split_once([']', '}', ')']).map_or("", |(_, after)| after.trim());
    let ends_line = after_list.is_empty() || after_list.starts_with([',', ';', ')']);
    (holds_cells && ends_line) || head.trim() == "[]"
}

/// Where the list that holds the grid opens.
pub fn start(text: &str) -> Option<usize> {
    let head = head(text);
    let code = after_comments(head, COMMENTS);
    let offset = head.len() - code.len();
    if code.starts_with(OPENERS) && !is_object(code) {
        return Some(offset);
    }
    let openings = || code.match_indices(['[', '{']).map(|(at, _)| at);
    let of_rows = openings().find(|&at| opens_rows(&code[at..]) && introduces_rows(code[..at].trim_end()));
    let of_cells = || openings().next().filter(|&at| introduces_cells(code[..at].trim_end()));
    // An object without a grid is still nothing else, so the parser gets to explain.
    of_rows.or_else(of_cells).or_else(|| is_object(code).then_some(0)).map(|at| offset + at)
}

/// `grid =`, `int a[2][2] =`, `array(`, `new int[][]` or `{"grid":`.
fn introduces_rows(prefix: &str) -> bool {
    let is_code =
        prefix.starts_with(char::is_alphabetic) && (prefix.contains('=') || prefix.ends_with(['(', ']']));
    is_code || (is_object(prefix) && prefix.ends_with(':'))
}

/// `row =` or `array(`. One bracket is weaker evidence than two, so more is asked of the prefix.
fn introduces_cells(prefix: &str) -> bool {
    prefix.starts_with(char::is_alphabetic)
        && prefix.ends_with(['=', '('])
        && !prefix.contains(['\n', '\r', ','])
}

/// Where something that is more than closing punctuation follows the list that ended at `end`.
pub fn leftover(text: &str, end: usize) -> Option<usize> {
    let mut rest = &text[end..];
    // An object's other members are no concern of ours, unless one could be a grid too.
    if is_object(after_comments(text, COMMENTS)) {
        let is_nested = |&at: &usize| text[at + 1..].trim_start().starts_with('[');
        return rest.match_indices('[').map(|(at, _)| end + at).find(is_nested);
    }
    loop {
        rest = after_comments(rest, COMMENTS);
        if let Some(after) = rest.strip_prefix([')', ';', ',']) {
            rest = after;
        } else if let Some(dtype) = rest.strip_prefix("dtype") {
            rest = dtype.trim_start_matches(|character| !matches!(character, ')' | '\n' | '\r'));
        } else {
            return (!rest.is_empty()).then_some(text.len() - rest.len());
        }
    }
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_PREFIX)]
}

/// Whether the bracket that `text` starts with is followed by another.
fn opens_rows(text: &str) -> bool {
    after_comments(&head(text)[1..], COMMENTS).starts_with(OPENERS)
}

fn is_object(text: &str) -> bool {
    let key = text.strip_prefix('{').and_then(|inside| inside.trim_start().strip_prefix(QUOTES));
    key.and_then(|key| key.split_once(QUOTES)).is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}

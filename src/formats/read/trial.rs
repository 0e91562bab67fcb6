//! Trying a dialect on the start of a file, to see how much like a grid the result is.

use std::ops::Range;

use super::dialect::Dialect;
use super::document::{Document, FileLine, is_separator, is_space};
use super::header::Header;
use super::table::{Table, common_width};
use super::{labels, number};
use crate::grid::Value;

const SAMPLE_BYTES: usize = 1 << 20;
const SAMPLE_LINES: usize = 4096;
const TRIAL_BYTES: usize = 8 << 10;
/// A trial sees this many lines however long they are, so as to get past titles and a header.
const FEWEST_TRIAL_LINES: usize = 8;

/// The start of a file.
pub struct Sample<'a> {
    document: Document<'a>,
    /// Without blank lines, or a line that the user called a header.
    pub lines: Vec<FileLine<'a>>,
    /// The first of `lines`, with nothing inside quotes that could pass for a separator.
    masked: String,
    /// Whether quotes join lines that have equally many tabs, and so are more likely cells' own.
    has_stray_quotes: bool,
}

impl<'a> Sample<'a> {
    pub fn of(document: Document<'a>, header: Option<Header>) -> Self {
        let start =
            Document { text: &document.text[..document.text.floor_char_boundary(SAMPLE_BYTES)], ..document };
        let skipped = usize::from(header == Some(Header::Yes));
        let mut lines: Vec<_> =
            start.lines().filter(|line| !line.is_blank()).skip(skipped).take(SAMPLE_LINES).collect();
        // A line that was cut short would make the rows look ragged.
        if start.text.len() < document.text.len() && lines.len() > 2 {
            lines.pop();
        }
        let tried = lines.partition_point(|line| line.start < TRIAL_BYTES).max(FEWEST_TRIAL_LINES);
        let tried: Vec<_> = lines.iter().take(tried).map(|line| line.text).collect();
        let (masked, tabs) = (mask_quoted(&tried.join("\n")), |line: &str| line.matches('\t').count());
        let has_stray_quotes =
            masked.lines().count() < tried.len() && tried.iter().all(|line| tabs(line) == tabs(tried[0]));
        Self { document, lines, masked, has_stray_quotes }
    }

    /// `None` if the dialect's separator does not occur, or the dialect cannot read the sample.
    pub fn trial(&self, dialect: Dialect) -> Option<DialectTrial> {
        let table = self.split(dialect)?;
        // Titles and headers follow no rule, so most is asked only of the lower half.
        let middle = table.rows.len() / 2;
        let lower = &table.rows[middle..];
        let texts = || {
            table.values_from(middle).filter_map(|value| match value {
                Value::Text(text) => Some(text),
                Value::Integer(_) => None,
            })
        };
        let has_columns = 2 * lower.iter().filter(|row| row.written() > 1).count() > lower.len()
            && lower.iter().any(|row| row.filled() > 1);
        let evenness = match (common_width(&table.rows), common_width(lower)) {
            _ if !has_columns => Evenness::OneColumn,
            (Some(_), _) => Evenness::Even,
            (None, Some(_)) => Evenness::EvenBelow,
            (None, None) => Evenness::Ragged,
        };
        let rank = Rank {
            numeric: has_columns && texts().all(number::looks_numeric),
            evenness,
            clean: has_columns && !texts().any(|text| text.contains(is_separator)),
        };
        let widest = table.rows.iter().map(|row| row.filled()).max()?;
        Some(DialectTrial { dialect, rank, widest })
    }

    /// Whether it is laid out as pandas and R print a table.
    pub fn has_printed_labels(&self) -> bool {
        self.split(Dialect::Words).is_some_and(|table| labels::printed_rows(&table).is_some())
    }

    /// Whether it is a table as Markdown has it, with a rule such as `|---|---|` below its first line.
    pub fn is_markdown(&self) -> bool {
        let [top, rule, ..] = self.lines.as_slice() else { return false };
        let is_rule = rule.text.contains("--") && rule.text.trim_matches(['|', '-', ':', ' ']).is_empty();
        is_rule
            && rule.text.contains('|')
            && top.text.contains('|')
            && top.text.contains(char::is_alphanumeric)
    }

    /// Whether it is a copy from a spreadsheet: every line has equally many tabs, and they do more
    /// than indent the lines, end them, or pad their commas.
    pub fn is_parted_by_tabs(&self) -> bool {
        let rows =
            || self.masked.lines().map(|line| line.split('\t').map(|cell| cell.trim_matches(is_space)));
        let width = rows().next().map_or(0, Iterator::count);
        let filled = || rows().flat_map(|row| row.enumerate().filter(|(_, cell)| !cell.is_empty()));
        let mut columns = filled().map(|(column, _)| column);
        let first = columns.next();
        let last = filled().map(|(column, _)| column).max();
        !self.has_stray_quotes
            && rows().all(|row| row.count() == width)
            && columns.any(|column| Some(column) != first)
            && !filled().all(|(column, cell)| Some(column) == last || cell.ends_with([',', ';']))
    }

    fn split(&self, dialect: Dialect) -> Option<Table<'_>> {
        if matches!(dialect, Dialect::Delimited(separator) if !self.masked.contains(separator.character())) {
            return None;
        }
        dialect.split(Document { text: &self.masked, ..self.document }).ok()
    }

    /// Whether every comma stands between two digits, as in `1,5`.
    pub fn has_only_decimal_commas(&self) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        self.masked.match_indices(',').all(|(at, _)| {
            self.masked[..at].ends_with(is_digit) && self.masked[at + 1..].starts_with(is_digit)
        })
    }

    /// A line to point at when two dialects do equally well: one from below any header.
    pub fn telling_place(&self) -> Range<usize> {
        self.lines.get(self.masked.lines().count() / 2).map_or(0..0, |line| line.place())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evenness {
    OneColumn,
    Ragged,
    /// In the lower half.
    EvenBelow,
    Even,
}

/// How good a reading is: the greater the better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// It has columns, and nothing but numbers in them.
    numeric: bool,
    evenness: Evenness,
    /// No cell has another dialect's separator left in it.
    clean: bool,
}

pub struct DialectTrial {
    pub dialect: Dialect,
    rank: Rank,
    widest: usize,
}

impl DialectTrial {
    /// Where no dialect finds columns, the one that splits some row is best: it will report that
    /// row, where another would pass it off as one cell.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.rank, if self.has_columns() { 0 } else { self.widest })
    }

    pub fn is_numeric(&self) -> bool {
        self.rank.numeric
    }

    pub fn has_columns(&self) -> bool {
        self.rank.evenness > Evenness::OneColumn
    }

    pub fn is_convincing(&self) -> bool {
        self.rank.numeric || self.rank.evenness == Evenness::Even
    }

    /// Whether `other` makes a different grid that is just as good.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        let differs = !self.rank.clean || self.widest != other.widest;
        self.rank == other.rank && self.rank.evenness >= Evenness::EvenBelow && differs
    }
}

fn mask_quoted(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('"') {
        masked.push_str(before);
        // Elsewhere than at the start of a cell, or right after a closing one, a quote is itself.
        let opens = masked.chars().next_back().is_none_or(|last| is_separator(last) || last == '"');
        masked.push('"');
        rest = after;
        if opens && let Some((inside, after)) = after.split_once('"') {
            masked.push_str(&inside.replace(|character| is_separator(character) || character == '|', "_"));
            masked.push('"');
            rest = after;
        }
    }
    masked + rest
}

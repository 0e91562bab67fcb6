//! Notes on another likely reading of a file that loads. None of them changes what is loaded.

use miette::Diagnostic;
use thiserror::Error;

use super::delimited::Separator::{Comma, Semicolon};
use super::detect::FormatHint;
use super::dialect::Dialect::{self, Delimited, Words};
use super::document::is_separator;
use super::number::{self, MOST_PARAMETERS, StatedSize};
use super::table::{Table, common_width};
use super::trial::Sample;
use super::unspaced::has_symbols;
use crate::base::diagnostic::abridged;
use crate::grid::{Format, Value};

/// So many rows are enough to raise a doubt.
const ROWS_SEEN: usize = 100;

#[derive(Debug, Error, Diagnostic)]
#[diagnostic(code(gridspin::file::other_reading), severity(Advice))]
pub enum Doubt {
    #[error("the first row and column of {name} look like labels; `--labels yes` drops them")]
    Labels { name: String },

    #[error("read `{line}` as a row of {name}; if it is {what}, `--header yes` skips it")]
    FirstLine { name: String, line: String, what: &'static str },

    #[error("read {name} as {}; for {}, use `--grid-format {format}` or `load \"PATH\" as {format}`",
        taken.description(), other.description())]
    Separator { name: String, taken: Dialect, other: Dialect, format: Format },

    #[error(
        "read the dot of `{number}` in {name} as a decimal point; if it parts thousands, save the numbers without it"
    )]
    Thousands { name: String, number: String },

    #[error(
        "read `{cell}` in {name} as text; as an integer it needs plain digits, with nothing between them"
    )]
    NumberAsText { name: String, cell: String },

    #[error(
        "{name} has a nested list among its cells; `--grid-format json` or `load \"PATH\" as json` reads that instead"
    )]
    List { name: String },
}

/// Whether the first row and column look like labels: whole lines that meet at an empty or missing cell.
pub fn labels(table: &Table<'_>) -> Option<Doubt> {
    let rows = first_rows(table);
    let (top, body) = rows.split_first()?;
    let width = common_width(&table.rows[1..]).filter(|&width| width > 1)?;
    let is_blank = |value: &Value<'_>| *value == Value::Text("");
    let has_empty_corner = top.len() == width
        && is_blank(&top[0])
        && !top[1..].iter().any(is_blank)
        && !body.iter().any(|row| row.first().is_none_or(is_blank));
    let counts_from =
        |first| (first..).zip(body).all(|(number, row)| row.first() == Some(&Value::Integer(number)));
    let lacks_corner =
        top.len() + 1 == width && !top.iter().any(is_number) && (counts_from(0) || counts_from(1));
    (has_empty_corner || (lacks_corner && body.len() > 1))
        .then(|| Doubt::Labels { name: table.document.shown_name() })
}

/// Whether the first row looks like a size line, a title, or words above a column of numbers.
pub fn first_line(table: &Table<'_>, dialect: Dialect) -> Option<Doubt> {
    let rows = first_rows(table);
    let (top, body) = rows.split_first().filter(|(_, body)| !body.is_empty())?;
    let line = table.line_of(table.rows[0]).text.trim();
    let is_numeric = |column| {
        let mut cells =
            body.iter().filter_map(|row| row.get(column)).filter(|cell| !is_missing(cell)).peekable();
        cells.peek().is_some() && cells.all(is_number)
    };
    let is_map = dialect == Dialect::Characters;
    let is_parameters = |line| number::parameters(line).is_some_and(|numbers| numbers.len() > 1);
    let next_line = table.line_of(table.rows[1]).text;
    let is_above_map = is_map && !is_parameters(next_line);
    let words = top.iter().filter(|cell| is_heading(cell)).count();
    let what = match StatedSize::of(line) {
        _ if is_above_map && is_parameters(line) => "a size line",
        _ if is_above_map
            && !has_symbols(line)
            && common_width(&table.rows).is_none()
            && has_symbols(next_line) =>
        {
            "a title"
        }
        Some(size) if body.len() > 1 && size.matches(table.rows.len() - 1, top.len()) => "a size line",
        None if number::parameters(line)
            .is_some_and(|numbers| may_be_sizes(&numbers, table.rows.len() - 1)) =>
        {
            "a size line"
        }
        None if !is_map
            && 2 * words > top.len()
            && !top.iter().any(is_number)
            && (0..top.len()).any(is_numeric) =>
        {
            "a header"
        }
        None if top.len() == 1
            && is_heading(&top[0])
            && !top[0].is_character()
            && body.len() > 1
            && body.iter().any(|row| row.len() > 1) =>
        {
            "a title"
        }
        _ => return None,
    };
    Some(Doubt::FirstLine { name: table.document.shown_name(), line: abridged(line), what })
}

/// Whether a first row of these `numbers` may be the `N M K` of the grid in the `rows` below it.
pub fn may_be_sizes(numbers: &[i64], rows: usize) -> bool {
    rows > 1 && numbers.len() <= MOST_PARAMETERS && numbers.starts_with(&[rows as i64, numbers.len() as i64])
}

/// Whether another separator makes a grid of what an extension had read as one column.
pub fn separator(table: &Table<'_>, taken: Dialect, hint: FormatHint) -> Option<Doubt> {
    if !matches!(hint, FormatHint::Extension(_)) || common_width(&table.rows) != Some(1) {
        return None;
    }
    let sample = Sample::of(table.document, None);
    let others =
        [(Delimited(Comma), Format::Csv), (Delimited(Semicolon), Format::Csv), (Words, Format::Text)];
    let (other, format) = others
        .into_iter()
        .find(|&(other, _)| sample.trial(other).is_some_and(|trial| trial.is_convincing()))?;
    Some(Doubt::Separator { name: table.document.shown_name(), taken, other, format })
}

/// Whether every dot in a number could part thousands, and `%.3f` is unlikely to have written them.
pub fn thousands(table: &Table<'_>, dialect: Dialect) -> Option<Doubt> {
    const WORDS_SEEN: usize = 1000;
    let lines = table.rows.iter().take(ROWS_SEEN).map(|&row| table.line_of(row).text);
    let words = lines.flat_map(|line| line.split(is_separator)).take(WORDS_SEEN);
    let numbers = words.map(|word| word.trim_matches('"').trim_start_matches(number::MINUS_SIGNS));
    let (dotted, whole): (Vec<&str>, Vec<&str>) = numbers
        .filter(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
        .partition(|word| word.contains('.'));
    let is_likely = !whole.is_empty()
        || matches!(dialect, Delimited(Semicolon))
        || dotted.iter().any(|word| word.len() > 7);
    let number = dotted.first().filter(|_| is_likely && dotted.iter().all(|word| is_grouped(word, '.')))?;
    Some(Doubt::Thousands { name: table.document.shown_name(), number: abridged(number) })
}

/// Whether a cell of text is an integer to a person: `1,200`, `1 200` or `１２`.
pub fn number_as_text(table: &Table<'_>) -> Option<Doubt> {
    const CELLS_SEEN: usize = 10_000;
    let is_integer = |text: &str| {
        let digits = text.trim_start_matches(number::MINUS_SIGNS);
        let is_full_width = !digits.is_empty() && digits.chars().all(|digit| ('０'..='９').contains(&digit));
        is_full_width
            || [',', ' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}']
                .into_iter()
                .any(|mark| is_grouped(digits, mark))
    };
    table.values_from(0).take(CELLS_SEEN).find_map(|value| match value {
        Value::Text(text) if is_integer(text) => {
            Some(Doubt::NumberAsText { name: table.document.shown_name(), cell: abridged(text) })
        }
        _ => None,
    })
}

/// Whether `word` is digits in groups of three with `mark` between them.
fn is_grouped(word: &str, mark: char) -> bool {
    let Some((first, rest)) = word.split_once(mark) else { return false };
    let are_digits = word.chars().all(|character| character.is_ascii_digit() || character == mark);
    are_digits
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3)
}

/// The filled cells of the first rows.
fn first_rows<'t>(table: &'t Table<'_>) -> Vec<Vec<Value<'t>>> {
    const WIDEST: usize = 1 << 16;
    let rows = table.rows.iter().take(ROWS_SEEN).take_while(|row| row.filled() <= WIDEST);
    let mut values = table.values_from(0);
    rows.map(|row| values.by_ref().take(row.filled()).collect()).collect()
}

fn is_number(value: &Value<'_>) -> bool {
    match value {
        Value::Integer(_) => true,
        Value::Text(text) => number::looks_numeric(&text.replacen(',', ".", 1)),
    }
}

fn is_heading(value: &Value<'_>) -> bool {
    matches!(value, Value::Text(text) if text.contains(char::is_alphabetic) && !is_number(value))
}

/// How spreadsheets, pandas and R show a gap.
fn is_missing(value: &Value<'_>) -> bool {
    matches!(value, Value::Text("" | "-" | "NA" | "N/A" | "NaN" | "nan"))
}

//! Choosing a dialect from what the user said, the extension and the content, in that order.

use std::cmp::Reverse;
use std::path::Path;

use miette::Diagnostic;
use thiserror::Error;

use super::delimited::Separator::{Bar, Comma, Semicolon, Tab};
use super::dialect::Dialect::{self, Delimited, Words};
use super::document::Document;
use super::trial::{DialectTrial, Sample};
use super::{Header, delimited, latex, lists, unspaced};
use crate::base::diagnostic::Error;
use crate::grid::Format;

#[derive(Debug, Error, Diagnostic)]
#[error("{name} can be read as {} or as {}", first.description(), second.description())]
#[diagnostic(code(gridspin::file::ambiguous), help("{advice}"))]
struct TwoSeparators {
    name: String,
    first: Dialect,
    second: Dialect,
    advice: String,
}

/// What is known of a file's format before its content is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatHint {
    /// The user said so.
    Named(Format),
    /// The file's name says so, and names are given more loosely.
    Extension(Format),
    Unknown,
}

impl FormatHint {
    pub fn new(format: Option<Format>, path: &Path) -> Self {
        format
            .map(Self::Named)
            .or_else(|| Format::of_extension(path).map(Self::Extension))
            .unwrap_or(Self::Unknown)
    }

    pub fn format(self) -> Option<Format> {
        match self {
            Self::Named(format) | Self::Extension(format) => Some(format),
            Self::Unknown => None,
        }
    }

    /// The dialects to try, the likeliest first; and those that count only if they give numbers and
    /// the first gives no columns, as when `numpy.savetxt` puts spaces in a `.csv` file.
    fn candidates(self) -> (&'static [Dialect], &'static [Dialect]) {
        match self {
            Self::Named(Format::Csv) => (&[Delimited(Comma), Delimited(Semicolon)], &[]),
            Self::Extension(Format::Csv) => {
                (&[Delimited(Comma), Delimited(Semicolon), Delimited(Tab)], &[Words, Delimited(Bar)])
            }
            Self::Named(Format::Tsv) => (&[Delimited(Tab)], &[]),
            Self::Extension(Format::Tsv) => (&[Delimited(Tab)], &[Words]),
            _ => (&[Words, Delimited(Comma), Delimited(Semicolon), Delimited(Tab)], &[Delimited(Bar)]),
        }
    }
}

/// The dialect, where the user or the text itself names it.
pub fn stated_dialect(document: Document<'_>, hint: FormatHint) -> Option<Dialect> {
    match hint.format() {
        Some(Format::Text) => return Some(Words),
        Some(Format::Chars) => return Some(Dialect::Characters),
        Some(Format::Json | Format::List) => return Some(Dialect::Lists),
        Some(Format::Csv | Format::Tsv) | None => {}
    }
    match delimited::declaration(document.text) {
        Some((separator, _)) => Some(Delimited(separator)),
        None if matches!(hint, FormatHint::Named(_)) => None,
        None if latex::is_recognised(document.text) => Some(Dialect::Latex),
        None => lists::is_recognised(document).then_some(Dialect::Lists),
    }
}

/// The dialect that makes the best table or map of the lines. `header` says whether to go by the first.
pub fn best_dialect(
    document: Document<'_>,
    hint: FormatHint,
    header: Option<Header>,
) -> Result<Dialect, Error> {
    let sample = Sample::of(document, header);
    let (usual, if_numeric) = hint.candidates();
    if usual.contains(&Delimited(Tab)) && sample.is_parted_by_tabs() {
        return Ok(Delimited(Tab));
    }
    let mut trials: Vec<DialectTrial> = usual.iter().filter_map(|&dialect| sample.trial(dialect)).collect();
    let is_as_named = hint != FormatHint::Unknown
        && trials.first().is_some_and(|trial| trial.dialect == usual[0] && trial.has_columns());
    if !is_as_named {
        trials.extend(
            if_numeric.iter().filter_map(|&dialect| sample.trial(dialect)).filter(DialectTrial::is_numeric),
        );
    }
    trials.sort_by_key(|trial| Reverse(trial.rank()));

    if hint == FormatHint::Unknown {
        if sample.has_printed_labels() {
            return Ok(Words);
        }
        let found = match trials.first() {
            Some(best) if best.is_convincing() => None,
            Some(best) if best.has_columns() => unspaced::map_with_gaps(&sample.lines),
            _ => unspaced::map_or_column(document, &sample.lines)?,
        };
        if let Some(dialect) = found {
            return Ok(dialect);
        }
        if sample.is_markdown() {
            return Ok(Delimited(Bar));
        }
    }
    match trials.as_slice() {
        [best, next, ..] if best.is_rivalled_by(next) => {
            settle(document, &sample, hint, [best.dialect, next.dialect])
        }
        [best, ..] => Ok(best.dialect),
        [] => Ok(usual[0]),
    }
}

/// Two separators make equally good grids. Only the user's word decides.
fn settle(
    document: Document<'_>,
    sample: &Sample<'_>,
    hint: FormatHint,
    rivals: [Dialect; 2],
) -> Result<Dialect, Error> {
    let both_csv = rivals == [Delimited(Comma), Delimited(Semicolon)]
        || rivals == [Delimited(Semicolon), Delimited(Comma)];
    let csv_separator = if both_csv && sample.has_only_decimal_commas() { Semicolon } else { Comma };
    if hint == FormatHint::Named(Format::Csv) {
        return Ok(Delimited(csv_separator));
    }
    let way_to = |dialect: Dialect| {
        let format = match dialect {
            Delimited(Tab) => Format::Tsv,
            Delimited(separator) if both_csv && separator != csv_separator => {
                return format!(
                    "for {}, add the first line `sep={}`",
                    dialect.description(),
                    separator.character()
                );
            }
            Delimited(_) => Format::Csv,
            _ => Format::Text,
        };
        format!("for {}, use `--grid-format {format}` or `load \"PATH\" as {format}`", dialect.description())
    };
    let [first, second] = rivals;
    let advice = format!("{}\n{}", way_to(first), way_to(second));
    let error = Error::new(TwoSeparators { name: document.shown_name(), first, second, advice });
    Err(error.at(document.excerpt(sample.telling_place(), "this has both")))
}

//! Cells of a written-out grid that could be read in more than one way.

use super::spelling::Vocabulary;
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Node, Rule};

pub fn hash_in_grid(remark: Span) -> Mistake {
    let help =
        "it starts a comment only in a grid of integers; for a picture, quote each row: `\"#.#\"`".into();
    let start = remark.range().start;
    SyntaxError::BadCell { cell: "#".into(), help }.at(Span::new(start, start + 1))
}

/// An unquoted `cell` of `row` that is neither an integer nor a free word.
pub fn bad_cell(cell: &Node<'_>, row: &[Node<'_>], names: &dyn Vocabulary) -> Mistake {
    let text = abridged(cell.text());
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // Between braces, quoted text that is alone in its row would be a cell for each character.
    let is_alone = row.len() == 1 && cell.rule() == Rule::bare && text.chars().count() > 1;
    let quoted = if is_alone { format!("grid [[\"{text}\"]]") } else { format!("\"{text}\"") };
    let help = if names.role(cell.text()).is_some() {
        format!(
            "it is a name, and only `fill` puts a computed number in a cell; for the text, write `{quoted}`"
        )
    } else if text.starts_with('{') {
        "write `grid { 1 2; 3 4 }` or `grid [[1, 2], [3, 4]]`".to_owned()
    } else if text.starts_with('"') {
        "its closing quote is missing".to_owned()
    } else if let Ok(number) = text.parse::<i64>() {
        if is_alone && is_digits(&text) {
            format!("write `{number}` for the number, or `\"{text}\"` for a row of one cell per digit")
        } else {
            format!("write `{number}` for the number, or `{quoted}` for text")
        }
    } else if cell.rule() == Rule::bare
        && (is_alone || row.iter().all(|cell| cell.text().chars().count() == 1))
    {
        let joined: String = row.iter().map(Node::text).collect();
        format!("for one cell per character, quote the row: `\"{}\"`", abridged(&joined))
    } else {
        format!("a cell is an integer, a word or quoted text: write `\"{text}\"`")
    };
    SyntaxError::BadCell { cell: text, help }.at(cell.span())
}

/// A comma in `row` that has no cell before it, or that seems to group a number's thousands.
pub fn misplaced_comma(text: &str, row: Span, cells: &[Node<'_>]) -> Option<Mistake> {
    let between =
        |left: &Node<'_>, right: &Node<'_>| &text[left.span().range().end..right.span().range().start];
    let leading =
        cells.first().filter(|first| text[row.range().start..first.span().range().start].contains(','));
    let doubled = cells.windows(2).find(|pair| between(&pair[0], &pair[1]).matches(',').count() > 1);
    if let Some(cell) = leading.or(doubled.map(|pair| &pair[1])) {
        let problem = "a cell is missing before this one".into();
        let help = "remove the extra comma, or write `\"\"` for an empty cell".into();
        return Some(SyntaxError::Unexpected { problem, help }.at(cell.span()));
    }
    // `1,234` is two cells, unless other cells of its row go without commas.
    let has_bare_space = cells.windows(2).any(|pair| !between(&pair[0], &pair[1]).contains(','));
    let is_digits =
        |cell: &Node<'_>| cell.text().trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let grouped = cells.windows(2).find(|pair| {
        let group = pair[1].text();
        between(&pair[0], &pair[1]) == ","
            && pair.iter().all(is_digits)
            && group.len() == 3
            && !group.starts_with('-')
            && (has_bare_space || group.starts_with('0'))
    })?;
    let span = grouped[0].span().to(grouped[1].span());
    let cell = abridged(&text[span.range()]);
    let mut help = format!("a comma separates cells; write `{}` for one number", cell.replace(',', "_"));
    if !grouped[1].text().starts_with('0') {
        help += &format!(", or `{}` for two cells", cell.replace(',', ", "));
    }
    Some(SyntaxError::BadCell { cell, help }.at(span))
}

//! `:write`: a script that does what a session did.

use std::path::{self, Path};

use super::conversation::Conversation;
use super::error::ReplError;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::grid::{Grid, Value};
use crate::syntax::{TokenKind, quoted, tokens, unquoted};

/// The script, for a file in `folder`. It needs none of the session's options but `--input`.
pub fn script(repl: &Conversation<'_>, folder: &Path) -> Result<String, Error> {
    let mut script = String::new();
    // The grid comes first, so that no name is defined yet when its cells are read.
    if let Some(board) = repl.timeline.beginning().board() {
        script += &literal(&board.clone().into_grid(&Monitor::default()).map_err(Error::new)?)?;
    }
    for (name, value) in &repl.options.inputs.defines.names {
        script += &format!("let {name} = {value}\n");
    }
    // A script has one `check`, at its end. That is the session's latest.
    let mut check = String::new();
    for entry in Vec::from_iter(repl.timeline.entries()).into_iter().rev() {
        let (text, start) = (repl.session.source().slice(entry.span), entry.span.range().start);
        let (statements, own_check) = text.split_at(entry.check_start.map_or(text.len(), |at| at - start));
        let line = |text: &str| with_paths_from(text, &entry.folder, folder) + "\n";
        if !statements.is_empty() {
            script += &line(statements);
        }
        if !own_check.is_empty() {
            check = line(own_check);
        }
    }
    Ok(script + &check)
}

/// A statement that makes `grid`.
pub fn literal(grid: &Grid) -> Result<String, Error> {
    if grid.values().any(|value| matches!(value, Value::Text(text) if text.contains(['\n', '\r']))) {
        return Err(Error::new(ReplError::UnwritableGrid));
    }
    let is_unspaced = grid.is_unspaced();
    let row_text = |cells: Vec<String>| match is_unspaced {
        true => format!("  {}\n", quoted(&cells.concat())),
        false => format!("  [{}],\n", cells.join(", ")),
    };
    let mut cells = grid.values().map(|value| match value {
        Value::Text(text) if !is_unspaced => quoted(text),
        _ => value.to_string(),
    });
    let rows: String =
        (0..grid.rows()).map(|_| row_text(cells.by_ref().take(grid.cols()).collect())).collect();
    Ok(if is_unspaced { format!("grid {{\n{rows}}}\n") } else { format!("grid [\n{rows}]\n") })
}

/// `text`, whose paths start at `from`, as it must be written in a script in `to`.
fn with_paths_from(text: &str, from: &Path, to: &Path) -> String {
    let absolute =
        |folder: &Path| path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
    let (from, mut text_copy) = (absolute(from), text.to_owned());
    if from == absolute(to) {
        return text_copy;
    }
    for pair in tokens(text, 0).windows(2).rev() {
        if pair[0].is_any(&["load", "save"]) && pair[1].kind == TokenKind::Text {
            let path = unquoted(pair[1].text);
            text_copy.replace_range(pair[1].span.range(), &quoted(&from.join(path).to_string_lossy()));
        }
    }
    text_copy
}

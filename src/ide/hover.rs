//! What to show for the word under the pointer.

use std::ops::Range;

use super::analysis::{Analysis, line_around};
use super::rehearsal;
use crate::base::monitor::Monitor;
use crate::render::{Canvas, Theme};
use crate::syntax::commands::command;
use crate::syntax::{Construct, Leaf, LeafKind, pieces};
use crate::vm::{builtin, builtin_named, method_named};

const CANVAS: Canvas = Canvas { width: 100, rows: 12, theme: Theme::Plain };

pub struct Hover {
    pub place: Range<usize>,
    /// A sentence or two of Markdown, with nothing of the script's in it.
    pub remark: String,
    /// Plain text for a font of fixed width.
    pub figure: String,
}

/// `monitor` must stop soon, since the script is run as far as `offset`.
pub fn hover(analysis: &Analysis, offset: usize, monitor: &Monitor) -> Option<Hover> {
    let text = analysis.text();
    let name = analysis.name_at(offset).filter(|name| offset < name.place.range().end);
    let statement = statement_at(text, offset);
    let first = statement.first();
    let shown = |place: Range<usize>| rehearsal::before_and_after(analysis, place, CANVAS, monitor);
    if let Some(name) = name {
        let mut figure = text[line_around(text, name.definition.range().start)].trim().to_owned();
        let is_call =
            name.place != name.definition && first.is_some_and(|first| first.range() == name.place.range());
        figure.extend(
            is_call.then(|| shown(name.place.range())).flatten().map(|picture| format!("\n\n{picture}")),
        );
        return Some(Hover { place: name.place.range(), remark: String::new(), figure });
    }
    let called =
        statement.iter().find(|leaf| leaf.owner == Construct::Function && leaf.range().contains(&offset));
    if let Some((word, function)) = called
        .and_then(|word| Some((word, builtin(builtin_named(word.text).or_else(|| method_named(word.text))?))))
    {
        return Some(Hover {
            place: word.range(),
            remark: format!("{}.", function.summary),
            figure: function.example.to_owned(),
        });
    }
    // The `turn` of `"L": turn`, and the `read` of `let goal = read grid 3 3`.
    let named = |leaf: &'_ Leaf<'_>| {
        command(leaf.text).filter(|_| {
            matches!(leaf.kind, LeafKind::Keyword | LeafKind::Word) || leaf.owner == Construct::Call
        })
    };
    let (word, command) = statement.iter().find_map(|leaf| Some((leaf, named(leaf)?)))?;
    let place = word.start..statement.last()?.range().end;
    let forms: Vec<String> = command.forms.iter().map(|form| command.spelled(form)).collect();
    let example = || {
        let (start, statements) = command.examples.first()?;
        Some(format!("For example, {statements}\n{}", rehearsal::example(start, statements, CANVAS).ok()?))
    };
    let figure = shown(word.range())
        .unwrap_or_else(|| format!("{}\n\n{}", forms.join("\n"), example().unwrap_or_default()));
    place.contains(&offset).then(|| Hover { place, remark: format!("{}.", command.summary), figure })
}

/// The words and signs of the statement at `offset`. Only its own line is parsed.
fn statement_at(text: &str, offset: usize) -> Vec<Leaf<'_>> {
    let line = line_around(text, offset);
    let piece = pieces(&text[..line.end], line.start).find(|piece| offset < piece.span().range().end);
    let mut leaves = piece.map(|piece| piece.leaves()).unwrap_or_default();
    leaves.retain(|leaf| !matches!(leaf.kind, LeafKind::Space | LeafKind::Comment) && !leaf.is_sign(";"));
    leaves
}

//! A problem's statement, from the comment that its script opens with.

use std::path::Path;

use crate::base::diagnostic::printable;
use crate::base::source::Source;
use crate::compile::Names;
use crate::problem::opening_comment;
use crate::syntax::AstBuilder;
use crate::syntax::ast::{Element, Head, Opening, Statement, StatementKind};

pub struct ProblemText {
    pub title: String,
    body: String,
    /// The script's lines that bound the input, since a comment seldom repeats them.
    limits: Vec<String>,
}

impl ProblemText {
    pub fn of(source: &Source) -> Self {
        let comment = opening_comment(&source.text);
        let (title, body) = comment.trim_start().split_once('\n').unwrap_or_default();
        let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        let names = Names::default();
        let is_no_check = |(_, element): &(usize, Element<'_>)| {
            !matches!(element, Element::Opening(Opening { head: Head::Check, .. }))
        };
        let limits = AstBuilder::elements(&source.text, &names).take_while(is_no_check).filter_map(|(_, element)| {
            let span = match element {
                Element::Statement(Statement { kind: StatementKind::ReadGrid(_, read), .. }, _) => read.span,
                Element::Statement(
                    Statement { kind: StatementKind::Read(_) | StatementKind::ReadPattern(_) | StatementKind::Require(_), span },
                    _,
                ) => span,
                Element::Opening(Opening { head: Head::Near(read) | Head::Drawn(read), .. }) => read.span,
                Element::Opening(Opening { head: Head::ReadMoves(..) | Head::RepeatUntil(..), span, .. }) => span,
                _ => return None,
            };
            Some(source.slice(span).to_owned())
        });
        Self {
            title: printable(if title.is_empty() { &stem } else { title }).into_owned(),
            body: body.to_owned(),
            limits: limits.collect(),
        }
    }

    pub fn latex(&self) -> String {
        let mut text =
            format!("%% plainproblemname: {}\n\\problemname{{{}}}\n", self.title, escaped(&self.title));
        for line in self.body.lines() {
            text += &match line.split_once(':') {
                Some((heading @ ("Input" | "Output"), rest)) => {
                    let (initial, rest) = rest.trim_start().split_at_checked(1).unwrap_or(("", rest));
                    // A single letter is a name.
                    let is_word = rest.starts_with(char::is_alphabetic);
                    let initial = if is_word { initial.to_uppercase() } else { initial.to_owned() };
                    format!("\n\\section*{{{heading}}}\n{}\n", escaped(&(initial + rest)))
                }
                _ => escaped(line) + "\n",
            };
        }
        let limits = self.limits.iter().map(|line| format!("\\item \\texttt{{{}}}\n", escaped(line)));
        format!(
            "{text}\n\\section*{{Limits}}\n\\begin{{itemize}}\n{}\\end{{itemize}}\n",
            String::from_iter(limits)
        )
    }
}

/// LaTeX that shows `text` as it is.
fn escaped(text: &str) -> String {
    let spelled = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '"' => "\\textquotedbl{}".to_owned(),
        '`' => "\\textasciigrave{}".to_owned(),
        other => other.to_string(),
    };
    printable(&text.replace(['\t', '\n', '\r'], " "))
        .chars()
        .map(spelled)
        .collect::<String>()
        .replace("--", "-{}-")
}

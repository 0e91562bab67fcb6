//! Closing braces in the wrong company.

use crate::base::source::Span;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Node, Rule};

pub fn stray_brace(span: Span) -> Mistake {
    SyntaxError::Unexpected {
        problem: "this `}` closes nothing".into(),
        help: "remove it, or add its `{`".into(),
    }
    .at(span)
}

pub fn stray_else(span: Span) -> Mistake {
    let problem = "`else` goes between the `}` of an `if` and a block of its own".into();
    SyntaxError::Unexpected {
        problem,
        help: "write `if EXPR { ... } else { ... }`, with the `{` or `if` on the line of the `else`".into(),
    }
    .at(span)
}

/// What is wrong with the `follower` of a closing brace, unless the next piece will say.
pub fn after_brace(text: &str, follower: &Node<'_>) -> Option<Mistake> {
    let end = follower.span().range().end;
    if follower.rule() == Rule::otherwise {
        let last_line = follower.text().rsplit(['\n', '\r', ';']).next().unwrap_or_default();
        return Some(stray_else(Span::new(end - last_line.trim_start().len(), end)));
    }
    let is_else = text.get(end..end + 2).is_some_and(|start| start.eq_ignore_ascii_case("el"));
    let problem = "the statement ends at the `}` before this".into();
    let error =
        SyntaxError::Unexpected { problem, help: "start a new line, or put `;` between the two".into() };
    (!is_else).then(|| error.at(Span::new(end, end + 1)))
}

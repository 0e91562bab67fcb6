//! Closing braces in the wrong company.

use crate::base::source::Span;
use crate::syntax::ast::{Else, Follower};
use crate::syntax::error::{Mistake, SyntaxError};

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
pub fn after_brace(text: &str, follower: &Follower<'_>) -> Option<Mistake> {
    let start = match follower {
        Follower::Crowded(start) => *start,
        Follower::Else(Else { span, .. }) => {
            let last_line = text[span.range()].rsplit(['\n', '\r', ';']).next().unwrap_or_default();
            let end = span.range().end;
            return Some(stray_else(Span::new(end - last_line.trim_start().len(), end)));
        }
    };
    let is_else = text.get(start..start + 2).is_some_and(|word| word.eq_ignore_ascii_case("el"));
    let problem = "the statement ends at the `}` before this".into();
    let error =
        SyntaxError::Unexpected { problem, help: "start a new line, or put `;` between the two".into() };
    (!is_else).then(|| error.at(Span::new(start, start + 1)))
}

//! Any text as tokens, for wording mistakes and for colouring a line as it is typed.

use super::grammar::{Rule, match_at};
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword or a name.
    Word,
    /// Anything that starts with a digit.
    Number,
    Text,
    /// Text whose closing quote is missing.
    OpenText,
    Comment,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    /// Whether it is `word`, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }
}

/// The tokens of `text` from `offset` on.
pub fn tokens(text: &str, offset: usize) -> Vec<Token<'_>> {
    let nodes = match_at(Rule::tokens, text, offset).into_iter().flatten();
    nodes
        .map(|node| {
            let kind = match node.rule() {
                Rule::word | Rule::compound => TokenKind::Word,
                Rule::number => TokenKind::Number,
                Rule::text => TokenKind::Text,
                Rule::open_text => TokenKind::OpenText,
                Rule::remark => TokenKind::Comment,
                _ => TokenKind::Symbol,
            };
            Token { kind, text: node.text(), span: node.span() }
        })
        .collect()
}

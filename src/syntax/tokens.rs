//! Any text as tokens, for wording mistakes and for colouring a line as it is typed.

use super::grammar::{Node, Rule, match_at};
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
    /// Spaces and line ends. Only [`Node::leaves`] gives these.
    Space,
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

impl<'a> Node<'a> {
    /// Its text in full, as tokens and the spaces between them. What the grammar took as one text,
    /// cell or comment is one token, whatever is in it.
    #[allow(dead_code)]
    pub fn leaves(&self) -> Vec<Token<'a>> {
        let (text, start) = (self.text(), self.span().range().start);
        let token = |kind: TokenKind, from: usize, to: usize| Token {
            kind,
            text: &text[from..to],
            span: Span::new(from, to).shifted(start),
        };
        let whole = self.descendants().filter_map(|node| {
            let kind = match node.rule() {
                Rule::comment | Rule::remark => TokenKind::Comment,
                Rule::text => TokenKind::Text,
                Rule::signed => TokenKind::Number,
                Rule::bare | Rule::listed if node.text().ends_with(char::is_alphabetic) => TokenKind::Word,
                Rule::bare | Rule::listed => TokenKind::Number,
                _ => return None,
            };
            Some((kind, node.span().range().start - start..node.span().range().end - start))
        });
        let (mut leaves, mut done) = (Vec::new(), 0);
        for (kind, place) in whole.chain([(TokenKind::Space, text.len()..text.len())]) {
            let between = tokens(&text[..place.start], done).into_iter().map(|it| (it.kind, it.span.range()));
            for (kind, place) in between.chain([(kind, place)]) {
                leaves.extend([
                    token(TokenKind::Space, done, place.start),
                    token(kind, place.start, place.end),
                ]);
                done = place.end;
            }
        }
        leaves.retain(|leaf| !leaf.text.is_empty());
        leaves
    }
}

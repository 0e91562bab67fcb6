//! What each token is, for colouring it.

use std::ops::Range;

use super::completion::Vocabulary;
use crate::syntax::commands::{Command, command};
use crate::syntax::{TokenKind, is_reserved, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Command,
    Keyword,
    Number,
    Text,
    Comment,
}

/// The stretches of `text` that have a colour, in order.
pub fn highlights(text: &str, vocabulary: &Vocabulary) -> Vec<(Range<usize>, Class)> {
    let mut found = Vec::new();
    let mut current: Option<&Command> = None;
    for token in tokens(text, 0) {
        let named = command(token.text);
        // The `grid` of `read grid` and the `fill` of `grid ... fill` start no statement.
        let is_keyword = current.is_some_and(|current| token.is_any(&current.keywords()));
        current = named.filter(|_| !is_keyword).or(current).filter(|_| !token.is_any(&[";", "{", "}"]));
        let class = match token.kind {
            TokenKind::Word if vocabulary.numbers.iter().any(|name| name == token.text) => None,
            TokenKind::Word
                if named.is_some() || vocabulary.definitions.iter().any(|name| name == token.text) =>
            {
                Some(Class::Command)
            }
            TokenKind::Word if is_keyword || is_reserved(token.text) => Some(Class::Keyword),
            TokenKind::Number => Some(Class::Number),
            TokenKind::Text | TokenKind::OpenText => Some(Class::Text),
            TokenKind::Comment => Some(Class::Comment),
            TokenKind::Word | TokenKind::Symbol | TokenKind::Space => None,
        };
        found.extend(class.map(|class| (token.span.range(), class)));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::Class::{Command, Comment, Keyword, Number};
    use super::*;

    #[test]
    fn each_kind_of_token_has_its_class() {
        let text = "shift  left by 2 in row r # 한";
        let found = highlights(text, &Vocabulary::default());
        assert_eq!(
            Vec::from_iter(found.into_iter().map(|(place, class)| (&text[place], class))),
            [
                ("shift", Command),
                ("left", Keyword),
                ("by", Keyword),
                ("2", Number),
                ("in", Keyword),
                ("row", Keyword),
                ("# 한", Comment)
            ]
        );
    }
}

//! Colours a line as it is typed.

use super::colon_table;
use super::completion::Vocabulary;
use crate::render::{Ink, Theme};
use crate::syntax::commands::{Command, command};
use crate::syntax::{TokenKind, is_reserved, tokens};

/// `text` with colour added, and nothing else changed.
pub fn highlighted(text: &str, vocabulary: &Vocabulary, theme: Theme) -> String {
    if colon_table::is_command(text) {
        let (name, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        return theme.paint(Ink::Command, name) + rest;
    }
    let (mut painted, mut copied) = (String::new(), 0);
    let mut current: Option<&Command> = None;
    for token in tokens(text, 0) {
        let named = command(token.text);
        // The `grid` of `read grid` and the `fill` of `grid ... fill` start no statement.
        let is_keyword = current.is_some_and(|current| token.is_any(&current.keywords()));
        current = named.filter(|_| !is_keyword).or(current).filter(|_| !token.is_any(&[";", "{", "}"]));
        let ink = match token.kind {
            TokenKind::Word if vocabulary.numbers.iter().any(|name| name == token.text) => None,
            TokenKind::Word
                if named.is_some() || vocabulary.definitions.iter().any(|name| name == token.text) =>
            {
                Some(Ink::Command)
            }
            TokenKind::Word if is_keyword || is_reserved(token.text) => Some(Ink::Keyword),
            TokenKind::Number => Some(Ink::Number),
            TokenKind::Text | TokenKind::OpenText => Some(Ink::Text),
            TokenKind::Comment => Some(Ink::Faint),
            TokenKind::Word | TokenKind::Symbol => None,
        };
        painted += &text[copied..token.span.range().start];
        painted += &ink.map_or_else(|| token.text.to_owned(), |ink| theme.paint(ink, token.text));
        copied = token.span.range().end;
    }
    painted + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_token_has_its_colour_and_the_text_is_kept() {
        let paint = |ink: Ink, text: &str| Theme::Coloured.paint(ink, text);
        let text = "shift  left by 2 in row r # 한";
        let expected = [
            paint(Ink::Command, "shift") + " ",
            paint(Ink::Keyword, "left"),
            paint(Ink::Keyword, "by"),
            paint(Ink::Number, "2"),
            paint(Ink::Keyword, "in"),
            paint(Ink::Keyword, "row"),
            "r".to_owned(),
            paint(Ink::Faint, "# 한"),
        ];
        assert_eq!(highlighted(text, &Vocabulary::default(), Theme::Coloured), expected.join(" "));
        assert_eq!(highlighted(text, &Vocabulary::default(), Theme::Plain), text);
    }
}

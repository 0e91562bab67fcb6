//! Which words can come next.

use crate::compile::{Meaning, Names};
use crate::syntax::commands::{COMMANDS, Part, command};
use crate::syntax::{Token, TokenKind, tokens};

/// The session's own names.
#[derive(Default)]
pub struct Vocabulary {
    pub numbers: Vec<String>,
    pub definitions: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Completions {
    Path,
    /// Replacements for the text from byte `start` on.
    Words {
        start: usize,
        words: Vec<String>,
    },
}

impl Vocabulary {
    pub fn of(names: &Names) -> Self {
        let mut vocabulary = Self::default();
        for (name, meaning) in names.visible() {
            let list = if matches!(meaning, Meaning::Value(_) | Meaning::Grid(_)) {
                &mut vocabulary.numbers
            } else {
                &mut vocabulary.definitions
            };
            list.push(name.to_owned());
        }
        vocabulary
    }

    /// For a cursor at the end of `typed`.
    pub fn completions(&self, typed: &str) -> Completions {
        let mut statement = last_statement(typed);
        let partial =
            statement.pop_if(|last| last.span.range().end == typed.len() && last.kind != TokenKind::Symbol);
        let commands = || COMMANDS.iter().map(|command| command.name);
        let takes_path = |first: &Token<'_>| {
            command(first.text)
                .is_some_and(|command| command.forms.iter().any(|form| form.first() == Some(&Part::Path)))
        };
        let mut words: Vec<&str> = match (statement.as_slice(), partial.map(|token| token.kind)) {
            ([first], Some(TokenKind::OpenText)) if takes_path(first) => {
                return Completions::Path;
            }
            (_, Some(kind)) if kind != TokenKind::Word => Vec::new(),
            ([], _) => commands().chain(self.definitions.iter().map(String::as_str)).collect(),
            ([first, ..], _) => {
                let keywords = command(first.text).map(|command| command.keywords()).unwrap_or_default();
                let unused =
                    keywords.into_iter().filter(|keyword| !statement.iter().any(|token| token.is(keyword)));
                unused.chain(self.numbers.iter().map(String::as_str)).chain(["rows", "cols"]).collect()
            }
        };
        words.sort_unstable();
        words.dedup();
        let beginning_at = |start: usize| -> Vec<String> {
            let (partial, lowercase) = (&typed[start..], typed[start..].to_lowercase());
            let matching =
                words.iter().filter(|word| word.starts_with(partial) || word.starts_with(&lowercase));
            matching.map(|word| (*word).to_owned()).collect()
        };
        // `min-r` is three tokens and the start of one word; `rows-s` is a subtraction.
        let token = partial.map_or(typed.len(), |token| token.span.range().start);
        let hyphenated = typed[..token]
            .trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '-')
            .len();
        let start = if beginning_at(hyphenated).is_empty() { token } else { hyphenated };
        Completions::Words { start, words: beginning_at(start) }
    }
}

/// The tokens of the statement that `typed` ends in.
pub fn last_statement(typed: &str) -> Vec<Token<'_>> {
    let mut line = tokens(typed, typed.rfind('\n').map_or(0, |end| end + 1));
    line.split_off(line.iter().rposition(|token| token.is_any(&[";", "{", "}"])).map_or(0, |end| end + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(typed: &str) -> Vec<String> {
        let vocabulary = Vocabulary { numbers: vec!["side".into()], definitions: vec!["twist".into()] };
        match vocabulary.completions(typed) {
            Completions::Words { start, words } => {
                words.iter().map(|word| format!("{}{word}", &typed[..start])).collect()
            }
            Completions::Path => vec!["a path".into()],
        }
    }

    #[test]
    fn commands_modifiers_names_and_paths_complete() {
        assert_eq!(completed("t"), ["transpose", "turn", "twist"]);
        assert_eq!(completed("quad; FL"), ["quad; flip"]);
        assert_eq!(completed("repeat 2 { flip h"), ["repeat 2 { flip horizontal"]);
        assert_eq!(completed("turn each (rows-si"), ["turn each (rows-side"]);
        assert_eq!(completed("print min-r"), ["print min-row-sum"]);
        assert_eq!(completed("permute-"), ["permute-max", "permute-min"]);
        assert_eq!(completed("load \"gr"), ["a path"]);
        assert_eq!(completed("turn # c"), [""; 0]);
    }
}

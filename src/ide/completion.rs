//! Which words can come next.

use super::highlight::Class;
use super::typed::{arguments, last_statement, names_before, progress};
use crate::compile::Names;
use crate::syntax::commands::{COMMANDS, Command, EXPRESSION_WORDS, FormPart, command};
use crate::syntax::mistakes::{Role, Vocabulary};
use crate::syntax::{Token, TokenKind};
use crate::vm::BUILTINS;

const AFTER_A_DOT: [&str; 6] = ["cols", "contains(v)", "pop()", "pop_first()", "push(v)", "rows"];

#[derive(Debug, PartialEq, Eq)]
pub enum CompletionChoices {
    Path,
    /// Replacements for the text from byte `start` on, in alphabetical order.
    Words {
        start: usize,
        words: Vec<CompletionWord>,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct CompletionWord {
    pub text: String,
    pub class: Class,
    /// A command's summary, or how a function is called.
    pub detail: Option<String>,
}

impl CompletionWord {
    pub fn plain(text: &str, class: Class) -> Self {
        Self { text: text.to_owned(), class, detail: None }
    }

    /// Whether a `(` must come next.
    pub fn is_called(&self) -> bool {
        self.detail.as_ref().is_some_and(|form| form.starts_with(&format!("{}(", self.text)))
    }

    /// A keyword, or a call of a function that is built in.
    fn built_in(form: &str) -> Self {
        match form.split_once('(') {
            Some((name, _)) => Self { detail: Some(form.to_owned()), ..Self::plain(name, Class::Keyword) },
            None => Self::plain(form, Class::Keyword),
        }
    }

    fn of_command(command: &Command) -> Self {
        Self { detail: Some(command.summary.to_owned()), ..Self::plain(command.name, Class::Command) }
    }
}

/// For a cursor at the end of `typed`, which is all of the script before it. `known` has the names
/// that were defined before that.
pub fn completions(typed: &str, known: &Names) -> CompletionChoices {
    let mut statement = last_statement(typed);
    let partial =
        statement.pop_if(|last| last.span.range().end == typed.len() && last.kind != TokenKind::Symbol);
    let takes_path =
        |command: &Command| command.forms.iter().any(|form| form.first() == Some(&FormPart::Path));
    let token = partial.map_or(typed.len(), |token| token.span.range().start);
    let names = match partial.map(|token| token.kind) {
        Some(TokenKind::OpenText)
            if statement.last().and_then(|last| command(last.text)).is_some_and(takes_path) =>
        {
            return CompletionChoices::Path;
        }
        None | Some(TokenKind::Word) if !is_in_written_grid(typed) => {
            names_before(typed, statement.first().or(partial.as_ref()), known)
        }
        _ => return CompletionChoices::Words { start: token, words: Vec::new() },
    };
    let words_from = |start: usize| {
        let before = &statement[..statement.partition_point(|token| token.span.range().start < start)];
        let (mut words, lowercase) = (words_after(typed, before, &names), typed[start..].to_lowercase());
        words.retain(|word| word.text.starts_with(&typed[start..]) || word.text.starts_with(&lowercase));
        (start, words)
    };
    // `min-r` is three tokens and the start of one word; `rows-s` is a subtraction.
    let hyphenated =
        typed[..token].trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '-').len();
    let (start, mut words) = Some(words_from(hyphenated))
        .filter(|(_, words)| !words.is_empty())
        .unwrap_or_else(|| words_from(token));
    words.sort_by(|one, other| one.text.cmp(&other.text));
    words.dedup_by(|later, first| later.text == first.text);
    CompletionChoices::Words { start, words }
}

/// The script's own names come first, since they hide other words.
fn words_after(typed: &str, statement: &[Token<'_>], names: &Names) -> Vec<CompletionWord> {
    let own = |wanted: fn(&Names, &str) -> bool| {
        names.visible().map(|(name, _)| name).filter(move |name| wanted(names, name))
    };
    let named = |name: &str| CompletionWord::plain(name, Class::Name);
    let call = |name: &str| CompletionWord {
        detail: Some(names.call_form(name)),
        ..CompletionWord::plain(name, Class::Definition)
    };
    let Some((first, rest)) = statement.split_first() else {
        let calls = own(|names, name| names.role(name) == Some(Role::Definition)).map(call);
        return calls
            .chain(own(Names::is_assignable).map(named))
            .chain(COMMANDS.iter().map(CompletionWord::of_command))
            .collect();
    };
    if statement.last().is_some_and(|last| last.is(".")) {
        return AFTER_A_DOT.map(CompletionWord::built_in).into();
    }
    let mut next = NextWords::default();
    match command(first.text).zip(arguments(typed, rest)) {
        Some((command, arguments)) => {
            for progress in command.forms.iter().filter_map(|form| progress(form, &arguments)) {
                next.add(progress.rest.iter().copied());
            }
            // A form cannot tell where an expression or a range ends, so anything may come there.
            if next == NextWords::default() || rest.iter().any(|token| token.is("..")) {
                next.keywords.extend(
                    command.keywords().into_iter().filter(|word| !rest.iter().any(|token| token.is(word))),
                );
                next.add([&FormPart::Expression]);
            }
        }
        None => next.add([&FormPart::Expression]),
    }
    let values = own(|names, name| matches!(names.role(name), Some(Role::Value | Role::Grid)))
        .filter(|_| next.takes_value);
    let calls =
        own(|names, name| names.role(name) == Some(Role::Definition)).filter(|_| next.takes_expression);
    let functions = BUILTINS.iter().filter(|function| next.takes_expression && !function.is_method());
    values
        .map(named)
        .chain(calls.map(call))
        .chain(next.keywords.iter().copied().map(CompletionWord::built_in))
        .chain(functions.map(|function| CompletionWord::built_in(function.example)))
        .collect()
}

/// What can come next in a statement.
#[derive(Default, PartialEq)]
struct NextWords {
    keywords: Vec<&'static str>,
    takes_value: bool,
    takes_expression: bool,
}

impl NextWords {
    /// Adds what `parts` can start with.
    fn add(&mut self, parts: impl IntoIterator<Item = &'static FormPart>) {
        for part in parts {
            self.keywords.extend(part.words());
            match part {
                FormPart::Optional(form) => {
                    self.add(*form);
                    continue;
                }
                FormPart::Choice(_, forms) => forms.iter().for_each(|form| self.add(*form)),
                FormPart::Value("PLACES" | "LIST" | "VALUES") | FormPart::Expression => {
                    self.takes_expression = true;
                    self.keywords.extend(EXPRESSION_WORDS);
                }
                FormPart::Value(_) => self.keywords.extend(["rows", "cols"]),
                _ => {}
            }
            self.takes_value |= matches!(part, FormPart::Value(_) | FormPart::Expression);
            return;
        }
    }
}

fn is_in_written_grid(typed: &str) -> bool {
    let Some(brace) = typed.rfind(['{', '}']).filter(|&at| typed[at..].starts_with('{')) else {
        return false;
    };
    last_statement(&typed[..brace]).last().is_some_and(|last| last.is("grid"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::analysis::Compilation;

    fn completed(typed: &str) -> Vec<String> {
        match completions(typed, &Compilation::of("let side = 1; def twist {}", Names::default()).names) {
            CompletionChoices::Words { start, words } => {
                words.iter().map(|word| typed[..start].to_owned() + &word.text).collect()
            }
            CompletionChoices::Path => vec!["a path".into()],
        }
    }

    #[test]
    fn commands_modifiers_names_and_paths_complete() {
        assert_eq!(completed("tw"), ["twist"]);
        assert_eq!(completed("quad; FL"), ["quad; flip"]);
        assert_eq!(completed("repeat 2 { flip h"), ["repeat 2 { flip horizontal"]);
        assert_eq!(completed("turn each (rows-si"), ["turn each (rows-side"]);
        assert_eq!(completed("print min-r"), ["print min-row-sum"]);
        assert_eq!(completed("permute-"), ["permute-max", "permute-min"]);
        assert_eq!(completed("load \"gr"), ["a path"]);
        assert_eq!(completed("rotate 2 "), ["rotate 2 cols", "rotate 2 rows", "rotate 2 side"]);
        assert_eq!(completed("tilt up t"), ["tilt up through"]);
        assert_eq!(completed("for i in 1..9 st"), ["for i in 1..9 step"]);
        assert_eq!(completed("while 1 < di"), ["while 1 < diff"]);
        assert_eq!(completed("var total = 0; tot"), ["var total = 0; total"]);
        assert_eq!(completed("let a = grid 2 2 ra"), ["let a = grid 2 2 random"]);
        assert_eq!(completed("permute-min { \"U\": inv"), ["permute-min { \"U\": inverse"]);
        assert_eq!(completed("turn # c"), [""; 0]);
        assert_eq!(completed("grid {\n  a t"), [""; 0]);
    }

    #[test]
    fn only_a_function_is_called() {
        let is_called = |typed: &str| match completions(typed, &Names::default()) {
            CompletionChoices::Words { words, .. } => words[0].is_called(),
            CompletionChoices::Path => false,
        };
        assert_eq!(["print neig", "print xs.pu", "def zip(a) {}\nprint zi"].map(is_called), [true; 3]);
        assert_eq!(["print su", "print xs.ro", "grid 2 2 ra"].map(is_called), [false; 3]);
    }

    #[test]
    fn names_complete_where_they_are_in_scope_whatever_is_wrong_before() {
        assert_eq!(
            completed("oops?\nfor 칸수 in 1..3 {\n turn by 칸"),
            ["oops?\nfor 칸수 in 1..3 {\n turn by 칸수"]
        );
        assert_eq!(completed("for 칸수 in 1..3 {}\nturn by 칸"), [""; 0]);
    }
}

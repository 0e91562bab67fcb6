//! Words that mean nothing where they stand.

use crate::base::diagnostic::abridged;
use crate::syntax::Names;
use crate::syntax::ast::Definition;
use crate::syntax::commands::{COMMANDS, Command, command};
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::names::Meaning;

/// What other languages and other people call things.
const OTHER_WORDS: [(&[&str], &str); 10] = [
    (&["permute"], "did you mean `permute-min` or `permute-max`?"),
    (&["mirror", "reverse", "reflect"], "did you mean `flip`?"),
    (&["spin", "rot", "rot90"], "did you mean `turn`, or `rotate R C S`?"),
    (&["roll", "slide", "move"], "did you mean `shift`?"),
    (&["show", "echo", "display", "println"], "did you mean `print`?"),
    (&["while", "loop"], "the loops are `repeat N { ... }` and `for i in A..B { ... }`"),
    (&["fn", "func", "function"], "did you mean `def`?"),
    (&["var", "int", "const", "set"], "did you mean `let`?"),
    (&["elif", "elseif"], "write `else if`"),
    (
        &["help", "quit", "exit", "undo", "redo"],
        "the REPL's own commands start with a colon: `:help`, `:undo`, `:quit`",
    ),
];

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MOST_CANDIDATES: usize = 1000;
    let length = word.chars().count();
    let (word, allowed) = (word.to_lowercase(), (length / 3).min(3));
    let near = candidates.into_iter().take(MOST_CANDIDATES).filter(|other| length < 40 && other.len() < 120);
    let scored = near.map(|other| (strsim::damerau_levenshtein(&word, &other.to_lowercase()), other));
    scored.min().filter(|(distance, _)| *distance <= allowed).map(|(_, other)| other)
}

pub fn unknown_command(word: &str, names: &Names) -> SyntaxError {
    let commands = || COMMANDS.iter().map(|command| command.name);
    let definitions = names.visible().filter(|(_, meaning)| matches!(meaning, Meaning::Definition(_)));
    let lowercase = word.to_lowercase();
    let unspaced =
        commands().find(|name| lowercase.strip_prefix(name).is_some_and(|rest| rest.parse::<u64>().is_ok()));
    let help = if names.has_ended(word) {
        "its `def` is in a block that has ended".to_owned()
    } else if let Some((_, help)) = OTHER_WORDS.iter().find(|(words, _)| words.contains(&lowercase.as_str()))
    {
        (*help).to_owned()
    } else if let Some(name) = unspaced {
        format!("put a space after `{name}`")
    } else if let Some(name) = closest(word, commands().chain(definitions.map(|(name, _)| name))) {
        format!("did you mean `{name}`?")
    } else {
        format!("the commands are {}", commands().collect::<Vec<_>>().join(", "))
    };
    SyntaxError::UnknownCommand { word: abridged(word), help }
}

pub fn unknown_name(name: &str, names: &Names) -> SyntaxError {
    let numbers = names.visible().filter(|(_, meaning)| matches!(meaning, Meaning::Number(_)));
    let queries = command("print").map(Command::keywords).unwrap_or_default();
    let queries = queries.into_iter().filter(|word| word.len() > 3 || *word == "sum");
    let keywords = ["rows", "cols", "cw", "ccw", "clockwise", "counterclockwise"].into_iter().chain(queries);
    let shown = abridged(name);
    let help = if names.has_ended(name) {
        "it was defined in a block that has ended".to_owned()
    } else if ["row", "col", "column"].contains(&name) {
        format!("a region is `in {name} N`, and the grid's sides are `rows` and `cols`")
    } else if let Some(other) = closest(name, numbers.map(|(name, _)| name).chain(keywords)) {
        format!("did you mean `{other}`?")
    } else {
        format!("define it with `let {shown} = ...` or `-D {shown}=...`; text goes in quotes")
    };
    SyntaxError::UnknownName { name: shown, help }
}

/// Corrects the advice for words that, with the whole script read, turn out to be defined later.
pub fn note_late_definitions(mistakes: &mut [Mistake], names: &Names) {
    for mistake in mistakes {
        if let SyntaxError::UnknownCommand { word, help } | SyntaxError::UnknownName { name: word, help } =
            &mut *mistake.error
            && names.is_defined(word)
        {
            *help = "it is defined further down; a definition must come before its uses".to_owned();
        }
    }
}

/// How to call `definition`, whose parameters' names are in `text`.
pub fn call_form(name: &str, definition: &Definition, text: &str) -> String {
    let parameters: Vec<&str> =
        definition.parameters.iter().map(|parameter| &text[parameter.span.range()]).collect();
    if parameters.is_empty() {
        abridged(name)
    } else {
        format!("{}({})", abridged(name), abridged(&parameters.join(", ")))
    }
}

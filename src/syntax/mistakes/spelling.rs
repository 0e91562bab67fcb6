//! Words that mean nothing where they stand.

use crate::base::diagnostic::abridged;
use crate::syntax::commands::{COMMANDS, Command, command};
use crate::syntax::error::SyntaxError;

/// What a script has made of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Anything that is not certain to be a grid.
    Value,
    Grid,
    Definition,
    /// A name whose definition had an error.
    Unsettled,
}

/// The names in scope at a mistake, which often decide what was meant.
pub trait Vocabulary {
    fn role(&self, word: &str) -> Option<Role>;

    /// Whether `word` names what can only be an integer or a text.
    fn is_scalar(&self, word: &str) -> bool;

    fn with_role(&self, role: Role) -> Vec<&str>;

    /// Whether `word` was defined in a block that has ended.
    fn has_ended(&self, word: &str) -> bool;

    /// Whether `word` is a built-in function.
    fn is_function(&self, word: &str) -> bool;

    /// How to call the `def` named `word`.
    fn call_form(&self, word: &str) -> String;
}

/// What other languages and other people call things.
const OTHER_WORDS: [(&[&str], &str); 11] = [
    (&["permute"], "did you mean `permute-min` or `permute-max`?"),
    (&["mirror", "reverse", "reflect"], "did you mean `flip`?"),
    (&["spin", "rot", "rot90"], "did you mean `turn`, or `rotate R C S`?"),
    (&["roll", "slide", "move"], "did you mean `shift`?"),
    (&["show", "echo", "display", "println"], "did you mean `print`?"),
    (
        &["loop", "do", "until"],
        "the loops are `repeat N { ... }`, `for i in A..B { ... }` and `while EXPR { ... }`",
    ),
    (&["fn", "func", "function"], "did you mean `def`?"),
    (&["int", "const", "set"], "did you mean `let`, or `var`?"),
    (&["elif", "elseif"], "write `else if`"),
    (&["gridspin"], "that is a command for the shell, and this is a script"),
    (
        &["help", "quit", "exit", "undo", "redo"],
        "the REPL's own commands start with a colon: `:help`, `:undo`, `:quit`",
    ),
];

/// Words that start a value, and are typed as if they were commands.
const QUERIES: [&str; 9] = ["rows", "cols", "cell", "find", "tally", "sum", "min", "max", "order"];

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MOST_CANDIDATES: usize = 1000;
    let length = word.chars().count();
    let (word, allowed) = (word.to_lowercase(), (length / 3).min(3));
    let near = candidates.into_iter().take(MOST_CANDIDATES).filter(|other| length < 40 && other.len() < 120);
    let scored = near.map(|other| (strsim::damerau_levenshtein(&word, &other.to_lowercase()), other));
    scored.min().filter(|(distance, _)| *distance <= allowed).map(|(_, other)| other)
}

pub fn unknown_command(word: &str, names: &dyn Vocabulary) -> SyntaxError {
    let commands = || COMMANDS.iter().map(|command| command.name);
    let lowercase = word.to_lowercase();
    let unspaced =
        commands().find(|name| lowercase.strip_prefix(name).is_some_and(|rest| rest.parse::<u64>().is_ok()));
    let help = if names.has_ended(word) {
        "its `def` is in a block that has ended".to_owned()
    } else if let Some((_, help)) = OTHER_WORDS.iter().find(|(words, _)| words.contains(&lowercase.as_str()))
    {
        (*help).to_owned()
    } else if QUERIES.contains(&lowercase.as_str()) || names.is_function(word) {
        "to see a value, put `print` before it".to_owned()
    } else if let Some(name) = unspaced {
        format!("put a space after `{name}`")
    } else if let Some(name) = closest(word, commands().chain(names.with_role(Role::Definition))) {
        format!("did you mean `{name}`?")
    } else {
        format!("the commands are {}", commands().collect::<Vec<_>>().join(", "))
    };
    SyntaxError::UnknownCommand { word: abridged(word), help }
}

/// The help for `name`, which stands where a value belongs and is not defined.
pub fn advice_on_name(name: &str, names: &dyn Vocabulary) -> String {
    let queries = command("print").map(Command::keywords).unwrap_or_default();
    let queries = queries.into_iter().filter(|word| word.len() > 3 || *word == "sum");
    let keywords = ["rows", "cols", "cw", "ccw", "clockwise", "counterclockwise"].into_iter().chain(queries);
    let shown = abridged(name);
    if names.has_ended(name) {
        "it was defined in a block that has ended".to_owned()
    } else if ["row", "col", "column"].contains(&name) {
        format!("a region is `in {name} N`, and the grid's sides are `rows` and `cols`")
    } else if let Some(other) = closest(
        name,
        [Role::Value, Role::Grid].into_iter().flat_map(|role| names.with_role(role)).chain(keywords),
    ) {
        format!("did you mean `{other}`?")
    } else {
        format!("define it with `let {shown} = ...` or `-D {shown}=...`; text goes in quotes")
    }
}

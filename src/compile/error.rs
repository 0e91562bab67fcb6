//! What can be wrong with a script before it runs.

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::Error;
use crate::base::monitor::Stop;
use crate::base::source::{Source, Span};
use crate::input::LabelError;
use crate::syntax::SyntaxError;
use crate::syntax::mistakes::{Role, Vocabulary};

/// After this many errors, the text is probably no script at all.
pub const MAX_ERRORS: usize = 10_000;

#[derive(Debug, Error, Diagnostic)]
pub enum CompileError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Syntax(#[from] SyntaxError),

    #[error("unknown name `{name}`")]
    #[diagnostic(code(gridspin::name::unknown), help("{help}"))]
    UnknownName { name: String, help: String },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Label(LabelError),

    #[error("`{name}` is named twice here")]
    #[diagnostic(code(gridspin::name::repeated), help("give each its own name"))]
    NamedTwice { name: String },

    #[error("`{name}` is a `def`, not a number")]
    #[diagnostic(
        code(gridspin::name::not_a_number),
        help("for its result, call it with parentheses: `{name}()`")
    )]
    NotANumber { name: String },

    #[error("`{name}` gives no result")]
    #[diagnostic(code(gridspin::name::not_a_number), help("{help}"))]
    NoResult { name: String, help: String },

    #[error("`{name}` is not a function")]
    #[diagnostic(code(gridspin::name::not_a_function), help("{help}"))]
    NotAFunction { name: String, help: String },

    #[error("`{name}` takes {expected}, not {found}")]
    #[diagnostic(code(gridspin::name::arguments), help("write `{form}`"))]
    Arguments { name: String, expected: String, found: usize, form: String },

    #[error("this does not change `{name}`: it makes a new `{name}` that nothing uses")]
    #[diagnostic(
        code(gridspin::name::unused_shadow),
        help("this one ends with its block; to change the first, make it a `var` and write `{name} = ...`")
    )]
    UnusedShadow { name: String },

    #[error("{block} {limit}")]
    #[diagnostic(code(gridspin::syntax::item), help("put this before or after the `{command}`"))]
    NotAnItem { block: String, limit: &'static str, command: &'static str },

    #[error("`{text}` is a grid, not a value")]
    #[diagnostic(
        code(gridspin::name::not_a_value),
        help(
            "take a cell or a side, as in `{text}[1, 1]` or `{text}.rows`, or compare it with another grid"
        )
    )]
    NotAValue { text: String },

    #[error("`{text}` is a list, not a value")]
    #[diagnostic(
        code(gridspin::name::not_a_value),
        help("take an item, `xs[1]`, or test `xs != []`; to fill a list, write `[0 for i in 1..n]`")
    )]
    ListForValue { text: String },

    #[error("`{text}` is a {kind}, not a list")]
    #[diagnostic(
        code(gridspin::name::not_a_list),
        help("a list is `[1, 2]`, and a range is `1..9`; `cells(G)` lists a grid's cells")
    )]
    NotAList { text: String, kind: &'static str },

    #[error("`{text}` is a {kind}, not a grid")]
    #[diagnostic(
        code(gridspin::name::not_a_grid),
        help("a grid is `grid`, or a name made as in `let start = grid`")
    )]
    NotAGrid { text: String, kind: &'static str },

    #[error("`{text}` is a list, not a grid")]
    #[diagnostic(
        code(gridspin::name::not_a_grid),
        help("an item of an item is `xs[1][2]`; `let g = grid ROWS` makes a grid of a list")
    )]
    ListForGrid { text: String },

    #[error("`{name}` compares two grids")]
    #[diagnostic(code(gridspin::name::not_a_grid), help("write `{example}`; for two numbers, `abs(a - b)`"))]
    NotTwoGrids { name: &'static str, example: &'static str },

    #[error("there is no variable `{name}` to assign to")]
    #[diagnostic(code(gridspin::name::unknown), help("make it first, with `var {name} = ...`"))]
    Undeclared { name: String },

    #[error("`{name}` holds a {holds}, and cannot be given a {given}")]
    #[diagnostic(
        code(gridspin::name::other_kind),
        help("a name that starts as a grid stays one, and no other becomes one; make a new one with `let`")
    )]
    OtherKind { name: String, holds: &'static str, given: &'static str },

    #[error("`{name}` cannot change, since it is not a `var`")]
    #[diagnostic(
        code(gridspin::name::not_a_variable),
        help("if a `let` made it, write `var` there; or copy it first: `var {name} = {name}`")
    )]
    NotAVariable { name: String },

    #[error("`{word}` is in no loop{}", within.map_or(String::new(), |block| format!(" inside its {block}")))]
    #[diagnostic(
        code(gridspin::syntax::outside_loop),
        help("it belongs in a `for`, `repeat` or `while`; `stop` ends the script")
    )]
    OutsideLoop { word: String, within: Option<&'static str> },

    #[error("`return` is in no `def`{}", within.map_or(String::new(), |block| format!(" inside its {block}")))]
    #[diagnostic(code(gridspin::syntax::outside_def), help("it belongs in a `def`; `stop` ends the script"))]
    OutsideDef { within: Option<&'static str> },

    #[error("the script is too long")]
    #[diagnostic(code(gridspin::limit::script), help("the limit is 1 GiB"))]
    TooLong,

    #[error("there are too many errors to go on")]
    #[diagnostic(code(gridspin::limit::errors), help("the rest of the script was not checked"))]
    TooManyErrors,

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(Stop),
}

impl CompileError {
    /// Whether compiling cannot go on after it.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self,
            Self::Syntax(SyntaxError::TooDeep | SyntaxError::TooManyOperators)
                | Self::TooLong
                | Self::TooManyErrors
                | Self::Stopped(_)
        )
    }
}

/// The errors that have been found so far.
#[derive(Default)]
pub struct ErrorList {
    errors: Vec<(CompileError, Span)>,
    has_given_up: bool,
}

impl ErrorList {
    pub fn count(&self) -> usize {
        self.errors.len()
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    pub fn report(&mut self, error: impl Into<CompileError>, span: Span) {
        if !self.has_given_up {
            let error =
                if self.errors.len() == MAX_ERRORS { CompileError::TooManyErrors } else { error.into() };
            self.has_given_up = error.is_fatal();
            self.errors.push((error, span));
        }
    }

    /// `names` are those at the end of the text.
    pub fn into_result(mut self, names: &dyn Vocabulary) -> Result<(), Errors> {
        const FURTHER_DOWN: &str = "it is defined further down; a definition must come before its uses";
        for (error, _) in &mut self.errors {
            if let CompileError::Syntax(SyntaxError::UnknownCommand { word, help })
            | CompileError::UnknownName { name: word, help } = error
                && names.role(word).is_some()
            {
                *help = FURTHER_DOWN.to_owned();
            } else if let CompileError::NotAFunction { name, help } = error
                && names.role(name) == Some(Role::Definition)
            {
                *help = FURTHER_DOWN.to_owned();
            }
        }
        self.errors.sort_by_key(|(_, span)| *span);
        if self.errors.is_empty() { Ok(()) } else { Err(Errors(self.errors)) }
    }
}

/// Every error of a script with its place, in written order. There is at least one.
#[derive(Debug)]
pub struct Errors(pub Vec<(CompileError, Span)>);

impl Errors {
    /// How many there are, apart from the notice that there were too many.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|(error, _)| !matches!(error, CompileError::TooManyErrors)).count()
    }

    /// Whether the text stops inside a block, parentheses or brackets that more lines could close.
    pub fn is_unfinished(&self) -> bool {
        self.0.iter().any(|(error, _)| {
            matches!(error, CompileError::Syntax(SyntaxError::Unclosed { may_continue: true, .. }))
        })
    }

    pub fn all(self, source: &Source) -> impl Iterator<Item = Error> {
        self.0.into_iter().map(|(error, span)| match error {
            CompileError::Stopped(stop) => Error::new(stop),
            CompileError::TooLong => Error::new(error),
            error => Error::new(error).at(source.excerpt(span, "")),
        })
    }

    pub fn first(self, source: &Source) -> Error {
        self.all(source).next().expect("a script is refused only for an error")
    }
}

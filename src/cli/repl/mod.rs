//! The REPL: the same language, an entry at a time.

mod colon;
mod completion;
mod editor;
mod help;
mod highlight;
mod hint;
mod history;
mod piped;
mod replay;
mod session;
mod terminal;
mod timeline;

use std::io::{self, IsTerminal};

use miette::Diagnostic;
use thiserror::Error;

use self::session::{Audience, Session};
use super::arguments::Repl;
use super::console::Console;
use super::error::Failure;
use super::watch::catch_interrupts;

#[derive(Debug, Error, Diagnostic)]
enum ReplError {
    #[error("there is no `:{word}`")]
    #[diagnostic(code(gridspin::repl::unknown_command), help("{help}"))]
    UnknownCommand { word: String, help: String },

    #[error("there is no help on `{word}`")]
    #[diagnostic(code(gridspin::repl::unknown_topic), help("{help}"))]
    UnknownTopic { word: String, help: String },

    #[error("this is not how `:{name}` is used")]
    #[diagnostic(code(gridspin::repl::usage), help("write `{form}`"))]
    Usage { name: &'static str, form: String },

    #[error("this entry has bytes in it that are not text")]
    #[diagnostic(code(gridspin::file::not_text), help("send the REPL UTF-8"))]
    NotText,

    #[error("there is nothing to {0}")]
    #[diagnostic(code(gridspin::repl::nothing))]
    NothingTo(&'static str),

    #[error("`read` has no input here, because the REPL has standard input")]
    #[diagnostic(code(gridspin::repl::no_input), help("start the REPL with `--input FILE`"))]
    NoInput,

    #[error("a script cannot spell the starting grid, because a cell has a line break in it")]
    #[diagnostic(code(gridspin::repl::unwritable), help("start with `load \"FILE\"` in place of `-g`"))]
    UnwritableGrid,

    #[error("cannot use the terminal: {0}")]
    #[diagnostic(code(gridspin::repl::terminal))]
    Terminal(rustyline::error::ReadlineError),
}

pub fn command(repl: &Repl, console: &mut Console) -> Result<(), Failure> {
    let audience = if io::stdin().is_terminal() { Audience::Person } else { Audience::Pipe };
    catch_interrupts(console, audience.stakes());
    let (options, given) = (&repl.options, &repl.options.given);
    let idle = [
        ("--html", options.html.is_some(), "the REPL makes no page; `:write` the session and run that"),
        ("--strict", given.strict && given.input.is_none(), "there is no `--input` to read"),
        ("--grid-format", given.grid_format.is_some() && given.grid.is_none(), "there is no starting grid"),
    ];
    for (option, _, reason) in idle.into_iter().filter(|(_, is_idle, _)| *is_idle) {
        console.warn_idle(option, reason);
    }
    let session = Session::start(repl, audience, console)?;
    match audience {
        Audience::Person => terminal::converse(session),
        Audience::Pipe => piped::converse(session),
    }
}

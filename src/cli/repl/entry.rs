//! What is typed at one prompt: statements, or one colon command.

use std::path::Path;

use super::colon::{self, COLON_COMMANDS, Colon, is_command};
use super::error::ReplError;
use super::session::{Audience, Session};
use super::{help, replay};
use crate::base::diagnostic::{Error, abridged, printable};
use crate::base::monitor::Monitor;
use crate::cli::error::Failure;
use crate::cli::inputs;
use crate::cli::terminal::watch::{StopScope, Watch};
use crate::formats;
use crate::render::{Ink, Marks, explanation};
use crate::syntax::{self, Names, Source, Span, closest};

/// Whether the session goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Continue,
    Quit,
}

pub fn enter(session: &mut Session<'_>, text: &str) -> Result<Next, Failure> {
    if session.audience == Audience::Person {
        session.console.monitor().reset();
    }
    let outcome = if is_command(text) {
        let span = session.append(text);
        run_command(session, span)
    } else {
        session.run(text, Path::new("")).map(|()| Next::Continue)
    };
    let next = *outcome.as_ref().unwrap_or(&Next::Continue);
    session.settle(outcome.map(drop))?;
    Ok(next)
}

/// Whether `text` stops inside a block, parentheses or brackets that the next line may close.
pub fn is_unfinished(text: &str) -> bool {
    let parsed = syntax::parse(&Source::new("", text), 0, &mut Names::default(), &Monitor::default());
    !is_command(text) && parsed.is_err_and(|mistakes| mistakes.is_unfinished())
}

/// Runs the command at `span` of the session's source.
fn run_command(session: &mut Session<'_>, span: Span) -> Result<Next, Error> {
    let text = session.source.slice(span).to_owned();
    let (word, argument) = colon::split(&text);
    let argument = argument.unwrap_or_default();
    let Some(command) = colon::named(word) else {
        let help = advice_on_unknown(word);
        return Err(Error::new(ReplError::UnknownCommand { word: abridged(word), help }));
    };
    if !command.argument.admits(argument) {
        return Err(Error::new(ReplError::Usage { name: command.name, form: command.form() }));
    }
    match command.action {
        Colon::Help => session.console.say(&help::on(argument, session.console.output_canvas())?)?,
        Colon::Undo => {
            let entry = session.timeline.undo().ok_or_else(|| Error::new(ReplError::NothingTo("undo")))?;
            confirm(session, &format!("undid `{}`", one_line(session.source.slice(entry))))?;
            session.draw(Marks::None)?;
        }
        Colon::Redo => {
            let entry = session.timeline.redo().ok_or_else(|| Error::new(ReplError::NothingTo("redo")))?;
            confirm(session, &format!("redid `{}`", one_line(session.source.slice(entry))))?;
            session.draw(Marks::None)?;
        }
        Colon::Reset => {
            session.timeline.advance(session.beginning.try_clone().map_err(Error::new)?, span);
            confirm(session, "back at the beginning")?;
            session.draw(Marks::None)?;
        }
        Colon::History => session.console.say(&history(session))?,
        Colon::Write => write(session, Path::new(argument.trim_matches('"')))?,
        Colon::Explain => explain(session)?,
        Colon::Quit => return Ok(Next::Quit),
    }
    Ok(Next::Continue)
}

fn advice_on_unknown(word: &str) -> String {
    match word.to_ascii_lowercase().as_str() {
        "save" => {
            "`:write FILE` saves the session as a script, and `save \"FILE\"` saves the grid".to_owned()
        }
        "load" | "run" | "source" | "open" => {
            "`gridspin repl FILE` starts a session from a script, and `load \"FILE\"` reads a grid".to_owned()
        }
        "exit" => "did you mean `:quit`?".to_owned(),
        _ => match closest(word, COLON_COMMANDS.iter().map(|command| command.name)) {
            Some(name) => format!("did you mean `:{name}`?"),
            None => "`:help` lists them".to_owned(),
        },
    }
}

/// Tells a person that something was done.
fn confirm(session: &mut Session<'_>, text: &str) -> Result<(), Error> {
    if session.audience == Audience::Pipe {
        return Ok(());
    }
    session.console.show(&(session.console.screen_canvas().theme.paint(Ink::Faint, text) + "\n"))
}

fn one_line(entry: &str) -> String {
    abridged(&entry.split_whitespace().take(40).collect::<Vec<_>>().join(" "))
}

fn history(session: &Session<'_>) -> String {
    let numbered = (1..).zip(session.timeline.entries()).flat_map(|(number, entry)| {
        let labels = std::iter::once(format!("{number}")).chain(std::iter::repeat(String::new()));
        labels.zip(session.source.slice(entry.span).lines())
    });
    numbered.map(|(label, line)| format!("{label:>3}  {}\n", printable(&line.replace('\t', "  ")))).collect()
}

fn write(session: &mut Session<'_>, path: &Path) -> Result<(), Error> {
    inputs::protect_sources(path, "the session", &session.options.inputs, None)?;
    let script = replay::script(session, path.parent().unwrap_or(Path::new("")))?;
    formats::write_file(path, script.as_bytes(), session.console.monitor())?;
    if session.has_input_left() {
        session.console.note(
            "the session has not read all of its input; the script will refuse what is left over".to_owned(),
        );
    }
    confirm(
        session,
        &format!("wrote {0}; `gridspin repl {0}` replays it", printable(&path.to_string_lossy())),
    )
}

fn explain(session: &mut Session<'_>) -> Result<(), Error> {
    let log = session.timeline.now.state.board.as_ref().and_then(|board| board.log.as_ref());
    let log = log.ok_or_else(|| Error::new(ReplError::NothingTo("explain until there is a grid")))?;
    let _watch = Watch::start(session.console, session.options.inputs.time_limit, StopScope::Entry);
    session.console.say(&explanation(log, true, session.console.monitor()).map_err(Error::new)?)
}

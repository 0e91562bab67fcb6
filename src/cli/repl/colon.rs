//! Carries out the REPL's own commands.

use std::path::Path;

use super::colon_table::{COLON_COMMANDS, named};
use super::error::ReplError;
use super::session::{Audience, Session};
use super::{help, replay};
use crate::base::diagnostic::{Error, abridged, printable};
use crate::cli::inputs;
use crate::cli::terminal::watch::{StopScope, Watch};
use crate::formats;
use crate::render::{Ink, Marks, explanation};
use crate::syntax::{Span, closest};

/// Whether the session goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Continue,
    Quit,
}

/// Runs the command at `span` of the session's source.
pub fn run(session: &mut Session<'_>, span: Span) -> Result<Next, Error> {
    let text = session.source.slice(span).trim().trim_start_matches(':').to_owned();
    let (word, argument) =
        text.split_once(char::is_whitespace).map_or((text.as_str(), ""), |(word, rest)| (word, rest.trim()));
    let Some(command) = named(word) else {
        let help = advice_on_unknown(word);
        return Err(Error::new(ReplError::UnknownCommand { word: abridged(word), help }));
    };
    if argument.is_empty() != command.argument.is_empty() && !command.argument.starts_with('[') {
        return Err(Error::new(ReplError::Usage { name: command.name, form: command.form() }));
    }
    match command.name {
        "help" => session.console.say(&help::on(argument, session.console.output_canvas())?)?,
        "undo" => {
            let entry = session.timeline.undo().ok_or_else(|| Error::new(ReplError::NothingTo("undo")))?;
            confirm(session, &format!("undid `{}`", one_line(session.source.slice(entry))))?;
            session.draw(Marks::None)?;
        }
        "redo" => {
            let entry = session.timeline.redo().ok_or_else(|| Error::new(ReplError::NothingTo("redo")))?;
            confirm(session, &format!("redid `{}`", one_line(session.source.slice(entry))))?;
            session.draw(Marks::None)?;
        }
        "reset" => {
            session.timeline.advance(session.beginning.try_clone().map_err(Error::new)?, span);
            confirm(session, "back at the beginning")?;
            session.draw(Marks::None)?;
        }
        "history" => session.console.say(&history(session))?,
        "write" => write(session, Path::new(argument.trim_matches('"')))?,
        "explain" => explain(session)?,
        _ => return Ok(Next::Quit),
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

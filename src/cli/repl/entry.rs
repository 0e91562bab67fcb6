//! What is typed at one prompt: statements, or one colon command.

use std::path::Path;

use super::colon::{self, COLON_COMMANDS, Colon, is_command};
use super::conversation::{Audience, Conversation};
use super::error::ReplError;
use super::{help, problem, replay};
use crate::base::diagnostic::{Error, abridged, printable};
use crate::base::source::{Source, Span};
use crate::cli::error::Failure;
use crate::cli::guard::FileRole;
use crate::cli::terminal::watch::{StopScope, Watch};
use crate::render::{Ink, Marks, explanation};
use crate::session::Session;
use crate::syntax::closest;

/// Whether the session goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterEntry {
    Continue,
    Quit,
}

pub fn enter(repl: &mut Conversation<'_>, text: &str) -> Result<AfterEntry, Failure> {
    if repl.audience == Audience::Person {
        repl.console.monitor().reset();
    }
    let outcome = if is_command(text) {
        let span = repl.session.append(text);
        run_command(repl, span)
    } else {
        repl.run(text, Path::new("")).map(|()| AfterEntry::Continue)
    };
    let next = *outcome.as_ref().unwrap_or(&AfterEntry::Continue);
    repl.settle(outcome.map(drop))?;
    Ok(next)
}

/// Whether `text` stops inside a block, parentheses or brackets that the next line may close.
pub fn is_unfinished(text: &str) -> bool {
    let compiled = || Session::on_system(Source::new("", text)).compile(0);
    text.contains(['{', '(', '['])
        && !is_command(text)
        && compiled().is_err_and(|errors| errors.is_unfinished())
}

/// Runs the command at `span` of the session's source.
fn run_command(repl: &mut Conversation<'_>, span: Span) -> Result<AfterEntry, Error> {
    let text = repl.session.source().slice(span).to_owned();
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
        Colon::Help => repl.console.say(&help::on(argument, repl.console.output_canvas())?)?,
        Colon::Undo => {
            let entry = repl.timeline.undo().ok_or_else(|| Error::new(ReplError::NothingTo("undo")))?;
            travel(repl, &format!("undid `{}`", one_line(repl.session.source().slice(entry))))?;
        }
        Colon::Redo => {
            let entry = repl.timeline.redo().ok_or_else(|| Error::new(ReplError::NothingTo("redo")))?;
            travel(repl, &format!("redid `{}`", one_line(repl.session.source().slice(entry))))?;
        }
        Colon::Reset => {
            repl.timeline.reset(span);
            travel(repl, "back at the beginning")?;
        }
        Colon::Problem => problem::load(repl, argument)?,
        Colon::History => repl.console.say(&history(repl))?,
        Colon::Write => write(repl, Path::new(argument.trim_matches('"')))?,
        Colon::Explain => explain(repl)?,
        Colon::Quit => return Ok(AfterEntry::Quit),
    }
    Ok(AfterEntry::Continue)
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

/// Takes the session to where the timeline now is.
fn travel(repl: &mut Conversation<'_>, remark: &str) -> Result<(), Error> {
    repl.timeline.restore(&mut repl.session)?;
    confirm(repl, remark)?;
    repl.draw(Marks::None)
}

/// Tells a person that something was done.
fn confirm(repl: &mut Conversation<'_>, text: &str) -> Result<(), Error> {
    if repl.audience == Audience::Pipe {
        return Ok(());
    }
    repl.console.show(&(repl.console.screen_canvas().theme.paint(Ink::Faint, text) + "\n"))
}

fn one_line(entry: &str) -> String {
    abridged(&entry.split_whitespace().take(40).collect::<Vec<_>>().join(" "))
}

fn history(repl: &Conversation<'_>) -> String {
    let numbered =
        (1..).zip(Vec::from_iter(repl.timeline.entries()).into_iter().rev()).flat_map(|(number, entry)| {
            let labels = std::iter::once(format!("{number}")).chain(std::iter::repeat(String::new()));
            labels.zip(repl.session.source().slice(entry.span).lines())
        });
    numbered.map(|(label, line)| format!("{label:>3}  {}\n", printable(&line.replace('\t', "  ")))).collect()
}

fn write(repl: &mut Conversation<'_>, path: &Path) -> Result<(), Error> {
    let script = replay::script(repl, path.parent().unwrap_or(Path::new("")))?;
    let done = if path.is_file() { "replaced" } else { "wrote" };
    repl.console.write_file(path, FileRole::Script, script.as_bytes())?;
    if repl.timeline.entries().skip(1).any(|entry| entry.may_stop) {
        repl.console.note("a `stop` ends only its entry here, but ends the whole of the script".to_owned());
    }
    if repl.has_input_left() {
        repl.console.note(
            "the session has not read all of its input; the script will refuse what is left over".to_owned(),
        );
    }
    confirm(repl, &format!("{done} {0}; `gridspin repl {0}` replays it", printable(&path.to_string_lossy())))
}

fn explain(repl: &mut Conversation<'_>) -> Result<(), Error> {
    let log = repl.session.state().current.log();
    let log = log.ok_or_else(|| Error::new(ReplError::NothingTo("explain until there is a grid")))?;
    let _watch = Watch::start(repl.console, repl.options.inputs.time_limit, StopScope::Entry);
    repl.console.say(&explanation(log, true, repl.console.monitor()).map_err(Error::new)?)
}

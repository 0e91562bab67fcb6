//! The REPL on a terminal.

use std::io::{self, IsTerminal};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};

use super::colon::is_command;
use super::conversation::Conversation;
use super::editor::Assistant;
use super::entry::{AfterEntry, enter};
use super::error::ReplError;
use super::history::{History, MOST_ENTRIES};
use crate::base::diagnostic::Error;
use crate::cli::error::Failure;
use crate::engine::Target;
use crate::render::{Ink, Theme};

pub fn converse(mut repl: Conversation<'_>) -> Result<(), Failure> {
    let theme = repl.console.screen_canvas().theme;
    let mut editor = editor(theme).map_err(unusable)?;
    let mut history = History::load(&mut editor, repl.console);
    let greeting = format!(
        "gridspin {}. Try `grid 4 6`, then `quad`; `:help` lists the rest.",
        env!("CARGO_PKG_VERSION")
    );
    repl.console.tell(&(theme.paint(Ink::Faint, greeting) + "\n"));
    repl.open()?;
    loop {
        editor.set_helper(Some(Assistant {
            session: repl.session.clone(),
            canvas: repl.console.screen_canvas(),
        }));
        let shape = repl.session.state().current.board.as_ref().map(|board| board.shape());
        let text = match editor.readline(
            &shape.map_or("gridspin> ".to_owned(), |shape| format!("{}x{}> ", shape.rows, shape.cols)),
        ) {
            Ok(text) => text,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                repl.console
                    .note("the terminal sent bytes that are not UTF-8, so the line was dropped".to_owned());
                continue;
            }
            Err(error) => return Err(unusable(error).into()),
        };
        // Its copy of the session would make the entry copy whatever it changes.
        editor.set_helper(None);
        history.add(&text, &mut editor, repl.console);
        for entry in entries(&text) {
            if enter(&mut repl, &entry)? == AfterEntry::Quit {
                return Ok(());
            }
        }
    }
}

fn editor(theme: Theme) -> rustyline::Result<Editor<Assistant, FileHistory>> {
    let colour = if theme == Theme::Plain { ColorMode::Disabled } else { ColorMode::Forced };
    let config = Config::builder().completion_type(CompletionType::List).color_mode(colour).tab_stop(2);
    // Prompts and keys stay on the terminal when results go to a file.
    let behavior = if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
    Editor::with_config(config.behavior(behavior).max_history_size(MOST_ENTRIES)?.build())
}

fn unusable(error: ReadlineError) -> Error {
    Error::new(ReplError::Terminal(error))
}

/// Pasted text is one entry, except that each colon command in it is its own.
fn entries(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let together = |one: &&str, next: &&str| !is_command(one) && !is_command(next);
    lines.chunk_by(together).map(|lines| lines.join("\n")).collect()
}

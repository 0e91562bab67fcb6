//! The REPL: the same language, an entry at a time.

mod colon;
mod conversation;
mod editor;
mod entry;
mod error;
mod help;
mod history;
mod interactive;
mod piped;
mod problem;
mod replay;
mod timeline;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use self::conversation::{Audience, Conversation};
use super::error::Failure;
use super::options::RunOptions;
use super::terminal::console::Console;
use super::terminal::watch::catch_interrupts;
use super::unused_options;

pub const EXAMPLES: &str = "\
Examples:
  gridspin repl                         # Start with no grid; then try :help
  gridspin repl moves.spin -g grid.csv  # Go on from where a script ends";

#[derive(Debug, Args)]
pub struct Repl {
    /// A script to run first
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub options: RunOptions,
}

pub fn command(repl: &Repl, console: &mut Console) -> Result<(), Failure> {
    let audience = if io::stdin().is_terminal() { Audience::Person } else { Audience::Pipe };
    catch_interrupts(console, audience.stop_scope());
    unused_options::before_repl(&repl.options, console);
    let repl = Conversation::start(repl.file.as_deref(), &repl.options, audience, console)?;
    match audience {
        Audience::Person => interactive::converse(repl),
        Audience::Pipe => piped::converse(repl),
    }
}

//! The REPL: the same language, an entry at a time.

mod colon;
mod colon_table;
mod completion;
mod editor;
mod entry;
mod error;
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

use self::session::{Audience, Session};
use super::arguments::Repl;
use super::console::Console;
use super::error::Failure;
use super::idle;
use super::watch::catch_interrupts;

pub fn command(repl: &Repl, console: &mut Console) -> Result<(), Failure> {
    let audience = if io::stdin().is_terminal() { Audience::Person } else { Audience::Pipe };
    catch_interrupts(console, audience.stakes());
    idle::before_repl(&repl.options, console);
    let session = Session::start(repl, audience, console)?;
    match audience {
        Audience::Person => terminal::converse(session),
        Audience::Pipe => piped::converse(session),
    }
}

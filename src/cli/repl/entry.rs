//! What is typed at one prompt: statements, or one colon command.

use std::path::Path;

use super::colon::{self, Next};
use super::colon_table::is_command;
use super::session::{Audience, Session};
use crate::base::monitor::Monitor;
use crate::cli::error::Failure;
use crate::syntax::{self, Names, Source};

pub fn enter(session: &mut Session<'_>, text: &str) -> Result<Next, Failure> {
    if session.audience == Audience::Person {
        session.console.monitor().reset();
    }
    let outcome = if is_command(text) {
        let span = session.append(text);
        colon::run(session, span)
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

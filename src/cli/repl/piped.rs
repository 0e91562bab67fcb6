//! The REPL without a terminal. The line editor is bypassed: it would drop a block left open.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::conversation::Conversation;
use super::entry::{Next, enter, is_unfinished};
use crate::base::text::{DecodedStream, decode};
use crate::cli::error::Failure;
use crate::cli::terminal::stdin::STANDARD_INPUT;
use crate::formats::unreadable;
use crate::syntax::tokens;

/// The lines of an entry so far.
#[derive(Default)]
struct Pending {
    text: String,
    /// How many braces and brackets are open.
    depth: isize,
    is_garbled: bool,
}

impl Pending {
    /// Adds a line, and says whether that completes the entry.
    fn add(&mut self, bytes: Vec<u8>) -> bool {
        let decoded = decode(STANDARD_INPUT, bytes.clone()).ok().filter(|decoded| decoded.note.is_none());
        self.is_garbled |= decoded.is_none();
        let line =
            decoded.map_or_else(|| String::from_utf8_lossy(&bytes).into_owned(), |decoded| decoded.text);
        for token in if line.contains(['{', '[', '}', ']']) { tokens(&line, 0) } else { Vec::new() } {
            self.depth += isize::from(token.is_any(&["{", "["])) - isize::from(token.is_any(&["}", "]"]));
        }
        // Asking the parser after every line of a long block would take quadratic time.
        let may_be_complete = self.text.is_empty() || self.depth <= 0 && line.contains(['}', ']', ')']);
        self.text.extend([line.as_str(), "\n"]);
        may_be_complete && !is_unfinished(&self.text)
    }

    fn enter(self, repl: &mut Conversation<'_>) -> Result<Next, Failure> {
        if self.is_garbled {
            repl.refuse(&self.text).map(|()| Next::Continue)
        } else {
            enter(repl, &self.text)
        }
    }
}

pub fn converse(mut repl: Conversation<'_>) -> Result<(), Failure> {
    repl.open()?;
    let mut entry = Pending::default();
    for line in BufReader::new(DecodedStream::new(io::stdin())).split(b'\n') {
        let is_complete = entry.add(line.map_err(|cause| unreadable(Path::new(STANDARD_INPUT), cause))?);
        if is_complete && std::mem::take(&mut entry).enter(&mut repl)? == Next::Quit {
            break;
        }
    }
    entry.enter(&mut repl)?;
    if repl.had_errors { Err(Failure::Reported) } else { Ok(()) }
}

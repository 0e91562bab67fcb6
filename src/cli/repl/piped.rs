//! The REPL without a terminal. The line editor is bypassed: it would drop a block left open.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::conversation::Conversation;
use super::entry::{AfterEntry, enter, is_unfinished};
use crate::base::text::{DecodedStream, UTF_8, decode};
use crate::cli::error::Failure;
use crate::cli::terminal::stdin::STANDARD_INPUT;
use crate::formats::unreadable;
use crate::syntax::tokens;

/// How far it reads ahead, in bytes.
const LOOKAHEAD: usize = 1 << 20;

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
        let decoded = decode(STANDARD_INPUT, bytes.clone(), Some(UTF_8)).ok();
        self.is_garbled |= decoded.is_none();
        let line = decoded.unwrap_or_else(|| String::from_utf8_lossy(&bytes).into_owned());
        for token in if line.contains(['{', '[', '}', ']']) { tokens(&line, 0) } else { Vec::new() } {
            self.depth += isize::from(token.is_any(&["{", "["])) - isize::from(token.is_any(&["}", "]"]));
        }
        // Asking the parser after every line of a long block would take quadratic time.
        let may_be_complete = self.text.is_empty() || self.depth <= 0 && line.contains(['}', ']', ')']);
        self.text.extend([line.as_str(), "\n"]);
        may_be_complete && !is_unfinished(&self.text)
    }

    fn enter(self, repl: &mut Conversation<'_>) -> Result<AfterEntry, Failure> {
        if self.is_garbled {
            repl.refuse(&self.text).map(|()| AfterEntry::Continue)
        } else {
            enter(repl, &self.text)
        }
    }
}

/// Whether entries may hold something that a closed pipe must not cut off. They are not parsed yet.
fn must_run(entries: &[u8]) -> bool {
    let entries = String::from_utf8_lossy(entries).to_ascii_lowercase();
    ["save", "assert", ":w"].into_iter().any(|word| entries.contains(word))
}

pub fn converse(mut repl: Conversation<'_>) -> Result<(), Failure> {
    repl.open()?;
    let (mut entry, mut lines) =
        (Pending::default(), BufReader::with_capacity(LOOKAHEAD, DecodedStream::new(io::stdin())));
    // How many of the buffered bytes have been searched.
    let mut searched = 0;
    loop {
        if !lines.buffer().contains(&b'\n') {
            repl.shared_watch = None;
        }
        let mut line = Vec::new();
        if lines.read_until(b'\n', &mut line).map_err(|cause| unreadable(Path::new(STANDARD_INPUT), cause))?
            == 0
        {
            break;
        }
        if line.len() > searched && [&line, lines.buffer()].into_iter().any(must_run) {
            repl.console.outlast_pipe();
        }
        searched = searched.checked_sub(line.len()).unwrap_or(lines.buffer().len());
        line.pop_if(|last| *last == b'\n');
        let is_complete = entry.add(line);
        if is_complete && std::mem::take(&mut entry).enter(&mut repl)? == AfterEntry::Quit {
            break;
        }
    }
    entry.enter(&mut repl)?;
    if repl.had_errors { Err(Failure::Reported) } else { Ok(()) }
}

//! The REPL without a terminal. The line editor is bypassed: it would drop a block left open.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::colon::Next;
use super::session::{Session, is_unfinished};
use crate::cli::error::Failure;
use crate::cli::supplies::{STANDARD_INPUT, unreadable};
use crate::formats;

pub fn converse(mut session: Session<'_>) -> Result<(), Failure> {
    session.open()?;
    let mut entry = String::new();
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(io::stdin());
    for line in BufReader::new(decoded).split(b'\n') {
        let line = match formats::decode(
            STANDARD_INPUT,
            line.map_err(|cause| unreadable(Path::new(STANDARD_INPUT), cause))?,
        ) {
            Ok(line) => line,
            Err(error) => {
                session.settle(Err(error))?;
                continue;
            }
        };
        // Only a line that closes something can finish an open entry, so a long block is not
        // parsed again for each of its lines.
        let may_finish = entry.is_empty() || line.contains(['}', ')', ']']);
        entry.extend([line.as_str(), "\n"]);
        if may_finish && !is_unfinished(&entry) && session.enter(&std::mem::take(&mut entry))? == Next::Quit {
            break;
        }
    }
    session.enter(&entry)?;
    if session.had_errors { Err(Failure::Reported) } else { Ok(()) }
}

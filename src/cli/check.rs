//! `gridspin check`.

use std::path::Path;

use super::arguments::Check;
use super::console::Console;
use super::error::Failure;
use super::script::ScriptText;
use super::stdin::StandardInput;
use super::watch::{Stakes, Watch, catch_interrupts};
use crate::base::diagnostic::counted;
use crate::syntax;

pub fn command(check: &Check, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, Stakes::Process);
    let (_watch, mut stdin) = (Watch::start(console, None, Stakes::Process), StandardInput::default());
    let mut errors = 0;
    for path in &check.files {
        errors += report_errors(path, check, &mut stdin, console)?;
    }
    if errors == 0 {
        return Ok(());
    }
    console.tell(&format!("{}\n", counted(errors, "error")));
    Err(Failure::Reported)
}

/// Returns how many there were.
fn report_errors(
    path: &Path,
    check: &Check,
    stdin: &mut StandardInput,
    console: &mut Console,
) -> Result<usize, Failure> {
    let source = match ScriptText::read(path, stdin, console) {
        Ok(script) => script.source,
        Err(error) => {
            console.report(&error);
            return Ok(1);
        }
    };
    let Err(mistakes) = syntax::parse(&source, 0, &mut check.defines.prelude().0, console.monitor()) else {
        return Ok(0);
    };
    let count = mistakes.count();
    for error in mistakes.errors(&source) {
        console.monitor().check()?;
        console.report(&error);
        console.tell("\n");
    }
    Ok(count)
}

//! `gridspin check`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::diagnostic::counted;
use crate::cli::error::Failure;
use crate::cli::options::Defines;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};

pub const EXAMPLES: &str = "\
Examples:
  gridspin check moves.spin  # It prints nothing if all is well";

#[derive(Debug, Args)]
pub struct Check {
    /// The scripts; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub defines: Defines,
}

pub fn command(check: &Check, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, StopScope::Process);
    let (_watch, mut stdin) = (Watch::start(console, None, StopScope::Process), StandardInput::default());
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
    let mut session = check.defines.session(source, console.monitor());
    let Err(errors) = session.compile(0) else {
        return Ok(0);
    };
    let count = errors.count();
    for error in errors.all(session.source()) {
        console.monitor().check()?;
        console.report(&error);
        console.tell("\n");
    }
    Ok(count)
}

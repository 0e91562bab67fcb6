//! `gridspin fmt`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::diagnostic::{Error, printable};
use crate::base::source::Source;
use crate::cli::error::Failure;
use crate::cli::guard::FileRole;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::{StandardInput, is_standard_input};
use crate::cli::terminal::watch::{StopScope, catch_interrupts};
use crate::ide::{self, Analysis};
use crate::session::Session;

pub const EXAMPLES: &str = "\
Examples:
  gridspin fmt moves.spin          # Rewrite it
  gridspin fmt --check moves.spin  # Only say whether that would change it
  gridspin fmt - < moves.spin      # Print the result";

#[derive(Debug, Args)]
pub struct Fmt {
    /// The scripts; `-` is standard input, to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Change nothing; name each script that would change, and exit with 1 if there is any
    #[arg(long)]
    check: bool,
}

pub fn command(options: &Fmt, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, StopScope::Process);
    let (mut stdin, mut is_well) = (StandardInput::new(console), true);
    for path in &options.files {
        is_well &= format(path, options.check, &mut stdin, console).unwrap_or_else(|error| {
            console.report(&error);
            false
        });
        console.monitor().check()?;
    }
    if is_well { Ok(()) } else { Err(Failure::Reported) }
}

/// Returns whether the script is in style now.
fn format(
    path: &Path,
    only_checks: bool,
    stdin: &mut StandardInput,
    console: &mut Console,
) -> Result<bool, Error> {
    let ScriptText { source: Source { name, text, .. }, .. } = ScriptText::read(path, stdin, console)?;
    let analysis = Analysis::new(text, &Session::on_system(Source::new(&name, "")));
    let Some(formatted) = ide::formatted(&analysis) else {
        return analysis.into_syntax_error().map_or(Ok(false), Err);
    };
    let is_changed = formatted != analysis.text();
    if only_checks && is_changed {
        console.tell(&format!("{} would change\n", printable(&name)));
    } else if !only_checks && is_standard_input(path) {
        console.say(&formatted)?;
    } else if is_changed {
        console.write_file(path, FileRole::Script, formatted.as_bytes())?;
    }
    Ok(!(only_checks && is_changed))
}

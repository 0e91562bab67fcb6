//! `gridspin completions`.

use clap::Args;
use clap_complete::Shell;

use crate::cli::error::Failure;
use crate::cli::terminal::console::Console;

pub const EXAMPLES: &str = "\
Examples:
  gridspin completions bash > gridspin.bash  # Then source it from ~/.bashrc
  gridspin completions zsh > _gridspin       # Then move it to a folder on $fpath";

#[derive(Debug, Args)]
pub struct Completions {
    /// The shell to print them for
    pub shell: Shell,
}

pub fn command(
    options: &Completions,
    mut command_line: clap::Command,
    console: &mut Console,
) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command_line, "gridspin", &mut script);
    Ok(console.say(&String::from_utf8_lossy(&script))?)
}

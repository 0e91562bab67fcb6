//! Warnings about options that have no effect.

use super::arguments::{Defines, Given, RunOptions};
use super::console::Console;
use super::error::CommandError;
use super::script::Parsed;
use crate::base::diagnostic::Error;
use crate::syntax::Names;

/// An option, whether it is idle, and why it then is.
type Check = (&'static str, bool, &'static str);

/// What a run did with grids.
#[derive(Clone, Copy, Default)]
pub struct GridUse {
    /// Whether the script asked for a starting grid.
    pub started_from_one: bool,
    pub printed_one: bool,
}

/// After `run` or `solve`.
pub fn after_run(options: &RunOptions, script: &Parsed, grids: GridUse, console: &mut Console) {
    let has_threads = options.given.threads.is_some() && script.program.holds.search;
    let checks = [
        ("--format", options.format.is_some() && !grids.printed_one, "no grid was printed"),
        ("--threads", has_threads && options.eager, "`--eager` uses one thread"),
    ];
    warn_of(checks, console);
    after_script(&options.given, script, grids, console);
}

/// After any command that runs a script to its end.
pub fn after_script(given: &Given, script: &Parsed, grids: GridUse, console: &mut Console) {
    let holds = script.program.holds;
    let read_no_grid = !grids.started_from_one && given.grid.is_none();
    let checks = [
        (
            "--grid",
            !grids.started_from_one && given.grid.is_some(),
            "the script never looks at the starting grid",
        ),
        ("--grid-format", given.grid_format.is_some() && read_no_grid, "no starting grid was read"),
        ("--header", given.header.is_some() && read_no_grid && !holds.load, "no grid file was read"),
        ("--input", given.input.is_some() && holds.read.is_none(), "the script has no `read`"),
        ("--strict", given.strict && holds.read.is_none(), "the script has no `read`"),
        ("--threads", given.threads.is_some() && !holds.search, "the script has no search"),
    ];
    warn_of(checks, console);
    names(&given.defines, &script.names, console);
}

/// Any other option may yet matter to some entry.
pub fn before_repl(options: &RunOptions, console: &mut Console) {
    let given = &options.given;
    let checks = [
        ("--html", options.html.is_some(), "the REPL makes no page; `:write` the session and run that"),
        ("--strict", given.strict && given.input.is_none(), "there is no `--input` to read"),
        ("--grid-format", given.grid_format.is_some() && given.grid.is_none(), "there is no starting grid"),
    ];
    warn_of(checks, console);
}

/// For each `-D` that a script, which has `names`, does not use.
pub fn names(defines: &Defines, names: &Names, console: &mut Console) {
    for (name, _) in defines.names.iter().filter(|(name, _)| !names.is_used(name)) {
        warn(format!("-D {name}"), "the script never uses that value", console);
    }
}

fn warn_of(checks: impl IntoIterator<Item = Check>, console: &mut Console) {
    for (option, _, reason) in checks.into_iter().filter(|(_, is_idle, _)| *is_idle) {
        warn(option.to_owned(), reason, console);
    }
}

fn warn(option: String, reason: &'static str, console: &mut Console) {
    console.report(&Error::new(CommandError::NoEffect { option, reason }));
}

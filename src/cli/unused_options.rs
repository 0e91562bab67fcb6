//! Warnings about options that have no effect.

use super::error::CommandError;
use super::options::{Defines, InputOptions, RunOptions};
use super::terminal::console::Console;
use crate::base::diagnostic::Error;
use crate::compile::Names;
use crate::compile::Program;
use crate::ir::Effects;
use crate::session::Session;

/// An option, whether it has no effect, and why.
type OptionCheck = (&'static str, bool, &'static str);

/// After `run` or `solve`, which ended in `session`.
pub fn after_run(
    options: &RunOptions,
    program: &Program,
    session: &Session,
    printed_a_grid: bool,
    console: &mut Console,
) {
    let has_threads = options.inputs.threads.is_some() && program.written.contains(Effects::SEARCHES);
    let checks = [
        ("--format", options.format.is_some() && !printed_a_grid, "no grid was printed"),
        ("--threads", has_threads && options.eager, "`--eager` uses one thread"),
    ];
    warn_of(checks, console);
    after_script(&options.inputs, program, session, console);
}

/// After any command that runs a script to its end.
pub fn after_script(inputs: &InputOptions, program: &Program, session: &Session, console: &mut Console) {
    let lacks = |effects: Effects| !program.written.intersects(effects);
    let made_its_own = !session.state().current.wanted_starting_grid;
    let read_no_grid = made_its_own && inputs.grid.is_none();
    let checks = [
        ("--grid", made_its_own && inputs.grid.is_some(), "the script never looks at the starting grid"),
        ("--grid-format", inputs.grid_format.is_some() && read_no_grid, "no starting grid was read"),
        (
            "--header",
            inputs.header.is_some() && read_no_grid && lacks(Effects::LOADS),
            "no grid file was read",
        ),
        (
            "--labels",
            inputs.labels.is_some() && read_no_grid && lacks(Effects::LOADS),
            "no grid file was read",
        ),
        (
            "--encoding",
            inputs.encoding.is_some() && read_no_grid && lacks(Effects::LOADS | Effects::READS),
            "no grid file or input was read, and a script is always UTF-8",
        ),
        ("--input", inputs.input.is_some() && lacks(Effects::READS), "the script has no `read`"),
        ("--strict", inputs.strict && lacks(Effects::READS), "the script has no `read`"),
        ("--threads", inputs.threads.is_some() && lacks(Effects::SEARCHES), "the script has no search"),
        (
            "--search-memory",
            inputs.search_memory.is_some() && lacks(Effects::SEARCHES),
            "the script has no search",
        ),
    ];
    warn_of(checks, console);
    defines(&inputs.defines, session.names(), console);
}

/// Any other option may yet matter to some entry.
pub fn before_repl(options: &RunOptions, console: &mut Console) {
    let inputs = &options.inputs;
    let checks = [
        ("--html", options.html.is_some(), "the REPL makes no page; `:write` the session and run that"),
        ("--svg", options.svg.is_some(), "the REPL makes no picture; `:write` the session and run that"),
        ("--strict", inputs.strict && inputs.input.is_none(), "there is no `--input` to read"),
        ("--grid-format", inputs.grid_format.is_some() && inputs.grid.is_none(), "there is no starting grid"),
    ];
    warn_of(checks, console);
}

/// For each `-D` that a script, which has `names`, does not use.
pub fn defines(defines: &Defines, names: &Names, console: &mut Console) {
    for (name, _) in defines.names.iter().filter(|(name, _)| !names.is_used(name)) {
        warn(format!("-D {name}"), "the script never uses that value", console);
    }
}

fn warn_of(checks: impl IntoIterator<Item = OptionCheck>, console: &mut Console) {
    for (option, _, reason) in checks.into_iter().filter(|(_, is_unused, _)| *is_unused) {
        warn(option.to_owned(), reason, console);
    }
}

fn warn(option: String, reason: &'static str, console: &mut Console) {
    console.report(&Error::new(CommandError::NoEffect { option, reason }));
}

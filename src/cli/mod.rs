//! The `gridspin` command. Only this module touches the terminal, the environment and the exit status.

mod arguments;
mod check;
mod console;
mod error;
mod exit;
mod explain;
mod generate;
mod idle;
mod judge;
mod problems;
mod progress;
mod repl;
mod reporter;
mod run;
mod script;
mod spool;
mod stdin;
mod supplies;
mod watch;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ColorChoice, CommandFactory, Parser};

use self::arguments::{Arguments, Command, Repl, Run};
use self::console::Console;
use self::error::Failure;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let parsed = Arguments::try_parse();
    let mut console =
        Console::new(parsed.as_ref().map_or_else(|_| colour_asked_for(), |parsed| parsed.color));
    let outcome = match parsed {
        Ok(Arguments { command: Some(_), run, .. }) if run != Run::default() => {
            Err(usage(ErrorKind::ArgumentConflict, "options go after the command"))
        }
        Ok(Arguments { command: Some(command), .. }) => dispatch(command, &mut console),
        Ok(Arguments { command: None, run, .. }) => without_command(run, &mut console),
        Err(error) if error.use_stderr() => Err(Failure::Usage(with_tips(error))),
        Err(help) => {
            console.say(&exit::rendered(&help, console.output_canvas().theme)).map_err(Failure::from)
        }
    };
    exit::finish(outcome, &mut console)
}

/// Clap does not say that what `judge` lacks is the `--`.
fn with_tips(mut error: clap::Error) -> clap::Error {
    let has = |word: &str| std::env::args_os().any(|argument| argument == word);
    if error.kind() == ErrorKind::UnknownArgument && has("judge") && !has("--") {
        let tip = "the program comes last, after `--`: `gridspin judge 17406 -- python3 main.py`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The `--color` of a command line that asks for help or is wrong, and so has no parsed form.
fn colour_asked_for() -> ColorChoice {
    let words = std::env::args_os().take_while(|word| word != "--");
    let words: Vec<String> = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let mut parts = words.iter().flat_map(|word| word.split('=')).skip_while(|part| *part != "--color");
    parts.nth(1).and_then(|choice| choice.parse().ok()).unwrap_or_default()
}

fn dispatch(command: Command, console: &mut Console) -> Result<(), Failure> {
    match command {
        Command::Run(run) => run::command(&run, console),
        Command::Repl(repl) => repl::command(&repl, console),
        Command::Check(check) => check::command(&check, console),
        Command::Explain(explain) => explain::command(&explain, console),
        Command::Problems { problem } => problems::list(problem.as_deref(), console),
        Command::Solve(solve) => problems::solve(solve, console),
        Command::Gen(options) => generate::command(&options, console),
        Command::Judge(options) => judge::command(&options, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gridspin", &mut script);
            Ok(console.say(&String::from_utf8_lossy(&script))?)
        }
    }
}

/// The short forms: a script's path, `-e`, a piped script, or nothing for the REPL.
fn without_command(run: Run, console: &mut Console) -> Result<(), Failure> {
    match run.script.file.as_ref().map(|file| file.to_string_lossy()) {
        Some(word) if word != "-" && !word.contains(['.', '/', std::path::MAIN_SEPARATOR]) => {
            Err(unknown_command(&word))
        }
        None if run.script.lines.is_empty() && io::stdin().is_terminal() => {
            dispatch(Command::Repl(Repl { file: None, options: run.options }), console)
        }
        _ => run::command(&run, console),
    }
}

fn unknown_command(word: &str) -> Failure {
    let (command, word) = (Arguments::command(), crate::base::diagnostic::abridged(word));
    let advice = match crate::syntax::closest(&word, command.get_subcommands().map(clap::Command::get_name)) {
        Some(name) => format!("did you mean `{name}`?"),
        None if crate::problem::built_in(&word).is_some() => {
            format!("for the problem, write `gridspin solve {word}`")
        }
        None => format!("for a script of that name, write `gridspin run {word}`; for statements, use `-e`"),
    };
    usage(ErrorKind::InvalidSubcommand, &format!("there is no command `{word}`; {advice}"))
}

fn usage(kind: ErrorKind, message: &str) -> Failure {
    Failure::Usage(Arguments::command().error(kind, message))
}

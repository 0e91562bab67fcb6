//! The last words of a command, and its exit status.

use std::process::ExitCode;

use miette::Diagnostic;

use super::console::Console;
use super::error::{FAILED, Failure, INTERRUPTED, WRONG_USAGE, is_closed_pipe};
use crate::base::monitor::Stop;
use crate::render::Theme;

/// Lets out what is left of the output, and reports a failure that has not been.
pub fn finish(outcome: Result<(), Failure>, console: &mut Console) -> ExitCode {
    let failure = match (outcome, console.flush()) {
        (Ok(()), Ok(())) => return ExitCode::SUCCESS,
        (Ok(()), Err(error)) => Failure::Error(error),
        // The report may be the very thing that was lost.
        (Err(Failure::Reported), Err(error)) if !is_closed_pipe(&error) => Failure::Error(error),
        (Err(failure), _) => failure,
    };
    let status = match failure {
        Failure::Error(error) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
        Failure::Error(error) => {
            console.report(&error);
            let is_usage = error.code().is_some_and(|code| code.to_string().starts_with("gridspin::usage::"));
            if is_usage { WRONG_USAGE } else { FAILED }
        }
        Failure::Reported => FAILED,
        Failure::Usage(error) => {
            console.tell(&rendered(&error, console.error_canvas().theme));
            WRONG_USAGE
        }
    };
    ExitCode::from(if console.monitor().check() == Err(Stop::Interrupted) { INTERRUPTED } else { status })
}

/// A message of clap's, which may also be the help or the version.
pub fn rendered(message: &clap::Error, theme: Theme) -> String {
    match theme {
        Theme::Coloured => message.render().ansi().to_string(),
        Theme::Plain => message.render().to_string(),
    }
}

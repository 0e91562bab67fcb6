//! `gridspin check`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use miette::Severity;
use serde::Serialize;

use crate::base::diagnostic::{Error, counted, printable};
use crate::base::source::Span;
use crate::cli::error::Failure;
use crate::cli::options::Defines;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::compile::Errors;
use crate::ide::{Diagnostic, LineStarts};

pub const EXAMPLES: &str = "\
Examples:
  gridspin check moves.spin                         # It prints nothing if all is well
  gridspin check --message-format short moves.spin  # A line for each error, for an editor";

#[derive(Debug, Args)]
pub struct Check {
    /// The scripts; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub defines: Defines,

    /// How to show errors; the forms for programs go to standard output
    #[arg(long, value_name = "FORMAT", default_value = "human", ignore_case = true)]
    pub message_format: MessageFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With the line and advice
    Human,
    /// FILE:LINE:COLUMN: MESSAGE
    Short,
    /// One JSON object a line
    Json,
}

/// A line of `--message-format json`.
#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    code: Option<&'a str>,
    column: usize,
    end_column: usize,
    end_line: usize,
    file: &'a str,
    help: Option<&'a str>,
    line: usize,
    message: &'a str,
    severity: &'a str,
}

pub fn command(check: &Check, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, StopScope::Process);
    let (_watch, mut stdin) = (Watch::start(console, None, StopScope::Process), StandardInput::new(console));
    let mut errors = 0;
    for path in &check.files {
        errors += report_errors(path, check, &mut stdin, console)?;
    }
    if errors == 0 {
        return Ok(());
    }
    if check.message_format == MessageFormat::Human {
        console.tell(&format!("{}\n", counted(errors, "error")));
    }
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
        Err(error) if check.message_format != MessageFormat::Human => {
            let found = [Diagnostic::of(&error, Span::default())];
            console.say(&for_programs(&path.to_string_lossy(), "", &found, check.message_format))?;
            return Ok(1);
        }
        Err(error) => {
            console.report(&error);
            return Ok(1);
        }
    };
    let mut session = check.defines.session(source, console);
    let (errors, warnings) = match session.compile(0) {
        Ok(program) => (Errors(Vec::new()), program.warnings),
        Err(errors) => (errors, Vec::new()),
    };
    let (count, source) = (errors.count(), session.source());
    console.monitor().check()?;
    if check.message_format == MessageFormat::Human {
        let warnings =
            warnings.into_iter().map(|(warning, span)| Error::new(warning).at(source.excerpt(span, "")));
        for found in errors.all(source).chain(warnings) {
            console.monitor().check()?;
            console.report(&found);
            console.tell("\n");
        }
    } else {
        let errors = errors.0.iter().map(|(error, span)| Diagnostic::of(error, *span));
        let found: Vec<_> =
            errors.chain(warnings.iter().map(|(warning, span)| Diagnostic::of(warning, *span))).collect();
        console.say(&for_programs(&source.name, &source.text, &found, check.message_format))?;
    }
    Ok(count)
}

/// A line for each of `found`. Lines and columns count from 1, and columns count characters.
fn for_programs(file: &str, text: &str, found: &[Diagnostic], format: MessageFormat) -> String {
    let lines = LineStarts::of(text);
    let position = |offset: usize| {
        let (line, start) = lines.around(offset);
        (line + 1, text[start..offset].chars().count() + 1)
    };
    let line = |Diagnostic { place, severity, code, message, help }: &Diagnostic| {
        let ((line, column), (end_line, end_column)) = (position(place.start), position(place.end));
        let (severity, prefix) =
            if *severity == Severity::Error { ("error", "") } else { ("warning", "warning: ") };
        if format == MessageFormat::Short {
            return format!("{}:{line}:{column}: {prefix}{}\n", printable(file), printable(message));
        }
        let (code, help) = (code.as_deref(), help.as_deref());
        let object =
            JsonDiagnostic { code, column, end_column, end_line, file, help, line, message, severity };
        serde_json::to_string(&object).expect("it holds only texts and numbers") + "\n"
    };
    found.iter().map(line).collect()
}

//! What the fuzz targets share: the rules for every message, and runs that can be compared.

use std::io::Read;
use std::time::Duration;

use gridspin::internals::fuzzing::ConfinedScript;
use gridspin::{Error, Evaluator};
use miette::Diagnostic;

/// Most runs take microseconds. One that goes on long after this shows as libFuzzer's timeout.
const TIME_LIMIT: Duration = Duration::from_millis(10);
/// Messages abridge what they quote, so no line of one is longer than this, in characters.
const LONGEST_LINE: usize = 600;

/// The report of `error`, which must be fit for a terminal.
pub fn checked_report(error: &Error) -> String {
    let report = error.report();
    assert!(report.starts_with("gridspin::") || report.starts_with("note: "), "no code:\n{report}");
    assert!(!report.contains("[Failed to read"), "a place cannot be drawn:\n{report}");
    assert!(!has_controls(&report), "a control character:\n{report:?}");
    assert!(report.lines().all(|line| line.chars().count() <= LONGEST_LINE), "a long line:\n{report}");
    report
}

/// What `error` says, apart from the text that it quotes under its places.
pub fn gist(error: &Error) -> String {
    format!("{}: {error}", error.code().expect("every error has a code"))
}

fn has_controls(text: &str) -> bool {
    text.contains(|character: char| character.is_control() && character != '\n')
}

/// A run that ended by itself.
pub struct ScriptResult {
    pub output: String,
    /// The warnings, and then the error if there is one.
    pub messages: Vec<Error>,
}

impl ScriptResult {
    /// `None` if the script could not be run to its end within the limits.
    pub fn of(script: &ConfinedScript, evaluator: Evaluator, input: impl Read) -> Option<Self> {
        let mut output = Vec::new();
        let messages = script.run(evaluator, input, &mut output, TIME_LIMIT)?;
        let output = String::from_utf8(output).expect("the output is text");
        assert!(!has_controls(&output), "a control character was printed:\n{output:?}");
        for message in &messages {
            checked_report(message);
        }
        // The evaluators reach these limits at different points.
        let met_a_limit = messages.iter().any(|message| gist(message).starts_with("gridspin::limit::passes"));
        (!met_a_limit).then_some(Self { output, messages })
    }

    /// What two runs of one script on one input must have in common.
    pub fn result(&self) -> (&str, Vec<String>) {
        (&self.output, self.messages.iter().map(gist).collect())
    }
}

//! Judges an output by a script's `check` block, for a problem with several right answers.

use miette::Diagnostic;
use thiserror::Error;

use super::generator::Generator;
use super::solver::Solver;
use crate::base::diagnostic::{Error, abridged};
use crate::input::without_advice_on_strictness;
use crate::runtime::{PlainOutput, TextInput};
use crate::session::Streams;
use crate::vm::{Code, RunError};

/// For all the loops of a `check` together, since their counts may come from the output.
const MOST_PASSES: u64 = 100_000_000;

#[derive(Debug, Error, Diagnostic)]
#[error("the script's own output fails its `check`: {reason}")]
#[diagnostic(
    code(gridspin::check::own_output),
    help("mend the script or its `check`; one such input is\n{input}")
)]
struct OwnOutput {
    reason: String,
    input: String,
}

impl Solver<'_> {
    /// What `check` has against `output` as an answer to `input`, if anything. `name` is for messages.
    /// It is an error if the script's own answer does not pass.
    pub fn refusal(
        &self,
        check: &Code,
        input: &[u8],
        name: &str,
        output: &[u8],
    ) -> Result<Option<Error>, Error> {
        let (own, state) = self.answer_and_state(&mut TextInput::new("input", input))?;
        let refusal = |name: &str, output: &[u8]| {
            let mut session = self.strict_session();
            (*session.state_mut(), session.settings.most_passes) = (state.clone(), Some(MOST_PASSES));
            let (mut output, mut unseen) = (TextInput::new(name, output), std::io::sink());
            let outcome =
                session.run_code(check, Streams::new(&mut output, &mut PlainOutput::new(&mut unseen)), None);
            self.monitor.check().map_err(Error::new)?;
            match outcome {
                // No output is to blame for that.
                Err(error) if matches!(error.cause_as(), Some(RunError::Unset)) => Err(error),
                other => Ok(other.err().map(|error| about_an_output(without_advice_on_strictness(error)))),
            }
        };
        if let Some(error) = refusal("its own output", &own)? {
            let (reason, input) = (error.to_string(), head(input));
            return Err(error.recast(OwnOutput { reason, input }));
        }
        if output == own { Ok(None) } else { refusal(name, output) }
    }
}

impl Generator<'_> {
    /// Fails if the script has a `check` that its own `answer` to `input` does not pass.
    pub fn check_answer(&self, input: &[u8], answer: &[u8]) -> Result<(), Error> {
        let Some(check) = &self.solver.program.check else { return Ok(()) };
        self.solver.refusal(check, input, "its own output", answer).map(drop)
    }
}

#[derive(Debug, Error, Diagnostic)]
#[error("{reason}")]
#[diagnostic(code(gridspin::check::refused))]
struct Refused {
    reason: String,
    #[help]
    values: Option<String>,
}

/// `error` in words that suit an output, where those of a `read` speak of an input.
fn about_an_output(error: Error) -> Error {
    let reason = error.to_string().replacen("the input", "the output", 1).replacen(
        "the script's last",
        "the check's last",
        1,
    );
    let is_requirement = matches!(error.cause_as(), Some(RunError::Requirement { .. }));
    let values = error.help().filter(|_| is_requirement).map(|help| help.to_string());
    error.recast(Refused { reason, values })
}

fn head(input: &[u8]) -> String {
    const MOST_LINES: usize = 12;
    Vec::from_iter(String::from_utf8_lossy(input).lines().take(MOST_LINES).map(abridged)).join("\n")
}

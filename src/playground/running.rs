//! Runs a script for its output, its frames, its page or its picture.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;

use super::tab::{Browser, GridBox, Tab, lock};
use super::types::{Decoded, Message, RunResults, ScriptJob, to_json};
use super::wording::for_the_page;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::base::text::{self, Encoding, UTF_8};
use crate::engine::Board;
use crate::formats::{self, Header, Labels, ReadOptions};
use crate::grid::Format;
use crate::ir::Effects;
use crate::render::{self, Recording};
use crate::runtime::{Event, Observer, Printed, StartingGrid, TextInput};
use crate::session::{Compiled, Streams};
use crate::vm::MoveLog;

/// What messages and the page call the script.
const SCRIPT: &str = "script.spin";
/// In bytes. A page that holds more text than this is slow to lay out.
const MOST_OUTPUT: usize = 256 << 10;
const MOST_WARNINGS: usize = 10;

#[derive(Debug, Error, Diagnostic)]
enum TabMessage {
    /// `said` is the message that the command would give.
    #[error("{said}")]
    #[diagnostic(
        code(gridspin::time_limit),
        help(
            "the limit was {seconds} s: a loop may never end, or the work takes longer; Run allows the most time"
        )
    )]
    TimeLimit { said: String, seconds: f64 },

    #[error("the output is cut after its first 256 KiB")]
    #[diagnostic(severity(Advice))]
    OutputCut,

    #[error("the script makes its own grid; remove that line to move the starting grid")]
    #[diagnostic(severity(Advice))]
    UnusedGrid,
}

/// A run, as it is gathered.
struct Gathered {
    source: Arc<Source>,
    monitor: Monitor,
    output: CappedOutput,
    /// Warnings and notes, and last any error.
    messages: Vec<Error>,
    recording: Recording,
}

/// Drops what is written past [`MOST_OUTPUT`].
struct CappedOutput {
    bytes: Vec<u8>,
    is_cut: bool,
    browser: Browser,
}

/// The `RunResults` of a `ScriptJob`, which may take `seconds`.
pub fn run(job: &str, seconds: f64, browser: Browser) -> String {
    let results = match gather(job, seconds, browser) {
        Ok((gathered, tab)) => RunResults {
            output: String::from_utf8_lossy(&gathered.output.bytes).into_owned(),
            messages: gathered.messages.iter().rev().map(message).collect(),
            run: Some(gathered.recording.playback()),
            saved: lock(&tab.saved)
                .iter()
                .map(|(name, bytes)| (name.clone(), String::from_utf8_lossy(bytes).into_owned()))
                .collect(),
        },
        Err(error) => RunResults { messages: vec![message(&error)], ..RunResults::default() },
    };
    to_json(&results)
}

/// What `--html` writes for a `ScriptJob`.
pub fn page(job: &str, seconds: f64, browser: Browser) -> Result<String, String> {
    let (gathered, _) = gather(job, seconds, browser).map_err(|error| message(&error).text)?;
    Ok(render::page(&gathered.recording, &gathered.source))
}

/// What `--svg` writes for a `ScriptJob`.
pub fn svg(job: &str, seconds: f64, browser: Browser) -> Result<String, String> {
    let (gathered, _) = gather(job, seconds, browser).map_err(|error| message(&error).text)?;
    Ok(render::svg(&gathered.recording).text)
}

/// The `Decoded` file called `name`, in the encoding with this `label`. Even after an error it has a
/// text, with stand-ins for what did not fit.
pub fn decode(name: &str, bytes: Vec<u8>, label: &str) -> String {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes()).unwrap_or(UTF_8);
    let text = encoding.decode(&bytes).0.into_owned();
    let error = text::decode(name, bytes, Some(encoding)).err();
    to_json(&Decoded { text, error: error.as_ref().map(message) })
}

/// Fails only where the script cannot start.
fn gather(job: &str, seconds: f64, browser: Browser) -> Result<(Gathered, Arc<Tab>), Error> {
    let job = serde_json::from_str(job).unwrap_or_default();
    let options = read_options(&job);
    let ScriptJob { script, input, grid, grid_name, .. } = job;
    let monitor = browser.monitor(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    let opened = GridBox { name: grid_name.clone(), text: grid.clone(), options };
    let tab = Arc::new(Tab { opened: Some(opened), ..Tab::default() });
    let Compiled { mut session, program } =
        Compiled::new(tab.session(Source::new(SCRIPT, script), monitor.clone()))?;
    session.settings.move_log = MoveLog::Unobserved;
    session.settings.read_options = options;

    let output = CappedOutput { bytes: Vec::new(), is_cut: false, browser };
    let (source, recording) = (Arc::clone(session.source()), Recording::default());
    let mut gathered = Gathered { source, monitor, output, messages: Vec::new(), recording };
    // A script that loads reads the file in its own way.
    let has_start =
        !grid.trim().is_empty() && (grid_name.is_empty() || !program.written.contains(Effects::LOADS));
    let mut start = StartingGrid::None;
    if has_start {
        let name = if grid_name.is_empty() { "the starting grid" } else { &grid_name };
        let loaded = formats::read(name, grid.into(), options, &gathered.monitor)?;
        (start, gathered.messages) = (StartingGrid::Given(loaded.grid), loaded.notes);
    }
    let input = if program.first_read.is_some() { input.as_bytes() } else { &[] };
    let input = &mut TextInput::new("the input", input).in_encoding(Some(UTF_8));
    let failure = session.run(&program, Streams { input, observer: &mut gathered, start }).err();
    let failure = failure.map(|error| match gathered.monitor.check() {
        Ok(()) => error,
        Err(_) => {
            let said = error.to_string();
            error.recast(TabMessage::TimeLimit { said, seconds })
        }
    });

    let Gathered { source, monitor, output, messages, recording } = &mut gathered;
    recording.finish(session.state_mut(), source, failure.as_ref(), monitor).map_err(Error::new)?;
    let is_unused = has_start && failure.is_none() && !session.state().current.wanted_starting_grid;
    messages.extend(is_unused.then(|| Error::new(TabMessage::UnusedGrid)));
    messages.extend(output.is_cut.then(|| Error::new(TabMessage::OutputCut)));
    messages.extend(failure);
    Ok((gathered, tab))
}

fn read_options(job: &ScriptJob) -> ReadOptions {
    fn chosen<T>(word: &str, yes: T, no: T) -> Option<T> {
        [("yes", yes), ("no", no)].into_iter().find(|(name, _)| *name == word).map(|(_, choice)| choice)
    }
    ReadOptions {
        format: Format::ALL.into_iter().find(|format| format.name() == job.grid_format),
        header: chosen(&job.grid_header, Header::Yes, Header::No),
        labels: chosen(&job.grid_labels, Labels::Yes, Labels::No),
        // The page has decoded every file already, so no message may suggest an option for that.
        encoding: Some(UTF_8),
    }
}

fn message(error: &Error) -> Message {
    let has_places = error.labels().is_some_and(|mut places| places.next().is_some());
    Message {
        severity: error.severity().unwrap_or_default().into(),
        text: for_the_page(&error.to_string()),
        line: error.line_in(SCRIPT),
        help: error.help().map(|help| for_the_page(&help.to_string())),
        report: has_places.then(|| for_the_page(&error.report())),
    }
}

impl Observer for Gathered {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error> {
        let Self { output, monitor, .. } = self;
        if output.is_cut {
            return Ok(());
        }
        let start = output.bytes.len();
        let written = printed.write(None, output, monitor);
        (output.browser.print)(&String::from_utf8_lossy(&output.bytes[start..]));
        written
    }

    fn takes_bands(&self) -> bool {
        true
    }

    fn warn(&mut self, warning: Error) {
        self.messages.extend((self.messages.len() < MOST_WARNINGS).then_some(warning));
    }

    fn wants_events(&self) -> bool {
        self.recording.wants_events()
    }

    fn wants_results(&self) -> bool {
        true
    }

    fn observe(&mut self, event: Event<'_>, span: Span, board: &mut Board) -> Result<(), Error> {
        self.recording.step(event, span, board, &self.source, &self.monitor).map_err(Error::new)
    }
}

impl Write for CappedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = MOST_OUTPUT - self.bytes.len();
        self.is_cut |= bytes.len() > room;
        self.bytes.extend_from_slice(&bytes[..room.min(bytes.len())]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

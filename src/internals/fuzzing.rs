//! The ways in that `tests/fuzz` uses. They judge nothing: the oracles are there.

use std::fmt::Debug;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Source;
use crate::compile::Caching;
use crate::formats::{self, Header, Labels, ReadOptions};
use crate::grid::Format;
use crate::input::{CodeTable, Kernel};
use crate::ir::Effects;
use crate::moves::Symmetry;
use crate::runtime::{PlainOutput, Settings, TextInput};
use crate::session::{Compiled, Session, Streams};
use crate::{Error, Evaluator, Grid};

/// Like [`crate::Script`], but safe to run whatever it says: it has a time limit and touches no file.
pub struct ConfinedScript(Compiled);

impl ConfinedScript {
    /// Fails with every error that `gridspin check` would show.
    pub fn parse(text: &str, caching: Caching) -> Result<Self, Vec<Error>> {
        let mut session = Session::on_system(Source::new("script", text));
        session.caching = caching;
        match session.compile(0) {
            Ok(program) => Ok(Self(Compiled { session, program })),
            Err(errors) => Err(errors.all(session.source()).collect()),
        }
    }

    /// The warnings, and then the error if there is one. `None` if it loads a file or runs out of time.
    pub fn run(
        &self,
        evaluator: Evaluator,
        input: impl Read,
        output: &mut dyn Write,
        time_limit: Duration,
    ) -> Option<Vec<Error>> {
        if self.0.program.written.contains(Effects::LOADS) {
            return None;
        }
        let (mut session, threads) = (self.0.session.clone(), Some(NonZeroUsize::MIN));
        session.settings = Settings { evaluator, threads, skips_saves: true, ..Settings::default() };
        let mut writer = PlainOutput::new(output);
        let outcome = within(time_limit, |monitor| {
            session.monitor = monitor.clone();
            session.run(&self.0.program, Streams::new(&mut TextInput::new("input", input), &mut writer))
        })?;
        writer.warnings.extend(outcome.err());
        Some(writer.warnings)
    }
}

/// What `work` gives, unless it had to be asked to stop.
fn within<T>(time_limit: Duration, work: impl FnOnce(&Monitor) -> T) -> Option<T> {
    static LATEST: Mutex<Option<(Instant, Monitor)>> = Mutex::new(None);
    // One thread watches every run, since to start and join one for each costs more than most runs do.
    static WATCHER: Once = Once::new();
    WATCHER.call_once(|| {
        thread::spawn(|| {
            loop {
                thread::sleep(Duration::from_millis(5));
                if let Some((_, late)) = LATEST.lock().unwrap().take_if(|(end, _)| *end < Instant::now()) {
                    late.signal().stop(Stop::TimeLimit);
                }
            }
        });
    });
    let monitor = Monitor::default();
    *LATEST.lock().unwrap() = Some((Instant::now() + time_limit, monitor.clone()));
    let result = work(&monitor);
    monitor.check().is_ok().then_some(result)
}

/// `load`, with the notes on what it skipped.
pub fn load(
    path: &Path,
    format: Option<&str>,
    (has_header, has_labels): (Option<bool>, Option<bool>),
) -> Result<(Grid, Vec<Error>), Error> {
    let header = has_header.map(|has_header| if has_header { Header::Yes } else { Header::No });
    let labels = has_labels.map(|has_labels| if has_labels { Labels::Yes } else { Labels::No });
    let options = ReadOptions { format: format.and_then(Format::named), header, labels, encoding: None };
    formats::load(path, options, &Monitor::default()).map(|loaded| (loaded.grid, loaded.notes))
}

/// Runs `work` with the grid readers' fast paths for integers turned off.
pub fn without_integer_runs<T>(work: impl FnOnce() -> T) -> T {
    formats::SKIPS_INTEGER_RUNS.store(true, Relaxed);
    let result = work();
    formats::SKIPS_INTEGER_RUNS.store(false, Relaxed);
    result
}

/// `save`.
pub fn save(grid: &Grid, path: &Path, format: Option<&str>) -> Result<(), Error> {
    formats::save(grid, path, format.and_then(Format::named), &Monitor::default())
}

/// Folds codes that stand for `symmetries`, each of which is given by five bits.
pub fn fold(text: &[u8], symmetries: &[u8], kernel: Kernel) -> impl Debug + Eq + use<> {
    let symmetries = symmetries.iter().map(|bits| Symmetry::new(bits & 3, bits >> 2 & 3, bits & 16 != 0));
    CodeTable::new(symmetries.collect(), kernel).fold(text)
}

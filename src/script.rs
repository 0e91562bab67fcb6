//! Parsing and running a script from Rust.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::base::diagnostic::Error;
use crate::base::source::Source;
use crate::engine::Evaluator;
use crate::grid::Grid;
use crate::runtime::{PlainOutput, TextInput};
use crate::session::{Compiled, Session, Streams};

/// A script whose syntax and names have been checked.
#[derive(Debug)]
pub struct Script(Compiled);

/// What a run starts with. By default: no grid, an empty input, and the lazy evaluator.
///
/// ```
/// use gridspin::{Evaluator, Options, Script};
///
/// let script = Script::parse("sum", "read a in 1..9, b in 1..9; print (a + b)")?;
/// let options = Options::default().input("4 10".as_bytes()).evaluator(Evaluator::Eager);
/// let mut printed = Vec::new();
/// let outcome = script.run(options, &mut printed)?;
///
/// assert_eq!(printed, b"14\n");
/// assert_eq!(outcome.warnings.len(), 1); // 10 is outside its range
/// # Ok::<(), gridspin::Error>(())
/// ```
#[derive(Default)]
pub struct Options<'a> {
    grid: Option<Grid>,
    input: Option<Box<dyn Read + 'a>>,
    evaluator: Evaluator,
}

/// What a run leaves, besides what it printed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The final grid, if the script had one.
    pub grid: Option<Grid>,
    /// Its warnings and notes, such as those for values outside their ranges.
    pub warnings: Vec<Error>,
}

impl<'a> Options<'a> {
    /// Starts from `grid`.
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Gives `read` its input.
    #[must_use]
    pub fn input(self, input: impl Read + 'a) -> Self {
        Self { input: Some(Box::new(input)), ..self }
    }

    /// Chooses how moves are carried out.
    #[must_use]
    pub fn evaluator(self, evaluator: Evaluator) -> Self {
        Self { evaluator, ..self }
    }
}

impl Script {
    /// Parses `text`. Messages call it `name`, and `load` and `save` take that as its path.
    ///
    /// # Errors
    ///
    /// The first syntax or name error.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let mut session = Session::on_system(Source::new(name, text));
        session.settings.folder = Path::new(name).parent().map(Path::to_owned).unwrap_or_default();
        Compiled::new(session).map(Self)
    }

    /// Runs the script, and writes what the `gridspin` command would print to `output`. There is no
    /// time limit, and its `load` and `save` reach any file that this process can.
    ///
    /// # Errors
    ///
    /// Whatever stops the script, or a failure to write.
    pub fn run(&self, options: Options<'_>, output: &mut dyn Write) -> Result<Outcome, Error> {
        let mut session = self.0.session.clone();
        session.settings.evaluator = options.evaluator;
        if let Some(grid) = options.grid {
            session.set_grid(grid);
        }
        let mut input = TextInput::new("input", options.input.unwrap_or_else(|| Box::new(io::empty())));
        let mut writer = PlainOutput::new(output);
        session.run(&self.0.program, Streams::new(&mut input, &mut writer))?;
        Ok(Outcome { grid: session.into_grid().map_err(Error::new)?, warnings: writer.warnings })
    }
}

/// Programs rely on these traits, which a field deep inside could take away unnoticed.
const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    const fn crosses_panics_too<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    crosses_panics_too::<Script>();
    crosses_panics_too::<Grid>();
    crosses_threads::<Outcome>();
    crosses_threads::<Error>();
};

//! Opens the files that a run is given, and lends standard input to one of them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::arguments::Given;
use super::console::Console;
use super::error::CommandError;
use super::watch::Typed;
use crate::diagnostic::{Error, printable};
use crate::formats::{self, Loaded};
use crate::grid::Grid;
use crate::interp::TextInput;

/// What messages call standard input.
pub const STANDARD_INPUT: &str = "<stdin>";

/// Something that may read standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Script,
    Grid,
    Input,
}

impl Reader {
    const fn name(self) -> &'static str {
        match self {
            Self::Script => "the script",
            Self::Grid => "the grid",
            Self::Input => "the input of `read`",
        }
    }
}

/// Standard input, which has at most one reader.
#[derive(Debug, Default)]
pub struct StandardInput(Option<Reader>);

impl StandardInput {
    pub fn is_free(&self) -> bool {
        self.0.is_none()
    }

    pub fn claim(&mut self, second: Reader) -> Result<(), Error> {
        let Some(first) = self.0.replace(second) else { return Ok(()) };
        let help = match (first, second) {
            (Reader::Script, Reader::Script) => "`-` can be given only once",
            (Reader::Script, Reader::Grid) => "make a grid with `grid 3 4`, or pass a file as `-g FILE`",
            (Reader::Script, Reader::Input) => "pass the input as `--input FILE`",
            _ => "make a grid with `grid 3 4` or `read grid`, or pass a file as `-g FILE` or `--input FILE`",
        };
        Err(Error::new(CommandError::StandardInput { first: first.name(), second: second.name(), help }))
    }

    /// All of it, up to `limit` bytes.
    pub fn read_all(console: &Console, limit: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        Self::open(console)
            .take(limit)
            .read_to_end(&mut bytes)
            .map_err(|cause| unreadable(Path::new(STANDARD_INPUT), cause))?;
        Ok(bytes)
    }

    fn open(console: &Console) -> Box<dyn Read> {
        if io::stdin().is_terminal() {
            Box::new(Typed(console.progress().clone()))
        } else {
            Box::new(io::stdin())
        }
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::new(CommandError::Unreadable { path: printable(&path.to_string_lossy()).into_owned(), cause })
}

/// Refuses to write `what` to `path` if that is the grid, the input or the `script` of this run.
pub fn protect_sources(
    path: &Path,
    what: &'static str,
    given: &Given,
    script: Option<&Path>,
) -> Result<(), Error> {
    let Ok(target) = path.canonicalize() else { return Ok(()) };
    let sources = [
        (Reader::Script, script),
        (Reader::Grid, given.grid.as_deref()),
        (Reader::Input, given.input.as_deref()),
    ];
    match sources
        .into_iter()
        .find(|(_, source)| source.is_some_and(|source| source.canonicalize().is_ok_and(|it| it == target)))
    {
        Some((source, _)) => Err(Error::new(CommandError::WouldReplace { what, source_name: source.name() })),
        None => Ok(()),
    }
}

/// The grid that `-g` names.
pub fn given_grid(
    given: &Given,
    stdin: &mut StandardInput,
    console: &mut Console,
) -> Result<Option<Grid>, Error> {
    let Some(path) = &given.grid else { return Ok(None) };
    let loaded = if is_standard_input(path) {
        stdin.claim(Reader::Grid)?;
        formats::read(
            STANDARD_INPUT,
            StandardInput::read_all(console, u64::MAX)?,
            given.read_options(),
            console.monitor(),
        )?
    } else {
        formats::load(path, given.read_options(), console.monitor())?
    };
    Ok(Some(with_notes(loaded, console)))
}

/// The grid that is piped in, if one is.
pub fn piped_grid(
    given: &Given,
    stdin: &mut StandardInput,
    console: &mut Console,
) -> Result<Option<Grid>, Error> {
    if io::stdin().is_terminal() {
        return Ok(None);
    }
    stdin.claim(Reader::Grid)?;
    let bytes = StandardInput::read_all(console, u64::MAX)?;
    if bytes.is_empty() {
        return Ok(None);
    }
    let loaded = formats::read(STANDARD_INPUT, bytes, given.read_options(), console.monitor())?;
    Ok(Some(with_notes(loaded, console)))
}

fn with_notes(loaded: Loaded, console: &mut Console) -> Grid {
    loaded.notes.iter().for_each(|note| console.report(note));
    loaded.grid
}

/// The input for a script that `reads`, or does not.
pub fn input(
    given: &Given,
    reads: bool,
    stdin: &mut StandardInput,
    console: &Console,
) -> Result<TextInput<'static>, Error> {
    match given.input.as_deref().filter(|path| !is_standard_input(path)) {
        Some(path) => Ok(TextInput::new(
            &path.to_string_lossy(),
            File::open(path).map_err(|cause| unreadable(path, cause))?,
        )),
        None if !reads => Ok(TextInput::new(STANDARD_INPUT, io::empty())),
        None => {
            stdin.claim(Reader::Input)?;
            let open = if io::stdin().is_terminal() { TextInput::open_ended } else { TextInput::new };
            Ok(open(STANDARD_INPUT, StandardInput::open(console)))
        }
    }
}

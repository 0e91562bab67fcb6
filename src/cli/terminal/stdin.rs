//! Standard input, which is lent to one of the script, the grid and the input.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::console::Console;
use super::progress::Typed;
use crate::base::diagnostic::Error;
use crate::base::text::read_capped;
use crate::cli::error::CommandError;

/// What messages call standard input.
pub const STANDARD_INPUT: &str = "<stdin>";

/// Something that may read standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Script,
    Grid,
    Input,
    /// One that is judged.
    Program,
}

impl Reader {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Script => "the script",
            Self::Grid => "the grid",
            Self::Input => "the input of `read`",
            Self::Program => "the program",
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

    /// All of it, unless that is over `limit` bytes.
    pub fn read_all(console: &Console, limit: u64) -> io::Result<Vec<u8>> {
        read_capped(Self::open(console), 0, limit, console.monitor())
    }

    pub fn open(console: &Console) -> Box<dyn Read> {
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

//! Standard input, which is lent to one of the script, the grid and the input.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use super::console::Console;
use super::progress::Typed;
use crate::base::diagnostic::Error;
use crate::base::text::read_capped;
use crate::cli::error::CommandError;
use crate::cli::guard::{FileRole, Guard};

/// What messages call standard input.
pub const STANDARD_INPUT: &str = "<stdin>";

/// Standard input, which has at most one reader.
#[derive(Debug)]
pub struct StandardInput {
    lent_to: Option<FileRole>,
    guard: Arc<Guard>,
}

impl StandardInput {
    pub fn new(console: &Console) -> Self {
        Self { lent_to: None, guard: Arc::clone(console.guard()) }
    }

    pub fn is_free(&self) -> bool {
        self.lent_to.is_none()
    }

    pub fn claim(&mut self, second: FileRole) -> Result<(), Error> {
        let Some(first) = self.lent_to.replace(second) else {
            self.guard.note_standard_input(second);
            return Ok(());
        };
        let help = match (first, second) {
            (FileRole::Script, FileRole::Script) => "`-` can be given only once",
            (FileRole::Script, FileRole::Grid) => "make a grid with `grid 3 4`, or pass a file as `-g FILE`",
            (FileRole::Script, FileRole::Input) => "pass the input as `--input FILE`",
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

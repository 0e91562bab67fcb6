//! The plainest observer.

use std::io::Write;

use super::{Observer, Printed};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::grid::Grid;

/// Writes results as a pipe would get them, and keeps the warnings.
pub struct Writer<'a> {
    output: &'a mut dyn Write,
    /// The starting grid, until the script asks for it.
    pub start: Option<Grid>,
    pub warnings: Vec<Error>,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write, start: Option<Grid>) -> Self {
        Self { output, start, warnings: Vec::new() }
    }
}

impl Observer for Writer<'_> {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error> {
        printed.write(None, self.output, &Monitor::default())
    }

    fn takes_bands(&self) -> bool {
        true
    }

    fn warn(&mut self, warning: Error) {
        self.warnings.push(warning);
    }

    fn has_starting_grid(&self) -> bool {
        self.start.is_some()
    }

    fn starting_grid(&mut self) -> Result<Option<Grid>, Error> {
        Ok(self.start.take())
    }
}

//! Tests of the module as its callers use it, and what they share.

mod errors;
mod pasted;
mod printing;
mod properties;
mod reading;
mod saving;

use super::{Header, Labels, Loaded, ReadOptions, read};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::grid::{Format, Grid, Shape, Value};

/// A file that is never written to disk, and the options it is loaded with.
#[derive(Clone, Copy, Debug)]
struct File {
    name: &'static str,
    format: Option<Format>,
    header: Option<Header>,
    labels: Option<Labels>,
}

const TXT: File = File::named("grid.txt");
const CSV: File = File::named("grid.csv");
const TSV: File = File::named("grid.tsv");
const JSON: File = File::named("grid.json");

impl File {
    const fn named(name: &'static str) -> Self {
        Self { name, format: None, header: None, labels: None }
    }

    fn read_as(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    fn with_header(self, header: Header) -> Self {
        Self { header: Some(header), ..self }
    }

    fn with_labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    fn load(self, contents: impl AsRef<[u8]>) -> Result<Loaded, Error> {
        let options =
            ReadOptions { format: self.format, header: self.header, labels: self.labels, encoding: None };
        read(self.name, contents.as_ref().to_vec(), options, &Monitor::default())
    }

    /// The cells as `1 "a" / 2 "b"`, or else the report.
    fn cells(self, contents: impl AsRef<[u8]>) -> String {
        self.load(contents).map_or_else(|error| error.report(), |loaded| shown(&loaded.grid))
    }
}

fn shown(grid: &Grid) -> String {
    let spelled = |value| match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
    };
    let cells: Vec<String> = grid.values().map(spelled).collect();
    cells.chunks(grid.cols()).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

fn grid_of(cols: usize, values: &[Value<'_>]) -> Grid {
    Grid::of_values(Shape::new(values.len() / cols, cols), values.iter().copied())
}

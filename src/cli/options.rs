//! The options that several commands have in common, and the settings that they come to.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use super::host::GuardedSystem;
use super::terminal::console::Console;
use crate::base::source::Source;
use crate::base::text::Encoding;
use crate::engine::Evaluator;
use crate::formats::{Header, Labels, ReadOptions};
use crate::grid::Format;
use crate::runtime::Settings;
use crate::session::Session;
use crate::syntax::is_name;

#[derive(Debug, Default, PartialEq, Args)]
pub struct ScriptChoice {
    /// The script; `-` is standard input
    pub file: Option<PathBuf>,

    /// Run this text; each -e is one more line
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "TEXT",
        conflicts_with = "file",
        allow_hyphen_values = true
    )]
    pub lines: Vec<String>,
}

#[derive(Debug, Args)]
pub struct ProblemChoice {
    /// The name of a built-in problem, or the path of a script that reads
    pub problem: PathBuf,
    #[command(flatten)]
    pub defines: Defines,

    /// The encoding of inputs, source files and grid files, such as cp949 [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct Defines {
    /// Define a name; of two with the same name, the last counts
    #[arg(short = 'D', long = "define", value_name = "NAME=NUMBER", value_parser = definition)]
    pub names: Vec<(String, i64)>,
}

/// What a script is given to work on.
#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct InputOptions {
    /// The starting grid; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    pub grid: Option<PathBuf>,

    /// How to read the starting grid [default: by its extension, then its content]
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    pub grid_format: Option<Format>,

    /// Whether a grid file's first line is a header
    #[arg(long, value_parser = yes_or_no(Header::Yes, Header::No), ignore_case = true, value_name = "yes|no", hide_possible_values = true)]
    pub header: Option<Header>,

    /// Whether a grid file's first row and first column are labels, to drop
    #[arg(long, value_parser = yes_or_no(Labels::Yes, Labels::No), ignore_case = true, value_name = "yes|no", hide_possible_values = true)]
    pub labels: Option<Labels>,

    /// What `read` reads [default: standard input]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// The encoding of grid files and the input, such as cp949 [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,

    /// Make a value outside its range an error
    #[arg(long)]
    pub strict: bool,

    #[command(flatten)]
    pub defines: Defines,

    /// Threads for searches [default: every core]
    #[arg(long, value_name = "N", value_parser = count)]
    pub threads: Option<NonZeroUsize>,

    /// The memory that a search may take [default: 672]
    #[arg(long, value_name = "MIB", value_parser = count)]
    pub search_memory: Option<NonZeroUsize>,

    /// Stop after this long; a search reports what it has so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub inputs: InputOptions,

    /// How to print grids
    #[arg(long, value_parser = format(), ignore_case = true)]
    pub format: Option<Format>,

    /// Show each move and the grid after it, on standard error
    #[arg(long)]
    pub trace: bool,

    /// Write a page that animates the run
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = page_path())]
    pub html: Option<PathBuf>,

    /// Write a picture of the run's frames, side by side
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = page_path())]
    pub svg: Option<PathBuf>,

    /// Use the plain reference evaluator; the output is the same
    #[arg(long)]
    pub eager: bool,

    /// Report moves, rebuilds, search nodes and time, on standard error
    #[arg(long)]
    pub stats: bool,
}

impl Defines {
    /// A session on `source` in which these names are defined.
    pub fn session(&self, source: Source, console: &Console) -> Session {
        let host = GuardedSystem::new(Arc::clone(console.guard()));
        let mut session = Session::new(source, Arc::new(host), console.monitor().clone());
        for (index, (name, value)) in self.names.iter().enumerate() {
            if self.names[index + 1..].iter().all(|(later, _)| later != name) {
                session.define(name, *value);
            }
        }
        session
    }
}

impl InputOptions {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            format: self.grid_format,
            header: self.header,
            labels: self.labels,
            encoding: self.encoding,
        }
    }

    /// The settings that these options ask for, for a script whose paths start at `folder`.
    pub fn settings(&self, folder: &Path) -> Settings {
        Settings {
            threads: self.threads,
            search_memory: self.search_memory.map(|mebibytes| mebibytes.get().saturating_mul(1 << 20)),
            strict: self.strict,
            read_options: self.read_options(),
            folder: folder.to_owned(),
            ..Settings::default()
        }
    }
}

impl RunOptions {
    pub fn settings(&self, folder: &Path) -> Settings {
        Settings {
            evaluator: if self.eager { Evaluator::Eager } else { Evaluator::Lazy },
            ..self.inputs.settings(folder)
        }
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("it is not a format"))
}

/// A label of the WHATWG standard, or a code page of Windows: `949`, `cp949`, `ms949`, `windows-949`.
pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let code_page = || {
        let name = name.to_ascii_lowercase();
        let number = ["cp", "ms", "windows"].iter().find_map(|prefix| name.strip_prefix(prefix));
        codepage::to_encoding_no_replacement(number.unwrap_or(&name).trim_start_matches('-').parse().ok()?)
    };
    Encoding::for_label_no_replacement(name.as_bytes()).or_else(code_page).ok_or(
        "gridspin reads no such encoding; some that it does are cp949, cp1252, shift_jis, gbk and utf-16le",
    )
}

fn page_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" { Err("a page or a picture needs a file") } else { Ok(path) }
    })
}

pub fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, at least 1")
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "give a whole number from 0 to 2^64 - 1")
}

fn yes_or_no<T: Copy + Send + Sync + 'static>(yes: T, no: T) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(["yes", "no"])
        .map(move |word| if word.eq_ignore_ascii_case("yes") { yes } else { no })
}

fn definition(text: &str) -> Result<(String, i64), &'static str> {
    let (name, number) = text.split_once('=').ok_or("write it as `n=5`")?;
    if !is_name(name.trim()) {
        return Err("a name is a word that is not reserved");
    }
    let number = number.trim().replace('_', "").parse().map_err(|_| "the value must be a 64-bit integer")?;
    Ok((name.trim().to_owned(), number))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds > 0.0)
        .ok_or("give a positive number of seconds")?;
    Ok(Duration::from_secs_f64(seconds.min(A_YEAR)))
}

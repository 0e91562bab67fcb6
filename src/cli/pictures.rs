//! The files of `--html` and `--svg`.

use std::path::Path;

use super::inputs;
use super::options::RunOptions;
use super::terminal::console::Console;
use crate::base::diagnostic::{Error, printable};
use crate::base::source::Source;
use crate::render::{Recording, page, svg};

/// The files that `options` ask for, each with what messages call it.
fn wanted(options: &RunOptions) -> impl Iterator<Item = (&Path, &'static str)> {
    let files = [(&options.html, "the page"), (&options.svg, "the picture")];
    files.into_iter().filter_map(|(path, name)| Some((path.as_deref()?, name)))
}

/// An empty recording if any file is asked for, and none would replace what the run reads.
pub fn recording(options: &RunOptions, source: &Source) -> Result<Option<Recording>, Error> {
    for (path, name) in wanted(options) {
        inputs::protect_sources(path, name, &options.inputs, Some(Path::new(&source.name)))?;
    }
    Ok(wanted(options).next().map(|_| Recording::default()))
}

pub fn write(
    recording: &Recording,
    options: &RunOptions,
    source: &Source,
    console: &mut Console,
) -> Result<(), Error> {
    let mut write = |path: &Path, text: String, name: &str, is_partial: bool| {
        console.write_file(path, text.as_bytes())?;
        if is_partial {
            console.note(format!("the run is too large for {name}, which shows part of it and says so"));
        }
        Ok(())
    };
    if let Some(path) = &options.html {
        write(path, page(recording, source), "the page", recording.is_partial())?;
    }
    if let Some(path) = &options.svg {
        let picture = svg(recording);
        write(path, picture.text, "the picture", picture.is_partial)?;
    }
    Ok(())
}

/// For a run that failed before it could be drawn, lest an old file be taken for its own.
pub fn note_unwritten(options: &RunOptions, console: &mut Console) {
    for (path, name) in wanted(options) {
        let shown = printable(&path.to_string_lossy()).into_owned();
        let old = if path.is_file() { format!("; `{shown}` is as it was") } else { String::new() };
        console.note(format!("no {} was written{old}", name.trim_start_matches("the ")));
    }
}

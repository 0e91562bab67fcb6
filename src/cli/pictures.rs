//! The files of `--html` and `--svg`.

use std::path::Path;

use super::guard::{FileRole, Guard};
use super::options::RunOptions;
use super::terminal::console::Console;
use crate::base::diagnostic::{Error, printable};
use crate::base::source::Source;
use crate::render::{Recording, page, svg};

/// The files that `options` ask for.
fn wanted(options: &RunOptions) -> impl Iterator<Item = (&Path, FileRole)> {
    let files = [(&options.html, FileRole::Page), (&options.svg, FileRole::Picture)];
    files.into_iter().filter_map(|(path, role)| Some((path.as_deref()?, role)))
}

pub fn is_any_wanted(options: &RunOptions) -> bool {
    wanted(options).next().is_some()
}

pub fn claim(options: &RunOptions, guard: &Guard) -> Result<(), Error> {
    wanted(options).try_for_each(|(path, role)| guard.claim(path, role))
}

pub fn write(
    recording: &Recording,
    options: &RunOptions,
    source: &Source,
    console: &mut Console,
) -> Result<(), Error> {
    let mut write = |path: &Path, text: String, role: FileRole, is_partial: bool| {
        console.write_file(path, role, text.as_bytes())?;
        if is_partial {
            console.note(format!(
                "the run is too large for {}, which shows part of it and says so",
                role.name()
            ));
        }
        Ok(())
    };
    if let Some(path) = &options.html {
        write(path, page(recording, source), FileRole::Page, recording.is_partial())?;
    }
    if let Some(path) = &options.svg {
        let picture = svg(recording);
        write(path, picture.text, FileRole::Picture, picture.is_partial)?;
    }
    Ok(())
}

/// For a run that failed before it could be drawn, lest an old file be taken for its own.
pub fn note_unwritten(options: &RunOptions, console: &mut Console) {
    for (path, role) in wanted(options) {
        let shown = printable(&path.to_string_lossy()).into_owned();
        let old = if path.is_file() { format!("; `{shown}` is as it was") } else { String::new() };
        console.note(format!("no {} was written{old}", role.name().trim_start_matches("the ")));
    }
}

//! A cell that a script only moves comes out as it went in, and a file keeps what it had around its cells.

#[path = "../common/mod.rs"]
mod common;

mod edges;
mod first_lines;
mod margins;
mod old_files;
mod round_trip;
mod spelling;

use std::fs;

use common::{Ran, gridspin_in};
use tempfile::tempdir;

/// Runs `script` on the grid file `name`, and gives what the file holds afterwards too.
fn run(name: &str, contents: &str, script: &str, options: &[&str]) -> (Ran, String) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    let ran = gridspin_in(folder.path(), &[&["-g", name, "-e", script], options].concat(), "");
    (ran, fs::read_to_string(path).unwrap())
}

/// Asserts that the file loads as the one-line JSON `cells`, with one note for each of `notes`, which has those words.
#[track_caller]
fn assert_loads(name: &str, contents: &str, options: &[&str], cells: &str, notes: &[&str]) {
    let (ran, _) = run(name, contents, "print as json", options);
    assert_eq!(ran.output.replace("\n ", "").trim_end(), cells, "{contents:?}\n{ran}");
    let said = Vec::from_iter(ran.errors.lines());
    let agrees = said.len() == notes.len() && notes.iter().all(|words| ran.errors.contains(words));
    assert!(agrees, "{contents:?}\n{ran}");
}

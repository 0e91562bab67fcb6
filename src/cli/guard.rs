//! Decides what a writer may replace. Every file that the command line or a script names for
//! writing is claimed here first.
//!
//! - In one run a file has one role. So a picture never replaces a grid that was loaded, or the page,
//!   while `save` may replace that grid, and `fmt` its script.
//! - A file that the run has not touched is taken for what its name and its first bytes say. Only a
//!   script replaces a script, nothing replaces a program, and a page, a picture or an archive does
//!   not replace a file of another type.
//! - A stream is added to and not replaced, so anything may go there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use miette::Diagnostic;
use same_file::Handle;
use thiserror::Error;

use crate::base::diagnostic::{Error, printable};
use crate::formats::is_stream;

/// Of source files: those that `judge` builds, and others that a class hands in.
const PROGRAM_EXTENSIONS: [&str; 27] = [
    "c", "c++", "cc", "cjs", "cpp", "cs", "cxx", "go", "h", "hpp", "hs", "ipynb", "java", "jl", "js", "kt",
    "lua", "mjs", "php", "py", "r", "rb", "rs", "scala", "sh", "swift", "ts",
];

/// What a file is to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Script,
    /// A script that is read for its inputs and answers, and that no REPL session includes.
    Problem,
    /// One that is judged or exported.
    Program,
    Grid,
    Input,
    Answer,
    Page,
    Picture,
    FailingInput,
    Report,
    Archive,
    /// An input or an answer that `gen` writes.
    Test,
}

impl FileRole {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Script => "the script",
            Self::Problem => "the problem's script",
            Self::Program => "the program",
            Self::Grid => "the grid",
            Self::Input => "the input of `read`",
            Self::Answer => "the answer",
            Self::Page => "the page",
            Self::Picture => "the picture",
            Self::FailingInput => "the failing input",
            Self::Report => "the report",
            Self::Archive => "the archive",
            Self::Test => "the test",
        }
    }

    /// The extensions and the first bytes that tell an earlier one, for a role with a file type of its own.
    const fn file_type(self) -> Option<(&'static [&'static str], &'static [u8])> {
        match self {
            Self::Page => Some((&["html", "htm"], b"<!doctype html>")),
            Self::Picture => Some((&["svg"], b"<svg ")),
            Self::Archive => Some((&["zip", "kpp"], b"PK\x03\x04")),
            _ => None,
        }
    }
}

#[derive(Debug, Error, Diagnostic)]
pub enum WriteRefusal {
    #[error("writing {} to `{path}` would replace {victim}", role.name())]
    #[diagnostic(code(gridspin::usage::would_replace), help("give it a file name of its own"))]
    WouldReplace { role: FileRole, path: String, victim: &'static str },

    #[error("writing the tests would replace `{path}`, which has other contents; nothing was written")]
    #[diagnostic(
        code(gridspin::usage::would_replace),
        help("choose another folder, or pass `--force` to replace the tests in this one")
    )]
    OtherTest { path: String },
}

impl WriteRefusal {
    /// Whether the path came from the command line, and not from a `save`.
    pub fn is_wrong_usage(&self) -> bool {
        !matches!(self, Self::WouldReplace { role: FileRole::Grid, .. })
    }
}

/// The files that a run has read or claimed.
#[derive(Debug, Default)]
pub struct Guard(Mutex<KnownFiles>);

/// Files are kept by path, since a replaced file's number is soon given to another.
#[derive(Debug, Default)]
struct KnownFiles {
    by_role: BTreeMap<FileRole, BTreeSet<PathBuf>>,
    claimed: BTreeSet<PathBuf>,
    /// Standard input may be a file too.
    standard_input: Option<FileRole>,
}

impl Guard {
    pub fn note_read(&self, path: &Path, role: FileRole) {
        if path.is_file() {
            self.known().by_role.entry(role).or_default().insert(resolved(path));
        }
    }

    pub fn note_standard_input(&self, role: FileRole) {
        self.known().standard_input = Some(role);
    }

    /// Refuses `path`, or keeps it for `role`. Claim a path early, so that no long run ends in a
    /// refusal, and again just before the write, since the run may have read it meanwhile.
    pub fn claim(&self, path: &Path, role: FileRole) -> Result<(), Error> {
        if is_stream(path) {
            return Ok(());
        }
        let (mut known, place) = (self.known(), resolved(path));
        let victim = match known.other_role(&place, role) {
            Some(other) => Some(other.name()),
            None if known.claimed.contains(&place) => None,
            // A link's name and its target's both count.
            None => [path, &place].into_iter().find_map(|name| unlike(name, role)),
        };
        if let Some(victim) = victim {
            return Err(Error::new(WriteRefusal::WouldReplace { role, path: shown(path), victim }));
        }
        known.by_role.entry(role).or_default().insert(place.clone());
        known.claimed.insert(place);
        Ok(())
    }

    /// [`Self::claim`] for a test. Nothing tells a handmade one from a generated one, so only the same
    /// bytes may be there.
    pub fn claim_test(&self, path: &Path, contents: &[u8], is_forced: bool) -> Result<(), Error> {
        self.claim(path, FileRole::Test)?;
        if is_forced
            || !path.is_file()
            || start_of(path, contents.len() + 1).is_some_and(|old| old == contents)
        {
            return Ok(());
        }
        Err(Error::new(WriteRefusal::OtherTest { path: shown(path) }))
    }

    fn known(&self) -> MutexGuard<'_, KnownFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl KnownFiles {
    /// A role other than `role` that the file at `place` has, under any of its names.
    fn other_role(&self, place: &Path, role: FileRole) -> Option<FileRole> {
        // To open a pipe would wait for its other end.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let file = handle(place);
        let is_it = |other: &PathBuf| other == place || file.is_some() && handle(other) == file;
        let named = self.by_role.iter().find(|(other, paths)| **other != role && paths.iter().any(is_it));
        let piped = self
            .standard_input
            .filter(|other| *other != role && file.is_some() && Handle::stdin().ok() == file);
        named.map(|(other, _)| *other).or(piped)
    }
}

/// What the file at `path` seems to be, if that is something that `role` must not replace.
fn unlike(path: &Path, role: FileRole) -> Option<&'static str> {
    let start = start_of(path, 128).filter(|start| !start.is_empty())?;
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_ascii_lowercase());
    let is_one_of = |extensions: &[&str]| extension.as_deref().is_some_and(|it| extensions.contains(&it));
    // A map of characters may start with `#!` too, but hardly with a path after it.
    let runs_itself = [&b"#!/usr/"[..], b"#!/bin/", b"#! /"].iter().any(|line| start.starts_with(line));
    let names_gridspin = runs_itself && String::from_utf8_lossy(&start).contains("gridspin");
    if is_one_of(&["spin"]) || names_gridspin {
        return (role != FileRole::Script).then_some("a script");
    }
    if is_one_of(&PROGRAM_EXTENSIONS) || runs_itself || start.starts_with(b"\x7fELF") || is_one_of(&["exe"]) {
        return Some("a program");
    }
    let (extensions, first_bytes) = role.file_type()?;
    (extension.is_some() && !is_one_of(extensions) && !start.starts_with(first_bytes))
        .then_some("a file of another type")
}

/// Up to `length` bytes of the file at `path`.
fn start_of(path: &Path, length: usize) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(length as u64).read_to_end(&mut start).ok()?;
    Some(start)
}

/// One spelling for all the paths that lead to a place, whether or not a file is there yet.
fn resolved(path: &Path) -> PathBuf {
    let in_its_folder =
        || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

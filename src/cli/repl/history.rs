//! The lines of past sessions.

use std::path::PathBuf;
use std::{env, fs};

use etcetera::BaseStrategy;
use rustyline::Editor;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;

use super::editor::Assistant;
use crate::base::diagnostic::printable;
use crate::cli::terminal::console::Console;

pub const MOST_ENTRIES: usize = 10_000;

/// The history file, for as long as it works. A session goes on without one.
pub struct History(Option<PathBuf>);

impl History {
    pub fn load(editor: &mut Editor<Assistant, FileHistory>, console: &mut Console) -> Self {
        let usual =
            || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("gridspin").join("history"));
        let path = env::var_os("GRIDSPIN_HISTORY").map(PathBuf::from).or_else(usual);
        let mut history = Self(path.filter(|path| !path.as_os_str().is_empty()));
        history.attempt(console, |path| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            if path.exists() { editor.load_history(path) } else { Ok(()) }
        });
        history
    }

    /// Appends at once, and never rewrites from memory, so that sessions side by side keep each
    /// other's lines.
    pub fn add(&mut self, text: &str, editor: &mut Editor<Assistant, FileHistory>, console: &mut Console) {
        if !text.trim().is_empty() && editor.add_history_entry(text).unwrap_or(false) {
            self.attempt(console, |path| editor.append_history(path));
        }
    }

    fn attempt(&mut self, console: &mut Console, action: impl FnOnce(&PathBuf) -> Result<(), ReadlineError>) {
        if let Some(path) = &self.0
            && let Err(error) = action(path)
        {
            console.note(format!("history is not kept in {}: {error}", printable(&path.to_string_lossy())));
            self.0 = None;
        }
    }
}

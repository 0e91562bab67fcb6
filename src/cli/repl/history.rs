//! The lines of past sessions.
//!
//! The file is in rustyline's format, but rustyline does not write it: it empties the file before it
//! fills it again, and gives up at a byte that is not UTF-8. Here an entry is only ever appended.

use std::env;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use rustyline::history::FileHistory;
use rustyline::{Editor, Helper};

use crate::base::diagnostic::printable;
use crate::base::monitor::Monitor;
use crate::cli::terminal::console::Console;
use crate::formats::write_file;

pub const MOST_ENTRIES: usize = 10_000;
/// The first line. In a file that has it, line ends and backslashes in an entry are escaped.
const VERSION: &str = "#V2\n";

/// The history file, for as long as it works. A session goes on without one.
pub struct History(Option<PathBuf>);

impl History {
    pub fn load(editor: &mut Editor<impl Helper, FileHistory>, console: &mut Console) -> Self {
        let usual =
            || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("gridspin").join("history"));
        let path = env::var_os("GRIDSPIN_HISTORY").map(PathBuf::from).or_else(usual);
        let mut history = Self(path.filter(|path| !path.as_os_str().is_empty()));
        history.attempt(console, |path| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            if !path.is_file() {
                return Ok(());
            }
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.lock_shared()?;
            file.read_to_end(&mut bytes)?;
            drop(file);
            let text = String::from_utf8_lossy(&bytes);
            let entries = entries_in(&text);
            let recent = &entries[entries.len().saturating_sub(MOST_ENTRIES)..];
            recent.iter().try_for_each(|entry| editor.add_history_entry(entry).map(drop))?;
            if entries.len() > 2 * MOST_ENTRIES
                || text.lines().next().is_some_and(|first| first != VERSION.trim_end())
            {
                let lines: String = recent.iter().map(|entry| line_of(entry)).collect();
                write_file(path, (VERSION.to_owned() + &lines).as_bytes(), &Monitor::default())?;
            }
            Ok(())
        });
        history
    }

    /// Appends at once, so that sessions side by side keep each other's lines.
    pub fn add(&mut self, text: &str, editor: &mut Editor<impl Helper, FileHistory>, console: &mut Console) {
        if !text.trim().is_empty() && editor.add_history_entry(text).unwrap_or(false) {
            self.attempt(console, |path| Ok(append(path, text)?));
        }
    }

    fn attempt(&mut self, console: &mut Console, action: impl FnOnce(&Path) -> Result<(), Box<dyn Error>>) {
        if let Some(path) = &self.0
            && let Err(error) = action(path)
        {
            console.note(format!("history is not kept in {}: {error}", printable(&path.to_string_lossy())));
            self.0 = None;
        }
    }
}

fn entries_in(text: &str) -> Vec<String> {
    let mut lines = text.lines().filter(|line| !line.is_empty()).peekable();
    let is_escaped = lines.next_if_eq(&VERSION.trim_end()).is_some();
    let unescaped =
        |line: &str| Vec::from_iter(line.split("\\\\").map(|part| part.replace("\\n", "\n"))).join("\\");
    lines.map(|line| if is_escaped { unescaped(line) } else { line.to_owned() }).collect()
}

fn line_of(entry: &str) -> String {
    entry.replace('\\', "\\\\").replace('\n', "\\n") + "\n"
}

/// Adds the whole entry, or nothing.
fn append(path: &Path, entry: &str) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).write(true).create(true).open(path)?;
    file.lock()?;
    let (length, mut last) = (file.metadata()?.len(), Vec::new());
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_to_end(&mut last)?;
    }
    let before = match last.as_slice() {
        [] => VERSION,
        [.., b'\n'] => "",
        _ => "\n",
    };
    file.write_all((before.to_owned() + &line_of(entry)).as_bytes())
        .inspect_err(|_| drop(file.set_len(length)))
}

#[cfg(test)]
mod tests {
    use rustyline::history::History as _;

    use super::*;

    #[test]
    fn the_format_is_that_of_rustyline() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, theirs) = (folder.path().join("ours"), folder.path().join("theirs"));
        let (entries, mut history) = (["turn", "{\n flip\n}", r#"print "a\n\\n\"#], FileHistory::new());
        for entry in entries {
            append(&ours, entry).unwrap();
            history.add(entry).unwrap();
        }
        history.save(&theirs).unwrap();
        let text = fs::read_to_string(theirs).unwrap();
        assert_eq!(fs::read_to_string(ours).unwrap(), text);
        assert_eq!(entries_in(&text), entries);
    }
}

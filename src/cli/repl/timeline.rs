//! Where a session is, where it has been, and where it can go back to.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::base::source::Span;
use crate::session::{Checkpoint, Session};

/// Past this many bytes or steps, the oldest steps can no longer be undone. The latest always can.
const UNDO_BUDGET: usize = 256 << 20;
const MOST_UNDOS: usize = 1000;

/// What an entry changes outside the session.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// How many bytes of `--input` have been read.
    pub input_read: usize,
    /// The last entry that led here.
    entry: Option<usize>,
}

/// An entry that succeeded.
pub struct Entry {
    /// Its text, in the session's source.
    pub span: Span,
    /// What its paths are relative to.
    pub folder: PathBuf,
    previous: Option<usize>,
}

/// One change, with how things stand on its other side.
struct Revision {
    checkpoint: Checkpoint,
    progress: Progress,
    entry: Span,
}

impl Revision {
    /// Goes to the other side, and returns the way back.
    fn cross(self, session: &mut Session, now: &mut Progress) -> Self {
        Self {
            checkpoint: session.roll_back(self.checkpoint),
            progress: std::mem::replace(now, self.progress),
            ..self
        }
    }
}

#[derive(Default)]
pub struct Timeline {
    pub now: Progress,
    /// Every entry that ever succeeded, undone ones too. Those that led to now are a chain through them.
    entries: Vec<Entry>,
    past: VecDeque<Revision>,
    future: Vec<Revision>,
}

impl Timeline {
    /// Adds an entry to what led to now.
    pub fn record(&mut self, span: Span, folder: &Path) {
        let previous = self.now.entry.replace(self.entries.len());
        self.entries.push(Entry { span, folder: folder.to_owned(), previous });
    }

    /// Notes that `entry` has changed the session from `before`.
    pub fn advance(&mut self, before: Checkpoint, entry: Span) {
        self.future.clear();
        self.past.push_back(Revision { checkpoint: before, progress: self.now, entry });
        let mut bytes = 0;
        let affordable = self.past.iter().rev().take(MOST_UNDOS).take_while(|revision| {
            bytes += revision.checkpoint.size();
            bytes <= UNDO_BUDGET
        });
        let kept = affordable.count().max(1);
        self.past.drain(..self.past.len() - kept);
    }

    /// Returns the entry that was undone.
    pub fn undo(&mut self, session: &mut Session) -> Option<Span> {
        let revision = self.past.pop_back()?.cross(session, &mut self.now);
        self.future.push(revision);
        self.future.last().map(|revision| revision.entry)
    }

    /// Returns the entry that was done again.
    pub fn redo(&mut self, session: &mut Session) -> Option<Span> {
        let revision = self.future.pop()?.cross(session, &mut self.now);
        self.past.push_back(revision);
        self.past.back().map(|revision| revision.entry)
    }

    /// The entries that led to now, oldest first.
    pub fn entries(&self) -> Vec<&Entry> {
        let entry = |index: Option<usize>| index.map(|index| &self.entries[index]);
        let mut entries: Vec<&Entry> =
            std::iter::successors(entry(self.now.entry), |later| entry(later.previous)).collect();
        entries.reverse();
        entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::Source;

    #[test]
    fn only_so_many_steps_are_kept_and_they_are_the_latest() {
        let (mut timeline, mut session) = (Timeline::default(), Session::on_system(Source::new("", "")));
        for step in 1..=MOST_UNDOS + 5 {
            timeline.advance(Checkpoint::default(), Span::default());
            timeline.now.input_read = step;
        }
        assert_eq!(std::iter::from_fn(|| timeline.undo(&mut session)).count(), MOST_UNDOS);
        assert_eq!(timeline.now.input_read, 5);
    }
}

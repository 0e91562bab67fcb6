//! Where a session is, where it has been, and where it can go back to.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::base::memory::room_for;
use crate::base::monitor::Stop;
use crate::engine::{Plan, Target};
use crate::grid::Cell;
use crate::runtime::State;
use crate::syntax::{Names, Span};

/// Past this many bytes or steps, the oldest steps can no longer be undone. The latest always can.
const UNDO_BUDGET: usize = 256 << 20;
const MOST_UNDOS: usize = 1000;

/// Everything that an entry can change.
#[derive(Clone, Default)]
pub struct Moment {
    pub names: Names,
    pub state: State,
    /// How many bytes of `--input` have been read.
    pub input_read: usize,
    /// Whether the last entry ended in an `if` that an `else` may still follow.
    pub awaits_else: bool,
    /// The last entry that led here.
    entry: Option<usize>,
}

impl Moment {
    pub fn try_clone(&self) -> Result<Self, Stop> {
        // Cloning would end the process where this only fails.
        room_for::<u8>(self.size())?;
        Ok(self.clone())
    }

    fn size(&self) -> usize {
        const BYTES_PER_NAME: usize = 128;
        let board = self.state.board.as_ref();
        self.names.definitions() * BYTES_PER_NAME
            + board.map_or(0, |board| {
                board.shape().area() * size_of::<Cell>() + board.log.as_ref().map_or(0, Plan::size)
            })
    }
}

/// An entry that succeeded.
pub struct Entry {
    /// Its text, in the session's source.
    pub span: Span,
    /// What its paths are relative to.
    pub folder: PathBuf,
    previous: Option<usize>,
}

/// One change, with the moment on its other side.
struct Step {
    moment: Moment,
    entry: Span,
}

pub struct Timeline {
    pub now: Moment,
    /// Every entry that ever succeeded, undone ones too. Each moment's are a chain through them.
    entries: Vec<Entry>,
    past: VecDeque<Step>,
    future: Vec<Step>,
}

impl Timeline {
    pub fn starting_at(now: Moment) -> Self {
        Self { now, entries: Vec::new(), past: VecDeque::new(), future: Vec::new() }
    }

    /// Adds an entry to what led to now.
    pub fn record(&mut self, span: Span, folder: &Path) {
        let previous = self.now.entry.replace(self.entries.len());
        self.entries.push(Entry { span, folder: folder.to_owned(), previous });
    }

    /// Makes `next` the present, by the change that `entry` made.
    pub fn advance(&mut self, next: Moment, entry: Span) {
        self.future.clear();
        self.past.push_back(Step { moment: std::mem::replace(&mut self.now, next), entry });
        let mut bytes = 0;
        let affordable = self.past.iter().rev().take(MOST_UNDOS).take_while(|step| {
            bytes += step.moment.size();
            bytes <= UNDO_BUDGET
        });
        let kept = affordable.count().max(1);
        self.past.drain(..self.past.len() - kept);
    }

    /// Returns the entry that was undone.
    pub fn undo(&mut self) -> Option<Span> {
        let mut step = self.past.pop_back()?;
        std::mem::swap(&mut step.moment, &mut self.now);
        self.future.push(step);
        self.future.last().map(|step| step.entry)
    }

    /// Returns the entry that was done again.
    pub fn redo(&mut self) -> Option<Span> {
        let mut step = self.future.pop()?;
        std::mem::swap(&mut step.moment, &mut self.now);
        self.past.push_back(step);
        self.past.back().map(|step| step.entry)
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

    #[test]
    fn only_so_many_steps_are_kept_and_they_are_the_latest() {
        let mut timeline = Timeline::starting_at(Moment::default());
        for step in 1..=MOST_UNDOS + 5 {
            timeline.advance(Moment { input_read: step, ..Moment::default() }, Span::default());
        }
        assert_eq!(std::iter::from_fn(|| timeline.undo()).count(), MOST_UNDOS);
        assert_eq!(timeline.now.input_read, 5);
    }
}

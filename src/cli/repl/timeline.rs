//! Where a session is, where it has been, and where it can go back to.
//!
//! A checkpoint after each entry would cost a copy of the grid and the names, which is far more than
//! most entries do. So a moment is a checkpoint and the few quick entries since, which are run again,
//! in silence, if the session has to go back there.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::runtime::{PlainOutput, TextInput};
use crate::session::{Checkpoint, Session, Streams};

/// Past this many bytes or steps, the oldest steps can no longer be undone. The latest always can.
const UNDO_BUDGET: usize = 256 << 20;
const MOST_UNDOS: usize = 1000;

/// An entry that succeeded.
pub struct PastEntry {
    /// Its text, in the session's source.
    pub span: Span,
    /// What its paths are relative to.
    pub folder: PathBuf,
    /// Whether it changed the grid or the names, and so is a step to undo.
    pub is_change: bool,
    /// Whether it has a `stop`, which ends only the entry.
    pub may_stop: bool,
    /// Where its `check` starts, in the session's source.
    pub check_start: Option<usize>,
    /// How many bytes of `--input` had been read after it.
    pub input_read: usize,
    /// How long it takes to run again. `None` if it must not be, since it used files or the input.
    pub repeat_time: Option<Duration>,
}

#[derive(Clone)]
struct Moment {
    checkpoint: Rc<Checkpoint>,
    /// The last entry that led here.
    entry: Option<usize>,
    /// How many of those entries came after the checkpoint, and how long they take.
    repeats: usize,
    repeat_time: Duration,
}

pub struct Timeline {
    /// Before any entry: the grid of `-g` and the names of `-D`.
    beginning: Moment,
    now: Moment,
    /// Every entry that ever succeeded, undone ones too, with the one before it.
    entries: Vec<(PastEntry, Option<usize>)>,
    /// Each change, with the moment on its other side.
    past: VecDeque<(Span, Moment)>,
    future: Vec<(Span, Moment)>,
}

impl Timeline {
    pub fn new(beginning: Checkpoint) -> Self {
        let now =
            Moment { checkpoint: Rc::new(beginning), entry: None, repeats: 0, repeat_time: Duration::ZERO };
        Self { beginning: now.clone(), now, entries: Vec::new(), past: VecDeque::new(), future: Vec::new() }
    }

    pub fn beginning(&self) -> &Checkpoint {
        &self.beginning.checkpoint
    }

    /// The entries that led to now, latest first.
    pub fn entries(&self) -> impl Iterator<Item = &PastEntry> {
        let entry = |index: Option<usize>| index.map(|index| &self.entries[index]);
        std::iter::successors(entry(self.now.entry), move |(_, previous)| entry(*previous))
            .map(|(entry, _)| entry)
    }

    pub fn input_read(&self) -> usize {
        self.entries().next().map_or(0, |entry| entry.input_read)
    }

    /// Notes that `entry` has brought `session` to where it is.
    pub fn record(&mut self, entry: PastEntry, session: &Session) -> Result<(), Error> {
        // About ten times what a checkpoint costs, but never long enough to wait for.
        let patience =
            Duration::from_nanos((200_000 + 8 * self.now.checkpoint.size() as u64).min(50_000_000));
        let repeat_time = entry.repeat_time.map(|time| self.now.repeat_time + time);
        let (checkpoint, repeats, repeat_time) = match repeat_time.filter(|time| *time < patience) {
            Some(time) => (Rc::clone(&self.now.checkpoint), self.now.repeats + 1, time),
            None => (Rc::new(session.checkpoint().map_err(Error::new)?), 0, Duration::ZERO),
        };
        let next = Moment { checkpoint, entry: Some(self.entries.len()), repeats, repeat_time };
        let (before, change) =
            (std::mem::replace(&mut self.now, next), entry.is_change.then_some(entry.span));
        self.entries.push((entry, before.entry));
        if let Some(change) = change {
            self.add_step(change, before);
        }
        Ok(())
    }

    fn add_step(&mut self, change: Span, before: Moment) {
        let is_another =
            self.past.back().is_none_or(|(_, last)| !Rc::ptr_eq(&last.checkpoint, &before.checkpoint));
        self.future.clear();
        self.past.push_back((change, before));
        let mut kept = self.past.len().min(MOST_UNDOS);
        if is_another {
            let (mut bytes, mut counted) = (0, None);
            let affordable =
                self.past.iter().rev().take(kept).take_while(|(_, Moment { checkpoint, .. })| {
                    if counted.replace(Rc::as_ptr(checkpoint)) != Some(Rc::as_ptr(checkpoint)) {
                        bytes += checkpoint.size();
                    }
                    bytes <= UNDO_BUDGET
                });
            kept = affordable.count().max(1);
        }
        self.past.drain(..self.past.len() - kept);
    }

    /// Puts `session` as it was after the last entry that led to now.
    pub fn restore(&self, session: &mut Session) -> Result<(), Error> {
        session.roll_back(Checkpoint::clone(&self.now.checkpoint));
        // Whatever stopped the last entry must not stop this.
        let monitor = std::mem::take(&mut session.monitor);
        let repeats: Vec<&PastEntry> = self.entries().take(self.now.repeats).collect();
        let (mut input, mut sink) = (TextInput::open_ended("", io::empty()), io::sink());
        let outcome = repeats.into_iter().rev().try_for_each(|entry| {
            let program =
                session.compile_range(entry.span.range()).map_err(|errors| errors.first(session.source()))?;
            session.run_entry(&program, Streams::new(&mut input, &mut PlainOutput::new(&mut sink))).map(drop)
        });
        session.monitor = monitor;
        outcome
    }

    /// Goes back to the beginning, by the command at `span`. [`Self::restore`] takes the session there.
    pub fn reset(&mut self, span: Span) {
        let before = std::mem::replace(&mut self.now, self.beginning.clone());
        self.add_step(span, before);
    }

    /// Returns the entry that was undone.
    pub fn undo(&mut self) -> Option<Span> {
        let (change, before) = self.past.pop_back()?;
        self.future.push((change, std::mem::replace(&mut self.now, before)));
        Some(change)
    }

    /// Returns the entry that was done again.
    pub fn redo(&mut self) -> Option<Span> {
        let (change, after) = self.future.pop()?;
        self.past.push_back((change, std::mem::replace(&mut self.now, after)));
        Some(change)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::source::Source;
    use crate::testing::seeded;
    use crate::vm::MoveLog;

    /// Some fail half way, and some only where a name, a grid or an `if` is missing.
    const ENTRIES: [&str; 17] = [
        "grid 3 4 random 1..99 seed n",
        "grid 4 4",
        "turn",
        "rotate 2 2 1",
        "let n = rows",
        "let n = n + 1",
        "def f { shift right by n }",
        "f",
        "flip; let n = 7; rotate 9 9 1",
        "if n > 3 { quad }",
        "else { fill n in row 1 }",
        "print",
        "var v = 1",
        "v += n; grid[1] = v",
        ":undo",
        ":redo",
        ":reset",
    ];

    /// What each entry prints and whether it succeeds, if each claims to take `repeat_time`.
    fn transcript(entries: &[&str], repeat_time: Option<Duration>) -> Vec<u8> {
        let (mut session, mut printed) = (Session::on_system(Source::new("", "")), Vec::new());
        session.settings.move_log = MoveLog::All;
        let mut timeline = Timeline::new(session.checkpoint().unwrap());
        for text in entries {
            let span = session.append(text);
            let mut input = TextInput::open_ended("", io::empty());
            let ran = session.compile_range(span.range()).is_ok_and(|program| {
                session
                    .run_entry(&program, Streams::new(&mut input, &mut PlainOutput::new(&mut printed)))
                    .is_ok()
            });
            printed.push(u8::from(ran));
            match *text {
                _ if ran => {
                    let entry = PastEntry {
                        span,
                        folder: PathBuf::new(),
                        is_change: true,
                        may_stop: false,
                        check_start: None,
                        input_read: 0,
                        repeat_time,
                    };
                    timeline.record(entry, &session).unwrap();
                    continue;
                }
                ":undo" => drop(timeline.undo()),
                ":redo" => drop(timeline.redo()),
                ":reset" => timeline.reset(span),
                _ => {}
            }
            timeline.restore(&mut session).unwrap();
        }
        printed
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn repeating_entries_equals_a_checkpoint_after_each(entries in prop::collection::vec(prop::sample::select(&ENTRIES[..]), 0..40)) {
            let plain = transcript(&entries, None);
            for micros in [0, 70] {
                prop_assert_eq!(&transcript(&entries, Some(Duration::from_micros(micros))), &plain);
            }
        }
    }

    #[test]
    fn only_so_many_steps_are_kept_and_they_are_the_latest() {
        let (mut timeline, session) =
            (Timeline::new(Checkpoint::default()), Session::on_system(Source::new("", "")));
        for input_read in 1..=MOST_UNDOS + 5 {
            let entry = PastEntry {
                span: Span::default(),
                folder: PathBuf::new(),
                is_change: true,
                may_stop: false,
                check_start: None,
                input_read,
                repeat_time: None,
            };
            timeline.record(entry, &session).unwrap();
        }
        assert_eq!(std::iter::from_fn(|| timeline.undo()).count(), MOST_UNDOS);
        assert_eq!(timeline.input_read(), 5);
    }
}

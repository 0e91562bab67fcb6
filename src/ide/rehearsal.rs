//! Runs statements only to show what they would do. Nothing is read, loaded or saved, and the caller's
//! monitor bounds the work.

use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::analysis::Analysis;
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::{Source, Span};
use crate::compile::Program;
use crate::engine::{Board, Target};
use crate::grid::Shape;
use crate::ir::{Effects, Statement, StatementKind};
use crate::render::{Canvas, Frame, Marks, Theme, aligned_rows};
use crate::runtime::{Event, Observer, Printed, TextInput};
use crate::session::{Session, Streams};
use crate::syntax::{LeafKind, pieces};
use crate::vm::{Change, MoveLog};

/// What a rehearsal cannot know. A `save` is skipped instead, since nothing depends on it.
const OUTSIDE: Effects = Effects::READS.union(Effects::LOADS);
const MOST_PRINTED_BYTES: usize = 1 << 16;
/// A loop is followed for so many events, and then folds.
const MOST_EVENTS: usize = 1000;

/// A copy of a session, and what it has printed.
struct Rehearsal {
    session: Session,
    input: TextInput<'static>,
    onlooker: Onlooker,
}

#[derive(Default)]
struct Onlooker {
    printed: String,
    watched: Option<WatchedStatement>,
}

/// A statement inside a block or a `def`, which only its events show at work.
struct WatchedStatement {
    source: Arc<Source>,
    offset: usize,
    canvas: Canvas,
    monitor: Monitor,
    events_left: usize,
    before: Option<Board>,
    picture: Option<String>,
}

impl Rehearsal {
    fn of(session: &Session, monitor: &Monitor) -> Self {
        let mut session = session.clone();
        session.monitor = monitor.clone();
        session.settings.threads = Some(NonZeroUsize::MIN);
        (session.settings.skips_saves, session.settings.omits_final_grid) = (true, true);
        Self { session, input: TextInput::open_ended("", io::empty()), onlooker: Onlooker::default() }
    }

    fn board(&mut self) -> Option<&mut Board> {
        self.session.state_mut().current.board.as_mut()
    }

    /// Runs one statement of `program`, unless that needs the outside.
    fn step(&mut self, program: &Program, statement: Statement) -> Option<Result<(), Error>> {
        let is_known = !statement.effects.intersects(OUTSIDE);
        is_known.then(|| {
            self.session.run(&program.only(statement), Streams::new(&mut self.input, &mut self.onlooker))
        })
    }

    /// Runs `program`, and says what it did to the grid.
    fn change(&mut self, program: &Program) -> Result<Option<Change>, Error> {
        self.session.settings.move_log = MoveLog::All;
        self.session.state_mut().current.start_log();
        self.onlooker.printed.clear();
        self.session.run_entry(program, Streams::new(&mut self.input, &mut self.onlooker))
    }

    /// Runs `program`, and shows the grid before and after, if it changes, and what it prints.
    fn show(&mut self, program: &Program, canvas: Canvas) -> Result<String, Error> {
        let (before, monitor) = (self.board().cloned(), self.session.monitor.clone());
        let change = self.change(program)?;
        let pictures = match (self.board(), &change) {
            (Some(after), Some(change)) => {
                pictures(before, after, Marks::of_change(change), canvas, &monitor).map_err(Error::new)?
            }
            _ => String::new(),
        };
        Ok(pictures + &self.onlooker.printed)
    }

    fn compile(&mut self, text: &str) -> Result<Program, Error> {
        let start = self.session.append(text).range().start;
        self.session.compile(start).map_err(|errors| errors.first(self.session.source()))
    }
}

impl Observer for Onlooker {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error> {
        let monitor = Monitor::default();
        match printed {
            _ if self.printed.len() > MOST_PRINTED_BYTES => {}
            Printed::Grid(grid) if grid.shape.area() > MOST_PRINTED_BYTES => {
                self.printed += &format!("a {} grid\n", grid.shape)
            }
            Printed::Grid(grid) if !grid.is_unspaced() => {
                self.printed.extend(aligned_rows(grid, &monitor).map_err(Error::new)?)
            }
            _ => {
                let mut bytes = Vec::new();
                printed.write(None, &mut bytes, &monitor)?;
                self.printed += &String::from_utf8_lossy(&bytes);
            }
        }
        Ok(())
    }

    fn warn(&mut self, _: Error) {}

    fn wants_events(&self) -> bool {
        self.watched.as_ref().is_some_and(|watched| watched.events_left > 0)
    }

    fn observe(&mut self, event: Event<'_>, span: Span, board: &mut Board) -> Result<(), Error> {
        let Some(watched) = &mut self.watched else { return Ok(()) };
        if span.range().contains(&watched.offset) {
            let frame = Frame::of(event, span, board.shape(), &watched.source);
            let marks = frame
                .moved
                .as_deref()
                .map(Marks::MovedBy)
                .or(frame.highlighted.map(Marks::In))
                .unwrap_or(Marks::None);
            watched.picture =
                pictures(watched.before.take(), board, marks, watched.canvas, &watched.monitor).ok();
            // The rest of the statement is of no interest.
            return Err(Error::new(Stop::Interrupted));
        }
        (watched.before, watched.events_left) = (Some(board.clone()), watched.events_left - 1);
        Ok(())
    }
}

/// The grid before and after the first run of the statement whose first word is at `place`, or why it fails.
pub fn before_and_after(
    analysis: &Analysis,
    place: Range<usize>,
    canvas: Canvas,
    monitor: &Monitor,
) -> Option<String> {
    let (program, mut rehearsal) = (analysis.program()?, Rehearsal::of(analysis.session(), monitor));
    let mut rest = as_written(program).peekable();
    // Whatever holds or calls the statement starts no earlier than the last one before it.
    let mut last = rest.next()?;
    while let Some(next) = rest.next_if(|next| next.span.range().start <= place.start) {
        rehearsal.step(program, std::mem::replace(&mut last, next))?.ok()?;
    }
    if last.span.range().contains(&place.start) {
        return match (!last.effects.intersects(OUTSIDE))
            .then(|| rehearsal.show(&program.only(last), canvas))?
        {
            Ok(shown) => Some(shown).filter(|shown| !shown.is_empty()),
            Err(error) => monitor.check().is_ok().then(|| format!("This fails: {error}")),
        };
    }
    for statement in std::iter::once(last).chain(rest) {
        let (before, monitor) = (rehearsal.board().cloned(), monitor.clone());
        rehearsal.onlooker.watched = Some(WatchedStatement {
            source: Arc::clone(analysis.session().source()),
            offset: place.start,
            canvas,
            monitor,
            events_left: MOST_EVENTS,
            before,
            picture: None,
        });
        if rehearsal.step(program, statement)?.is_err() {
            return rehearsal.onlooker.watched?.picture;
        }
    }
    None
}

/// The grid's shape after each statement that changes it, outside blocks, and where that statement ends.
pub fn shapes(analysis: &Analysis, within: Range<usize>, monitor: &Monitor) -> Vec<(usize, Shape)> {
    let Some(program) = analysis.program() else { return Vec::new() };
    let (mut rehearsal, mut found, mut shape) =
        (Rehearsal::of(analysis.session(), monitor), Vec::new(), None);
    for statement in as_written(program).take_while(|it| it.span.range().start <= within.end) {
        let (span, is_literal) = (statement.span, matches!(statement.kind, StatementKind::Moves(_)));
        let Some(Ok(())) = rehearsal.step(program, statement) else { break };
        let before = std::mem::replace(&mut shape, rehearsal.board().map(|board| board.shape()));
        if let Some(shape) = shape.filter(|_| shape != before) {
            let end = if is_literal { span.range().end } else { end_of(analysis.text(), span) };
            found.extend((within.start..=within.end).contains(&end).then_some((end, shape)));
        }
    }
    found
}

/// The statements of `program` that are outside any block.
fn as_written(program: &Program) -> impl Iterator<Item = Statement> {
    program.body.statements.iter().flat_map(Statement::as_written)
}

/// Where the statement that starts with `head` ends, with its blocks.
fn end_of(text: &str, head: Span) -> usize {
    let last = pieces(text, head.range().start).find(|piece| piece.depth == 0 && !piece.opens_block());
    let leaves = last.map(|piece| piece.leaves()).unwrap_or_default();
    let is_code = |kind: LeafKind| !matches!(kind, LeafKind::Space | LeafKind::LineEnd | LeafKind::Comment);
    leaves
        .iter()
        .rfind(|leaf| is_code(leaf.kind) && !leaf.is_sign(";"))
        .map_or(head.range().end, |leaf| leaf.range().end)
}

/// What `entry` would print and how it would leave the grid, if it is right and keeps to the session.
pub fn preview(session: &Session, entry: &str, canvas: Canvas, monitor: &Monitor) -> Option<String> {
    let mut rehearsal = Rehearsal::of(session, monitor);
    let program =
        rehearsal.compile(entry).ok().filter(|it| !it.body.effects().intersects(OUTSIDE | Effects::SAVES))?;
    let change = rehearsal.change(&program).ok()?;
    let canvas =
        Canvas { rows: canvas.rows.saturating_sub(rehearsal.onlooker.printed.lines().count()), ..canvas };
    let picture = match (rehearsal.board(), change) {
        (Some(board), Some(change)) => canvas.draw(board, Marks::of_change(&change), monitor).ok()?,
        _ => String::new(),
    };
    Some(rehearsal.onlooker.printed + &picture)
}

/// An example from the table of commands, at work.
pub fn example(start: &str, statements: &str, canvas: Canvas) -> Result<String, Error> {
    let mut rehearsal = Rehearsal::of(&Session::on_system(Source::new("example", "")), &Monitor::default());
    let start = rehearsal.compile(start)?;
    rehearsal.change(&start)?;
    let program = rehearsal.compile(statements)?;
    let shown = rehearsal.show(&program, canvas)?;
    // What only looks at the grid is shown with it.
    match rehearsal
        .board()
        .filter(|_| !program.body.effects().intersects(Effects::MOVES | Effects::OVERWRITES))
    {
        Some(board) => Ok(canvas.draw(board, Marks::None, &Monitor::default()).map_err(Error::new)? + &shown),
        None => Ok(shown),
    }
}

/// Two grids with an arrow between them, or one above the other if they are too wide for that.
fn pictures(
    before: Option<Board>,
    after: &mut Board,
    marks: Marks<'_>,
    canvas: Canvas,
    monitor: &Monitor,
) -> Result<String, Stop> {
    const ARROW: &str = "   ->   ";
    let after = canvas.draw(after, marks, monitor)?;
    let Some(mut before) = before else { return Ok(after) };
    // It has no colour, so that its width is plain to see.
    let before = Canvas { theme: Theme::Plain, ..canvas }.draw(&mut before, Marks::None, monitor)?;
    let width = before.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    if 2 * width + ARROW.len() > canvas.width {
        return Ok(format!("{before}becomes\n{after}"));
    }
    let (left, right): (Vec<&str>, Vec<&str>) = (before.lines().collect(), after.lines().collect());
    let line = |index: usize| {
        let [left, right] = [&left, &right].map(|lines| lines.get(index).copied().unwrap_or_default());
        let between = if index == 3.min(before.lines().count() - 1) { ARROW } else { "" };
        format!("{left}{}{between:1$}{right}", " ".repeat(width - left.width()), ARROW.len())
            .trim_end()
            .to_owned()
            + "\n"
    };
    Ok((0..left.len().max(right.len())).map(line).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preview_shows_only_what_keeps_to_the_session() {
        let mut rehearsal = Rehearsal::of(&Session::on_system(Source::new("", "")), &Monitor::default());
        let start = rehearsal.compile("grid 1 2; var n = 1; def keep { save \"never.txt\" }").unwrap();
        rehearsal.change(&start).unwrap();
        let canvas = Canvas { width: 80, rows: 9, theme: Theme::Plain };
        let shown = |entry: &str| preview(&rehearsal.session, entry, canvas, &Monitor::default());
        assert_eq!(shown("n += 1; flip h; print n").unwrap(), "2\n  │ 1  2\n──┼──────\n1 │[2][1]\n");
        assert_eq!(shown("print n; print").unwrap(), "1\n1 2\n");
        for entry in ["turn; keep", "load \"Cargo.toml\"", "read k", "turn by", "rotate 9 9 1"] {
            assert_eq!(shown(entry), None, "{entry}");
        }
    }
}

//! `--html`: a run as one self-contained page. `page.html` animates the data that is gathered here.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::frame::{Frame, moves};
use super::picture::shown;
use crate::base::diagnostic::printable;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::{Source, Span};
use crate::engine::{Board, Plan, Target};
use crate::grid::{Position, Region, Shape};
use crate::runtime::{Event, State};

const MOST_FRAMES: usize = 500;
/// Over all frames, which bounds the size of the file.
const MOST_CELLS: usize = 1_000_000;
/// Of a grid with more cells than this, or a longer side, only a corner is shown.
const LARGEST_GRID: usize = 10_000;
const LONGEST_SIDE: usize = 300;
const CORNER: usize = 24;
/// Of a script with more lines than this, the page has only those that ran.
const LONGEST_SCRIPT: usize = 400;
const LONGEST_LINE: usize = 200;

/// A cell as the page knows it: it keeps its text and its colour as it slides from place to place.
struct Tile {
    text: String,
    /// Where it started, as fractions of the way down and across. A cell that was filled in has none.
    start: Option<[f32; 2]>,
}

/// A page that is being gathered.
#[derive(Default)]
pub struct Page {
    tiles: Vec<Tile>,
    /// The tiles of the last frame, in reading order, if it showed a whole grid.
    current: Option<Vec<usize>>,
    frames: Vec<Json>,
    lines: BTreeSet<usize>,
    cells: usize,
    moves: u128,
    is_cut: bool,
    /// The moves of the event that found the page full. The run's log has those after it, so that
    /// cells keep their colours in the last frame.
    first_skipped: Option<Plan>,
    notices: Vec<String>,
}

impl Page {
    pub fn wants_events(&self) -> bool {
        !self.is_cut
    }

    pub fn step(
        &mut self,
        event: Event<'_>,
        span: Span,
        board: &mut Board,
        source: &Source,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        if self.is_cut {
            return Ok(());
        }
        let frame = Frame::of(event, span, board.shape(), source);
        if matches!(event, Event::Created) {
            self.current = None;
        }
        if self.frames.len() < MOST_FRAMES && self.cells < MOST_CELLS {
            self.moves = self.moves.saturating_add(frame.moves());
            return self.add(&frame, board, monitor);
        }
        self.is_cut = true;
        self.first_skipped = frame.moved.map(|plan| plan.into_owned());
        Ok(())
    }

    /// The page for a run that ended in `state`, with `failure` if it did not succeed.
    pub fn finish(
        mut self,
        state: &mut State,
        source: &Source,
        failure: Option<String>,
        monitor: &Monitor,
    ) -> Result<String, Stop> {
        let left_out = moves(state.current.tally().moves.saturating_sub(self.moves));
        let skipped = match (self.first_skipped.take(), state.current.log()) {
            (Some(mut first), Some(rest)) => rest.play(&mut first, 1, monitor).map(|()| Some(first))?,
            (_, rest) => rest.cloned(),
        };
        if let Some(board) = state.current.board.as_mut().filter(|_| self.is_cut && failure.is_none()) {
            self.notices.push(format!(
                "The run is cut after {} frames; the last frame skips {left_out} to the end.",
                self.frames.len()
            ));
            let moved = skipped.map(std::borrow::Cow::Owned);
            self.current = self.current.filter(|_| moved.is_some());
            self.add(
                &Frame { caption: "the final grid".to_owned(), line: None, moved, highlighted: None },
                board,
                monitor,
            )?;
        }
        self.notices.extend(failure.map(|failure| format!("The run ended in an error: {failure}")));
        let tiles: Vec<Json> = self.tiles.iter().map(|tile| json!([tile.text, tile.start])).collect();
        let data = json!({
            "title": printable(&source.name),
            "script": script_lines(source, &self.lines),
            "tiles": tiles,
            "frames": self.frames,
            "notices": self.notices,
        });
        // With no `<` in it, the data cannot close its element or open another.
        Ok(include_str!("page.html").replacen("/*RUN*/", &data.to_string().replace('<', "\\u003c"), 1))
    }

    /// What the page leaves out.
    pub fn is_partial(&self) -> bool {
        self.is_cut || !self.notices.is_empty()
    }

    fn add(&mut self, frame: &Frame<'_>, board: &mut Board, monitor: &Monitor) -> Result<(), Stop> {
        let whole = board.shape();
        let fits = whole.area() <= LARGEST_GRID && whole.rows.max(whole.cols) <= LONGEST_SIDE;
        let shape = if fits { whole } else { Shape::new(whole.rows.min(CORNER), whole.cols.min(CORNER)) };
        if !fits && self.notices.is_empty() {
            self.notices.push(format!(
                "A {whole} grid is too large to animate, so only its top left corner is shown."
            ));
        }
        let places: Vec<Position> = shape.positions().collect();
        let earlier = self.current.take().map(|tiles| match &frame.moved {
            Some(plan) => plan
                .origins(places.clone())
                .into_iter()
                .map(|origin| tiles[plan.start().index_of(origin)])
                .collect(),
            None => tiles,
        });
        let window = board.window(Region::whole(shape), monitor)?;
        let tile_at = |(index, place): (usize, Position)| {
            let text = shown(window.value(place));
            let kept = earlier.as_ref().map(|tiles: &Vec<usize>| tiles[index]);
            kept.filter(|&tile| self.tiles[tile].text == text).unwrap_or_else(|| {
                let fraction = |at: usize, count: usize| (at as f32 + 0.5) / count as f32;
                let start = [fraction(place.row, shape.rows), fraction(place.col, shape.cols)];
                self.tiles.push(Tile { text, start: (fits && kept.is_none()).then_some(start) });
                self.tiles.len() - 1
            })
        };
        let tiles: Vec<usize> = places.into_iter().enumerate().map(tile_at).collect();
        let highlighted = frame
            .highlighted
            .map(|region| [region.rows().start, region.cols().start, region.rows().end, region.cols().end]);
        self.frames.push(json!({
            "caption": frame.caption,
            "line": frame.line,
            "rows": shape.rows,
            "cols": shape.cols,
            "tiles": tiles,
            "highlighted": highlighted,
        }));
        self.lines.extend(frame.line);
        self.cells += tiles.len();
        self.current = fits.then_some(tiles);
        Ok(())
    }
}

/// The numbered lines to show of a script, of which those in `ran` have frames.
fn script_lines(source: &Source, ran: &BTreeSet<usize>) -> Vec<(usize, String)> {
    let lines = || source.text.lines().flat_map(|line| line.split('\r'));
    let is_short = lines().nth(LONGEST_SCRIPT).is_none();
    let shown = (1..).zip(lines()).filter(|(number, _)| is_short || ran.contains(number));
    let clean = |line: &str| {
        printable(&line.chars().take(LONGEST_LINE).collect::<String>().replace('\t', "  ")).into_owned()
    };
    shown.map(|(number, line)| (number, clean(line))).collect()
}

//! A run as frames of coloured tiles, which the page, the playground and the SVG all draw.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::frame::{Frame, moves};
use super::picture::{WIDEST_CELL, shortened, shown};
use super::playback::{Playback, PlaybackFrame, PlaybackTile, RunFailure};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::{Source, Span};
use crate::engine::{Board, Plan, Target};
use crate::grid::{Position, Region, Shape};
use crate::runtime::Event;
use crate::vm::State;

const MOST_FRAMES: usize = 500;
/// Over all frames, which bounds the size of a page.
const MOST_CELLS: usize = 1_000_000;
/// After the cut, the results of this many searches still get a frame.
const MOST_LATE_FRAMES: usize = 20;
/// Of a grid with more cells than this, or a longer side, only a corner is shown.
const LARGEST_GRID: usize = 10_000;
const LONGEST_SIDE: usize = 300;
const CORNER: usize = 24;
/// In columns. The player shows this much of a cell.
const LONGEST_TEXT: usize = 200;

/// A cell as it is drawn: it keeps its text and its colour as it slides from place to place.
pub(super) struct Tile {
    text: String,
    pub colour: [u8; 3],
}

/// A [`Frame`] with its grid.
pub(super) struct Still {
    pub caption: String,
    pub line: Option<usize>,
    column: Option<usize>,
    pub grid: Tiling,
    /// For each tile, whether it moved, changed or is pointed out.
    pub marks: Vec<bool>,
    pub is_failure: bool,
}

/// A grid, or its corner, as places in [`Recording::tiles`].
#[derive(Clone)]
pub(super) struct Tiling {
    pub shape: Shape,
    /// In reading order.
    pub tiles: Vec<usize>,
    is_corner: bool,
}

/// It takes a bounded number of steps, and after that cut only the results of searches and the end.
#[derive(Default)]
pub struct Recording {
    pub(super) tiles: Vec<Tile>,
    pub(super) stills: Vec<Still>,
    /// What was left out, in sentences.
    pub(super) notices: Vec<String>,
    pub(super) failure: Option<RunFailure>,
    /// The grid after the last step or, once there is a cut, the one that the board's log starts from.
    current: Option<Tiling>,
    cells: usize,
    moves: u128,
    /// How many frames there were before it.
    cut: Option<usize>,
}

impl Recording {
    pub fn wants_events(&self) -> bool {
        self.cut.is_none()
    }

    pub fn is_partial(&self) -> bool {
        !self.notices.is_empty()
    }

    pub fn step(
        &mut self,
        event: Event<'_>,
        span: Span,
        board: &mut Board,
        source: &Source,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        if let Some(cut) = self.cut {
            if event.is_result() && self.stills.len() < cut + MOST_LATE_FRAMES {
                self.add_late(Frame::of(event, span, board.shape(), source), board, monitor)?;
            }
            return Ok(());
        }
        let frame = Frame::of(event, span, board.shape(), source);
        let earlier = self.current.take().filter(|_| !matches!(event, Event::Created));
        let still = self.still(&frame, earlier.as_ref(), board, monitor)?;
        self.current = Some(still.grid.clone());
        let is_full = self.stills.len() >= MOST_FRAMES || self.cells >= MOST_CELLS;
        self.cut = is_full.then_some(self.stills.len());
        if !is_full || event.is_result() {
            self.moves = self.moves.saturating_add(frame.moves());
            self.cells += still.marks.len();
            self.stills.push(still);
        }
        Ok(())
    }

    /// Ends the recording of a run that left `state`, with `failure` if it did not succeed.
    pub fn finish(
        &mut self,
        state: &mut State,
        source: &Source,
        failure: Option<&Error>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let line = failure.and_then(|error| error.line_in(&source.name));
        self.failure = failure.map(|error| RunFailure { line, report: error.report().trim_end().to_owned() });
        // Work that was cut short may have left the cells half moved.
        if failure.is_some_and(|error| monitor.check().is_err() || error.cause_as::<Stop>().is_some()) {
            self.notices.extend(self.cut.map(|cut| format!("The run is cut after {cut} frames.")));
            return Ok(());
        }
        if let Some(cut) = self.cut {
            let left_out = state.current.tally().moves.saturating_sub(self.moves);
            let skipped = if left_out == 0 { "the other steps".to_owned() } else { moves(left_out) };
            let end = if failure.is_some() { "the error" } else { "the end" };
            self.notices
                .push(format!("The run is cut after {cut} frames, and then skips {skipped} to {end}."));
        }
        let Some(board) = state.current.board.as_mut() else { return Ok(()) };
        let ending = |caption: String| Frame { caption, line, column: None, moved: None, highlighted: None };
        match failure {
            Some(error) => {
                self.add_late(ending(format!("error: {error}")), board, monitor)?;
                self.stills.last_mut().into_iter().for_each(|last| last.is_failure = true);
            }
            None if self.cut.is_some() => {
                self.add_late(ending("the final grid".to_owned()), board, monitor)?;
                // A search's result says more than the same grid again.
                if let [.., result, last] = &self.stills[self.cut.unwrap_or(0)..]
                    && (result.grid.shape, &result.grid.tiles) == (last.grid.shape, &last.grid.tiles)
                {
                    self.stills.pop();
                }
            }
            None => {}
        }
        Ok(())
    }

    pub fn playback(&self) -> Playback {
        let tiles = self.tiles.iter().map(|tile| PlaybackTile(tile.text.clone(), hex(tile.colour)));
        let frames = self.stills.iter().map(|still| PlaybackFrame {
            caption: still.caption.clone(),
            line: still.line,
            column: still.column,
            rows: still.grid.shape.rows,
            cols: still.grid.shape.cols,
            tiles: still.grid.tiles.clone(),
            marked: stretches(&still.marks).map(|marked| (marked.start, marked.end)).collect(),
            widest: self.widest(still),
            usual: self.usual_width(still),
            failed: still.is_failure,
        });
        Playback { tiles: tiles.collect(), frames: frames.collect(), notices: self.notices.clone() }
    }

    /// The longest label in `still`, in columns.
    pub(super) fn widest(&self, still: &Still) -> usize {
        let widths = still.grid.tiles.iter().map(|&tile| self.tiles[tile].text.width());
        widths.max().unwrap_or(0).clamp(1, WIDEST_CELL)
    }

    /// The median width of a label in `still`, in columns.
    fn usual_width(&self, still: &Still) -> usize {
        let mut widths = Vec::from_iter(still.grid.tiles.iter().map(|&tile| self.tiles[tile].text.width()));
        widths.sort_unstable();
        widths.get(widths.len().saturating_sub(1) / 2).map_or(1, |&width| width.clamp(1, WIDEST_CELL))
    }

    /// Adds a frame that does not follow from the one before by a single step. Cells keep their colours
    /// across a cut by way of the board's log.
    fn add_late(&mut self, frame: Frame<'_>, board: &mut Board, monitor: &Monitor) -> Result<(), Stop> {
        let moved = board.log().filter(|_| self.cut.is_some()).cloned().map(Cow::Owned);
        let earlier = self.current.clone().filter(|_| self.cut.is_none() || moved.is_some());
        let frame = Frame { moved, ..frame };
        let mut still = self.still(&frame, earlier.as_ref(), board, monitor)?;
        if frame.highlighted.is_none() {
            still.marks.fill(false);
        }
        self.stills.push(still);
        Ok(())
    }

    /// The board as `frame` shows it. Cells that can be traced to `earlier` keep their tiles.
    fn still(
        &mut self,
        frame: &Frame<'_>,
        earlier: Option<&Tiling>,
        board: &mut Board,
        monitor: &Monitor,
    ) -> Result<Still, Stop> {
        let whole = board.shape();
        let is_corner = whole.area() > LARGEST_GRID || whole.rows.max(whole.cols) > LONGEST_SIDE;
        let shape =
            if is_corner { Shape::new(whole.rows.min(CORNER), whole.cols.min(CORNER)) } else { whole };
        if is_corner && self.notices.is_empty() {
            self.notices
                .push(format!("A {whole} grid is too large to draw, so only its top left corner is shown."));
        }
        let places: Vec<Position> = shape.positions().collect();
        let plan: Option<&Plan> = frame.moved.as_deref().filter(|plan| plan.shape() == whole);
        let earlier = earlier.filter(|earlier| {
            earlier.is_corner == is_corner && (is_corner || earlier.shape == plan.map_or(whole, Plan::start))
        });
        let window = board.window(Region::whole(shape), monitor)?;
        let texts =
            Vec::from_iter(places.iter().map(|&place| shortened(shown(window.value(place)), LONGEST_TEXT)));
        let inferred =
            earlier.filter(|earlier| plan.is_none() && earlier.shape == shape).and_then(|earlier| {
                let before = earlier.tiles.iter().map(|&tile| self.tiles[tile].text.as_str());
                inferred_origins(
                    &Vec::from_iter(before),
                    &Vec::from_iter(texts.iter().map(String::as_str)),
                    &places,
                )
            });
        let highlighted = frame.highlighted.filter(|_| inferred.is_none());
        let origins = plan.map(|plan| plan.origins(places.clone())).or(inferred);

        let (mut tiles, mut marks) = (Vec::new(), Vec::new());
        for ((&place, &origin), text) in places.iter().zip(origins.as_ref().unwrap_or(&places)).zip(texts) {
            let traced = earlier.and_then(|earlier| earlier.tile_at(origin));
            let kept = traced.filter(|&tile| self.tiles[tile].text == text);
            let has_changed = origin != place || kept != traced;
            marks.push(highlighted.map_or(has_changed, |region| region.contains(place)));
            tiles.push(kept.unwrap_or_else(|| {
                let colour = if earlier.is_none() { colour_at(place, shape) } else { NO_START };
                self.tiles.push(Tile { text, colour });
                self.tiles.len() - 1
            }));
        }
        let grid = Tiling { shape, tiles, is_corner };
        let Frame { line, column, .. } = *frame;
        Ok(Still { caption: frame.caption.clone(), line, column, grid, marks, is_failure: false })
    }
}

impl Tiling {
    fn tile_at(&self, place: Position) -> Option<usize> {
        Region::whole(self.shape).contains(place).then(|| self.tiles[self.shape.index_of(place)])
    }
}

impl Tile {
    /// Its text, with an ellipsis where that is too long. No integer is.
    pub fn label(&self) -> String {
        shortened(self.text.clone(), WIDEST_CELL)
    }
}

/// Where each cell came from, if a step with no plan, such as a `tilt`, only rearranged the texts at
/// `places`. Equal texts keep their order: along rows, or else along columns, or else among those that changed.
fn inferred_origins(before: &[&str], after: &[&str], places: &[Position]) -> Option<Vec<Position>> {
    if before == after {
        return None;
    }
    let unchanged = |index: usize| if before[index] == after[index] { index } else { usize::MAX };
    let groupings: [&dyn Fn(usize) -> usize; 3] =
        [&|index| places[index].row, &|index| places[index].col, &unchanged];
    groupings.into_iter().find_map(|group| {
        let [sources, targets] = [before, after].map(|texts| {
            let mut cells =
                Vec::from_iter((0..texts.len()).map(|index| ((group(index), texts[index]), index)));
            cells.sort_unstable();
            cells
        });
        let mut origins = places.to_vec();
        for ((kind, from), (other_kind, to)) in sources.into_iter().zip(targets) {
            origins[to] = (kind == other_kind).then_some(places[from])?;
        }
        Some(origins)
    })
}

/// The stretches in which `marks` holds.
fn stretches(marks: &[bool]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    marks.chunk_by(PartialEq::eq).filter_map(move |chunk| {
        end += chunk.len();
        chunk[0].then(|| end - chunk.len()..end)
    })
}

/// The colour of a cell that was written, or came from out of view.
const NO_START: [u8; 3] = [0xc9, 0xcc, 0xd2];

/// Each quadrant of a new grid has a hue, which drifts across it and darkens down it. All are light
/// enough for dark text.
fn colour_at(place: Position, shape: Shape) -> [u8; 3] {
    const HUES: [[f32; 2]; 2] = [[10.0, 190.0], [80.0, 280.0]];
    let halves = |at: usize, count: usize| (2 * at + 1) as f32 / count as f32;
    let (down, across) = (halves(place.row, shape.rows), halves(place.col, shape.cols));
    let hue = HUES[down as usize][across as usize] + 42.0 * across.fract();
    let light = 0.84 - 0.17 * down.fract();
    // From HSL, at a saturation of 78%.
    [0.0, 8.0, 4.0].map(|channel: f32| {
        let sector = (channel + hue / 30.0) % 12.0;
        let shade = (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0);
        (255.0 * (light - 0.78 * (1.0 - light) * shade)).round() as u8
    })
}

pub(super) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

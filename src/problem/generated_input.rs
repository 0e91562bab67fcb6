//! The input that is made up as the script asks for it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choices::{Choices, nearest};
use super::draw::{Sampler, Turn, slip};
use super::error::{Excess, GenerateError};
use super::input_text::InputText;
use super::open_loops::{DeadEnd, LoopPlace, OpenLoops};
use super::record::{Number, Record, RecordEntry, RecordedGrid, RecordedMoves};
use super::replay::Replay;
use super::retreat::Refusal;
use crate::base::diagnostic::{Error, Excerpt};
use crate::base::monitor::Monitor;
use crate::base::progression::Progression;
use crate::base::source::Span;
use crate::grid::{Grid, Position};
use crate::input::{
    Allowed, CellFormat, Enforcement, InputReader, Label, Mark, MoveFormat, Terminator, Wanted,
    may_be_confused,
};
use crate::runtime::{
    Boundary, EndRequest, GridRequest, Input, KeepsRecord, MakesAnswers, MovesRequest, NumberRequest,
    Restoring, Retry,
};

/// The most numbers in an input.
const MOST_NUMBERS: usize = 10_000_000;
/// How often one pass or one move is drawn again, before an earlier `read` takes the blame.
pub const MOST_RETRIES: u32 = 500;
/// A pass gets this many, however large it is, which is enough to try each layout.
const FEWEST_RETRIES: u32 = 14;
/// A grid or a pass is drawn again only until it has cost this many cells.
const MOST_REDRAWN_CELLS: usize = 200_000;

/// Replays earlier answers, clamped to their ranges as they are now, and samples those it lacks.
pub struct GeneratedInput<'a, 's> {
    replay: Replay<'a>,
    sampler: &'a mut Sampler<'s>,
    /// The retries that each part gets. Retrying in place keeps a long input linear to make, where
    /// starting again for each failed `require` would be quadratic.
    most_retries: u32,
    record: Record,
    count: usize,
    most_numbers: usize,
    /// With those that were taken back.
    pub numbers_drawn: u64,
    loops: OpenLoops,
    /// Of the `read moves` that is under way, and of its latest move.
    moves: Option<(LoopPlace, Turn)>,
    /// What ends each `repeat ... until`.
    terminators: FxHashMap<Span, Terminator>,
    dead_end: Option<DeadEnd>,
    /// How often the move or the grid that is being drawn has been taken back.
    retries: u32,
    /// Whether the next move or grid takes the place of one that was taken back.
    is_retry: bool,
    is_grid_fresh: bool,
    /// Whether the labels that are being drawn may be read as one another.
    checks_labels: bool,
    /// Of the last move.
    empty_holes: usize,
    /// The entry of a count that only the end of the input can show.
    unshown_count: Option<usize>,
    /// The entries behind the latest error, if it named any.
    blamed: Option<Range<usize>>,
    /// Whether a pass or a move was withdrawn, which spoils the run's results.
    pub has_retried: bool,
    /// Whether any pass or move failed, withdrawn or not.
    pub has_failed_inside: bool,
}

impl<'a, 's> GeneratedInput<'a, 's> {
    pub fn new(replay: Replay<'a>, sampler: &'a mut Sampler<'s>, most_retries: u32) -> Self {
        Self {
            replay,
            sampler,
            most_retries,
            record: Record::default(),
            count: 0,
            most_numbers: MOST_NUMBERS,
            numbers_drawn: 0,
            loops: OpenLoops::default(),
            moves: None,
            terminators: FxHashMap::default(),
            dead_end: None,
            retries: 0,
            is_retry: false,
            is_grid_fresh: false,
            checks_labels: false,
            empty_holes: 0,
            unshown_count: None,
            blamed: None,
            has_retried: false,
            has_failed_inside: false,
        }
    }

    /// Refuses more than `most` numbers, if that is fewer than it would.
    pub fn allow_numbers(&mut self, most: u64) {
        self.most_numbers = most.min(MOST_NUMBERS as u64) as usize;
    }

    /// The record and, in case the run has failed, what that was owed to.
    pub fn take_refusal(&mut self) -> Refusal {
        Refusal {
            suspects: self.suspects(),
            dead_end: self.dead_end,
            record: std::mem::take(&mut self.record),
        }
    }

    /// The entries behind the failure of the run: those that were blamed, or else the last.
    fn suspects(&self) -> Range<usize> {
        let is_answer = |entry: &RecordEntry| matches!(entry, RecordEntry::Number(_)) || entry.count() > 0;
        let last = self.record.entries.iter().rposition(is_answer);
        self.blamed.clone().or(last.map(|last| last..last + 1)).unwrap_or_default()
    }

    fn make_room(&mut self, numbers: u64) -> Result<(), Error> {
        self.blamed = self.unshown_count.map(|index| index..index + 1).filter(|_| numbers > 0);
        if self.blamed.is_some() {
            return Err(Error::new(GenerateError::UnshownCount));
        }
        // Passes that read nothing take up entries too.
        if numbers > self.most_numbers.saturating_sub(self.count) as u64
            || self.record.entries.len() > 2 * MOST_NUMBERS
        {
            self.most_retries = 0;
            return Err(Error::new(Excess::Numbers));
        }
        Ok(())
    }

    fn push(&mut self, entry: RecordEntry) {
        self.count += entry.count();
        self.numbers_drawn += entry.count() as u64;
        self.record.entries.push(entry);
    }

    fn push_number(&mut self, request: &NumberRequest<'_>, is_stated: bool) -> Result<i64, Error> {
        self.make_room(is_stated.into())?;
        let replayed = self.replay.number(request.variable);
        let (value, choices) =
            self.choose(request, replayed, |this, choices| match this.loops.innermost() {
                Some(pass) if pass.should_end_loop => this.sampler.closing_number(choices),
                _ => this.sampler.number(request.variable, choices, this.loops.turn()),
            })?;
        self.push(RecordEntry::Number(Number {
            is_stated,
            ..Number::new(request.read, request.variable, value, choices)
        }));
        self.loops.note_number(&self.record);
        self.sampler.remember(value);
        Ok(value)
    }

    /// The `replayed` answer to `request` as nearly as it can be, or else one from `draw`; and its range.
    fn choose(
        &mut self,
        request: &NumberRequest<'_>,
        replayed: Option<i64>,
        draw: impl FnOnce(&mut Self, Choices) -> i64,
    ) -> Result<(i64, Choices), Error> {
        let choices = choices_of(request.range, request.wanted)?;
        let Some(Allowed::Listed(numbers)) = request.range else {
            return Ok((replayed.map_or_else(|| draw(self, choices), |value| choices.clamp(value)), choices));
        };
        // A size is drawn by how large it is, and any other number by its place in the list.
        let value = replayed.unwrap_or_else(|| match Choices::of_places(numbers.len()) {
            Some(places) if !self.sampler.outline.is_size(request.variable) => {
                numbers[draw(self, places) as usize]
            }
            _ => draw(self, choices),
        });
        Ok((nearest(numbers, value), choices))
    }

    /// Notes that a move or a grid is being drawn.
    fn start_try(&mut self) {
        self.retries = if std::mem::take(&mut self.is_retry) { self.retries + 1 } else { 0 };
    }

    /// Fails if the last move is whole, and would be read as another or spoil the one before it.
    fn check_last_move(&mut self) -> Result<(), Error> {
        if self.checks_labels && self.empty_holes == 0 && !self.record.open_moves().end_reads_back() {
            return Err(Error::new(GenerateError::Misread));
        }
        Ok(())
    }

    fn move_turn(&self) -> Turn {
        self.moves.map(|(_, turn)| turn).unwrap_or_default()
    }

    /// Notes that the loop at `place` is stuck, unless one inside it is, or something before it is to blame.
    fn note_dead_end(&mut self, place: LoopPlace, done: u64) {
        let is_to_blame = done > 0 && self.suspects().end > place.first_entry;
        self.dead_end = self.dead_end.or(is_to_blame.then_some(DeadEnd { place, done }));
    }

    fn take_back_pass(&mut self) -> bool {
        let suspects = self.suspects();
        let outline = self.sampler.outline;
        let pass = self.loops.innermost();
        let Some(pass) =
            pass.filter(|it| suspects.start >= it.first_entry && outline.is_worth_retrying(it.site))
        else {
            return false;
        };
        let is_too_dear = pass.wasted > MOST_REDRAWN_CELLS && pass.turn.retries >= FEWEST_RETRIES;
        if pass.turn.retries >= self.most_retries || is_too_dear {
            // Otherwise each loop around this one would multiply the retries.
            self.most_retries = 0;
            return false;
        }
        pass.turn.retries += 1;
        self.sampler.learn(self.record.variables_in(suspects));
        let wasted: usize = self.record.entries.drain(pass.first_entry..).map(|entry| entry.count()).sum();
        (self.count, pass.wasted) = (self.count - wasted, pass.wasted + wasted);
        self.unshown_count = self.unshown_count.filter(|&index| index < pass.first_entry);
        true
    }

    fn take_back_move(&mut self) -> bool {
        let moves = self.record.open_moves();
        self.is_retry = self.retries < self.most_retries && moves.len() > 0;
        if self.is_retry {
            self.count -= moves.iter().next_back().map_or(0, <[i64]>::len);
            moves.values.truncate(moves.values.len() - moves.width);
        } else if let Some((place, turn)) = self.moves.filter(|_| self.sampler.outline.has_state()) {
            self.note_dead_end(place, turn.index);
        }
        self.is_retry
    }

    fn take_back_grid(&mut self) -> bool {
        let cells = self.record.entries.last().map_or(0, RecordEntry::count);
        let most_retries = (self.most_retries / 5).min((2 + MOST_REDRAWN_CELLS / cells.max(1)) as u32);
        (self.is_retry, self.blamed) = (self.retries < most_retries, None);
        if self.is_retry {
            self.record.entries.pop();
            self.count -= cells;
            self.sampler.learn([]);
        }
        self.is_retry
    }
}

impl Input for GeneratedInput<'_, '_> {
    fn number(&mut self, request: &NumberRequest<'_>) -> Result<i64, Error> {
        self.push_number(request, true)
    }

    fn grid(&mut self, request: &GridRequest<'_>, _: &mut Enforcement, _: &Monitor) -> Result<Grid, Error> {
        let shape = request.shape.unwrap_or_else(|| unreachable!("every unstated size has been given"));
        self.make_room(shape.area() as u64)?;
        let choices = match request.format.cells {
            _ if let Some(choices) = Choices::of_cells(&request.format) => choices,
            CellFormat::Integers(range) => {
                choices_of(range, Wanted::Cell { position: Position::new(0, 0), shape: Some(shape) })?
            }
            CellFormat::Characters { .. } => return Err(Error::new(GenerateError::NoCharacters)),
        };
        let mut grid = RecordedGrid::new(request, shape, choices);
        if grid.is_distinct && shape.area() as u64 - 1 > choices.top {
            return Err(Error::new(GenerateError::TooFewValues { shape, values: choices.top + 1 }));
        }
        let replayed = if self.is_retry { None } else { self.replay.cells(request.read, shape) };
        self.start_try();
        self.is_grid_fresh = replayed.is_none() || self.replay.steers_again;
        match replayed {
            Some(values) => grid.fit(values),
            None => grid.values = self.sampler.cells(&grid, self.loops.turn()),
        }
        let cells = grid.to_grid();
        self.push(RecordEntry::Grid(Box::new(grid)));
        Ok(cells)
    }

    fn next_move(&mut self, request: &MovesRequest<'_>, index: u64) -> Result<Option<i64>, Error> {
        let Some(left @ 1..) = request.count.map(|count| count - index) else { return Ok(None) };
        self.start_try();
        let turn = Turn { index, count: index + left, retries: self.retries };
        self.moves = self.moves.map(|(place, _)| (place, turn));
        let is_one_digit = request.format == MoveFormat::Chars && request.labels.is_empty();
        let last = request.items.min(if is_one_digit { 9 } else { i64::MAX as u128 }) as i64;
        let codes = Allowed::Range(Progression { first: 1, last, step: 1 });
        let choices =
            self.make_room(left).and_then(|()| choices_of(Some(&codes), request.list().wanted(index)));
        let choices = choices.inspect_err(|_| self.most_retries = 0)?;
        let replayed = self.replay.next_move().map(|code| choices.clamp(code));
        let code = replayed.unwrap_or_else(|| self.sampler.code(choices, turn));
        let moves = self.record.open_moves();
        moves.push(code);
        self.empty_holes = moves.label(code).map_or(0, |label| label.holes().len());
        self.count += 1 + self.empty_holes;
        self.numbers_drawn += 1 + self.empty_holes as u64;
        self.check_last_move()?;
        Ok(Some(code))
    }

    fn pattern(&mut self, pattern: &Arc<Label>, holes: &mut dyn Iterator<Item = usize>) -> Result<(), Error> {
        self.make_room(1)?;
        self.push(RecordEntry::text(pattern, holes));
        Ok(())
    }

    fn has_ended(&mut self, request: &EndRequest<'_>) -> Result<bool, Error> {
        self.terminators.entry(request.read).or_insert_with(|| request.until.clone());
        let has_ended = request.count <= Some(request.done as i64);
        match request.until {
            Terminator::Text(text) if has_ended => self.pattern(text, &mut std::iter::empty())?,
            Terminator::End if has_ended => {
                self.unshown_count =
                    self.loops.place_of(request.read, &self.record, self.sampler.outline).count_entry;
            }
            _ => {}
        }
        Ok(has_ended)
    }

    fn hole(&mut self, request: &NumberRequest<'_>, index: usize) -> Result<i64, Error> {
        if !self.record.is_in_moves() {
            return self.push_number(request, true);
        }
        let (replayed, turn) = (self.replay.hole(index), self.move_turn());
        let (value, _) = self
            .choose(request, replayed, |this, choices| this.sampler.hole(request.variable, choices, turn))?;
        self.sampler.remember(value);
        self.record.open_moves().set_hole(index, request.variable, value);
        self.empty_holes -= 1;
        self.check_last_move()?;
        Ok(value)
    }

    /// Marks count entries.
    fn mark(&self) -> Mark {
        let end = self.record.entries.len() as u64;
        Mark::new(end.saturating_sub(1)..end)
    }

    fn blame(&mut self, mark: Mark, _label: &str) -> Option<Excerpt> {
        let Range { start, end } = mark.stretch();
        self.blamed =
            Some(start as usize..end as usize).filter(|blamed| blamed.end <= self.record.entries.len());
        None
    }

    fn finish(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn recording(&mut self) -> Option<&mut dyn KeepsRecord> {
        Some(self)
    }

    fn generating(&mut self) -> Option<&mut dyn MakesAnswers> {
        Some(self)
    }
}

impl KeepsRecord for GeneratedInput<'_, '_> {
    fn unstated_size(&mut self, request: &NumberRequest<'_>) -> Result<Option<i64>, Error> {
        self.push_number(request, false).map(Some)
    }

    fn start_moves(&mut self, request: &MovesRequest<'_>) -> Result<(), Error> {
        let count = request.count.unwrap_or_default();
        self.make_room(count.max((request.format == MoveFormat::List).into()))?;
        if count == 0
            && !request.is_count_stated
            && request.format != MoveFormat::List
            && request.until.and_then(Terminator::text).is_none()
        {
            self.unshown_count = self.unshown_count.or(Some(self.record.entries.len() - 1));
        }
        self.checks_labels = may_be_confused(request.labels);
        self.replay.start_moves(request.read);
        self.moves =
            Some((self.loops.place_of(request.read, &self.record, self.sampler.outline), Turn::default()));
        self.push(RecordEntry::Moves(Box::new(RecordedMoves::new(request))));
        Ok(())
    }

    fn reach(&mut self, boundary: Boundary) {
        self.replay.reach(boundary);
        match boundary {
            Boundary::PassStart(site) => self.loops.start(site, &self.record, self.sampler.outline),
            Boundary::PassEnd => {
                // The next pass aims for the size that was asked for again.
                if let Some(pass) = self.loops.end(&self.record).filter(|pass| pass.turn.retries > 0) {
                    let variables = self.record.variables_in(pass.first_entry..self.record.entries.len());
                    variables.for_each(|variable| self.sampler.relax(variable));
                }
            }
            Boundary::PassFailure => {
                if let Some(pass) = self.loops.end(&self.record) {
                    self.note_dead_end(pass.place, pass.turn.index);
                }
                self.has_failed_inside = true;
            }
            Boundary::LineStart | Boundary::LineEnd => {}
        }
        self.push(boundary.into());
    }
}

impl MakesAnswers for GeneratedInput<'_, '_> {
    fn seed_for_grid(&mut self) -> Option<u64> {
        self.is_grid_fresh.then(|| self.sampler.dice.seed())
    }

    fn replace_grid(&mut self, grid: Grid, is_disturbed: bool) -> Result<Grid, Error> {
        let Some(RecordEntry::Grid(recorded)) = self.record.entries.last_mut() else {
            unreachable!("the block of a `near` or a `drawn` cannot read")
        };
        self.blamed = None;
        let spoilt = |how: String| Err(Error::new(GenerateError::SpoiltGrid { how }));
        if grid.shape != recorded.shape {
            return spoilt(format!("is {}, not {}", grid.shape, recorded.shape));
        }
        let choices = recorded.choices;
        if recorded.take_cells(&grid).is_none()
            || recorded.values.iter().any(|&value| choices.clamp(value) != value)
        {
            return spoilt("has a cell that its `read` does not allow".to_owned());
        }
        if recorded.is_distinct && recorded.has_repeats() {
            return spoilt("has two equal cells".to_owned());
        }
        if is_disturbed {
            slip(recorded, &mut self.sampler.dice);
        }
        Ok(recorded.to_grid())
    }

    fn check_pass(&mut self) -> Result<(), Error> {
        let Some(pass) = self.loops.innermost() else { return Ok(()) };
        let (Some(until), entries) =
            (self.terminators.get(&pass.site), pass.first_entry..self.record.entries.len())
        else {
            return Ok(());
        };
        let text = InputText::of_entries(&self.record, entries.clone()).bytes;
        if InputReader::new("", &text[..])
            .has_reached(until, MoveFormat::Words)
            .is_ok_and(|has_ended| !has_ended)
        {
            return Ok(());
        }
        self.blamed = Some(entries);
        Err(Error::new(GenerateError::Misread))
    }

    fn take_back(&mut self, retry: Retry) -> bool {
        let is_taken_back = match retry {
            Retry::Pass => self.take_back_pass(),
            Retry::Move => self.take_back_move(),
            Retry::Grid => return self.take_back_grid(),
        };
        self.has_failed_inside = true;
        if is_taken_back {
            self.replay.give_up();
            (self.has_retried, self.blamed, self.dead_end) = (true, None, None);
        }
        is_taken_back
    }

    fn restoring(&self) -> Option<Restoring> {
        let restoring =
            if self.sampler.restores_state { Restoring::Everything } else { Restoring::WhatIsCheap };
        (self.most_retries > 0 && self.sampler.outline.has_state()).then_some(restoring)
    }
}

fn choices_of(range: Option<&Allowed>, wanted: Wanted<'_>) -> Result<Choices, Error> {
    let range = range.ok_or_else(|| Error::new(GenerateError::NoCellRange))?;
    Choices::of(range.hull()).ok_or_else(|| {
        Error::new(GenerateError::EmptyRange { wanted: wanted.to_string(), range: range.clone() })
    })
}

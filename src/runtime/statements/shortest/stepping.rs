//! Items that have to be run, and goals that have to be worked out, as rules for the forward search.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::item_list::ItemList;
use crate::base::diagnostic::Error;
use crate::base::memory::room_for;
use crate::base::monitor::Stop;
use crate::base::source::Span;
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, Value};
use crate::ir::{Aim, Expr};
use crate::runtime::calculator::{Calculated, Calculator};
use crate::runtime::machine::Machine;
use crate::runtime::run::Run;
use crate::runtime::trying::on_a_copy;
use crate::search::Rules;

/// Why a search has no answer.
pub enum SearchFailure {
    Stopped(Stop),
    Error(Error),
}

impl From<Stop> for SearchFailure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for SearchFailure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// A goal, as of the start of its search.
pub enum GoalTest<'a> {
    Picture(Picture),
    Condition(&'a Expr),
}

/// A grid, some of whose cells match anything.
pub struct Picture {
    pub grid: Arc<Grid>,
    is_wildcard: Vec<bool>,
}

impl<'a> GoalTest<'a> {
    pub fn of(aim: &'a Aim, calculator: &mut Calculator<'_>) -> Calculated<Self> {
        let (grid, except) = match aim {
            Aim::Until(condition) => return Ok(Self::Condition(condition)),
            Aim::To(grid, except) => {
                (*grid, except.as_ref().map(|value| calculator.value(value)).transpose()?)
            }
        };
        let monitor = calculator.monitor;
        let (board, texts) = calculator.board(grid)?;
        let (grid, except) = (board.share(monitor)?, except.map(|except| texts.value(except).canonical()));
        let is_wildcard = grid.values().map(|value| Some(value.canonical()) == except).collect();
        Ok(Self::Picture(Picture { grid, is_wildcard }))
    }
}

impl Picture {
    /// In reading order, with `None` for a wildcard.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<Value<'_>>> {
        self.grid.values().zip(&self.is_wildcard).map(|(value, is_wildcard)| (!is_wildcard).then_some(value))
    }

    pub fn matches(&self, grid: &Grid) -> bool {
        let agree = |(wanted, value): (Option<Value<'_>>, Value<'_>)| {
            wanted.is_none_or(|wanted| wanted.canonical() == value.canonical())
        };
        grid.shape == self.grid.shape && self.values().zip(grid.values()).all(agree)
    }
}

/// Turns grids into states and back. A state is the grid's *frame*, which is its shape and spacing, and
/// then its cells. Each is a number in base 128, from the first that was met, so it is usually a byte.
#[derive(Default)]
struct Codec {
    frames: Vec<(Shape, Spacing)>,
    palette: Arc<Palette>,
    cells: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
}

impl Codec {
    fn encode(&mut self, grid: &Grid, state: &mut Vec<u8>) {
        let frame = (grid.shape, grid.spacing);
        let known = self.frames.iter().position(|&other| other == frame);
        push_number(state, known.unwrap_or(self.frames.len()));
        self.frames.extend(known.is_none().then_some(frame));
        let has_own_palette = !Arc::ptr_eq(&grid.palette, &self.palette);
        for &(mut cell) in &grid.cells {
            if has_own_palette && cell.plain().is_none() {
                let value = grid.palette.value(cell);
                cell = self
                    .palette
                    .find(value)
                    .unwrap_or_else(|| Arc::make_mut(&mut self.palette).intern(value));
            }
            let number = self.numbers.entry(cell).or_insert_with(|| {
                self.cells.push(cell);
                self.cells.len() - 1
            });
            push_number(state, *number);
        }
    }

    fn decode(&self, state: &[u8]) -> Result<Grid, Stop> {
        let number =
            |digits: &[u8]| digits.iter().rfold(0, |number, digit| number << 7 | usize::from(digit & 127));
        let mut numbers = state.split_inclusive(|&digit| digit < 128).map(number);
        let (shape, spacing) = self.frames[numbers.next().unwrap_or_default()];
        let mut cells = room_for(shape.area())?;
        cells.extend(numbers.map(|number| self.cells[number]));
        Ok(Grid { shape, cells, palette: Arc::clone(&self.palette), spacing })
    }
}

/// The lowest digit comes first, and all but the last have their high bit set.
#[inline]
fn push_number(state: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        state.push(number as u8 | 128);
        number >>= 7;
    }
    state.push(number as u8);
}

/// The rules of one `shortest`.
pub struct Stepping<'a, 'r> {
    run: &'a mut Run<'r>,
    items: &'a ItemList<'a>,
    wanted: &'a GoalTest<'a>,
    span: Span,
    codec: Codec,
    /// The last state that an item was tried in, and its grid. All the items are tried in turn.
    parent: Option<(Vec<u8>, Arc<Grid>)>,
}

impl<'a, 'r> Stepping<'a, 'r> {
    pub fn new(run: &'a mut Run<'r>, items: &'a ItemList<'a>, wanted: &'a GoalTest<'a>, span: Span) -> Self {
        Self { run, items, wanted, span, codec: Codec::default(), parent: None }
    }

    pub fn state_of(&mut self, grid: &Grid) -> Vec<u8> {
        let mut state = Vec::new();
        self.codec.encode(grid, &mut state);
        state
    }
}

impl Rules for Stepping<'_, '_> {
    type Error = SearchFailure;

    fn item_count(&self) -> usize {
        self.items.len()
    }

    fn bytes(&self) -> usize {
        // Each different value is in a list and a table, which may be half empty and about to grow.
        self.codec.cells.len() * 64
    }

    fn apply(&mut self, state: &[u8], item: usize, next: &mut Vec<u8>) -> Result<bool, SearchFailure> {
        let grid = match &self.parent {
            Some((parent, grid)) if parent == state => grid,
            _ => &self.parent.insert((state.to_vec(), Arc::new(self.codec.decode(state)?))).1,
        };
        let outcome = on_a_copy(self.run, Arc::clone(grid), |copy, run| {
            self.items.run(copy, run, item)?;
            self.codec.encode(copy.settled_grid(run, self.span)?, next);
            Ok(())
        });
        Ok(outcome?.is_some())
    }

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, SearchFailure> {
        let grid = self.codec.decode(state)?;
        Ok(match self.wanted {
            GoalTest::Picture(picture) => picture.matches(&grid),
            GoalTest::Condition(condition) => {
                let value =
                    on_a_copy(self.run, Arc::new(grid), |copy, run| copy.integer(run, condition, self.span))?;
                value.is_some_and(|value| value != 0)
            }
        })
    }
}

//! Items that have to be run, and goals that have to be worked out, as rules for the forward search.

use std::sync::Arc;

use super::codec::Codec;
use super::item_list::ItemList;
use crate::base::monitor::Stop;
use crate::base::source::Span;
use crate::grid::{Grid, Value};
use crate::runtime::interpreter::Interpreter;
use crate::search::Rules;
use crate::vm::{Deferred, Exit};

/// Why a search has no answer.
pub enum SearchFailure {
    Stopped(Stop),
    Exit(Exit),
}

impl From<Stop> for SearchFailure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Exit> for SearchFailure {
    fn from(exit: Exit) -> Self {
        Self::Exit(exit)
    }
}

/// A goal, as of the start of its search.
pub enum GoalTest<'a> {
    Picture(GoalPicture),
    Condition(&'a Deferred),
}

/// A grid, some of whose cells match anything.
pub struct GoalPicture {
    pub grid: Arc<Grid>,
    is_wildcard: Vec<bool>,
}

impl GoalPicture {
    pub fn new(grid: Arc<Grid>, wildcard: Option<Value<'_>>) -> Self {
        let wildcard = wildcard.map(Value::canonical);
        let is_wildcard = grid.values().map(|value| Some(value.canonical()) == wildcard).collect();
        Self { grid, is_wildcard }
    }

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

/// The rules of one `shortest`. They use the current grid, which whoever makes them must set aside.
pub struct Stepping<'s, 'a> {
    interpreter: &'s mut Interpreter<'a>,
    items: &'s ItemList<'a>,
    wanted: &'s GoalTest<'a>,
    span: Span,
    codec: Codec,
    /// The last state that an item was tried in, and its grid. All the items are tried in turn.
    parent: Option<(Vec<u8>, Arc<Grid>)>,
}

impl<'s, 'a> Stepping<'s, 'a> {
    pub fn new(
        interpreter: &'s mut Interpreter<'a>,
        items: &'s ItemList<'a>,
        wanted: &'s GoalTest<'a>,
        span: Span,
    ) -> Self {
        Self { interpreter, items, wanted, span, codec: Codec::default(), parent: None }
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
        self.codec.bytes()
    }

    fn apply(&mut self, state: &[u8], item: usize, next: &mut Vec<u8>) -> Result<bool, SearchFailure> {
        let grid = match &self.parent {
            Some((parent, grid)) if parent == state => grid,
            _ => &self.parent.insert((state.to_vec(), Arc::new(self.codec.decode(state)?))).1,
        };
        self.interpreter.start_from(Arc::clone(grid));
        let after = self.interpreter.unless_barred(|this| {
            this.at(self.span, |machine| machine.count_pass())?;
            self.items.run(this, item)?;
            this.settled_grid(self.span)
        });
        Ok(after?.map(|grid| self.codec.encode(&grid, next)).is_some())
    }

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, SearchFailure> {
        let grid = self.codec.decode(state)?;
        Ok(match self.wanted {
            GoalTest::Picture(picture) => picture.matches(&grid),
            GoalTest::Condition(condition) => {
                self.interpreter.start_from(Arc::new(grid));
                self.interpreter.integer(condition, self.span)? != 0
            }
        })
    }
}

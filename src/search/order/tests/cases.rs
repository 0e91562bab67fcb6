//! Small searches of every awkward kind, drawn from a fixed seed.

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use crate::base::monitor::Monitor;
use crate::grid::{CellIndex, Extreme, Grid, Lines, Permutation, Position, Shape, Transfer, Value};
use crate::search::DEFAULT_MEMORY;
use crate::search::order::{Goal, Method, OrderOutcome, OrderSettings, best_order};
use crate::testing;

pub const LOWEST_ROW: Goal = Goal { extreme: Extreme::Min, lines: Lines::Rows };

#[derive(Clone, Debug)]
pub struct OrderCase {
    pub grid: Grid,
    pub items: Vec<Permutation>,
    pub goal: Goal,
}

impl OrderCase {
    pub fn solve(&self, method: Method, monitor: &Monitor) -> OrderOutcome {
        best_order(&self.grid, &self.items, self.goal, settings(method), monitor).unwrap()
    }

    /// The value of `order`, worked out with none of the search's code.
    pub fn value_of(&self, order: &[usize]) -> i128 {
        let mut grid = self.grid.clone();
        order.iter().for_each(|&item| self.items[item].apply(&mut grid.cells));
        let sums = grid.line_sums(self.goal.lines).unwrap();
        sums.into_iter().reduce(|left, right| self.goal.extreme.pick(left, right)).unwrap()
    }
}

pub fn settings(method: Method) -> OrderSettings {
    OrderSettings { method, threads: 2, memory: DEFAULT_MEMORY }
}

pub fn grid_of(shape: Shape, values: impl IntoIterator<Item = i64>) -> Grid {
    Grid::of_values(shape, values.into_iter().map(Value::Integer))
}

/// Each of `cells`, which differ, takes the contents of the next.
pub fn cycle(cells: &[usize]) -> Permutation {
    let pairs = cells.iter().zip(cells.iter().cycle().skip(1));
    Permutation::of_transfers(
        pairs.map(|(&to, &from)| Transfer { to: to as _, from: from as _ }).collect(),
        &Monitor::default(),
    )
    .unwrap()
}

/// Runs `test` on `count` draws, the same ones every time.
pub fn check<S: Strategy>(count: u32, strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let config =
        Config { cases: count, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() };
    if let Err(failure) = TestRunner::new(config).run(&strategy, test) {
        panic!("{failure}");
    }
}

pub fn cases(items: RangeInclusive<usize>) -> impl Strategy<Value = OrderCase> {
    let goal = (select(&[Extreme::Min, Extreme::Max]), select(&[Lines::Rows, Lines::Cols]));
    (1..=6usize, 1..=6usize, goal).prop_flat_map(move |(rows, cols, (extreme, lines))| {
        let shape = Shape::new(rows, cols);
        (values(shape.area()), item_lists(shape, items.clone())).prop_map(move |(values, items)| OrderCase {
            grid: grid_of(shape, values),
            items,
            goal: Goal { extreme, lines },
        })
    })
}

/// Cases whose items are flips, turns and shifts of a whole square, or one swap.
pub fn symmetric_cases(items: RangeInclusive<usize>) -> impl Strategy<Value = OrderCase> {
    (2..=4usize, vec(0..7usize, items)).prop_flat_map(|(side, kinds)| {
        let items: Vec<Permutation> = kinds.into_iter().map(|kind| symmetry(side, kind)).collect();
        values(side * side).prop_map(move |values| OrderCase {
            grid: grid_of(Shape::new(side, side), values),
            items: items.clone(),
            goal: LOWEST_ROW,
        })
    })
}

pub fn symmetry(side: usize, kind: usize) -> Permutation {
    let source = |Position { row, col }| match kind {
        0 => (side - 1 - row, col),
        1 => (col, row),
        2 => (side - 1 - col, row),
        3 => (side - 1 - row, side - 1 - col),
        4 if row == 0 && col < 2 => (row, 1 - col),
        4 => (row, col),
        _ => ((row + kind - 4) % side, col),
    };
    let sources = Shape::new(side, side).positions().map(source);
    testing::permutation(sources.map(|(row, col)| (row * side + col) as CellIndex).collect())
}

fn values(count: usize) -> impl Strategy<Value = Vec<i64>> {
    let ends = || select(&[i64::MIN, i64::MAX]);
    let with_outliers =
        (vec(-50..50i64, count), vec((0..count, ends()), 1..=2)).prop_map(|(mut values, outliers)| {
            outliers.into_iter().for_each(|(cell, outlier)| values[cell] = outlier);
            values
        });
    prop_oneof![
        vec(0..=1i64, count),
        vec(-100..=100i64, count),
        vec((-3..=3i64).prop_map(|value| value * 1_000_000), count),
        vec(-1000..=1000i64, count),
        vec(any::<i64>(), count),
        vec(ends(), count),
        with_outliers,
    ]
}

/// Lists in which some items repeat earlier ones.
fn item_lists(shape: Shape, count: RangeInclusive<usize>) -> impl Strategy<Value = Vec<Permutation>> {
    let twin = proptest::option::weighted(0.15, any::<Index>());
    vec((items(shape), twin), count).prop_map(|draws| {
        let mut items: Vec<Permutation> = Vec::new();
        for (item, twin) in draws {
            items.push(twin.filter(|_| !items.is_empty()).map_or(item, |twin| twin.get(&items).clone()));
        }
        items
    })
}

fn items(shape: Shape) -> impl Strategy<Value = Permutation> {
    let area = shape.area();
    let shuffled = || Just((0..area).collect::<Vec<_>>()).prop_shuffle();
    let of_sources =
        |sources: Vec<usize>| testing::permutation(sources.iter().map(|&cell| cell as CellIndex).collect());
    let flip = shape.positions().map(|position| (shape.rows - 1 - position.row) * shape.cols + position.col);
    prop_oneof![
        12 => (shuffled(), 2..=6usize).prop_map(move |(cells, length)| cycle(&cells[..length.min(area)])),
        2 => shuffled().prop_map(of_sources),
        1 => Just(of_sources(flip.collect())),
        1 => Just(Permutation::default()),
    ]
}

//! Searches whose answers are known, and searches that are stopped.

use std::thread;

use super::cases::{LOWEST_ROW, OrderCase, cycle, grid_of, settings, symmetry};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Grid, Position, Shape, Value};
use crate::search::order::{MAX_ITEMS, Method, SearchError, Solution, best_order, every_order};
use crate::testing;

fn solve(case: &OrderCase) -> Solution {
    case.solve(Method::Fast, &Monitor::default()).best
}

/// `count` different items that each move nearly every cell of a 7 x 9 grid of `value`s.
fn tangle(count: usize, value: impl Fn(i64) -> i64) -> OrderCase {
    // Without the seventh power, which permutes the numbers below 61, they would make a small group.
    let seventh = |cell: u64| (cell.pow(7) % 61) as CellIndex;
    let item = |item: CellIndex| (0..61).map(|cell| (seventh(cell) * (item % 59 + 2) + item) % 61).collect();
    let items = (0..count as CellIndex).map(item).map(testing::permutation).collect();
    OrderCase { grid: grid_of(Shape::new(7, 9), (0..63).map(value)), items, goal: LOWEST_ROW }
}

#[test]
fn every_order_is_listed_lexicographically() {
    let grid = grid_of(Shape::new(3, 2), [1, 10, 2, 20, 3, 30]);
    let listed =
        every_order(&grid, &[cycle(&[0, 2]), cycle(&[2, 4])], LOWEST_ROW, &Monitor::default()).unwrap();
    assert_eq!(
        listed,
        [Solution { value: 12, order: vec![0, 1] }, Solution { value: 13, order: vec![1, 0] }]
    );
}

#[test]
fn text_is_refused_even_where_nothing_moves() {
    let grid = Grid::of_values(Shape::new(1, 2), [Value::Integer(1), Value::Text("a")]);
    let error = best_order(&grid, &[], LOWEST_ROW, settings(Method::Fast), &Monitor::default()).unwrap_err();
    assert!(matches!(error, SearchError::Text(text) if text.position == Position::new(0, 1)));
}

#[test]
fn equal_values_need_no_search() {
    assert_eq!(solve(&tangle(MAX_ITEMS, |_| 5)), Solution { value: 45, order: (0..MAX_ITEMS).collect() });
}

#[test]
fn equal_items_are_not_told_apart() {
    let mut case = tangle(1, |cell| cell * cell);
    case.items = vec![case.items[0].clone(); MAX_ITEMS];
    let order: Vec<usize> = (0..MAX_ITEMS).collect();
    assert_eq!(solve(&case), Solution { value: case.value_of(&order), order });
}

#[test]
fn independent_pairs_of_items_are_ordered_one_by_one() {
    // A column's 0 reaches the top row only if the second item of its pair goes first. The last
    // column rules out the other rows.
    let (pairs, cols) = (MAX_ITEMS / 2, MAX_ITEMS / 2 + 1);
    let rows = [(1, 0), (1, 100), (0, 100)].map(|(value, last)| [vec![value; pairs], vec![last]].concat());
    let pair = |col| [cycle(&[col, cols + col]), cycle(&[cols + col, 2 * cols + col])];
    let items = (0..pairs).flat_map(pair).collect();
    let case = OrderCase { grid: grid_of(Shape::new(3, cols), rows.concat()), items, goal: LOWEST_ROW };
    assert_eq!(solve(&case), Solution { value: 0, order: (0..MAX_ITEMS).map(|item| item ^ 1).collect() });
}

/// The `kinds` of [`symmetry`] on a 50 x 50 grid.
fn symmetries(kinds: impl Iterator<Item = usize>) -> OrderCase {
    let grid = grid_of(Shape::new(50, 50), (0..2500).map(|cell| cell * cell % 1009));
    OrderCase { grid, items: kinds.map(|kind| symmetry(50, kind)).collect(), goal: LOWEST_ROW }
}

#[test]
fn items_that_all_commute_keep_their_written_order() {
    let case = symmetries(5..45);
    let order: Vec<usize> = (0..40).collect();
    assert_eq!(solve(&case), Solution { value: case.value_of(&order), order });
}

#[test]
fn many_items_of_a_small_group_take_few_states() {
    for case in [symmetries((0..4).cycle().take(MAX_ITEMS)), symmetries((5..45).chain([1, 0, 1]))] {
        let outcome = case.solve(Method::Fast, &Monitor::default());
        assert_eq!(outcome.best.value, case.value_of(&outcome.best.order));
        assert!(outcome.nodes < 1_000_000);
    }
}

#[test]
fn a_search_stopped_before_it_starts_has_no_order() {
    let (case, monitor) = (tangle(20, |cell| cell * cell), Monitor::default());
    monitor.signal().stop(Stop::TimeLimit);
    for method in [Method::Fast, Method::EveryOrder] {
        let outcome = best_order(&case.grid, &case.items, case.goal, settings(method), &monitor);
        assert!(matches!(outcome, Err(SearchError::Stopped(Stop::TimeLimit))));
    }
}

#[test]
fn a_long_search_reports_progress_and_stops_with_a_true_value() {
    for (count, method) in [(16, Method::Fast), (40, Method::Fast), (40, Method::EveryOrder)] {
        let (case, monitor) = (tangle(count, |cell| cell * cell), Monitor::default());
        let outcome = thread::scope(|scope| {
            let search = scope.spawn(|| case.solve(method, &monitor));
            let polls = std::iter::repeat_with(|| monitor.progress().take()).inspect(|_| thread::yield_now());
            let lines: Vec<String> = polls.take_while(|_| !search.is_finished()).flatten().take(20).collect();
            monitor.signal().stop(Stop::Interrupted);
            assert!(lines.iter().all(|line| line.contains("best so far")));
            search.join().unwrap()
        });
        assert_eq!(outcome.stopped, Some(Stop::Interrupted));
        assert_eq!(outcome.best.value, case.value_of(&outcome.best.order));
    }
}

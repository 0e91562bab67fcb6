//! Each engine, forced on, against the plain search: the same value and the same order.

use std::cell::Cell;

use proptest::prelude::Strategy;
use proptest::prop_assert_eq;

use super::cases::{OrderCase, cases, check, symmetric_cases};
use crate::base::monitor::{Monitor, Stop};
use crate::search::order::goal::Scores;
use crate::search::order::job::{OrderJob, Thresholds};
use crate::search::order::{Method, Solution, fast, parts, small_group, strategy, tables};

/// Threads and cuts even for the smallest search.
const EAGER: Thresholds =
    Thresholds { small_search: 0.0, items_to_cut: 0, items_to_group: usize::MAX, ..Thresholds::STANDARD };

/// The same, and a look at the group of even the fewest items.
const GROUPED: Thresholds = Thresholds { items_to_group: 0, ..EAGER };

/// Numbers of bytes from 0 to `2^bits`, as often small as large.
fn budgets(bits: u32) -> impl Strategy<Value = usize> {
    (0..=bits).prop_flat_map(|bits| (1usize << bits) / 2..1 << bits)
}

fn solve(
    case: &OrderCase,
    threads: usize,
    thresholds: Thresholds,
    engine: impl FnOnce(&OrderJob<'_>) -> Result<(), Stop>,
) -> Solution {
    let scores = Scores::new(&case.grid, case.goal, &Monitor::default()).unwrap();
    fast::search(scores, &case.items, threads, thresholds, &Monitor::default(), engine).unwrap().best
}

fn plain(case: &OrderCase) -> Solution {
    case.solve(Method::EveryOrder, &Monitor::default()).best
}

fn by_tables(job: &OrderJob<'_>) -> Result<(), Stop> {
    tables::search(job, &job.all_lines())
}

fn by_parts(job: &OrderJob<'_>) -> Result<(), Stop> {
    parts::search(job, &job.all_lines()).map(|unsearched| assert!(unsearched.is_empty()))
}

#[test]
fn the_plain_search_gives_the_value_of_its_order() {
    check(200, cases(0..=4), |case| {
        let Solution { value, order } = plain(&case);
        prop_assert_eq!(value, case.value_of(&order));
        Ok(())
    });
}

#[test]
fn both_engines_agree_with_the_plain_search() {
    check(600, cases(0..=6), |case| {
        let expected = plain(&case);
        for threads in [1, 3] {
            prop_assert_eq!(&solve(&case, threads, EAGER, by_tables), &expected, "tables");
            prop_assert_eq!(&solve(&case, threads, EAGER, by_parts), &expected, "parts");
        }
        Ok(())
    });
}

#[test]
fn the_engines_agree_with_each_other_past_the_reach_of_the_plain_search() {
    check(40, cases(8..=9), |case| {
        let solution = solve(&case, 2, EAGER, by_tables);
        prop_assert_eq!(solution.value, case.value_of(&solution.order));
        prop_assert_eq!(solution, solve(&case, 2, EAGER, by_parts));
        Ok(())
    });
}

#[test]
fn tables_stay_right_when_only_some_fit() {
    let cramped = Cell::new(0);
    check(300, (cases(3..=6), budgets(15), 1..=3usize), |(case, budget, threads)| {
        let engine = |job: &OrderJob<'_>| {
            let job = OrderJob { budget, ..*job };
            cramped.update(|count| count + usize::from(!tables::fit(&job)));
            by_tables(&job)
        };
        prop_assert_eq!(solve(&case, threads, EAGER, engine), plain(&case));
        Ok(())
    });
    assert!(cramped.get() > 100);
}

#[test]
fn parts_stay_right_in_batches_and_hand_on_what_does_not_fit() {
    let (handed_on, split) = (Cell::new(0), Cell::new(0));
    check(400, (cases(3..=6), 0..40_000usize, 1..=3usize), |(case, budget, threads)| {
        let engine = |job: &OrderJob<'_>| {
            let lines = job.all_lines();
            let unsearched = parts::search(&OrderJob { budget, ..*job }, &lines)?;
            handed_on.update(|count| count + usize::from(!unsearched.is_empty()));
            split.update(|count| count + usize::from((1..lines.len()).contains(&unsearched.len())));
            tables::search(job, unsearched)
        };
        prop_assert_eq!(solve(&case, threads, EAGER, engine), plain(&case));
        Ok(())
    });
    assert!(handed_on.get() > 50 && split.get() > 10);
}

#[test]
fn parts_stay_right_when_their_memos_forget() {
    check(200, cases(4..=6), |case| {
        let engine = |job: &OrderJob<'_>| {
            by_parts(&OrderJob { thresholds: Thresholds { memo_share: 0.0, ..EAGER }, ..*job })
        };
        prop_assert_eq!(solve(&case, 2, EAGER, engine), plain(&case));
        Ok(())
    });
}

#[test]
fn the_strategy_stays_right_with_any_memory() {
    check(
        400,
        (cases(0..=6), budgets(20), 0.0..1.0, 1..=3usize),
        |(case, memory, heavy_overlap, threads)| {
            let thresholds = Thresholds { memory, heavy_overlap, ..GROUPED };
            prop_assert_eq!(solve(&case, threads, thresholds, strategy::search), plain(&case));
            Ok(())
        },
    );
}

#[test]
fn a_search_stopped_after_its_climb_gives_the_value_of_its_order() {
    check(200, cases(2..=8), |case| {
        let Solution { value, order } =
            solve(&case, 1, GROUPED, |job| strategy::climb(job, 2000.0).and(Err(Stop::TimeLimit)));
        prop_assert_eq!(value, case.value_of(&order));
        Ok(())
    });
}

#[test]
fn listing_a_small_group_agrees_with_the_plain_search() {
    let listed = Cell::new(0);
    check(300, symmetric_cases(2..=7), |case| {
        let engine = |job: &OrderJob<'_>| {
            let is_listed = small_group::search(job)?;
            listed.update(|count| count + usize::from(is_listed));
            if is_listed { Ok(()) } else { by_tables(job) }
        };
        prop_assert_eq!(solve(&case, 1, GROUPED, engine), plain(&case));
        Ok(())
    });
    assert!(listed.get() > 100);
}

#[test]
fn a_small_group_that_runs_out_of_room_hands_on_its_search() {
    check(200, (symmetric_cases(5..=7), budgets(17)), |(case, budget)| {
        let engine = |job: &OrderJob<'_>| strategy::search(&OrderJob { budget, ..*job });
        prop_assert_eq!(solve(&case, 1, GROUPED, engine), plain(&case));
        Ok(())
    });
}

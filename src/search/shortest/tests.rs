//! The search from both ends against the plain one: the same length and the same items.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use super::*;
use crate::base::monitor::Monitor;
use crate::search::budget::DEFAULT_MEMORY;
use crate::search::group::{ANY, Point, inverse, rearranged};
use crate::testing::{permutation, seeded};

/// A join wherever one can be, in as many patterns as there may be, and no help from the group.
const JOINING: Tuning =
    Tuning { small_layer: 40.0, slow_growth: 0.0, layer_cost: 20.0, pattern_size: 1.0, group_effort: 0 };

#[derive(Clone, Debug)]
struct Scramble {
    start: Vec<Colour>,
    goal: Vec<Colour>,
    items: Vec<Vec<Point>>,
}

impl Rules for Scramble {
    type Error = Stop;

    fn item_count(&self) -> usize {
        self.items.len()
    }

    fn apply(&mut self, state: &[u8], item: usize, next: &mut Vec<u8>) -> Result<bool, Stop> {
        next.extend(self.items[item].iter().flat_map(|&source| state.as_chunks::<2>().0[source as usize]));
        Ok(true)
    }

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, Stop> {
        let colours = state.as_chunks().0.iter().map(|&bytes| Colour::from(u16::from_le_bytes(bytes)));
        Ok(colours.zip(&self.goal).all(|(colour, &wanted)| matches(colour, wanted)))
    }
}

impl Scramble {
    fn plain(&self, within: Option<u64>) -> Way {
        let start: Vec<u8> = self.start.iter().flat_map(|&colour| (colour as u16).to_le_bytes()).collect();
        let monitor = Monitor::default();
        shortest_by_rules(
            &start,
            &mut self.clone(),
            &mut ShortestJob::new(within, DEFAULT_MEMORY, 1, &monitor),
        )
        .unwrap()
    }

    fn search(&self, tuning: Tuning, job: &mut ShortestJob<'_>) -> Result<Way, Stop> {
        let items: Vec<Permutation> = self.items.iter().cloned().map(permutation).collect();
        search(&self.start, &self.goal, &items, tuning, job)
    }

    fn agrees(&self, within: Option<u64>) -> Result<Way, TestCaseError> {
        let (expected, monitor) = (self.plain(within), Monitor::default());
        for (tuning, threads) in [(Tuning::STANDARD, 1), (JOINING, 1), (JOINING, 3)] {
            let found = self.search(tuning, &mut ShortestJob::new(within, DEFAULT_MEMORY, threads, &monitor));
            prop_assert_eq!(&found.unwrap(), &expected, "{:?}", tuning);
        }
        Ok(expected)
    }
}

/// Goals that up to `steps` items reach, some of them then spoilt by a swap or eased by wildcards.
fn scrambles(points: impl Strategy<Value = usize>, steps: usize) -> impl Strategy<Value = Scramble> {
    points.prop_flat_map(move |points| {
        let all = move || Just(Vec::from_iter(0..points as Point));
        let cycle = (all().prop_shuffle(), all(), 1..=4usize).prop_map(|(cells, mut sources, length)| {
            cells
                .windows(2)
                .take(length - 1)
                .for_each(|pair| sources.swap(pair[0] as usize, pair[1] as usize));
            sources
        });
        let items = vec((prop_oneof![cycle, all().prop_shuffle()], prop::bool::weighted(0.3)), 2..=3);
        let start = prop_oneof![2 => all(), 1 => vec(0..2u32, points), 2 => vec(0..5u32, points)];
        let wildcards = prop_oneof![Just(Vec::new()), vec(0..points, 1..=points)];
        let swap = prop::option::weighted(0.25, (0..points, 0..points));
        (items, start, vec(any::<Index>(), steps / 2..=steps), swap, wildcards).prop_map(
            |(drawn, start, way, swap, wildcards)| {
                let mut items = Vec::new();
                for (item, has_inverse) in drawn {
                    items.extend(has_inverse.then(|| inverse(&item).unwrap()).into_iter().chain([item]));
                }
                let mut goal = way.iter().fold(start.clone(), |state, item| {
                    rearranged(&state, &items[item.index(items.len())]).unwrap()
                });
                swap.into_iter().for_each(|(one, other)| goal.swap(one, other));
                wildcards.into_iter().for_each(|point| goal[point] = ANY);
                Scramble { start, goal, items }
            },
        )
    })
}

#[test]
fn small_puzzles_are_solved_or_refuted_as_by_the_plain_search() {
    let (refuted, long) = (Cell::new(0), Cell::new(0));
    let puzzles = (scrambles(2..=7usize, 30), prop::option::weighted(0.2, 0..8u64));
    let test = |(scramble, within): (Scramble, _)| {
        let way = scramble.agrees(within)?;
        refuted.update(|count| count + usize::from(way.is_none()));
        long.update(|count| count + usize::from(way.is_some_and(|way| way.len() > 5)));
        Ok(())
    };
    TestRunner::new(seeded(1000)).run(&puzzles, test).unwrap();
    assert!(refuted.get() > 50 && long.get() > 50, "{refuted:?} {long:?}");
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn states_of_every_width_agree_with_the_plain_search(
        scramble in scrambles(prop_oneof![9..=16usize, 17..=32usize, 33..=64usize, 65..=130usize, 250..=300usize], 7),
    ) {
        scramble.agrees(Some(7))?;
    }

    #[test]
    fn with_little_memory_an_answer_is_right_and_so_is_what_is_proved_without_one(
        scramble in scrambles(8..=12usize, 9),
        memory in 2_000..200_000usize,
    ) {
        let (expected, monitor) = (scramble.plain(Some(8)), Monitor::default());
        for tuning in [Tuning::STANDARD, JOINING, Tuning { pattern_size: f64::INFINITY, ..JOINING }] {
            let job = &mut ShortestJob::new(Some(8), memory, 2, &monitor);
            match scramble.search(tuning, job) {
                Ok(way) => prop_assert_eq!(&way, &expected),
                Err(stop) => {
                    prop_assert_eq!(stop, Stop::OutOfMemory);
                    prop_assert!(expected.as_ref().is_none_or(|way| way.len() as u64 >= job.length));
                }
            }
        }
    }
}

/// A square whose rows and columns shift both ways, and the goal with two cells swapped.
fn loopover_with_a_swap(side: Point) -> Scramble {
    let cells = || (0..side * side).map(|cell| (cell / side, cell % side));
    let across =
        |line| cells().map(|(row, col)| row * side + (col + Point::from(row == line)) % side).collect();
    let down =
        |line| cells().map(|(row, col)| (row + Point::from(col == line)) % side * side + col).collect();
    let shifts = (0..side).map(across).chain((0..side).map(down));
    let items = shifts.flat_map(|shift: Vec<Point>| [inverse(&shift).unwrap(), shift]).collect();
    let start = Vec::from_iter(0..side * side);
    Scramble { goal: [&[1, 0], &start[2..]].concat(), start, items }
}

#[test]
fn the_group_refutes_a_goal_before_any_search() {
    let monitor = Monitor::default();
    let job = &mut ShortestJob::new(None, DEFAULT_MEMORY, 1, &monitor);
    assert_eq!(loopover_with_a_swap(25).search(Tuning::STANDARD, job), Ok(None));
    assert_eq!((job.length, job.states), (1, 0));
}

#[test]
fn a_long_search_reports_what_it_has_proved_and_can_be_stopped() {
    let (mut scramble, monitor) = (loopover_with_a_swap(6), Monitor::default());
    scramble.goal.reverse();
    let length = std::thread::scope(|scope| {
        let search = scope.spawn(|| {
            let job = &mut ShortestJob::new(None, DEFAULT_MEMORY, 2, &monitor);
            assert_eq!(scramble.search(Tuning::STANDARD, job), Err(Stop::Interrupted));
            job.length
        });
        let polls =
            std::iter::repeat_with(|| monitor.progress().take()).inspect(|_| std::thread::yield_now());
        let proved = |line: &String| line.split(' ').find_map(|word| word.parse::<u64>().ok());
        polls.take_while(|_| !search.is_finished()).flatten().find(|line| proved(line) >= Some(7));
        monitor.signal().stop(Stop::Interrupted);
        search.join().unwrap()
    });
    assert!(length > 7);
}

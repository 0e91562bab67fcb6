//! The lazy evaluator against the eager one.

use proptest::prelude::*;

use super::step::Step;
use super::{Board, Evaluator, Plan, Target};
use crate::base::monitor::Monitor;
use crate::grid::{Grid, Lines, Permutation, Shape, Value};
use crate::moves::{Area, Count, Direction, Kind, Move, Request, Scope, Subject};
use crate::testing::seeded;

fn shape() -> impl Strategy<Value = Shape> {
    let side = || prop::sample::select(vec![1, 2, 3, 4, 5, 6, 8, 9, 12, 16]);
    (side(), side()).prop_map(|(rows, cols)| Shape::new(rows, cols))
}

fn request() -> impl Strategy<Value = Request<i64>> {
    // Those that fold into a view take far more paths, so they come up more often.
    let weight = |kind: Kind| match kind {
        Kind::Turn | Kind::Quad => 6,
        _ => 1 + usize::from(kind.symmetry(1).is_some()),
    };
    let kinds = enum_iterator::all::<Kind>().flat_map(|kind| vec![kind; weight(kind)]);
    let kind = prop::sample::select(kinds.collect::<Vec<_>>());
    let corners = (1..5_i64, 1..5_i64, 0..6_i64, 0..6_i64).prop_map(|(top, left, down, across)| {
        Subject::In(Area::Corners { top, left, bottom: top + down, right: left + across })
    });
    let line = (prop::sample::select(vec![Lines::Rows, Lines::Cols]), 1..5_i64);
    let subject = prop_oneof![
        6 => Just(Subject::Grid),
        4 => corners,
        1 => line.prop_map(|(lines, number)| Subject::In(Area::Line(lines, number))),
    ];
    let scope =
        prop_oneof![Just(Scope::Whole), (1..5_i64).prop_map(Scope::Each), (1..5_i64).prop_map(Scope::Blocks)];
    let steps = prop_oneof![4 => -5..6_i64, 1 => any::<i64>(), 1 => Just(i64::MIN)];
    let direction = prop::sample::select(vec![Direction::Clockwise, Direction::Counterclockwise]);
    (kind, direction, steps, subject, scope).prop_map(|(kind, direction, steps, subject, scope)| Request {
        kind,
        direction,
        count: Count::By(steps),
        subject,
        scope,
    })
}

/// Those of `requests` that fit, one after another.
fn fitting(mut shape: Shape, requests: &[Request<i64>]) -> Vec<Move> {
    let fits = |request: &Request<i64>| request.check(shape).ok().inspect(|step| shape = step.result());
    requests.iter().filter_map(fits).collect()
}

fn fed<T: Target>(mut target: T, moves: &[Move]) -> T {
    for step in moves {
        target.apply(step, &Monitor::default()).unwrap();
    }
    target
}

fn board(shape: Shape, evaluator: Evaluator) -> Board {
    Board::new(Grid::numbered(shape), evaluator)
}

fn grid_of(board: Board) -> Grid {
    board.into_grid(&Monitor::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn lazy_equals_eager(shape in shape(), requests in prop::collection::vec(request(), 0..30)) {
        let moves = fitting(shape, &requests);
        let [lazy, eager] = [Evaluator::Lazy, Evaluator::Eager].map(|how| grid_of(fed(board(shape, how), &moves)));
        prop_assert_eq!(lazy, eager);
    }

    #[test]
    fn a_repeated_plan_equals_its_passes(
        shape in shape(),
        requests in prop::collection::vec(request(), 0..12),
        times in 0..40_u64,
    ) {
        let moves = fitting(shape, &requests);
        let mut plan = fed(Plan::new(shape), &moves);
        plan.compact(&Monitor::default()).unwrap();
        let times = if plan.shape() == shape { times } else { times % 2 };
        let mut lazy = board(shape, Evaluator::Lazy);
        plan.play(&mut lazy, times, &Monitor::default()).unwrap();
        let eager = (0..times).fold(board(shape, Evaluator::Eager), |eager, _| fed(eager, &moves));
        prop_assert_eq!(lazy.tally().moves, eager.tally().moves);
        prop_assert_eq!(grid_of(lazy), grid_of(eager));
    }

    #[test]
    fn origins_say_where_cells_started(shape in shape(), requests in prop::collection::vec(request(), 0..12)) {
        let moves = fitting(shape, &requests);
        let plan = fed(Plan::new(shape), &moves);
        let origins = plan.origins(plan.shape().positions().collect());
        let numbers = origins.into_iter().map(|origin| Value::Integer(shape.index_of(origin) as i64 + 1));
        prop_assert_eq!(Grid::of_values(plan.shape(), numbers), grid_of(fed(board(shape, Evaluator::Eager), &moves)));
    }

    #[test]
    fn sparse_and_dense_permutations_agree(shape in shape(), requests in prop::collection::vec(request(), 0..20)) {
        let local = |request: &Request<i64>| request.check(shape).ok().filter(|step| !step.covers_grid());
        let plan = fed(Plan::new(shape), &requests.iter().filter_map(local).collect::<Vec<_>>());
        prop_assert!(plan.steps().iter().all(|step| matches!(step, Step::Move(_) | Step::Power(_))));
        let sparse: Permutation = plan.sparse_permutation(&Monitor::default()).unwrap();
        prop_assert_eq!(sparse, plan.dense_permutation(&Monitor::default()).unwrap());
    }
}

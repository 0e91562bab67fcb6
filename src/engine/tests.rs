//! The lazy evaluator against the eager one.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;

use super::view::Twist;
use super::{Board, Evaluator, Plan, Target};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Cell, Grid, Lines, Permutation, Position, Region, Shape, Value};
use crate::moves::{Area, Count, Direction, Heading, Kind, Mirror, Move, Request, Scope, Subject};
use crate::testing::seeded;

fn shape() -> impl Strategy<Value = Shape> {
    let side = || prop::sample::select(vec![1, 2, 3, 4, 5, 6, 8, 9, 12, 16]);
    (side(), side()).prop_map(|(rows, cols)| Shape::new(rows, cols))
}

fn request() -> impl Strategy<Value = Request<i64>> {
    // Those that fold into a view take far more paths, so they come up more often.
    let weight = |kind: Kind| match kind {
        Kind::Turn | Kind::Quad => 6,
        Kind::Swap => 0,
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
    let general =
        (kind, direction, steps, subject, scope).prop_map(|(kind, direction, steps, subject, scope)| {
            Request { kind, direction, count: Count::By(steps), subject, scope }
        });
    prop_oneof![12 => general, 1 => swap()]
}

fn swap() -> impl Strategy<Value = Request<i64>> {
    let lines = (prop::sample::select(vec![Lines::Rows, Lines::Cols]), 1..7_i64, 1..7_i64);
    prop_oneof![
        prop::array::uniform4(1..5_i64).prop_map(Subject::Cells),
        lines.prop_map(|(lines, one, other)| Subject::Lines(lines, one, other)),
    ]
    .prop_map(|subject| Request { subject, ..Request::plain(Kind::Swap, Direction::Clockwise) })
}

/// A few steps of one of `kinds`, on the whole grid.
fn whole(kinds: &[Kind]) -> impl Strategy<Value = Request<i64>> + use<> {
    (prop::sample::select(kinds.to_vec()), -3..4_i64).prop_map(|(kind, steps)| by(kind, steps))
}

fn by(kind: Kind, steps: i64) -> Request<i64> {
    Request { count: Count::By(steps), ..Request::plain(kind, Direction::Clockwise) }
}

/// A shift or a flip of whole lines, if the grid is `grid` at that moment.
fn of_a_band(grid: Shape) -> impl Strategy<Value = Request<i64>> {
    let kinds = enum_iterator::all::<Kind>().filter(|kind| matches!(kind, Kind::Shift(_) | Kind::Flip(_)));
    let scope = prop_oneof![2 => Just(Scope::Whole), 1 => (1..4_i64).prop_map(Scope::Each), 1 => (1..4_i64).prop_map(Scope::Blocks)];
    (whole(&kinds.collect::<Vec<_>>()), any::<bool>(), 1..5_i64, 0..9_i64, scope).prop_map(
        move |(request, is_rows, first, more, scope)| {
            let area = match is_rows {
                true => Area::Corners { top: first, left: 1, bottom: first + more, right: grid.cols as i64 },
                false => Area::Corners { top: 1, left: first, bottom: grid.rows as i64, right: first + more },
            };
            Request { subject: Subject::In(area), scope, ..request }
        },
    )
}

/// A shape, and moves in one of the moods that make the evaluator change its layout or add steps up.
fn long_run() -> impl Strategy<Value = (Shape, Vec<Move>)> {
    use Heading::{Down, Left, Right, Up};
    let run = |shape: Shape| {
        let lying = || whole(&[Kind::Turn, Kind::Flip(Mirror::Vertical), Kind::Flip(Mirror::Diagonal)]);
        let among_shifts = |shifts: [Heading; 2]| prop_oneof![12 => whole(&[Kind::Border]), 8 => whole(&shifts.map(Kind::Shift)), 2 => lying(), 1 => request()];
        let of_lines = prop_oneof![3 => of_a_band(shape), 2 => swap(), 2 => whole(&[Up, Left].map(Kind::Shift)), 1 => lying(), 1 => request()];
        let concentric =
            prop_oneof![4 => whole(&[Kind::Rings]), 1 => whole(&[Kind::Star, Kind::Quad]), 2 => lying()];
        let stuttering = prop::collection::vec((request(), 1..4_usize), 0..12)
            .prop_map(|runs| runs.into_iter().flat_map(|(request, times)| vec![request; times]).collect());
        let requests = prop_oneof![
            prop::collection::vec(among_shifts([Up, Down]), 0..40),
            prop::collection::vec(among_shifts([Left, Right]), 0..40),
            prop::collection::vec(of_lines, 0..40),
            prop::collection::vec(concentric, 0..20),
            stuttering,
        ];
        requests.prop_map(move |requests| (shape, fitting(shape, &requests)))
    };
    shape().prop_flat_map(run)
}

fn somewhere(place: Index, shape: Shape) -> Position {
    shape.position_of(place.index(shape.area()))
}

/// Moves cells one place at a time into empty neighbours, until none can move.
fn tilt_plainly(
    grid: &mut Grid,
    region: Region,
    (down, across): (isize, isize),
    empty: Cell,
    wall: Option<Cell>,
) {
    for _ in 0..2 * (region.shape.rows + region.shape.cols) {
        for at in region.positions() {
            let next = Position::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(across));
            if region.contains(next) {
                let (from, to) = (grid.shape.index_of(at), grid.shape.index_of(next));
                if grid.cells[to] == empty && Some(grid.cells[from]) != wall {
                    grid.cells.swap(from, to);
                }
            }
        }
    }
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
    fn long_runs_equal_eager_with_cells_read_and_written_on_the_way(
        (shape, moves) in long_run(),
        visits in prop::collection::vec((0..16_u8, any::<Index>()), 40),
    ) {
        let monitor = Monitor::default();
        let (mut lazy, mut plain) = (board(shape, Evaluator::Lazy), Grid::numbered(shape));
        let mut kept = Vec::new();
        for (step, (visit, place)) in moves.iter().zip(visits) {
            let is_whole = step.covers_grid() && step.scope == Scope::Whole && step.steps.abs() < 9;
            if !matches!(step.kind, Kind::Shift(heading) if is_whole && lazy.take_shift(heading, step.steps as i64)) {
                lazy.apply(step, &monitor).unwrap();
            }
            super::eager::apply(&mut plain.cells, step, &monitor).unwrap();
            plain.shape = step.result();
            let at = somewhere(place, plain.shape);
            let region = Region::cell(at).hull(Region::cell(Position::new(at.row.saturating_sub(1), at.col / 2 * 2)));
            let cell = &mut plain.cells[step.result().index_of(at)];
            match visit {
                0 | 1 => prop_assert_eq!(lazy.cell(at, &monitor), Ok(*cell)),
                2 => {
                    *cell = Cell::small(-(place.index(1000) as i32));
                    lazy.set_cell(at, *cell, &monitor).unwrap();
                }
                3 => kept.push((lazy.clone(), plain.clone())),
                4 => kept.push((lazy.copy(Evaluator::Lazy, &monitor).unwrap(), plain.clone())),
                5 => lazy = lazy.copy(Evaluator::Lazy, &monitor).unwrap(),
                6 | 7 => {
                    let seen = lazy.window(region, &monitor).unwrap().to_grid(&monitor).unwrap();
                    prop_assert!(seen.values().eq(region.positions().map(|at| plain.value_at(at))));
                }
                8 => {
                    lazy.fill(region, Value::Integer(0), &monitor).unwrap();
                    region.positions().for_each(|at| plain.cells[plain.shape.index_of(at)] = Cell::small(0));
                }
                9 => {
                    lazy.tilt(region, Heading::Up, Value::Integer(0), None, &monitor).unwrap();
                    tilt_plainly(&mut plain, region, (-1, 0), Cell::small(0), None);
                }
                _ => {}
            }
        }
        for (mut board, grid) in kept.into_iter().chain([(lazy, plain)]) {
            prop_assert_eq!(board.clone().share(&monitor), Ok(Arc::new(grid.clone())));
            let cells: Vec<Cell> = grid.shape.positions().map(|at| board.cell(at, &monitor).unwrap()).collect();
            prop_assert_eq!(cells, grid.cells);
        }
    }

    #[test]
    fn a_repeated_long_run_equals_its_passes((shape, moves) in long_run(), length in 1..6_usize, times in 0..30_u64) {
        let moves = &moves[..length.min(moves.len())];
        let plan = fed(Plan::new(shape), moves);
        let times = if plan.shape() == shape { times } else { 1 };
        let mut lazy = board(shape, Evaluator::Lazy);
        plan.play(&mut lazy, times, &Monitor::default()).unwrap();
        let eager = (0..times).fold(board(shape, Evaluator::Eager), |eager, _| fed(eager, moves));
        prop_assert_eq!(grid_of(lazy), grid_of(eager));
    }

    #[test]
    fn an_inverse_undoes_its_plan(shape in shape(), requests in prop::collection::vec(request(), 0..12), times in 1..30_u64) {
        let (monitor, moves) = (Monitor::default(), fitting(shape, &requests));
        let (body, mut plan) = (fed(Plan::new(shape), &moves), Plan::new(shape));
        let times = if body.shape() == shape { times } else { 1 };
        body.play(&mut plan, times, &monitor).unwrap();
        let inverse = plan.inverse(&monitor).unwrap();
        let mut moved = (0..times).fold(board(shape, Evaluator::Eager), |eager, _| fed(eager, &moves));
        inverse.play(&mut moved, 1, &monitor).unwrap();
        prop_assert_eq!(inverse.moves(), plan.moves());
        prop_assert_eq!(grid_of(moved), Grid::numbered(shape));
    }

    #[test]
    fn a_cycle_sends_each_cell_on((shape, moves) in long_run(), places in prop::collection::vec(any::<Index>(), 1..9), steps in -9..9_i64) {
        let mut lazy = fed(board(shape, Evaluator::Lazy), &moves);
        let before = grid_of(fed(board(shape, Evaluator::Eager), &moves));
        let (shape, mut cells, mut after) = (before.shape, Vec::new(), before.clone());
        for at in places.into_iter().map(|place| somewhere(place, shape)) {
            cells.extend((!cells.contains(&at)).then_some(at));
        }
        for (index, &from) in cells.iter().enumerate() {
            let to = cells[(index as i64 + steps).rem_euclid(cells.len() as i64) as usize];
            after.cells[shape.index_of(to)] = before.cells[shape.index_of(from)];
        }
        Plan::of_cycle(shape, &cells, steps).play(&mut lazy, 1, &Monitor::default()).unwrap();
        prop_assert_eq!(lazy.tally().moves, moves.len() as u128 + 1);
        prop_assert_eq!(grid_of(lazy), after);
    }

    #[test]
    fn a_tilt_equals_sliding_step_by_step(
        (shape, moves) in long_run(),
        values in prop::collection::vec(0..4_i64, 256),
        corners in any::<[Index; 2]>(),
        (heading, way) in prop::sample::select(vec![(Heading::Up, (-1, 0)), (Heading::Down, (1, 0)), (Heading::Left, (0, -1)), (Heading::Right, (0, 1))]),
        wall in prop::option::of(1..5_i32),
    ) {
        let grid = Grid::of_values(shape, values.into_iter().map(Value::Integer).take(shape.area()));
        let [mut lazy, eager] = [Evaluator::Lazy, Evaluator::Eager].map(|how| fed(Board::new(grid.clone(), how), &moves));
        let mut plain = grid_of(eager);
        let [one, other] = corners.map(|place| Region::cell(somewhere(place, plain.shape)));
        tilt_plainly(&mut plain, one.hull(other), way, Cell::small(0), wall.map(Cell::small));
        let wall = wall.map(|wall| Value::Integer(wall.into()));
        lazy.tilt(one.hull(other), heading, Value::Integer(0), wall, &Monitor::default()).unwrap();
        prop_assert_eq!(grid_of(lazy), plain);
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
        let mut plan = fed(Plan::new(shape), &fitting(shape, &requests));
        let undoing: Vec<Move> = fitting(shape, &requests).iter().rev().filter(|step| Twist::of_move(step).is_some()).map(Move::inverse).collect();
        plan = fed(plan, &undoing);
        if !plan.views_cancel() {
            let local = |request: &Request<i64>| request.check(shape).ok().filter(|step| !step.covers_grid());
            plan = fed(Plan::new(shape), &requests.iter().filter_map(local).collect::<Vec<_>>());
        }
        let sparse: Permutation = plan.sparse_permutation(&Monitor::default()).unwrap();
        prop_assert_eq!(sparse, plan.dense_permutation(&Monitor::default()).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_few_moves_repeated_on_a_large_grid_equal_their_passes(
        shape in prop::sample::select(vec![Shape::square(96), Shape::new(64, 128), Shape::new(1, 4096)]),
        requests in prop::collection::vec(prop_oneof![request(), swap(), whole(&[Kind::Turn, Kind::Quad, Kind::Flip(Mirror::Diagonal)])], 1..6),
        times in 2..14_u64,
    ) {
        let moves = fitting(shape, &requests);
        let plan = fed(Plan::new(shape), &moves);
        let times = if plan.shape() == shape { times } else { 1 };
        let (mut lazy, mut folded) = (board(shape, Evaluator::Lazy), Plan::new(shape));
        plan.play(&mut lazy, times, &Monitor::default()).unwrap();
        plan.play(&mut folded, times, &Monitor::default()).unwrap();
        let mut permuted = Grid::numbered(shape).cells;
        folded.permutation(&Monitor::default()).unwrap().apply(&mut permuted);
        let eager = (0..times).fold(board(shape, Evaluator::Eager), |eager, _| fed(eager, &moves));
        prop_assert_eq!(lazy.tally().moves, eager.tally().moves);
        let eager = grid_of(eager);
        prop_assert!(permuted == eager.cells && grid_of(lazy) == eager);
    }
}

#[test]
fn a_small_move_among_turns_repeats_without_a_pass_over_the_grid() {
    let (shape, monitor, times) = (Shape::square(200), Monitor::default(), 10_u64.pow(18) + 3);
    let small = Request { subject: Subject::Around { row: 5, col: 9, radius: 1 }, ..by(Kind::Rings, 1) };
    let moves = fitting(shape, &[by(Kind::Turn, 1), small]);
    let (mut lazy, mut folded) = (board(shape, Evaluator::Lazy), Plan::new(shape));
    fed(Plan::new(shape), &moves).play(&mut folded, times, &monitor).unwrap();
    assert!(folded.size() < shape.area(), "it holds a table of all the cells");
    folded.play(&mut lazy, 1, &monitor).unwrap();
    // Each of four squares has taken one step in every 4 passes, so 32 passes change nothing.
    let eager = (0..times % 32).fold(board(shape, Evaluator::Eager), |eager, _| fed(eager, &moves));
    assert!(grid_of(lazy) == grid_of(eager));
}

#[test]
fn a_tilt_takes_a_digit_as_text_or_integer() {
    let (zero, one) = (Value::Text("0"), Value::Text("1"));
    let grid =
        Grid::from_rows([[zero, 5.into(), one, 0.into(), 6.into(), 1.into(), zero, 7.into()]]).unwrap();
    let mut board = Board::new(grid.clone(), Evaluator::Lazy);
    board.tilt(Region::whole(grid.shape), Heading::Left, 0.into(), Some(one), &Monitor::default()).unwrap();
    assert_eq!(grid_of(board).values().map(|value| value.to_string()).collect::<String>(), "50160170");
}

#[test]
fn shared_cells_are_copied_only_by_a_write() {
    let (monitor, shape, corner) = (Monitor::default(), Shape::new(2, 3), Position::new(0, 0));
    let grid = Arc::new(Grid::numbered(shape));
    let mut first = Board::from_shared(Arc::clone(&grid), Evaluator::Lazy);
    let mut second = first.clone();
    assert!(Arc::ptr_eq(&second.share(&monitor).unwrap(), &grid));
    let text = first.intern(Value::Text("x"));
    first.set_cell(corner, text, &monitor).unwrap();
    assert_eq!(first.grid(&monitor).unwrap().value_at(corner), Value::Text("x"));
    assert_eq!((second.cell(corner, &monitor), &*grid), (Ok(Cell::small(1)), &Grid::numbered(shape)));
}

#[test]
fn texts_that_are_gone_are_not_copied_with_a_shared_palette() {
    let (monitor, shape) = (Monitor::default(), Shape::new(1, 3));
    let (mut board, spelled) = (board(shape, Evaluator::Lazy), |number: usize| format!("t{number}"));
    let flip = by(Kind::Flip(Mirror::Horizontal), 1).check(shape).unwrap();
    for number in 0..200 {
        let (copy, before) = (board.clone(), grid_of(board.clone()));
        board.apply(&flip, &monitor).unwrap();
        let cell = board.intern(Value::Text(&spelled(number)));
        board.set_cell(Position::new(0, 0), cell, &monitor).unwrap();
        assert_eq!(grid_of(copy), before);
        assert!(board.palette().prunable() <= 2 * shape.area() + 1);
    }
    assert_eq!(Vec::from_iter(grid_of(board).values().map(|it| it.to_string())), ["t199", "2", "t198"]);
}

#[test]
fn a_board_that_was_cloned_on_its_side_can_be_turned_back() {
    let shape = Shape::new(2, 3);
    let moves = fitting(shape, &[by(Kind::Turn, 1), by(Kind::Turn, -1)]);
    let turned = fed(board(shape, Evaluator::Lazy), &moves[..1]);
    assert_eq!(fed(turned.clone(), &moves[1..]).grid(&Monitor::default()), Ok(&Grid::numbered(shape)));
}

#[test]
fn a_look_that_is_interrupted_leaves_the_grid_whole() {
    let shape = Shape::square(12);
    let requests =
        [by(Kind::Shift(Heading::Up), 1), by(Kind::Rings, 2), by(Kind::Rings, 3), by(Kind::Quad, 1)];
    let [mut lazy, eager] =
        [Evaluator::Lazy, Evaluator::Eager].map(|how| fed(board(shape, how), &fitting(shape, &requests)));
    let stopped = Monitor::default();
    stopped.signal().stop(Stop::Interrupted);
    assert_eq!(lazy.grid(&stopped), Err(Stop::Interrupted));
    assert_eq!(grid_of(lazy), grid_of(eager));
}

#[test]
fn long_runs_of_shifts_or_of_one_move_shift_next_to_no_cells() {
    let shape = Shape::square(16);
    let tally = |pass: &[Request<i64>]| {
        let requests: Vec<_> = pass.iter().cycle().take(300).cloned().collect();
        let mut board = fed(board(shape, Evaluator::Lazy), &fitting(shape, &requests));
        board.cell(Position::new(3, 4), &Monitor::default()).unwrap();
        (board.tally().unfolded, board.tally().rebuilds)
    };
    let shifts = [by(Kind::Shift(Heading::Down), 3), by(Kind::Turn, 1), by(Kind::Shift(Heading::Left), 5)];
    assert_eq!(tally(&shifts), (0, 0));
    assert_eq!(tally(&[by(Kind::Rings, 3), by(Kind::Turn, 1)]), (1, 0));
}

#[test]
fn a_copy_or_a_look_at_a_few_cells_leaves_moves_pending() {
    let (shape, monitor) = (Shape::square(64), Monitor::default());
    let corner = Region::whole(Shape::square(2));
    let mut board =
        fed(board(shape, Evaluator::Lazy), &fitting(shape, &[1, 2].map(|steps| by(Kind::Rings, steps))));
    let stored = board.storage().cells.read().to_vec();
    board.copy(Evaluator::Lazy, &monitor).unwrap();
    board.window(corner, &monitor).unwrap();
    board.tilt(corner, Heading::Up, Value::Integer(0), None, &monitor).unwrap();
    for step in fitting(shape, &[by(Kind::Rings, -2), by(Kind::Turn, 1), by(Kind::Rings, 1)]) {
        board.apply(&step, &monitor).unwrap();
        board.window(corner, &monitor).unwrap();
    }
    assert!(board.storage().cells.read() == stored);
}

#[test]
fn a_swap_displays_as_its_statement() {
    let shown = |subject| {
        let request = Request { subject, ..Request::plain(Kind::Swap, Direction::Clockwise) };
        request.check(Shape::square(3)).unwrap().to_string()
    };
    assert_eq!(shown(Subject::Cells([2, 3, 1, 1])), "swap 2 3 1 1");
    assert_eq!(shown(Subject::Lines(Lines::Cols, 3, 1)), "swap cols 3 1");
}

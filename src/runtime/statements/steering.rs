//! `near` and `drawn`, which steer a grid that has just been made up toward what chance would not find.

use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::{Grid, Shape, SplitMix64};
use crate::ir::{Block, Steering};
use crate::runtime::control::block;
use crate::runtime::executor::Executor;
use crate::runtime::items::Menu;
use crate::runtime::machine::{Exit, Machine};
use crate::runtime::run::Run;
use crate::runtime::state::Current;
use crate::runtime::trying::unless_barred;

/// The longest walk has this many steps for each cell.
const STEPS_FOR_EACH_CELL: usize = 10;
/// A step may cost as much as the grid has cells, and a walk no more than this.
const MOST_WORK: usize = 400_000_000;
/// A walk that ends in the wrong shape, as half do with `turn`, is made again this often.
const MOST_WALKS: usize = 8;

/// The grid that `steering` makes of `drawn`, which the input has taken in its place. Nothing else changes.
pub fn steer(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    steering: &Steering,
    drawn: Grid,
    seed: u64,
    span: Span,
) -> Result<Grid, Error> {
    let (mut random, mut current) = (SplitMix64::new(seed), Current::default());
    let (outcomes, origin_of_shape) = (run.outcomes.clone(), run.reader.origin_of_shape);
    let scratch = &mut Executor::unobserved(&mut current);
    let (outcome, is_disturbed) = match steering {
        Steering::Near(_) if random.between(0, 1) == 0 => return Ok(drawn),
        Steering::Near(items) => {
            executor.board(run, span)?;
            let walked = walk(scratch, run, executor.current, items, drawn.shape, &mut random, span);
            run.variables.grids.release_all(&items.own_grids);
            (walked, random.between(0, 3) == 0)
        }
        Steering::Drawn(body) => {
            run.variables.random = random;
            scratch.set_grid(run, Arc::new(drawn), None, span)?;
            (block(scratch, run, body).or_else(Exit::into_result), false)
        }
    };
    (*run.outcomes, run.reader.origin_of_shape) = (outcomes, origin_of_shape);
    outcome?;
    let grid = scratch.settled_grid(run, span)?.clone();
    run.reader.input.replace_grid(grid, is_disturbed).map_err(|error| run.explain(error, span, ""))
}

/// Leaves in `scratch` the grid of `start` after a random sequence of `items`, with `shape` if it can.
fn walk(
    scratch: &mut Executor<'_>,
    run: &mut Run<'_>,
    start: &Current,
    items: &Block,
    shape: Shape,
    random: &mut SplitMix64,
    span: Span,
) -> Result<(), Error> {
    *scratch.current = start.clone();
    let menu = Menu::of(scratch, run, items)?;
    let last_code = i64::try_from(menu.count).unwrap_or(i64::MAX).max(1);
    let longest = (STEPS_FOR_EACH_CELL * shape.area())
        .min(MOST_WORK / shape.area())
        .max(2 * STEPS_FOR_EACH_CELL) as i64;
    for _ in 0..MOST_WALKS {
        // Each count of binary digits is about as likely as any other.
        let halvings = random.between(0, i64::from(longest.ilog2()) - 1);
        for _ in 0..random.between(0, longest >> halvings) {
            let Some((item, index)) = menu.item(random.between(1, last_code)) else { break };
            run.reader.input.allow_passes(1).map_err(|error| run.explain(error, span, ""))?;
            let before = scratch.current.clone();
            if !matches!(
                unless_barred(run, |run| item.run(scratch, run, index).or_else(Exit::into_result)),
                Ok(Some(()))
            ) {
                run.check()?;
                *scratch.current = before;
            }
        }
        if scratch.shape(run, span)? == shape {
            break;
        }
        *scratch.current = start.clone();
    }
    Ok(())
}

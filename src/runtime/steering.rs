//! `near` and `drawn`, which steer a grid that has just been made up toward what chance would not find.

use std::sync::Arc;

use super::interpreter::Interpreter;
use super::side_by_side::together;
use crate::base::source::Span;
use crate::grid::{Grid, Shape, SplitMix64};
use crate::vm::{Flow, ItemBlock, Kept, SteeringBlock};

/// The longest walk has this many steps for each cell.
const STEPS_FOR_EACH_CELL: usize = 10;
/// A step may cost as much as the grid has cells, and a walk no more than this.
const MOST_WORK: usize = 400_000_000;
/// A walk that ends in the wrong shape, as half do with `turn`, is made again this often.
const MOST_WALKS: usize = 8;

impl<'a> Interpreter<'a> {
    /// The grid that `steering` makes of those that were `drawn`, side by side, and that the input has
    /// taken in their place. Nothing else changes.
    pub fn steer(
        &mut self,
        steering: &'a SteeringBlock,
        drawn: Vec<Grid>,
        seed: u64,
        span: Span,
    ) -> Flow<Grid> {
        let (mut random, mut grids) =
            (SplitMix64::new(seed), Vec::from_iter(drawn.into_iter().map(Arc::new)));
        let is_disturbed = match steering {
            SteeringBlock::Near(_) if random.between(0, 1) == 0 => false,
            SteeringBlock::Near(items) => {
                // Of several grids, the others start from the first.
                let first = (grids.len() > 1).then(|| Arc::clone(&grids[0]));
                first.as_ref().map_or_else(|| self.need_grid(span), |first| Ok(first.shape))?;
                for grid in &mut grids[usize::from(first.is_some())..] {
                    let walked = self.aside(|this| {
                        first.iter().for_each(|first| this.start_from(Arc::clone(first)));
                        this.walk(items, grid.shape, &mut random, span)
                    });
                    self.machine.state.variables.release(&items.own_grids);
                    *grid = walked?;
                }
                random.between(0, 3) == 0
            }
            SteeringBlock::Drawn(body) => {
                self.machine.state.variables.random = random;
                let mut change = |grid| {
                    self.aside(|this| {
                        this.set_grid(grid, None, span)?;
                        this.run_routine(*body)?;
                        this.settled_grid(span)
                    })
                };
                grids = grids.into_iter().map(&mut change).collect::<Flow<_>>()?;
                false
            }
        };
        let grid = together(grids).and_then(|grid| match self.input.answers.generating() {
            Some(generator) => generator.replace_grid(grid, is_disturbed),
            None => Ok(grid),
        });
        Ok(grid.map_err(|error| self.environment.explain(error, span, ""))?)
    }

    /// The current grid after a random sequence of `items`, with `shape` if it can.
    fn walk(
        &mut self,
        items: &'a ItemBlock,
        shape: Shape,
        random: &mut SplitMix64,
        span: Span,
    ) -> Flow<Arc<Grid>> {
        let (start, menu) = (self.machine.state.snapshot(Kept::CURRENT), self.menu(items)?);
        let last_code = i64::try_from(menu.count).unwrap_or(i64::MAX).max(1);
        let longest = (STEPS_FOR_EACH_CELL * shape.area())
            .min(MOST_WORK / shape.area())
            .max(2 * STEPS_FOR_EACH_CELL) as i64;
        for _ in 0..MOST_WALKS {
            // Each count of binary digits is about as likely as any other.
            let halvings = random.between(0, i64::from(longest.ilog2()) - 1);
            for _ in 0..random.between(0, longest >> halvings) {
                let Some((group, index)) = menu.item(random.between(1, last_code)) else { break };
                self.at(span, |machine| machine.count_pass())?;
                let before = self.machine.state.snapshot(Kept::CURRENT);
                if !matches!(self.unless_barred(|this| this.run_item(group, index)), Ok(Some(()))) {
                    self.machine.monitor.check()?;
                    self.machine.state.restore(before);
                }
            }
            if self.need_grid(span)? == shape {
                break;
            }
            self.machine.state.restore(start.clone());
        }
        self.settled_grid(span)
    }
}

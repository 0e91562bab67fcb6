//! Tries items out, away from the current grid. A `require` that fails in one only bars it there.

use std::sync::Arc;

use super::executor::Executor;
use super::run::{Run, Trying};
use super::state::{Current, MoveLog};
use crate::base::diagnostic::Error;
use crate::grid::Grid;

/// What `work` comes to, or `None` if a `require` in it fails.
pub fn unless_barred<'a, T>(
    run: &mut Run<'a>,
    work: impl FnOnce(&mut Run<'a>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let (outer, origin) = (std::mem::replace(&mut run.trying, Trying::Item), run.reader.origin_of_shape);
    let outcome = work(run);
    run.reader.origin_of_shape = origin;
    if std::mem::replace(&mut run.trying, outer) == Trying::Barred { Ok(None) } else { outcome.map(Some) }
}

/// [`unless_barred`], with an executor of its own that starts from `grid` and that nobody observes.
pub fn on_a_copy<'a, T>(
    run: &mut Run<'a>,
    grid: Arc<Grid>,
    work: impl FnOnce(&mut Executor<'_>, &mut Run<'a>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let current = &mut Current::default();
    current.replace(grid, run.settings.evaluator, MoveLog::None);
    let executor = &mut Executor::unobserved(current);
    unless_barred(run, |run| work(executor, run))
}

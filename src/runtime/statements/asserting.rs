//! `assert`.

use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::{Grid, Position, Value};
use crate::ir::{Assertion, Expr, Operation, Selection};
use crate::runtime::calculator::{Calculated, Calculator};
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::machine::Machine;
use crate::runtime::making::copy;
use crate::runtime::queries::are_equal;
use crate::runtime::run::Run;
use crate::runtime::variables::{Scalar, shown};

pub fn assert(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    assertion: &Assertion,
    span: Span,
) -> Result<(), Error> {
    let failure = match assertion {
        Assertion::Grid(expected) => {
            differences(executor.settled_grid(run, span)?, expected, |one, other| one == other)
        }
        Assertion::Equal(found, expected) => {
            executor.calculate(run, span, |calculator| inequality(calculator, found, expected))?
        }
        Assertion::Holds(condition) if executor.integer(run, condition, span)? != 0 => None,
        Assertion::Holds(condition) => match condition.lone_operation() {
            Some(&Operation::Same(found, expected)) => {
                let found = copy(executor, run, &Selection::whole(found), span)?;
                differences(&found, &*copy(executor, run, &Selection::whole(expected), span)?, are_equal)
            }
            _ => Some(RunError::AssertedCondition { values: executor.why_false(run, condition, span)? }),
        },
    };
    failure.map_or(Ok(()), |failure| Err(run.fail(failure, span)))
}

/// A query alone is compared in all its 128 bits.
fn inequality(
    calculator: &mut Calculator<'_>,
    found: &Expr,
    expected: &Expr,
) -> Calculated<Option<RunError>> {
    let measured = match found.lone_operation() {
        Some(Operation::Measure(measure)) => {
            let number = calculator.measure(measure)?;
            i64::try_from(number).map(Scalar::Integer).map_err(|_| number.to_string())
        }
        _ => Ok(calculator.value(found)?),
    };
    let (expected, texts) = (calculator.value(expected)?, &calculator.variables.texts);
    let found = match measured {
        Ok(found) if found.equals(expected) => return Ok(None),
        Ok(found) => texts.shown(found),
        Err(too_large) => too_large,
    };
    Ok(Some(RunError::Assertion { found, expected: texts.shown(expected) }))
}

fn differences(
    found: &Grid,
    expected: &Grid,
    are_same: fn(Value<'_>, Value<'_>) -> bool,
) -> Option<RunError> {
    const MOST_SHOWN: usize = 10;
    if found.shape != expected.shape {
        return Some(RunError::AssertedShape { found: found.shape, expected: expected.shape });
    }
    let mut differing =
        found.shape.positions().filter(|&at| !are_same(found.value_at(at), expected.value_at(at)));
    let describe =
        |at: Position| format!("{at} is {}, not {}", shown(found.value_at(at)), shown(expected.value_at(at)));
    let mut cells: Vec<String> = differing.by_ref().take(MOST_SHOWN).map(describe).collect();
    let (count, rest) = (cells.len(), differing.count());
    cells.extend((rest > 0).then(|| format!("and {rest} more")));
    (count > 0).then(|| RunError::AssertedCells { count: count + rest, cells: cells.join("\n") })
}

//! `assert`.

use crate::action::{Assertion, Operator};
use crate::base::diagnostic::abridged;
use crate::base::source::Source;
use crate::grid::{Grid, Position, Value};
use crate::vm::{
    Fault, Faultable, Machine, Operand, Register, RunError, Scalar, UnmetCondition, are_equal, shown,
};

pub fn assert(machine: &mut Machine<'_>, assertion: &Assertion<Operand>) -> Faultable<()> {
    let failure = match assertion {
        Assertion::Cells(expected) => {
            differences(&*machine.share(Register::CURRENT_GRID)?, expected, |one, other| one == other)
        }
        Assertion::Values(found, expected)
            if machine.operate(Operator::Equal, found.register, expected.register)? == 1 =>
        {
            None
        }
        Assertion::Values(found, expected)
            if machine.is_grid(found.register) && machine.is_grid(expected.register) =>
        {
            differences(&*machine.share(found.register)?, &*machine.share(expected.register)?, are_equal)
        }
        Assertion::Values(found, expected) => Some(RunError::Assertion {
            found: machine.shown(found.register),
            expected: machine.shown(expected.register),
        }),
        Assertion::Measure(found, expected) => {
            let (found, expected) = (machine.measure(found)?, machine.scalar(expected.register)?);
            let is_right = i64::try_from(found).is_ok_and(|found| Scalar::Integer(found).equals(expected));
            (!is_right).then(|| RunError::Assertion {
                found: found.to_string(),
                expected: machine.texts().shown(expected),
            })
        }
    };
    failure.map_or(Ok(()), |failure| Err(Fault::failed(failure)))
}

/// The fault of an `assert` whose `condition` has just been 0.
pub fn unmet(machine: &Machine<'_>, condition: &UnmetCondition, source: &Source) -> Box<Fault> {
    Fault::failed(RunError::AssertedCondition { values: why_false(machine, condition, source) })
}

/// "it is 0 with a = 1, grid[2] = 5", from the registers that `condition` has just been worked out in.
pub fn why_false(machine: &Machine<'_>, condition: &UnmetCondition, source: &Source) -> String {
    const MOST_SHOWN: usize = 8;
    let mut parts = Vec::new();
    for part in &condition.parts {
        let was_skipped = part.was_reached.is_some_and(|flag| matches!(machine.integer(flag), Ok(0)));
        let shown = (source.slice(part.span), part.value);
        if !was_skipped && parts.len() < MOST_SHOWN && parts.iter().all(|(text, _)| *text != shown.0) {
            parts.push(shown);
        }
    }
    let with = if parts.is_empty() { "" } else { " with " };
    let values =
        parts.into_iter().map(|(text, value)| format!("{} = {}", abridged(text), machine.shown(value)));
    format!("it is 0{with}{}", values.collect::<Vec<_>>().join(", "))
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

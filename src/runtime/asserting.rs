//! `assert`.

use super::error::RunError;
use super::interpreter::Interpreter;
use crate::base::diagnostic::{Error, abridged};
use crate::grid::{Grid, Position, Value};
use crate::syntax::Span;
use crate::syntax::ast::Assertion;

impl Interpreter<'_> {
    pub fn assert(&mut self, assertion: &Assertion, span: Span) -> Result<(), Error> {
        let failure = match assertion {
            Assertion::Grid(expected) => differences(self.settled_grid(span)?, expected),
            Assertion::Equal(measure, expected) => {
                let (found, expected) = (self.measure(measure, span)?, self.value(expected)?);
                (found != i128::from(expected)).then_some(RunError::Assertion { found, expected })
            }
        };
        failure.map_or(Ok(()), |failure| Err(self.fail(failure, span)))
    }
}

fn differences(found: &Grid, expected: &Grid) -> Option<RunError> {
    const MOST_SHOWN: usize = 10;
    if found.shape != expected.shape {
        return Some(RunError::AssertedShape { found: found.shape, expected: expected.shape });
    }
    let shown = |value: Value<'_>| match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", abridged(text)),
    };
    let mut differing = found.shape.positions().filter(|&at| found.value_at(at) != expected.value_at(at));
    let describe =
        |at: Position| format!("{at} is {}, not {}", shown(found.value_at(at)), shown(expected.value_at(at)));
    let mut cells: Vec<String> = differing.by_ref().take(MOST_SHOWN).map(describe).collect();
    let (count, rest) = (cells.len(), differing.count());
    cells.extend((rest > 0).then(|| format!("and {rest} more")));
    (count > 0).then(|| RunError::AssertedCells { count: count + rest, cells: cells.join("\n") })
}

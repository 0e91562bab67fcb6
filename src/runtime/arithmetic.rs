//! Evaluates expressions, in checked 64-bit arithmetic.

use num_integer::Integer;

use super::Progression;
use super::error::RunError;
use super::interpreter::Interpreter;
use crate::base::diagnostic::Error;
use crate::syntax::ast::Range;
use crate::syntax::{Expr, Operation, Operator, Slot, Span};

impl Interpreter<'_> {
    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Result<i64, Error> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Name(slot) => Ok(self.state.slots[slot.index()]),
            Expr::Formula(formula) => self.calculate(&formula.0),
        }
    }

    /// Gives the name at `slot` the value of `expr`.
    pub fn bind(&mut self, slot: Slot, expr: &Expr) -> Result<(), Error> {
        self.state.slots[slot.index()] = self.value(expr)?;
        self.origins.derive(slot, expr);
        Ok(())
    }

    pub fn progression(&mut self, range: &Range, span: Span) -> Result<Progression, Error> {
        let (first, last) = (self.value(&range.first)?, self.value(&range.last)?);
        match range.step.as_ref().map_or(Ok(1), |step| self.value(step))? {
            0 => Err(self.fail(RunError::ZeroStep, span)),
            step => Ok(Progression { first, last, step }),
        }
    }

    fn calculate(&mut self, operations: &[(Operation, Span)]) -> Result<i64, Error> {
        // `top` is the top of the stack, and `self.stack` the rest.
        let (mut top, mut next) = (0_i64, 0);
        self.stack.clear();
        while let Some(&(operation, span)) = operations.get(next) {
            next += 1;
            if matches!(operation, Operation::Number(_) | Operation::Name(_) | Operation::Side(_)) {
                self.stack.push(top);
            }
            let overflow = |calculation: String| RunError::Overflow { calculation };
            let result = match operation {
                Operation::Number(number) => Ok(number),
                Operation::Name(slot) => Ok(self.state.slots[slot.index()]),
                Operation::Side(lines) => Ok(lines.count(self.shape(span)?) as i64),
                Operation::Negate => top.checked_neg().ok_or_else(|| overflow(format!("-({top})"))),
                Operation::Abs => top.checked_abs().ok_or_else(|| overflow(format!("abs({top})"))),
                Operation::Not => Ok(i64::from(top == 0)),
                Operation::Truth => Ok(i64::from(top != 0)),
                Operation::Binary(operator) => apply(operator, self.stack.pop().unwrap_or_default(), top),
                Operation::ShortCircuit { decides, skip_to } if (top != 0) == decides => {
                    next = skip_to as usize;
                    Ok(i64::from(decides))
                }
                Operation::ShortCircuit { .. } => Ok(self.stack.pop().unwrap_or_default()),
            };
            top = result.map_err(|error| {
                let names = operations.iter().filter_map(|(operation, _)| operation.name());
                self.fail_for(error, span, self.origins.of(names))
            })?;
        }
        Ok(top)
    }
}

fn apply(operator: Operator, left: i64, right: i64) -> Result<i64, RunError> {
    let checked = |result: Option<i64>, symbol: char| {
        result.ok_or_else(|| RunError::Overflow { calculation: format!("{left} {symbol} {right}") })
    };
    match operator {
        Operator::Plus => checked(left.checked_add(right), '+'),
        Operator::Minus => checked(left.checked_sub(right), '-'),
        Operator::Times => checked(left.checked_mul(right), '*'),
        Operator::Divide | Operator::Modulo if right == 0 => Err(RunError::DivisionByZero { dividend: left }),
        Operator::Divide if right == -1 => checked(left.checked_neg(), '/'),
        Operator::Modulo if right == -1 => Ok(0),
        Operator::Divide => Ok(Integer::div_floor(&left, &right)),
        Operator::Modulo => Ok(left.mod_floor(&right)),
        Operator::Power if right < 0 => Err(RunError::NegativeExponent { base: left, exponent: right }),
        // Past 64, only 0, 1 and -1 have a power that fits, and only the exponent's parity matters.
        Operator::Power => checked(left.checked_pow(right.min(64 + right % 2) as u32), '^'),
        Operator::Equal => Ok(i64::from(left == right)),
        Operator::Unequal => Ok(i64::from(left != right)),
        Operator::Less => Ok(i64::from(left < right)),
        Operator::AtMost => Ok(i64::from(left <= right)),
        Operator::Greater => Ok(i64::from(left > right)),
        Operator::AtLeast => Ok(i64::from(left >= right)),
        Operator::Min => Ok(left.min(right)),
        Operator::Max => Ok(left.max(right)),
    }
}

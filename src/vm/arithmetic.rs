//! Checked 64-bit arithmetic.

use num_integer::Integer;

use super::error::RunError;
use crate::action::Operator;

/// `None` if there is no such integer. [`why_not`] then says why.
#[inline(always)]
pub fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        Operator::Plus => left.checked_add(right)?,
        Operator::Minus => left.checked_sub(right)?,
        Operator::Times => left.checked_mul(right)?,
        Operator::Divide if right > 0 => left.div_euclid(right),
        Operator::Modulo if right > 0 => left.rem_euclid(right),
        Operator::Divide | Operator::Modulo if right == 0 => return None,
        Operator::Divide if right == -1 => left.checked_neg()?,
        Operator::Modulo if right == -1 => 0,
        Operator::Divide => Integer::div_floor(&left, &right),
        Operator::Modulo => left.mod_floor(&right),
        Operator::Power if right < 0 => return None,
        // Past 64, only 0, 1 and -1 have a power that fits, and only the exponent's parity matters.
        Operator::Power => left.checked_pow(right.min(64 + right % 2) as u32)?,
        Operator::Equal => (left == right).into(),
        Operator::Unequal => (left != right).into(),
        Operator::Less => (left < right).into(),
        Operator::AtMost => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        Operator::AtLeast => (left >= right).into(),
    })
}

#[cold]
pub fn why_not(operator: Operator, left: i64, right: i64) -> RunError {
    let symbol = match operator {
        Operator::Divide | Operator::Modulo if right == 0 => {
            return RunError::DivisionByZero { dividend: left };
        }
        Operator::Power if right < 0 => return RunError::NegativeExponent { base: left, exponent: right },
        Operator::Plus => '+',
        Operator::Minus => '-',
        Operator::Times => '*',
        Operator::Power => '^',
        _ => '/',
    };
    RunError::Overflow { calculation: format!("{left} {symbol} {right}") }
}

//! The built-in functions. An entry here is all that one needs: the compiler, the machine, completion
//! and the messages for mistakes all go by this table.

use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::machine::Machine;
use super::op::Register;
use super::value::Scalar;
use crate::action::OperandKind::{self, Grid, Value};
use crate::grid::{self, Shape};
use crate::ir::{BuiltinId, Effects};
use crate::moves::position;

pub struct Builtin {
    pub name: &'static str,
    /// A right call, for the help of an error.
    pub example: &'static str,
    pub arity: Arity,
    /// Beyond those of its arguments.
    pub effects: Effects,
    pub body: BuiltinBody,
}

#[derive(Clone, Copy)]
pub enum Arity {
    /// One to three arguments, of these kinds.
    Exactly(&'static [OperandKind]),
    /// One or more values. The body takes two at a time, from the left.
    Folds,
}

#[derive(Clone, Copy)]
pub enum BuiltinBody {
    /// Of one or two integers and, if its effects say that it measures, the current grid's shape.
    Integers(fn(i64, i64, Shape) -> Faultable<i64>),
    /// Of the registers that hold its arguments.
    General(fn(&mut Machine<'_>, [Register; 3]) -> Faultable<Scalar>),
}

pub static BUILTINS: &[Builtin] = &[
    Builtin {
        name: "abs",
        example: "abs(x)",
        arity: Arity::Exactly(&[Value]),
        effects: Effects::empty(),
        body: BuiltinBody::Integers(|number, _, _| {
            let overflow = || Fault::failed(RunError::Overflow { calculation: format!("abs({number})") });
            number.checked_abs().ok_or_else(overflow)
        }),
    },
    Builtin {
        name: "code",
        example: "code(x)",
        arity: Arity::Exactly(&[Value]),
        effects: Effects::empty(),
        body: BuiltinBody::General(|machine, [value, ..]| {
            let value = machine.scalar(value)?;
            match machine.texts().value(value) {
                grid::Value::Integer(digit @ 0..=9) => Ok((i64::from(b'0') + digit).into()),
                grid::Value::Text(text) if let Ok(character) = text.parse::<char>() => {
                    Ok(i64::from(u32::from(character)).into())
                }
                _ => Err(Fault::failed(RunError::NoCode { value: machine.texts().shown(value) })),
            }
        }),
    },
    Builtin {
        name: "diff",
        example: "diff(grid, goal)",
        arity: Arity::Exactly(&[Grid, Grid]),
        effects: Effects::empty(),
        body: BuiltinBody::General(|machine, [one, other, _]| {
            Ok((machine.differences(one, other, usize::MAX)? as i64).into())
        }),
    },
    Builtin {
        name: "inside",
        example: "inside(r, c)",
        arity: Arity::Exactly(&[Value, Value]),
        effects: Effects::MEASURES,
        body: BuiltinBody::Integers(|row, col, shape| Ok(position(row, col, shape).is_ok().into())),
    },
    Builtin {
        name: "max",
        example: "max(a, b)",
        arity: Arity::Folds,
        effects: Effects::empty(),
        body: BuiltinBody::Integers(|one, other, _| Ok(one.max(other))),
    },
    Builtin {
        name: "min",
        example: "min(a, b)",
        arity: Arity::Folds,
        effects: Effects::empty(),
        body: BuiltinBody::Integers(|one, other, _| Ok(one.min(other))),
    },
    Builtin {
        name: "random",
        example: "random(lo, hi)",
        arity: Arity::Exactly(&[Value, Value]),
        effects: Effects::DRAWS,
        body: BuiltinBody::General(|machine, [low, high, _]| {
            let (low, high) = (machine.integer(low)?, machine.integer(high)?);
            if low > high {
                return Err(Fault::failed(RunError::EmptyRange { low, high }));
            }
            Ok(machine.state.variables.random.between(low, high).into())
        }),
    },
];

#[inline(always)]
pub fn builtin(id: BuiltinId) -> &'static Builtin {
    &BUILTINS[usize::from(id.0)]
}

/// The function called `word`, in any letter case.
pub fn builtin_named(word: &str) -> Option<BuiltinId> {
    BUILTINS
        .iter()
        .position(|builtin| builtin.name.eq_ignore_ascii_case(word))
        .map(|index| BuiltinId(index as u8))
}

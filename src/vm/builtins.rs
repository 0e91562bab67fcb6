//! The built-in functions. An entry here is all that one needs: the compiler, the machine, completion
//! and the messages for mistakes all go by this table.

use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::list::ListItem;
use super::machine::Machine;
use super::op::Register;
use crate::action::Kinds;
use crate::grid::{Extreme, Shape, Value};
use crate::ir::{BuiltinId, Effects};
use crate::moves::position;

pub struct Builtin {
    /// That of a method starts with its dot, and its list is its first argument.
    pub name: &'static str,
    /// A right call, and what it gives, for help.
    pub example: &'static str,
    pub summary: &'static str,
    pub arity: Arity,
    pub gives: Kinds,
    /// Beyond those of its arguments.
    pub effects: Effects,
    /// Its body for one or two integers and, if its effects say that it measures, the current grid's shape.
    pub of_integers: Option<IntegerBody>,
    /// Its body for any other arguments.
    pub of_registers: Option<GeneralBody>,
}

type IntegerBody = fn(i64, i64, Shape) -> Faultable<i64>;
type GeneralBody = fn(&mut Machine<'_>, &[Register]) -> Faultable<ListItem>;

#[derive(Clone, Copy)]
pub enum Arity {
    /// Up to three arguments of these kinds, of which so many at the end are optional.
    Takes { kinds: &'static [Kinds], optional: usize },
    /// A row and a column, or a place. The body gets the two.
    Place,
    /// One or more values or lists. The body takes two at a time, from the left.
    Folds,
}

const fn exactly(kinds: &'static [Kinds]) -> Arity {
    Arity::Takes { kinds, optional: 0 }
}

/// What an entry has unless it says otherwise.
const USUAL: Builtin = Builtin {
    name: "",
    example: "",
    summary: "",
    arity: exactly(&[Kinds::LIST]),
    gives: Kinds::SCALAR,
    effects: Effects::empty(),
    of_integers: None,
    of_registers: None,
};
const LOOKS: Effects = Effects::LOOKS.union(Effects::MEASURES);

pub static BUILTINS: &[Builtin] = &[
    Builtin {
        name: "abs",
        example: "abs(x)",
        summary: "A number without its sign",
        arity: exactly(&[Kinds::SCALAR]),
        of_integers: Some(|number, _, _| {
            let overflow = || Fault::failed(RunError::Overflow { calculation: format!("abs({number})") });
            number.checked_abs().ok_or_else(overflow)
        }),
        ..USUAL
    },
    Builtin {
        name: "cells",
        example: "cells(grid in row 1)",
        summary: "The cells of a grid or of a part of one, as a list in reading order",
        arity: exactly(&[Kinds::GRID]),
        gives: Kinds::LIST,
        of_registers: Some(|machine, arguments| machine.cells(arguments[0])),
        ..USUAL
    },
    Builtin {
        name: "code",
        example: "code(x)",
        summary: "The Unicode number of a character or a digit",
        arity: exactly(&[Kinds::SCALAR]),
        of_registers: Some(|machine, arguments| {
            let value = machine.scalar(arguments[0])?;
            match machine.texts().value(value) {
                Value::Integer(digit @ 0..=9) => Ok((i64::from(b'0') + digit).into()),
                Value::Text(text) if let Ok(character) = text.parse::<char>() => {
                    Ok(i64::from(u32::from(character)).into())
                }
                _ => Err(Fault::failed(RunError::NoCode { value: machine.texts().shown(value) })),
            }
        }),
        ..USUAL
    },
    Builtin {
        name: ".contains",
        example: "xs.contains(v)",
        summary: "1 if an item of the list equals v",
        arity: exactly(&[Kinds::LIST, Kinds::ANY]),
        of_registers: Some(|machine, arguments| Ok(machine.contains(arguments[0], arguments[1])?.into())),
        ..USUAL
    },
    Builtin {
        name: "diff",
        example: "diff(grid, goal)",
        summary: "The number of cells that differ, in two grids of one shape",
        arity: exactly(&[Kinds::GRID; 2]),
        of_registers: Some(|machine, arguments| {
            Ok((machine.differences(arguments[0], arguments[1], usize::MAX)? as i64).into())
        }),
        ..USUAL
    },
    // As a condition, it has an op of its own.
    Builtin {
        name: "inside",
        example: "inside(r, c)",
        summary: "1 if the current grid has such a cell",
        arity: Arity::Place,
        effects: Effects::MEASURES,
        of_integers: Some(|row, col, shape| Ok(position(row, col, shape).is_ok().into())),
        ..USUAL
    },
    Builtin {
        name: "len",
        example: "len(xs)",
        summary: "How many items a list has",
        of_registers: Some(|machine, arguments| Ok((machine.list(arguments[0])?.len() as i64).into())),
        ..USUAL
    },
    Builtin {
        name: "lump",
        example: "lump(r, c)",
        summary: "The places joined to one, side to side, that hold its value, or one of a third argument's",
        arity: Arity::Takes { kinds: &[Kinds::NO_GRID; 3], optional: 2 },
        gives: Kinds::LIST,
        effects: LOOKS,
        of_registers: Some(|machine, arguments| machine.lump(arguments)),
        ..USUAL
    },
    Builtin {
        name: "lumps",
        example: "lumps(VALUES)",
        summary: "Every lump of those values; or with no argument, every lump of equal cells",
        arity: Arity::Takes { kinds: &[Kinds::NO_GRID], optional: 1 },
        gives: Kinds::LIST,
        effects: LOOKS,
        of_registers: Some(|machine, arguments| machine.lumps(arguments.first())),
        ..USUAL
    },
    Builtin {
        name: "max",
        example: "max(a, b)",
        summary: "The greatest of its arguments, or of the items of one list",
        arity: Arity::Folds,
        gives: Kinds::ANY,
        of_integers: Some(|one, other, _| Ok(one.max(other))),
        of_registers: Some(|machine, arguments| machine.extreme(Extreme::Max, arguments)),
        ..USUAL
    },
    Builtin {
        name: "min",
        example: "min(a, b)",
        summary: "The least of its arguments, or of the items of one list",
        arity: Arity::Folds,
        gives: Kinds::ANY,
        of_integers: Some(|one, other, _| Ok(one.min(other))),
        of_registers: Some(|machine, arguments| machine.extreme(Extreme::Min, arguments)),
        ..USUAL
    },
    Builtin {
        name: "neighbours",
        example: "neighbours(r, c)",
        summary: "The places beside one, inside the grid; with a last argument 8, those at its corners too",
        arity: Arity::Takes { kinds: &[Kinds::NO_GRID, Kinds::SCALAR, Kinds::SCALAR], optional: 2 },
        gives: Kinds::LIST,
        effects: Effects::MEASURES,
        of_registers: Some(|machine, arguments| machine.neighbours(arguments)),
        ..USUAL
    },
    Builtin {
        name: "places",
        example: "places(VALUES)",
        summary: "The places that hold a value, or one of a list of them",
        arity: exactly(&[Kinds::NO_GRID]),
        gives: Kinds::LIST,
        effects: LOOKS,
        of_registers: Some(|machine, arguments| machine.places(arguments[0])),
        ..USUAL
    },
    Builtin {
        name: "random",
        example: "random(lo, hi)",
        summary: "A number from lo to hi, inside a `drawn` block",
        arity: exactly(&[Kinds::SCALAR; 2]),
        effects: Effects::DRAWS,
        of_registers: Some(|machine, arguments| {
            let (low, high) = (machine.integer(arguments[0])?, machine.integer(arguments[1])?);
            if low > high {
                return Err(Fault::failed(RunError::EmptyRange { low, high }));
            }
            Ok(machine.state.variables.random.between(low, high).into())
        }),
        ..USUAL
    },
    Builtin {
        name: "reversed",
        example: "reversed(xs)",
        summary: "A list's items, from the last to the first",
        gives: Kinds::LIST,
        of_registers: Some(|machine, arguments| {
            let list = machine.whole_list(arguments[0])?;
            machine.new_list(list.iter().rev().cloned())
        }),
        ..USUAL
    },
    Builtin {
        name: "sorted",
        example: "sorted(xs)",
        summary: "A list's items, from the least to the greatest",
        gives: Kinds::LIST,
        of_registers: Some(|machine, arguments| machine.sorted(arguments[0])),
        ..USUAL
    },
    Builtin {
        name: "sum",
        example: "sum(xs)",
        summary: "The sum of a list's items",
        of_registers: Some(|machine, arguments| machine.total(arguments[0])),
        ..USUAL
    },
];

impl Builtin {
    pub fn is_method(&self) -> bool {
        self.name.starts_with('.')
    }
}

#[inline(always)]
pub fn builtin(id: BuiltinId) -> &'static Builtin {
    &BUILTINS[usize::from(id.0)]
}

/// The names of those that are no methods.
pub fn functions() -> impl Iterator<Item = &'static str> {
    BUILTINS.iter().filter(|builtin| !builtin.is_method()).map(|builtin| builtin.name)
}

/// The function called `word`, in any letter case.
pub fn builtin_named(word: &str) -> Option<BuiltinId> {
    id_of(|builtin| builtin.name.eq_ignore_ascii_case(word))
}

pub fn method_named(word: &str) -> Option<BuiltinId> {
    id_of(|builtin| builtin.name.strip_prefix('.') == Some(word))
}

fn id_of(is_wanted: impl Fn(&Builtin) -> bool) -> Option<BuiltinId> {
    BUILTINS.iter().position(is_wanted).map(|index| BuiltinId(index as u8))
}

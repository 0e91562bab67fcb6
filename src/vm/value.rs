//! What a register holds.

use super::list::{List, ListItem};
use super::scalar::{Scalar, TextId};
use super::version::Version;
use crate::engine::{Board, Evaluator};

/// Its kind is known at run time, and any register can hold any kind. Nothing is a reference: a clone
/// is a copy, which shares what is large until either is changed.
#[derive(Clone, Debug)]
pub enum ScriptValue {
    Integer(i64),
    Text(TextId),
    List(List),
    Grid(Box<NamedGrid>),
    /// Stands for the current grid, which the state holds, in the one register that is kept for that.
    CurrentGrid,
    /// Of a name that a `stop` kept the script from reaching. Only a `check` can come to it.
    Unset,
}

impl Default for ScriptValue {
    fn default() -> Self {
        Self::Integer(0)
    }
}

impl ScriptValue {
    #[inline(always)]
    pub fn scalar(&self) -> Option<Scalar> {
        match *self {
            Self::Integer(number) => Some(Scalar::Integer(number)),
            Self::Text(text) => Some(Scalar::Text(text)),
            Self::List(_) | Self::Grid(_) | Self::CurrentGrid | Self::Unset => None,
        }
    }
}

impl From<ListItem> for ScriptValue {
    #[inline]
    fn from(item: ListItem) -> Self {
        match item {
            ListItem::Integer(number) => Self::Integer(number),
            ListItem::Text(text) => Self::Text(text),
            ListItem::List(list) => Self::List(list),
            ListItem::Grid(grid) => Board::from_shared(grid, Evaluator::Lazy).into(),
        }
    }
}

impl From<Scalar> for ScriptValue {
    #[inline(always)]
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Integer(number) => Self::Integer(number),
            Scalar::Text(text) => Self::Text(text),
        }
    }
}

/// A grid that is not the current one.
#[derive(Clone, Debug)]
pub struct NamedGrid {
    pub board: Board,
    /// Whether it counts as cells of its own, even if it shares them for now.
    pub(super) is_written: bool,
    pub(super) version: Version,
}

impl From<Board> for ScriptValue {
    fn from(board: Board) -> Self {
        Self::Grid(Box::new(NamedGrid { board, is_written: false, version: Version::default() }))
    }
}

//! The operators of expressions.

/// An operator between two operands, both of which are worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Power,
    Times,
    Divide,
    Modulo,
    Plus,
    Minus,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    /// For a comparison, the one that holds exactly when it does not.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
            Self::Power | Self::Times | Self::Divide | Self::Modulo | Self::Plus | Self::Minus => {
                return None;
            }
        })
    }

    /// Whether it takes two lists.
    pub fn takes_lists(self) -> bool {
        self == Self::Plus || self.opposite().is_some()
    }

    /// Whether it takes texts and grids, as well as integers.
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Negate,
    Not,
}

/// An operator that stops as soon as it knows its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
}

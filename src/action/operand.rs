//! How the operands of a statement pass from one stage to the next.

bitflags::bitflags! {
    /// What an expression may turn out to be, or what may stand as an operand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Kinds: u8 {
        /// An integer or a text.
        const SCALAR = 1;
        const LIST = 1 << 1;
        const GRID = 1 << 2;

        const NO_GRID = Self::SCALAR.bits() | Self::LIST.bits();
        const NO_SCALAR = Self::LIST.bits() | Self::GRID.bits();
        const ANY = Self::SCALAR.bits() | Self::NO_SCALAR.bits();
    }
}

impl Kinds {
    /// What a message calls the plainest of them.
    pub fn noun(self) -> &'static str {
        match self {
            _ if self.contains(Self::SCALAR) => "value",
            _ if self.contains(Self::LIST) => "list",
            _ => "grid",
        }
    }
}

/// Gives an operand of the next stage for one of this stage. It is called in the order of evaluation.
pub type Mapper<'m, 'a, E, M> = &'m mut dyn FnMut(&'a E, Kinds) -> M;

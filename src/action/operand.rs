//! How the operands of a statement pass from one stage to the next.

/// What may stand as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    /// An integer or a text.
    Value,
    Grid,
}

/// Gives an operand of the next stage for one of this stage. It is called in the order of evaluation.
pub type Mapper<'m, 'a, E, M> = &'m mut dyn FnMut(&'a E, OperandKind) -> M;

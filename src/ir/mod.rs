//! The resolved tree: a script with ids in place of its names, and with its effects worked out.

mod effects;
mod expression;
mod literal_move;
mod reading;
mod statement;
mod visit;

pub use effects::Effects;
pub use expression::*;
pub use literal_move::*;
pub use reading::*;
pub use statement::*;
pub use visit::Child;

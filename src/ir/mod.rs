//! What runs: a script with its names resolved to slots, and its effects worked out.

mod cells;
mod effects;
mod expression;
mod output;
mod reading;
mod short_move;
mod statement;

pub use cells::*;
pub use effects::Effects;
pub use expression::*;
pub use output::*;
pub use reading::*;
pub use short_move::ShortMove;
pub use statement::*;

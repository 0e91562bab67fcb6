//! What every error and warning has in common: a cause, and the places it points at.
//!
//! Causes are enums that derive [`miette::Diagnostic`] beside the code that raises them. They give
//! the code, the message and the help; this module adds places that are safe to draw.

mod error;
mod excerpt;
mod snippets;
mod wording;

pub use error::Error;
pub use excerpt::Excerpt;
pub use wording::{abridged, counted, printable};

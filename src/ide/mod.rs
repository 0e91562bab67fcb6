//! What an editor wants to know about a script's text, as plain data over byte offsets. The REPL, the
//! language server and the playground all show it.

mod completion;
mod highlight;
mod hint;

pub use completion::{Completions, Vocabulary};
pub use highlight::{Class, highlights};
pub use hint::{Suggestion, suggestion};

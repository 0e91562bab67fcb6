//! What an editor wants to know about a script's text, as plain data over byte offsets. The REPL, the
//! language server and the playground all show it.

mod analysis;
mod completion;
mod fixes;
mod format;
mod highlight;
mod hint;
mod hover;
mod rehearsal;
mod rename;
mod typed;

pub use analysis::{Analysis, Diagnostic, LineStarts, TextEdit};
pub use completion::{CompletionChoices, CompletionWord, completions};
pub use fixes::{Fix, fixes};
pub use format::formatted;
pub use highlight::{Class, highlights};
pub use hint::{Signature, Suggestion, signatures, suggestion};
pub use hover::hover;
pub use rehearsal::{example, preview, shapes};
pub use rename::rename;

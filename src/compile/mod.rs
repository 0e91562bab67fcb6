//! From a script's text to code for the machine, in three passes.
//!
//! 1. `resolve` takes the typed tree as `syntax` builds it, and gives every name an id.
//! 2. `effects` works out what each statement can do, and `item_rules` checks that against where it stands.
//! 3. `codegen` writes the ops.
//!
//! A wrong name or number is reported and replaced with a stand-in, so one run finds every error.

mod codegen;
mod effects;
mod error;
mod followed_prints;
mod item_rules;
mod line_cache;
mod names;
mod program;
mod resolve;
#[cfg(test)]
mod tests;

pub use self::error::{CompileError, Errors};
pub use self::line_cache::Caching;
pub use self::names::{Meaning, Names, Reference};
pub use self::program::Program;
pub use self::resolve::Start;
use crate::base::monitor::Monitor;
use crate::base::source::Source;

/// Compiles `source` from `start` on. `names` holds what is defined before that, and gains what the
/// text defines.
pub fn compile(
    source: &Source,
    start: Start,
    names: &mut Names,
    caching: Caching,
    monitor: &Monitor,
) -> Result<Program, Errors> {
    let (mut text, mut errors) = resolve::resolve(source, start, names, caching, monitor);
    effects::summarize(&mut text.body, &mut names.functions, &text.functions);
    text.check.iter_mut().for_each(|(check, _)| effects::summarize(check, &mut names.functions, &[]));
    for block in text.blocks(&names.functions).chain(text.check.iter().map(|(check, _)| check)) {
        item_rules::check(block, &names.functions, &mut errors);
    }
    errors.into_result(names)?;
    Ok(Program::new(text, names))
}

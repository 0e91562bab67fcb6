//! What the benchmarks and the fuzzers need and the API hides. It is no part of the API.

#[cfg(fuzzing)]
pub mod fuzzing;

use crate::base::source::Source;
pub use crate::compile::Caching;
use crate::input::CodeTable;
pub use crate::input::Kernel;
use crate::ir::{Statement, StatementKind};
use crate::moves::Symmetry;
use crate::session::Session;

/// Folds codes from 1 to 6, and returns how many there were.
pub fn fold_codes(text: &[u8], kernel: Kernel) -> Option<u64> {
    let symmetries = (1..=6).map(|code| Symmetry::new(code, code / 2, code % 3 == 0)).collect();
    CodeTable::new(symmetries, kernel).fold(text).map(|folded| folded.count)
}

/// Parses a script, and returns how many statements it has outside any block.
pub fn count_statements(text: &str, caching: Caching) -> Option<usize> {
    let mut session = Session::on_system(Source::new("script", text));
    session.caching = caching;
    let written =
        |statement: &Statement| if let StatementKind::Moves(run) = &statement.kind { run.len() } else { 1 };
    session.compile(0).ok().map(|program| program.body.statements.iter().map(written).sum())
}

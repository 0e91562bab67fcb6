//! The choices that hold for a whole run.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::engine::Evaluator;
use crate::formats::Header;

/// How to run a script.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub evaluator: Evaluator,
    /// For searches. `None` is every core.
    pub threads: Option<NonZeroUsize>,
    /// Whether a value outside its range is an error.
    pub strict: bool,
    /// What the paths of `load` and `save` are relative to.
    pub folder: PathBuf,
    /// For `load`.
    pub header: Option<Header>,
    /// Whether `save` does nothing.
    pub skips_saves: bool,
    /// Whether each new grid keeps a log of its moves.
    pub logs_moves: bool,
    /// Whether a script with no output of its own leaves its final grid unprinted.
    pub omits_final_grid: bool,
}

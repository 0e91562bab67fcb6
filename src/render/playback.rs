//! A recording as the player in `player/` takes it. `player/types.ts` is generated from these types.

use serde::Serialize;

/// A run, as frames of tiles.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playback {
    pub tiles: Vec<PlaybackTile>,
    pub frames: Vec<PlaybackFrame>,
    /// What was left out.
    pub notices: Vec<String>,
}

/// A cell's text and colour, which it keeps as it slides.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlaybackTile(pub String, pub String);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlaybackFrame {
    pub caption: String,
    /// Of the script, from 1.
    pub line: Option<usize>,
    /// How many UTF-16 units of that line come before the frame's statement. An error has none.
    pub column: Option<usize>,
    pub rows: usize,
    pub cols: usize,
    /// Places in the run's `tiles`, in reading order.
    pub tiles: Vec<usize>,
    /// The start and end of each stretch of `tiles` that moved, changed or is pointed out.
    pub marked: Vec<(usize, usize)>,
    /// The longest text, in columns.
    pub widest: usize,
    /// The median width of a text, in columns.
    pub usual: usize,
    /// Whether this is the grid at an error.
    pub failed: bool,
}

/// What the page of `--html` shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageData {
    pub title: String,
    /// Lines, each after its number.
    pub script: Vec<(usize, String)>,
    pub run: Playback,
    pub failure: Option<RunFailure>,
}

/// The error that ended a run.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunFailure {
    pub line: Option<usize>,
    /// As the terminal shows it.
    pub report: String,
}

// Generated from the Rust types of the same names, by `UPDATE_TYPES=1 cargo test --lib typescript`.

/**
 * A run, as frames of tiles.
 */
export type Playback = { tiles: Array<PlaybackTile>, frames: Array<PlaybackFrame>,
/**
 * What was left out.
 */
notices: Array<string>, };

/**
 * A cell's text and colour, which it keeps as it slides.
 */
export type PlaybackTile = [string, string];

export type PlaybackFrame = { caption: string,
/**
 * Of the script, from 1.
 */
line: number | null,
/**
 * How many UTF-16 units of that line come before the frame's statement. An error has none.
 */
column: number | null, rows: number, cols: number,
/**
 * Places in the run's `tiles`, in reading order.
 */
tiles: Array<number>,
/**
 * The start and end of each stretch of `tiles` that moved, changed or is pointed out.
 */
marked: Array<[number, number]>,
/**
 * The longest text, in columns.
 */
widest: number,
/**
 * The median width of a text, in columns.
 */
usual: number,
/**
 * Whether this is the grid at an error.
 */
failed: boolean, };

/**
 * What the page of `--html` shows.
 */
export type PageData = { title: string,
/**
 * Lines, each after its number.
 */
script: Array<[number, string]>, run: Playback, failure: RunFailure | null, };

/**
 * The error that ended a run.
 */
export type RunFailure = { line: number | null,
/**
 * As the terminal shows it.
 */
report: string, };

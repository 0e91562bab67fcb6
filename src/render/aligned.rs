//! A printed grid with its columns lined up, for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::base::diagnostic::printable;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Grid, Value};

/// Each row of `grid`, with its newline.
pub fn aligned_rows<'a>(
    grid: &'a Grid,
    monitor: &Monitor,
) -> Result<impl Iterator<Item = String> + 'a, Stop> {
    let mut widths = vec![0; grid.shape.cols];
    for (value, col) in grid.values().zip((0..grid.shape.cols).cycle()) {
        monitor.check()?;
        widths[col] = widths[col].max(shown(value).width());
    }
    Ok(grid.cells.chunks(grid.shape.cols).map(move |row| {
        let cells =
            row.iter().zip(&widths).map(|(&cell, &width)| padded(&shown(grid.palette.value(cell)), width));
        cells.collect::<Vec<_>>().join(" ") + "\n"
    }))
}

/// A cell as a terminal may be shown it.
pub fn shown(value: Value<'_>) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => printable(text).into_owned(),
    }
}

/// `text` at the right of `width` columns. The standard padding would count characters instead.
pub fn padded(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

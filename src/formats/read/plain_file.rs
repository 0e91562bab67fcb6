//! The fast path for a whole file that is nothing but equal rows of plain integers.
//!
//! Such a file has one reading and needs no message, so it can go by a line at a time. That saves
//! the memory for its text, and the page faults that cost as much as the parsing. Its plain twin
//! is [`super::read_hinted`], which starts over wherever this gives up.

use std::io::{BufRead, BufReader, Read};

use super::detect::FormatHint;
use super::doubts::may_be_sizes;
use super::integer_run::{self, WINDOW};
use super::number::{MOST_PARAMETERS, StatedSize};
use crate::base::memory::reserve;
use crate::base::monitor::Monitor;
use crate::grid::{Format, Grid, MAX_CELLS, Palette, Shape, Spacing};

const BUFFER_BYTES: usize = 64 << 10;
const LONGEST_LINE: usize = 1 << 20;

/// The grid, or `None` for any other kind of file, on any failure, and on a stop.
pub fn read_plain(file: impl Read, hint: FormatHint, monitor: &Monitor) -> Option<Grid> {
    let separator = match hint.format() {
        None | Some(Format::Text) => b' ',
        Some(Format::Csv) => b',',
        Some(Format::Tsv) => b'\t',
        Some(Format::Chars | Format::Json | Format::List) => return None,
    };
    let mut file = BufReader::with_capacity(BUFFER_BYTES, file);
    let (mut line, mut cells, mut cols) = (Vec::new(), Vec::new(), None);
    while (&mut file).take(LONGEST_LINE as u64).read_until(b'\n', &mut line).ok()? > 0 {
        if line.len() == LONGEST_LINE || cells.len() > MAX_CELLS || monitor.check().is_err() {
            return None;
        }
        // A tab at the end of a line of TSV is an empty cell.
        while line.pop_if(|last| last.is_ascii_whitespace() && (*last, separator) != (b'\t', b'\t')).is_some()
        {
        }
        if line.is_empty() {
            continue;
        }
        // With a separator after its last cell, and room to look ahead, the row is one run.
        line.push(separator);
        let (length, before) = (line.len(), cells.len());
        line.extend([b'\n'; WINDOW]);
        reserve(&mut cells, length / 2).ok()?;
        let mut at = 0;
        while at < length {
            at += Some(integer_run::read(&line[at..], separator, &mut cells)).filter(|&taken| taken > 0)?;
        }
        // A single column may be a map of digits.
        let width = cells.len() - before;
        if width == 1 || *cols.get_or_insert(width) != width {
            return None;
        }
        line.clear();
    }
    let shape = Shape::checked((cells.len() / cols?) as i64, cols? as i64).ok()?;
    // A first row that could be a size line gets a note.
    let side = |index: usize| usize::try_from(cells[index].plain()?).ok();
    if shape.cols == 2
        && shape.rows > 2
        && side(0).is_some_and(|rows| StatedSize { rows, cols: side(1) }.matches(shape.rows - 1, 2))
    {
        return None;
    }
    let top =
        Vec::from_iter(cells[..shape.cols].iter().take(MOST_PARAMETERS + 1).filter_map(|cell| cell.plain()));
    if may_be_sizes(&top, shape.rows - 1) {
        return None;
    }
    cells.shrink_to_fit();
    Some(Grid::new(shape, cells, Palette::default(), Spacing::Spaced))
}

#[cfg(test)]
mod tests {
    use proptest::sample::select;
    use proptest::{prop_assert, prop_assert_eq, proptest};

    use super::*;
    use crate::formats::read::read_hinted;
    use crate::testing::seeded;

    #[test]
    fn it_takes_a_plain_file() {
        let grid = read_plain(&b"1  2 \r\n\n3 4"[..], FormatHint::Unknown, &Monitor::default());
        assert_eq!(grid, Some(Grid::numbered(Shape::square(2))));
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn whatever_it_takes_the_plain_reader_reads_the_same(
            rows in "( ?-?[0-9]{1,2}(_ ?[1-3]){1,2}[ _\r\x0c]?\n{1,2}){1,3}",
            (separator, hint) in select(&[
                (" ", FormatHint::Unknown),
                (" ", FormatHint::Named(Format::Text)),
                (",", FormatHint::Extension(Format::Csv)),
                ("\t", FormatHint::Extension(Format::Tsv)),
            ]),
        ) {
            let (bytes, monitor) = (rows.replace('_', separator).into_bytes(), Monitor::default());
            if let Some(grid) = read_plain(&bytes[..], hint, &monitor) {
                let plain = read_hinted("file", bytes, hint, Default::default(), &monitor)?;
                prop_assert!(plain.notes.is_empty());
                prop_assert_eq!(grid, plain.grid);
            }
        }
    }
}

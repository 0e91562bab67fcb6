//! What holds for every grid and every file.

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use proptest::{option, prop_assert, prop_assert_eq, prop_oneof, proptest};
use tempfile::tempdir;

use super::{CSV, File, JSON, TSV, TXT, grid_of};
use crate::base::monitor::Monitor;
use crate::formats::{Header, Labels, ReadOptions, load, save, write};
use crate::grid::{Format, Grid, Spacing, Value};
use crate::testing::seeded;

#[rustfmt::skip]
const AWKWARD_TEXTS: &[&str] = &[
    "", " ", "a", "#", "가", "a b", " a ", "12", "-3", "3.0", "007", "1,5", "2;", ";", "\"", "\"1\"", "'", "'-1", "=1",
    "a\nb", "\r", "\t", "\0", "\x1a", "\u{feff}", "\u{301}", "[", "[[1]]", "...", "\\", "//", "sep=;", "1|2",
    "＝1", "'＋", "－5", "\n", "#>", "f(g(1),g(2))",
];

#[rustfmt::skip]
const SAMPLE_FILES: &[&str] = &[
    "2 3\n10 -2 3.0\n4 5 6\n", "a;b\r\n\"1\";\"x\"\"y\"\r\n", "sep=,\n1,,'=3\n", "3 3\n#.#\n# #\n가나다\n", "0101\n1101\n",
    "g = array([[1, 'a\\x41'], # c\n [np.int64(3), \"\\u00e9\"]], dtype=int)", "{\"g\": [[1 2]\n [3 4]]}",
    "1\n2 45\n1\t2\n3\t4\n", "11111111 22222222 33333333 44444444\n-1 -2 -3 -4\n",
    "let a: [[i32; 1]; 2] = vec![vec![1], array([2], k=1)]", "x [][]int{[1]int{1}, {2}}", "[1 2\n 3 4; 5 6]", "1\t\t3\n\t\t\n4\t5\t\n",
    "#>   a b\n#> i\n#> 0 1 2\n", "$\\begin{array}{cc} 1 & é \\\\[2pt] 3 & \\end{array}$", ",a\nx,1.000\n,\ny,\n",
];

fn integers() -> impl Strategy<Value = Value<'static>> {
    prop_oneof![3 => 0..4_i64, 1 => -99..100_i64, 1 => select(&[i64::MIN, i64::MAX])].prop_map(Value::Integer)
}

fn grids_of<S: Strategy<Value = Value<'static>>>(values: fn() -> S) -> impl Strategy<Value = Grid> {
    (1..4_usize, 1..4_usize, select(&[Spacing::Spaced, Spacing::Unspaced])).prop_flat_map(
        move |(rows, cols, spacing)| {
            vec(values(), rows * cols).prop_map(move |values| Grid { spacing, ..grid_of(cols, &values) })
        },
    )
}

fn grids() -> impl Strategy<Value = Grid> {
    prop_oneof![
        grids_of(integers),
        grids_of(|| prop_oneof![integers(), select(AWKWARD_TEXTS).prop_map(Value::Text)]),
        grids_of(|| select(&["0", "1", "#", " ", ",", "["]).prop_map(Value::of_character)),
    ]
}

fn files() -> impl Strategy<Value = File> {
    let options = (
        option::of(select(&Format::ALL)),
        option::of(select(&[Header::Yes, Header::No])),
        option::of(select(&[Labels::Yes, Labels::No])),
    );
    (select(&[TXT, TXT, CSV, TSV, JSON]), options).prop_map(|(file, (format, header, labels))| File {
        format,
        header,
        labels,
        ..file
    })
}

fn mutated_files() -> impl Strategy<Value = Vec<u8>> {
    let insertion = prop_oneof![
        4 => select(AWKWARD_TEXTS).prop_map(Vec::from),
        4 => select(b"\n\n ,;\t\"[]{}()019-.e=:".as_slice()).prop_map(|byte| vec![byte]),
        1 => vec(any::<u8>(), 0..2),
    ];
    (select(SAMPLE_FILES), vec((any::<Index>(), 0..6_usize, insertion), 0..5)).prop_map(|(sample, edits)| {
        let mut bytes = Vec::from(sample);
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_saved_loads_back_the_same(grid in grids(), file in files()) {
        let (folder, monitor) = (tempdir()?, Monitor::default());
        let path = folder.path().join(file.name);
        if save(&grid, &path, file.format, &monitor).is_ok() {
            let options = ReadOptions { format: file.format, ..ReadOptions::default() };
            let loaded = load(&path, options, &monitor)?.grid;
            // Among whole numbers, the text `3.0` is in the file as it was, and loads as 3.
            let whole = grid.values().map(|value| if value == Value::Text("3.0") { Value::Integer(3) } else { value });
            prop_assert!(loaded == grid || (loaded.shape == grid.shape && loaded.values().eq(whole)));
        } else {
            prop_assert!(!path.exists());
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn json_holds_every_grid_and_is_valid(grid in grids()) {
        let mut bytes = Vec::new();
        write(&grid, Some(Format::Json), &mut bytes, &Monitor::default())?;
        let rows: Vec<Vec<serde_json::Value>> = serde_json::from_slice(&bytes)?;
        let expected = grid.values().map(|value| match value {
            Value::Integer(number) => serde_json::Value::from(number),
            Value::Text(text) => serde_json::Value::from(text),
        });
        prop_assert!(rows.into_iter().flatten().eq(expected));
        prop_assert_eq!(JSON.load(&bytes)?.grid, grid);
    }

    #[test]
    fn no_mutated_file_causes_a_panic(bytes in mutated_files(), file in files()) {
        for file in [file, File::named(file.name)] {
            prop_assert!(!file.cells(&bytes).contains('\x1b'));
        }
    }
}

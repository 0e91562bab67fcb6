//! For any table in any format, load, a move, its inverse and save give back every cell as it was spelled.

use std::fs;

use gridspin::{Grid, Options, Script};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, TestCaseError, any};
use proptest::sample::select;
use proptest::{prop_assert, prop_assert_eq, prop_oneof, proptest};
use tempfile::tempdir;

use crate::common::seeded;

const MOVES: &[&str] = &[
    "turn; turn ccw",
    "flip vertical; flip vertical",
    "transpose; transpose",
    "shift right; shift left",
    "turn 180; shift down; shift up; turn 180",
];

/// A cell as the file spells it, without the quotes of CSV.
#[derive(Clone, Debug)]
struct Cell {
    spelled: String,
    /// Its value, if it is a whole number, written plainly or with a decimal point.
    whole: Option<i64>,
}

fn other(spelled: impl Into<String>) -> Cell {
    Cell { spelled: spelled.into(), whole: None }
}

fn whole_numbers(endings: &'static [&'static str]) -> impl Strategy<Value = Cell> + Clone {
    (prop_oneof![0..5_i64, -2000..2000_i64, select(&[i64::MIN, i64::MAX])], select(endings))
        .prop_map(|(number, ending)| Cell { spelled: format!("{number}{ending}"), whole: Some(number) })
}

fn table_cells() -> impl Strategy<Value = Cell> {
    #[rustfmt::skip]
    const TEXTS: &[&str] = &[
        "a", "Kim", "New York", "A1", "가", "20°C", "NA", "nan", "-inf", "null", "true", ".", "#", "-", "+", "@", "'tis",
        "12\"", "1,200", "-1,5", "5%", "2024-01-02", "1/2", "0x1F", "a;b", "99999999999999999999",
    ];
    prop_oneof![
        3 => whole_numbers(&["", "", ".", ".0", ".000e+00"]),
        2 => "[-+]?0[0-9]{1,2}|\\+[0-9]|[-+]?[0-9]{0,2}\\.[0-9]?[1-9]0?(e-0[1-3])?|-?[1-9][eE][-+]?[0-9]".prop_map(other),
        2 => select(TEXTS).prop_map(other),
        1 => Just(other("")),
    ]
}

fn json_cells() -> impl Strategy<Value = Cell> {
    prop_oneof![
        whole_numbers(&["", ".0"]),
        "true|false|null|-?[0-9]\\.[1-9]0?|[1-9][eE][-+]?[0-9]".prop_map(other),
        // No bare integer has five digits, and so none needs an escape to tell it from its string.
        "\"(|a b|null|true|[0-9]\\.[05]|1E1|007|-2\\.25|=1|가|[1-9][0-9]{4})\"".prop_map(other),
    ]
}

fn tables<S: Strategy<Value = Cell>>(cells: fn() -> S) -> impl Strategy<Value = Vec<Vec<Cell>>> {
    (1..5_usize, 1..5_usize).prop_flat_map(move |(rows, cols)| vec(vec(cells(), cols), rows))
}

/// Mostly mixed; but in some, the first row may pass for a header or a size line.
fn spreadsheets() -> impl Strategy<Value = Vec<Vec<Cell>>> {
    let numbers =
        (tables(|| whole_numbers(&["", ".0"])), vec(table_cells(), 4)).prop_map(|(mut table, mut top)| {
            top.truncate(table[0].len());
            table.insert(0, top);
            table
        });
    let sparse = tables(|| {
        prop_oneof![
            Just(other("")),
            (1..4_i64).prop_map(|number| Cell { spelled: number.to_string(), whole: Some(number) })
        ]
    });
    prop_oneof![3 => tables(table_cells), 1 => numbers, 1 => sparse]
}

/// The grid at the end, and the file.
fn round_trip(name: &str, contents: &str, how: &str, moves: &str) -> Result<(Grid, String), TestCaseError> {
    let folder = tempdir()?;
    let path = folder.path().join(name);
    fs::write(&path, contents)?;
    let text = format!("load \"{name}\" {how}; {moves}; save \"{name}\" {how}");
    let script = Script::parse(&folder.path().join("script.spin").to_string_lossy(), &text)?;
    let outcome = script.run(Options::default(), &mut Vec::new());
    let outcome = outcome.map_err(|error| TestCaseError::fail(format!("{error}\n{contents}")))?;
    Ok((outcome.grid.unwrap(), fs::read_to_string(path)?))
}

/// The spellings that must come out of `table`, whose first `skipped` rows are no part of the grid.
fn expected(table: &[Vec<Cell>], skipped: usize) -> Vec<Vec<String>> {
    let is_whole = table[skipped..]
        .iter()
        .flatten()
        .all(|cell| cell.whole.is_some() || ["", "\"\""].contains(&cell.spelled.as_str()));
    let spelled = |index: usize, cell: &Cell| match cell.whole {
        Some(number) if is_whole && index >= skipped => number.to_string(),
        _ => cell.spelled.clone(),
    };
    (0..).zip(table).map(|(index, row)| row.iter().map(|cell| spelled(index, cell)).collect()).collect()
}

/// Enough of CSV for these cells, none of which has a line end.
fn fields(line: &str, separator: char) -> Vec<String> {
    let (mut fields, mut is_quoted, mut rest) = (vec![String::new()], false, line.chars().peekable());
    while let Some(character) = rest.next() {
        let field = fields.last_mut().unwrap();
        match character {
            '"' if is_quoted && rest.next_if_eq(&'"').is_some() => field.push('"'),
            '"' if is_quoted || field.is_empty() => is_quoted = !is_quoted,
            _ if character == separator && !is_quoted => fields.push(String::new()),
            _ => field.push(character),
        }
    }
    fields
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn of_separated_cells(
        table in spreadsheets(),
        (name, separator, how) in select(&[("t.csv", ',', ""), ("t.tsv", '\t', ""), ("t.txt", ',', "as csv"), ("t.txt", ' ', "as text")]),
        line_end in select(&["\n", "\r\n"]),
        quotes_blanks in any::<bool>(),
        moves in select(MOVES),
    ) {
        // Bare empty cells at the edge are cells only in a table that has others.
        let is_blank = |cell: &Cell| cell.spelled.is_empty();
        let has_gaps = table.iter().any(|row| row.iter().skip_while(|cell| !is_blank(cell)).any(|cell| !is_blank(cell)));
        let written = |cell: &Cell| match cell.spelled.as_str() {
            "" if quotes_blanks || !has_gaps || separator == ' ' => "\"\"".to_owned(),
            text if text.contains([separator, ';', ' ']) => format!("\"{text}\""),
            text => text.to_owned(),
        };
        let lines = table.iter().map(|row| Vec::from_iter(row.iter().map(written)).join(&separator.to_string()) + line_end);
        let (grid, saved) = round_trip(name, &String::from_iter(lines), how, moves)?;

        let skipped = table.len() - grid.rows();
        prop_assert_eq!(Vec::from_iter(saved.lines().map(|line| fields(line, separator))), expected(&table, skipped));
        let has_letters = |cell: &Cell| cell.spelled.contains(char::is_alphabetic);
        let is_size_line = table[0].iter().take_while(|cell| cell.whole.is_some()).count() == 2 && table[0][2..].iter().all(is_blank);
        prop_assert!(skipped == 0 || is_size_line || table[..skipped].iter().flatten().any(has_letters));
    }

    #[test]
    fn of_lists(table in tables(json_cells), how in select(&["", "as list"]), moves in select(MOVES)) {
        let list = |rows: Vec<Vec<String>>| format!("[[{}]]\n", Vec::from_iter(rows.iter().map(|row| row.join(","))).join("],["));
        let contents = list(table.iter().map(|row| row.iter().map(|cell| cell.spelled.clone()).collect()).collect());
        let (_, saved) = round_trip("t.json", &contents, how, moves)?;
        prop_assert_eq!(saved.replace("\n ", ""), list(expected(&table, 0)));
    }

    #[test]
    fn of_maps(table in tables(|| "[#.01a가=\"',-]".prop_map(other)), moves in select(MOVES)) {
        let contents = String::from_iter(expected(&table, 0).iter().map(|row| row.concat() + "\n"));
        prop_assert_eq!(round_trip("t.txt", &contents, "as chars", moves)?.1, contents);
    }
}

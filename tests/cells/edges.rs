//! Empty cells at the edges of a table or a map.

use crate::{assert_loads, run};

#[test]
fn a_column_that_a_label_names_is_a_column() {
    let numbers = Vec::from_iter((1..=12).map(|number| number.to_string())).join(",");
    let plate = |corner: &str, end: &str| {
        let rows = ('A'..='H').map(|row| format!("{row},{row}1,{row}2,{row}3{end}\n"));
        format!("{corner}{numbers}\n{}", String::from_iter(rows))
    };
    let full = plate(",", &",".repeat(9));
    let plates = [
        ("t.csv", full.clone()),
        ("t.csv", plate(",", "")),
        ("t.csv", plate("", "")),
        ("t.txt", full.replace(',', "\t")),
        ("t.txt", plate(",", "").replace(',', " ")),
    ];
    for (name, plate) in plates {
        let (ran, _) = run(name, &plate, "turn 180; print shape; print find \"A1\"", &["--labels", "yes"]);
        assert_eq!(ran.quietly(), "8 12\n8 12\n", "{plate}");
    }
}

#[test]
fn labels_bound_the_plate_however_little_it_holds() {
    let (labels, plate) = (["--labels", "yes"], r#"[["x",""],["",""],["",""]]"#);
    assert_loads("t.csv", "Plate,,\n,1,2\nA,x,\nB,,\nC,,\n", &labels, plate, &["title `Plate"]);
    assert_loads("t.csv", ",1,2,\nA,x,,\nB,,,\nC,,,\n,,,\n", &labels, plate, &["1 column", "1 row"]);
}

#[test]
fn a_column_that_a_header_names_is_a_column() {
    let cells = r#"[[1,2,""],[3,4,""]]"#;
    assert_loads("t.csv", "a,b,c\n1,2,\n3,4,\n", &[], cells, &["skipped the header"]);
    assert_loads("t.csv", "7,8,9\n1,2,\n3,4,\n", &["--header", "yes"], cells, &[]);
}

#[test]
fn a_table_with_other_empty_cells_keeps_its_empty_edge() {
    assert_loads("t.csv", "a,,1,,\nb,2,,,\n", &[], r#"[["a","",1,"",""],["b",2,"","",""]]"#, &[]);
    assert_loads("t.csv", ",\n,x\n,\n", &[], r#"[["",""],["","x"],["",""]]"#, &[]);
    assert_loads("t.chars", " # \n## \n", &[], r##"[[" ","#"," "],["#","#"," "]]"##, &[]);
    assert_eq!(run("t.csv", "a,,1,,\nb,2,,,\n", "flip vertical; save \"t.csv\"", &[]).1, "b,2,,,\na,,1,,\n");
}

#[test]
fn any_other_empty_edge_goes_with_a_note() {
    let cells = "[[1,2],[3,4]]";
    assert_loads("t.csv", "1,2,,\n3,4,,\n", &[], cells, &["dropped 2 columns"]);
    assert_loads("t.tsv", "1\t2\t\n3\t4\t\n", &[], cells, &["dropped 1 column"]);
    assert_loads("t.csv", "1,2\n,\n3,4\n,\n", &[], cells, &["dropped 2 rows"]);
    assert_loads("t.chars", "12 \n34 \n", &[], cells, &["dropped the spaces"]);
}

#[test]
fn a_blank_line_in_one_column_is_a_cell_or_gets_a_note() {
    for column in ["1\n2\n\n4\n", "1\r\n2\r\n\r\n4\r\n\r\n", "1\r2\r\r4", "1\r\r\n2\r\r\n\r\r\n4"] {
        assert_loads("t.csv", column, &[], r#"[[1],[2],[""],[4]]"#, &[]);
    }
    for (name, column) in [("t.txt", "1\n2\n\n4\n"), ("t.csv", "\n1\n2\n4\n"), ("t.csv", "1\n\n2\n\n4\n")] {
        assert_loads(name, column, &[], "[[1],[2],[4]]", &["blank line"]);
    }
}

#[test]
fn the_short_rows_of_a_map_are_padded() {
    let level = "####\n# .#\n#  ###\n#*@  #\n#  ###\n####\n";
    let flipped = "  ####\n  #. #\n###  #\n#  @*#\n###  #\n  ####\n";
    for options in [&[][..], &["--grid-format", "chars"]] {
        let (ran, _) = run("level.txt", level, "flip horizontal", options);
        assert_eq!(ran.output, flipped);
        assert_eq!(ran.errors, "note: padded 3 short rows of level.txt with spaces, to 6 characters\n");
    }
    assert_loads("t.chars", "ab\nc\n", &[], r#"[["a","b"],["c"," "]]"#, &["padded 1 short row"]);
    assert_loads("t.chars", "2 2\n#\n##\n", &[], r##"[["#"," "],["#","#"]]"##, &["size line", "padded"]);
}

#[test]
fn what_may_be_no_map_is_not_padded() {
    for contents in ["apple\nmango\nfig\n", "Level 1\n#.#\n###\n", "2 3\n#.#\n###\n1\n"] {
        run("t.txt", contents, "print", &[]).0.fails(1, "gridspin::file::ragged");
    }
}

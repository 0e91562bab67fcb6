//! Files that the binary of commit f6c16b1 saved load as the cells that it saved.

use gridspin::{Options, Script, Value};

/// The cells as `1 "a" / 2 "b"`.
fn cells(file: &str) -> String {
    let name = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saved-by-f6c16b1/script.spin");
    let script = Script::parse(name, &format!("load {file}")).unwrap();
    let grid = script.run(Options::default(), &mut Vec::new()).unwrap().grid.unwrap();
    let shown = |value| if let Value::Text(text) = value { format!("{text:?}") } else { value.to_string() };
    let cells = Vec::from_iter(grid.values().map(shown));
    Vec::from_iter(cells.chunks(grid.cols()).map(|row| row.join(" "))).join(" / ")
}

#[test]
fn each_loads_as_the_same_cells() {
    let text = r#""-2.25" "+7" "=1+1" "'tis" / "" "a b" "1,5" "a;b" / "-" "007" "null" -4"#;
    let map = r##""#" " " 1 / 0 "." "#""##;
    let files = [
        (r#""text.csv""#, text),
        (r#""text.tsv""#, text),
        (r#""text.json""#, text),
        (r#""guarded.csv""#, r#""-3.0" "-3" / "-1E1" 2"#),
        (r#""guarded-below-words.csv""#, r#""a" "b" / "-3.0" 2"#),
        (r#""numbers-as-text.json""#, r#""12" "3.0" "1E1" / 12 "1.5" "true""#),
        (r#""blanks.csv""#, r#"1 "" "" / "" "" """#),
        (r#""column.csv""#, r#"1 / "" / 4"#),
        (r#""lines.tsv""#, r#""a\tb\nc" 1 / "d" 2"#),
        (r#""integers.txt""#, "1 -2 3 / 40 50 -60"),
        (r#""integers.csv""#, "1 -2 3 / 40 50 -60"),
        (r#""words.txt""#, r#""-2.25" "007" / "a" 1"#),
        (r#""map.chars""#, map),
        (r#""map.list" as list"#, map),
    ];
    for (file, saved) in files {
        assert_eq!(cells(file), saved, "{file}");
    }
}

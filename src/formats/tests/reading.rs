//! Files as people have them.

use super::{CSV, File, JSON, TSV, TXT};
use crate::formats::Header;
use crate::grid::Format;

pub const CLEAN: &str = "1 2 3 / 4 5 -6";

#[track_caller]
pub fn assert_clean(files: &[File], spellings: &[&str], notes: usize) {
    for file in files {
        for spelling in spellings {
            assert_eq!(file.cells(spelling), CLEAN, "{}: {spelling:?}", file.name);
            assert_eq!(file.load(spelling).unwrap().notes.len(), notes, "{}: {spelling:?}", file.name);
        }
    }
}

#[track_caller]
pub fn assert_cells(file: File, cases: &[(&str, &str)]) {
    for (contents, cells) in cases {
        assert_eq!(file.cells(contents), *cells, "{contents:?}");
    }
}

#[test]
fn separated_cells_load_like_the_clean_file() {
    let spellings = [
        "1 2 3\n4 5 -6",
        "\u{feff}1 2 3\r\n4 5 -6\r\n\x1a",
        "1 2 3\r4 5 -6\r",
        "\n  1  2   3 \n \n\t4\t5 -6\t\n\n",
        "1\u{a0}2\u{3000}3\n4 5 \u{2212}6\n",
        "1 2 3;\n4 5 -6;\n",
        "1.0 2. 3.000e+00\n4 5 -6.000000000000000000e+00\n",
        "\"1\" \"2\" \"3\"\n\"4\" \"5\" \"-6\"\n",
        "1,2,3\n4,5,-6\n",
        "1, 2, 3,\n4, 5, -6\n",
        "1,2,3;\n4,5,-6;\n",
        "1;2;3\n4;5;-6\n",
        "sep=;\r\n1;2;3\r\n4;5;-6\r\n",
        "\"1\",\"2\", \"3\" \n\"4\",\"5\",\"-6\"",
        "```csv\n1,2,3\n4,5,-6\n```\n",
        "1|2|3\n4|5|-6\n",
    ];
    assert_clean(&[TXT, CSV], &spellings, 0);
    assert_clean(&[TXT, CSV], &["1\t2\t3\t\n4\t5\t-6\t\n"], 1);
    assert_clean(&[TXT, CSV], &["1,2,3,,\n,,,,\n4,5,-6,,\n"], 2);
}

#[test]
fn printed_lists_load_like_the_clean_file() {
    let spellings = [
        "[[1,2,3],[4,5,-6]]",
        "[\n  [\n    1,\n    2,\n    3\n  ],\n  [4, 5, -6,],\n]\n",
        "[[\"1\", \"2\", \"3\"], ['4', '5', '-6']]",
        "[[ 1.  2.  3.]\n [ 4.  5. -6.]]\n",
        "array([[ 1,  2,  3],\n       [ 4,  5, -6]], dtype=int32)",
        "grid = np.array([[1, 2, 3], [4, 5, -6]])",
        "# the board\ngrid = [  # rows\n  [1, 2, 3],  # first\n  [4, 5, -6],\n]\n",
        "[[np.int64(1), np.int64(2), np.int64(3)], [4, 5, -6]]",
        "[(1, 2, 3), (4, 5, -6)]",
        "const grid = [ [ 1, 2, 3 ], /* and */ [ 4, 5, -6 ] ]; // done",
        "{{1,2,3},{4,5,-6}}",
        "int a[2][3] = {\n  {1, 2, 3},\n  {4, 5, -6}\n};\n",
        "int[][] a = new int[][]{{1, 2, 3}, {4, 5, -6}};",
        "[1, 2, 3]\n[4, 5, -6]\n",
        "[1 2 3; 4 5 -6]",
        "{\"name\": \"a\", \"grid\": [[1, 2, 3], [4, 5, -6]], \"size\": [2, 3]}",
    ];
    assert_clean(&[TXT, CSV, JSON], &spellings, 0);
}

#[test]
fn a_flat_list_is_one_row() {
    assert_cells(TXT, &[("[1, 2]", "1 2"), ("row = [1, 2]", "1 2"), ("array([1, 2])", "1 2")]);
}

#[test]
fn a_size_line_or_a_header_is_skipped_with_a_note() {
    let spellings = [
        "2 3\n1 2 3\n4 5 -6\n",
        "2\n1 2 3\n4 5 -6\n",
        "2 3\n1,2,3\n4,5,-6\n",
        "2,3,\n1,2,3\n4,5,-6\n",
        "| a | b | c |\n|---|:-:|--:|\n| 1 | 2 | 3 |\n| 4 | 5 | -6 |\n",
        "a b c\n1 2 3\n4 5 -6\n",
        "Col A,Col B,Col C\n1,2,3\n4,5,-6\n",
        "Round 1\n\n1 2 3\n4 5 -6\n",
        "# made on Monday, by hand\n1 2 3\n4 5 -6\n",
        "Scores,,\n,,\na,b,c\n1,2,3\n4,5,-6\n",
    ];
    assert_clean(&[TXT, CSV], &spellings, 1);
}

#[test]
fn a_first_line_that_could_be_a_row_is_one() {
    assert_cells(
        TXT,
        &[
            ("1 2\n3 4\n", "1 2 / 3 4"),
            ("1\n7\n", "1 / 7"),
            ("a 1\n2 3\n", r#""a" 1 / 2 3"#),
            ("a b\nc 1\n", r#""a" "b" / "c" 1"#),
            ("a b\nc d\n1 2\n3 4\n", r#""a" "b" / "c" "d" / 1 2 / 3 4"#),
            ("..\n12\n#3\n", r##""." "." / 1 2 / "#" 3"##),
        ],
    );
}

#[test]
fn the_header_option_overrides_either_way() {
    assert_eq!(TXT.with_header(Header::Yes).cells("1 2\n3 4\n"), "3 4");
    assert_eq!(TXT.with_header(Header::Yes).cells("x, y\n#.\n"), r##""#" ".""##);
    assert_eq!(JSON.with_header(Header::Yes).cells("[[\"a\"], [1]]"), "1");
    assert_eq!(CSV.with_header(Header::No).cells("a,b\n1,2\n"), r#""a" "b" / 1 2"#);
}

#[test]
fn other_cells_are_text_and_keep_their_spelling() {
    assert_cells(
        TXT,
        &[("1.5 007 abc +1 4", r#""1.5" "007" "abc" "+1" 4"#), ("a, b\nc, d", r#""a" "b" / "c" "d""#)],
    );
    assert_cells(TSV, &[("1,5\ta b\n\t2\n", r#""1,5" "a b" / "" 2"#)]);
    assert_cells(
        CSV,
        &[
            ("1,,3\n4,5,\n", r#"1 "" 3 / 4 5 """#),
            ("\"a,\"\"b\"\"\nc\",\" d \",\"\"\n", r#""a,\"b\"\nc" " d " """#),
            ("'=1+1,'-5,''a,'tis\n", r#""=1+1" "-5" "'a" "'tis""#),
            ("1,5;2\n3;4\n", r#""1,5" 2 / 3 4"#),
            ("New York\nParis\n", r#""New York" / "Paris""#),
        ],
    );
    assert_cells(JSON, &[(r#"[["a\n", 'it\'s', 1.5, null, #]]"#, r##""a\n" "it's" "1.5" "null" "#""##)]);
}

#[test]
fn an_extension_decides_wherever_its_separator_gives_columns() {
    assert_cells(
        TSV,
        &[
            ("1\t\t3\n4\t\t6\n", r#"1 "" 3 / 4 "" 6"#),
            ("\t2\n3\t4\n", r#""" 2 / 3 4"#),
            ("1 2\t3\n4 5\t6\n", r#""1 2" 3 / "4 5" 6"#),
            ("1 2\n3 4\n", "1 2 / 3 4"),
        ],
    );
}

#[test]
fn maps_and_columns_are_told_apart() {
    assert_cells(
        TXT,
        &[
            ("#.\n.1 \n", r##""#" "." / "." 1"##),
            ("2 2\nab\ncd\n", r#""a" "b" / "c" "d""#),
            ("2 3\n010\n110\n", "0 1 0 / 1 1 0"),
            ("###\n# #\n   \n## \n", r###""#" "#" "#" / "#" " " "#" / " " " " " " / "#" "#" " ""###),
            ("2 3\n#.#\n   \n..#\n   \n", r###""#" "." "#" / "." "." "#""###),
            ("[].\n.[]\n", r#""[" "]" "." / "." "[" "]""#),
            ("가나\n다라\n", r#""가" "나" / "다" "라""#),
            ("42\n", "42"),
            ("\"ab\"\n\"cd\"\n", r#""ab" / "cd""#),
            ("5\n10\n20\n", "5 / 10 / 20"),
            ("2 1\n10\n20\n", "10 / 20"),
            ("total\n10\n20\n", "10 / 20"),
            ("-1\n-2\n", "-1 / -2"),
            ("1.5\n2.5\n", r#""1.5" / "2.5""#),
            ("1.25\nnan\n2.75\n", r#""1.25" / "nan" / "2.75""#),
            ("apple\nfig\n", r#""apple" / "fig""#),
        ],
    );
    assert_cells(CSV, &[("10\n20\n", "10 / 20")]);
}

#[test]
fn lines_of_digits_are_never_guessed_at() {
    for contents in ["123\n456\n", "0101\n", "2\n10\n20\n", "id\n10\n20\n", "2 2 1\n11\n10\n", "01\n1\n01\n"]
    {
        assert!(TXT.cells(contents).starts_with("gridspin::file::ambiguous"), "{contents:?}");
    }
}

#[test]
fn a_named_format_settles_two_readings() {
    assert_eq!(TXT.read_as(Format::Chars).cells("01\n11\n"), "0 1 / 1 1");
    assert_eq!(TXT.read_as(Format::Text).cells("01\n11\n"), r#""01" / 11"#);
    assert_eq!(TXT.read_as(Format::Csv).cells("1,5;2,5\n"), r#""1,5" "2,5""#);
    assert_eq!(CSV.cells("sep=,\n1,5;2,5\n"), r#"1 "5;2" 5"#);
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            TXT.cells(Vec::from_iter("\u{feff}1\t가\r\n".encode_utf16().flat_map(order))),
            r#"1 "가""#
        );
    }
}

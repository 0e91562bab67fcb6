//! What is a header, a size line or a row, and where a row ends.

use crate::assert_loads;

#[test]
fn only_a_line_of_words_is_a_header() {
    for top in [
        "01 02 03",
        "0.5 1.5 2.5",
        ". . .",
        "# # #",
        "x . .",
        "NA NA NA",
        "#DIV/0! #N/A #NAME?",
        "1E1 1F1 1G1",
        "5kg 6kg 7kg",
    ] {
        let cells = format!("[[\"{}\"],[1,2,3],[4,5,6]]", top.replace(' ', "\",\""));
        for (name, separator) in [("t.txt", " "), ("t.csv", ",")] {
            let (ran, _) = crate::run(
                name,
                &format!("{top}\n1 2 3\n4 5 6\n").replace(' ', separator),
                "print as list",
                &[],
            );
            assert!(ran.output.trim_end() == cells && !ran.errors.contains("skipped"), "{ran}");
        }
    }
    assert_loads("t.csv", "x,5,7\n1,2,\n3,4,\n", &[], r#"[["x",5,7],[1,2,""],[3,4,""]]"#, &[]);
    for top in ["a,b,c", "#,Col A,(kg)", "가,나,다", "Scores\n======"] {
        assert_loads("t.csv", &format!("{top}\n1,2,3\n4,5,6\n"), &[], "[[1,2,3],[4,5,6]]", &["skipped"]);
    }
}

#[test]
fn a_title_above_a_board_gets_a_note() {
    assert_loads("t.csv", "Seats,\n,x\no,\n", &[], r#"[["Seats",""],["","x"],["o",""]]"#, &["a title"]);
    assert_loads("t.csv", "x,\n,x\n,o\n", &[], r#"[["x",""],["","x"],["","o"]]"#, &[]);
}

#[test]
fn a_row_with_gaps_is_no_size_line() {
    assert_loads("t.csv", "1,,3\n4,5,\n", &[], r#"[[1,"",3],[4,5,""]]"#, &[]);
    assert_loads("t.csv", "2,,\n,,4\n1,,\n", &[], r#"[[2,"",""],["","",4],[1,"",""]]"#, &["--header yes"]);
}

#[test]
fn numbers_above_a_map_get_a_note() {
    let map = r##"["#",".","#",".","#"],[".",".",".",".","."],["#","#","#","#","#"]"##;
    let contents = "3 5 1\n#.#.#\n.....\n#####\n";
    assert_loads("t.txt", contents, &[], &format!(r#"[[3," ",5," ",1],{map}]"#), &["`--header yes`"]);
    assert_loads("t.txt", contents, &["--header", "yes"], &format!("[{map}]"), &[]);
    assert_loads("t.txt", "2 3 9\n1 2 3\n4 5 6\n", &[], "[[2,3,9],[1,2,3],[4,5,6]]", &["`--header yes`"]);
}

#[test]
fn equally_many_tabs_part_the_cells() {
    for name in ["t.txt", "t.csv"] {
        let (table, notes) = (r#"[["Name","Score"],["Kim","1,200"]]"#, ["`1,200`", "--header yes"]);
        assert_loads(name, "Name\tScore\nKim\t1,200\n", &[], table, &notes);
        assert_loads(
            name,
            "New York\ta, b\nSan Jose\tc, d\n",
            &[],
            r#"[["New York","a, b"],["San Jose","c, d"]]"#,
            &[],
        );
        assert_loads(name, "1\t\t2\n3\t\t4\n", &[], r#"[[1,"",2],[3,"",4]]"#, &[]);
    }
    for padded in ["\t1 2\n\t3 4\n", "1 2\t\n3 4\t\n", "1,\t2\n3,\t4\n"] {
        assert_loads("t.txt", padded, &[], "[[1,2],[3,4]]", &[]);
    }
}

#[test]
fn stray_quotes_never_join_rows_silently() {
    let table = "a\t1\n\"def\t2\nb\t3\n12\"\t4\nc\t5\nd\t6\n";
    let rows = r#"[["a",1],["\"def",2],["b",3],["12\"",4],["c",5],["d",6]]"#;
    assert_loads("t.txt", table, &[], rows, &[]);
    let joined = r#"[["a",1],["def\t2\nb\t3\n12",4],["c",5],["d",6]]"#;
    assert_loads(
        "t.tsv",
        table,
        &[],
        joined,
        &["read 3 lines of t.tsv as one row, since the quote before `def`"],
    );
    assert_loads("t.csv", "\"def\nb\n12\"\nc\n", &[], r#"[["def\nb\n12"],["c"]]"#, &["3 lines"]);
    assert_loads("t.tsv", "a\t\"two\nlines\"\nb\tc\n", &[], r#"[["a","two\nlines"],["b","c"]]"#, &[]);
}

#[test]
fn a_row_of_dashes_is_no_rule() {
    let table = "| a | b |\n|--|--|\n| x | |\n| - | - |\n";
    assert_loads("t.md", table, &[], r#"[["a","b"],["x",""],["-","-"]]"#, &[]);
}

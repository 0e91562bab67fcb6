//! Numbers, what looks like them, and JSON's own types.

use crate::common::gridspin;
use crate::{assert_loads, run};

fn printed(input: &str, script: &str, format: &str) -> String {
    gridspin(&["-e", script, "--format", format], input).quietly()
}

#[test]
fn a_number_is_no_formula() {
    assert_eq!(printed("1,-1.5\n-2.25,4\n", "turn", "csv"), "-2.25,1\n4,-1.5\n");
    assert_eq!(run("t.csv", "1,-1.5\n-2.25,4\n", "turn; save \"t.csv\"", &[]).1, "-2.25,1\n4,-1.5\n");
    let cells = "+7\t-007\t-1e-3\t-.5\t-5%\t\"-1,5\"\t-inf\t-0\t-\t+\t@\t=\t'tis\t'\n";
    assert_eq!(run("t.tsv", cells, "save \"t.tsv\"", &[]).1, cells);
}

#[test]
fn a_formula_is_guarded() {
    let formulas =
        ["=1+1", "=1", "-1+1", "+A1", "-A1", "@SUM(A1)", "-1e5+A1", "--1", "+1-555-0100", "＝1", "-E1"];
    let guarded = formulas.map(|formula| format!("'{formula}")).join(",") + "\n";
    assert_eq!(printed(&formulas.join(","), "print", "csv"), guarded);
    assert_eq!(run("t.csv", &guarded, "save \"t.csv\"", &[]).1, guarded);
}

#[test]
fn a_guard_before_a_number_still_comes_off() {
    assert_eq!(printed("'-2.25,1\n2,'+7\n", "print", "csv"), "-2.25,1\n2,+7\n");
    assert_loads("t.csv", "'-3.0,'-3,1\n", &[], r#"[["-3.0","\u002d3",1]]"#, &[]);
}

#[test]
fn a_well_is_no_power_of_ten() {
    for wells in ["1E1,1F1\n2E3,2F1\n", "1E1,1E2\n2E1,2E2\n", "1e+05,1\n2,3\n"] {
        assert_eq!(printed(wells, "print", "csv"), wells);
    }
}

#[test]
fn decimals_keep_their_spelling_beside_any_other_cell() {
    for table in ["1.0,2.5\n3.0,4.5\n", "1.,a\n-0,3.000e+00\n", "1.0,007\n2,3\n"] {
        assert_eq!(printed(table, "print", "csv"), table);
    }
}

#[test]
fn a_table_of_whole_numbers_holds_integers() {
    assert_loads("t.csv", "1.0,2.\n−3,4.000e+00\n", &[], "[[1,2],[-3,4]]", &[]);
    assert_loads("t.csv", "1.0,\n-0.0,\"4\"\n", &[], r#"[[1,""],[0,4]]"#, &[]);
    assert_loads("t.csv", "a,b\n1.0,2.0\n", &[], "[[1,2]]", &["skipped the header"]);
    assert_loads("t.csv", ",0.5\nA,2.0\n", &["--labels", "yes"], "[[2]]", &[]);
    assert_loads("t.json", "[[1.0, 2.0]]", &[], "[[1,2]]", &[]);
    assert_loads("t.csv", "1.000;2.000\n", &[], "[[1,2]]", &["thousands"]);
}

#[test]
fn the_whole_numbers_of_a_table_of_decimals_are_saved_as_they_were() {
    let script = |name| format!("fill (cell 1 1); save \"{name}\"");
    assert_eq!(run("t.csv", "1.0,2.5\n", &script("t.csv"), &[]).1, "1.0,1.0\n");
    assert_eq!(run("t.json", "[[1.0,2.5]]", &script("t.json"), &[]).1, "[[1.0,1.0]]\n");
}

#[test]
fn json_keeps_its_types() {
    assert_eq!(printed("[[1.5,null],[true,2]]", "turn", "json"), "[[true,1.5],\n [2,null]]\n");
    let lists = [
        r#"[[null,"null",1.50,"1.50",false,"true",1E1,-0,NaN,18446744073709551616]]"#,
        r#"[["1","0"],["12345","00501"]]"#,
        r#"[[7,"12","3.0",4.0]]"#,
    ];
    for list in lists {
        assert_eq!(printed(list, "turn; turn ccw", "list").trim_end(), list);
    }
    assert_eq!(printed(r#"[[12,"12"]]"#, "print", "list"), "[[12,\"\\u00312\"]]\n");
    assert_eq!(printed("[[None, 1., #]]", "print", "list"), "[[\"None\",\"1.\",\"#\"]]\n");
}

#[test]
fn scripts_see_a_literal_as_text_and_a_quoted_integer_as_an_integer() {
    let printed = |list, script| gridspin(&["-e", script], list).quietly();
    assert_eq!(printed("[[null,1.5,null]]", r#"print tally "null"; print (cell 1 2 == "1.5")"#), "2\n1\n");
    assert_eq!(printed(r#"[["1","20",3]]"#, "print sum; print tally 20"), "24\n1\n");
}

#[test]
fn quotes_that_are_part_of_a_cell_stay() {
    assert_loads(
        "t.tsv",
        "\"Yes\" or \"No\"\t1\n\"def\t2\n",
        &[],
        r#"[["\"Yes\" or \"No\"",1],["\"def",2]]"#,
        &[],
    );
    run("t.csv", "\"Yes\" or \"No\",1\n", "print", &[]).0.fails(1, "closing quote");
}

#[test]
fn quotes_between_spaces_are_saved_again() {
    let table = "\"New York\" 1\n\"\" 2\n";
    assert_eq!(run("t.txt", table, "flip vertical; save \"t.txt\"", &[]).1, "\"\" 2\n\"New York\" 1\n");
}

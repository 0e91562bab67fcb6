//! Saving over a file whose header, title or labels were skipped.

use std::time::Duration;

use gridspin::playground::{self, Browser};
use serde_json::{Value, json};

use crate::run;

const LABELS: &[&str] = &["--labels", "yes"];
const HEADER: &[&str] = &["--header", "yes"];

#[track_caller]
fn assert_saves(name: &str, before: &str, moves: &str, options: &[&str], after: &str) {
    let (ran, contents) = run(name, before, &format!("{moves}; save \"{name}\""), options);
    assert_eq!((ran.status, contents.as_str()), (Some(0), after), "{ran}");
}

#[track_caller]
fn assert_refuses(name: &str, before: &str, script: &str, options: &[&str], reason: &str) {
    let (ran, contents) = run(name, before, &script.replace("FILE", &format!("\"{name}\"")), options);
    ran.fails(1, reason);
    assert_eq!(contents, before);
}

#[test]
fn a_header_or_a_title_is_written_back() {
    let flip = "flip vertical";
    assert_saves("t.csv", "a,b\n1,2\n3,4\n", flip, &[], "a,b\n3,4\n1,2\n");
    assert_saves(
        "t.csv",
        "Mine;\r\n;\r\na;b\r\n1;2\r\n3;4\r\n",
        flip,
        &[],
        "Mine;\r\n;\r\na;b\r\n3;4\r\n1;2\r\n",
    );
    assert_saves("t.csv", "name,kg\nKim,1.0\nLee,-2.5\n", flip, HEADER, "name,kg\nLee,-2.5\nKim,1.0\n");
    assert_saves("t.txt", "a\tb\n1\t2\n3\t4\n", flip, &[], "a\tb\n3\t4\n1\t2\n");
    assert_saves(
        "t.md",
        "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n",
        flip,
        &[],
        "| a | b |\n|---|---|\n|3|4|\n|1|2|\n",
    );
    assert_saves("t.txt", "2 3\n#..\n..#\n", flip, &[], "2 3\n..#\n#..\n");
    assert_saves("t.txt", "Scores\n\n1 2 3\n4 5 6\n", "turn", &[], "Scores\n\n4 1\n5 2\n6 3\n");
}

#[test]
fn a_header_stays_above_gaps_text_and_other_rows() {
    assert_saves("t.csv", "a,b,c\n1,2,\n3,4,\n", "flip horizontal", &[], "a,b,c\n,2,1\n,4,3\n");
    assert_saves("t.csv", "a,b\n1,2\n", "fill \"x\" in 1 1 1 1; save \"t.csv\"", &[], "a,b\nx,2\n");
    assert_saves("t.csv", "a,b\n1,2\n", "grid 2 2", &[], "a,b\n1,2\n3,4\n");
}

#[test]
fn labels_are_written_back() {
    let turn = "turn 180";
    assert_saves(
        "t.csv",
        "Plate\n,1,2\n01,x,\n\"B, b\",,\n",
        turn,
        LABELS,
        "Plate\n,1,2\n01,,\n\"B, b\",,x\n",
    );
    assert_saves("t.txt", "   a  b\n0  1  2\n1  3  4\n", turn, &[], "   a  b\n0 4 3\n1 2 1\n");
    assert_saves("t.chars", " ab\n1#.\n2..\n", turn, LABELS, " ab\n1..\n2.#\n");
    assert_saves("t.json", r#"[["","a","b"],["r",1,2]]"#, turn, LABELS, r#"[["","a","b"],["r",2,1]]"#);
}

#[test]
fn the_text_around_a_list_is_written_back() {
    let object = |rows| format!("{{\"name\": \"mine\", \"grid\": {rows}}}\n");
    assert_saves("t.json", &object("[[1, null]]"), "turn", &[], &object("[[1],[null]]"));
    assert_saves("t.json", "[[\"a\"],\n [1],\n [2]]\n", "flip vertical", HEADER, "[[\"a\"],\n [2],\n [1]]\n");
}

#[test]
fn a_save_that_would_lose_them_is_refused() {
    let turn = "turn; save FILE";
    assert_refuses(
        "t.csv",
        "a,b,c\n1,2,3\n",
        turn,
        &[],
        "lose the header `a,b,c`: the grid there had 3 columns, and this one has 1",
    );
    assert_refuses(
        "t.csv",
        ",a,b\nr,1,2\n",
        turn,
        LABELS,
        "lose the labels: the grid there was 1 x 2, and this one is 2 x 1",
    );
    assert_refuses("t.txt", "2 3\n1 2 3\n4 5 6\n", turn, &[], "lose the line `2 3`");
    assert_refuses("t.txt", "Round 7\n1 2 3 4\n5 6 7 8\n", turn, &[], "lose the title `Round 7`");
    assert_refuses("t.json", r#"{"rows": 1, "grid": [[7, 8]]}"#, turn, &[], "lose the text");
    assert_refuses("t.csv", "a,b\n1,2\n", "save FILE as json", &[], "the file is csv, not json");
    for code in ["let g = vec![vec![7, 8]];", r"$A = \begin{matrix}7 & 8\end{matrix}$"] {
        assert_refuses("t.txt", code, "save FILE", &[], "does not write rows as that file has them");
    }
}

#[test]
fn they_go_with_the_file_by_any_name_and_to_no_other() {
    assert_eq!(run("t.csv", "a,b\n1,2\n", "flip horizontal; save \"./t.csv\"", &[]).1, "a,b\n2,1\n");
    let (ran, _) =
        run("t.csv", "a,b\n1,2\n", "turn; save \"u.csv\"; load \"u.csv\"; print", &["--format", "list"]);
    assert_eq!((ran.output.as_str(), ran.errors.lines().count()), ("[[1],[2]]\n", 1));
    let (_, unread) = run("t.csv", "a,b\n1,2\n", "grid 1 3; save \"t.csv\"", &["--header", "no"]);
    assert_eq!(unread, "1,2,3\n");
}

#[test]
fn the_playground_writes_them_back_too() {
    let job =
        json!({ "script": "flip horizontal; save \"a.csv\"", "grid": "a,b\n1,2\n", "gridName": "a.csv" });
    let browser = Browser { now: || Duration::ZERO, report: |_| {}, print: |_| {} };
    let results = playground::run(&job.to_string(), 1.0, browser);
    assert_eq!(serde_json::from_str::<Value>(&results).unwrap()["saved"], json!([["a.csv", "a,b\n2,1\n"]]));
}

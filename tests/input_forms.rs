//! Every form of input, through the library and the real binary: what is read, what is refused, and
//! what `validate` and `judge` make of it.

mod common;

use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::{fmt, fs};

use common::{gridspin, gridspin_in, seeded};
use gridspin::{Evaluator, Options, Script};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::tempdir;

const NUMBERS: &str = "read grid 1..3, 2..4 step 2 in 0..9; read last in 0..9; print; print last";
const LETTERS: &str = r#"read grid 1..3 square chars "ab가""#;
const SPACED: &str = r#"read grid 2, 1..3 chars "ab가" spaced distinct"#;
const LIST: &str = "read grid 1..3, 1..3 in -9..9 as list; print as list";
const STRINGS: &str = r#"read grid 1 2 chars "a""\é" as list; print as list"#;
const LABELS: &str = r#"read moves 1..3 { "r {x} {y}", x in 1..3, y in x..3: print x y; "end": print "!" }"#;
const CHARS: &str = r#"read moves 3 as chars { "R'": print 1; "R": print 2; "U{n}", n in 1..99: print n }"#;
const DIGITS: &str = "read moves 1..3 as chars { print 1; print 2 }";
const MOVE_LIST: &str =
    r#"read moves 0..2 as list { "Go": print 0; "[{r}, {c}]", r in 1..3, c in 1..3: print r c }"#;
const CODE_LIST: &str = "read moves 2 as list { print 1; print 2 }";
const UNTIL_END: &str = "repeat 1..2 until end { read n in [1, 5]; if n < 9 { print n } }";
const UNTIL_TEXT: &str = r#"repeat 0..2 until "0" { read grid 1..2, 1..2 in 0..9 until "--"; print sum }"#;
const UNTIL_MOVE: &str =
    r#"read moves 0..3 as chars until "0" { "A": write 1 }; read "({x}, {y})", x in 1..3; print y"#;
const PADDED: &str = r#"read n in 1..3; read grid n 3 chars "가 "; print as list"#;
const RAGGED: &str = r#"read grid 1..3, 1..3 chars "a " until "="; print as list"#;
const ROWS: &str = r#"read grid 1..2, 2 chars "a é" as strings; print as list"#;
const PAIR: &str = "let a, b = read grid 2 2 in 1..9; print [a, b] as list";

/// Each script, with a valid input and what it prints.
const VALID: [(&str, &str, &str); 21] = [
    (NUMBERS, "\n 1 2 \r\n3\u{a0}4\r\n \t\r\n\n5", "1 2\n3 4\n5\n"),
    (NUMBERS, "1 2\r3 4\r\r5\r", "1 2\n3 4\n5\n"),
    (LETTERS, "\u{feff}a가\r\nbb\r\n\r\n", "a가\nbb\n"),
    (SPACED, "a\n\n가\n", "a\n가\n"),
    (LIST, " [ [1 ,\u{2212}2],\r\n\n[+3,04] ]", "[[1,-2],[3,4]]\n"),
    (STRINGS, r#"[["\"", "\u00e9"]]"#, "[[\"\\\"\",\"é\"]]\n"),
    (LABELS, "\n\nr\t1\n2 end\r\nr 3 3\n\n\n", "1 2\n!\n3 3\n"),
    (CHARS, "R'R\nU12", "1\n2\n12\n"),
    (DIGITS, "21 2", "2\n1\n2\n"),
    (MOVE_LIST, "[ \"Go\" ,[ 1,2 ]\n]", "0\n1 2\n"),
    (MOVE_LIST, "[ ]", ""),
    (CODE_LIST, "[2,1]", "2\n1\n"),
    (UNTIL_END, "5\r\n\r\n1 \r\n\x1a", "5\n1\n"),
    (UNTIL_TEXT, "0 1\n\n2 3\n-- \r\n4\n--\n0", "6\n4\n"),
    (UNTIL_MOVE, "A\n\nA0 (3,  -4)", "11-4\n"),
    (
        PADDED,
        "\u{feff}3 \r\n 가\r\n\r\n가\u{a0}가  \t\r\n\r\n",
        "[[\" \",\"가\",\" \"],[\" \",\" \",\" \"],[\"가\",\" \",\"가\"]]\n",
    ),
    (PADDED, "2\r  가\r ", "[[\" \",\" \",\"가\"],[\" \",\" \",\" \"]]\n"),
    (RAGGED, "\u{feff} a\na a\n=\n", "[[\" \",\"a\",\" \"],[\"a\",\" \",\"a\"]]\n"),
    (ROWS, r#"[ " a", "\u00e9 "]"#, "[[\" \",\"a\"],[\"é\",\" \"]]\n"),
    (PAIR, "1 2 5 6\n3 4 7 8\n", "[[[1,2],[3,4]],[[5,6],[7,8]]]\n"),
    (UNTIL_TEXT, "0", ""),
];

/// What the script prints, and then its error or else its first warning.
fn outcome(script: &Script, input: impl Read, evaluator: Evaluator) -> (String, Option<(String, String)>) {
    let mut output = Vec::new();
    let outcome = script.run(Options::default().evaluator(evaluator).input(input), &mut output);
    let described = |error: gridspin::Error| {
        let report = error.report();
        let place = report.split_once("[input:").and_then(|(_, rest)| rest.split_once(']'));
        (place.map_or("nowhere", |(place, _)| place).to_owned(), error.to_string())
    };
    (
        String::from_utf8(output).unwrap(),
        outcome.map_or_else(Some, |ran| ran.warnings.into_iter().next()).map(described),
    )
}

fn parsed(script: &str) -> Script {
    Script::parse("script", script).unwrap_or_else(|error| panic!("{}", error.report()))
}

#[test]
fn inputs_are_read_as_people_save_them() {
    for (script, input, expected) in VALID {
        assert_eq!(
            outcome(&parsed(script), input.as_bytes(), Evaluator::Lazy),
            (expected.to_owned(), None),
            "{input:?}"
        );
    }
}

#[test]
fn a_bad_input_is_an_error_at_its_place() {
    let huge = "99999999999999999999";
    let cases: [(&str, &[&str]); 17] = [
        (
            NUMBERS,
            &[
                "",
                "1 2\n3\n\n5",
                "1 2\n3 4 5\n\n5",
                "1 2 3\n\n5",
                "1 2 3 4 5 6",
                "1 2\n1 2\n1 2\n1 2\n",
                "1 2\n5\n",
                "1 x",
            ],
        ),
        (LETTERS, &["ab\nb\n", "ab\n", "a b\nb a\n", "ab\nbc\n"]),
        (SPACED, &["a b\n가 a\n", "ab\n"]),
        (
            LIST,
            &[
                "1 2",
                "[]",
                "[[]]",
                "[[1,2],[3]]",
                "[[1],[2,3]]",
                "[[1 2]]",
                "[[1,]]",
                "[[1.5]]",
                "[[1]",
                "[[1]]]",
                "[[10]]",
                &format!("[[{huge}]]"),
            ],
        ),
        (
            STRINGS,
            &["[['a','a']]", r#"[["aa","a"]]"#, r#"[["a","b"]]"#, r#"[["a","a"],["a","a"]]"#, r#"[["a"#],
        ),
        (
            LABELS,
            &["", "end\nr 1 x\n", "ending", "r 2 1", "end end end end", "end\n\nend", &format!("r 1 {huge}")],
        ),
        (CHARS, &["RXR", "RR", "RRRR", "RUR"]),
        (DIGITS, &["12a", "13"]),
        (MOVE_LIST, &["Go", "[Go]", r#"["Go" "Go"]"#, r#"["Go",]"#, "[[1,2,3]]", "[[1,4]]", r#"["Go""#]),
        (CODE_LIST, &["[1]", "[1,2,1]", "[1,3]"]),
        (UNTIL_END, &["", "1 1 1", "2", "1 x"]),
        (UNTIL_TEXT, &["", "1\n--\n", "1\n", "1\n2\n3\n--\n0", "0\n0"]),
        (UNTIL_MOVE, &["AA", "AB0", "0 (1 2)", "0 (4, 1)", "0", &format!("0 (1, {huge})")]),
        (PADDED, &["2\n가\n", "1\n가 가 가\n", "1\n b\n"]),
        (RAGGED, &["a  a\n=", "a\n"]),
        (ROWS, &[r#"["a"]"#, r#"[["a","a"]]"#, r#"[""]"#, r#"["aa","aa","aa"]"#]),
        (PAIR, &["1 2 5 6\n3 4 0 8\n", "1 2 5 6\n"]),
    ];
    let mut table = String::new();
    for (script, inputs) in cases {
        table += &format!("\n{script}\n");
        for input in inputs {
            let (place, message) =
                outcome(&parsed(script), input.as_bytes(), Evaluator::Lazy).1.expect(input);
            table += &format!("  {input:?}\n      {place}: {message}\n");
        }
    }
    insta::assert_snapshot!(table);
}

/// Gives one byte at a time, so that no fast path ever has enough at hand.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_input_reads_the_same_however_it_arrives(
        (script, input, _) in select(&VALID[..]),
        damage in prop::collection::vec((any::<Index>(), 0..3_usize, select(&[
            "", " ", "\n", "\r", "\r\n", "[", "]", ",", "\"", "\\", "-", "0", "7", "99999999999999999999", "R", "가", "\u{3000}", "\u{2212}", "\x1b",
        ][..])), 1..4),
    ) {
        let mut characters: Vec<char> = input.chars().collect();
        for (place, removed, added) in damage {
            let start = place.index(characters.len() + 1);
            characters.splice(start..(start + removed).min(characters.len()), added.chars());
        }
        let (script, input) = (parsed(script), String::from_iter(characters));
        let whole = outcome(&script, input.as_bytes(), Evaluator::Lazy);
        prop_assert!(whole.1.as_ref().is_none_or(|(place, message)| place != "nowhere" && !message.contains('\x1b')), "{whole:?}");
        prop_assert_eq!(whole, outcome(&script, Trickle(input.as_bytes()), Evaluator::Eager));
    }
}

/// Gives its text, and must not be asked for more, as a person at a terminal has typed no more yet.
struct Typed<'a>(&'a [u8]);

impl Read for Typed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "it waited for more input");
        self.0.read(buffer)
    }
}

#[test]
fn reading_never_waits_for_a_line_that_it_does_not_need() {
    for (script, input) in
        [(LIST, "[[1]]\n"), (LABELS, "r 1 2\n\n"), (CHARS, "RRR\n"), (LETTERS, "a\n\n"), (SPACED, "a\nb\n")]
    {
        let script = parsed(&format!("{script}; stop"));
        assert_eq!(outcome(&script, Typed(input.as_bytes()), Evaluator::Lazy).1, None);
    }
}

/// What `validate` says of `input`: its place and its message, or that it is valid.
fn validated(script: &str, input: &str) -> impl fmt::Display {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("own.spin"), script).unwrap();
    fs::write(folder.path().join("1.in"), input).unwrap();
    let ran = gridspin_in(folder.path(), &["validate", "own.spin", "1.in"], "");
    let after = |start: &str| {
        ran.errors.split_once(start).and_then(|(_, rest)| rest.lines().next()).unwrap_or_default()
    };
    assert_eq!(ran.status, Some((!ran.errors.is_empty()).into()), "{ran}");
    if ran.errors.is_empty() {
        "valid".to_owned()
    } else {
        format!("{}: {}", after("[1.in:").trim_end_matches(']'), after("× "))
    }
}

#[test]
fn validate_takes_only_the_exact_layout() {
    let plain = "read n, m in 0..9; read grid 1 2; if n { stop }";
    let cases: [(&str, &[&str]); 8] = [
        (
            plain,
            &[
                "0 2\n3 4\n",
                "0 2\r\n3 4",
                "0 2\n3 4\n\n",
                "0 2 \n3 4\n",
                "0  2\n3 4\n",
                "0\t2\n3 4\n",
                "0\n2\n3 4\n",
                "0 2 3 4\n",
                "0 +2\n3 4\n",
                "00 2\n3 4\n",
                "-0 2\n3 4\n",
                "\u{feff}0 2\n3 4\n",
                "0\u{a0}2\n3 4\n",
                "0 2\r3 4\r",
                "\n0 2\n3 4\n",
                "0 10\n3 4\n",
                "1 2\n3 4\n5\n",
            ],
        ),
        (LIST, &["[ [1, 2],\r\n\t[3,4] ]\n", " [[1]]\n", "[[1]] \n", "[[01]]\n"]),
        (CHARS, &["R\nR'\nU1\n", "R R'U1\n"]),
        (LABELS, &["end\nr 1 2\n", "end r 1 2\n", "r 1 02\n"]),
        (NUMBERS, &["1 2\n\n3\n", "1 2\n\n\n3\n"]),
        (PADDED, &["2\n 가 \n   \n", "2\r\n 가\r\n\r\n", "1\n가   \n"]),
        (UNTIL_MOVE, &["A\nA0\n(1, 2)\n", "A 0\n(1, 2)\n", "0\n(1,  2)\n"]),
        (PAIR, &["1 2 5 6\n3 4 7 8\n", "1 2\n5 6\n3 4\n7 8\n"]),
    ];
    let lines = cases.iter().flat_map(|(script, inputs)| {
        inputs.iter().map(|input| format!("{input:?}\n    {}\n", validated(script, input)))
    });
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn validate_reports_every_bad_file_and_checks_answers() {
    let folder = tempdir().unwrap();
    let run = |words: &str| gridspin_in(folder.path(), &words.split(' ').collect::<Vec<_>>(), "");
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    run("gen cf-1669g --count 3 --size tiny --out set");
    run("gen cf-1669g --count 2 --size tiny --out set/more");
    write("set/4.in", "2\n1 1\no\n1 1\n*\n");
    write("set/4.ans", "O *");
    assert_eq!(run("validate cf-1669g set").quietly(), "valid: 6 inputs, and 6 answers\n");
    write("set/4.ans", "o\n\n.\n");
    write("set/more/2.in", "0\n");
    let ran = run("validate cf-1669g set missing.in");
    for words in ["4.ans:3:1", "2.in:1:1", "missing.in", "3 of 7 inputs failed"] {
        ran.fails(1, words);
    }
}

#[test]
fn line_by_line_programs_are_accepted_and_their_planted_mistakes_are_shrunk() {
    let Ok(asked) =
        Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]).output()
    else {
        assert!(std::env::var_os("CI").is_none(), "this test needs python3");
        return eprintln!("skipped for want of python3");
    };
    let (python, folder) = (String::from_utf8(asked.stdout).unwrap(), tempdir().unwrap());
    let saved = folder.path().join("failing.in");
    let saved = saved.to_str().unwrap();
    for (problem, longest) in [
        ("cf-222b", 50),
        ("aoc-2016-08-1", 40),
        ("lc-1861", 20),
        ("usaco-transform", 30),
        ("programmers-77485", 50),
    ] {
        let judge = |cases: &str, extra: &[&str]| {
            let options = ["judge", problem, "--cases", cases, "--time-limit", "60", "--save", saved];
            gridspin(
                &[&options, &["--", &python, "-S", "tests/fixtures/line_by_line.py", problem][..], extra]
                    .concat(),
                "",
            )
        };
        let (right, wrong) = (judge("9", &[]), judge("200", &["wrong"]));
        assert_eq!(right.status, Some(0), "{right}");
        assert!(wrong.status == Some(1) && wrong.output.contains("\nwrong answer"), "{wrong}");
        assert!(fs::read(Path::new(saved)).unwrap().len() <= longest, "{wrong}");
        gridspin(&["validate", problem, saved], "").quietly();
    }
}

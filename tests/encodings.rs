//! Text is UTF-8, what its byte-order mark says, or what `--encoding` says. Nothing is guessed.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use common::{BINARY, gridspin, gridspin_in};
use encoding_rs::{EUC_KR, Encoding, GB18030, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use tempfile::{TempDir, tempdir};

const READS_A_MAP: &str = "read n m\nread grid n m chars\nflip horizontal\nprint\n";

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_grid_file_in_another_encoding_is_refused_until_that_is_named() {
    let files = [
        ("cp1252", encoded(WINDOWS_1252, "20°C,x\n"), "x 20°C\n"),
        ("shift_jis", encoded(SHIFT_JIS, "■,□\n"), "□ ■\n"),
        ("cp949", encoded(EUC_KR, "똠,나\n"), "나 똠\n"),
        ("utf-16le", utf16("1,2\n"), "2 1\n"),
    ];
    for (name, bytes, flipped) in files {
        let folder = folder_with(&[("g.csv", &bytes)]);
        for way in [&["-g", "g.csv"][..], &["-g", "-"], &[], &["-e", "load \"g.csv\""]] {
            let run = |more: &[&str]| {
                gridspin_in(folder.path(), &[way, &["-e", "flip horizontal"], more].concat(), &*bytes)
            };
            run(&[]).fails(1, "`--encoding ");
            assert_eq!(run(&["--encoding", name]).quietly(), flipped, "{way:?}");
        }
    }
}

#[test]
fn an_encoding_goes_by_its_web_and_windows_names() {
    for name in ["EUC-KR", "ks_c_5601-1987", "CP949", "ms949", "windows-949", "949"] {
        assert_eq!(gridspin(&["-e", "turn", "--encoding", name], encoded(EUC_KR, "똠")).quietly(), "똠\n");
    }
    assert_eq!(gridspin(&["-e", "turn", "--encoding", "cp932"], encoded(SHIFT_JIS, "■")).quietly(), "■\n");
    for name in ["klingon", "cp437", "iso-2022-kr", ""] {
        gridspin(&["-e", "turn", "--encoding", name], "1").fails(2, "no such encoding");
    }
    gridspin(&["-e", "turn", "--encoding", "cp949"], b"1 \xb0 2").fails(1, "is not CP949 text");
    gridspin(&["-e", "grid 1 1", "--encoding", "cp949"], "").fails(0, "`--encoding` has no effect");
}

#[test]
fn an_input_is_decoded_the_same_by_every_command() {
    let inputs = [
        (utf16("\u{feff}1 2\r\nда\r\n"), None),
        (utf16("1 2\r\nда\r\n"), Some("utf-16")),
        (encoded(WINDOWS_1251, "1 2\r\nда\r\n"), Some("cp1251")),
    ];
    for (input, name) in inputs {
        let folder = folder_with(&[("in", &input), ("map.spin", READS_A_MAP.as_bytes())]);
        let commands = [
            (&["map.spin", "--input", "in"][..], &b""[..]),
            (&["solve", "map.spin"], &input),
            (&["repl", "--input", "in"], READS_A_MAP.as_bytes()),
        ];
        for (command, piped) in commands {
            let mut ran = gridspin_in(folder.path(), command, piped);
            if let Some(name) = name {
                ran.fails(1, "`--encoding ");
                ran = gridspin_in(folder.path(), &[command, &["--encoding", name]].concat(), piped);
            }
            assert_eq!(ran.quietly(), "ад\n", "{command:?}");
        }
    }
}

#[test]
fn bytes_that_are_no_text_are_named_as_such_wherever_an_input_has_them() {
    let scripts = [
        "read n; read m",
        "read n",
        "read n; read grid 1 1 chars spaced",
        "read n; read grid 1 1 as list",
        "read n; read moves 1 { \"가\": print 1 }",
    ];
    for script in scripts {
        gridspin(&["-e", script], b"1 \xb0\xa1\n").fails(1, "`--encoding cp949`");
        gridspin(&["-e", script, "--encoding", "cp949"], b"1 \xb0\n").fails(1, "is not CP949 text");
    }
}

#[test]
fn a_pipe_may_cut_a_character_in_two() {
    let input = encoded(EUC_KR, "2 2\n가나\n다라\n");
    let mut command = Command::new(BINARY);
    command.args(["-e", READS_A_MAP, "--encoding", "cp949"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    for piece in [&input[..5], &input[5..]] {
        child.stdin.as_ref().unwrap().write_all(piece).unwrap();
        thread::sleep(Duration::from_millis(200));
    }
    drop(child.stdin.take());
    assert_eq!(child.wait_with_output().unwrap().stdout, "나가\n라다\n".as_bytes());
}

#[test]
fn validate_and_judge_take_the_option_for_inputs_and_answers() {
    let (input, answer) = (encoded(EUC_KR, "1 2\n가나\n"), encoded(EUC_KR, "나가\n"));
    let folder = folder_with(&[("1.in", &input), ("1.out", &answer), ("map.spin", READS_A_MAP.as_bytes())]);
    let judge = ["judge", "map.spin", "--input", "1.in", "--time-limit", "100"];
    let commands = [(&["validate", "map.spin", "1.in"][..], &[][..]), (&judge, &["--", BINARY, "map.spin"])];
    for (command, last) in commands {
        gridspin_in(folder.path(), &[command, last].concat(), "").fails(1, "`--encoding cp949`");
        gridspin_in(folder.path(), &[command, &["--encoding", "cp949"], last].concat(), "").quietly();
    }
}

#[test]
fn a_script_must_be_saved_as_unicode_and_fmt_leaves_any_other_alone() {
    let text = "# 旋转😀\nGRID 1 1\n";
    for bytes in [encoded(GB18030, text), utf16(text)] {
        let folder = folder_with(&[("old.spin", &bytes)]);
        for command in [&["run", "--encoding", "gb18030"][..], &["check"], &["fmt"], &["repl"], &["gen"]] {
            let ran = gridspin_in(folder.path(), &[command, &["old.spin"]].concat(), "");
            ran.fails(1, "save it as UTF-8");
            assert!(!ran.errors.contains("--encoding"), "{ran}");
        }
        assert_eq!(fs::read(folder.path().join("old.spin")).unwrap(), bytes);
    }
}

#[test]
fn what_a_run_has_saved_loads_back_whatever_the_option_says() {
    for (name, saved) in [("g.csv", encoded(WINDOWS_1252, "x,20°C\n")), ("new.csv", "x,20°C\n".into())] {
        let folder = folder_with(&[("g.csv", &encoded(WINDOWS_1252, "20°C,x\n"))]);
        let again = format!("; save \"{name}\"; load \"./{name}\"").repeat(2);
        let script = format!("load \"g.csv\"; flip horizontal{again}; print");
        let ran = gridspin_in(folder.path(), &["-e", &script, "--encoding", "cp1252"], "");
        assert_eq!(ran.quietly(), "x 20°C\n");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), saved);
    }
}

#[test]
fn a_save_over_a_loaded_file_keeps_its_encoding_and_its_mark() {
    type Encoder = fn(&str) -> Vec<u8>;
    let forms: [(Encoder, &[&str]); 8] = [
        (|text| text.into(), &[]),
        (|text| encoded(WINDOWS_1252, text), &["--encoding", "cp1252"]),
        (|text| encoded(EUC_KR, text), &["--encoding", "cp949"]),
        (utf16, &["--encoding", "utf-16le"]),
        (|text| format!("\u{feff}{text}").into(), &[]),
        (|text| format!("\u{feff}{text}").into(), &["--encoding", "cp1252"]),
        (|text| utf16(&format!("\u{feff}{text}")), &[]),
        (|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(), &[]),
    ];
    let tables = [["20°C,x\n", "x,20°C\n"], ["1,2\n", "2,1\n"], ["t°;u\r\n5;6\r\n", "t°;u\r\n6;5\r\n"]];
    for (encode, option) in forms {
        for [before, after] in tables {
            let folder = folder_with(&[("t.csv", &encode(before))]);
            let command = [&["-g", "t.csv", "-e", "flip horizontal; save \"t.csv\""], option].concat();
            for expected in [after, before] {
                let ran = gridspin_in(folder.path(), &command, "");
                assert_eq!(fs::read(folder.path().join("t.csv")).unwrap(), encode(expected), "{ran}");
            }
        }
    }
}

#[test]
fn a_file_of_plain_integers_keeps_the_encoding_that_was_named() {
    let folder = folder_with(&[("t.csv", b"5,6\n")]);
    let command = ["-g", "t.csv", "--encoding", "cp1252", "-e", "grid[1, 1] = \"é\"; save \"t.csv\""];
    gridspin_in(folder.path(), &command, "").quietly();
    assert_eq!(fs::read(folder.path().join("t.csv")).unwrap(), b"\xe9,6\n");
}

#[test]
fn a_cell_that_the_encoding_cannot_hold_leaves_the_file_as_it_was() {
    for (encoding, cell, named) in [("cp1252", "a가", "가"), ("shift_jis", "¥5", "¥"), ("cp1252", "ÿþ", "ÿ")]
    {
        let folder = folder_with(&[("t.csv", b"a,b\n")]);
        let script = format!("grid[1, 1] = \"{cell}\"; save \"t.csv\"");
        let ran = gridspin_in(folder.path(), &["-g", "t.csv", "--encoding", encoding, "-e", &script], "");
        ran.fails(1, &format!("cannot hold `{named}`"));
        assert_eq!(fs::read(folder.path().join("t.csv")).unwrap(), b"a,b\n");
    }
}

//! The real binary: ways to give it a script, exit statuses, options and limits.

mod common;

use std::fs;
use std::process::{Command, Stdio};

use common::{BINARY, Ran, gridspin, gridspin_in};

const TURNED: &str = "3 1\n4 2\n";

fn script(text: impl Into<Vec<u8>>) -> Ran {
    gridspin(&["run", "-"], text)
}

/// A line of `--stats`.
fn statistic(ran: &Ran, name: &str) -> u128 {
    ran.errors
        .lines()
        .find_map(|line| line.strip_prefix(name)?.trim_start_matches(':').trim().parse().ok())
        .unwrap()
}

#[test]
fn every_way_to_give_a_script() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.spin"), "grid 2 2\nturn").unwrap();
    for arguments in
        [&["a.spin"][..], &["run", "a.spin"], &["-e", "grid 2 2", "-e", "turn"], &["-"], &["run", "-"], &[]]
    {
        assert_eq!(
            gridspin_in(folder.path(), arguments, "grid 2 2; turn").quietly(),
            TURNED,
            "{arguments:?}"
        );
    }
}

#[test]
fn scripts_load_as_people_save_them() {
    let text = "# 회전\r\ngrid 2 2\r\nturn\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, format!("\u{feff}{text}").into_bytes(), text.replace('\n', "").into_bytes()] {
        assert_eq!(script(bytes).quietly(), TURNED);
    }
}

#[test]
fn wrong_usage_is_status_2() {
    gridspin(&["sovle"], "").fails(2, "did you mean `solve`?");
    gridspin(&["17406"], "").fails(2, "gridspin solve 17406");
    gridspin(&["--eager", "run", "a.spin"], "").fails(2, "options go after the command");
    gridspin(&["-e", "turn", "-D", "rows=1"], "").fails(2, "not reserved");
    gridspin(&["-e", "turn", "--time-limit", "0"], "").fails(2, "positive");
    gridspin(&["-e", "turn", "--threads", "0"], "").fails(2, "--threads");
    gridspin(&["judge", "17406", "--cases", "0", "--", "true"], "").fails(2, "at least 1");
}

#[test]
fn a_stray_file_is_told_which_option_it_lacks() {
    gridspin(&[concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/rings.spin"), "in.txt"], "")
        .fails(2, "`--input`");
    gridspin(&["grid.csv", "-e", "turn"], "").fails(2, "`-g`");
    gridspin(&["-e", "cell 1 1"], "").fails(1, "put `print` before it");
}

#[test]
fn a_missing_file_is_the_same_error_wherever_it_is_named() {
    let commands: [&[&str]; 4] = [
        &["no.file"],
        &["-e", "turn", "-g", "no.file"],
        &["solve", "17406", "no.file"],
        &["judge", "17406", "--input", "no.file", "--", "true"],
    ];
    for arguments in commands {
        gridspin(arguments, "").fails(1, "there is no file no.file");
    }
}

#[test]
fn explain_warns_of_a_grid_that_the_script_replaces() {
    gridspin(&["explain", "-g", "-", "-e", "grid 3 3; turn"], "1 2").fails(0, "`--grid` has no effect");
    assert!(gridspin(&["explain", "-g", "-", "-e", "flip h"], "1 2").quietly().contains("2 of 2"));
}

#[test]
fn a_number_padded_past_any_buffer_is_not_read_as_two() {
    gridspin(&["-e", "read a b"], "0".repeat(200_000)).fails(1, "should be an integer");
}

#[test]
fn standard_input_has_one_reader() {
    gridspin(&["-", "-g", "-"], "turn").fails(1, "the script and the grid both want standard input");
    script("read n").fails(1, "the script and the input of `read` both want standard input");
    assert_eq!(gridspin(&["-e", "turn", "-g", "-"], "1 2\n3 4\n").quietly(), TURNED);
}

#[test]
fn a_given_grid_is_the_final_grid_of_a_script_that_does_nothing() {
    assert_eq!(gridspin(&["-e", "", "-g", "-", "--format", "csv"], "1 2\n3 4\n").quietly(), "1,2\n3,4\n");
}

#[test]
fn defined_names_reach_run_and_check() {
    assert_eq!(gridspin(&["-e", "print n", "-D", "n=1", "-D", "n=-1_000"], "").quietly(), "-1000\n");
    assert_eq!(gridspin(&["check", "-", "-D", "n=2"], "grid n n; print 1").quietly(), "");
}

#[test]
fn paths_start_at_the_script_and_a_saved_grid_loads_back() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("work")).unwrap();
    let text = "grid { 1 \"=a, b\"; -3 한 }; save \"out.csv\"; grid 1 1; load \"out.csv\"; assert grid { 1 \"=a, b\"; -3 한 }";
    fs::write(folder.path().join("work/a.spin"), text).unwrap();
    assert_eq!(
        gridspin_in(folder.path(), &["explain", "-e", "grid 1 1; save \"work/no.csv\""], "").status,
        Some(0)
    );
    assert_eq!(gridspin_in(folder.path(), &["work/a.spin"], "").quietly(), "");
    assert_eq!(fs::read_dir(folder.path().join("work")).unwrap().count(), 2);
}

#[test]
fn colour_is_only_added_on_request() {
    assert!(!gridspin(&["-e", "trun"], "").errors.contains('\x1b'));
    assert!(!gridspin(&["--bogus"], "").errors.contains('\x1b'));
    assert!(gridspin(&["--color", "always", "--bogus"], "").errors.contains('\x1b'));
    assert!(gridspin(&["run", "--help", "--color=always"], "").output.contains('\x1b'));
    assert!(gridspin(&["-e", "trun", "--color", "always"], "").errors.contains('\x1b'));
    assert!(
        gridspin(&["-e", "grid 1 2; flip h", "--trace", "--color", "always"], "")
            .errors
            .contains("\x1b[33m[2]")
    );
}

#[test]
fn completions_know_the_commands() {
    assert!(gridspin(&["completions", "bash"], "").quietly().contains("judge"));
}

#[test]
fn a_time_limit_stops_loops_searches_and_waiting() {
    let endless = "grid 9 9; for i in 1..10^9 { for j in 1..10^9 { rotate 2 2 1 } }";
    gridspin(&["-e", endless, "--time-limit", "0.2"], "").fails(1, "time limit");
    gridspin(&["-e", "while 1 { }", "--time-limit", "0.2"], "").fails(1, "time limit");

    let search =
        "grid 40 40 random 1..100; permute-min { for i in 0..39 { rotate (16 + i % 7) (16 + i / 7) 15 } }";
    let stopped = gridspin(&["-e", search, "--time-limit", "1"], "");
    stopped.fails(1, "unproven");
    assert_eq!(stopped.output, "");

    let mut command = Command::new(BINARY);
    let mut waiting = command
        .args(["-e", "read n", "--time-limit", "0.2"])
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _held_open = waiting.stdin.take();
    assert_eq!(waiting.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn an_interrupt_is_status_130_and_keeps_what_was_printed() {
    use std::io::{Read, Write};

    for (statement, printed) in [("let a = n", ""), ("print n", "1\n")] {
        let text = format!("read n; {statement}; read m in 0..0; while 1 {{ }}");
        let mut command = common::with_signal("INT", "DEFAULT");
        command.args(["-e", &text]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // The warning about the second number shows that the script has started.
        child.stdin.take().unwrap().write_all(b"1 1\n").unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0; 1]).unwrap();
        assert!(
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
        );
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), done.stdout), (Some(130), printed.into()));
    }
}

#[test]
fn an_endless_while_cannot_hang_the_generator() {
    gridspin(&["gen", "-"], "read n in 1..5; while n { }").fails(1, "passes");
}

#[test]
fn absurd_scripts_get_a_short_refusal() {
    let calls: String = (1..=300).map(|level| format!("def f{level} {{ f{} }}\n", level - 1)).collect();
    let cases: [(Vec<u8>, &str); 7] = [
        ("{".repeat(100_000).into(), "nested too deep"),
        (format!("print {}1", "(".repeat(100_000)).into(), "nested too deep"),
        (format!("print {}1{}", "(".repeat(201), ")".repeat(201)).into(), "nested too deep"),
        (format!("def f0 {{ }}\n{calls}").into(), "nested too deep"),
        (format!("{}trun", "turn; ".repeat(40_000)).into(), ":1:240001]"),
        (format!("let a = {}+", "1 + ".repeat(50_000)).into(), "a number or a name"),
        ((0..=255).cycle().take(5000).collect(), "not a text file"),
    ];
    for (text, words) in cases {
        let ran = script(text);
        ran.fails(1, words);
        assert!(ran.errors.len() < 1500, "{ran}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error() {
    for statements in
        ["grid 10000 10000", "grid 5000 5000; shift forward", "grid 25000000 1; print max-row-sum"]
    {
        let limited = ["-c", "ulimit -v 390000 && exec \"$0\" -e \"$1\"", BINARY, statements];
        let done = Command::new("sh").args(limited).output().unwrap();
        let errors = String::from_utf8(done.stderr).unwrap();
        assert!(
            done.status.code() == Some(1) && errors.contains("not enough memory"),
            "{statements}: {errors}"
        );
    }
}

#[test]
fn scripts_at_the_limits_run() {
    assert_eq!(script(format!("print (0{})", " + 1".repeat(100_000))).quietly(), "100000\n");
    assert_eq!(script(format!("let a = {}1; print a", "-".repeat(100_001))).quietly(), "-1\n");
    assert_eq!(
        script(format!("grid 2 2\n{}turn{}", "repeat 5 {".repeat(200), "}".repeat(200))).quietly(),
        TURNED
    );
    assert_eq!(script(format!("print {}1{}", "(".repeat(200), ")".repeat(200))).quietly(), "1\n");
    assert_eq!(
        script(format!("if 0 {{ }}{} else {{ print 1 }}", " else if 0 { }".repeat(5000))).quietly(),
        "1\n"
    );
}

#[test]
fn loops_of_two_passes_do_not_multiply_when_nested() {
    let nested =
        |head: &str| format!("grid 300 200\n{}rotate 2 2 1{}\nprint sum", head.repeat(60), "}".repeat(60));
    for head in ["repeat 2 { rotate 3 3 1\n", "repeat 3 { turn; shift up in col 1\n"] {
        assert_eq!(script(nested(head)).quietly(), format!("{}\n", 60_000_u64 * 60_001 / 2));
    }
}

#[test]
fn small_moves_and_nesting_blocks_never_rebuild_the_grid() {
    let text = "grid 512 512
        for i in 0..999 { turn each (2^(i % 10)); flip h blocks (2^(i % 7)); quad; rotate (250 + i % 13) 255 9 }
        fill 0 in 1 1 2 2; print cell 1 1";
    let ran = gridspin(&["-e", text, "--stats"], "");
    assert_eq!(
        ["moves run", "moves folded", "grid rebuilds"].map(|name| statistic(&ran, name)),
        [4000, 3000, 0]
    );
    assert_eq!(
        statistic(
            &gridspin(&["-e", "grid 2 2; repeat 9 { turn }", "--stats", "--eager"], ""),
            "moves folded"
        ),
        0
    );
}

#[test]
fn a_trace_of_two_million_moves_is_cut_and_says_so() {
    let input = format!("2 2 2000000\n1 2\n3 4\n{}1 3", "3 4 ".repeat(999_999));
    let traced = gridspin(&["solve", "17470", "--trace"], input);
    assert_eq!(traced.output, "1 3\n2 4\n");
    assert!(traced.errors.contains("cut after 100 steps, leaving out 1999901 moves"), "{traced}");
    assert!(traced.errors.lines().count() < 700);
}

#[test]
fn a_page_keeps_cell_text_out_of_its_markup_and_says_when_it_is_cut() {
    let folder = tempfile::tempdir().unwrap();
    let text = "grid { \"</script><img src=x>\" 1 }; repeat (10^18) { flip h }";
    let ran = gridspin_in(folder.path(), &["-e", text, "--html", "run.html"], "");
    let page = fs::read_to_string(folder.path().join("run.html")).unwrap();
    assert!(ran.errors.contains("too large for the page") && page.contains("cut after 500 frames"), "{ran}");
    assert!(!page.contains("<img") && !page.contains("://"));
}

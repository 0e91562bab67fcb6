//! The REPL, through a real pseudo-terminal and through a pipe.

mod common;

use std::fs;

use common::{gridspin, gridspin_in};

#[test]
fn piped_entries_go_on_after_an_error_which_changes_nothing() {
    let entries = "grid 2 2\nlet n = 1\nturn; let n = 2; rotate 9 9 9\nprint n\nrepeat 2 {\n  print in row 1\n}\n:nope\nif 1 {\n";
    insta::assert_snapshot!(gridspin(&["repl"], entries));
}

#[test]
fn a_block_with_a_garbled_line_fails_whole() {
    let ran = gridspin(&["repl"], &b"\xef\xbb\xbfgrid 1 2\n{\nflip h\nturn # \xff\n}\nprint\n"[..]);
    ran.fails(1, "<repl>:4:8");
    assert_eq!(ran.output, "1 2\n");
}

#[test]
fn errors_tell_the_opening_script_from_the_entries() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("start.spin"), "grid 3 3\ndef f { quad }\n").unwrap();
    let ran = gridspin_in(folder.path(), &["repl", "start.spin"], "f\n");
    ran.fails(1, "start.spin:2:9");
    ran.fails(1, "<repl>:1:1");
}

#[test]
fn an_else_may_start_the_entry_after_its_if() {
    let entries = "if 0 { print 1 }\n# otherwise\nelse if 1 { print 2 }\nelse { print 3 }\nlet a = (1\n + 3)\nprint a\n";
    assert_eq!(gridspin(&["repl"], entries).quietly(), "2\n4\n");
}

#[test]
fn an_if_takes_only_one_closing_else() {
    let session = gridspin(&["repl"], "if 0 { print 1 }\nelse { print 2 }\nelse { print 3 }\n:history\n");
    assert_eq!(session.output, "2\n  1  if 0 { print 1 }\n  2  else { print 2 }\n");
    assert!(session.errors.contains("`else` goes between"), "{}", session.errors);
}

#[test]
fn undo_redo_and_reset_move_through_changes() {
    let entries = "grid 1 3\nshift left\nprint\n:undo\nprint\n:redo\nprint\n:reset\n:history\n:undo\n:history\n:quit\nprint";
    let expected = "2 3 1\n1 2 3\n2 3 1\n  1  grid 1 3\n  2  shift left\n  3  print\n  4  print\n";
    assert_eq!(gridspin(&["repl"], entries).quietly(), expected);
}

#[test]
fn a_written_session_replays_from_another_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("elsewhere")).unwrap();
    fs::write(folder.path().join("start.csv"), "n,\"a \"\"b\"\"\"\nc,-4\n").unwrap();
    fs::write(folder.path().join("map.txt"), "#.\n..\n").unwrap();
    let entries =
        "turn by n\nquad\n:undo\nbad\nprint\nload \"map.txt\"\nflip\nprint\n:write elsewhere/again.spin\n";
    let session = gridspin_in(folder.path(), &["repl", "-g", "start.csv", "-D", "n=3"], entries);
    assert_eq!(session.output, "a \"b\" -4\nn c\n..\n#.\n");
    assert_eq!(gridspin_in(folder.path(), &["elsewhere/again.spin"], "").quietly(), session.output);
}

#[test]
fn a_written_session_ends_with_its_latest_check() {
    let folder = tempfile::tempdir().unwrap();
    let entries = "grid 1 2; check { read a }\nturn\ncheck { read b }\nprint\n:write a.spin\n";
    gridspin_in(folder.path(), &["repl"], entries);
    let written = fs::read_to_string(folder.path().join("a.spin")).unwrap();
    assert_eq!(written, "grid 1 2; \nturn\nprint\ncheck { read b }\n");
}

#[test]
fn a_failed_entry_gives_back_the_input_that_it_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("numbers"), "1 2\n3").unwrap();
    let ran = gridspin_in(
        folder.path(),
        &["repl", "--input", "numbers"],
        "read a\nread b; require 0\nread b c\nprint a b c\n",
    );
    assert_eq!((ran.status, ran.output.as_str()), (Some(1), "1 2 3\n"));
    gridspin(&["repl"], "read a").fails(1, "--input FILE");
}

#[test]
fn likely_guesses_lead_to_the_real_command() {
    for (guess, advice) in [
        (":save a", "`:write FILE`"),
        (":load a", "gridspin repl FILE"),
        ("load \"scripts/rings.spin\"", "gridspin repl FILE"),
    ] {
        gridspin(&["repl"], guess).fails(1, advice);
    }
    assert!(gridspin(&["repl"], ":help SCOPE").quietly().contains("MOVE blocks B"));
}

#[test]
fn a_problems_input_becomes_an_entry_like_any_other() {
    let ran = gridspin(&["repl"], ":problem 17406 3\nprint n m\nprint\n:undo\nprint n\n:problem 1\n");
    let input = gridspin(&["gen", "17406", "--seed", "3"], "").quietly();
    let (sizes, grid) = ran.output.split_once('\n').unwrap();
    assert!(input.starts_with(sizes) && input.contains(grid) && !grid.is_empty(), "{ran}");
    let answer = gridspin(&["solve", "17406"], &*input).quietly();
    assert!(ran.errors.starts_with(&format!("input\n{input}answer\n{answer}")), "{ran}");
    ran.fails(1, "unknown name `n`");
    ran.fails(1, "no built-in problem `1`");
}

#[test]
fn going_back_restores_variables_and_repeats_no_save() {
    let folder = tempfile::tempdir().unwrap();
    let entries = "grid 1 2\nvar n = 1\nsave \"a.txt\"\nn += 1\nflip h; save \"a.txt\"; n = 9; crop 5 5 6 6\n\
                   print n\n:undo\nprint n\nprint\n";
    assert_eq!(common::gridspin_in(folder.path(), &["repl"], entries).output, "2\n1\n1 2\n");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.txt")).unwrap(), "2 1\n");
}

#[test]
fn a_name_after_a_stop_is_never_defined() {
    let entries = "let a = 1; if a { stop }; let a = 2; let g = grid 2 2\nprint a\nprint g\n";
    let ran = gridspin(&["repl"], entries);
    assert_eq!(ran.output, "1\n", "{ran}");
    assert!(ran.errors.contains("`g`") && !ran.errors.contains("panicked"), "{ran}");
}

#[test]
fn writing_a_session_that_went_on_after_a_stop_gets_a_note() {
    let ran = gridspin(&["repl"], "print 1; stop; print 2\nprint 3\n:write /dev/stdout\n");
    assert!(ran.output.starts_with("1\n3\n"), "{ran}");
    ran.fails(0, "ends the whole of the script");
}

#[test]
fn every_command_has_help() {
    let overview = gridspin(&["repl"], ":help").quietly();
    let commands = overview
        .lines()
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.split_whitespace().next());
    let pages = gridspin(
        &["repl"],
        commands
            .chain(["by", "in", "each", "blocks"])
            .map(|name| format!(":help {name}\n"))
            .collect::<String>(),
    )
    .quietly();
    insta::assert_snapshot!(overview + "\n" + &pages);
}

#[cfg(unix)]
mod on_a_terminal {
    use std::fs;

    use crate::common::terminal::Terminal;

    const CONTROL_C: &str = "\x03";

    #[test]
    fn only_results_follow_standard_output_to_a_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let redirected = ["-c", "exec \"$0\" > \"$1\"", crate::common::BINARY, file.path().to_str().unwrap()];
        let mut terminal = Terminal::running("sh", &redirected, (24, 80), &[]);
        terminal.wait_for_prompt();
        ["grid 2 2", "turn", ":undo", "print sum"].into_iter().for_each(|entry| terminal.enter(entry));
        assert!(terminal.screen().contains("2x2> turn\n  │ 1  2"), "{}", terminal.screen());
        terminal.press("\x04");
        assert_eq!(terminal.exit_status(), 0);
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "10\n");
    }

    #[test]
    fn a_first_session() {
        let mut terminal = Terminal::repl(&[]);
        let entries = [
            "grid 3 4",
            "rotate 2 2 1",
            "repeat 3 {\r  turn\r}",
            "rotate 9 9 1",
            ":undo",
            "fill \"한글\" in col 2",
            "print",
        ];
        entries.into_iter().chain([":explain", ":history"]).for_each(|entry| terminal.enter(entry));
        insta::assert_snapshot!(terminal.screen().replace(env!("CARGO_PKG_VERSION"), "VERSION"));
        terminal.press("\x04");
        assert_eq!(terminal.exit_status(), 0);
    }

    #[test]
    fn a_large_grid_is_cut_to_the_window_around_the_move() {
        let mut terminal = Terminal::start(&["repl"], (14, 60), &[]);
        terminal.wait_for_prompt();
        terminal.enter("grid 200 300; rotate 100 150 1");
        insta::assert_snapshot!(terminal.screen().lines().skip(1).collect::<Vec<_>>().join("\n"));
    }

    #[test]
    fn tab_completes_and_a_hint_names_the_arguments() {
        let mut terminal = Terminal::repl(&[]);
        terminal.enter("grid 3 3; let middle = 2");
        terminal.press("rot\tmid\t");
        terminal.wait_for("3x3> rotate middle C S [DIR] [by N]");
        terminal.enter("2 1");
        assert!(terminal.screen().contains("3x3> rotate middle 2 1\n"), "{}", terminal.screen());
        terminal.press("load \"Cargo.to\t");
        terminal.wait_for("load \"Cargo.toml");
    }

    #[test]
    fn a_preview_follows_the_line_and_goes_when_it_is_entered() {
        let mut terminal = Terminal::repl(&[]);
        terminal.enter("let n = 6");
        terminal.press("print (n * 7)");
        terminal.wait_for("\n42\n");
        terminal.press("\x7f\x7f8)");
        terminal.wait_for("\n48\n");
        terminal.enter("");
        assert!(terminal.screen().ends_with("print (n * 8)\n48\ngridspin>\n"), "{}", terminal.screen());
    }

    #[test]
    fn a_pasted_script_runs_with_or_without_paste_brackets() {
        let script = "grid {\r  1 2\r}\rif 0 {\r  turn\r}\relse { flip h }\rprint \"got\"; print";
        for (before, after) in [("\x1b[200~", "\x1b[201~\r"), ("", "\r")] {
            let mut terminal = Terminal::repl(&[]);
            terminal.press(&format!("{before}{script}{after}"));
            terminal.wait_for("got\n2 1\n");
        }
    }

    #[test]
    fn control_c_stops_an_entry_and_leaves_the_state_as_it_was() {
        let mut terminal = Terminal::repl(&[]);
        terminal.enter("grid 1 3");
        terminal.press("fill 0; for i in 1..10^9 { for j in 1..10^9 { flip h } }\r");
        terminal.wait_for("s] pass");
        terminal.press(CONTROL_C);
        terminal.wait_for_prompt();
        terminal.press(&format!("half a line{CONTROL_C}"));
        terminal.wait_for_prompt();
        terminal.enter("print");
        let screen = terminal.screen();
        assert!(screen.contains("nothing was changed") && screen.contains("print\n1 2 3\n"), "{screen}");
    }

    #[test]
    fn two_sessions_at_once_keep_each_others_history() {
        let folder = tempfile::tempdir().unwrap();
        let history = folder.path().join("new/history");
        let environment = [("GRIDSPIN_HISTORY", history.to_str().unwrap())];
        let mut terminals = [Terminal::repl(&environment), Terminal::repl(&environment)];
        for number in 0..4 {
            terminals[number % 2].enter(&format!("print {number}"));
        }
        assert!(fs::read_to_string(&history).unwrap().ends_with("print 0\nprint 1\nprint 2\nprint 3\n"));
        let mut later = Terminal::repl(&environment);
        later.press("\x1b[A\x1b[A");
        later.wait_for("gridspin> print 2");
    }

    #[test]
    fn a_long_search_shows_its_best_so_far_and_reports_it_when_interrupted() {
        let search = "grid 40 40 random 1..100; permute-min { for i in 0..39 { rotate (16 + i % 7) (16 + i / 7) 15 } }";
        let mut terminal = Terminal::start(&["-e", search], (40, 200), &[]);
        terminal.wait_for("best");
        terminal.press(CONTROL_C);
        terminal.wait_for("unproven");
        assert_eq!(terminal.exit_status(), 130);
    }
}

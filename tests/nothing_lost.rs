//! What a user has survives streams, signals, limits and other users, and a failure is never a success.
#![cfg(unix)]

mod common;

use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{fs, thread};

use common::terminal::Terminal;
use common::{BINARY, Ran, gridspin, gridspin_in};
use tempfile::{TempDir, tempdir};

/// A user id with no account.
const STRANGER: u32 = 54_321;

/// Runs `line` in `folder`, with the binary as `$0`.
fn shell(folder: &TempDir, line: &str) -> Ran {
    ran(Command::new("sh").args(["-c", line, BINARY]).current_dir(folder).output().unwrap())
}

fn ran(done: Output) -> Ran {
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { status: done.status.code(), output: text(done.stdout), errors: text(done.stderr) }
}

fn contents(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

#[test]
fn every_name_of_an_open_stream_adds_to_it_in_order() {
    let names = [
        ("/dev/stdout", ">> log"),
        ("/dev/fd/1", ">> log"),
        ("link", ">> log"),
        ("log", ">> log"),
        ("/dev/stderr", ">> log 2>&1"),
        ("/dev/fd/3", ">> log 3>&1"),
    ];
    for (name, redirection) in names {
        let folder = folder_with("log", "old\n");
        std::os::unix::fs::symlink("/dev/stdout", folder.path().join("link")).unwrap();
        let run = |command: String| shell(&folder, &format!("{command} {redirection}"));
        run(format!("\"$0\" -e 'grid 1 2; print 7; save \"{name}\"; print 8'")).quietly();
        assert_eq!(contents(&folder, "log"), "old\n7\n1 2\n8\n", "{name}");

        run(format!("printf 'print 9\\ngrid 3 3\\n:write {name}\\n' | \"$0\" repl"));
        run(format!("\"$0\" judge 17406 --save {name} -- true"));
        run(format!("\"$0\" -e 'grid 1 3' --html {name}")).quietly();
        let log = contents(&folder, "log");
        assert!(log.starts_with("old\n7\n1 2\n8\n9\n") && log.contains("grid 3 3\n"), "{name}");
        assert!(log.to_lowercase().contains("1 2 3\n<!doctype html>"), "{name}");
    }
}

#[test]
fn a_closed_pipe_ends_only_the_printing_while_more_is_to_come() {
    let status = |folder: &TempDir, arguments: &str| {
        shell(folder, &format!("{{ \"$0\" {arguments}; echo $? > status; }} | head -c 1"));
        contents(folder, "status")
    };
    let saves = [
        "print; print; grid 1 2; save \"a\"",
        "def show { print; print }; if 1 { show }; grid 1 2; if 1 { save \"a\" }",
        "for i in 1..3 { if i == 3 { grid 1 2; save \"a\" }; print }",
        "save \"/dev/stdout\"; grid 1 2; save \"a\"",
    ];
    for script in saves {
        let folder = tempdir().unwrap();
        assert_eq!(status(&folder, &format!("-e 'grid 300 300; {script}'")), "0\n", "{script}");
        assert_eq!(contents(&folder, "a"), "1 2\n", "{script}");
    }
    let folder = folder_with("entries", "grid 300 300\nprint\nprint\ngrid 1 2\nsave \"a\"\n");
    assert_eq!(status(&folder, "repl < entries"), "0\n");
    assert_eq!(contents(&folder, "a"), "1 2\n");
    assert_eq!(status(&folder, "-e 'grid 300 300; print; print; assert 1 == 2'"), "1\n");
    assert_eq!(status(&folder, "-e 'grid 300 300; print; print; turn' --html page"), "0\n");
    assert!(!contents(&folder, "page").contains("cannot write"));
    // With the save behind it, the run ends before it meets the division.
    let saved = "-e 'grid 300 300; def main { save \"a\"; repeat 9 { print }; print (1 / 0) }; main'";
    assert_eq!(status(&folder, saved), "0\n");
    assert_eq!(status(&folder, "-e 'grid 300 300; repeat 9 { save \"/dev/stdout\" }; print (1 / 0)'"), "0\n");
}

#[test]
fn a_signal_during_a_save_leaves_the_old_file_and_no_draft() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = folder_with("out", "old");
        let mut command = common::with_signal(signal, "DEFAULT");
        command.args(["-e", "grid 5000 5000; save \"out\""]).current_dir(&folder).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        while files() == 1 && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        shell(&folder, &format!("kill -{signal} {}", child.id())).quietly();
        ran(child.wait_with_output().unwrap()).fails(130, "out was not written");
        assert_eq!((files(), contents(&folder, "out").as_str()), (1, "old"), "{signal}");
    }
}

/// A folder that anybody may write in, with a copy of the binary. Only root can act as another user, so
/// anyone else gets `None`, and is told that the test is skipped.
fn shared_folder() -> Option<TempDir> {
    let folder = tempdir().unwrap();
    if folder.path().metadata().unwrap().uid() != 0 {
        // The test runner would swallow what `eprintln!` writes in a test that passes.
        let test = thread::current().name().unwrap_or("a test").to_owned();
        let notice = format!("SKIPPED: {test} acts as other users, which needs root\n");
        io::stderr().write_all(notice.as_bytes()).unwrap();
        return None;
    }
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o777)).unwrap();
    shell(&folder, "cp \"$0\" gridspin && chmod 755 gridspin").quietly();
    Some(folder)
}

#[test]
fn anothers_file_is_refused_or_stays_theirs() {
    let Some(folder) = shared_folder() else { return };
    let path = folder.path().join("theirs");
    let save_as = |user: u32, mode: u32| {
        fs::write(&path, "old").unwrap();
        chown(&path, Some(STRANGER + 1), Some(STRANGER + 2)).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        let mut command = Command::new(folder.path().join("gridspin"));
        command.args(["-e", "grid 1 2; save \"theirs\""]).current_dir(&folder).uid(user).gid(user);
        let (ran, after) = (ran(command.output().unwrap()), path.metadata().unwrap());
        assert_eq!((after.uid(), after.gid(), after.mode() & 0o777), (STRANGER + 1, STRANGER + 2, mode));
        ran
    };
    save_as(STRANGER, 0o644).fails(1, "permission denied");
    assert_eq!(contents(&folder, "theirs"), "old");
    for (user, mode) in [(STRANGER, 0o666), (0, 0o644)] {
        save_as(user, mode).quietly();
        assert_eq!(contents(&folder, "theirs"), "1 2\n");
    }
}

#[test]
fn the_repl_runs_without_a_home_or_an_account() {
    let Some(folder) = shared_folder() else { return };
    let binary = folder.path().join("gridspin");
    let line = format!(
        "unset HOME XDG_DATA_HOME GRIDSPIN_HISTORY; exec setpriv --reuid {STRANGER} --regid {STRANGER} --clear-groups \"$0\""
    );
    let mut terminal = Terminal::running("sh", &["-c", &line, binary.to_str().unwrap()], (24, 80), &[]);
    terminal.wait_for_prompt();
    terminal.enter("print (6 * 7)");
    assert!(terminal.screen().contains("\n42\n"), "{}", terminal.screen());
}

/// The screen after recalling the last entry of `history` and making one more.
fn session_with_history(history: &Path, limit: &str) -> String {
    let line = format!("ulimit -f {limit} && exec \"$0\"");
    let environment = [("GRIDSPIN_HISTORY", history.to_str().unwrap())];
    let mut terminal = Terminal::running("sh", &["-c", &line, BINARY], (24, 200), &environment);
    terminal.wait_for_prompt();
    terminal.enter("\x1b[A");
    terminal.enter("print 0");
    terminal.screen()
}

#[test]
fn history_survives_a_full_disk_a_stray_byte_and_its_own_length() {
    let entries =
        |count| (1..=count).fold("#V2\n".to_owned(), |text, number| text + &format!("print {number}\n"));
    let folder = folder_with("history", entries(10_000));
    let history = folder.path().join("history");
    let screen = session_with_history(&history, "4");
    assert!(screen.contains("\n10000\n") && screen.contains("history is not kept"), "{screen}");
    assert!(contents(&folder, "history") == entries(10_000));

    fs::write(&history, b"#V2\n# \xff\nprint 5").unwrap();
    assert!(session_with_history(&history, "unlimited").contains("\n5\n"));
    assert_eq!(fs::read(&history).unwrap(), b"#V2\n# \xff\nprint 5\nprint 0\n");

    fs::write(&history, entries(20_001)).unwrap();
    session_with_history(&history, "unlimited");
    let kept = contents(&folder, "history");
    assert!(kept.starts_with("#V2\nprint 10002\n") && kept.ends_with("print 20001\nprint 0\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn whatever_outgrows_memory_is_an_error() {
    let words: String = (0..2_000_000)
        .map(|number| format!("w{number}{}", if number % 1000 == 999 { '\n' } else { ',' }))
        .collect();
    let folder = folder_with("words.csv", words);
    let row = format!("[{}],", "1,".repeat(2000));
    fs::write(folder.path().join("literal.spin"), format!("grid [{}]", row.repeat(5000))).unwrap();
    let commands =
        ["-e 'print shape' -g words.csv", "literal.spin", "-e turn < /dev/zero", "run - < /dev/zero"];
    for arguments in commands {
        shell(&folder, &format!("ulimit -v 100000 && exec \"$0\" {arguments}")).fails(1, "memory");
    }
}

#[test]
fn the_repl_takes_no_else_that_a_script_would_not() {
    let folder = tempdir().unwrap();
    let entries = "grid 2 2\nif 0 { turn }\nelse { flip }\nelse { quad }\n:write w.spin\n";
    gridspin_in(folder.path(), &["repl"], entries).fails(1, "`else`");
    assert_eq!(gridspin_in(folder.path(), &["w.spin"], "").quietly(), "3 4\n1 2\n");
}

#[test]
fn the_notice_of_too_many_errors_is_not_one_of_them() {
    let errors = gridspin(&["check", "-"], "trun\n".repeat(10_050)).errors;
    assert!(
        errors.contains("10000 errors") && !errors.contains("10001 errors"),
        "{}",
        &errors[errors.len() - 200..]
    );
}

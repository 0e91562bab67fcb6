//! Output that cannot be written: a closed pipe, a full device, and a file that cannot grow.

mod common;

use std::io::Read;
use std::process::{Command, Stdio};

use common::BINARY;

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(BINARY);
    command
        .args(["-e", "grid 300 300; repeat 1_000_000 { print }"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_an_error_whatever_is_said_after_the_results() {
    let script = |options: &[&'static str]| [&["-e", "grid 2 2"], options].concat();
    let commands = [
        script(&[]),
        script(&["--stats"]),
        script(&["--trace"]),
        script(&["-D", "unused=1"]),
        vec!["-e", "grid 300 300; print; print"],
        vec!["explain", "-e", "turn"],
        vec!["problems"],
        vec!["gen", "17406"],
        vec!["judge", "17406", "--", "true"],
        vec!["completions", "bash"],
        vec!["--help"],
    ];
    for arguments in commands {
        let full = std::fs::File::create("/dev/full").unwrap();
        let done = Command::new(BINARY).args(&arguments).stdout(full).output().unwrap();
        let errors = String::from_utf8(done.stderr).unwrap();
        let reports = errors.matches("cannot write the output").count();
        assert_eq!((done.status.code(), reports), (Some(1), 1), "{arguments:?}: {errors}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_other() {
    use std::fs;

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "1 2\n").unwrap();
    for arguments in [&["-e", "grid 99 99; save \"old\""][..], &["-e", "grid 2 2", "--html", "old"]] {
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -f 1 && exec \"$@\"", "sh", BINARY]).args(arguments);
        let done = limited.current_dir(&folder).output().unwrap();
        let errors = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(1) && errors.contains("cannot write old"), "{errors}");
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "1 2\n");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

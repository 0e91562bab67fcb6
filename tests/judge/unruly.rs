//! Programs that misbehave, and signals to the judge.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::common::{BINARY, Ran};
use super::{Desk, UNRULY};

/// A desk with a problem that has only one input.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("echo.spin", "read n in 7..7; print n");
    desk
}

fn judge(desk: &Desk, seconds: u32, habits: &[&str]) -> Ran {
    let program = [&[UNRULY.to_str().unwrap()], habits].concat();
    desk.run(&format!("judge echo.spin --cases 1 --time-limit {seconds} --"), &program)
}

/// A judge that is waiting for a program, which has a child by now. `command` starts gridspin.
fn waiting_judge(desk: &Desk, mut command: Command, seconds: u32, habits: &[&str]) -> Child {
    command
        .current_dir(desk.0.path())
        .args(format!("judge echo.spin --cases 1 --time-limit {seconds} --").split(' '));
    let mut judge = command
        .arg(&*UNRULY)
        .arg("start-child")
        .args(habits)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while desk.read("pulse").is_empty() && judge.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    judge
}

fn assert_no_pulse(desk: &Desk) {
    sleep(Duration::from_millis(200));
    let before = desk.read("pulse");
    sleep(Duration::from_millis(300));
    assert_eq!(desk.read("pulse"), before);
}

#[test]
fn a_crash_is_reported_with_clean_standard_error() {
    let outcome = judge(&desk(), 100, &["read", "crash"]);
    outcome.assert_verdict("runtime error");
    // Windows has its own word for a status.
    insta::assert_snapshot!(outcome.output.replace("exit code", "exit status"));
}

#[test]
fn a_flood_is_stopped_and_cut_short() {
    let outcome = judge(&desk(), 100, &["flood"]);
    outcome.assert_verdict("wrong answer: the program was stopped");
    assert!(outcome.output.len() < 2000);
}

#[test]
fn a_hang_is_stopped_with_its_children() {
    let desk = desk();
    judge(&desk, 1, &["start-child", "hang"]).assert_verdict("time limit");
    assert_no_pulse(&desk);
}

#[test]
fn children_left_behind_are_stopped_and_reported() {
    let is_reached = |habit: &&str| *habit == "start-child" || cfg!(any(target_os = "linux", windows));
    for habit in ["start-child", "start-daemon"].into_iter().filter(is_reached) {
        let desk = desk();
        let outcome = judge(&desk, 100, &[habit, "answer"]);
        outcome.assert_verdict("accepted");
        assert!(outcome.output.contains("left processes running"), "{habit}");
        assert_no_pulse(&desk);
    }
}

#[test]
fn the_failing_input_is_not_saved_over_what_is_judged() {
    let desk = desk();
    desk.run("judge echo.spin --save echo.spin --", &[UNRULY.to_str().unwrap()]).fails(2, "would replace");
    assert!(desk.read("echo.spin").starts_with("read n"));
    desk.write("mine", "1\n");
    desk.run("judge echo.spin --save mine -- sh mine", &[]).fails(2, "would replace the program");
    desk.run("judge echo.spin --input mine --save mine -- true", &[]).fails(2, "would replace the input");
    assert_eq!(desk.read("mine"), "1\n");
}

#[test]
fn a_program_with_no_children_is_not_said_to_leave_any() {
    assert!(judge(&desk(), 100, &["answer"]).quietly().starts_with("accepted"));
}

#[test]
fn only_a_program_that_read_nothing_is_said_to() {
    let says_so = |habits| judge(&desk(), 100, habits).output.contains("read nothing");
    assert_eq!(says_so(&["crash"][..]), desk().tracks_reads());
    assert!(!says_so(&["read", "crash"]));
    if cfg!(unix) {
        assert!(!says_so(&["reopen", "crash"]));
    }
}

#[test]
fn killing_the_judge_ends_the_program_and_its_children() {
    let desk = desk();
    let mut judge = waiting_judge(&desk, Command::new(BINARY), 100, &["hang"]);
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert_no_pulse(&desk);
}

#[cfg(unix)]
mod signals {
    use super::*;
    use crate::common::with_signal;

    fn send(signal: &str, judge: &Child) {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", judge.id()))
                .status()
                .unwrap()
                .success()
        );
    }

    fn last_line(judge: Child) -> String {
        let output = String::from_utf8(judge.wait_with_output().unwrap().stdout).unwrap();
        output.lines().last().unwrap_or_default().to_owned()
    }

    #[test]
    fn each_ends_the_judge_the_program_and_its_children() {
        for signal in ["INT", "TERM", "HUP", "QUIT"] {
            let desk = desk();
            let mut judge = waiting_judge(&desk, with_signal(signal, "DEFAULT"), 100, &["hang"]);
            send(signal, &judge);
            assert_eq!(judge.wait().unwrap().code(), Some(130), "{signal}");
            assert_no_pulse(&desk);
        }
    }

    #[test]
    fn one_that_was_ignored_stays_so() {
        for signal in ["HUP", "INT", "CHLD"] {
            let desk = desk();
            let judge = waiting_judge(&desk, with_signal(signal, "IGNORE"), 100, &["nap", "answer"]);
            send(signal, &judge);
            assert!(last_line(judge).starts_with("accepted"), "{signal}");
        }
    }

    #[test]
    fn time_spent_suspended_does_not_count() {
        let desk = desk();
        // Its padding fills the pipe, which a suspended judge does not drain.
        let judge = waiting_judge(&desk, Command::new(BINARY), 3, &["nap", "answer", "pad"]);
        send("STOP", &judge);
        sleep(Duration::from_millis(3500));
        send("CONT", &judge);
        let verdict = last_line(judge);
        let seconds =
            verdict.split_once("took ").and_then(|(_, rest)| rest.split(' ').next()?.parse::<f64>().ok());
        assert!(seconds.is_some_and(|seconds| seconds < 3.0), "{verdict}");
    }
}

//! `gridspin judge`, through the real binary: on right and wrong solutions, and on unruly programs.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use common::{Ran, gridspin_in};
use tempfile::{TempDir, tempdir};

static SOLUTIONS: LazyLock<PathBuf> = LazyLock::new(|| compiled("solutions"));
static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| compiled("unruly"));

/// The program of `fixtures/NAME.rs`.
fn compiled(name: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}{}", env::consts::EXE_SUFFIX));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.rs"));
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    assert!(rustc.args(["-O", "--edition=2024", "-o"]).arg(&program).arg(source).status().unwrap().success());
    program
}

/// An empty folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn run(&self, words: &str, more: &[&str]) -> Ran {
        let arguments: Vec<&str> = words.split_whitespace().chain(more.iter().copied()).collect();
        gridspin_in(self.0.path(), &arguments, "")
    }

    /// The limit is generous, so that a busy machine changes no verdict.
    fn judge(&self, problem: &str, options: &str, bug: &str) -> Ran {
        self.run(
            &format!("judge {problem} --time-limit 100 {options} --"),
            &[SOLUTIONS.to_str().unwrap(), problem, bug],
        )
    }
}

impl Ran {
    #[track_caller]
    fn assert_verdict(&self, verdict: &str) {
        let last_line = self.output.lines().last().unwrap_or_default();
        assert!(last_line.starts_with(verdict), "{self}");
        assert_eq!(self.status, Some(i32::from(!verdict.starts_with("accepted"))));
    }
}

#[test]
fn right_programs_are_accepted_with_trailing_spaces_and_crlf() {
    for problem in ["17406", "17470", "16927"] {
        Desk::new().judge(problem, "", "untidy").assert_verdict("accepted: 200 cases");
    }
}

#[test]
fn classic_mistakes_are_caught_and_shrunk_to_valid_inputs() {
    let desk = Desk::new();
    for (problem, bug, most_numbers) in [
        ("17406", "given-order", 21),
        ("17406", "unsorted", 21),
        ("17406", "no-restore", 21),
        ("17406", "outer-ring", 31),
        ("17406", "wrong-way", 15),
        ("17470", "fixed-axes", 9),
        ("17470", "square", 12),
        ("16927", "outer-length", 23),
    ] {
        for seed in 0..3 {
            desk.judge(problem, &format!("--seed {seed} --save small.in"), bug)
                .assert_verdict("wrong answer");
            let input = desk.read("small.in");
            assert!(input.split_whitespace().count() <= most_numbers, "{bug}, seed {seed}:\n{input}");
            assert_eq!(desk.run(&format!("solve {problem} --strict small.in"), &[]).status, Some(0));
        }
    }
}

#[test]
fn the_report_of_a_wrong_answer() {
    insta::assert_snapshot!(Desk::new().judge("17470", "", "fixed-axes").output);
}

#[test]
fn simulating_every_move_runs_out_of_time_and_the_input_is_not_dumped() {
    let desk = Desk::new();
    desk.write("max.in", &desk.run("gen 17470 --size max", &[]).output);
    let program = [SOLUTIONS.to_str().unwrap(), "17470", "simulate"];
    let outcome = desk.run("judge 17470 --input max.in --time-limit 0.2 --", &program);
    outcome.assert_verdict("time limit");
    assert!(outcome.output.len() < 5000);
}

#[test]
fn a_folder_of_inputs_is_run_and_its_failure_is_shrunk() {
    let desk = Desk::new();
    desk.run("gen 17406 --count 100 --out set", &[]);
    desk.judge("17406", "--input set", "").assert_verdict("accepted: 100 input files");
    desk.judge("17406", "--input set --save small.in", "outer-ring").assert_verdict("wrong answer");
    assert_eq!(desk.read("small.in").split_whitespace().count(), 31);
}

#[test]
fn what_is_not_the_programs_fault_is_an_error_and_no_verdict() {
    let desk = Desk::new();
    desk.write("bad.in", "3 3 1\n1 2 3\n4 500 6\n7 8 9\n2 2 1\n");
    fs::create_dir(desk.0.path().join("empty")).unwrap();
    let errors = ["", "--input bad.in", "--input empty", "--input missing.in"].map(|options| {
        let outcome = desk.run(&format!("judge 17406 {options} -- ./missing"), &[]);
        assert_eq!((outcome.status, outcome.output.as_str()), (Some(1), ""));
        outcome.errors
    });
    if cfg!(unix) {
        insta::assert_snapshot!(errors.join("\n"));
    }
}

#[test]
fn a_file_that_is_no_command_gets_the_way_to_run_it() {
    let desk = Desk::new();
    for (file, advice) in
        [("main.py", "`-- python3 main.py`"), ("main.cpp", "compile it first"), ("main", "`./main`")]
    {
        desk.write(file, "");
        desk.run("judge 17406 --", &[file]).fails(1, advice);
    }
    desk.run("judge 17406 main.py", &[]).fails(2, "after `--`");
}

#[test]
fn a_number_shrinks_to_the_lowest_with_its_remainder() {
    let desk = Desk::new();
    desk.write("right.spin", "read k in 0..100_000; print k");
    desk.write("large.in", "44443");
    let wrong = [common::BINARY, "-e", "read k; print (k + (k % 4 == 3))"];
    desk.run("judge right.spin --time-limit 100 --input large.in --save small.in --", &wrong)
        .assert_verdict("wrong answer");
    assert_eq!(desk.read("small.in"), "3\n");
}

#[test]
fn writing_fewer_tests_says_that_older_ones_remain() {
    let desk = Desk::new();
    desk.run("gen 17406 --size tiny --count 5 --out cases", &[]);
    desk.run("gen 17406 --size tiny --count 2 --out cases", &[]).fails(0, "also holds 3 tests from before");
}

mod unruly {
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

    /// A judge that is waiting for a program, which has a child by now.
    fn waiting_judge(desk: &Desk) -> Child {
        let mut command = Command::new(BINARY);
        command.current_dir(desk.0.path()).args("judge echo.spin --time-limit 100 --".split(' '));
        let mut judge =
            command.arg(&*UNRULY).args(["start-child", "hang"]).stderr(Stdio::null()).spawn().unwrap();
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
        let outcome = judge(&desk(), 100, &["crash"]);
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
    fn the_failing_input_is_not_saved_over_the_problem() {
        let desk = desk();
        desk.run("judge echo.spin --save echo.spin --", &[UNRULY.to_str().unwrap()])
            .fails(2, "would replace");
        assert!(desk.read("echo.spin").starts_with("read n"));
    }

    #[test]
    fn a_program_with_no_children_is_not_said_to_leave_any() {
        assert!(judge(&desk(), 100, &["answer"]).quietly().starts_with("accepted"));
    }

    #[cfg(windows)]
    #[test]
    fn killing_the_judge_ends_the_program_and_its_children() {
        let desk = desk();
        let mut judge = waiting_judge(&desk);
        judge.kill().unwrap();
        judge.wait().unwrap();
        assert_no_pulse(&desk);
    }

    #[cfg(unix)]
    #[test]
    fn a_signal_ends_the_judge_the_program_and_its_children() {
        for signal in ["INT", "TERM"] {
            let desk = desk();
            let mut judge = waiting_judge(&desk);
            Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", judge.id())).status().unwrap();
            assert_eq!(judge.wait().unwrap().code(), Some(130));
            assert_no_pulse(&desk);
        }
    }
}

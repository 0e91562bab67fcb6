//! A problem with several right answers.

use crate::Desk;

const PROBLEM: &str =
    "read n in 2..99\nprint 1 (n - 1)\ncheck {\n  read a, b in 1..n\n  require a + b == n\n}\n";

#[cfg(unix)]
#[test]
fn any_output_that_the_check_takes_is_accepted_and_a_refusal_says_why() {
    let desk = Desk::new();
    desk.write("split.spin", PROBLEM);
    let judge = |program: &str| {
        let ran = desk.run(
            "judge split.spin --cases 30 --time-limit 100 --",
            &["sh", "-c", &format!("read n; {program}")],
        );
        (ran.output.lines().last().unwrap_or(&ran.errors).split(';').next().unwrap().to_owned(), ran.output)
    };
    assert!(judge("echo $((n - 1)); echo 1").0.starts_with("accepted"));
    for (program, why) in [
        ("echo $((n / 2)) $((n / 2))", "a requirement is not met, at line 5 of the script"),
        ("echo 1", "the output ends before `b`, at line 4 of the script"),
        ("echo $n 0", "`b` is 0, outside 1..2, at line 4 of the script"),
        (
            "echo 1 $((n - 1)) more",
            "the output goes on after the check's last `read`, with `more`, at line 4 of the script",
        ),
    ] {
        assert_eq!(judge(program).0, format!("wrong answer: {why}"));
    }
    let shrunk = judge("echo $((n / 2)) $((n / 2))").1;
    assert!(
        shrunk.contains("input:\n3\n") && shrunk.contains("it is 0 with a = 1, b = 1, n = 3"),
        "{shrunk}"
    );
}

#[test]
fn the_scripts_own_output_must_pass_its_check() {
    let desk = Desk::new();
    desk.write("split.spin", PROBLEM.replace("print 1", "print 2"));
    desk.write("1.in", "5\n");
    assert_eq!(desk.run("solve split.spin 1.in", &[]).quietly(), "2 4\n");
    for command in [
        "validate split.spin 1.in",
        "export split.spin --as kattis --count 2 --out tests.zip",
        "gen split.spin --count 2 --out tests",
    ] {
        desk.run(command, &[]).fails(1, "gridspin::check::own_output");
    }
    desk.run("judge split.spin --cases 2 --", &[crate::common::BINARY, "-e", "print 1 1"])
        .fails(1, "gridspin::check::own_output");
}

#[test]
fn a_stop_lets_no_wrong_answer_through() {
    let desk = Desk::new();
    let validate = |check: &str, answer: &str| {
        desk.write(
            "early.spin",
            format!(
                "read n in 1..9; if n == 3 {{ print 0; stop }}; let best = [n]; print n\ncheck {{ {check} }}"
            ),
        );
        desk.write("1.in", "3\n");
        desk.write("1.out", answer);
        desk.run("validate early.spin 1.in --answer 1.out", &[])
    };
    for test in ["x <= best[1]", "[x] != best", "[best] != []"] {
        validate(&format!("read x; require x == 0 or {test}"), "1\n").fails(1, "gridspin::run::unset");
    }
    let leaving = "read x; if n == 3 and x == 0 { stop }; require x == best[1]";
    assert!(validate(leaving, "0\n").errors.is_empty());
    validate(leaving, "0 more\n").fails(1, "goes on after the check's last `read`");
}

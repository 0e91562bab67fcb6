//! Generating and shrinking, on scripts of every form.

use std::time::Duration;

use super::input_text::InputText;
use super::{Budget, Case, Depth, Generator, Recipe, Schedule, Size, Solver, built_ins, shrink};
use crate::base::source::Source;
use crate::runtime::TextInput;
use crate::session::{Compiled, Session};

const SCRIPTS: [&str; 10] = [
    "read n in 1..30, m in 1..30; require n * m <= 60; read grid n m chars \".# é\"; turn",
    "read q in 1..300; repeat q { read a in 1..9, b in 1..9; require a < b; print a b }",
    "read n in 1..100; require n >= 60; read grid n 1 in 9..-9 step -3",
    "read n in 2..9, m in 2..9, k in 0..50; read grid n m in 0..1; read moves k { turn; quad; rotate 2 3 1 }",
    "read t in 1..9; repeat t { read n in 1..9; read k in 5..n; read grid n k in 1..9; print sum }",
    "read n in 3..9, k in 1..9; read grid n n in 1..5\n\
     for i in k..1 step -1 { read r in 1..n, c in 1..n, s in 1..n; rotate r c s }",
    "def one(side) { read grid side side in -5..5; print }; read a in 1..6, b in 1..6; one(a); one(a + b)",
    "def pair { read a in 1..9, b in a..9; print a b }; pair; pair",
    "read k in 1..20; grid 3 5; repeat k { turn; read kind in 0..1; if kind { read r in 1..5; flip h in row r } }",
    "read n in 1..3; read grid n n chars \"S.\"; assert tally \"S\" == 1; read x in -2^62..2^62; print x",
];

fn with_solver<T>(script: &str, work: impl FnOnce(Solver<'_>) -> T) -> T {
    let script = Compiled::new(Session::on_system(Source::new("problem.spin", script)));
    work(Solver::new(&script.unwrap_or_else(|error| panic!("{}", error.report()))))
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn generated(script: &str, size: Size) -> String {
    let case = with_solver(script, |solver| Generator::new(solver)?.generate(Recipe::new(1, size)));
    case.map_or_else(|error| error.report(), |case| text(&case.input).to_owned())
}

fn assert_valid(case: &Case, solver: Solver<'_>) {
    let answer = solver.answer(&mut TextInput::new("input", case.input.as_slice()));
    assert_eq!(text(&answer.unwrap_or_else(|error| panic!("{}", error.report()))), text(&case.answer));
}

/// Shrinks `case`, and checks every candidate on the way.
fn shrunk(generator: &Generator<'_>, case: Case, fails: impl Fn(&Case) -> bool) -> Case {
    let budget = Budget { runs: 3000, time: Duration::MAX };
    let mut checked = |case: &Case| {
        assert_valid(case, generator.solver);
        Ok(fails(case))
    };
    shrink(generator, case, Depth::Thorough, budget, &mut checked).unwrap().case
}

fn shrunk_text(script: &str, input: &str, fails: impl Fn(&str) -> bool) -> String {
    with_solver(script, |solver| {
        let generator = Generator::new(solver).unwrap();
        let case = generator.transcribe(input.as_bytes()).unwrap();
        text(&shrunk(&generator, case, |case| fails(text(&case.answer))).input).to_owned()
    })
}

#[test]
fn every_generated_input_is_valid_and_repeatable() {
    for script in SCRIPTS {
        with_solver(script, |solver| {
            let generator = Generator::new(solver).unwrap();
            for recipe in (Schedule { seed: 7, cases: 60 }).recipes() {
                let case = generator.generate(recipe).unwrap_or_else(|error| panic!("{}", error.report()));
                assert_valid(&case, solver);
                assert_eq!(case.input, generator.generate(recipe).unwrap().input);
                assert_eq!(
                    case.input,
                    InputText::of(&generator.transcribe(&case.input).unwrap().record).bytes
                );
            }
        });
    }
}

#[test]
fn every_candidate_of_the_shrinker_is_valid() {
    for script in SCRIPTS.into_iter().chain(built_ins().map(|problem| problem.script)) {
        with_solver(script, |solver| {
            let generator = Generator::new(solver).unwrap();
            let case = generator.generate(Recipe::new(3, Size::SMALL)).unwrap();
            let floor = case.count() / 2;
            assert!(shrunk(&generator, case, |case| case.count() >= floor).count() >= floor);
        });
    }
}

#[test]
fn a_schedule_has_as_many_cases_as_were_asked_for() {
    for cases in 1..100 {
        assert_eq!(Schedule { seed: 0, cases }.recipes().count(), cases);
    }
}

#[test]
fn max_reaches_the_largest_sizes_that_the_script_allows() {
    for (script, sizes) in [
        ("read n in 1..900, m in 1..900; require n * m <= 5000; grid n m", "900 5\n"),
        ("read n in 1..99, m in 1..99; grid n m; quad", "98 98\n"),
        ("read n in 70..1 step -3; let side = n + 1; def make(a) { grid a a }; make(side)", "70\n"),
        ("read n in 1..50; read k in 1..n; for i in k..1 step -1 { print i }", "50\n50\n"),
        ("read n in 1..10^18; grid 2 2; repeat n { turn }", "1000000000000000000\n"),
    ] {
        assert_eq!(generated(script, Size::Max), sizes, "{script}");
    }
}

#[test]
fn a_rare_requirement_leaves_a_tiny_input_tiny() {
    let script = "read n in 1..900; read a in 1..500, b in 1..500; require a + 7 == b; grid n 1";
    assert!(matches!(generated(script, Size::TINY).lines().next(), Some("1" | "2" | "3")));
}

#[test]
fn no_codes_still_make_a_line() {
    assert_eq!(generated("read k in 0..0; grid 2 2; read moves k { turn }", Size::TINY), "0\n\n");
}

#[test]
fn shrinking_keeps_the_test_case_and_the_pass_that_matter() {
    let script = "read t in 1..9; repeat t { read k in 1..9; repeat k { read a in 1..10^9; print a } }";
    let fails = |answer: &str| answer.lines().any(|line| line == "777777");
    assert_eq!(shrunk_text(script, "3  2 5 6  3 8 777777 9  1 4", fails), "1\n1\n777777\n");
}

#[test]
fn shrinking_crops_from_every_side_and_prefers_plain_cells() {
    let script = "read n in 2..9, m in 2..9; read grid n m in -999..999";
    let input = "4 4  50 50 50 50  50 50 50 50  50 50 -873 50  50 50 50 50";
    assert_eq!(shrunk_text(script, input, |answer| answer.contains("-873")), "2 2\n-873 1\n2 3\n");
    assert_eq!(shrunk_text(script, input, |_| true), "2 2\n1 2\n3 4\n");
}

#[test]
fn problems_that_cannot_be_generated() {
    let scripts = [
        "read n in 1..3, m",
        "read n in 1..3\nread grid n n",
        "read n in 1..3\nread grid n n chars",
        "read n in 5..1",
        "read n in 1..5\nrequire n > 7",
        "read n in 1..10^9, m in 1..5\nread grid n m in 1..9",
        "read k in 1..10^9\ngrid 2 2\nread moves k { turn }",
        "read k in 1..10^9\nrepeat k { read a in 1..2 }",
        "read k in 1..100\ngrid 3 3\npermute-min { repeat k { rotate 2 2 1 } }",
    ];
    insta::assert_snapshot!(scripts.map(|script| generated(script, Size::Max)).join("\n"));
}

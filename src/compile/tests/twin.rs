//! The compiled code does what the tree walker does, with the fast paths and without them.

use proptest::prelude::*;

use super::scripts::{START, statement};
use super::walked::WalkEnd;
use super::walker::Walker;
use crate::base::source::Source;
use crate::engine::Evaluator;
use crate::runtime::{PlainOutput, TextInput};
use crate::session::{Compiled, Session, Streams};
use crate::testing::seeded;
use crate::vm::Meter;

fn compiled(text: &str) -> Compiled {
    Compiled::new(Session::on_system(Source::new("twin", text)))
        .unwrap_or_else(|error| panic!("{}", error.report()))
}

/// What it prints, and the last word of its error's code.
fn run(
    compiled: &Compiled,
    evaluator: Evaluator,
    mut meter: Option<Meter>,
    input: &str,
) -> (String, Option<String>) {
    let (mut session, mut output) = (compiled.session.clone(), Vec::new());
    session.settings.evaluator = evaluator;
    let mut input = TextInput::open_ended("input", input.as_bytes());
    let error = session
        .run_metered(
            &compiled.program,
            Streams::new(&mut input, &mut PlainOutput::new(&mut output)),
            meter.as_mut(),
        )
        .err();
    let code = error.map(|error| miette::Diagnostic::code(&error).unwrap().to_string());
    (String::from_utf8(output).unwrap(), code.map(|code| code.rsplit("::").next().unwrap().to_owned()))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_machine_agrees_with_the_walker(statements in prop::collection::vec(statement(), 1..6), has_many_registers: bool) {
        let unused = "let unused = 0\n".repeat(if has_many_registers { 300 } else { 0 });
        let text = format!("{unused}{START}\n{}\nprint; print g; print a b t xs; print zs", statements.join("\n"));
        let (compiled, numbers) = (compiled(&text), Vec::from_iter((0..20_000).map(|index| index * 7 % 11 - 3)));
        let mut walker = Walker::new(&compiled.program.functions, &numbers);
        let error = match walker.block(&compiled.program.body) {
            Err(WalkEnd::Error(code)) => Some(code.to_owned()),
            Ok(()) | Err(WalkEnd::Left(_) | WalkEnd::Returned(_)) => None,
        };
        let input: String = numbers.iter().map(|number| format!("{number} ")).collect();
        // With a meter, a pass that reads is a run of its own.
        for (evaluator, meter) in [(Evaluator::Lazy, None), (Evaluator::Eager, None), (Evaluator::Lazy, Some(Meter::new(u64::MAX, None)))] {
            prop_assert_eq!(run(&compiled, evaluator, meter, &input), (walker.output.clone(), error.clone()), "{:?}\n{}", evaluator, text);
        }
    }
}

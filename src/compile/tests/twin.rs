//! The compiled code does what the tree walker does, with the fast paths and without them.

use proptest::prelude::*;

use super::scripts::{START, statement};
use super::walker::{WalkEnd, Walker};
use crate::base::source::Source;
use crate::compile::Program;
use crate::compile::codegen::generate;
use crate::compile::effects::summarize;
use crate::engine::Evaluator;
use crate::ir::{Block, Effects, FunctionId, StatementKind};
use crate::runtime::{PlainOutput, TextInput};
use crate::session::{Compiled, Session, Streams};
use crate::testing::seeded;

/// `text`, in which each call of an empty `def` becomes one of the `def` that comes next. No script can
/// call a function from inside itself, but the effects and the frames are built for that.
fn with_recursion(text: &str) -> Compiled {
    fn redirect(block: &mut Block, is_empty: &dyn Fn(FunctionId) -> bool) {
        for statement in &mut block.statements {
            if let StatementKind::Call(function, _) = &mut statement.kind
                && is_empty(*function)
            {
                function.0 += 1;
            }
            statement.blocks_mut().into_iter().for_each(|inner| redirect(inner, is_empty));
        }
    }
    let compiled = Compiled::new(Session::on_system(Source::new("twin", text)));
    let mut compiled = compiled.unwrap_or_else(|error| panic!("{}", error.report()));
    let Program { code, body, functions, .. } = &mut compiled.program;
    let (written, all) =
        (functions.clone(), Vec::from_iter((0..text.matches("def ").count() as u32).map(FunctionId)));
    for &id in &all {
        redirect(&mut functions.get_mut(id).body, &|id| written.get(id).body.statements.is_empty());
    }
    summarize(body, functions, &all);
    *code = generate(body, functions, code.variables);
    compiled
}

/// What it prints, and the last word of its error's code.
fn run(compiled: &Compiled, evaluator: Evaluator, input: &str) -> (String, Option<String>) {
    let (mut session, mut output) = (compiled.session.clone(), Vec::new());
    session.settings.evaluator = evaluator;
    let mut input = TextInput::open_ended("input", input.as_bytes());
    let error =
        session.run(&compiled.program, Streams::new(&mut input, &mut PlainOutput::new(&mut output))).err();
    let code = error.map(|error| miette::Diagnostic::code(&error).unwrap().to_string());
    (String::from_utf8(output).unwrap(), code.map(|code| code.rsplit("::").next().unwrap().to_owned()))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_machine_agrees_with_the_walker(statements in prop::collection::vec(statement(), 1..6), has_many_registers: bool) {
        let unused = "let unused = 0\n".repeat(if has_many_registers { 300 } else { 0 });
        let text = format!("{unused}{START}\n{}\nprint; print g; print a b t", statements.join("\n"));
        let (compiled, numbers) = (with_recursion(&text), Vec::from_iter((0..20_000).map(|index| index * 7 % 11 - 3)));
        let mut walker = Walker::new(&compiled.program.functions, &numbers);
        let error = match walker.block(&compiled.program.body) {
            Err(WalkEnd::Error(code)) => Some(code.to_owned()),
            Ok(()) | Err(WalkEnd::Left(_)) => None,
        };
        let input: String = numbers.iter().map(|number| format!("{number} ")).collect();
        for evaluator in [Evaluator::Lazy, Evaluator::Eager] {
            prop_assert_eq!(run(&compiled, evaluator, &input), (walker.output.clone(), error.clone()), "{:?}\n{}", evaluator, text);
        }
    }
}

#[test]
fn a_million_calls_deep_take_no_stack() {
    let compiled = with_recursion(
        "var total = 0; def again(n) { }
         def count(n) { let half = n / 2; if n > 0 { again(n - 1) }; total += n - half }
         count(1000000); print total",
    );
    assert_eq!(run(&compiled, Evaluator::Lazy, ""), ("250000500000\n".to_owned(), None));
}

#[test]
fn effects_go_round_a_circle_of_calls() {
    let compiled = with_recursion("def again { }; def outer { def inner { again }; inner; fill 0 }");
    assert_eq!(compiled.program.functions.get(FunctionId(2)).body.effects(), Effects::OVERWRITES);
}

//! Random scripts of every move, scope and loop give the same results with both evaluators.

mod common;

use gridspin::{Evaluator, Options, Script};
use proptest::prelude::*;
use proptest::sample::select;

/// A move, inside an `if` that makes it fit whatever the shape is by then.
fn a_move() -> impl Strategy<Value = String> {
    // The words, and what the move needs of the `h` x `w` rectangle that it sees.
    let kinds = vec![
        ("flip vertical", "1"),
        ("flip horizontal", "1"),
        ("flip diagonal", "free or h == w"),
        ("flip antidiagonal", "free or h == w"),
        ("turn", "free or h == w"),
        ("turn ccw", "free or h == w"),
        ("quad", "h % 2 == 0 and w % 2 == 0"),
        ("quad ccw", "h % 2 == 0 and w % 2 == 0"),
        ("rotate rings", "1"),
        ("rotate border ccw", "min(h, w) > 1"),
        ("rotate star", "h == w and h % 2 == 1"),
        ("shift up", "1"),
        ("shift down", "1"),
        ("shift left", "1"),
        ("shift right", "1"),
        ("shift forward", "1"),
        ("shift back", "1"),
    ];
    let area = prop::option::weighted(0.3, (1..4_u32, 1..4_u32, 1..7_u32, 1..7_u32));
    let scoped = (
        select(kinds),
        select(vec!["1", "1", "-1", "2", "i", "(10^17 + 3)"]),
        area,
        select(vec!["", "each", "blocks"]),
        1..5_u32,
    );
    let scoped = scoped.prop_map(|((words, needs), steps, area, scope, side)| {
        let (fits, height, width, area) = match area {
            Some((top, left, height, width)) => {
                let (bottom, right) = (top + height - 1, left + width - 1);
                let fits = format!("{bottom} <= rows and {right} <= cols");
                (fits, height.to_string(), width.to_string(), format!("in {top} {left} {bottom} {right}"))
            }
            None => ("1".to_owned(), "rows".to_owned(), "cols".to_owned(), String::new()),
        };
        let (side, scope, h, w) = match scope {
            "each" => (side, format!("each {side}"), side.to_string(), side.to_string()),
            "blocks" => (side, format!("blocks {side}"), format!("{height} / {side}"), format!("{width} / {side}")),
            _ => (1, String::new(), height.clone(), width.clone()),
        };
        let free = u8::from(area.is_empty());
        format!(
            "{{ let free = {free}; let h = {h}; let w = {w}
               if {fits} and {height} % {side} == 0 and {width} % {side} == 0 and ({needs}) {{ {words} by {steps} {scope} {area} }} }}"
        )
    });
    let square = (1..8_u32, 1..8_u32, 0..4_u32, select(vec!["cw", "ccw by 3"])).prop_map(|(r, c, s, how)| {
        format!("if {s} < min({r}, {c}) and {r} + {s} <= rows and {c} + {s} <= cols {{ rotate {r} {c} {s} {how} }}")
    });
    prop_oneof![3 => scoped, 1 => square, 1 => select(vec!["turn", "flip", "transpose"]).prop_map(String::from)]
}

/// Moves inside any nesting of loops, conditions and calls. The name `i` is always defined.
fn moves() -> impl Strategy<Value = String> {
    a_move().prop_recursive(3, 14, 4, |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..4).prop_map(|statements| statements.join("\n"));
        prop_oneof![
            3 => (0..14, body()).prop_map(|(times, body)| format!("repeat {times} {{ {body} }}")),
            1 => (-1..3, body()).prop_map(|(last, body)| format!("for i in 2..{last} step -1 {{ {body} }}")),
            1 => (body(), body()).prop_map(|(tall, wide)| format!("if rows > cols {{ {tall} }} else {{ {wide} }}")),
            1 => body().prop_map(|body| format!("{{ def twice(i) {{ repeat 2 {{ {body} }} }}; twice(1); twice(i + 1) }}")),
        ]
    })
}

fn statement() -> impl Strategy<Value = String> {
    let keeping_shape =
        |item: String| format!("{{ let before = rows; {item}; if rows != before {{ turn }} }}");
    prop_oneof![
        8 => moves(),
        1 => select(vec!["print cell rows 1", "print col-sums", "print max border", "print in row 1", "print find 2"]).prop_map(String::from),
        1 => Just("fill 0 in 1 cols 1 cols".to_owned()),
        1 => (select(vec!["min", "max cols"]), prop::collection::vec(moves().prop_map(keeping_shape), 0..5))
            .prop_map(|(goal, items)| format!("permute-{goal} {{ {} }}; print order", items.join("\n"))),
    ]
}

fn printed(script: &Script, evaluator: Evaluator, input: &str) -> String {
    let mut output = Vec::new();
    let outcome = script.run(Options::default().evaluator(evaluator).input(input.as_bytes()), &mut output);
    outcome.unwrap_or_else(|error| panic!("{}", error.report()));
    String::from_utf8(output).unwrap()
}

fn assert_agreement(text: &str, input: &str) -> Result<(), TestCaseError> {
    let script = Script::parse("property", text).unwrap_or_else(|error| panic!("{}", error.report()));
    prop_assert_eq!(
        printed(&script, Evaluator::Lazy, input),
        printed(&script, Evaluator::Eager, input),
        "{}",
        text
    );
    Ok(())
}

fn side() -> impl Strategy<Value = u32> {
    select(vec![1, 2, 3, 4, 5, 6, 8, 12])
}

proptest! {
    #![proptest_config(common::seeded(400))]

    #[test]
    fn any_script(rows in side(), cols in side(), statements in prop::collection::vec(statement(), 1..8)) {
        assert_agreement(&format!("let i = 1; grid {rows} {cols}\n{}\nprint", statements.join("\n")), "")?;
    }

    #[test]
    fn a_stream_of_codes(
        (rows, cols) in (side(), side()),
        items in prop::collection::vec(prop_oneof![
            9 => select(vec!["flip", "flip h", "turn", "turn ccw", "quad", "quad ccw", "{ transpose; quad }"]).prop_map(String::from),
            1 => moves().prop_map(|moves| format!("{{ {moves} }}")),
        ], 1..11),
        codes in prop::collection::vec(0..100_usize, 0..400),
    ) {
        let input: String = codes.iter().map(|code| format!("{} ", code % items.len() + 1)).collect();
        let text = format!("let i = 1; grid (2 * {rows}) (2 * {cols}); read moves {} {{ {} }}", codes.len(), items.join("\n"));
        assert_agreement(&text, &input)?;
    }

    /// Far past what the eager evaluator can count to, a power must still split as a sum does.
    #[test]
    fn huge_repeats_add_up(rows in side(), cols in side(), body in moves(), first in 0..1_i64 << 61, second in 0..20_i64) {
        let run = |loops: String| {
            let script = Script::parse("property", &format!("let i = 1; grid {rows} {cols}; def body {{ {body} }}; {loops}")).unwrap();
            printed(&script, Evaluator::Lazy, "")
        };
        let split = run(format!("repeat {first} {{ body }}; for pass in 1..{second} {{ body }}"));
        prop_assert_eq!(run(format!("repeat {} {{ body }}", first + second)), split);
    }
}

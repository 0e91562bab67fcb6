//! Random scripts of every statement, scope and loop give the same results with both evaluators.

mod common;

use gridspin::{Evaluator, Options, Script};
use proptest::prelude::*;
use proptest::sample::select;

/// The names that every script may use.
const NAMES: &str = "let i = 1; var k = 0; var table = grid 2 2";

fn one_of(statements: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(statements).prop_map(String::from)
}

/// `item`, turned back if it swapped the sides.
fn keeping_shape(item: String) -> String {
    format!("{{ let before = rows; {item}; if rows != before {{ turn }} }}")
}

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
    let others = one_of(&[
        "turn",
        "flip",
        "transpose",
        "swap 1 1 rows cols",
        "swap (k % rows + 1) 1 1 (i % cols + 1)",
        "swap rows 1 (k % rows + 1)",
        "swap cols cols (table[1] % cols + 1)",
        "if inside(2, 2) { cycle 1 1, 2 2, 1 cols by (k - i) }",
        "shift left by (sum in table + k)",
        "shift down by table[k % 2 + 1, 2] in col 1",
    ]);
    prop_oneof![3 => scoped, 1 => square, 3 => others]
}

/// Moves alone, inside any nesting of loops, conditions and calls, with names of their own.
fn moves() -> impl Strategy<Value = String> {
    a_move().prop_recursive(3, 14, 4, |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..4).prop_map(|statements| statements.join("\n"));
        prop_oneof![
            3 => (0..14, body()).prop_map(|(times, body)| format!("repeat {times} {{ {body} }}")),
            1 => (-1..3, body()).prop_map(|(last, body)| format!("for i in 2..{last} step -1 {{ {body} }}")),
            1 => (body(), body()).prop_map(|(tall, wide)| format!("if rows > cols {{ {tall} }} else {{ {wide} }}")),
            1 => body().prop_map(|body| format!("{{ def twice(i) {{ repeat 2 {{ {body} }} }}; twice(1); twice(i + 1) }}")),
            1 => body().prop_map(|body| format!("inverse {{ {} }}", keeping_shape(body))),
            1 => (0..30, body()).prop_map(|(times, body)| format!("{{ var k = k; repeat {times} {{ k = (k + 1) % 3; {body} }} }}")),
            1 => body().prop_map(|body| {
                format!("{{ var table = table; while 1 {{ table[1] += 1; {body}; if table[1] % 3 == 0 {{ break }} }} }}")
            }),
        ]
    })
}

/// Statements that look at cells, overwrite them and assign to names, but print nothing. Every number
/// stays small, so that a loop of them soon comes round.
fn quiet() -> impl Strategy<Value = String> {
    let plain = one_of(&[
        "k = (k + 1) % 5",
        "k = (k + grid[1] + grid[rows, cols]) % 3",
        "table[k % 4 + 1] = grid[1] % 3",
        "if inside(2, 2) { table = grid in 1 1 2 2 }",
        "grid[1, cols] = (grid[1, cols] + k) % 3",
        "grid[k % (rows * cols) + 1] = 0",
        "shift left by grid[1]",
        "shift up by (max border + tally 0 in row 1)",
        "{ let r, c = find 0; if r { swap r c rows 1 } }",
        "tilt left through 0",
        "tilt down through 0 around 2 in col 1",
        "if inside(2, 2) { paste table at (rows - 1) 1 except 1 }",
        "if rows > 2 { crop 2 1 rows cols }",
        "if tally 0 < rows * cols { trim 0 }",
        "{ let old = grid; flip; if diff(grid, old) > 2 { grid old } }",
        "{ let best = permute-min { flip; swap 1 1 1 cols }; k = best % 4 }",
    ]);
    prop_oneof![2 => plain, 1 => moves()].prop_recursive(2, 8, 4, |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..4).prop_map(|statements| statements.join("\n"));
        let condition = || select(&["k == 2", "grid[1] % 2", "grid == table", "sum in row 1 > sum in col 1"][..]);
        prop_oneof![
            4 => (0..60, body()).prop_map(|(times, body)| format!("repeat {times} {{ {body} }}")),
            1 => (condition(), body(), body()).prop_map(|(test, yes, no)| format!("if {test} {{ {yes} }} else {{ {no} }}")),
            2 => (0..40, body(), condition(), select(&["break", "continue"][..]), body()).prop_map(
                |(times, first, test, leave, rest)| format!("repeat {times} {{ {first}; if {test} {{ {leave} }}; {rest} }}")
            ),
            1 => body().prop_map(|body| format!("for r in 1..2, i in r..2 {{ {body} }}")),
            1 => body().prop_map(|body| format!("{{ def act {{ {body} }}; repeat 21 {{ act }}; act }}")),
        ]
    })
}

fn statement() -> impl Strategy<Value = String> {
    prop_oneof![
        5 => moves(),
        6 => quiet(),
        1 => select(vec!["print cell rows 1", "print col-sums", "print max border", "print in row 1", "print find 2"]).prop_map(String::from),
        1 => Just("fill 0 in 1 cols 1 cols".to_owned()),
        1 => (select(vec!["min", "max cols"]), prop::collection::vec(moves().prop_map(keeping_shape), 0..5))
            .prop_map(|(goal, items)| format!("permute-{goal} {{ {} }}; print order", items.join("\n"))),
    ]
}

/// Statements for the body of a loop over the cells `r`, `c`. Some meet a text, overflow or leave the grid.
fn on_a_cell() -> impl Strategy<Value = String> {
    let leaf = select(
        &[
            "r",
            "c",
            "k",
            "t",
            "0",
            "2",
            "-3",
            "cols",
            "old.rows",
            "grid[r, c]",
            "old[rows + 1 - r, c]",
            "table[c % 4 + 1]",
            "inside(r + 1, c - 1)",
            "(inside(r, c + 1) and grid[r, c + 1] > 9)",
            "old[r * c]",
        ][..],
    )
    .prop_map(String::from);
    let value = leaf.prop_recursive(3, 8, 2, |inner| {
        let operator = select(&["+", "-", "*", "/", "%", "<", "==", "!=", ">=", "and", "or", "and", "or"][..]);
        prop_oneof![
            4 => (inner.clone(), operator, inner.clone()).prop_map(|(left, sign, right)| format!("({left} {sign} {right})")),
            1 => (select(&["-", "abs", "not "][..]), inner.clone()).prop_map(|(sign, value)| format!("({sign}({value}))")),
            1 => (inner.clone(), inner).prop_map(|(left, right)| format!("max({left}, {right})")),
        ]
    });
    let start = select(
        &[
            "grid[r, c] =",
            "grid[r, c] +=",
            "grid[c] -=",
            "table[r % 2 + 1, 2] +=",
            "k +=",
            "k =",
            "t -=",
            "require 9 !=",
        ][..],
    );
    let plain = (start, value.clone()).prop_map(|(start, value)| format!("{start} {value}"));
    plain.prop_recursive(2, 6, 3, move |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..3).prop_map(|statements| statements.join("\n"));
        prop_oneof![
            3 => (value.clone(), body(), value.clone(), body(), body())
                .prop_map(|(one, first, other, second, last)| format!("if {one} {{ {first} }} else if {other} {{ {second} }} else {{ {last} }}")),
            2 => (value.clone(), select(&["continue", "continue", "break"][..])).prop_map(|(test, leave)| format!("if {test} == 2 {{ {leave} }}")),
            1 => value.clone().prop_map(|value| format!("add({value}, c)")),
        ]
    })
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
        assert_agreement(&format!("{NAMES}; grid {rows} {cols}\n{}\nprint; print k; print table", statements.join("\n")), "")?;
    }

    #[test]
    fn a_stream_of_codes(
        (rows, cols) in (side(), side()),
        items in prop::collection::vec(prop_oneof![
            9 => select(vec!["flip", "flip h", "turn", "turn ccw", "quad", "quad ccw", "{ transpose; quad }"]).prop_map(String::from),
            1 => moves().prop_map(|moves| format!("{{ {moves} }}")),
            1 => one_of(&["k += 1", "if k % 2 { turn }", "if grid[1] % 2 { flip }"]),
        ], 1..11),
        codes in prop::collection::vec(0..100_usize, 0..400),
    ) {
        let input: String = codes.iter().map(|code| format!("{} ", code % items.len() + 1)).collect();
        let text = format!("{NAMES}; grid (2 * {rows}) (2 * {cols}); read moves {} {{ {} }}", codes.len(), items.join("\n"));
        assert_agreement(&text, &input)?;
    }

    /// An error must be the same one, from the same pass, with the cells as they then were.
    #[test]
    fn loops_over_cells(
        (rows, cols) in (6..9, 6..9),
        before in one_of(&["", "turn", "shift down; flip h", "rotate border", "grid[3, 4] = \"x\"", "k = \"x\""]),
        body in prop::collection::vec(on_a_cell(), 1..5),
    ) {
        let text = format!(
            "{NAMES}; grid {rows} {cols}; {before}; def add(n, at) {{ grid[1, at] += n % 7 }}
             repeat 2 {{ let old = grid; for r in 1..rows, c in 1..cols {{ var t = r - c; {} }}; print; print old }}
             print k; print table",
            body.join("\n")
        );
        let script = Script::parse("property", &text).unwrap_or_else(|error| panic!("{}", error.report()));
        let [lazy, eager] = [Evaluator::Lazy, Evaluator::Eager].map(|evaluator| {
            let mut output = Vec::new();
            let error = script.run(Options::default().evaluator(evaluator), &mut output).err();
            (String::from_utf8(output).unwrap(), error.map(|error| error.report()))
        });
        prop_assert_eq!(lazy, eager, "{}", text);
    }

    #[test]
    fn a_named_grid_is_read_as_it_is_after_any_change(
        changes in prop::collection::vec(one_of(&[
            "g[1, 2] += i", "g[2] = \"word\"; g[2] = i", "with g { turn }", "with g { shift left }", "g = grid", "g = other",
            "g, other = other, g", "other = g", "turn", "grid[1] = i", "grid g", "change(g)", "print sum(cells(g))",
        ]), 1..8),
    ) {
        let text = format!(
            "grid 2 3; var g = grid; var other = grid 3 2; def change(given) {{ var own = given; print own[1]; own[1] = 0; print own[1] }}
             for i in 1..3 {{ {}; print }}",
            changes.iter().map(|change| format!("print g[1, 2] g[5] other[2, 1]; {change}")).collect::<Vec<_>>().join("\n")
        );
        assert_agreement(&text, "")?;
    }

    /// One long cell, wherever it is, puts spaces in every row.
    #[test]
    fn characters_are_printed_alike_in_bands(
        (rows, cols) in (1..90_usize, 30..90_usize),
        spaced in select(vec!["", " "]),
        change in one_of(&["", "grid[1] = 10", "grid[rows, cols] = \"ab\"", "grid[2] = \"é\""]),
    ) {
        let cell = |index: usize| ["a", "7", "#"][index * index % 7 % 3];
        let row = |row: usize| Vec::from_iter((0..cols).map(|col| cell(row * 5 + col))).join(spaced) + "\n";
        let form = if spaced.is_empty() { "chars" } else { "chars spaced" };
        let text = format!("read grid {rows} {cols} {form}; {change}; turn; print; flip; print in 1 1 rows cols");
        assert_agreement(&text, &String::from_iter((0..rows).map(row)))?;
    }

    /// Far past what the eager evaluator can count to, a power must still split as a sum does.
    #[test]
    fn huge_repeats_add_up(rows in side(), cols in side(), body in moves(), first in 0..1_i64 << 61, second in 0..20_i64) {
        assert_split(&format!("grid {rows} {cols}; def body {{ {body} }}"), first, second)?;
    }

    /// So must a loop that ends only because it skips cycles.
    #[test]
    fn huge_cycles_add_up(rows in 1..4, cols in 1..4, body in quiet(), first in 1_i64 << 40..1 << 61, second in 0..20_i64) {
        assert_split(&format!("grid {rows} {cols}; def body {{ {body} }}"), first, second)?;
    }
}

/// `first + second` passes of the `def body` in `start` are `first` and then `second`, one by one.
fn assert_split(start: &str, first: i64, second: i64) -> Result<(), TestCaseError> {
    let run = |loops: String| {
        let text = format!("{NAMES}; {start}; {loops}; print; print k; print table");
        printed(&Script::parse("property", &text).unwrap(), Evaluator::Lazy, "")
    };
    let split = run(format!("repeat {first} {{ body }}; for pass in 1..{second} {{ body }}"));
    prop_assert_eq!(run(format!("repeat {} {{ body }}", first + second)), split, "{}", start);
    Ok(())
}

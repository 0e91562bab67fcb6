//! Random scripts of expressions, assignments, loops and calls. Every loop ends, and some scripts fail.

use proptest::prelude::*;
use proptest::sample::select;

/// The names that every script may use.
pub const START: &str = "grid 3 4; var a = 1; var b = 2; var t = \"x\"; var g = grid 2 3; let n = 3";

fn one_of(choices: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(choices).prop_map(String::from)
}

fn expression() -> BoxedStrategy<String> {
    let usual = one_of(&[
        "a",
        "b",
        "n",
        "0",
        "1",
        "2",
        "-3",
        "7",
        "rows",
        "g.cols",
        "grid[1, 2]",
        "g[a % 6 + 1]",
        "(grid == g)",
        "(t == \"x\")",
        "(t != 7)",
        "(tally 2)",
        "(tally b in g)",
    ]);
    let risky = one_of(&[
        "t",
        "\"7\"",
        "\"yz\"",
        "9223372036854775807",
        "(-9223372036854775808)",
        "grid[a, b]",
        "g[b]",
    ]);
    let leaf = prop_oneof![60 => usual, 1 => risky];
    let nested = leaf.prop_recursive(3, 12, 4, |inner| {
        let signs = |signs: &'static [&'static str]| prop::collection::vec((select(signs), inner.clone()), 1..4);
        let joined = |(first, rest): (String, Vec<(&str, String)>)| {
            rest.into_iter().fold(first, |text, (sign, operand)| format!("{text} {sign} {operand}"))
        };
        let comparison = select(&["<", "<=", "==", "!=", ">", ">="][..]);
        prop_oneof![
            4 => (inner.clone(), signs(&["+", "-", "+", "-", "*", "% 5 +", "/ 2 -", "^ 2 +"])).prop_map(joined),
            3 => (inner.clone(), signs(&["and", "or", "and not", "or not"])).prop_map(joined),
            3 => (inner.clone(), comparison, inner.clone()).prop_map(|(left, sign, right)| format!("({left}) {sign} ({right})")),
            1 => (inner.clone(), select(&["/", "%", "^"][..]), inner.clone())
                .prop_map(|(left, sign, right)| format!("({left}) {sign} (({right}) % 3 * 2 + 1)")),
            1 => (select(&["-", "abs", "not "][..]), inner.clone()).prop_map(|(sign, value)| format!("{sign}({value})")),
            2 => (select(&["min", "max"][..]), prop::collection::vec(inner.clone(), 2..5))
                .prop_map(|(name, arguments)| format!("{name}({})", arguments.join(", "))),
            1 => (inner.clone(), inner).prop_map(|(row, col)| format!("inside({row}, {col})")),
        ]
        .prop_map(|text| format!("({text})"))
    });
    nested.boxed()
}

fn simple_statement() -> impl Strategy<Value = String> {
    let start = one_of(&[
        "a =",
        "b =",
        "a +=",
        "b -=",
        "grid[2, 1] =",
        "grid[b % 3 + 1, a % 3 + 1] +=",
        "grid[a % 12 + 1] -=",
        "g[1, b % 3 + 1] =",
        "g[a % 6 + 1] +=",
        "print a b",
        "print t",
        "shift left by",
        "turn by",
        "require -99 !=",
    ]);
    let whole = one_of(&[
        "turn",
        "flip h",
        "rotate border",
        "swap 1 1 2 2",
        "t = \"long\"",
        "t = a",
        "t = \"7\"",
        "print",
        "print g",
        "{ let old = grid; turn; grid[1] = 0; print old; if a % 2 { grid old } }",
        "{ var copy = g; copy[1] += 1; print copy[1] g[1]; if b % 2 { g = copy } }",
        "{ let kept = grid[3]; grid[3] = t; t = grid[3]; grid[3] = kept }",
        "{ read x, y; a = x; b += y }",
    ]);
    prop_oneof![3 => (start, expression()).prop_map(|(start, value)| format!("{start} ({value})")), 2 => whole]
}

/// `again(k)` stands for a call of the function that it is in.
pub fn statement() -> impl Strategy<Value = String> {
    simple_statement().prop_recursive(3, 16, 4, |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..4).prop_map(|statements| statements.join("\n"));
        let leave = select(&["break", "continue", "{ let own = g; if own[1] { break } }", "line { continue }"][..]);
        let pass = (body(), expression(), leave, body(), 0..3).prop_map(|(first, test, leave, rest, form)| {
            if form == 0 { first } else { format!("{first}\nif {test} {{ {leave} }}\n{rest}") }
        });
        let head = one_of(&[
            "repeat 3", "repeat (a % 3)", "repeat 18", "for i in 1..n", "for i in b % 4..-1 step -2",
            "for i in 1..2, j in i..a % 4", "for i in 2..1",
        ]);
        prop_oneof![
            4 => (head, pass.clone()).prop_map(|(head, pass)| format!("{head} {{ {pass} }}")),
            2 => (expression(), pass).prop_map(|(test, pass)| {
                format!("{{ var left = 3; while left > 0 and ({test} or 1) {{ left -= 1; {pass} }} }}")
            }),
            2 => (expression(), body()).prop_map(|(test, yes)| format!("if {test} {{ {yes} }}")),
            2 => (expression(), body(), expression(), body(), body()).prop_map(|(one, first, other, second, last)| {
                format!("if {one} {{ {first} }} else if {other} {{ {second} }} else {{ {last} }}")
            }),
            2 => (body(), expression(), expression()).prop_map(|(body, one, other)| {
                format!("{{ def f(n, m) {{ var b = m; {body}\nprint n b }}; f({one} % 4, {other}); f(2, n) }}")
            }),
            2 => (body(), body()).prop_map(|(before, after)| {
                format!(
                    "{{ def again(k, m) {{ }}
                       def f(k, m) {{ var own = g; own[1] = k; var a = a + k; {before}
                         def inner {{ for i in 1..k {{ again(k - 1, k); print i k m }} }}
                         inner; {after}\nprint a own[1] }}
                       f(2, 0) }}"
                )
            }),
            1 => expression().prop_map(|test| format!("if {test} == 7 {{ stop }}")),
        ]
    })
}

//! Random scripts of expressions, assignments, loops, calls and lists. Every loop ends, and some scripts fail.

use proptest::prelude::*;
use proptest::sample::select;

/// The names that every script may use.
pub const START: &str = "grid 3 4; var a = 1; var b = 2; var t = \"x\"; var g = grid 2 3; let n = 3
var xs, zs = [3, 1, 2], [[1], [2, 3]]
def bump(k) { a += 1; b = k % 4; xs.push(a % 5); zs[1] = [b]; shift left; return a }
def depth(k) {
  if k <= 0 { return 0 }
  repeat 2 { for i in [k, 0] { if i % 2 { return 1 + depth(k - 1) } } }
  return depth(k - 1) - k
}
def turned(picture) { var own = picture; with own { turn; if own[1] == 4 { return own } }; return own }
def odd(k) { if k % 7 { return k } }";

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
        "len(xs)",
        "xs[1]",
        "zs[2][1]",
        "bump(a)",
        "depth(n + a % 3)",
        "xs.contains(b)",
        "turned(g)[2]",
        "(grid == turned(turned(grid)))",
        "(xs < zs[2])",
        "len(lumps())",
        "(tally 0 in neighbours(2, 2, 8))",
    ]);
    let risky = one_of(&[
        "t",
        "\"7\"",
        "\"yz\"",
        "9223372036854775807",
        "(-9223372036854775808)",
        "grid[a, b]",
        "g[b]",
        "xs[a]",
        "xs.pop()",
        "zs[1].pop_first()",
        "odd(a)",
        "min(xs)",
        "grid[[a, 2]]",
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

/// Of numbers, and never a long one.
fn list() -> impl Strategy<Value = String> {
    let number = || expression().prop_map(|number| format!("{number} % 5"));
    let written = prop_oneof![
        3 => one_of(&["[x for x in xs if x > 2 and len(xs) < 9] + [1]", "zs[1]", "[a % 3, bump(1) % 3, a % 3]", "[len(xs), bump(0) % 2] + zs[1]"]),
        1 => one_of(&["[r * c for r, c in lump(2, 2, [0, 1, 6, 7])]", "[len(it) for it in lumps([0, 2])] + [0]", "[p[2] for p in places(0) + neighbours(1, 2)]"]),
        2 => (number(), number()).prop_map(|(one, other)| format!("[{one}, {other}]")),
        1 => (number(), expression()).prop_map(|(item, test)| format!("[i + j + {item} for i in 1..n, j in [i, 2] if {test}] + [4]")),
    ];
    written.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            (select(&["sorted", "reversed"][..]), inner.clone())
                .prop_map(|(name, list)| format!("{name}({list})")),
            (select(&["min", "max"][..]), inner.clone(), inner.clone())
                .prop_map(|(name, one, other)| format!("{name}({one}, {other})")),
            inner.prop_map(|list| format!("[sum({list}), max({list})]")),
        ]
    })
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
        "a, b = b, 7 %",
        "xs[1] += 0 * bump(1) + 9 %",
        "zs[2][1] = 9 %",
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
        "xs.push(xs.pop_first())",
        "{ var ys = xs; ys[1] = 8; ys.push(9); print ys xs }",
        "{ var all = [zs, g]; all[1][2].push(len(all[1])); all[2][1, 2] = 5; print all[1][2] zs[2]; print all[2] }",
        "zs[1], zs[2] = zs[2], zs[1]",
        "grid[1], g[2] = g[2], grid[1]",
        "fill 0 in (lump(1, 1) + neighbours(2, a % 3 + 1))",
        "print lumps()[1]",
        "print [cells(grid in row r) for r in 1..2]",
        "{ let kept = grid; grid [cells(g in row 2), [a, b, n]]; print; grid kept }",
        "with g { flip; grid[1] += 1; if a % 2 { shift left } }",
        "{ let p, q = reversed(zs); print p q }",
    ]);
    let of_list = one_of(&["xs =", "zs[1] =", "print", "print a", "zs[2] = [1] +"]);
    prop_oneof![
        6 => (start, expression()).prop_map(|(start, value)| format!("{start} ({value})")),
        5 => whole,
        2 => (of_list, list()).prop_map(|(start, list)| format!("{start} ({list})")),
    ]
}

pub fn statement() -> impl Strategy<Value = String> {
    simple_statement().prop_recursive(3, 16, 4, |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..4).prop_map(|statements| statements.join("\n"));
        let leave = select(&["break", "continue", "{ let own = g; if own[1] { break } }", "line { continue }"][..]);
        let pass = (body(), expression(), leave, body(), 0..3).prop_map(|(first, test, leave, rest, form)| {
            if form == 0 { first } else { format!("{first}\nif {test} {{ {leave} }}\n{rest}") }
        });
        let head = one_of(&[
            "repeat 3", "repeat (a % 3)", "repeat 18", "for i in 1..n", "for i in b % 4..-1 step -2",
            "for i in 1..2, j in i..a % 4", "for i in 2..1", "for i in zs[1]", "for i, j in neighbours(1, 1), k in [i, j]",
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
                    "{{ def f(k, m) {{ var own = g; own[1] = k; var a = a + k; {before}
                         def inner {{ for i in 1..k {{ f(k - 1, k); print i k m }} }}
                         inner; {after}\nprint a own[1] }}
                       f(2, 0) }}"
                )
            }),
            1 => expression().prop_map(|test| format!("if {test} == 7 {{ stop }}")),
        ]
    })
}

//! Lists, recursion and places at sizes where a copy too many, or a frame of the stack for each level, would show.

mod common;

use gridspin::{Options, Script};

/// What `script` prints, or the code of its error. It runs on a test's own thread, which has a small stack.
fn outcome(script: &str) -> String {
    let mut output = Vec::new();
    match Script::parse("test.spin", script).and_then(|script| script.run(Options::default(), &mut output)) {
        Ok(_) => String::from_utf8(output).unwrap().trim_end().to_owned(),
        Err(error) => error.report().lines().next().unwrap().to_owned(),
    }
}

#[test]
fn recursion_takes_no_stack() {
    let down = |body: &str, depth: u32| {
        outcome(&format!("grid 1 2; def down(n) {{ if n == 0 {{ return 0 }}; {body} }}; print down({depth})"))
    };
    assert_eq!(down("return down(n - 1) + 1", 1_000_000), "1000000");
    assert_eq!(down("return down(n - 1) + 1", 1_000_001), "gridspin::limit::recursion");
    assert_eq!(down("repeat 2 { repeat 3 { return down(n - 1) + 1 } }", 100_000), "100000");
    assert_eq!(down("repeat 2 { down(n - 1); line { }; break }; return n", 100_000), "100000");
    let leaving = "var k = 0; repeat 9 { k += 1; if k == 1 { continue }; k += down(n - 1); break }; repeat 0 { k = 0 }; repeat 2 { k += 1 }; return k";
    assert_eq!(down(leaving, 1000), "4000");
    for block in [
        "inverse { turn by (4 * down(n - 1)) }",
        "var g = grid; with g { down(n - 1) }",
        "line { down(n - 1) }",
    ] {
        assert_eq!(down(&format!("{block}; return n"), 200), "200", "{block}");
        assert_eq!(down(&format!("{block}; return n"), 10_000), "gridspin::limit::depth", "{block}");
    }
}

#[test]
fn deep_lists_are_compared_printed_and_dropped() {
    let script = "var a, b = [1], [1]; for i in 1..300_000 { a, b = [a], [b] }
        print (a == b) (a < [b]) len(sorted([a, b])) a; assert a == [2]";
    assert_eq!(outcome(script), "gridspin::run::assertion");
    assert_eq!(outcome(script.split("; assert").next().unwrap()), "1 1 2 1");
}

#[test]
fn parts_that_are_shared_are_compared_once() {
    let script = "var a, b, c = [1], [1], [2]; for i in 1..200 { a, b, c = [a, a], [b, b], [b, c] }
        print (a == b) (a < c) (c < b) [c, b].contains(a) (sorted([c, a]) == [b, c])";
    assert_eq!(outcome(script), "1 1 0 1 1");
}

#[test]
fn adding_to_an_item_changes_no_copy_of_it() {
    let script = "var xs = [[1], [2]]; let old = xs; xs[1] += xs[1]; xs[2] += xs; print [old, xs] as list";
    assert_eq!(outcome(script).replace(' ', ""), "[[[1],[2]],[[1,1],[2,[1,1],[2]]]]");
}

/// Each of these would take hours if a change copied its list.
#[test]
fn a_list_that_has_been_looked_at_is_still_changed_in_place() {
    let looks = [
        "size(xs[1])",
        "if xs[1] == [] or len(xs[1]) < 0 { stop }",
        "{ let row = xs[1]; require row != [0, 0] }",
        "for row in [xs[1]] { break }",
        "require [len(row) for row in xs] != []",
        "for row, k in [[xs[1], 1]] { }",
        "xs[1][len(xs[1])] += size(max(xs))",
        "xs += [0]; xs.pop()",
        "xs[1] += [0]; xs[1].pop()",
        "if i % 8 == 0 { repeat 16 { xs[1][1] += 1 } }",
        "assert len([xs, 1]) == 2",
        "def last(k) { if k == 0 { return 0 }; let own = xs; return last(k - 1) }; last(2)",
    ];
    for look in looks {
        let script = format!(
            "def size(list) {{ for it in [list] {{ return len(it) }} }}
             var xs = [[1]]; for i in 1..200_000 {{ xs[1].push(i); {look} }}; print len(xs[1])"
        );
        assert_eq!(outcome(&script), "200001", "{look}");
    }
}

/// The search for a cycle must neither copy a large list for a short `repeat`, nor walk a deep one in each pass.
#[test]
fn repeat_stays_linear_around_lists() {
    assert_eq!(outcome("var q = []; for i in 1..30_000 { repeat 20 { q.push(i) } }; print len(q)"), "600000");
    assert_eq!(outcome("var path = []; repeat 300_000 { path = [1, path] }; print len(path)"), "2");
    assert_eq!(
        outcome(
            "var a = [[1], [], [[2]]]; repeat (10^18) { a.push(a.pop_first()); a[1] += [] }; print a as list"
        ),
        "[[],[[2]],[1]]"
    );
}

#[test]
fn a_long_queue_and_a_large_lump_take_linear_time() {
    let queue =
        "var q, total = [i for i in 1..1_000_000], 0; while q != [] { total += q.pop_first() }; print total";
    assert_eq!(outcome(queue), "500000500000");
    let lumps =
        "grid 1000 1000 fill 0; for r in 2..1000 step 2 { fill 1 in r (1 + r / 2 % 2) r (999 + r / 2 % 2) }
        grid[1000, 1] = 2; print len(lump(1, 1)) sum([len(lump(1000, 1)) for i in 1..10_000])";
    assert_eq!(outcome(lumps), "500500 10000");
}

#[cfg(target_os = "linux")]
#[test]
fn what_grows_for_ever_is_a_clear_error_with_or_without_a_cap_on_memory() {
    common::gridspin(&["-e", "var xs = [1]; while true { xs = xs + xs }"], "")
        .fails(1, "gridspin::limit::lists");
    for script in [
        "var xs = [1]; while true { xs += xs }",
        "var xs = []; while true { xs = [xs, xs] }",
        "def f(xs) { f(xs + [1]) }; f([])",
        "grid 300 300; def f { let old = grid; grid[1] += 1; f }; f",
    ] {
        let line = "ulimit -v 300000 && exec \"$0\" -e \"$1\"";
        let done =
            std::process::Command::new("sh").args(["-c", line, common::BINARY, script]).output().unwrap();
        let errors = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(1) && errors.contains("not enough memory"), "{script}: {errors}");
    }
}

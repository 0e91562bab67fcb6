//! Any bytes as a problem's input, after two that choose the script and where reads end.
#![no_main]

use std::io::{self, Read};

use gridspin::Evaluator::{Eager, Lazy};
use gridspin::internals::fuzzing::{ConfinedScript, fold};
use gridspin::internals::{Caching, Kernel};
use gridspin_fuzz::ScriptResult;

const SCRIPTS: [&str; 16] = [
    include_str!("../../../scripts/problems/16927.spin"),
    include_str!("../../../scripts/problems/17276.spin"),
    include_str!("../../../scripts/problems/17406.spin"),
    include_str!("../../../scripts/problems/17470.spin"),
    include_str!("../../../scripts/problems/20327.spin"),
    "read n m; read grid n m chars \"#.01가\"; turn",
    // These print as they go, so that what was read shows even though the input runs out.
    "repeat 1000 { read n; read grid 1 3; print n; print }",
    "grid 2 4; repeat 100 { read moves 200 { flip; flip h; turn; turn ccw; quad; quad ccw; transpose }; print }",
    include_str!("../../../scripts/problems/aoc-2016-08-1.spin"),
    include_str!("../../../scripts/problems/cf-222b.spin"),
    include_str!("../../../scripts/problems/lc-1861.spin"),
    include_str!("../../../scripts/problems/programmers-77485.spin"),
    "repeat 9 { read grid 1..9, 1..9 in -9..99 distinct; print; read grid 1..9 square as list; print }",
    "repeat 9 { read grid 1..9, 1..9 chars \"a가\"; print; read grid 2, 1..9 chars spaced; print }",
    "repeat 9 { read moves 1..99 as chars { \"R'\": print 1; \"R\": print 2; \"가{n}\", n in 0..9: print n } }",
    "repeat 9 { read moves 0..9 as list { \"A b\": print 1; \"[{x},{y}]\": print x y }; read moves 2 as list { print 2 } }",
];

thread_local! {
    static PARSED: [ConfinedScript; SCRIPTS.len()] = SCRIPTS.map(|text| ConfinedScript::parse(text, Caching::On).unwrap());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[script, seed, ref text @ ..] = data else { return };
    PARSED.with(|scripts| check_reading(&scripts[usize::from(script) % scripts.len()], text, seed));

    let symmetries: Vec<u8> = noise(seed).take(1 + usize::from(script) % 9).collect();
    let [vector, portable] = [Kernel::Vector, Kernel::Portable].map(|kernel| fold(text, &symmetries, kernel));
    assert_eq!(vector, portable, "vector against portable");
});

fn check_reading(script: &ConfinedScript, text: &[u8], seed: u8) {
    let Some(whole) = ScriptResult::of(script, Lazy, text) else { return };
    let lengths = noise(seed).map(|length| 1 + usize::from(length % seed.max(1)));
    let split = ScriptResult::of(script, Lazy, Pieces { text, lengths });
    // No fast path ever has enough at hand when the bytes come one by one.
    let plain = ScriptResult::of(script, Eager, Pieces { text, lengths: std::iter::repeat(1) });
    for other in [split, plain].into_iter().flatten() {
        assert_eq!(whole.result(), other.result(), "whole against split");
        assert_eq!(places(&whole), places(&other), "whole against split");
    }
}

/// The `LINE:COLUMN` of each place in the input that the messages point at.
fn places(run: &ScriptResult) -> Vec<String> {
    let reports: String = run.messages.iter().map(|message| message.report()).collect();
    reports.lines().filter_map(|line| Some(line.split_once("─[input:")?.1.to_owned())).collect()
}

/// Every byte in some order, over and over.
fn noise(seed: u8) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(seed), |last| Some(last.wrapping_mul(109).wrapping_add(89)))
}

/// A reader that gives `text` as a pipe might: at most the next of `lengths` at a time.
struct Pieces<'a, L> {
    text: &'a [u8],
    lengths: L,
}

impl<L: Iterator<Item = usize>> Read for Pieces<'_, L> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.lengths.next().unwrap_or(usize::MAX).min(buffer.len());
        self.text.read(&mut buffer[..length])
    }
}

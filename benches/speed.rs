//! Each fast path beside its plain twin, so that one run gives their ratio: `cargo bench`.

use divan::Bencher;
use divan::counter::BytesCount;
use gridspin::internals::{self, Caching, Kernel};
use gridspin::{Evaluator, Options, Script};

const EVALUATORS: [Evaluator; 2] = [Evaluator::Lazy, Evaluator::Eager];

fn main() {
    divan::main();
}

fn run(bencher: Bencher<'_, '_>, evaluator: Evaluator, text: &str, input: &str) {
    let script = Script::parse("benchmark", text).unwrap();
    let options = || Options::default().evaluator(evaluator).input(input.as_bytes());
    bencher.bench_local(|| script.run(options(), &mut std::io::sink()).unwrap());
}

/// Codes from 1 to 6 with no pattern that a branch predictor could learn.
fn codes(count: u64) -> impl Iterator<Item = usize> {
    (0..count).map(|index| {
        (index.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(index) >> 32) as usize % 6 + 1
    })
}

fn spaced_codes(count: u64) -> String {
    codes(count).map(|code| format!("{code} ")).collect()
}

#[divan::bench(args = EVALUATORS, max_time = 2)]
fn read_2000_moves(bencher: Bencher<'_, '_>, evaluator: Evaluator) {
    let text = "grid 100 100; read moves 2000 { flip; flip h; turn; turn ccw; quad; quad ccw }";
    run(bencher, evaluator, text, &spaced_codes(2000));
}

#[divan::bench(args = EVALUATORS, max_time = 2)]
fn small_moves_between_whole_ones(bencher: Bencher<'_, '_>, evaluator: Evaluator) {
    run(bencher, evaluator, "grid 300 300; for i in 1..100 { turn; quad; rotate (50 + i) (200 - i) 10 }", "");
}

#[divan::bench(args = EVALUATORS, max_time = 2)]
fn block_moves(bencher: Bencher<'_, '_>, evaluator: Evaluator) {
    run(
        bencher,
        evaluator,
        "grid 128 128; for i in 1..500 { turn each (2^(i % 7)); flip h blocks (2^(i % 5)) }",
        "",
    );
}

#[divan::bench(args = EVALUATORS, max_time = 2)]
fn repeat_1000(bencher: Bencher<'_, '_>, evaluator: Evaluator) {
    run(bencher, evaluator, "grid 100 100; repeat 1000 { rotate 40 40 30; turn; shift right in row 7 }", "");
}

#[divan::bench(args = EVALUATORS, max_time = 2)]
fn shortest_of_12(bencher: Bencher<'_, '_>, evaluator: Evaluator) {
    let text = "grid 3 3; let goal = grid; turn
        shortest to goal { for r in 1..2, c in 1..2 { turn in r c (r + 1) (c + 1) } }";
    run(bencher, evaluator, text, "");
}

#[divan::bench(args = EVALUATORS, max_time = 2)]
fn search_of_7(bencher: Bencher<'_, '_>, evaluator: Evaluator) {
    let text = "grid 50 50 random 1..100; permute-min { for i in 1..7 { rotate (20 + i) (30 - i) 16 } }";
    run(bencher, evaluator, text, "");
}

#[divan::bench(args = [Kernel::Vector, Kernel::Portable])]
fn fold_codes(bencher: Bencher<'_, '_>, kernel: Kernel) {
    let text = spaced_codes(65_536);
    bencher
        .counter(BytesCount::of_str(&text))
        .bench(|| internals::fold_codes(text.as_bytes(), kernel).unwrap());
}

#[divan::bench(args = [Caching::On, Caching::Off])]
fn parse_20000_lines(bencher: Bencher<'_, '_>, caching: Caching) {
    let line = |(index, code): (usize, usize)| format!("rotate {index} {code} 1\nturn by {code}\n");
    let text: String = codes(10_000).enumerate().map(line).collect();
    bencher.counter(BytesCount::of_str(&text)).bench(|| internals::count_statements(&text, caching).unwrap());
}

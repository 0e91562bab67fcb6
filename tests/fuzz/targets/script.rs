//! Any text as a script. What follows a zero byte is its input.
#![no_main]

use std::collections::HashSet;

use gridspin::Evaluator::{Eager, Lazy};
use gridspin::internals::fuzzing::ConfinedScript;
use gridspin_fuzz::{Run, checked_report, gist};

const GRAMMAR: &str = include_str!("../../../grammar/gridspin.pest");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let data = String::from_utf8_lossy(data);
    let (text, input) = data.split_once('\0').unwrap_or((&data, ""));
    match ConfinedScript::parse(text) {
        Ok(script) => check_runs(&script, text, input.as_bytes()),
        Err(errors) => {
            for error in &errors {
                let report = checked_report(error);
                let shown = rule_names().find(|name| report.contains(name) && !text.contains(name));
                assert_eq!(shown, None, "a rule's name:\n{report}");
            }
            if let Some(uncached) = uncached(text) {
                let fresh = ConfinedScript::parse(&uncached).err().unwrap_or_default();
                assert_eq!(Vec::from_iter(errors.iter().map(gist)), Vec::from_iter(fresh.iter().map(gist)));
            }
        }
    }
});

fn check_runs(script: &ConfinedScript, text: &str, input: &[u8]) {
    let Some(lazy) = Run::of(script, Lazy, input) else { return };
    if let Some(eager) = Run::of(script, Eager, input) {
        assert_eq!(lazy.result(), eager.result(), "lazy against eager");
    }
    if let Some(uncached) = uncached(text) {
        let script = ConfinedScript::parse(&uncached).expect("it parses without the cache too");
        if let Some(fresh) = Run::of(&script, Lazy, input) {
            assert_eq!(lazy.result(), fresh.result(), "cached against uncached");
        }
    }
}

/// If a line comes twice, the same script with its lines too long for the parser's cache.
fn uncached(text: &str) -> Option<String> {
    let mut seen = HashSet::new();
    let repeats = !text.lines().filter(|line| !line.is_empty()).all(|line| seen.insert(line));
    repeats.then(|| text.split_inclusive('\n').map(|line| format!("{:64}{line}", "")).collect())
}

/// Those with an underscore. The others are words that a message may well use.
fn rule_names() -> impl Iterator<Item = &'static str> {
    let first_words = GRAMMAR.lines().filter_map(|line| line.split(' ').next());
    first_words.filter(|word| word.contains('_'))
}

//! Any text as a script. What follows a zero byte is its input.
#![no_main]

use gridspin::Evaluator::{Eager, Lazy};
use gridspin::internals::Caching;
use gridspin::internals::fuzzing::ConfinedScript;
use gridspin_fuzz::{ScriptResult, checked_report, gist};

const GRAMMAR: &str = include_str!("../../../grammar/gridspin.pest");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let data = String::from_utf8_lossy(data);
    let (text, input) = data.split_once('\0').unwrap_or((&data, ""));
    match ConfinedScript::parse(text, Caching::On) {
        Ok(script) => check_runs(&script, text, input.as_bytes()),
        Err(errors) => {
            for error in &errors {
                let report = checked_report(error);
                let shown = rule_names().find(|name| report.contains(name) && !text.contains(name));
                assert_eq!(shown, None, "a rule's name:\n{report}");
            }
            let fresh = ConfinedScript::parse(text, Caching::Off).err().unwrap_or_default();
            assert_eq!(Vec::from_iter(errors.iter().map(gist)), Vec::from_iter(fresh.iter().map(gist)));
        }
    }
});

fn check_runs(script: &ConfinedScript, text: &str, input: &[u8]) {
    let Some(lazy) = ScriptResult::of(script, Lazy, input) else { return };
    if let Some(eager) = ScriptResult::of(script, Eager, input) {
        assert_eq!(lazy.result(), eager.result(), "lazy against eager");
    }
    let uncached = ConfinedScript::parse(text, Caching::Off).expect("it parses without the cache too");
    if let Some(fresh) = ScriptResult::of(&uncached, Lazy, input) {
        assert_eq!(lazy.result(), fresh.result(), "cached against uncached");
    }
}

/// Those with an underscore. The others are words that a message may well use.
fn rule_names() -> impl Iterator<Item = &'static str> {
    let first_words = GRAMMAR.lines().filter_map(|line| line.split(' ').next());
    first_words.filter(|word| word.contains('_'))
}

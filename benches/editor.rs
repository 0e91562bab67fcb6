//! How long `gridspin lsp` takes to answer on a script of 5,000 lines: `cargo bench --bench editor`.
//! `GRIDSPIN` names another binary to time.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/editor.rs"]
mod editor;

use std::process::Command;

use divan::Bencher;
use editor::{Editor, range};
use serde_json::json;

const REQUESTS: [&str; 9] = [
    "completion",
    "signatureHelp",
    "hover",
    "definition",
    "rename",
    "codeAction",
    "formatting",
    "semanticTokens/full",
    "inlayHint",
];

fn main() {
    divan::main();
}

/// Few of its lines are alike, so the line cache is of little help.
fn script() -> String {
    let ten_lines = |i: usize| {
        let (row, col) = (i % 17 + 2, i % 13 + 2);
        format!(
            "# Part {i}\nlet n{i} = {i} % 7 + 1\ndef part{i}(k) {{\n  shift right by k in row {row}\n  flip vertical in 1 1 (k + 1) {col}\n}}\n\
             if n{i} > 3 {{ part{i}(n{i}) }}\nrotate {row} {col} 1\nturn\nrotate rings by n{i}\n"
        )
    };
    (0..500).map(ten_lines).fold("grid 20 24\n".to_owned(), |text, lines| text + &lines)
}

fn editor(text: &str) -> Editor {
    let binary = std::env::var_os("GRIDSPIN").unwrap_or(env!("CARGO_BIN_EXE_gridspin").into());
    Editor::start(Command::new(binary).arg("lsp"), json!({}), text)
}

/// From a key to the errors.
#[divan::bench(sample_count = 20)]
fn diagnostics(bencher: Bencher<'_, '_>) {
    let (text, mut editor) = (script() + "rotat", editor(""));
    bencher.bench_local(|| editor.change(&text));
}

/// On the last line, once the errors are known.
#[divan::bench(args = REQUESTS, sample_count = 20)]
fn request(bencher: Bencher<'_, '_>, method: &str) {
    let text = script() + if method == "codeAction" { "rotat" } else { "" };
    let at = if matches!(method, "definition" | "rename" | "completion") { (5000, 18) } else { (5000, 7) };
    let more = json!({ "newName": "steps", "range": range((4950, 0), (5001, 0)), "context": { "diagnostics": [], "triggerKind": 1 } });
    let mut editor = editor("");
    editor.change(&text);
    bencher.bench_local(|| assert!(!editor.ask(method, at, more.clone()).unwrap().is_null()));
}

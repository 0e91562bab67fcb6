//! The examples in the README and the manual are true.

mod common;

use std::fs;
use std::path::Path;

use gridspin::{Options, Script};

/// A fenced block of some page.
struct Block {
    page: String,
    kind: String,
    text: String,
}

fn blocks() -> Vec<Block> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut blocks = Vec::new();
    for path in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let page = path.file_name().unwrap().to_str().unwrap();
        for fenced in fs::read_to_string(&path).unwrap().split("\n```").skip(1).step_by(2) {
            let (kind, text) = fenced.split_once('\n').unwrap_or((fenced, ""));
            blocks.push(Block { page: page.to_owned(), kind: kind.to_owned(), text: format!("{text}\n") });
        }
    }
    blocks
}

fn of_kind(kind: &str) -> Vec<Block> {
    let found: Vec<Block> = blocks().into_iter().filter(|block| block.kind == kind).collect();
    assert!(!found.is_empty(), "there is no `{kind}` block");
    found
}

fn parsed(text: &str) -> Script {
    Script::parse("example", text).unwrap_or_else(|error| panic!("{}", error.report()))
}

fn printed(text: &str, input: &str) -> String {
    let mut output = Vec::new();
    let outcome = parsed(text).run(Options::default().input(input.as_bytes()), &mut output);
    outcome.unwrap_or_else(|error| panic!("{}", error.report()));
    String::from_utf8(output).unwrap()
}

/// A `spin` block parses. With an `output` after it, and perhaps an `input` between, it prints that.
#[test]
fn scripts_print_their_output() {
    let (blocks, mut compared) = (blocks(), 0);
    for (index, script) in blocks.iter().enumerate().filter(|(_, block)| block.kind == "spin") {
        let (input, output) = match &blocks[index + 1..] {
            [input, output, ..] if input.kind == "input" => (input.text.as_str(), Some(output)),
            rest => ("", rest.first()),
        };
        parsed(&script.text);
        if let Some(output) = output.filter(|output| output.kind == "output") {
            assert_eq!(printed(&script.text, input), output.text, "in {}:\n{}", script.page, script.text);
            compared += 1;
        }
    }
    assert_eq!(compared, of_kind("output").len());
}

/// A `picture` is a move, a blank line, and two grids on either side of an arrow.
#[test]
fn pictures_show_what_their_move_does() {
    for Block { text, .. } in of_kind("picture") {
        let (statement, grids) = text.split_once("\n\n").unwrap();
        let arrow = grids.lines().find_map(|line| line.find("->")).unwrap();
        let side = |part: fn(&str, usize) -> &str| {
            grids.lines().map(|line| part(line, arrow)).collect::<Vec<_>>().join(";")
        };
        let before = side(|line, arrow| line.get(..arrow).unwrap_or(line));
        let after = side(|line, arrow| line.get(arrow + 2..).unwrap_or(""));
        let moved = printed(&format!("grid {{ {before} }}; {statement}"), "");
        assert_eq!(moved, printed(&format!("grid {{ {after} }}"), ""), "{statement}");
    }
}

/// A `console` block is commands after `$ `, each with what it writes to both streams.
#[cfg(unix)]
#[test]
fn commands_show_what_they_write() {
    let folder = Path::new(common::BINARY).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    for Block { page, text, .. } in of_kind("console") {
        for session in format!("\n{}", text.trim_end()).split("\n$ ").skip(1) {
            let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-c", &format!("{command} 2>&1")])
                .env("PATH", &path)
                .current_dir(env!("CARGO_MANIFEST_DIR"));
            let written = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert_eq!(written.trim_end(), expected, "in {page}: {command}");
        }
    }
}

#[test]
fn the_reserved_words_are_those_of_the_grammar() {
    let rule = include_str!("../grammar/gridspin.pest")
        .split_once("\nreserved = ")
        .unwrap()
        .1
        .split_once("edge")
        .unwrap()
        .0;
    let mut in_grammar: Vec<&str> = rule.split('"').skip(1).step_by(2).collect();
    in_grammar.sort_unstable();
    assert_eq!(of_kind("reserved")[0].text.split_whitespace().collect::<Vec<_>>(), in_grammar);
    for word in in_grammar {
        let error = Script::parse("example", &format!("let {word} = 1")).unwrap_err();
        assert!(error.to_string().contains("reserved"), "{word}: {error}");
    }
}

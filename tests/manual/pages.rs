//! The pages, and their fenced blocks.

use std::fs;
use std::path::{Path, PathBuf};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Block {
    pub page: String,
    pub kind: String,
    /// The name of the file that it is, if it is one.
    pub file: Option<String>,
    pub text: String,
}

/// Each page's path and text.
pub fn pages() -> Vec<(PathBuf, String)> {
    let manual = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    (manual.chain([Path::new(ROOT).join("README.md")]))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

pub fn blocks() -> Vec<Block> {
    let mut blocks = Vec::new();
    for (path, text) in pages() {
        for fenced in text.split("\n```").skip(1).step_by(2) {
            let (head, text) = fenced.split_once('\n').unwrap_or((fenced, ""));
            let (kind, file) = head.split_once(' ').map_or((head, None), |(kind, file)| (kind, Some(file)));
            blocks.push(Block {
                page: path.file_name().unwrap().to_str().unwrap().to_owned(),
                kind: kind.to_owned(),
                file: file.map(str::to_owned),
                text: format!("{text}\n"),
            });
        }
    }
    blocks
}

pub fn of_kind(kind: &str) -> Vec<Block> {
    let found: Vec<Block> = blocks().into_iter().filter(|block| block.kind == kind).collect();
    assert!(!found.is_empty(), "there is no `{kind}` block");
    found
}

#[test]
fn no_block_escapes_the_tests() {
    let known =
        ["spin", "input", "output", "picture", "console", "repl", "sh", "rust", "reserved", "diagram"];
    for Block { page, kind, file, text } in blocks() {
        assert!(known.contains(&kind.as_str()) || file.is_some(), "nothing runs this, in {page}:\n{text}");
    }
}

#[test]
fn quoted_source_is_in_a_file_that_the_page_names() {
    let read = |path: &str| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    for Block { page, text, .. } in of_kind("rust").into_iter().filter(|block| block.file.is_none()) {
        let prose = read(&format!("docs/{page}"));
        let mut files = prose.split('`').filter(|word| word.starts_with("src/") && word.ends_with(".rs"));
        assert!(files.any(|file| unindented(&read(file)).contains(&unindented(&text))), "in {page}:\n{text}");
    }
}

#[test]
fn ci_runs_the_cargo_commands() {
    let script = fs::read_to_string(Path::new(ROOT).join(".ci/run")).unwrap();
    for Block { page, text, .. } in of_kind("sh") {
        for command in text.lines().filter_map(|line| line.split(" #").next()).map(str::trim) {
            assert!(script.lines().any(|line| line == command), ".ci/run lacks `{command}` of {page}");
        }
    }
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    for (path, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let contents = fs::read(&target).unwrap_or_else(|_| panic!("`{link}` in {}", path.display()));
            let is_its_heading = |line: &str| {
                let kept = line.to_lowercase().replace(['#', '`', '?', ','], "");
                line.starts_with('#') && kept.trim().replace(' ', "-") == anchor
            };
            let is_found =
                anchor.is_empty() || String::from_utf8_lossy(&contents).lines().any(is_its_heading);
            assert!(is_found, "`{link}` in {}", path.display());
        }
    }
}

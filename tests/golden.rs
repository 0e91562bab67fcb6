//! A snapshot of every script in `scripts/` and `tests/scripts/`. Adding a test is adding a file.
//!
//! `NAME.in`, if there is one, is piped in. A first line such as `# gridspin check {}` replaces the
//! usual command, with `{}` for the script.

mod common;

use std::fs;
use std::path::Path;

use common::gridspin_in;

fn check(script: &Path) {
    let (folder, name) = (script.parent().unwrap(), script.file_name().unwrap().to_str().unwrap());
    let text = fs::read_to_string(script).unwrap();
    let command = text.lines().next().and_then(|line| line.strip_prefix("# gridspin ")).unwrap_or("run {}");
    let mut arguments: Vec<&str> =
        command.split(' ').map(|word| if word == "{}" { name } else { word }).collect();
    let input = fs::read(script.with_extension("in")).unwrap_or_default();

    let ran = gridspin_in(folder, &arguments, input.clone());
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("golden", ran);
    });

    // The plain evaluator must agree, wherever it could finish.
    let is_beyond_it = text.contains("10^18") || ["big-search.spin", "loopover.spin"].contains(&name);
    if matches!(arguments[0], "run" | "solve") && !is_beyond_it {
        arguments.push("--eager");
        let eager = gridspin_in(folder, &arguments, input);
        assert_eq!((eager.status, eager.output), (ran.status, ran.output), "{name} with --eager");
    }
}

#[test]
fn examples() {
    insta::glob!("../scripts", "*.spin", |script| {
        if !script.parent().unwrap().ends_with("problems") {
            check(script);
        }
    });
}

#[test]
fn test_scripts() {
    insta::glob!("scripts/**/*.spin", check);
}

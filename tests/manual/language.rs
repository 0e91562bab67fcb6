//! Examples of the language, run in this process.

use gridspin::{Options, Script};

use crate::pages::{Block, blocks, of_kind};

fn parsed(text: &str) -> Script {
    Script::parse("example", text).unwrap_or_else(|error| panic!("{}", error.report()))
}

fn printed(text: &str, input: &str) -> String {
    let mut output = Vec::new();
    let outcome = parsed(text).run(Options::default().input(input.as_bytes()), &mut output);
    outcome.unwrap_or_else(|error| panic!("{}", error.report()));
    String::from_utf8(output).unwrap()
}

#[test]
fn scripts_print_their_output() {
    let blocks = blocks();
    for (index, script) in blocks.iter().enumerate().filter(|(_, block)| block.kind == "spin") {
        let (input, output) = match &blocks[index + 1..] {
            [input, output, ..] if input.kind == "input" => (input.text.as_str(), Some(output)),
            rest => ("", rest.first()),
        };
        let output = output.filter(|output| output.kind == "output").map(|output| output.text.clone());
        assert_eq!(Some(printed(&script.text, input)), output, "in {}:\n{}", script.page, script.text);
    }
    assert_eq!(of_kind("spin").len(), of_kind("output").len());
}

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

#[test]
fn the_reserved_words_are_those_of_the_grammar() {
    let rule = include_str!("../../grammar/gridspin.pest")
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

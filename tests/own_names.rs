//! No word is reserved beyond the closed list, so a script's own number of any other keeps its meaning.
//! So does its `def`, unless a call of that would read as a statement.

mod common;

use common::gridspin;

/// Every keyword in the grammar that is not reserved, and the parts of hyphenated ones.
fn free_words() -> Vec<&'static str> {
    let grammar = include_str!("../grammar/gridspin.pest");
    let (before, rest) = grammar.split_once("\nreserved = ").unwrap();
    let (reserved, after) = rest.split_once("\n}").unwrap();
    let keywords = |text: &'static str| {
        text.split("^\"").skip(1).flat_map(|rest| rest.split('"').next().unwrap().split('-'))
    };
    let mut words: Vec<&str> = keywords(before).chain(keywords(after)).collect();
    words.retain(|word| {
        word.starts_with(char::is_alphabetic) && !keywords(reserved).any(|other| other == *word)
    });
    // The built-in functions are no part of the grammar. These are the ones that are not reserved.
    words.extend("cells code diff inside len lump lumps neighbours places random reversed sorted".split(' '));
    words.extend(["true", "false", "push", "pop", "pop_first", "contains"]);
    words.sort_unstable();
    words.dedup();
    assert!(
        ["swap", "while", "stop", "var", "diff", "as"].iter().all(|word| words.contains(word)),
        "{words:?}"
    );
    words
}

/// The words that are not reserved, but that no `def` can have.
const STATEMENTS: [&str; 10] =
    ["break", "continue", "crop", "cycle", "paste", "stop", "swap", "tilt", "trim", "write"];

/// Runs `script` once for each free word, in a block of its own with the word in place of `WORD`.
fn assert_prints_for_each_word(script: &str, expected: &str) {
    let mut words = free_words();
    words.retain(|word| !script.contains("def WORD") || !STATEMENTS.contains(word));
    let blocks: String = words
        .iter()
        .map(|word| format!("{{ print \"{word}\"\n{}\n}}\n", script.replace("WORD", word)))
        .collect();
    let wanted: String = words.iter().map(|word| format!("{word}\n{expected}")).collect();
    assert_eq!(gridspin(&["run", "-"], blocks).quietly(), wanted);
}

#[test]
fn a_def_named_as_a_statement_must_be_renamed() {
    for word in STATEMENTS.into_iter().chain(["Swap"]) {
        let ran = gridspin(&["check", "-"], format!("def {word}(a, b) {{ print a b }}\n{word}(1, 2)\n"));
        let said = ran.to_string();
        assert!(ran.status == Some(1) && said.matches("gridspin::").count() == 1, "{said}");
        assert!(said.contains(&format!("rename the `def` and its calls, to `my_{word}`")), "{said}");
    }
}

#[test]
fn a_def_may_have_any_other_free_word() {
    assert_prints_for_each_word("def WORD { print 1 }\nrepeat 2 { WORD }\nWORD; WORD()", "1\n1\n1\n1\n");
    assert_prints_for_each_word("def WORD(a) { print (a + 1) }\nWORD(1)\nWORD (2)", "2\n3\n");
    assert_prints_for_each_word("def WORD(a, b) { print b a }\nWORD(1, 2)", "2 1\n");
}

#[test]
fn a_named_number_wins_over_the_word_where_numbers_fit() {
    let script = "let WORD = 2; let other = 1
        grid WORD WORD
        print WORD; print WORD other; print other WORD other; print WORD (other) (WORD - other)
        for n in WORD..WORD { print n }
        if WORD { shift left by WORD in other other WORD WORD }
        fill WORD in other WORD other WORD
        print sum in WORD other WORD WORD
        assert cell WORD WORD == WORD * WORD";
    assert_prints_for_each_word(script, "2\n2 1\n1 2 1\n2 1 1\n2\n7\n");
}

#[test]
fn a_variable_or_a_grid_may_have_such_a_name_too() {
    assert_prints_for_each_word("var WORD = 1; WORD += 2; WORD = WORD * 2; print WORD", "6\n");
    assert_prints_for_each_word(
        "var WORD = grid 1 2; WORD[1] = 5; print WORD; print WORD.cols WORD[1]",
        "5 2\n2 5\n",
    );
}

//! Effects are complete, and the grammar, the table of commands and the manual agree on the moves.

use super::{Caching, Errors, Names, Start, compile};
use crate::base::monitor::Monitor;
use crate::base::source::Source;
use crate::ir::{Effects, Form, Program, ShortMove};
use crate::moves::Kind;
use crate::syntax::commands::{COMMANDS, command};

fn parsed(text: &str, names: &mut Names) -> Result<Program, Errors> {
    compile(&Source::new("script", text), Start::default(), names, Caching::On, &Monitor::default())
}

#[test]
fn effects_reach_a_statement_from_its_conditions_bounds_arguments_and_calls() {
    let last_effects =
        |text: &str| parsed(text, &mut Names::default()).unwrap().body.statements.pop().unwrap().effects();
    let measuring_move = Effects::MOVES | Effects::MEASURES;
    assert_eq!(last_effects("if 0 { } else if rows { turn }"), measuring_move);
    assert_eq!(last_effects("for i in 1..cols { turn }"), measuring_move);
    assert_eq!(last_effects("def f(n) { turn by n }; { f(rows) }"), measuring_move);
    assert_eq!(last_effects("def f { fill 0 }; repeat 2 { if 1 { f } }"), Effects::OVERWRITES);
    assert_eq!(last_effects("def unused { print rows }; { turn }"), Effects::MOVES);
}

/// A swap is always written with its numbers, and takes no modifier.
fn kinds_with_modifiers() -> impl Iterator<Item = Kind> {
    enum_iterator::all::<Kind>().filter(|&kind| kind != Kind::Swap)
}

#[test]
fn every_kind_of_move_parses_from_the_words_that_it_is_shown_as() {
    for kind in kinds_with_modifiers() {
        let program = parsed(&kind.to_string(), &mut Names::default());
        let action = program.as_ref().map(|program| &program.body.statements[0].form);
        assert!(
            matches!(action, Ok(Form::Short(ShortMove::Whole { kind: found, .. })) if *found == kind),
            "`{kind}` needs a rule in the grammar's `movement`, and a line in `kind_named`"
        );
    }
}

#[test]
fn every_kind_of_move_is_in_the_table_of_commands() {
    for kind in kinds_with_modifiers() {
        let spelling = kind.to_string();
        let mut words = spelling.split(' ');
        let entry = words.next().and_then(command).filter(|entry| entry.is_move());
        let keywords = entry.unwrap_or_else(|| panic!("`{kind}` is no move in `COMMANDS`")).keywords();
        assert!(words.all(|word| keywords.contains(&word)), "no form in `COMMANDS` spells `{kind}`");
        assert_eq!(keywords.contains(&"cw"), kind.has_direction(), "the `[DIR]` of `{kind}`");
    }
}

#[test]
fn every_move_command_has_a_picture_in_the_manual() {
    for command in COMMANDS.iter().filter(|command| command.is_move()) {
        let picture = format!("```picture\n{}", command.name);
        assert!(
            include_str!("../../docs/moves.md").contains(&picture),
            "docs/moves.md lacks `{}`",
            command.name
        );
    }
}

/// `turn` stands in for a move that is newer than a script, whose name would not be reserved.
#[test]
fn a_scripts_own_def_beats_a_move_of_the_same_name() {
    let text = "turn\ndef turn(a) {}\nturn\nturn (90)\nturn ccw\n";
    let mistakes = parsed(text, &mut Names::default()).unwrap_err();
    let found: Vec<String> = mistakes.0.iter().map(|(error, _)| error.to_string()).collect();
    // After the `def`, even the line that was a move before it is a call, and only `turn (90)` a right one.
    let expected = [
        "`turn` is a reserved word, so it cannot be a name",
        "`turn` takes 1 argument, not 0",
        "this is not how `turn` is called",
    ];
    assert_eq!(found, expected);
}

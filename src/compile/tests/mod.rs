//! Effects are complete, and the grammar, the table of commands and the manual agree on the moves.

mod scripts;
mod twin;
mod walked;
mod walker;

use super::{Caching, Errors, Names, Program, Start, compile};
use crate::base::monitor::Monitor;
use crate::base::source::Source;
use crate::ir::{Effects, LiteralForm, ShortMove, StatementKind};
use crate::moves::Kind;
use crate::syntax::commands::{COMMANDS, command};

fn parsed(text: &str, names: &mut Names) -> Result<Program, Errors> {
    compile(&Source::new("script", text), Start::default(), names, Caching::On, &Monitor::default())
}

#[test]
fn effects_reach_a_statement_from_its_conditions_bounds_arguments_and_calls() {
    let last_effects =
        |text: &str| parsed(text, &mut Names::default()).unwrap().body.statements.pop().unwrap().effects;
    let measuring_move = Effects::MOVES | Effects::MEASURES;
    assert_eq!(last_effects("if 0 { } else if rows { turn }"), measuring_move);
    assert_eq!(last_effects("for i in 1..cols { turn }"), measuring_move);
    assert_eq!(last_effects("def f(n) { turn by n }; { f(rows) }"), measuring_move);
    assert_eq!(last_effects("def f { fill 0 }; repeat 2 { if 1 { f } }"), Effects::OVERWRITES);
    assert_eq!(last_effects("def unused { print rows }; { turn }"), Effects::MOVES);
    assert_eq!(last_effects("def lead { return grid[1] }; turn by lead()"), measuring_move | Effects::LOOKS);
    assert_eq!(last_effects("def outer { def inner { outer }; inner; fill 0 }; outer"), Effects::OVERWRITES);
    let own = "def f(n) { var xs = [n]; var g = grid 2 2; with g { fill 0 }; return f(xs.pop()) }";
    assert_eq!(last_effects(&format!("{own}; turn by f(1)")), Effects::MOVES);
}

/// A swap is always written with its numbers, and takes no modifier.
fn kinds_with_modifiers() -> impl Iterator<Item = Kind> {
    enum_iterator::all::<Kind>().filter(|&kind| kind != Kind::Swap)
}

#[test]
fn every_kind_of_move_parses_from_the_words_that_it_is_shown_as() {
    for kind in kinds_with_modifiers() {
        let program = parsed(&kind.to_string(), &mut Names::default());
        let action = program.as_ref().map(|program| &program.body.statements[0].kind);
        assert!(
            matches!(action, Ok(StatementKind::Moves(run)) if matches!(run[0].form, LiteralForm::Short(ShortMove::Whole { kind: found, .. }) if found == kind)),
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
            include_str!("../../../docs/moves.md").contains(&picture),
            "docs/moves.md lacks `{}`",
            command.name
        );
    }
}

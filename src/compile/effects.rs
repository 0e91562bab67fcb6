//! Works out what each statement and block can do, and which variables from outside it uses.

use std::collections::BTreeSet;

use crate::action::{self, Action, Assertion, Kinds, NewGrid};
use crate::ir::{
    Block, Child, Effects, Expr, FunctionId, Functions, GridRef, Place, Question, Statement, StatementKind,
    Summary,
};

/// Fills in the effects of `body`, and of the `new` functions that it defines.
///
/// A call has the effects of its function, which may itself be waiting on a call. So the functions are
/// gone over until none changes. Effects only grow, so that ends.
pub fn summarize(body: &mut Block, functions: &mut Functions, new: &[FunctionId]) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &id in new {
            // Its summary so far stays in the list, for the calls inside it.
            let known = functions.get(id).body.summary.clone();
            let stand_in = Block { summary: known.clone(), ..Block::default() };
            let mut body = std::mem::replace(&mut functions.get_mut(id).body, stand_in);
            summarize_block(&mut body, functions);
            has_changed |= body.summary != known;
            functions.get_mut(id).body = body;
        }
    }
    summarize_block(body, functions);
}

fn summarize_block(block: &mut Block, functions: &Functions) {
    let (mut all_effects, mut used, mut assigned) = (Effects::empty(), BTreeSet::new(), BTreeSet::new());
    for statement in &mut block.statements {
        statement.blocks_mut().into_iter().for_each(|inner| summarize_block(inner, functions));
        let mut effects = own_effects(statement);
        statement.for_each_child(&mut |child| match child {
            Child::Operand(operand, kind) => {
                // What a statement does with a whole grid is among its own effects.
                let is_whole_grid = operand.as_grid().is_some() && !kind.contains(Kinds::SCALAR);
                effects |= if is_whole_grid { Effects::empty() } else { operand.effects() };
                used.extend(operand.variables());
            }
            Child::Store(store) if store.is_new => {}
            Child::Store(store) => {
                effects |= Effects::ASSIGNS;
                used.insert(store.variable);
                assigned.insert(store.variable);
            }
            Child::Read(_) => {}
            Child::Block(Block { summary, .. }) => {
                effects |= seen_from_outside(statement, summary.effects);
                used.extend(&summary.free);
                assigned.extend(&summary.assigned);
            }
            Child::Call(function, _) => {
                let summary = &functions.get(function).body.summary;
                effects |= summary.effects - Effects::RETURNS;
                used.extend(&summary.free);
                assigned.extend(&summary.assigned);
            }
        });
        statement.effects = effects;
        all_effects |= effects;
    }
    let [free, assigned]: [Vec<_>; 2] = [used, assigned]
        .map(|variables| variables.into_iter().filter(|it| !block.defines.contains(it)).collect());
    all_effects.set(Effects::ASSIGNS, !assigned.is_empty());
    block.summary = Summary { effects: all_effects, free, assigned };
}

/// What the `effects` of one of its blocks come to, for `statement`.
fn seen_from_outside(statement: &Statement, effects: Effects) -> Effects {
    match &statement.kind {
        StatementKind::ReadGrid(..) => Effects::empty(),
        StatementKind::With(..) => effects - Effects::ON_CURRENT,
        StatementKind::Repeat(..)
        | StatementKind::RepeatUntil(_)
        | StatementKind::For(..)
        | StatementKind::While(..) => effects - Effects::BREAKS,
        StatementKind::GroupSize(_) => effects - Effects::MOVES,
        StatementKind::Search(search, _)
            if matches!(search.question, Question::BestOrder(..))
                && effects.contains(Effects::READS_NUMBERS) =>
        {
            (effects - Effects::READS_NUMBERS) | Effects::READS_MORE
        }
        _ => effects,
    }
}

/// What `statement` does itself, apart from its values, blocks and calls, and the variables that it assigns to.
pub fn own_effects(statement: &Statement) -> Effects {
    use StatementKind::*;
    let stores = |place: &Place| match place {
        Place::Variable(_) => Effects::empty(),
        Place::Cell(place) => if_current(&place.grid, Effects::LOOKS | Effects::OVERWRITES),
    };
    let replaces_grid = |is_named: bool| if is_named { Effects::empty() } else { Effects::OVERWRITES };
    match &statement.kind {
        Require(_) | Evaluate(_) | With(..) | Group(_) | Labelled(_) | Repeat(..) | For(..) | While(..)
        | If(..) => Effects::empty(),
        Moves(_) | Inverse(_) => Effects::MOVES,
        Act(action) => effects_of_action(action),
        Assign(destination, _) => stores(&destination.place),
        Unpack(places, _) => places.iter().map(stores).collect(),
        Locate(_, find) => find.among.grid.effects_as_cells(),
        Grid(store, new) => {
            replaces_grid(store.is_some())
                | match &**new {
                    NewGrid::Literal(_) | NewGrid::Sized { .. } => Effects::empty(),
                    NewGrid::Copy(selection) => selection.grid.effects(),
                    NewGrid::Load(_) => Effects::LOADS,
                }
        }
        Assert(_) => Effects::ASSERTS | Effects::LOOKS,
        Leave(action::Leave::Loop | action::Leave::Pass) => Effects::BREAKS,
        Return(_) | Leave(action::Leave::Call) => Effects::RETURNS,
        Leave(action::Leave::Script) => Effects::STOPS,
        Search(_, result) => {
            Effects::SEARCHES
                | Effects::LOOKS
                | Effects::MOVES
                | result.as_deref().map_or(Effects::PRINTS, |result| stores(&result.place))
        }
        GroupSize(_) => Effects::PRINTS | Effects::MEASURES | Effects::SEARCHES,
        Read(_) | ReadPattern(_) | Line(_) => Effects::READS_NUMBERS,
        RepeatUntil(_) => Effects::READS,
        ReadGrid(stores, read) => {
            let sides = if read.form.has_unstated_side() { Effects::READS_NUMBERS } else { Effects::empty() };
            Effects::READS_MORE | sides | replaces_grid(!stores.is_empty())
        }
        ReadMoves(_) => Effects::READS_MORE,
    }
}

fn effects_of_action(action: &Action<Expr>) -> Effects {
    match action {
        Action::Move(_) | Action::Cycle(_) => Effects::MOVES,
        Action::ShiftIn { .. } => Effects::MOVES_ALONE | Effects::OVERWRITES,
        Action::Fill { .. } | Action::Paste { .. } => Effects::OVERWRITES,
        Action::Tilt { .. } | Action::Trim(_) => Effects::OVERWRITES | Effects::LOOKS | Effects::MEASURES,
        Action::Print(_) => Effects::PRINTS | Effects::LOOKS,
        Action::Save(_) => Effects::SAVES | Effects::LOOKS,
        Action::Assert(assertion) => {
            let of_grids = match assertion {
                Assertion::Measure(found, _) => found.of.grid.effects_as_cells(),
                Assertion::Cells(_) | Assertion::Values(..) => Effects::empty(),
            };
            Effects::ASSERTS | Effects::LOOKS | of_grids
        }
    }
}

fn if_current(grid: &Expr, effects: Effects) -> Effects {
    if grid.as_grid() == Some(GridRef::Current) { effects } else { Effects::empty() }
}

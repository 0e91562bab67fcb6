//! Decides how each variable leads back to the input, so that most need no op for that.
//!
//! An error names the part of the input that is behind it. A `let` that is worked out from variables
//! which never change can simply stand for those. Only the others are traced as the script runs.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{
    Block, Child, Destination, Effects, Expr, FunctionId, Functions, Place, StatementKind, StoreTarget,
    VariableId,
};

/// A variable with more than this behind it is traced, so that a long chain takes no quadratic room.
const MOST_SOURCES: usize = 16;

#[derive(Default)]
pub struct InputFlow {
    /// The variables that are read, or can be worked out from one that is.
    from_input: FxHashSet<VariableId>,
    /// Those that get another value, by `=`, after their first.
    reassigned: FxHashSet<VariableId>,
    /// Those that stand for others.
    stand_ins: FxHashMap<VariableId, Vec<VariableId>>,
}

impl InputFlow {
    pub fn of(body: &Block, functions: &Functions) -> Self {
        let (mut input_flow, mut flows) =
            (Self::default(), FxHashMap::<VariableId, Vec<VariableId>>::default());
        let (mut read, mut called) = (Vec::new(), FxHashSet::<FunctionId>::default());
        let mut blocks = Vec::from_iter(body.effects().intersects(Effects::READS).then_some(body));
        while let Some(block) = blocks.pop() {
            block.walk(&mut |statement| {
                let mut flow = |from: &Expr, to: VariableId| {
                    from.variables().into_iter().for_each(|source| flows.entry(source).or_default().push(to));
                };
                let mut stores: Vec<StoreTarget> = Vec::new();
                match &statement.kind {
                    StatementKind::Assign(destination, value) => {
                        stores.extend(plain_store(destination).inspect(|store| flow(value, store.variable)));
                    }
                    StatementKind::Search(_, result) => {
                        stores.extend(result.as_deref().and_then(plain_store))
                    }
                    StatementKind::Locate(both, find) => {
                        stores.extend(both.iter().inspect(|store| flow(&find.value, store.variable)));
                    }
                    StatementKind::Unpack(places, list) => {
                        let named = places.iter().filter_map(|it| {
                            if let Place::Variable(store) = it { Some(store) } else { None }
                        });
                        stores.extend(named.inspect(|store| flow(list, store.variable)));
                    }
                    StatementKind::ReadGrid(grids, _) => {
                        stores.extend(grids.iter().inspect(|store| read.push(store.variable)));
                    }
                    StatementKind::For(counters, _) => {
                        for counter in counters {
                            counter.names.iter().for_each(|name| flow(counter.over.end(), name.id));
                        }
                    }
                    _ => {}
                }
                for (id, arguments) in statement.calls() {
                    let function = functions.get(id);
                    arguments.iter().zip(&function.parameters).for_each(|(from, to)| flow(from, to.id));
                    blocks.extend(called.insert(id).then_some(&function.body));
                }
                input_flow
                    .reassigned
                    .extend(stores.iter().filter(|store| !store.is_new).map(|store| store.variable));
                statement.for_each_child(&mut |child| {
                    if let Child::Read(variable) = child {
                        read.push(variable);
                    }
                });
            });
        }
        while let Some(variable) = read.pop() {
            if input_flow.from_input.insert(variable) {
                read.extend(flows.get(&variable).into_iter().flatten());
            }
        }
        input_flow
    }

    /// The read or traced variables behind those that `variables` gives, each once.
    pub fn behind(&self, variables: impl FnOnce() -> Vec<VariableId>) -> Vec<VariableId> {
        if self.from_input.is_empty() {
            return Vec::new();
        }
        let (variables, mut seen) = (variables(), FxHashSet::default());
        let known = variables.iter().filter(|variable| self.from_input.contains(variable));
        let behind =
            known.flat_map(|it| self.stand_ins.get(it).map_or(std::slice::from_ref(it), Vec::as_slice));
        behind.copied().filter(|&variable| seen.insert(variable)).collect()
    }

    /// Whether `variable` can lead back to the input at all.
    pub fn concerns(&self, variable: VariableId) -> bool {
        self.from_input.contains(&variable)
    }

    /// Lets the new `variable` stand for `sources`, if neither changes while it lives. Says whether it does.
    pub fn stands_in(&mut self, variable: VariableId, sources: &[VariableId]) -> bool {
        let is_steady = sources.iter().chain([&variable]).all(|it| !self.reassigned.contains(it));
        let does = is_steady && sources.len() <= MOST_SOURCES;
        self.stand_ins.extend(does.then(|| (variable, sources.to_vec())));
        does
    }
}

/// The variable that `destination` replaces. After `+=`, a variable keeps the origin that it had.
pub fn plain_store(destination: &Destination) -> Option<StoreTarget> {
    match destination {
        Destination { place: Place::Variable(store), operator: None } => Some(*store),
        _ => None,
    }
}

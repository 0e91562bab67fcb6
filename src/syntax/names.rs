//! Which names are visible, and what each means.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ast::Definition;
use super::{Slot, Span};

#[derive(Clone, Debug)]
pub enum Meaning {
    Number(Slot),
    Definition(Arc<Definition>),
    /// A `def` whose body is still open.
    Unfinished,
    /// Its definition had an error, so its uses get none.
    Broken,
}

#[derive(Clone, Debug)]
struct Binding {
    meaning: Meaning,
    is_used: bool,
    /// Its place, if it is a `let` that shadows a name inside a block.
    shadow: Option<Span>,
}

#[derive(Clone, Debug)]
struct Scope {
    names: Vec<Arc<str>>,
    /// Slots are handed out in order, so lower ones belong to outer scopes.
    first_slot: Slot,
    free: BTreeSet<Slot>,
}

/// What a block left behind when it closed.
pub struct Closed {
    /// The slots from outside that it uses.
    pub free: Vec<Slot>,
    /// Each `let` in it that shadowed a name and was never used.
    pub unused_shadows: Vec<Span>,
}

/// The names in scope at some point of a script.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// A name keeps its entry, with no bindings, after its block ends.
    bindings: FxHashMap<Arc<str>, Vec<Binding>>,
    /// The open blocks. The top level is none of them.
    scopes: Vec<Scope>,
    slots: u32,
    definitions: usize,
}

impl Names {
    pub fn slots(&self) -> usize {
        self.slots as usize
    }

    /// How many times a name has been defined outside any block.
    pub fn definitions(&self) -> usize {
        self.definitions
    }

    /// Every visible name, with its meaning.
    pub fn visible(&self) -> impl Iterator<Item = (&str, &Meaning)> {
        self.bindings.iter().filter_map(|(name, bindings)| Some((&**name, &bindings.last()?.meaning)))
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.bindings.get(name).is_some_and(|bindings| !bindings.is_empty())
    }

    /// Whether `name` is a finished `def`.
    pub(super) fn is_definition(&self, name: &str) -> bool {
        let latest = self.bindings.get(name).and_then(|bindings| bindings.last());
        latest.is_some_and(|binding| matches!(binding.meaning, Meaning::Definition(_)))
    }

    /// Whether anything used the outermost definition of `name`.
    pub fn is_used(&self, name: &str) -> bool {
        self.bindings.get(name).and_then(|bindings| bindings.first()).is_some_and(|binding| binding.is_used)
    }

    /// Whether `name` was defined in a block that has ended.
    pub(super) fn has_ended(&self, name: &str) -> bool {
        self.bindings.get(name).is_some_and(Vec::is_empty)
    }

    pub fn define_number(&mut self, name: &str) -> Slot {
        let slot = Slot(self.slots);
        self.slots += 1;
        self.define(name, Meaning::Number(slot));
        slot
    }

    /// [`Self::define_number`] for a `let` at `span`, which must be used if it shadows in a block.
    pub(super) fn define_let(&mut self, name: &str, span: Span) -> Slot {
        let shadows = !self.scopes.is_empty() && self.is_defined(name);
        let slot = self.define_number(name);
        if let Some(binding) = self.latest(name).filter(|_| shadows) {
            binding.shadow = Some(span);
        }
        slot
    }

    pub(super) fn define(&mut self, name: &str, meaning: Meaning) {
        let name: Arc<str> = name.into();
        match self.scopes.last_mut() {
            Some(scope) => scope.names.push(Arc::clone(&name)),
            None => self.definitions += 1,
        }
        self.bindings.entry(name).or_insert_with(|| Vec::with_capacity(1)).push(Binding {
            meaning,
            is_used: false,
            shadow: None,
        });
    }

    /// Gives the latest definition of `name` its final meaning.
    pub(super) fn finish(&mut self, name: &str, meaning: Meaning) {
        if let Some(binding) = self.latest(name) {
            binding.meaning = meaning;
        }
    }

    /// What `name` means here. This counts as a use of it.
    pub(super) fn resolve(&mut self, name: &str) -> Option<Meaning> {
        let binding = self.latest(name)?;
        binding.is_used = true;
        let meaning = binding.meaning.clone();
        match &meaning {
            Meaning::Number(slot) => self.note_uses(&[*slot]),
            Meaning::Definition(definition) => self.note_uses(&definition.free),
            Meaning::Unfinished | Meaning::Broken => {}
        }
        Some(meaning)
    }

    pub(super) fn open_scope(&mut self) {
        self.scopes.push(Scope { names: Vec::new(), first_slot: Slot(self.slots), free: BTreeSet::new() });
    }

    pub(super) fn close_scope(&mut self) -> Closed {
        let (names, free) = self.scopes.pop().map(|scope| (scope.names, scope.free)).unwrap_or_default();
        let ended = names.iter().filter_map(|name| self.bindings.get_mut(name)?.pop());
        let unused_shadows =
            ended.filter(|binding| !binding.is_used).filter_map(|binding| binding.shadow).collect();
        let free: Vec<Slot> = free.into_iter().collect();
        self.note_uses(&free);
        Closed { free, unused_shadows }
    }

    fn latest(&mut self, name: &str) -> Option<&mut Binding> {
        self.bindings.get_mut(name)?.last_mut()
    }

    fn note_uses(&mut self, slots: &[Slot]) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.free.extend(slots.iter().filter(|&&slot| slot < scope.first_slot));
        }
    }
}

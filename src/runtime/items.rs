//! How the block of a search or of `read moves` divides into numbered items.

use super::cycles::Repetition;
use super::interpreter::Interpreter;
use crate::action::{Counter, Sequence};
use crate::base::diagnostic::Error;
use crate::base::progression::Progression;
use crate::vm::{
    Deferred, Flow, ItemBlock, ItemSource, ItemStatement, List, ListItem, Register, RunError, Sources,
};

/// In a `for` with several ranges, the most combinations of all but the last.
const MOST_GROUPS: usize = 1_000_000;

/// Some items that follow one another, and that one statement gives.
#[derive(Clone)]
pub struct ItemGroup<'a> {
    pub statement: &'a ItemStatement,
    /// For a `for`, the values of all its counters but the last.
    outer: Vec<ListItem>,
    /// One for each item: the values of that last counter, or the passes of a `repeat`.
    passes: Passes,
}

/// What a counter goes through.
#[derive(Clone)]
enum Passes {
    Numbers(Progression),
    Items(List),
}

impl Passes {
    fn count(&self) -> u128 {
        match self {
            Self::Numbers(numbers) => numbers.count(),
            Self::Items(list) => list.len() as u128,
        }
    }

    #[inline]
    fn at(&self, index: u64) -> ListItem {
        match self {
            Self::Numbers(numbers) => numbers.at(index).into(),
            Self::Items(list) => list.get(index as usize).expect("the index is below the count").clone(),
        }
    }
}

impl ItemGroup<'_> {
    pub fn count(&self) -> u128 {
        self.passes.count()
    }

    /// What their count depends on.
    fn sources(&self) -> Vec<Sources> {
        let bounds = match &self.statement.gives {
            ItemSource::Declaration(_) | ItemSource::One(_) => Vec::new(),
            ItemSource::Repeat(count, _) => vec![count],
            ItemSource::For(counters, _) => {
                let mut bounds = Vec::new();
                for counter in counters.iter() {
                    counter.over.map(&mut |bound, _| bounds.push(bound));
                }
                bounds
            }
        };
        bounds.into_iter().map(|bound| bound.operand.sources).collect()
    }
}

/// All the items of a block, for codes to pick from.
#[derive(Default)]
pub struct Menu<'a> {
    /// Each with how many items come before it. None is empty.
    groups: Vec<(u128, ItemGroup<'a>)>,
    pub count: u128,
}

impl<'a> Menu<'a> {
    /// The group that has the item with `code`, which counts from 1, and its index there.
    #[inline]
    pub fn item(&self, code: i64) -> Option<(&ItemGroup<'a>, u64)> {
        let index = u128::try_from(code).ok()?.checked_sub(1).filter(|&index| index < self.count)?;
        // Most menus have one item in each group.
        let (before, group) = match usize::try_from(index).ok().and_then(|index| self.groups.get(index)) {
            Some(found @ (before, _)) if *before == index => found,
            _ => &self.groups[self.groups.partition_point(|(before, _)| *before <= index) - 1],
        };
        Some((group, (index - before) as u64))
    }
}

impl<'a> Interpreter<'a> {
    /// The items of `statement`, in order. A declaration gives none, and is run, once and now.
    fn groups_of(&mut self, statement: &'a ItemStatement) -> Flow<Vec<ItemGroup<'a>>> {
        let mut groups = Vec::new();
        let count = match &statement.gives {
            ItemSource::Declaration(routine) => return self.run_routine(*routine).map(|()| groups),
            ItemSource::For(counters, _) => {
                return self.combinations(statement, counters, &mut Vec::new(), &mut groups).map(|()| groups);
            }
            ItemSource::One(_) => 1,
            ItemSource::Repeat(count, _) => self.count(count, "repeat", statement.span)?,
        };
        let passes = Passes::Numbers(Progression { first: 1, last: count.cast_signed(), step: 1 });
        Ok(vec![ItemGroup { statement, outer: Vec::new(), passes }])
    }

    /// Each item of `statement`, unless that makes more than `most` with the `earlier` ones.
    pub fn items_of(
        &mut self,
        statement: &'a ItemStatement,
        earlier: usize,
        most: usize,
    ) -> Flow<Vec<(ItemGroup<'a>, u64)>> {
        let groups = self.groups_of(statement)?;
        let count = groups.iter().fold(earlier as u128, |count, group| count.saturating_add(group.count()));
        if count > most as u128 {
            let (error, origin) =
                (RunError::TooManyItems { count, most }, self.machine.origin_of(groups[0].sources()));
            return Err(self.blame(Error::new(error), statement.span, origin).into());
        }
        Ok(groups
            .iter()
            .flat_map(|group| (0..group.count() as u64).map(|index| (group.clone(), index)))
            .collect())
    }

    pub fn menu(&mut self, block: &'a ItemBlock) -> Flow<Menu<'a>> {
        let mut menu = Menu::default();
        for statement in &block.statements {
            for group in self.groups_of(statement)?.into_iter().filter(|group| group.count() > 0) {
                let before = menu.count;
                menu.count += group.count();
                menu.groups.push((before, group));
            }
        }
        Ok(menu)
    }

    /// Runs the item of `group` at `index`, which counts from 0.
    #[inline]
    pub fn run_item(&mut self, group: &ItemGroup<'_>, index: u64) -> Flow {
        match &group.statement.gives {
            ItemSource::Declaration(routine) | ItemSource::One(routine) => self.run_routine(*routine),
            ItemSource::Repeat(_, body) => {
                let repetition = Repetition { body, span: group.statement.span, total: group.count() as u64 };
                self.run_passes(repetition, index..index + 1)
            }
            ItemSource::For(counters, body) => {
                self.at(group.statement.span, |machine| {
                    let values = group.outer.iter().cloned().chain([group.passes.at(index)]);
                    counters
                        .iter()
                        .zip(values)
                        .try_for_each(|(counter, value)| machine.bind(&counter.names, value))
                })?;
                self.run_routine(*body)
            }
        }
    }

    /// Adds the items of a `for` in which its first counters have the values in `outer`.
    fn combinations(
        &mut self,
        statement: &'a ItemStatement,
        counters: &[Counter<Register, Deferred>],
        outer: &mut Vec<ListItem>,
        groups: &mut Vec<ItemGroup<'a>>,
    ) -> Flow {
        let Counter { names, over } = &counters[outer.len()];
        let over = self.evaluate_sequence(over)?;
        let passes = self.at(statement.span, |machine| match &over {
            Sequence::Range(range) => machine.progression(range).map(Passes::Numbers),
            Sequence::List(list) => machine.list(list.register).cloned().map(Passes::Items),
        })?;
        if outer.len() + 1 == counters.len() {
            groups.push(ItemGroup { statement, outer: outer.clone(), passes });
            return Ok(());
        }
        if passes.count() + groups.len() as u128 > MOST_GROUPS as u128 {
            return Err(self.environment.fail(RunError::TooManyCombinations, statement.span).into());
        }
        (0..passes.count() as u64).try_for_each(|index| {
            self.machine.monitor.check()?;
            self.at(statement.span, |machine| machine.bind(names, passes.at(index)))?;
            outer.push(passes.at(index));
            self.combinations(statement, counters, outer, groups)?;
            outer.pop();
            Ok(())
        })
    }
}

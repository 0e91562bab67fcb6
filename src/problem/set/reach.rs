//! How far some cases go: their largest sizes, and the statements that they run.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::ir::{StatementKind, VariableId};
use crate::problem::case::Case;
use crate::problem::generator::Generator;
use crate::problem::outline::Outline;
use crate::vm::Op;

const MOST_STATEMENTS_NAMED: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// For each size, its highest value and the highest that its range allowed.
    sizes: BTreeMap<VariableId, [i64; 2]>,
    has_run: Vec<bool>,
}

impl Reach {
    pub(super) fn of(case: &Case, outline: &Outline) -> Self {
        let mut reach =
            Self { has_run: case.work.ops.iter().map(|op| op.runs > 0).collect(), ..Self::default() };
        outline
            .sizes_in(&case.record)
            .for_each(|(_, it)| reach.add_size(it.variable, [it.value, it.highest]));
        for (_, grid) in case.record.grids() {
            if let Some((cells, &value)) =
                outline.sizes_in_cells(grid.read).and_then(|it| Some((it, grid.values.iter().max()?)))
            {
                reach.add_size(cells, [value, grid.choices.at(grid.choices.top)]);
            }
        }
        reach
    }

    pub fn add(&mut self, other: &Self) {
        other.sizes.iter().for_each(|(&variable, &size)| self.add_size(variable, size));
        self.has_run.resize(self.has_run.len().max(other.has_run.len()), false);
        self.has_run.iter_mut().zip(&other.has_run).for_each(|(own, other)| *own |= other);
    }

    /// What a person should know of it, a line at a time.
    pub fn lines(&self, generator: &Generator<'_>) -> Vec<String> {
        let sizes = generator.outline.size_names().filter_map(|(variable, name)| {
            self.sizes.get(&variable).map(|[reached, allowed]| format!("{name} {reached} of {allowed}"))
        });
        let mut sizes = Vec::from_iter(sizes);
        sizes.dedup();
        let mut lines =
            Vec::from_iter((!sizes.is_empty()).then(|| format!("largest sizes tried: {}", sizes.join(", "))));
        let (source, unrun) = (generator.solver.source, self.unrun(generator));
        lines.extend(unrun.iter().take(MOST_STATEMENTS_NAMED).map(|&span| {
            let quote = abridged(source.slice(span).lines().next().unwrap_or_default());
            format!("no case ran `{quote}`, on line {} of the problem", source.line_of(span))
        }));
        let more = unrun.len().saturating_sub(MOST_STATEMENTS_NAMED);
        lines.extend((more > 0).then(|| format!("no case ran {more} more of its statements")));
        lines
    }

    fn add_size(&mut self, variable: VariableId, [reached, allowed]: [i64; 2]) {
        let size = self.sizes.entry(variable).or_insert([reached, allowed]);
        *size = [size[0].max(reached), size[1].max(allowed)];
    }

    /// In written order, the first statement of each stretch of a block that no case ran.
    fn unrun(&self, generator: &Generator<'_>) -> Vec<Span> {
        let program = generator.solver.program;
        // By the byte that it starts at, whether any op there ran.
        let mut starts = BTreeMap::<usize, bool>::new();
        for ((op, site), &has_run) in program.code.ops.iter().zip(&program.code.sites).zip(&self.has_run) {
            if !matches!(op, Op::End | Op::Release(_)) && site.span != Span::default() {
                *starts.entry(site.span.range().start).or_default() |= has_run;
            }
        }
        let (mut unrun, mut blocks, mut called) = (Vec::new(), vec![&program.body], FxHashSet::default());
        while let Some(block) = blocks.pop() {
            let mut follows_unrun = false;
            for statement in &block.statements {
                let has_run = starts.range(statement.span.range()).map(|(_, &has_run)| has_run).max();
                unrun.extend((has_run == Some(false) && !follows_unrun).then_some(statement.span));
                follows_unrun = has_run.map_or(follows_unrun, |has_run| !has_run);
                match &statement.kind {
                    _ if has_run == Some(false) => {}
                    // The block of a `near` or a `drawn` only makes inputs.
                    StatementKind::ReadGrid(..) => {}
                    _ => {
                        let new = statement.calls().into_iter().filter(|(id, _)| called.insert(*id));
                        blocks.extend(
                            new.map(|(id, _)| &program.functions.get(id).body).chain(statement.blocks()),
                        );
                    }
                }
            }
        }
        unrun.sort_by_key(|span| span.range().start);
        unrun
    }
}

//! What stands before the `=` of a `let`, a `var` or an assignment, and whatever else is to be changed.
//!
//! It is resolved after what follows the `=`, where a new name is not yet in scope. A name that starts
//! as a grid stays one.

use super::resolver::Resolver;
use crate::action::{CellPlace, Kinds, NewGrid, Selection};
use crate::base::diagnostic::{abridged, counted};
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::{Declaration, Meaning};
use crate::ir::{Destination, Expr, ExprKind, GridRef, Place, StatementKind, StoreTarget};
use crate::syntax::ast::{self, Assignee, Declarer, Naming, Word};
use crate::syntax::mistakes::{Role, Vocabulary};
use crate::syntax::{MAX_DEPTH, SyntaxError};

/// What a name or a cell is given.
#[derive(Clone, Copy)]
struct Given<'a> {
    kinds: Kinds,
    source: Option<&'a Expr>,
}

impl Given<'_> {
    const fn of(kinds: Kinds) -> Self {
        Self { kinds, source: None }
    }
}

impl Resolver<'_> {
    pub fn assignment(&mut self, naming: &Naming<'_>, written: &[ast::Expr<'_>]) -> Option<StatementKind> {
        let terms: Vec<Option<Expr>> = written.iter().map(|source| self.term(source)).collect();
        let Some(mut sources) = terms.into_iter().collect::<Option<Vec<Expr>>>() else {
            self.abandon(naming);
            return None;
        };
        let span = written[0].span.to(written[written.len() - 1].span);
        let source =
            if sources.len() == 1 { sources.remove(0) } else { Expr { span, kind: ExprKind::List(sources) } };
        if naming.assignees.len() > 1 || written.len() > 1 {
            return self.unpacking(naming, source);
        }
        let given = Given { kinds: self.kinds_of(&source), source: Some(&source) };
        let gives_a_grid = match naming.assignees[0] {
            Assignee::Name(_) if given.kinds == Kinds::GRID => true,
            Assignee::Name(name) => {
                naming.declarer.is_none()
                    && given.kinds.contains(Kinds::GRID)
                    && self.names.role(name.text) == Some(Role::Grid)
            }
            Assignee::Cell(..) => false,
        };
        if !gives_a_grid {
            return Some(StatementKind::Assign(Box::new(self.destination_of(naming, given)?), source));
        }
        let copied = if let ExprKind::Part(part) = source.kind { *part } else { Selection::whole(source) };
        Some(StatementKind::Grid(self.grid_store(Some(naming))?, Box::new(NewGrid::Copy(copied))))
    }

    fn unpacking(&mut self, naming: &Naming<'_>, source: Expr) -> Option<StatementKind> {
        self.expect_plain_sign(naming);
        self.expect_distinct(naming);
        let (count, items) = (
            naming.assignees.len(),
            if let ExprKind::List(items) = &source.kind { Some(&items[..]) } else { None },
        );
        let found = items.map(<[Expr]>::len).filter(|&found| found != count);
        if let Some(found) = found {
            let problem = format!("this gives {} to {}", counted(found, "value"), counted(count, "name"));
            self.refuse(
                problem,
                "give each name one; a list is written in brackets, as `[1, 2]`",
                source.span,
            );
        }
        if found.is_some() || !self.admits(&source, Kinds::LIST, &source) {
            self.abandon(naming);
            return None;
        }
        let place = |(index, assignee)| {
            let item = items.map(|items: &[Expr]| &items[index]);
            self.place(
                naming,
                assignee,
                Given { kinds: item.map_or(Kinds::ANY, |item| self.kinds_of(item)), source: item },
            )
        };
        let places: Vec<Option<Place>> = naming.assignees.iter().enumerate().map(place).collect();
        Some(StatementKind::Unpack(places.into_iter().collect::<Option<_>>()?, source))
    }

    /// Where a number goes.
    pub fn destination(&mut self, naming: &Naming<'_>) -> Option<Destination> {
        self.expect_one_name(naming);
        self.destination_of(naming, Given::of(Kinds::SCALAR))
    }

    fn destination_of(&mut self, naming: &Naming<'_>, given: Given<'_>) -> Option<Destination> {
        if naming.declarer.is_some() {
            self.expect_plain_sign(naming);
        }
        Some(Destination {
            place: self.place(naming, &naming.assignees[0], given)?,
            operator: naming.operator,
        })
    }

    fn place(&mut self, naming: &Naming<'_>, assignee: &Assignee<'_>, given: Given<'_>) -> Option<Place> {
        match assignee {
            Assignee::Name(name) => self.store(naming, *name, given)?.map(Place::Variable).or_else(|| {
                self.refuse(
                    "inside its `with`, this name takes only what is plainly a grid",
                    "write `grid NAME`, with a name for it",
                    name.span,
                );
                None
            }),
            Assignee::Cell(written, span) => {
                let place = self.changeable_cell(written)?;
                if place.grid.as_grid().is_some() && given.kinds == Kinds::GRID {
                    self.refuse_a_grid_in_a_cell(*span);
                } else if let Some(source) = given.source.filter(|_| place.grid.as_grid().is_some()) {
                    self.admits(source, Kinds::SCALAR, source);
                }
                Some(Place::Cell(place))
            }
        }
    }

    /// Where a grid goes: with no `naming`, it becomes the current one. The outer `None` is for an error.
    pub fn grid_store(&mut self, naming: Option<&Naming<'_>>) -> Option<Option<StoreTarget>> {
        naming.inspect(|naming| self.expect_one_name(naming));
        Some(self.grid_stores(naming, 1)?.pop())
    }

    /// Where each of up to `most` grids goes.
    pub fn grid_stores(&mut self, naming: Option<&Naming<'_>>, most: usize) -> Option<Vec<StoreTarget>> {
        let Some(naming) = naming else { return Some(Vec::new()) };
        self.expect_plain_sign(naming);
        let assignees = &naming.assignees[..most.min(naming.assignees.len())];
        if let [Assignee::Name(name)] = assignees {
            return Some(Vec::from_iter(self.store(naming, *name, Given::of(Kinds::GRID))?));
        }
        self.expect_distinct(naming);
        let store = |assignee: &Assignee<'_>| match assignee {
            Assignee::Name(_)
                if let Place::Variable(store) = self.place(naming, assignee, Given::of(Kinds::GRID))? =>
            {
                Some(store)
            }
            _ => {
                self.refuse_a_grid_in_a_cell(span_of(assignee));
                None
            }
        };
        assignees.iter().map(store).collect::<Vec<_>>().into_iter().collect()
    }

    fn refuse_a_grid_in_a_cell(&mut self, span: Span) {
        let help = "to put a grid into the current one, use `paste`; to put it in a list, name it first";
        self.refuse("a cell holds a value, not a grid", help, span);
    }

    /// The names for a row and a column.
    pub fn position_stores(&mut self, naming: &Naming<'_>) -> Option<[StoreTarget; 2]> {
        self.expect_plain_sign(naming);
        let [Assignee::Name(first), Assignee::Name(second)] = naming.assignees[..] else {
            let help = "name both, as in `let r, c = find 0`";
            self.refuse("`find` gives a row and a column", help, span_of(&naming.assignees[0]));
            self.abandon(naming);
            return None;
        };
        self.expect_distinct(naming);
        let [row, col] =
            [first, second].map(|name| self.store(naming, name, Given::of(Kinds::SCALAR)).flatten());
        Some([row?, col?])
    }

    /// Defines the names, after an error that left nothing to give them, so that their uses get none.
    pub fn abandon(&mut self, naming: &Naming<'_>) {
        naming.assignees.iter().for_each(|assignee| self.excuse(naming, assignee));
    }

    fn excuse(&mut self, naming: &Naming<'_>, assignee: &Assignee<'_>) {
        if let (Some(_), Assignee::Name(name)) = (naming.declarer, assignee) {
            self.check_name(*name);
            self.names.define(name.text, Meaning::Broken, Some(name.span));
        }
    }

    /// Declares `name`, or finds the `var` that it is. The inner `None` is for the current grid, inside a `with`.
    fn store(
        &mut self,
        naming: &Naming<'_>,
        name: Word<'_>,
        given: Given<'_>,
    ) -> Option<Option<StoreTarget>> {
        let Some(declarer) = naming.declarer else {
            let target = self.assigned(name)?;
            let holds = self.kinds_of(&target);
            if (holds == Kinds::GRID || given.kinds == Kinds::GRID) && !holds.intersects(given.kinds) {
                let (text, holds, given) = (abridged(name.text), holds.noun(), given.kinds.noun());
                self.report(CompileError::OtherKind { name: text, holds, given }, name.span);
                return None;
            }
            self.expect_var(name)?;
            match (&target.kind, naming.operator, given.source) {
                (ExprKind::Variable(_), Some(_), Some(source)) => {
                    self.admits(source, holds & Kinds::NO_GRID, &target);
                }
                (ExprKind::Variable(variable), None, _) => self.widen(*variable, given.kinds),
                _ => {}
            }
            return Some(target.as_variable().map(|variable| StoreTarget { variable, is_new: false }));
        };
        self.check_name(name);
        let is_assignable = declarer == Declarer::Var;
        let declaration =
            Declaration { kinds: given.kinds, is_assignable, must_be_used: naming.assignees.len() == 1 };
        let variable = self.names.declare(name.text, Some(name.span), declaration);
        self.note_source(variable, given.source, is_assignable);
        Some(Some(StoreTarget { variable, is_new: true }))
    }

    fn expect_one_name(&mut self, naming: &Naming<'_>) {
        if let [_, second, ..] = &naming.assignees[..] {
            self.refuse(
                "this gives only one thing to name",
                "give each name a statement of its own",
                span_of(second),
            );
            naming.assignees[1..].iter().for_each(|assignee| self.excuse(naming, assignee));
        }
    }

    fn expect_distinct(&mut self, naming: &Naming<'_>) {
        // Only so many are compared, to keep an absurdly long list from taking quadratic time.
        let names = naming
            .assignees
            .iter()
            .take(MAX_DEPTH)
            .filter_map(|it| if let Assignee::Name(name) = it { Some(name) } else { None });
        for (index, name) in names.clone().enumerate() {
            if names.clone().take(index).any(|earlier| earlier.text == name.text) {
                self.report(CompileError::NamedTwice { name: abridged(name.text) }, name.span);
            }
        }
    }

    fn expect_plain_sign(&mut self, naming: &Naming<'_>) {
        if naming.operator.is_some() {
            let sign = &self.text[naming.sign.range()];
            let problem = format!("`{sign}` changes a number that a `var` or a cell already holds");
            self.refuse(problem, "write `=`", naming.sign);
        }
    }

    /// `written`, which must be the current grid, a `var` or an item of one, and of these `kinds`.
    pub fn changeable(&mut self, written: &ast::Expr<'_>, kinds: Kinds) -> Option<Expr> {
        let kind = match &written.kind {
            ast::ExprKind::Name(text) => self.assigned(Word { text, span: written.span })?.kind,
            ast::ExprKind::CurrentGrid => ExprKind::Grid(GridRef::Current),
            ast::ExprKind::Cell(place) => ExprKind::Cell(Box::new(self.changeable_cell(place)?)),
            _ => {
                self.refuse(
                    "only a `var`, or a list inside one, can be changed",
                    "name it first, with `var`",
                    written.span,
                );
                return None;
            }
        };
        let target =
            Some(Expr { span: written.span, kind }).filter(|target| self.admits(target, kinds, target))?;
        if let ast::ExprKind::Name(text) = written.kind {
            self.expect_var(Word { text, span: written.span })?;
        }
        Some(target)
    }

    fn changeable_cell(&mut self, written: &CellPlace<ast::Expr<'_>>) -> Option<CellPlace<Expr>> {
        let CellPlace { grid, first, col } = written.map(&mut |it, kinds| {
            if std::ptr::eq(it, &written.grid) {
                self.changeable(it, kinds)
            } else {
                Some(self.operand(it, kinds))
            }
        });
        Some(CellPlace { grid: grid?, first: first?, col: col.flatten() })
    }

    /// What `name` stands for, where it is to be changed.
    fn assigned(&mut self, name: Word<'_>) -> Option<Expr> {
        if self.names.role(name.text).is_some() {
            return Some(Expr { span: name.span, kind: self.named(name)? });
        }
        let error = if name.text.eq_ignore_ascii_case("grid") {
            let (problem, help) =
                ("`grid` takes no `=`".into(), "write `grid 3 4`, or `grid NAME` for a named one".into());
            SyntaxError::MeantOtherwise { problem, help }.into()
        } else {
            self.names.define(name.text, Meaning::Broken, None);
            CompileError::Undeclared { name: abridged(name.text) }
        };
        self.report(error, name.span);
        None
    }

    fn expect_var(&mut self, name: Word<'_>) -> Option<()> {
        let is_var = self.names.is_assignable(name.text);
        if !is_var {
            self.report(CompileError::NotAVariable { name: abridged(name.text) }, name.span);
        }
        is_var.then_some(())
    }
}

fn span_of(assignee: &Assignee<'_>) -> Span {
    match assignee {
        Assignee::Name(Word { span, .. }) | Assignee::Cell(_, span) => *span,
    }
}

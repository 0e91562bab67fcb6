//! Code that gives a variable, a cell or an item something, or changes a list.

use super::emitter::Emitter;
use super::expression::{binary, load};
use crate::action::{CellPlace, Kinds, ListChange, NewGrid, Operator, Selection};
use crate::base::source::Span;
use crate::ir::{Expr, ExprKind, GridRef, Place, StoreTarget, VariableId};
use crate::vm::{Op, Operand, Register, Sources, Task};

/// What an assignment gives.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    Expr(&'a Expr),
    /// It has been worked out already.
    Held(Register),
}

/// The way to something inside a variable: its register, and the number of an item at each level.
struct Path {
    root: Register,
    numbers: Vec<Register>,
}

impl Emitter<'_> {
    /// The operator is that of `+=` or `-=`.
    pub fn assign(&mut self, place: &Place, operator: Option<Operator>, given: Given<'_>, span: Span) {
        match (place, operator, given) {
            (Place::Variable(store), None, Given::Expr(value)) => {
                self.assign_to(Register::of(store.variable), value);
                self.note_origin(*store, || value.variables());
            }
            (Place::Variable(store), None, Given::Held(from)) => {
                self.copy_to(store.variable, from, span);
                self.note_origin(*store, Vec::new);
            }
            (Place::Variable(store), Some(operator), _) => {
                let (variable, kinds) = (
                    Expr { span, kind: ExprKind::Variable(store.variable) },
                    self.kinds[store.variable.0 as usize] | Kinds::SCALAR,
                );
                let (old, change) = (self.value(&variable, kinds), self.given(given, kinds));
                self.emit(binary(operator, Register::of(store.variable), old, change), span);
            }
            (Place::Cell(place), ..) => self.store(place, operator, given, span),
        }
    }

    fn given(&mut self, given: Given<'_>, kinds: Kinds) -> Register {
        match given {
            Given::Expr(value) => self.operand(value, kinds).register,
            Given::Held(register) => register,
        }
    }

    fn copy_to(&mut self, variable: VariableId, from: Register, span: Span) {
        if self.kinds[variable.0 as usize] != Kinds::GRID {
            self.emit(Op::Copy { to: Register::of(variable), from }, span);
            return;
        }
        let copy = NewGrid::Copy(Selection::whole(Operand { register: from, sources: Sources::default() }));
        self.task(span, |_| Task::Grid(GridRef::Named(variable), Box::new(copy)));
    }

    fn store(
        &mut self,
        written: &CellPlace<Expr>,
        mut operator: Option<Operator>,
        given: Given<'_>,
        span: Span,
    ) {
        let numbers = std::iter::once(&written.first).chain(&written.col);
        let sources = self.sources_of(|| numbers.flat_map(Expr::variables).collect());
        let is_restless = self.changes.current_grid || !self.changes.variables.is_empty();
        let path = self.path(&written.grid);
        let first = self
            .operand(&written.first, if written.col.is_some() { Kinds::SCALAR } else { Kinds::NO_GRID })
            .register;
        let col = written.col.as_ref().map(|col| self.operand(col, Kinds::SCALAR).register);
        let kinds = if written.grid.as_grid().is_some() { Kinds::SCALAR } else { Kinds::ANY };
        let from = match operator.take_if(|_| is_restless) {
            None => self.given(given, kinds),
            // The old value comes first, since the new one may change it.
            Some(operator) => {
                let sum = self.sharing_temporary();
                self.reach(&path, span, &mut |this, grid| {
                    this.emit_with(load(sum, CellPlace { grid, first, col }), span, sources);
                });
                let change = self.given(given, kinds);
                self.emit(binary(operator, sum, sum, change), span);
                sum
            }
        };
        self.reach(&path, span, &mut |this, grid| {
            let op = match col {
                Some(col) => Op::Store { operator, grid, row: first, col, from },
                None => Op::StoreNth { operator, grid, number: first, from },
            };
            this.emit_with(op, span, sources);
        });
    }

    /// Gives each of `places` one item of `source`.
    pub fn unpack(&mut self, places: &[Place], source: &Expr, span: Span) {
        let held: Vec<Register> = match &source.kind {
            ExprKind::List(items) => {
                items.iter().map(|item| self.own_copy(item, Kinds::ANY).register).collect()
            }
            _ => {
                let list = self.operand(source, Kinds::LIST).register;
                let is_new = |place: &Place| matches!(place, Place::Variable(store) if store.is_new);
                let items = places.iter().map(|place| match place {
                    Place::Variable(store) if is_new(place) => Register::of(store.variable),
                    _ => self.sharing_temporary(),
                });
                let items: Vec<Register> = items.collect();
                self.take_apart(list, &items, source.span);
                items
            }
        };
        for (place, from) in places.iter().zip(held) {
            match place {
                Place::Variable(store) => {
                    if from != Register::of(store.variable) {
                        self.copy_to(store.variable, from, span);
                    }
                    self.note_origin(*store, || source.variables());
                }
                Place::Cell(place) => self.store(place, None, Given::Held(from), span),
            }
        }
    }

    /// Gives each of `items` one item of `list`, which must have no more.
    pub fn take_apart(&mut self, list: Register, items: &[Register], span: Span) {
        self.emit_with(Op::CheckLength { list, length: items.len() as u32 }, span, self.sources);
        for (number, &to) in (1..).zip(items) {
            let number = self.number(number);
            self.emit(Op::LoadNth { to, grid: list, number }, span);
        }
    }

    /// A whole expression, in a register that no assignment can change.
    pub fn own_copy(&mut self, expr: &Expr, kinds: Kinds) -> Operand {
        if !matches!(expr.kind, ExprKind::Variable(_) | ExprKind::Grid(_)) {
            return self.operand(expr, kinds);
        }
        let register = if self.may_share(expr, kinds) { self.sharing_temporary() } else { self.temporary() };
        self.assign_to(register, expr);
        Operand { register, sources: self.sources }
    }

    /// A method that changes `list`. An item that it takes out goes to `to`.
    pub fn change_list(
        &mut self,
        change: ListChange,
        list: &Expr,
        item: Option<&Expr>,
        to: Register,
        span: Span,
    ) {
        let sources = self.sources;
        let (path, from) = (self.path(list), item.map(|item| self.value(item, Kinds::ANY)));
        self.reach(&path, span, &mut |this, list| {
            let op = from.map_or(Op::Pop { to, list, is_first: change == ListChange::PopFirst }, |from| {
                Op::Push { list, from }
            });
            this.emit_with(op, span, sources);
        });
    }

    fn path(&mut self, holder: &Expr) -> Path {
        let ExprKind::Cell(place) = &holder.kind else {
            return Path { root: self.value(holder, Kinds::NO_SCALAR), numbers: Vec::new() };
        };
        // While an item is out of its list, nothing else may look there.
        self.changes.variables.extend(holder.root().as_variable());
        let mut path = self.path(&place.grid);
        path.numbers.push(self.operand(&place.first, Kinds::SCALAR).register);
        path
    }

    /// Has `change` work on what `path` leads to. At each level that item is taken out and put back, so
    /// that it has one owner, and is changed in place.
    fn reach(&mut self, path: &Path, span: Span, change: &mut dyn FnMut(&mut Self, Register)) {
        self.with_temporaries(|this| {
            let mut holders = vec![path.root];
            for &number in &path.numbers {
                let (list, to) = (holders[holders.len() - 1], this.sharing_temporary());
                this.emit(Op::TakeItem { to, list, number }, span);
                holders.push(to);
            }
            change(this, holders[holders.len() - 1]);
            for (&[grid, from], &number) in holders.array_windows().zip(&path.numbers).rev() {
                this.emit(Op::StoreNth { operator: None, grid, number, from }, span);
            }
        });
    }

    /// Notes that `store` gets a value that was worked out from `variables`.
    pub fn note_origin(&mut self, store: StoreTarget, variables: impl FnOnce() -> Vec<VariableId>) {
        if self.input_flow.concerns(store.variable) {
            let sources = self.sources_of(variables);
            if !(store.is_new && self.input_flow.stands_in(store.variable, self.code.sources_of(sources))) {
                self.emit(Op::NoteOrigin { variable: store.variable, sources }, Span::default());
            }
        }
    }
}

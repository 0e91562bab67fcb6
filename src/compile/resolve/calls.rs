//! Resolves calls: of a script's own functions, of the built-in ones, and of the methods of lists.

use std::ops::RangeInclusive;

use super::resolver::Resolver;
use crate::action::{Kinds, ListChange};
use crate::base::diagnostic::{abridged, counted};
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::{Meaning, Namespace};
use crate::ir::{BuiltinCall, BuiltinId, Effects, Expr, ExprKind, FunctionId};
use crate::syntax::ast::{self, Word};
use crate::syntax::commands::command;
use crate::syntax::mistakes::{Role, Vocabulary, unknown_command};
use crate::syntax::{SyntaxError, closest};
use crate::vm::{Arity, builtin, builtin_named, functions, method_named};

/// The methods that change their list, each with a right call and its number of arguments.
const CHANGES: [(&str, ListChange, &str, usize); 3] = [
    ("push", ListChange::Push, "xs.push(v)", 1),
    ("pop", ListChange::Pop, "xs.pop()", 0),
    ("pop_first", ListChange::PopFirst, "xs.pop_first()", 0),
];

impl Resolver<'_> {
    /// A call in an expression.
    pub fn function(&mut self, word: Word<'_>, arguments: &[ast::Expr<'_>], span: Span) -> Option<ExprKind> {
        let terms = self.terms(arguments);
        match (self.names.resolve(word.text, Namespace::Functions, word.span), builtin_named(word.text)) {
            (Some(Meaning::Function { id, .. }), hidden) if !self.names.functions.get(id).has_result => {
                let name = abridged(word.text);
                let help = match hidden {
                    Some(_) => format!(
                        "this `def` hides the built-in `{name}`; rename the `def`, to `my_{name}` for instance"
                    ),
                    None => "end its `def` with `return EXPR`, or call it as a statement".to_owned(),
                };
                self.report(CompileError::NoResult { name, help }, word.span);
            }
            (Some(Meaning::Function { id, depth }), _) => return self.own_call(word, (id, depth), terms),
            (_, Some(function)) => return self.builtin_call(function, terms, span),
            (Some(_), None) => {}
            (None, None) => self.refuse_call(word),
        }
        None
    }

    /// A call as a statement, at `span`.
    pub fn call(&mut self, word: Word<'_>, arguments: &[ast::Expr<'_>], span: Span) -> Option<ExprKind> {
        // A statement that lacks its arguments, such as `swap`, has the form of a call.
        if self.names.role(word.text).is_none() && command(word.text).is_some() {
            self.diagnose(span, false);
            return None;
        }
        let (terms, name) = (self.terms(arguments), abridged(word.text));
        let error = match (
            self.names.resolve(word.text, Namespace::Functions, word.span),
            self.names.role(word.text),
        ) {
            (Some(Meaning::Function { id, depth }), _) => return self.own_call(word, (id, depth), terms),
            (Some(_), _) => return None,
            (None, Some(Role::Grid)) => SyntaxError::NotACommand { name, noun: "grid" },
            (None, Some(_)) => SyntaxError::NotACommand { name, noun: "variable" },
            (None, None) => unknown_command(word.text, self.names),
        };
        self.names.excuse(word.text);
        self.report(error, word.span);
        None
    }

    /// `LIST.NAME(ARGUMENTS)` at `span`, whose result `is_used` or not.
    pub fn method(
        &mut self,
        list: &ast::Expr<'_>,
        word: Word<'_>,
        arguments: &[ast::Expr<'_>],
        is_used: bool,
        span: Span,
    ) -> Option<ExprKind> {
        let Some(&(name, change, example, count)) = CHANGES.iter().find(|(name, ..)| *name == word.text)
        else {
            let terms = std::iter::once(list).chain(arguments).map(|it| self.term(it)).collect();
            let Some(method) = method_named(word.text) else {
                let help = "a list has `.push(v)`, `.pop()`, `.pop_first()` and `.contains(v)`; its length is `len(xs)`";
                self.refuse(format!("there is no `.{}()`", abridged(word.text)), help, word.span);
                return None;
            };
            if !is_used {
                self.refuse("this changes nothing", "to see its result, put `print` before it", span);
            }
            return self.builtin_call(method, terms, span);
        };
        let (list, mut terms) = (self.changeable(list, Kinds::LIST), self.terms(arguments));
        if is_used && change == ListChange::Push {
            let help = "write it as a statement; `xs + [v]` is a longer list".to_owned();
            self.report(CompileError::NoResult { name: name.to_owned(), help }, word.span);
        }
        self.has_arguments(name, count..=count, terms.len(), example, span).then_some(())?;
        Some(ExprKind::Change(
            change,
            Box::new(list?),
            terms.pop().map_or(Some(None), |item| item.map(Box::new).map(Some))?,
        ))
    }

    fn terms(&mut self, arguments: &[ast::Expr<'_>]) -> Vec<Option<Expr>> {
        arguments.iter().map(|argument| self.term(argument)).collect()
    }

    fn own_call(
        &mut self,
        word: Word<'_>,
        (id, depth): (FunctionId, usize),
        terms: Vec<Option<Expr>>,
    ) -> Option<ExprKind> {
        let (count, form) = (self.names.functions.get(id).parameters.len(), self.names.call_form(word.text));
        self.has_arguments(word.text, count..=count, terms.len(), &form, word.span).then_some(())?;
        self.called_depth = self.called_depth.max(depth);
        Some(ExprKind::Call(
            id,
            terms.into_iter().map(|term| self.expect(term, Kinds::ANY, word.span)).collect(),
        ))
    }

    fn builtin_call(&mut self, id: BuiltinId, terms: Vec<Option<Expr>>, span: Span) -> Option<ExprKind> {
        let (function, count) = (builtin(id), terms.len());
        let (name, example, effects) = (function.name, function.example, function.effects);
        let is_stray_draw = effects.contains(Effects::DRAWS) && self.drawn_blocks == 0;
        if is_stray_draw {
            let help =
                "it only steers the generator; for a grid of random numbers, write `grid 3 4 random 1..9`";
            self.refuse("`random(LO, HI)` stands only inside the `drawn` block of a `read grid`", help, span);
        }
        let (counts, needed) = match function.arity {
            Arity::Takes { kinds, optional } => (kinds.len() - optional..=kinds.len(), kinds.to_vec()),
            Arity::Place if count == 1 => (1..=2, vec![Kinds::LIST]),
            Arity::Place => (1..=2, vec![Kinds::SCALAR; 2]),
            Arity::Folds => (1..=count.max(1), vec![Kinds::NO_GRID; count]),
        };
        let own = usize::from(function.is_method());
        let written = counts.start() - own..=counts.end() - own;
        self.has_arguments(name.trim_start_matches('.'), written, count - own, example, span).then_some(())?;
        if needed == [Kinds::GRID; 2]
            && terms.iter().flatten().any(|it| !self.kinds_of(it).contains(Kinds::GRID))
        {
            self.report(CompileError::NotTwoGrids { name, example }, span);
            return None;
        }
        let arguments: Vec<Expr> =
            terms.into_iter().zip(needed).map(|(term, kinds)| self.expect(term, kinds, span)).collect();
        let shared =
            arguments.iter().fold(function.gives, |shared, argument| shared & self.kinds_of(argument));
        let gives = match function.arity {
            Arity::Folds if shared == Kinds::SCALAR || count > 1 && !shared.is_empty() => {
                shared & Kinds::NO_GRID
            }
            _ => function.gives,
        };
        (!is_stray_draw).then_some(ExprKind::Builtin(BuiltinCall { function: id, effects, gives }, arguments))
    }

    /// Whether the number that was `found` is one of `counts`. If not, that is reported.
    fn has_arguments(
        &mut self,
        name: &str,
        counts: RangeInclusive<usize>,
        found: usize,
        form: &str,
        span: Span,
    ) -> bool {
        if !counts.contains(&found) {
            let most = counted(*counts.end(), "argument");
            let expected =
                if counts.start() == counts.end() { most } else { format!("{} to {most}", counts.start()) };
            self.report(
                CompileError::Arguments { name: abridged(name), expected, found, form: form.to_owned() },
                span,
            );
        }
        counts.contains(&found)
    }

    /// Reports a call, in an expression, of something that is no function.
    fn refuse_call(&mut self, word: Word<'_>) {
        let (name, own) = (abridged(word.text), self.names.with_role(Role::Definition));
        let help = match self.names.role(word.text) {
            Some(Role::Grid) => format!("a cell takes brackets, as in `{name}[1, 1]`"),
            Some(_) if self.names.is_scalar(word.text) => {
                "put an operator before the `(`, such as `*`".to_owned()
            }
            Some(_) => format!("an item takes brackets, as in `{name}[1]`"),
            None if word.text == "range" => "a range is `1..9`, with both ends included".to_owned(),
            None => match closest(word.text, functions().map(|name| -> &str { name }).chain(own)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the functions are {}", functions().collect::<Vec<_>>().join(", ")),
            },
        };
        self.names.excuse(word.text);
        self.report(CompileError::NotAFunction { name, help }, word.span);
    }
}

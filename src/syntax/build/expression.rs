//! Builds expressions, and the regions and queries that stand in them.

use super::builder::{Builder, MAX_DEPTH, word};
use super::precedence::{Precedence, sign};
use crate::action::{CellPlace, Comprehension, Find, Measure, Quantity, Range, Selection, Sequence};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::grid::{Extreme, Lines};
use crate::moves::Area;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::error::SyntaxError;
use crate::syntax::grammar::{Node, Nodes, Rule};

impl<'a> Builder<'a, '_> {
    /// An argument, a quoted text, a grid's name or an expression.
    pub fn expr(&mut self, node: &Node<'a>) -> Expr<'a> {
        let (span, mut parts) = (node.span(), node.parts());
        let kind = match node.rule() {
            Rule::expression | Rule::size_bound => return self.sequence(node),
            Rule::enclosed | Rule::passed if self.parentheses >= MAX_DEPTH => {
                self.report(SyntaxError::TooDeep.at(span));
                ExprKind::Number(1)
            }
            Rule::enclosed | Rule::passed => {
                self.parentheses += 1;
                let inner = self.sequence(node);
                self.parentheses -= 1;
                return inner;
            }
            Rule::signed | Rule::integer => ExprKind::Number(self.number(node.text(), span)),
            Rule::text => ExprKind::Text(node.unquoted().into()),
            Rule::name | Rule::word => ExprKind::Name(node.text()),
            Rule::current => ExprKind::CurrentGrid,
            Rule::group | Rule::function | Rule::listing | Rule::access | Rule::element | Rule::change => {
                return self.with_suffixes(node);
            }
            Rule::part => {
                let grid = self.expr(&parts.required());
                ExprKind::Part(Box::new(Selection { grid, area: Some(self.area(&parts.required())) }))
            }
            Rule::rows | Rule::cols => ExprKind::Side(Box::new(current_grid(span)), lines_of(node)),
            Rule::cell => {
                let [first, col] = self.arguments(&mut parts);
                ExprKind::Cell(Box::new(CellPlace { grid: current_grid(span), first, col: Some(col) }))
            }
            _ => ExprKind::Measure(Box::new(self.measure(node))),
        };
        Expr { span, kind }
    }

    pub fn exprs(&mut self, parts: impl Iterator<Item = Node<'a>>) -> Vec<Expr<'a>> {
        parts.map(|part| self.expr(&part)).collect()
    }

    /// The next `N` parts, which are arguments.
    pub fn arguments<const N: usize>(&mut self, parts: &mut Nodes<'a>) -> [Expr<'a>; N] {
        std::array::from_fn(|_| self.expr(&parts.required()))
    }

    /// The value after an optional keyword, such as `except`.
    pub fn introduced(&mut self, parts: &mut Nodes<'a>, keyword: Rule) -> Option<Expr<'a>> {
        parts.optional(keyword).map(|node| self.expr(&node.parts().required()))
    }

    /// A range or a list, from all of `parts`.
    pub fn range(&mut self, parts: impl Iterator<Item = Node<'a>>) -> Sequence<Expr<'a>> {
        let mut bounds = self.exprs(parts).into_iter();
        match (bounds.next().expect("the grammar gives a range a part"), bounds.next()) {
            (first, Some(last)) => Sequence::Range(Range { first, last, step: bounds.next() }),
            (list, None) => Sequence::List(list),
        }
    }

    /// A name, a group, a call or a list, with the indices, sides and methods after it.
    fn with_suffixes(&mut self, node: &Node<'a>) -> Expr<'a> {
        let is_suffix =
            |part: &Node<'_>| matches!(part.rule(), Rule::index | Rule::rows | Rule::cols | Rule::method);
        let (suffixes, parts): (Vec<_>, Vec<_>) = node.parts().partition(is_suffix);
        let (whole, levels) = (node.span().range(), suffixes.len().saturating_sub(1));
        if self.parentheses + levels > MAX_DEPTH {
            self.report(SyntaxError::TooDeep.at(node.span()));
            return Expr { span: node.span(), kind: ExprKind::Number(1) };
        }
        self.parentheses += levels;
        // The node of a side has no dot.
        let start_of = |suffix: &Node<'_>| {
            suffix.span().range().start - usize::from(!suffix.text().starts_with(['[', '.']))
        };
        let span = Span::new(whole.start, suffixes.first().map_or(whole.end, start_of));
        let mut expr = Expr { span, kind: self.before_suffixes(node.rule(), parts) };
        for suffix in suffixes {
            let mut parts = suffix.parts();
            let kind = match suffix.rule() {
                Rule::index => {
                    let (first, col) =
                        (self.expr(&parts.required()), parts.next().map(|col| self.expr(&col)));
                    ExprKind::Cell(Box::new(CellPlace { grid: expr, first, col }))
                }
                Rule::method => ExprKind::Method(Box::new(expr), word(&parts.required()), self.exprs(parts)),
                _ => ExprKind::Side(Box::new(expr), lines_of(&suffix)),
            };
            expr = Expr { span: span.to(suffix.span()), kind };
        }
        self.parentheses -= levels;
        expr
    }

    fn before_suffixes(&mut self, rule: Rule, parts: Vec<Node<'a>>) -> ExprKind<'a> {
        match (rule, &parts[..]) {
            (Rule::function, [name, arguments @ ..]) => {
                ExprKind::Call(word(name), self.exprs(arguments.iter().cloned()))
            }
            (Rule::listing, [item, clauses]) if clauses.rule() == Rule::clauses => {
                // Each counter is a level, as each parenthesis is.
                let counters: Vec<_> = clauses.parts().filter(|part| part.rule() == Rule::counter).collect();
                self.parentheses += counters.len();
                let item = self.expr(item);
                let condition = clauses.parts().nth(counters.len()).map(|condition| self.expr(&condition));
                let built = if self.parentheses < MAX_DEPTH {
                    self.counters(counters.iter().cloned())
                } else {
                    Vec::new()
                };
                self.parentheses -= counters.len();
                ExprKind::Comprehension(Box::new(Comprehension { counters: built, condition, item }))
            }
            (Rule::listing, _) => ExprKind::List(self.exprs(parts.into_iter())),
            (Rule::group, _) => ExprKind::Group(Box::new(self.expr(&parts[0]))),
            _ => self.expr(&parts[0]).kind,
        }
    }

    pub fn measure(&mut self, node: &Node<'a>) -> Measure<Expr<'a>> {
        let mut parts = node.parts();
        let (query, asked) = (parts.required(), parts.next());
        let mut parts = query.parts();
        let first = parts.required();
        let quantity = match query.rule() {
            Rule::tally => Quantity::Tally(self.expr(&first)),
            Rule::line_sum => Quantity::LineSum(extreme_of(&first), lines_of(&parts.required())),
            _ => Quantity::Aggregate {
                extreme: (first.rule() != Rule::sum).then(|| extreme_of(&first)),
                border_only: parts.optional(Rule::border).is_some(),
            },
        };
        Measure { quantity, of: self.selection(asked, node.span()) }
    }

    pub fn find(&mut self, node: &Node<'a>) -> Find<Expr<'a>> {
        let mut parts = node.parts();
        Find { value: self.expr(&parts.required()), among: self.selection(parts.next(), node.span()) }
    }

    /// What follows the `in` of the query or statement at `owner`. With no `in`, all of the current grid.
    pub fn selection(&mut self, node: Option<Node<'a>>, owner: Span) -> Selection<Expr<'a>> {
        match node.map(|node| node.parts().required()) {
            None => Selection::whole(current_grid(owner)),
            Some(region) if is_region(&region) => {
                Selection { grid: current_grid(owner), area: Some(self.area(&region)) }
            }
            Some(holder) => Selection::whole(self.expr(&holder)),
        }
    }

    /// A `corners`, `row` or `column` node.
    pub fn area(&mut self, region: &Node<'a>) -> Area<Expr<'a>> {
        let mut parts = region.parts();
        let mut next = || self.expr(&parts.required());
        match region.rule() {
            Rule::row => Area::Line(Lines::Rows, next()),
            Rule::column => Area::Line(Lines::Cols, next()),
            _ => Area::Corners { top: next(), left: next(), bottom: next(), right: next() },
        }
    }

    fn sequence(&mut self, node: &Node<'a>) -> Expr<'a> {
        if node.parts().any(|part| is_query(&part)) {
            let parts: Vec<Node<'a>> = node.parts().collect();
            self.warn_of_loose_arguments(&parts);
            if node.rule() == Rule::passed
                && let Some(query) = parts.iter().find(|part| is_query(part) && self.is_cut_by_a_comma(part))
            {
                self.report(SyntaxError::CommaInQuery.at(query.span()));
                return Expr { span: node.span(), kind: ExprKind::Number(1) };
            }
        }
        self.by_precedence(node)
    }

    /// Whether `query`, among a call's arguments, has commas between its own numbers.
    fn is_cut_by_a_comma(&self, query: &Node<'a>) -> bool {
        let Some(numbers) = numbers_of(query) else { return false };
        if !is_region(&numbers) && numbers.rule() != Rule::cell {
            // In `sum in r, 1, r, 2` the first corner was taken for a grid.
            let rest = &self.text[numbers.span().range().end..];
            return self.names.is_scalar(numbers.text()) && rest.trim_start().starts_with(',');
        }
        let places: Vec<_> = numbers.parts().map(|number| number.span().range()).collect();
        places.array_windows().any(|[one, next]| self.text[one.end..next.start].contains(','))
    }

    /// `sum in row k - 1` reads as if it meant the row before k.
    fn warn_of_loose_arguments(&mut self, parts: &[Node<'a>]) {
        for [query, operator, right] in
            parts.array_windows().filter(|[query, _, right]| is_query(query) && !is_query(right))
        {
            if let Some(last) = numbers_of(query)
                .filter(|it| is_region(it) || it.rule() == Rule::cell)
                .and_then(|numbers| numbers.parts().last())
                && sign(operator.rule()).is_some_and(|(level, _)| level >= Precedence::Sum)
                && last.rule() != Rule::group
            {
                let (whole, last, sign) = (abridged(query.text()), abridged(last.text()), operator.text());
                let problem = format!("this `{sign}` applies to all of `{whole}`, not to `{last}`");
                let is_short = matches!(right.rule(), Rule::integer | Rule::name);
                let right = if is_short { abridged(right.text()) } else { "...".into() };
                let help =
                    format!("write `({last} {sign} {right})` if it belongs to `{last}`, or else `({whole})`");
                self.warn(problem, help, operator.span());
            }
        }
    }
}

pub fn is_region(node: &Node<'_>) -> bool {
    matches!(node.rule(), Rule::corners | Rule::row | Rule::column)
}

fn is_query(node: &Node<'_>) -> bool {
    matches!(node.rule(), Rule::cell | Rule::measure | Rule::passed_measure)
}

/// The node whose parts are the numbers that `query` ends with. For a whole grid, its name.
fn numbers_of<'a>(query: &Node<'a>) -> Option<Node<'a>> {
    if query.rule() == Rule::cell { Some(query.clone()) } else { query.parts().nth(1)?.parts().next() }
}

/// The grid that is meant at `span`, where none is named.
pub fn current_grid<'a>(span: Span) -> Expr<'a> {
    Expr { span, kind: ExprKind::CurrentGrid }
}

pub fn extreme_of(word: &Node<'_>) -> Extreme {
    if word.rule() == Rule::min { Extreme::Min } else { Extreme::Max }
}

pub fn lines_of(word: &Node<'_>) -> Lines {
    if matches!(word.rule(), Rule::rows | Rule::of_rows) { Lines::Rows } else { Lines::Cols }
}

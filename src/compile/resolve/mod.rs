//! From the tree as it is written to the resolved one: names become ids, and elements nest into blocks.
//!
//! Elements are taken as the parser gives them and dropped, so a long script streams.

mod blocks;
mod calls;
mod expression;
mod heads;
mod kinds;
mod naming;
mod reading;
mod resolver;
mod statement;

use self::blocks::Nesting;
use self::resolver::Resolver;
use super::error::{CompileError, ErrorList, MAX_ERRORS};
use super::line_cache::{Caching, KnownLine, LineCache, LineKey};
use super::names::Names;
use crate::action::Conventions;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::ir::{Block, FunctionId, Functions, LiteralMove};
use crate::syntax::ast::{self, Element, Follower};
use crate::syntax::{AstBuilder, Parser, SyntaxError, Warning};

/// Where in a source to start, and what came before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    pub offset: usize,
    /// Where to stop, if not at the end.
    pub end: Option<usize>,
    /// If the text before ends in an `if` that has run and may take an `else`: whether it held.
    pub after_if: Option<bool>,
}

pub struct ResolvedText {
    pub body: Block,
    pub check: Option<(Block, Span)>,
    /// Those that it defines, in the order in which they end.
    pub functions: Vec<FunctionId>,
    pub conventions: Conventions,
    pub warnings: Vec<(Warning, Span)>,
}

impl ResolvedText {
    /// Its body, and those of its functions.
    pub fn blocks<'a>(&'a self, functions: &'a Functions) -> impl Iterator<Item = &'a Block> {
        self.functions.iter().map(|&id| &functions.get(id).body).chain([&self.body])
    }
}

pub fn resolve(
    source: &Source,
    start: Start,
    names: &mut Names,
    caching: Caching,
    monitor: &Monitor,
) -> (ResolvedText, ErrorList) {
    let text = &source.text[..start.end.unwrap_or(source.text.len())];
    let (mut parser, mut builder) = (Parser::new(text, start.offset), AstBuilder::new(text));
    let (mut resolver, mut nesting) = (Resolver::new(text, names), Nesting::default());
    let mut cache = LineCache::default();
    if text.len() > Source::MAX_LENGTH {
        resolver.report(CompileError::TooLong, Span::default());
    }
    if let Some(held) = start.after_if
        && let Some(piece) = parser.leading_else()
        && let Element::Closing { follower: Some(Follower::Else(otherwise)), .. } =
            builder.element(&piece, resolver.names)
    {
        builder.findings.mistakes.drain(..).for_each(|mistake| resolver.report_mistake(mistake));
        nesting.resume_if(&mut resolver, held, otherwise);
    }
    while !parser.is_at_end() && !resolver.has_given_up() {
        let offset = parser.offset();
        let key = LineKey::of(&text.as_bytes()[offset..])
            .filter(|_| caching == Caching::On && !parser.is_in_grid() && !nesting.awaits_item());
        if let Err(stop) = monitor.check() {
            resolver.report(CompileError::Stopped(stop), Span::default());
        } else if let Some((key, length)) = &key
            && let Some(line) = cache.get(key)
        {
            if let Some(LiteralMove { span, form }) = line {
                nesting.add_move(LiteralMove { span: span.shifted(offset), form });
            }
            parser.skip(*length);
        } else if let Some(piece) = parser.piece() {
            monitor.progress().offer(|| Some(format!("reading the script: {}%", offset * 100 / text.len())));
            let (errors, element) = (resolver.errors.count(), builder.element(&piece, resolver.names));
            builder.findings.mistakes.drain(..).for_each(|mistake| resolver.report_mistake(mistake));
            builder.findings.warnings.truncate(MAX_ERRORS);
            let line = take(element, piece.span(), &mut nesting, &mut resolver);
            // A piece may also stop short of its line's end, or run past it.
            if let (Some((key, length)), Some(line)) = (key, line)
                && (offset + length, errors) == (parser.offset(), resolver.errors.count())
            {
                cache.insert(key, line);
            }
        } else {
            resolver.report(SyntaxError::TooDeep, Span::new(offset, text.len()));
        }
    }
    let warnings = std::mem::take(&mut builder.findings.warnings);
    builder.unclosed_grid().into_iter().for_each(|mistake| resolver.report_mistake(mistake));
    let body = nesting.finish(&mut resolver);
    resolver.settle_doubts();
    let Resolver { errors, new_functions, conventions, check, .. } = resolver;
    (ResolvedText { body, check, functions: new_functions, conventions, warnings }, errors)
}

/// Resolves `element`, which is all that stands at `line`. Returns its meaning, if that is the same
/// wherever it stands.
fn take<'a>(
    element: Element<'a>,
    line: Span,
    nesting: &mut Nesting<'a>,
    resolver: &mut Resolver<'_>,
) -> Option<KnownLine> {
    match element {
        Element::Blank => return Some(KnownLine::Exact(None)),
        Element::GridPart => {}
        Element::Statement(ast::Statement { span, kind: ast::StatementKind::Act(action, _) }, None)
            if let Some(form) = statement::literal_form(&action) =>
        {
            let literal = LiteralMove { span, form };
            let known = KnownLine::of(&action, &literal, resolver.text, line);
            nesting.add_move(literal);
            nesting.end_label(resolver);
            return Some(known);
        }
        Element::Statement(ast::Statement { span, kind }, follower) => {
            let kind = resolver.statement(kind, span);
            nesting.add(resolver, kind, span);
            nesting.after_brace(resolver, follower);
        }
        Element::Opening(opening) => nesting.open(resolver, opening),
        Element::Closing { brace, follower } => nesting.close(resolver, brace, follower),
        Element::Label(label) => nesting.label(resolver, &label),
        Element::Wrong { span, brace } => {
            resolver.diagnose(span, brace.is_some());
            match brace.filter(|_| !resolver.has_given_up()) {
                Some(brace) => nesting.open_broken(resolver, span, brace),
                None => nesting.end_label(resolver),
            }
        }
    }
    None
}

//! From a script's pieces to the IR: names become slots, and effects are worked out.
//!
//! The pieces are taken as the parser gives them and dropped, so a long script streams. A wrong name
//! or number is reported and replaced with a stand-in, so one pass finds every error.

mod blocks;
mod cache;
mod error;
mod expression;
mod heads;
mod items;
mod literal;
mod movement;
mod names;
mod naming;
mod precedence;
mod reading;
mod resolver;
mod statement;
#[cfg(test)]
mod tests;

use self::blocks::Nesting;
pub use self::cache::Caching;
use self::cache::{Key, Line, LineCache};
pub use self::error::{CompileError, Errors};
pub use self::names::{Meaning, Names, Reference};
use self::resolver::Resolver;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::ir::{Program, Statement};
use crate::syntax::mistakes::Vocabulary;
use crate::syntax::{Parser, Part, Piece, Rule};

/// Where in a source to start, and what came before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    pub offset: usize,
    /// Where to stop, if not at the end.
    pub end: Option<usize>,
    /// If the text before ends in an `if` that has run and may take an `else`: whether it held.
    pub after_if: Option<bool>,
}

/// Compiles `source` from `start` on. `names` holds what is defined before that, and gains what the
/// text defines.
pub fn compile(
    source: &Source,
    start: Start,
    names: &mut Names,
    caching: Caching,
    monitor: &Monitor,
) -> Result<Program, Errors> {
    let text = &source.text[..start.end.unwrap_or(source.text.len())];
    let (mut parser, mut resolver) = (Parser::new(text, start.offset), Resolver::new(text, names));
    let (mut nesting, mut cache) = (Nesting::for_text(&text[start.offset..]), LineCache::default());
    if text.len() > Source::MAX_LENGTH {
        resolver.report(CompileError::TooLong, Span::default());
    }
    if let Some(held) = start.after_if
        && let Some(piece) = parser.leading_else()
    {
        nesting.resume_if(&mut resolver, held, &piece.whole);
    }
    while !parser.is_at_end() && !resolver.has_given_up() {
        let offset = parser.offset();
        let key = Key::of(&text.as_bytes()[offset..])
            .filter(|_| caching == Caching::On && !parser.is_in_grid() && !nesting.awaits_item());
        if let Err(stop) = monitor.check() {
            resolver.report(CompileError::Stopped(stop), Span::default());
        } else if let Some((key, length)) = &key
            && let Some(line) = cache.get(key)
        {
            if let Some(Statement { span, form }) = line {
                nesting.push(Statement { span: span.shifted(offset), form });
            }
            parser.skip(*length);
        } else if let Some(piece) = parser.piece(|word| resolver.names.role(word)) {
            monitor.report(|| format!("reading the script: {}%", offset * 100 / text.len()));
            let definitions = resolver.names.finished_definitions();
            let line = take(&piece, &mut nesting, &mut resolver);
            // A piece may also stop short of its line's end, or run past it.
            if let Some(((key, _), line)) =
                key.filter(|(_, length)| offset + length == parser.offset()).zip(line)
            {
                cache.insert(key, line);
            }
            if resolver.names.finished_definitions() != definitions {
                // A line that was a move may be a call from now on.
                cache.clear();
            }
        } else {
            resolver.report(CompileError::TooDeep, Span::new(offset, text.len()));
        }
    }
    let body = nesting.finish(&mut resolver);
    resolver.finish(body)
}

/// Compiles `piece`. Returns its meaning, if that is the same wherever it stands.
fn take<'a>(piece: &Piece<'a>, nesting: &mut Nesting<'a>, resolver: &mut Resolver<'_>) -> Option<Line> {
    match &piece.part {
        Part::Blank => return Some(Line::Exact(None)),
        Part::Statement(node) if node.rule() == Rule::movement => {
            let errors = resolver.error_count();
            let (statement, line) = movement::statement(resolver, node, piece.whole.span());
            let line = line.filter(|_| resolver.error_count() == errors);
            nesting.push(statement);
            nesting.end_label(resolver);
            return line;
        }
        Part::Statement(node) if node.rule() == Rule::compare => {
            nesting.compare_tokens(resolver, node.span())
        }
        Part::Statement(node) if node.rule() == Rule::cycle => {
            let errors = resolver.error_count();
            let action = statement::action(resolver, node);
            nesting.add(resolver, action, node.span());
            return movement::cycle_line(node, piece.whole.span())
                .filter(|_| resolver.error_count() == errors);
        }
        Part::Statement(node) => {
            let action = statement::action(resolver, node);
            nesting.add(resolver, action, node.span());
        }
        Part::Opening { head, brace } => nesting.open(resolver, head, *brace),
        Part::Closing { brace, follower } => {
            nesting.close(resolver, brace.unwrap_or_default(), follower.as_ref())
        }
        Part::Label(label) => nesting.label(resolver, label),
        Part::Row => nesting.row(resolver, &piece.whole),
        Part::Error { text, brace } => {
            resolver.diagnose(text.span(), brace.is_some());
            if let Some(brace) = brace.filter(|_| !resolver.has_given_up()) {
                nesting.open(resolver, text, brace);
            } else {
                nesting.end_label(resolver);
            }
        }
    }
    None
}

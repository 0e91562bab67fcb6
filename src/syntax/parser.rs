//! Feeds a script to the grammar, one piece at a time.

use super::ast::{Action, Movement, Program};
use super::builder::Builder;
use super::cache::{Key, Line};
use super::commands::command;
use super::error::SyntaxError;
use super::grammar::{Node, Rule, match_at};
use super::{Mistakes, Names, Source, Span, mistakes};
use crate::base::monitor::Monitor;

/// Whether repeated lines are looked up. The result is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caching {
    /// As every run does.
    On,
    /// The plain twin: every line goes through the grammar.
    Off,
}

/// Parses `source` from byte `start` on. `names` holds what is defined before that, and gains what
/// the text defines; after an error it is good for nothing.
pub fn parse(
    source: &Source,
    start: usize,
    names: &mut Names,
    monitor: &Monitor,
) -> Result<Program, Mistakes> {
    parse_with(Caching::On, source, start, names, monitor)
}

pub fn parse_with(
    caching: Caching,
    source: &Source,
    start: usize,
    names: &mut Names,
    monitor: &Monitor,
) -> Result<Program, Mistakes> {
    let text = source.text.as_str();
    let mut builder = Builder::new(text, names);
    if text.len() > Source::MAX_LENGTH {
        builder.report(SyntaxError::TooLong.at(Span::default()));
    }
    builder.expect_statements(&text[start..]);
    let mut offset = start;
    while offset < text.len() && !builder.gave_up {
        let key = Key::of(&text.as_bytes()[offset..]).filter(|_| caching == Caching::On);
        if let Err(stop) = monitor.check() {
            builder.report(SyntaxError::Stopped(stop).at(Span::default()));
        } else if let Some((key, length)) = &key
            && let Some(line) = builder.cache.get(key)
        {
            if let Some((movement, span)) = line {
                builder.push(Action::Move(movement), span.shifted(offset));
            }
            offset += length;
        } else {
            monitor.report(|| format!("reading the script: {}%", offset * 100 / text.len()));
            let (end, line) = builder.piece(offset);
            // A piece may also stop short of its line's end, or run past it.
            if let Some(((key, _), line)) = key.filter(|(_, length)| offset + length == end).zip(line) {
                builder.cache.insert(key, line);
            }
            offset = end;
        }
    }
    builder.finish()
}

impl<'a> Builder<'a> {
    /// What `rule`, which accepts any text, makes of the script at `offset`.
    pub fn node_at(&mut self, rule: Rule, offset: usize) -> Option<Node<'a>> {
        let node = match_at(rule, self.text, offset).and_then(|mut nodes| nodes.next());
        if node.is_none() {
            self.report(SyntaxError::TooDeep.at(Span::new(offset, self.text.len())));
        }
        node
    }

    /// Builds the piece at `offset`. Returns where it ends, and its meaning if that can be cached.
    fn piece(&mut self, offset: usize) -> (usize, Option<Line>) {
        let Some(piece) = self.node_at(Rule::piece, offset) else { return (self.text.len(), None) };
        let end = piece.span().range().end;
        let mut parts = piece.parts();
        let Some(node) = parts.next() else { return (end, Some(Line::Blank)) };
        let node = self.reread(&node).unwrap_or(node);
        let brace = parts.next().map(|brace| brace.span());
        match (node.rule(), brace) {
            (Rule::closing, _) => self.close(&node),
            (Rule::brace, _) => self.open(&node, node.span()),
            (Rule::unrecognised, _) => return (self.unrecognised(&node, brace).unwrap_or(end), None),
            (Rule::literal | Rule::assert_literal, Some(brace)) => {
                return (self.literal_statement(&node, brace), None);
            }
            (_, Some(brace)) => self.open(&node, brace),
            (Rule::movement, None) => {
                let mistakes = self.mistakes.len();
                let movement = self.movement(&node);
                let is_reusable = movement.is_literal() && self.mistakes.len() == mistakes;
                let line = is_reusable.then(|| line_of(&movement, &node, offset));
                self.push(Action::Move(movement), node.span());
                return (end, line);
            }
            (_, None) => {
                if let Some(action) = self.action(&node) {
                    self.push(action, node.span());
                }
            }
        }
        (end, None)
    }

    /// Another reading of `node`, where its first word is both a move and a name that a script may
    /// define. The script's own `def` wins, since the script may be older than the move.
    fn reread(&self, node: &Node<'a>) -> Option<Node<'a>> {
        let word = node.text().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        let read_as = |rule: Rule| match_at(rule, self.text, node.span().range().start)?.next();
        match node.rule() {
            Rule::movement if self.names.is_definition(word) => read_as(Rule::call)
                .filter(|call| call.span() == node.span())
                .or_else(|| read_as(Rule::unrecognised)),
            Rule::call if !self.names.is_defined(word) && command(word).is_some() => {
                read_as(Rule::unrecognised)
            }
            _ => None,
        }
    }

    /// Reports a statement that no rule accepts, and keeps what follows from being blamed for it.
    /// Returns where to go on, if not right after it.
    fn unrecognised(&mut self, node: &Node<'_>, brace: Option<Span>) -> Option<usize> {
        let statement = mistakes::Statement::new(self.text, node.span(), brace.is_some(), self.names);
        let mistake = statement.diagnose(self.names);
        let runs_to_the_end = matches!(*mistake.error, SyntaxError::Unclosed { may_continue: true, .. });
        self.report(mistake);
        statement.excuse_names(self.names);
        match brace {
            _ if runs_to_the_end => Some(self.text.len()),
            Some(brace) => {
                self.open(node, brace);
                None
            }
            None => None,
        }
    }
}

/// What to remember of `movement`, which `node` gave in the line that starts at `offset`.
fn line_of(movement: &Movement, node: &Node<'_>, offset: usize) -> Line {
    let place = |node: &Node<'_>| node.span().range().start - offset..node.span().range().end - offset;
    let is_plain = |part: &Node<'_>| {
        part.rule() == Rule::signed && part.text().bytes().all(|byte| byte.is_ascii_digit())
    };
    let span = Span::new(place(node).start, place(node).end);
    if let Movement::Rotate { direction, .. } = *movement
        && let Ok(numbers) =
            Vec::from_iter(node.parts().required().parts().filter(is_plain).map(|part| place(&part)))
                .try_into()
    {
        return Line::Rotate { numbers, direction, span };
    }
    Line::Move(movement.clone(), span)
}

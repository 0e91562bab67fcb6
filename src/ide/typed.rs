//! The statement that is being typed, which does not parse yet: its tokens, and how they fit a command's forms.

use std::ops::Range;

use super::analysis::{Compilation, line_around};
use crate::compile::Names;
use crate::syntax::commands::{Form, FormPart, command};
use crate::syntax::{Token, is_reserved, tokens};

/// The tokens of the statement that `typed` ends in.
pub fn last_statement(typed: &str) -> Vec<Token<'_>> {
    let mut line = tokens(typed, line_around(typed, typed.len()).start);
    let start =
        line.iter().rposition(|token| token.is_any(&[";", "{", "}", ":", "else"])).map_or(0, |end| end + 1);
    // What is named may be a statement itself: `let goal = grid 3 3`, though not `let a = grid[1]`.
    let names_a_statement = |pair: &[Token<'_>]| {
        pair[0].is("=")
            && command(pair[1].text).is_some()
            && typed[pair[1].span.range().end..].starts_with(' ')
    };
    let inner = line[start..].windows(2).position(names_a_statement).map_or(0, |sign| sign + 1);
    line.split_off(start + inner)
}

/// The names in scope at the statement of `typed` that starts with `first`, or else at its end.
pub fn names_before(typed: &str, first: Option<&Token<'_>>, known: &Names) -> Names {
    Compilation::of(&typed[..first.map_or(typed.len(), |first| first.span.range().start)], known.clone())
        .names
}

/// Joins `tokens` into the stretches between spaces and commas, unless parentheses are still open.
pub fn arguments<'a>(typed: &'a str, tokens: &[Token<'_>]) -> Option<Vec<&'a str>> {
    let (mut stretches, mut depth) = (Vec::<Range<usize>>::new(), 0);
    for token in tokens {
        let place = token.span.range();
        match stretches.last_mut() {
            _ if depth == 0 && token.is(",") => {}
            Some(last) if depth > 0 || last.end == place.start => last.end = place.end,
            _ => stretches.push(place),
        }
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
    }
    (depth == 0).then(|| stretches.into_iter().map(|stretch| &typed[stretch]).collect())
}

/// How far some arguments get through a form.
pub struct FormProgress {
    pub rest: Vec<&'static FormPart>,
    /// The index of the part that the next argument belongs to.
    pub next: usize,
}

/// `None` if `arguments` do not fit `form`.
pub fn progress<'a>(form: Form, mut arguments: &'a [&'a str]) -> Option<FormProgress> {
    let (mut pending, mut begun, mut last) = (Vec::from_iter(0..form.len()), Vec::new(), 0);
    while !arguments.is_empty() {
        let required = pending.iter().position(|&part| !matches!(form[part], FormPart::Optional(_)));
        let reach = required.map_or(pending.len(), |required| required + 1);
        let fit =
            |index: usize| Some((index, consume(std::slice::from_ref(&form[pending[index]]), arguments)?));
        let (index, (left, rest)) = (0..reach).find_map(fit)?;
        (arguments, begun, last) = (left, rest, pending.remove(index));
    }
    let next = if begun.is_empty() { pending.first().copied().unwrap_or(form.len()) } else { last };
    Some(FormProgress {
        rest: begun.into_iter().chain(pending.into_iter().map(|part| &form[part])).collect(),
        next,
    })
}

/// Matches `arguments` against `form` until either runs out, and returns what is left of each.
fn consume<'a>(form: Form, mut arguments: &'a [&'a str]) -> Option<(&'a [&'a str], Vec<&'static FormPart>)> {
    let (mut parts, mut begun) = (form.iter(), Vec::new());
    while let Some((argument, rest)) = arguments.split_first()
        && let Some(part) = parts.next()
    {
        let lowercase = argument.to_lowercase();
        let spells = |keyword: &&str| {
            *keyword == lowercase || matches!(&*lowercase, "h" | "v") && keyword.starts_with(&lowercase)
        };
        let one_if = |fits: bool| fits.then_some((rest, Vec::new()));
        (arguments, begun) = match part {
            // A choice that starts with a keyword is tried before one that takes anything.
            FormPart::Choice(_, forms) => forms.iter().rev().find_map(|form| consume(form, arguments))?,
            FormPart::Optional(form) => consume(form, arguments)?,
            FormPart::Value(_) | FormPart::Path => {
                one_if(!is_reserved(argument) || matches!(&*lowercase, "rows" | "cols"))?
            }
            FormPart::Word(_) | FormPart::Words(_) => one_if(part.words().iter().any(spells))?,
            FormPart::Sign(sign) => one_if(sign == argument)?,
            FormPart::Expression => (&[][..], Vec::new()),
            FormPart::Block(_) => return None,
        };
    }
    begun.extend(parts);
    Some((arguments, begun))
}

//! The arguments still to come, found by matching what is typed against a command's forms.

use super::completion::{Completions, Vocabulary, last_statement};
use crate::syntax::commands::{Form, Part, command, spelled};
use crate::syntax::{Token, TokenKind, is_reserved};

/// What to show after the cursor.
pub struct Suggestion {
    pub text: String,
    /// How much of the text finishes the word being typed.
    pub completes: usize,
}

impl Suggestion {
    /// The rest of the word that `typed` ends in, if it has one completion, and what is `to_come` after that.
    pub fn new(
        typed: &str,
        completions: &Completions,
        to_come: impl FnOnce(&str) -> Option<String>,
    ) -> Option<Self> {
        let rest_of_word = match completions {
            Completions::Words { start, words }
                if typed.ends_with(char::is_alphabetic) && words.len() == 1 =>
            {
                words[0].get(typed.len() - start..)?
            }
            _ => "",
        };
        let to_come = to_come(&format!("{typed}{rest_of_word}")).unwrap_or_default();
        let gap = if to_come.is_empty() || typed.ends_with(' ') { "" } else { " " };
        let text = format!("{rest_of_word}{gap}{to_come}");
        (!text.is_empty()).then_some(Self { text, completes: rest_of_word.len() })
    }
}

pub fn suggestion(typed: &str, vocabulary: &Vocabulary) -> Option<Suggestion> {
    Suggestion::new(typed, &vocabulary.completions(typed), still_to_come)
}

fn still_to_come(typed: &str) -> Option<String> {
    let statement = last_statement(typed);
    match statement.as_slice() {
        [.., last] if last.kind == TokenKind::Comment => None,
        [first, rest @ ..] => {
            let arguments = arguments(typed, rest)?;
            command(first.text)?.forms.iter().find_map(|form| rest_of_form(form, &arguments))
        }
        [] => None,
    }
}

/// Joins `tokens` into the stretches between spaces and commas, unless parentheses are still open.
fn arguments<'a>(typed: &'a str, tokens: &[Token<'_>]) -> Option<Vec<&'a str>> {
    let (mut stretches, mut depth) = (Vec::<std::ops::Range<usize>>::new(), 0);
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

/// What is left of `form` after `arguments`, if they fit it.
fn rest_of_form<'a>(form: Form, mut arguments: &'a [&'a str]) -> Option<String> {
    let (mut pending, mut begun) = (Vec::from_iter(form), Vec::new());
    while !arguments.is_empty() {
        let required = pending.iter().position(|part| !matches!(part, Part::Optional(_)));
        let reach = required.map_or(pending.len(), |required| required + 1);
        let fit = |index: usize| Some((index, consume(std::slice::from_ref(pending[index]), arguments)?));
        let (index, (left, rest)) = (0..reach).find_map(fit)?;
        pending.remove(index);
        (arguments, begun) = (left, rest);
    }
    Some(spelled([begun, pending].concat()))
}

/// Matches `arguments` against `form` until either runs out, and returns what is left of each.
fn consume<'a>(form: Form, mut arguments: &'a [&'a str]) -> Option<(&'a [&'a str], Vec<&'static Part>)> {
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
            Part::Choice(_, forms) => forms.iter().rev().find_map(|form| consume(form, arguments))?,
            Part::Optional(form) => consume(form, arguments)?,
            Part::Value(_) | Part::Path => {
                one_if(!is_reserved(argument) || matches!(&*lowercase, "rows" | "cols"))?
            }
            Part::Word(_) | Part::Words(_) => one_if(part.words().iter().any(spells))?,
            Part::Sign(sign) => one_if(sign == argument)?,
            Part::Block(_) => return None,
        };
    }
    begun.extend(parts);
    Some((arguments, begun))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_show_what_is_still_to_come() {
        let hints = [
            ("rot", "ate R C S [DIR] [by N]"),
            ("rotate 3 ", "C S [DIR] [by N]"),
            ("rotate (n + 1), -2 1", " [DIR] [by N]"),
            ("rotate rings by ", "N [DIR] [SCOPE]"),
            ("quad; turn in 1 1 ", "R2 C2 [DIR] [by N]"),
            ("flip h in row ", "R [by N]"),
            ("turn 180 ", "[DIR] [SCOPE]"),
            ("grid 3 4 random ", "LO..HI [seed S]"),
            ("for i in 1..n-1 ", "{ ... }"),
            ("print cell 1 ", "C"),
            ("rotate (1 + ", ""),
            ("quad sideways ", ""),
        ];
        for (typed, expected) in hints {
            let hint = suggestion(typed, &Vocabulary::default()).map(|hint| hint.text);
            assert_eq!(hint.unwrap_or_default(), expected, "after `{typed}`");
        }
    }
}

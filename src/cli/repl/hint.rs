//! The arguments still to come, found by matching what is typed against a command's forms.

use super::colon_table;
use super::completion::{Completions, Vocabulary, last_statement};
use crate::syntax::commands::{PLACEHOLDERS, command};
use crate::syntax::{Token, TokenKind, is_reserved};

/// What to show after the cursor.
pub struct Suggestion {
    pub text: String,
    /// How much of the text finishes the word being typed.
    pub completes: usize,
}

pub fn suggestion(typed: &str, vocabulary: &Vocabulary) -> Option<Suggestion> {
    let is_typing_a_word = typed.ends_with(|last: char| last.is_alphabetic());
    let rest_of_word = match vocabulary.completions(typed) {
        Completions::Words { start, words } if is_typing_a_word && words.len() == 1 => {
            words[0].get(typed.len() - start..)?.to_owned()
        }
        _ => String::new(),
    };
    let whole = format!("{typed}{rest_of_word}");
    let to_come = still_to_come(&whole).unwrap_or_default();
    let gap = if to_come.is_empty() || typed.ends_with(' ') { "" } else { " " };
    let text = format!("{rest_of_word}{gap}{to_come}");
    (!text.is_empty()).then_some(Suggestion { text, completes: rest_of_word.len() })
}

fn still_to_come(typed: &str) -> Option<String> {
    let statement = last_statement(typed);
    match statement.as_slice() {
        [colon, word] if colon.is(":") => Some(colon_table::named(word.text)?.argument.to_owned()),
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

/// What is left of `form` after `arguments`, if they fit it. Optional parts come in any order.
fn rest_of_form<'a>(form: &str, mut arguments: &'a [&'a str]) -> Option<String> {
    let mut pending = parts(form).split_off(1);
    let mut begun = Vec::new();
    while !arguments.is_empty() {
        let reach = pending
            .iter()
            .position(|part| !part.starts_with('['))
            .map_or(pending.len(), |required| required + 1);
        let fit = |index: usize| Some((index, consume(pending[index].trim_matches(['[', ']']), arguments)?));
        let (index, (left, rest)) = (0..reach).find_map(fit)?;
        pending.remove(index);
        (arguments, begun) = (left, rest);
    }
    Some([begun, pending].concat().join(" "))
}

/// The words and bracketed groups of a form.
fn parts(form: &str) -> Vec<&str> {
    let mut is_inside = false;
    let is_between = |character: char| {
        is_inside = character == '[' || is_inside && character != ']';
        character == ' ' && !is_inside
    };
    form.split(is_between).collect()
}

/// Matches `arguments` against the words of `pattern` until either runs out, and returns what is
/// left of each.
fn consume<'a, 'p>(pattern: &'p str, mut arguments: &'a [&'a str]) -> Option<(&'a [&'a str], Vec<&'p str>)> {
    let (mut words, mut begun) = (pattern.split(' '), Vec::new());
    while let Some((argument, rest)) = arguments.split_first()
        && let Some(word) = words.next()
    {
        let lowercase = argument.to_lowercase();
        (arguments, begun) = match PLACEHOLDERS.iter().find(|(placeholder, _)| *placeholder == word) {
            // A choice that starts with a keyword is tried before one that takes anything.
            Some((_, choices)) => choices.iter().rev().find_map(|choice| consume(choice, arguments))?,
            None if word.starts_with(|first: char| first.is_uppercase() || "\"(".contains(first)) => {
                (!is_reserved(argument) || ["rows", "cols"].contains(&lowercase.as_str()))
                    .then_some((rest, Vec::new()))?
            }
            None => {
                let spells = |keyword: &str| {
                    keyword == lowercase
                        || matches!(&*lowercase, "h" | "v") && keyword.starts_with(&lowercase)
                };
                word.split('|').any(spells).then_some((rest, Vec::new()))?
            }
        };
    }
    begun.extend(words);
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
            (":wr", "ite FILE"),
            ("rotate (1 + ", ""),
            ("quad sideways ", ""),
        ];
        for (typed, expected) in hints {
            let hint = suggestion(typed, &Vocabulary::default()).map(|hint| hint.text);
            assert_eq!(hint.unwrap_or_default(), expected, "after `{typed}`");
        }
    }
}

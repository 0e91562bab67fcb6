//! Checks that an input is valid, and laid out exactly as the generator would write it.

use miette::Diagnostic;
use thiserror::Error;

use super::input_text::{InputText, Leeway};
use super::recording_input::RecordingInput;
use super::solver::Solver;
use crate::base::diagnostic::{Error, Excerpt, abridged};
use crate::input::without_advice_on_strictness;

#[derive(Debug, Error, Diagnostic)]
#[error("the input has {found} where it should have {expected}")]
#[diagnostic(
    code(gridspin::input::layout),
    help(
        "`gridspin gen` shows the layout: plain numbers, one space between two, and a line end after the last"
    )
)]
struct WrongLayout {
    found: String,
    expected: String,
}

/// The right answer to `input`, if that is exact. `name` is for messages.
pub fn validate(solver: Solver<'_>, name: &str, input: &[u8]) -> Result<Vec<u8>, Error> {
    let mut recording = RecordingInput::new(name, input);
    let answer = solver.answer(&mut recording).map_err(without_advice_on_strictness)?;
    let exact = InputText::of(&recording.record);
    let Some((mut at, mut exact_at)) = first_departure(input, &exact) else { return Ok(answer) };
    // Of `0` and `00`, the whole number is shown.
    while input.get(at).is_some_and(u8::is_ascii_digit)
        && at > 0
        && matches!(input[at - 1], b'0'..=b'9' | b'-')
    {
        (at, exact_at) = (at - 1, exact_at - 1);
    }
    let ((found, length), (expected, _)) = (describe(input, at), describe(&exact.bytes, exact_at));
    let start = String::from_utf8_lossy(&input[..at]).len();
    let place = Excerpt::new(name, &String::from_utf8_lossy(input), start..start + length, "");
    Err(Error::new(WrongLayout { found, expected }).at(place))
}

/// The first place where the two differ by more than is allowed, in each of them.
fn first_departure(input: &[u8], exact: &InputText) -> Option<(usize, usize)> {
    let (mut at, mut exact_at, mut stretches) = (0, 0, exact.leeway.as_slice());
    loop {
        while let [(stretch, _), later @ ..] = stretches
            && stretch.end <= exact_at
        {
            stretches = later;
        }
        let leeway = stretches
            .first()
            .filter(|(stretch, leeway)| stretch.start < exact_at + usize::from(*leeway == Leeway::Padding))
            .map(|(_, leeway)| *leeway);
        let (step, exact_step) = match (&input[at..], &exact.bytes[exact_at..], leeway) {
            ([], [], _) => return None,
            ([], [b'\n'], _) => return None,
            ([byte, ..], [exact_byte, ..], _) if byte == exact_byte => (1, 1),
            ([b'\r', b'\n', ..], _, _) => (1, 0),
            ([] | [b'\n', ..], _, Some(Leeway::Padding)) => (0, 1),
            ([b'\t' | b'\n', ..], [b' ', ..], Some(Leeway::AnySpace)) => (1, 1),
            ([b' ' | b'\t', ..], _, Some(Leeway::AnySpace)) | ([b'\n', ..], _, Some(_)) => (1, 0),
            _ => return Some((at - usize::from(input[..at].ends_with(b"\r")), exact_at)),
        };
        (at, exact_at) = (at + step, exact_at + exact_step);
    }
}

/// What `text` has at `at`, and how many bytes that is.
fn describe(text: &[u8], at: usize) -> (String, usize) {
    let is_line_start = at == 0 || text[at - 1] == b'\n';
    let (words, length) = match &text[at..] {
        [] => ("nothing more", 0),
        [b'\n', ..] | [b'\r', b'\n', ..] => (if is_line_start { "a blank line" } else { "a line end" }, 0),
        [b'\r', ..] => ("a CR with no LF after it", 0),
        [b' ', ..] => ("a space", 1),
        [b'\t', ..] => ("a tab", 1),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => ("a byte order mark", 0),
        rest => {
            let ends = |byte: &u8| byte.is_ascii_whitespace() || b",[]".contains(byte);
            let length = rest.iter().take(200).skip(1).take_while(|byte| !ends(byte)).count() + 1;
            let word = String::from_utf8_lossy(&rest[..length]);
            return match word.chars().next().filter(|first| first.is_whitespace() || *first == '\u{200b}') {
                Some(space) => (format!("the space U+{:04X}", u32::from(space)), space.len_utf8()),
                None => (format!("`{}`", abridged(&word)), length),
            };
        }
    };
    (words.to_owned(), length)
}

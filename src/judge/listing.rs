//! Shows inputs and outputs: cleaned of control characters, cut to a readable size, and marked.

use super::compare::{first_difference, lines};
use crate::base::diagnostic::{counted, printable};
use crate::render::{Ink, Theme};

const MOST_LINES: usize = 40;
/// Of a text that is too long to show whole.
const SAMPLE_LINES: usize = 8;
/// In bytes.
const WIDEST_LINE: usize = 160;
/// The lines, and the words of a long line, that are shown before the first difference.
const LEAD: usize = 2;

/// The start of `text`.
pub fn head(text: &[u8], theme: Theme) -> String {
    excerpt(text, 0, theme, |_, line| cut(line))
}

/// The end of `text`.
pub fn tail(text: &[u8], theme: Theme) -> String {
    excerpt(text, usize::MAX, theme, |_, line| cut(line))
}

/// `text` around its first difference from `other`, with the words that differ in brackets.
pub fn compared(text: &[u8], other: &[u8], ink: Ink, theme: Theme) -> String {
    let focus = first_difference(text, other).unwrap_or(0).saturating_sub(LEAD);
    excerpt(text, focus, theme, |index, line| {
        marked(line, lines(other).nth(index).unwrap_or_default(), ink, theme)
    })
}

/// All the lines of a short text; of a long one, a few from `focus` on.
fn excerpt(text: &[u8], focus: usize, theme: Theme, show: impl Fn(usize, &[u8]) -> String) -> String {
    let total = lines(text).count();
    let is_short = total <= SAMPLE_LINES || (total <= MOST_LINES && text.len() <= MOST_LINES * WIDEST_LINE);
    let shown = if is_short { total } else { SAMPLE_LINES };
    let first = focus.min(total - shown);
    let gap = |count: usize| {
        (count > 0).then(|| theme.paint(Ink::Faint, format!("... {}", counted(count, "line"))))
    };
    let body = lines(text).enumerate().skip(first).take(shown).map(|(index, line)| show(index, line));
    let nothing = (total == 0).then(|| theme.paint(Ink::Faint, "(nothing)"));
    gap(first)
        .into_iter()
        .chain(body)
        .chain(gap(total - first - shown))
        .chain(nothing)
        .map(|line| line + "\n")
        .collect()
}

fn cut(text: &[u8]) -> String {
    let clean = |text: &[u8]| printable(&String::from_utf8_lossy(text).replace('\t', " ")).into_owned();
    if text.len() <= WIDEST_LINE {
        return clean(text);
    }
    // Half a number would read as another number.
    let end =
        text[..WIDEST_LINE].iter().rposition(u8::is_ascii_whitespace).filter(|&end| end > WIDEST_LINE / 2);
    format!("{} ...", clean(&text[..end.unwrap_or(WIDEST_LINE)]))
}

fn marked(line: &[u8], other: &[u8], ink: Ink, theme: Theme) -> String {
    if line == other {
        return cut(line);
    }
    let Some(first) =
        words(line).zip(words(other).chain(std::iter::repeat(&[][..]))).position(|(one, other)| one != other)
    else {
        let note =
            if words(other).count() > words(line).count() { "<- too short" } else { "<- spaced differently" };
        return format!("{}  {}", cut(line), theme.paint(ink, note));
    };
    let skipped = if line.len() > WIDEST_LINE { first.saturating_sub(LEAD) } else { 0 };
    let mut pieces =
        if skipped > 0 { vec![format!("({}) ...", counted(skipped, "word"))] } else { Vec::new() };
    let (mut others, mut width) = (words(other).skip(skipped), 0);
    for word in words(line).skip(skipped) {
        if width > WIDEST_LINE {
            pieces.push("...".to_owned());
            break;
        }
        width += word.len() + 1;
        let is_same = others.next() == Some(word);
        pieces.push(if is_same { cut(word) } else { theme.paint(ink, format!("[{}]", cut(word))) });
    }
    pieces.join(" ")
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str, other: &str) -> String {
        compared(text.as_bytes(), other.as_bytes(), Ink::Wrong, Theme::Plain)
    }

    #[test]
    fn every_kind_of_difference_shows_without_colour() {
        assert_eq!(
            plain("1 2\n3 \x1b\n5\n7  8\n9\n", "1 2\n3 4\n5 6\n7 8\n"),
            "1 2\n3 [␛]\n5  <- too short\n7  8  <- spaced differently\n[9]\n"
        );
    }

    #[test]
    fn a_long_text_is_cut_around_its_first_difference() {
        let (rows, words) = ("1\n".repeat(100), "1 ".repeat(100));
        assert_eq!(
            plain(&format!("{rows}{words}2\n{rows}"), &format!("{rows}{words}3\n{rows}")),
            "... 98 lines\n1\n1\n(98 words) ... 1 1 [2]\n1\n1\n1\n1\n1\n... 95 lines\n"
        );
    }
}

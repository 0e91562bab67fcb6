//! Shows inputs and outputs: cleaned of control characters, cut to a readable size, and marked.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::compare::{Comparison, is_same_word, lines, words};
use crate::base::diagnostic::{counted, printable};
use crate::render::{Ink, Theme};

const MOST_LINES: usize = 40;
/// Of a text that is too long to show whole.
const SAMPLE_LINES: usize = 8;
/// In bytes.
const WIDEST_LINE: usize = 160;
/// The lines, and the words of a long line, that are shown before the first difference.
const LEAD: usize = 2;
/// Aligning costs the square of this, and only the first few lines are shown.
const ALIGNED_LINES: usize = 500;

/// The start of `text`.
pub fn head(text: &[u8], theme: Theme) -> String {
    excerpt(text, 0, theme, |_, line| cut(line))
}

/// The end of `text`.
pub fn tail(text: &[u8], theme: Theme) -> String {
    excerpt(text, usize::MAX, theme, |_, line| cut(line))
}

/// `text` around its first difference from `other`, with the words that differ in brackets.
pub fn compared(text: &[u8], other: &[u8], comparison: Comparison, ink: Ink, theme: Theme) -> String {
    let other = match comparison {
        Comparison::Lines => other,
        Comparison::Words => &laid_out_like(text, other),
    };
    let first = Comparison::Lines.first_difference(text, other).unwrap_or(0);
    let partners = partners(text, other, first);
    excerpt(text, first.saturating_sub(LEAD), theme, |index, line| {
        let partner = index.checked_sub(first).and_then(|index| partners.get(index));
        marked(line, partner.copied().unwrap_or(line), ink, theme)
    })
}

/// For the lines of `text` from `first` on, the line of `other` that each stands for, or an empty one.
///
/// Texts of one length pair off in order, since a grid whose rows have moved has not gained a line.
fn partners<'a>(text: &[u8], other: &'a [u8], first: usize) -> Vec<&'a [u8]> {
    let ours = Vec::from_iter(lines(text).skip(first).take(ALIGNED_LINES));
    let theirs = Vec::from_iter(lines(other).skip(first).take(ALIGNED_LINES));
    if lines(text).count() == lines(other).count() {
        return theirs;
    }
    let mut partners = vec![&[][..]; ours.len()];
    for (tag, ours, others) in
        capture_diff_slices(Algorithm::Myers, &ours, &theirs).iter().map(|it| it.as_tag_tuple())
    {
        if matches!(tag, DiffTag::Equal | DiffTag::Replace) {
            ours.zip(others).for_each(|(ours, other)| partners[ours] = theirs[other]);
        }
    }
    partners
}

/// The words of `other`, in the lines, spacing and letter case of `text` as far as they can be.
fn laid_out_like(text: &[u8], other: &[u8]) -> Vec<u8> {
    let (mut others, mut laid_out) = (words(other), Vec::new());
    for piece in text.trim_ascii_end().split_inclusive(u8::is_ascii_whitespace) {
        let word = piece.trim_ascii_end();
        if !word.is_empty() {
            laid_out.extend(
                others.next().map_or(&[][..], |other| if is_same_word(word, other) { word } else { other }),
            );
        }
        laid_out.extend(&piece[word.len()..]);
    }
    others.for_each(|word| laid_out.extend(b" ".iter().chain(word)));
    laid_out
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

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str, other: &str) -> String {
        compared(text.as_bytes(), other.as_bytes(), Comparison::Lines, Ink::Wrong, Theme::Plain)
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

    #[test]
    fn one_extra_or_missing_line_marks_one_line() {
        assert_eq!(plain("go\n1 2\n3 4\n", "1 2\n3 4\n"), "[go]\n1 2\n3 4\n");
        assert_eq!(plain("1 2\n3 4\n", "go\n1 2\n3 4\n"), "1 2\n3 4\n");
        assert_eq!(plain("1 2\ngo\n3 4\n5 7\n", "1 2\n3 4\n5 6\n"), "1 2\n[go]\n3 4\n5 [7]\n");
    }

    #[test]
    fn word_by_word_neither_case_nor_layout_is_marked() {
        let shown = |text, other| compared(text, other, Comparison::Words, Ink::Wrong, Theme::Plain);
        assert_eq!(shown(b"YES  1\n2 4\n", b"yes\n1 2 3"), "YES  1\n2 [4]\n");
        assert_eq!(shown(b"YES 1\n", b"yes\n1\n2"), "YES 1  <- too short\n");
    }
}

//! A problem of the catalogue, and what its opening comment says of where it comes from.

use crate::statement::comment_lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Its file's name, without the extension.
    pub name: &'a str,
    pub script: &'a str,
}

/// `From JUDGE, NUMBER, "TITLE".` and `Address: ADDRESS`. Any part but the first may be empty.
pub struct Origin {
    pub judge: String,
    pub number: String,
    pub title: String,
    pub address: String,
}

impl Origin {
    pub fn of(script: &str) -> Self {
        let lines = comment_lines(script).skip_while(|line| !line.starts_with("From "));
        let paragraph = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join(" ");
        let (sentence, address) = paragraph.split_once("Address: ").unwrap_or((&paragraph, ""));
        let (judge, rest) = sentence.trim_start_matches("From ").split_once(',').unwrap_or(("Other", ""));
        let mut quoted = rest.split('"');
        let [number, title] =
            [(); 2].map(|()| quoted.next().unwrap_or_default().trim_matches([' ', ',', '.']));
        Self { judge: judge.into(), number: number.into(), title: title.into(), address: address.into() }
    }
}

impl<'a> Entry<'a> {
    pub fn title(self) -> &'a str {
        comment_lines(self.script).next().unwrap_or_default()
    }

    pub fn origin(self) -> Origin {
        Origin::of(self.script)
    }

    /// By judge, and then by name, with `lc-48` before `lc-773`.
    pub(super) fn order(self) -> impl Ord + 'a {
        let (letters, rest) = self.name.split_at(self.name.find(char::is_numeric).unwrap_or(0));
        (
            self.origin().judge.to_lowercase(),
            letters,
            rest.bytes().take_while(u8::is_ascii_digit).count(),
            rest,
        )
    }
}

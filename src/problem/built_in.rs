//! The scripts of `scripts/problems/`, compiled in. Adding a file there adds a problem.

use include_dir::{Dir, include_dir};

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts/problems");

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The file's name without its extension.
    pub name: &'static str,
    pub script: &'static str,
}

impl BuiltIn {
    /// The first line of its opening comment.
    pub fn title(self) -> &'static str {
        comment_lines(self.script).next().unwrap_or_default()
    }

    /// Where it comes from: its opening comment has a line that starts `From JUDGE,`.
    pub fn judge(self) -> &'static str {
        let judge = comment_lines(self.script).find_map(|line| line.strip_prefix("From ")?.split_once(','));
        judge.map_or("Other", |(judge, _)| judge)
    }
}

/// By judge, and then by name, with `lc-48` before `lc-773`.
pub fn built_ins() -> impl Iterator<Item = BuiltIn> {
    let mut problems: Vec<BuiltIn> = unsorted().collect();
    problems.sort_by_cached_key(|problem| {
        let (letters, rest) = problem.name.split_at(problem.name.find(char::is_numeric).unwrap_or(0));
        (problem.judge(), letters, rest.bytes().take_while(u8::is_ascii_digit).count(), rest)
    });
    problems.into_iter()
}

pub fn built_in(name: &str) -> Option<BuiltIn> {
    unsorted().find(|problem| problem.name == name)
}

/// The problem that `name` is most likely a slip or a short form for.
pub fn similar_built_in(name: &str) -> Option<BuiltIn> {
    const LONGEST: usize = 64;
    let plain = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let wanted = Some(plain(name)).filter(|wanted| (1..=LONGEST).contains(&wanted.len()))?;
    let digits = |name: &str| name.replace(|letter: char| !letter.is_ascii_digit(), "");
    let distance = |problem: &BuiltIn| {
        let known = plain(problem.name);
        let edits = strsim::damerau_levenshtein(&wanted, &known);
        let is_part = (wanted.len() >= 4 && known.contains(&wanted))
            || (digits(&known).len() >= 2 && digits(&known) == digits(&wanted));
        (edits <= (wanted.len() / 3).min(3) || is_part).then_some((
            edits.min(if is_part { 1 } else { edits }),
            !is_part,
            edits,
        ))
    };
    built_ins()
        .filter_map(|problem| Some((distance(&problem)?, problem)))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, problem)| problem)
}

fn unsorted() -> impl Iterator<Item = BuiltIn> {
    SCRIPTS.files().filter_map(|file| {
        Some(BuiltIn { name: file.path().to_str()?.strip_suffix(".spin")?, script: file.contents_utf8()? })
    })
}

/// The comment that `script` starts with, without its `#` marks. For a problem, it is the statement.
pub fn opening_comment(script: &str) -> String {
    comment_lines(script).map(|line| format!("{line}\n")).collect()
}

fn comment_lines(script: &str) -> impl Iterator<Item = &str> {
    let lines = script.trim_start_matches('\u{feff}').trim_start().lines();
    let comments = lines.skip_while(|line| line.starts_with("#!")).map_while(|line| line.strip_prefix('#'));
    comments.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_problem_states_its_source_its_input_and_its_output() {
        for problem in built_ins() {
            let comment = opening_comment(problem.script);
            let has_parts = comment.contains("\nInput: ") && comment.contains("\nOutput: ");
            assert!(has_parts && problem.judge() != "Other", "{}", problem.name);
        }
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_a_strange_name_none() {
        let similar = |name| similar_built_in(name).map(|problem| problem.name);
        assert_eq!(similar("17460"), Some("17406"));
        assert_eq!(similar("ABC404_B"), Some("abc404-b"));
        assert_eq!(similar("1914"), Some("lc-1914"));
        assert_eq!(similar("leetcode48"), Some("lc-48"));
        assert_eq!(similar("hackerrank"), Some("hackerrank-matrix-layer-rotation"));
        assert_eq!([similar("sudoku"), similar(""), similar("5")], [None; 3]);
    }
}

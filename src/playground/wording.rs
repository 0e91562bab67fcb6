//! The core's messages name the command's options. The page has controls in their place.

/// The command's words and the page's, tried in this order. The page makes a button of `Header: yes`
/// and its like, which sets that control.
const PHRASES: [(&str, &str); 13] = [
    ("`--grid-format FORMAT`", "the Format list under the starting grid"),
    ("`--grid-format ", "`Format: "),
    ("`--header ", "`Header: "),
    ("`--labels ", "`Labels: "),
    ("pass `-g FILE`", "paste one under Starting grid"),
    ("`--svg FILE` draws", "Download SVG draws"),
    ("`--html FILE` animates", "Download Page animates"),
    ("; `--strict` would refuse it", ""),
    ("; `--eager` avoids it", ""),
    (", except with `--eager`", ""),
    ("`--search-memory MIB` allows it more, if the system has it", "the gridspin command can allow it more"),
    ("raise `--time-limit`, or leave it out", "Run allows the most time"),
    ("give it to `gridspin solve PROBLEM FILE`", "put it under Input, for a script that reads it"),
];

pub fn for_the_page(message: &str) -> String {
    PHRASES.iter().fold(message.to_owned(), |message, (command, page)| message.replace(command, page))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::for_the_page;

    /// What a script on the page never reaches.
    const ELSEWHERE: [&str; 6] = ["cli", "disk", "judge", "playground", "problem", "tests"];
    /// The page states the encoding, and is never strict.
    const UNREACHED: [&str; 2] = ["`--encoding ", "without `--strict`"];

    /// The lines of code under `path` that name an option, even once they are reworded.
    fn naming_options(path: &Path) -> Vec<String> {
        if ELSEWHERE.iter().any(|name| path.file_stem().is_some_and(|stem| stem == *name)) {
            return Vec::new();
        }
        if let Ok(entries) = fs::read_dir(path) {
            return entries.flat_map(|entry| naming_options(&entry.unwrap().path())).collect();
        }
        let text = fs::read_to_string(path).unwrap();
        let code = text.lines().take_while(|line| *line != "mod tests {");
        let code = code.filter(|line| !line.trim_start().starts_with(['/', '*']));
        let names_option = |line: &String| {
            line.split("`-").skip(1).any(|rest| match rest.as_bytes() {
                [b'-', letter, ..] | [letter, b' ', ..] => letter.is_ascii_lowercase(),
                _ => false,
            })
        };
        let reached = code.filter(|line| !UNREACHED.iter().any(|words| line.contains(words)));
        reached.map(for_the_page).filter(names_option).collect()
    }

    #[test]
    fn every_message_that_names_an_option_has_words_for_the_page() {
        let lines = naming_options(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        assert!(lines.is_empty(), "add these to PHRASES:\n{}", lines.join("\n"));
    }
}

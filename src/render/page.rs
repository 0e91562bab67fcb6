//! `--html`: a recording and the player in `player/`, as one page that needs nothing else.

use std::collections::BTreeSet;

use super::picture::shortened;
use super::playback::PageData;
use super::recording::Recording;
use crate::base::diagnostic::printable;
use crate::base::source::Source;

/// Of a script with more lines than this, the page has only those that ran.
const LONGEST_SCRIPT: usize = 400;
const LONGEST_LINE: usize = 200;

/// Each imports only those before it, so with their `import` lines gone they are one module.
const MODULES: [&str; 4] = [
    include_str!("player/lettering.js"),
    include_str!("player/board.js"),
    include_str!("player/player.js"),
    include_str!("player/page.js"),
];

pub fn page(recording: &Recording, source: &Source) -> String {
    let failure = recording.failure.as_ref();
    let ran = recording.stills.iter().map(|still| still.line).chain(failure.map(|failure| failure.line));
    let data = PageData {
        title: printable(&source.name).into_owned(),
        script: script_lines(source, &ran.flatten().collect()),
        run: recording.playback(),
        failure: failure.cloned(),
    };
    let data = serde_json::to_string(&data).expect("it has no maps, and so no key that JSON lacks");
    let player = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    // The data goes in last, so that nothing in it is taken for a gap to fill. With no `<` in it, it
    // cannot close its element or open another.
    include_str!("player/page.html")
        .replacen("/*STYLE*/", include_str!("player/player.css"), 1)
        .replacen("/*PLAYER*/", &String::from_iter(player.filter(|line| !line.starts_with("import "))), 1)
        .replacen("/*DATA*/", &data.replace('<', "\\u003c"), 1)
}

/// The numbered lines to show of a script, of which those in `ran` have frames.
fn script_lines(source: &Source, ran: &BTreeSet<usize>) -> Vec<(usize, String)> {
    let lines = || source.text.lines().flat_map(|line| line.split('\r'));
    let is_short = lines().nth(LONGEST_SCRIPT).is_none();
    let shown = (1..).zip(lines()).filter(|(number, _)| is_short || ran.contains(number));
    let clean = |line: &str| {
        let start: String = line.chars().take(2 * LONGEST_LINE).collect();
        shortened(printable(&start.replace('\t', "  ")).into_owned(), LONGEST_LINE)
    };
    shown.map(|(number, line)| (number, clean(line))).collect()
}

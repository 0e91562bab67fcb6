//! `--svg`, and what `--html` says on the terminal. `web/tests` opens both kinds of file in a browser.

mod common;

use std::fs;

use common::gridspin_in;

/// The picture of `script`, and what the command said.
fn picture(script: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let ran = gridspin_in(folder.path(), &["-e", script, "--svg", "run.svg"], "");
    (fs::read_to_string(folder.path().join("run.svg")).unwrap(), ran.errors)
}

/// For each frame, the texts of its marked cells.
fn marked(svg: &str) -> Vec<String> {
    let text = |line: &str| line.trim_end_matches("</text>").rsplit('>').next().unwrap().to_owned();
    let cells = |frame: &str| Vec::from_iter(frame.lines().filter(|line| line.contains("stroke=")).map(text));
    svg.split(">frame ").skip(1).map(|frame| cells(frame).join(" ")).collect()
}

#[test]
fn the_manual_shows_what_the_command_draws() {
    let (svg, _) = picture("grid 3 4; rotate 2 2 1; shift right in row 1; flip horizontal");
    assert_eq!(svg, include_str!("../docs/frames.svg"));
}

#[test]
fn cells_that_moved_or_changed_are_marked() {
    let (svg, _) = picture("grid 3 3; rotate 2 2 1; fill 0 in row 3; shift left in row 3");
    assert_eq!(marked(&svg), ["", "4 1 2 7 3 8 9 6", "0 0 0", "0 0 0"]);
    let (svg, _) = picture("grid { 1 0 2; 0 9 3; 4 0 0 }; tilt down through 0 around 9");
    assert_eq!(marked(&svg), ["", "0 0 1 2 3"]);
    let (svg, errors) = picture("grid 200 200; rotate 2 2 1");
    assert_eq!(marked(&svg), ["", "201 1 2 401 3 402 403 203"]);
    assert!(svg.contains("only its top left corner") && errors.contains("too large for the picture"));
}

#[test]
fn a_long_run_keeps_its_last_frame_and_says_what_it_leaves_out() {
    let (svg, _) = picture("grid 3 3; repeat 100 { turn }; fill 7 in row 1");
    assert_eq!((marked(&svg).len(), marked(&svg).pop().unwrap().as_str()), (60, "7 7 7"));
    assert!(svg.contains("leaves out 42 frames"));
}

#[test]
fn a_run_that_cannot_be_drawn_says_so_and_keeps_the_old_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.html"), "old").unwrap();
    for words in [&["-e", "trun"][..], &["missing.spin"], &["solve", "17406", "missing.in"]] {
        let ran =
            gridspin_in(folder.path(), &[words, &["--html", "old.html", "--svg", "new.svg"]].concat(), "");
        assert!(ran.errors.contains("no page was written; `old.html` is as it was\n"), "{ran}");
        assert!(ran.errors.contains("no picture was written\n"), "{ran}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.html")).unwrap(), "old");
}

#[test]
fn saving_to_the_name_of_a_picture_warns() {
    let folder = tempfile::tempdir().unwrap();
    let ran = gridspin_in(folder.path(), &["-e", "grid 1 2; save \"a.PNG\"; save \"b.txt\""], "");
    assert_eq!(ran.errors.matches("--svg").count(), 1, "{ran}");
    assert_eq!(fs::read_to_string(folder.path().join("a.PNG")).unwrap(), "1 2\n");
}

//! `gridspin gen`, through the real binary.

mod common;

use std::fs;
use std::path::Path;

use common::gridspin_in;
use tempfile::tempdir;

fn output(folder: &Path, words: &str, input: &str) -> String {
    let ran = gridspin_in(folder, &words.split(' ').collect::<Vec<_>>(), input);
    assert_eq!(ran.status, Some(0), "{ran}");
    ran.output
}

#[test]
fn every_built_in_problem_gets_valid_inputs_of_every_size() {
    let here = Path::new(".");
    for line in output(here, "problems", "").lines().filter_map(|line| line.strip_prefix("  ")) {
        let problem = line.split(' ').next().unwrap();
        for size in ["tiny", "small", "max"] {
            let input = output(here, &format!("gen {problem} --size {size} --seed 5"), "");
            output(here, &format!("solve {problem} --strict"), &input);
        }
    }
}

#[test]
fn the_seed_decides_the_input() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| output(Path::new("."), &format!("gen 17406 --seed {seed}"), ""));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn a_test_set_pairs_each_input_with_its_answer_and_has_the_largest() {
    let folder = tempdir().unwrap();
    let read = |name: String| fs::read_to_string(folder.path().join("new/set").join(name)).unwrap();
    assert_eq!(output(folder.path(), "gen 17406 --count 6 --out new/set", ""), "");
    assert_eq!(fs::read_dir(folder.path().join("new/set")).unwrap().count(), 12);
    for number in 1..=6 {
        let answer = output(folder.path(), "solve 17406 --strict", &read(format!("{number}.in")));
        assert_eq!(answer, read(format!("{number}.out")));
    }
    assert!((5..=6).any(|number| read(format!("{number}.in")).starts_with("50 50 6\n")));
}

#[test]
fn a_script_takes_definitions_and_saves_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("own.spin"), "read n in 1..most; grid n n; save \"grid.txt\"").unwrap();
    assert_eq!(output(folder.path(), "gen own.spin -D most=17 --size max", ""), "17\n");
    assert!(!folder.path().join("grid.txt").exists());
}

//! `gridspin export`. `.ci/kattis` also gives its packages to the format's own checker.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;

use super::Desk;

/// The files of the archive that `export` writes with these `words`.
fn exported(desk: &Desk, words: &str) -> BTreeMap<String, String> {
    desk.run(&format!("export {words} --out set.zip"), &[]).fails(0, "wrote");
    let mut archive = zip::ZipArchive::new(File::open(desk.0.path().join("set.zip")).unwrap()).unwrap();
    let count = archive.len();
    let read = |index| {
        let file = archive.by_index(index).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), io::read_to_string(file).unwrap())
    };
    (0..count).map(read).collect()
}

/// A problem with all that could break out of C, LaTeX or YAML.
fn awkward_desk() -> Desk {
    let desk = Desk::new();
    desk.write("odd.spin", include_str!("../fixtures/problems/awkward.spin"));
    desk
}

#[test]
fn a_flat_set_is_what_gen_writes() {
    let desk = Desk::new();
    desk.write("tall.spin", "read n in 1..40; grid n 1");
    let files = exported(&desk, "tall.spin --as flat --count 12 --seed 5");
    desk.run("gen tall.spin --count 12 --seed 5 --out set", &[]);
    assert_eq!(files.len(), 24);
    for (name, text) in files {
        assert_eq!(text, desk.read(&format!("set/{name}")), "{name}");
    }
}

#[test]
fn a_package_has_samples_secrets_and_a_statement() {
    let files = exported(&awkward_desk(), "odd.spin -D most=9 --as kattis --count 5");
    let inputs: BTreeSet<_> =
        files.iter().filter(|(name, _)| name.ends_with(".in")).map(|(_, text)| text).collect();
    assert_eq!(inputs.len(), 5);
    let names = Vec::from_iter(files.keys().map(String::as_str)).join("\n");
    insta::assert_snapshot!(
        [&names, &files["problem.yaml"], &files["problem_statement/problem.en.tex"]]
            .map(String::as_str)
            .join("\n\n")
    );
}

#[cfg(unix)]
#[test]
fn a_packages_programs_run_the_script() {
    use std::path::Path;
    use std::process::Command;

    if !super::sources::has("cc") {
        return;
    }
    let desk = awkward_desk();
    let files = exported(&desk, "odd.spin -D most=9 --as kattis --count 1");
    let run = |program: &str, input: &str| {
        desk.write("program.c", &files[program]);
        desk.write("input", input);
        let binaries = Path::new(super::common::BINARY).parent().unwrap().display();
        let script =
            format!("cc -std=gnu11 -trigraphs program.c && PATH=\"{binaries}:$PATH\" ./a.out <input");
        let ran = Command::new("sh").args(["-c", &script]).current_dir(desk.0.path()).output().unwrap();
        (ran.status.code(), String::from_utf8(ran.stdout).unwrap())
    };
    let (input, answer) = (&files["data/secret/1.in"], &files["data/secret/1.ans"]);
    assert_eq!(run("submissions/accepted/script.c", input), (Some(0), answer.clone()));
    for (input, status) in [(input.as_str(), 42), ("1\n10\n", 43), ("1\n 1\n", 43), ("", 43)] {
        assert_eq!(run("input_validators/validate.c", input).0, Some(status), "{input:?}");
    }
}

#[test]
fn a_solution_takes_the_place_of_the_script() {
    let desk = Desk::new();
    desk.write("mine.java", "public class Spin {}");
    let files = exported(&desk, "17406 --as kattis --count 1 --solution mine.java");
    let submissions = Vec::from_iter(files.keys().filter(|name| name.starts_with("submissions")));
    assert_eq!(submissions, ["submissions/accepted/Spin.java"]);
    desk.run("export 17406 --as flat --out set.zip --solution mine.java", &[]).fails(2, "--as kattis");
    desk.run("export 17406 --as kattis --out mine.java --solution mine.java", &[]).fails(2, "would replace");
}

#[test]
fn a_script_that_loads_a_file_is_not_packaged_without_it() {
    let desk = Desk::new();
    desk.write("loads.spin", "read n in 1..3; load \"start.csv\"; turn by n");
    desk.run("export loads.spin --as kattis --out set.zip", &[]).fails(1, "files that this script loads");
}

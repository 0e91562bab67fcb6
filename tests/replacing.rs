//! No command destroys a file by accident, and every replacement that is meant goes through.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{BINARY, Ran};
use tempfile::{TempDir, tempdir};

const PROBLEM: &str = "read n in 1..99\nprint (2 * n)\n";

/// A folder with the kinds of file that a user has.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempdir().unwrap());
        let files = [
            ("g.txt", "1 2\n3 4\n"),
            ("g.csv", "1,2\n3,4\n"),
            ("bare", "1 2\n3 4\n"),
            ("number", "7\n"),
            ("my.spin", "grid 2 2\n"),
            ("OTHER.SPIN", "grid 2 2\n"),
            ("tool", "#!/usr/bin/env gridspin\ngrid 2 2\n"),
            ("saves", "grid 1 2; save \"saves\"\n"),
            ("p.spin", PROBLEM),
            ("problem.txt", PROBLEM),
            ("loads.spin", "load \"g.csv\"\nread n in 1..9\nprint n\n"),
            ("alice.py", "print(2 * int(input()))\n"),
            ("wrong.c", "int main() {}\n"),
            ("bob.kt", "fun main() {}\n"),
            ("set/1.in", "7\n"),
            ("set/1.ans", "14\n"),
        ];
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `gridspin LINE`, which may have words in single quotes, and may end in `< FILE`. The word
    /// `WRONG` is a command that fails every problem.
    fn run(&self, line: &str) -> Ran {
        let line = line.replace("WRONG", &format!("--time-limit 100 -- '{BINARY}' -e 'print 0'"));
        let (line, input) = line.split_once(" < ").map_or((&*line, None), |(line, name)| (line, Some(name)));
        let mut command = Command::new(BINARY);
        for (index, part) in line.split('\'').enumerate() {
            command.args(if index % 2 == 0 { part.split_whitespace().collect() } else { vec![part] });
        }
        if let Some(name) = input {
            command.stdin(fs::File::open(self.path(name)).unwrap());
        }
        let done = command.current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: done.status.code(), output: text(done.stdout), errors: text(done.stderr) }
    }

    #[track_caller]
    fn allows(&self, line: &str) {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}\n{ran}");
    }

    /// Asserts that `line` fails with `status` because it would replace `victim`, and changes no file.
    #[track_caller]
    fn refuses(&self, line: &str, status: i32, victim: &str) {
        let (before, ran) = (contents(self.0.path()), self.run(line));
        ran.fails(status, &format!("would replace {victim}"));
        assert!(contents(self.0.path()) == before, "{line}\n{ran}");
    }
}

fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => [(path.to_owned(), fs::read(path).unwrap())].into(),
    }
}

#[test]
fn a_picture_never_replaces_what_the_run_read() {
    let folder = Folder::new();
    for option in ["--svg", "--html"] {
        folder.refuses(&format!("-e 'load \"g.txt\"; turn' {option} g.txt"), 2, "");
        folder.refuses(&format!("-e 'load \"bare\"; turn' {option} bare"), 2, "the grid");
        folder.refuses(&format!("-e turn -g bare {option} ./set/../bare"), 2, "the grid");
        folder.refuses(&format!("-e turn {option} bare < bare"), 2, "the grid");
        folder.refuses(&format!("solve p.spin number {option} number"), 2, "the input");
        folder.refuses(&format!("solve p.spin {option} number < number"), 2, "the input");
        folder.refuses(&format!("run saves {option} saves"), 2, "the script");
        folder.refuses(&format!("{option} saves < saves"), 2, "the script");
    }
}

#[test]
fn nothing_replaces_a_script_or_a_source_that_the_run_did_not_read() {
    let folder = Folder::new();
    let scripts = ["my.spin", "OTHER.SPIN", "tool"].map(|name| (name, "a script"));
    for (name, victim) in scripts.into_iter().chain([("alice.py", "a program"), ("bob.kt", "a program")]) {
        folder.refuses(&format!("--html {name}"), 2, victim);
        folder.refuses(&format!("-e 'grid 1 1' --svg {name}"), 2, victim);
        folder.refuses(&format!("-e 'grid 1 2; save \"{name}\"'"), 1, victim);
        folder.refuses(&format!("judge p.spin --save {name} wrong.c"), 2, victim);
        folder.refuses(&format!("export p.spin --as flat --out {name}"), 2, victim);
    }
}

#[test]
fn a_picture_or_an_archive_never_replaces_a_file_of_another_type() {
    let folder = Folder::new();
    for line in ["-e 'grid 1 1' --svg g.csv", "--html g.txt", "export p.spin --as flat --out set/1.in"] {
        folder.refuses(line, 2, "a file of another type");
    }
}

#[test]
fn two_results_never_share_a_file() {
    let folder = Folder::new();
    folder.refuses("-e 'grid 1 1' --svg o --html set/../o", 2, "the page");
    folder.refuses("judge p.spin --save o.csv --report o.csv WRONG", 2, "the failing input");
    folder.run("-e 'grid 1 1; save \"o\"' --svg o").fails(1, "would replace the picture");
}

#[test]
fn save_never_replaces_the_running_script_or_its_input() {
    let folder = Folder::new();
    folder.refuses("run saves", 1, "the script");
    folder.refuses("run - < saves", 1, "the script");
    folder.refuses("repl saves", 1, "the script");
    folder.refuses("-e 'read n; grid 1 2; save \"number\"' --input number", 1, "the input");
}

#[test]
fn the_judge_and_export_never_replace_what_they_read() {
    let folder = Folder::new();
    folder.refuses("judge problem.txt --save problem.txt WRONG", 2, "the script");
    folder.refuses("judge p.spin --input set --save set/1.ans WRONG", 2, "the answer");
    folder.refuses("judge loads.spin --report g.csv WRONG", 2, "the grid");
    folder.refuses("judge loads.spin --save g.csv WRONG", 2, "the grid");
    folder.refuses("export problem.txt --as flat --out problem.txt", 2, "the script");
}

#[test]
fn a_session_never_replaces_what_it_read_or_a_source() {
    let folder = Folder::new();
    let cases = [
        ("-g g.txt", ":write g.txt", "the grid"),
        ("", "load \"g.txt\"\n:write g.txt", "the grid"),
        ("--input number", ":write number", "the input"),
        ("", ":problem p.spin\n:write p.spin", "the problem's script"),
        ("", ":write alice.py", "a program"),
    ];
    for (options, entries, victim) in cases {
        folder.write("entries", entries);
        folder.refuses(&format!("repl {options} < entries"), 1, victim);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_the_file_that_it_leads_to() {
    let folder = Folder::new();
    fs::hard_link(folder.path("bare"), folder.path("hard.svg")).unwrap();
    for (target, link) in [("bare", "soft.svg"), ("my.spin", "script.svg"), (".", "set/here")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let refused = |line: &str, victim: &str| folder.run(line).fails(2, &format!("would replace {victim}"));
    refused("-e turn -g bare --svg hard.svg", "the grid");
    refused("-e 'load \"hard.svg\"' --svg soft.svg", "the grid");
    refused("-e 'grid 1 1' --svg script.svg", "a script");
    refused("-e 'grid 1 1' --html set/o --svg set/here/o", "the page");
    assert_eq!([folder.read("bare"), folder.read("my.spin")], ["1 2\n3 4\n", "grid 2 2\n"]);
}

#[test]
fn replacements_that_are_meant_go_through() {
    let folder = Folder::new();
    folder.allows("-e 'load \"g.txt\"; turn; save \"g.txt\"; turn; save \"g.txt\"'");
    folder.allows("-g g.txt -e 'turn; save \"g.txt\"'");
    folder.allows("-e 'flip; save \"g.txt\"; save \"g.csv\"' < g.txt");
    assert_eq!([folder.read("g.txt"), folder.read("g.csv")], ["1 3\n2 4\n", "1,3\n2,4\n"]);

    folder.write("untidy", "TURN");
    folder.allows("fmt untidy");
    assert_eq!(folder.read("untidy"), "turn\n");
    folder.write("entries", "turn\n:write my.spin\nflip\n:write my.spin");
    folder.allows("repl my.spin < entries");
    assert_eq!(folder.read("my.spin"), "grid 2 2\nturn\nflip\n");

    let writers = [
        ("a.svg", "-e 'grid 1 N' --svg"),
        ("picture.xml", "-e 'grid 1 N' --svg"),
        ("page.out", "-e 'grid 1 N' --html"),
        ("tests.pack", "export p.spin --as flat --count N --out"),
    ];
    for (name, line) in writers {
        let [first, second] = ["1", "2"].map(|number| {
            folder.allows(&format!("{} {name}", line.replace('N', number)));
            fs::read(folder.path(name)).unwrap()
        });
        assert_ne!(first, second, "{name}");
    }
    folder.write("r.csv", "an earlier report");
    folder.run("judge p.spin --save number --report r.csv WRONG").fails(1, "");
    assert!(folder.read("number") == "1\n" && folder.read("r.csv").contains("wrong answer"));
}

#[test]
fn gen_replaces_other_tests_only_by_force() {
    for handmade in ["1.in", "3.out", "2.ans"] {
        let folder = Folder::new();
        folder.write(&format!("new/{handmade}"), "by hand\n");
        folder.refuses("gen p.spin --count 3 --out new", 2, "`new");
        folder.allows("gen p.spin --count 3 --out new --force");
        folder.allows("validate p.spin new");
        // The same bytes need no force, and neither do those that are missing.
        fs::remove_file(folder.path("new/1.out")).unwrap();
        folder.allows("gen p.spin --count 3 --out new");
        folder.refuses("gen p.spin --count 3 --out new --seed 1", 2, "`new");
    }
    let folder = Folder::new();
    folder.write("new/2.in", PROBLEM);
    folder.refuses("gen new/2.in --out new --force", 2, "the script");
}

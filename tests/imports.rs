//! Imports point one way: down the table of modules in `docs/architecture.md`, and never round a
//! circle of files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Every module may import the first few of the table.
const FOUNDATIONS: usize = 2;

/// A file's module path, such as `["cli", "repl"]`.
type Module = Vec<String>;

/// The text of each file under `folder`, without its tests.
fn sources(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner =
            if name == "mod" { module.clone() } else { [&module[..], std::slice::from_ref(&name)].concat() };
        if ["tests", "testing", "lib", "main", "build"].contains(&name.as_str()) {
            continue;
        } else if path.is_dir() {
            sources(&path, &inner, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            found.insert(inner, text.split("\nmod tests {").next().unwrap().to_owned());
        }
    }
}

/// The paths in the `use` lines of `module` that start from it, its parents or the crate.
fn used_paths(module: &Module, text: &str) -> Vec<Module> {
    // A `use` starts a line, and runs to the next semicolon.
    let text = text.replace("\npub use ", "\nuse ");
    let uses = text.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next());
    let mut paths = Vec::new();
    for tree in uses {
        let (prefix, leaves) = tree.split_once('{').unwrap_or((tree, ""));
        for leaf in leaves.trim_end_matches(['}', '\n', ',']).split(',') {
            let mut path = module.clone();
            for segment in format!("{prefix}{}", leaf.trim()).split("::") {
                match segment {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" | "" => {}
                    name => path.push(name.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The files that each file imports from. A re-export counts for the file that it comes from.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut files = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut files);
    let used: BTreeMap<_, _> =
        files.iter().map(|(module, text)| (module, used_paths(module, text))).collect();
    let file_of = |path: &Module| {
        (1..=path.len()).rev().map(|length| path[..length].to_vec()).find(|file| files.contains_key(file))
    };
    let home_of = |path: &Module| {
        let file = file_of(path)?;
        let inner =
            used[&file].iter().filter(|inner| inner.starts_with(&file) && inner.last() == path.last());
        inner.filter_map(file_of).next().or(Some(file))
    };
    let homes =
        |module: &Module| used[module].iter().filter_map(home_of).filter(|home| home != module).collect();
    files.keys().map(|module| (module.clone(), homes(module))).collect()
}

#[test]
fn each_module_imports_only_what_the_manual_says() {
    let table =
        include_str!("../docs/architecture.md").lines().skip_while(|line| !line.starts_with("| Module"));
    let names = |cell: &'static str| cell.split('`').skip(1).step_by(2);
    let (mut allowed, mut above) = (BTreeMap::new(), Vec::new());
    for row in table.skip(2).take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').collect();
        let mut imports: Vec<&str> = names(cells[3]).collect();
        assert!(imports.iter().all(|name| above.contains(name)), "this row imports from a later one: {row}");
        imports.extend(above.iter().take(if cells[3].contains("Any") { usize::MAX } else { FOUNDATIONS }));
        for name in names(cells[1]) {
            allowed.insert(name, imports.clone());
            above.push(name);
        }
    }
    for (file, imported) in imports() {
        for other in imported.iter().filter(|other| other[0] != file[0]) {
            let is_allowed = allowed[file[0].as_str()].contains(&other[0].as_str());
            assert!(is_allowed, "{} imports {}", file.join("::"), other.join("::"));
        }
    }
}

#[test]
fn no_file_imports_itself_through_others() {
    let mut left = imports();
    assert!(left.values().flatten().count() > left.len(), "the imports were not found");
    // Whatever imports nothing that is left, or is imported by nothing that is left, is on no circle.
    while let Some(file) = left.keys().find(|&file| {
        !left[file].iter().any(|other| left.contains_key(other))
            || !left.values().any(|others| others.contains(file))
    }) {
        left.remove(&file.clone());
    }
    assert_eq!(Vec::from_iter(left.keys().map(|file| file.join("::"))), [""; 0]);
}

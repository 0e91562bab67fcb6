//! From a source file to a program that runs.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use miette::Diagnostic;
use thiserror::Error;

use super::capture::Keep;
use super::executable::{Build, Executable, LaunchError, execute, scratch_folder};
use super::job::Job;
use super::launcher::Launcher;
use super::source_file::SourceFile;
use super::{java, python};
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::judge::{Ending, Language, Run};

pub const USUAL_MEMORY_MIB: u64 = 1024;
const BUILD_TIME: Duration = Duration::from_secs(120);
const BUILD_MEMORY_MIB: u64 = 4096;
/// In bytes, of what a compiler says.
const MOST_WORDS: usize = 1 << 20;

#[derive(Debug, Error, Diagnostic)]
#[error("cannot build `{file}`, because `{tool}` does not start: {cause}")]
#[diagnostic(
    code(gridspin::judge::missing_tool),
    help("install it, or put it on the PATH; `CC` and `CXX` choose the compilers for C and C++")
)]
struct MissingTool {
    file: String,
    tool: String,
    cause: std::io::Error,
}

/// One way to build a source and run it.
struct BuildSteps {
    /// What the source is called in the folder of the build.
    file: String,
    /// The path of the source follows these words.
    build: Vec<OsString>,
    /// Libraries, which come after it.
    links: &'static [&'static str],
    run: Vec<OsString>,
}

/// The program in `file`, whose text is `source`, or else what the compiler has against it.
pub fn build(
    file: &SourceFile,
    source: &str,
    memory_mib: u64,
    monitor: &Monitor,
) -> Result<Result<Executable, String>, Error> {
    let (language, shown) = (file.language, printable(&file.path.to_string_lossy()).into_owned());
    let is_interpreted = matches!(language, Language::Python | Language::JavaScript);
    let has_runtime = is_interpreted || language == Language::Java;
    let mut build = Build {
        folder: scratch_folder().map_err(Error::new)?,
        file: String::new(),
        shown,
        is_interpreted,
        has_runtime,
        forking: None,
    };
    let mut first_words = None;
    for mut recipe in recipes(language, source, &file.path, build.folder.path(), memory_mib) {
        build.file.clone_from(&recipe.file);
        let run = monitor.signal().with_cleanup(|| compile(&recipe, source, build.folder.path(), monitor));
        monitor.check().map_err(Error::new)?;
        let run = run.map_err(|error| match error {
            LaunchError::CannotStart { program, cause, .. } => {
                Error::new(MissingTool { file: build.shown.clone(), tool: program, cause })
            }
            other => Error::new(other),
        })?;
        match run.ending {
            Ending::Finished => {
                if language == Language::Python
                    && let Some(findings) = python::Findings::of(&run.output)
                {
                    recipe.run[0] = findings.interpreter.into();
                    build.forking = findings
                        .forking(build.folder.path())
                        .map_err(|cause| Error::new(LaunchError::CannotRun(cause)))?;
                }
                return Ok(Ok(Executable::new(recipe.run, Some(build), Some(memory_mib), monitor.clone())));
            }
            Ending::Crash(_) => {
                first_words.get_or_insert(build.with_users_name(&run.errors, build.folder.path()));
            }
            ending => return Ok(Err(format!("the compiler {}", ending.description(BUILD_TIME)))),
        }
    }
    Ok(Err(first_words.unwrap_or_default()))
}

fn compile(recipe: &BuildSteps, source: &str, folder: &Path, monitor: &Monitor) -> Result<Run, LaunchError> {
    let copy = folder.join(&recipe.file);
    fs::write(&copy, source).map_err(LaunchError::CannotRun)?;
    let command = recipe
        .build
        .iter()
        .cloned()
        .chain([copy.clone().into()])
        .chain(recipe.links.iter().map(OsString::from));
    let job = Job {
        command: command.collect(),
        input: copy.into(),
        folder: Some(folder.into()),
        time_limit: BUILD_TIME,
        memory_mib: Some(BUILD_MEMORY_MIB),
        is_confined: false,
        forking: None,
    };
    loop {
        if let Some(run) =
            execute(&mut Launcher::default(), &job, (MOST_WORDS, Keep::First(MOST_WORDS)), &|| {
                monitor.check().is_err()
            })?
        {
            return Ok(run);
        }
    }
}

/// In the order to try them, since no one standard takes every program: C++17 reserves `size` and
/// `data`, and C++20 `numbers`. The source is at `path`, and its build goes in `folder`.
fn recipes(language: Language, source: &str, path: &Path, folder: &Path, memory_mib: u64) -> Vec<BuildSteps> {
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(OsString::from));
    let binary = OsString::from(folder.join(format!("main{}", env::consts::EXE_SUFFIX)));
    let native = |file: &str, compiler: Vec<OsString>, flags: &str, links| {
        let build = [compiler, words(flags), vec!["-o".into(), binary.clone()]].concat();
        BuildSteps { file: file.to_owned(), build, links, run: vec![binary.clone()] }
    };
    let c_family = |file, variable, usual, standard| {
        let mut compiler = words(
            &env::var(variable)
                .ok()
                .filter(|it| !it.trim().is_empty())
                .unwrap_or_else(|| String::from(usual)),
        );
        // The compiler runs in another folder.
        if Path::new(&compiler[0]).components().count() > 1
            && let Ok(whole) = std::path::absolute(&compiler[0])
        {
            compiler[0] = whole.into();
        }
        let headers = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.into()));
        compiler.extend(headers.into_iter().flat_map(|headers| ["-iquote".into(), headers]));
        native(file, compiler, &format!("-O2 -w -DONLINE_JUDGE -std={standard}"), &["-lm", "-pthread"][..])
    };
    match language {
        Language::C => ["gnu11", "gnu2x"].map(|standard| c_family("main.c", "CC", "cc", standard)).into(),
        Language::Cpp => ["gnu++17", "gnu++20", "gnu++14"]
            .map(|standard| c_family("main.cpp", "CXX", "c++", standard))
            .into(),
        Language::Rust => ["2021", "2024"]
            .map(|edition| {
                native(
                    "main.rs",
                    words("rustc"),
                    &format!("-O -Awarnings --cfg ONLINE_JUDGE --edition {edition}"),
                    &[],
                )
            })
            .into(),
        Language::Python => {
            let python = if cfg!(windows) { "python" } else { "python3" };
            let build = [python, "-I", "-c", python::CHECK].map(OsString::from).into();
            vec![BuildSteps {
                file: "main.py".to_owned(),
                build,
                links: &[],
                run: words(&format!("{python} main.py")),
            }]
        }
        Language::JavaScript => ["main.cjs", "main.mjs"]
            .map(|file| {
                // In KiB, and a little under the system's limit, so that overflowing it is an exception.
                let stack = if cfg!(target_os = "linux") { "--stack-size=250000" } else { "" };
                let run = words(&format!("node {stack} --max-old-space-size={memory_mib} {file}"));
                BuildSteps { file: file.to_owned(), build: words("node --check"), links: &[], run }
            })
            .into(),
        Language::Java => {
            let java::Declared { file_stem, main_class } = java::declared(source);
            // Garbage alone must not fill the memory. The collector is the usual one, which starts fastest.
            let young_mib = (memory_mib / 4).max(8);
            let flags = format!(
                "java -Xss256m -Xmx{memory_mib}m -XX:MaxNewSize={young_mib}m -XX:-UsePerfData -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp"
            );
            // The usual way to join strings is slow the first time, which is on every case.
            let build = words(
                "javac -J-XX:TieredStopAtLevel=1 -XDstringConcat=inline -encoding UTF-8 -nowarn -proc:none -d .",
            );
            let run = [words(&flags), vec![folder.into(), main_class.into()]].concat();
            vec![BuildSteps { file: format!("{file_stem}.java"), build, links: &[], run }]
        }
    }
}

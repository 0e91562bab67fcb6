//! `gridspin judge`.

pub mod arguments;
mod class;
mod contest;
mod entrants;
mod locating;
mod results;
mod single;
mod submissions;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::Diagnostic;
use thiserror::Error;

pub use self::arguments::{EXAMPLES, Judge};
use self::contest::{Contest, Tests};
use self::entrants::Entrant;
use self::submissions::Reader;
use crate::base::diagnostic::{Error, counted, printable};
use crate::base::text::{Encoding, decode};
use crate::catalogue::Origin;
use crate::cli::error::Failure;
use crate::cli::folders::{answers_beside, files_below, input_files, read_whole};
use crate::cli::guard::{FileRole, Guard};
use crate::cli::runner::compilers::{Builder, USUAL_MEMORY_MIB};
use crate::cli::runner::languages;
use crate::cli::script;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::judge::{AnswerKey, Objection, Runner, Test, usual_cases};
use crate::problem::{Generator, Solver, TestSet};

/// More would only wait for a core, and each has threads and files of its own.
const MOST_JOBS: usize = 64;

#[derive(Debug, Error, Diagnostic)]
#[error("`{file}` is not the answer to its input: {unit} {number} differs")]
#[diagnostic(
    code(gridspin::judge::other_answer),
    severity(Warning),
    help("the file is not used; check that the problem is the one that it was made for")
)]
struct OtherAnswer {
    file: String,
    unit: &'static str,
    number: usize,
}

pub fn command(options: &Judge, console: &mut Console) -> Result<(), Failure> {
    let table = languages::all()?;
    options.check(table, console)?;
    catch_interrupts(console, StopScope::Process);
    let _watch = Watch::start(console, None, StopScope::Process);
    let (script, monitor) = (script::problem(&options.problem, console)?, &console.monitor().clone());
    let (conventions, encoding) = (&script.program.conventions, options.problem.encoding);
    let problem = &options.problem.problem.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let preferred = options.language.map(|language| &*language.name);
    let reader =
        Reader { table, preferred, encoding, problem, function: conventions.function.as_ref(), monitor };
    let memory_mib = options.memory_limit.map_or(USUAL_MEMORY_MIB, u64::from);
    let builder =
        Builder { conventions, site: site_macro(&script.session.source().text), memory_mib, monitor };
    let (sources, files) =
        (submissions_of(options, reader, console)?, options.input.as_deref().map(input_files).transpose()?);
    claim_files(options, &sources, files.as_deref().unwrap_or_default(), reader, console.guard())?;
    let solver = Solver::new(&script);
    let generator = files.is_none().then(|| Generator::new(solver)).transpose()?;

    let usual_jobs = if sources.is_empty() { 1 } else { script.session.host().cores().get() };
    let jobs = options.jobs.map_or(usual_jobs, usize::from).min(MOST_JOBS);
    // The builds' folders must be removed after Ctrl-C too.
    monitor.signal().with_cleanup(|| {
        let with_usual_memory = Builder { memory_mib: USUAL_MEMORY_MIB, ..builder };
        let built = options
            .reference
            .as_ref()
            .map(|source| Entrant::reference(source, reader, with_usual_memory, console));
        let built = built.transpose()?;
        let reference = built.as_ref().and_then(|entrant| entrant.executable.as_ref().ok());
        let entrants = match sources.is_empty() {
            true => vec![Entrant::of_command(options, console)],
            false => Entrant::all(&sources, (reader, builder), (options.time_limit, jobs), console)?,
        };
        let (key, console) =
            (AnswerKey { solver, reference: reference.map(|it| it as &dyn Runner) }, &RefCell::new(console));
        let (generator, (place, unsaid)) = (generator.as_ref(), Default::default());
        let count = files.as_ref().map_or(0, Vec::len);
        let contest = Contest {
            options,
            key,
            reference,
            builder,
            generator,
            files: count,
            jobs,
            console,
            place,
            unsaid,
        };
        let choosing =
            |percent: u64| contest.announce("choosing cases".to_owned(), Some((percent as usize, 100)));
        let tests: Tests<'_> = match generator {
            Some(generator) => {
                let most =
                    entrants.iter().map(|entrant| contest.cases_for(entrant)).max_by_key(|it| it.most());
                let cases =
                    TestSet::new(generator, options.seed, most.unwrap_or(usual_cases(true)), &choosing);
                Box::new(key.generated(cases, options.seed))
            }
            None => Box::new(
                files.iter().flatten().map(|path| supplied(key, path, encoding, &mut console.borrow_mut())),
            ),
        };
        let verdicts = match &entrants[..] {
            [entrant] if !options.is_for_several() => contest.judge_one(entrant, tests).map(|it| vec![it]),
            _ => contest.judge_several(&entrants, tests),
        };
        let outcome =
            verdicts.map_err(Failure::from).and_then(|verdicts| contest.conclude(&entrants, verdicts));
        let mut console = console.borrow_mut();
        built.iter().filter(|_| outcome.is_err()).for_each(|reference| reference.report_damage(&mut console));
        if let (Err(Failure::Error(error)), Some(path)) = (&outcome, &options.save)
            && let Some(input) = AnswerKey::input_behind(error)
        {
            console.write_file(path, FileRole::FailingInput, input)?;
        }
        if let place = contest.place.take()
            && monitor.check().is_err()
            && !place.is_empty()
        {
            console.note(format!("there is no verdict; it got as far as {place}"));
        }
        outcome
    })
}

/// The macro of the judge that the problem is from, besides the one that they all define.
fn site_macro(script: &str) -> &'static str {
    match &*Origin::of(script).judge {
        "Baekjoon" => "BOJ",
        "AtCoder" => "ATCODER",
        _ => "ONLINE_JUDGE",
    }
}

fn submissions_of(options: &Judge, reader: Reader<'_>, console: &mut Console) -> Result<Vec<PathBuf>, Error> {
    let submissions::Found { submissions, aside } =
        submissions::find(&options.sources, |path| reader.is_source(path))?;
    if !aside.is_empty() {
        let named = submissions::listed(&aside, "".as_ref());
        console.note(format!("left out {}, as no submission: {named}", counted(aside.len(), "file")));
    }
    Ok(submissions)
}

/// Claims the files of `--save` and `--report` before any judging, which may take minutes.
fn claim_files(
    options: &Judge,
    submissions: &[PathBuf],
    inputs: &[PathBuf],
    reader: Reader<'_>,
    guard: &Guard,
) -> Result<(), Error> {
    let in_folders = submissions
        .iter()
        .flat_map(|path| files_below(path).unwrap_or_default())
        .filter(|it| reader.is_source(it));
    let others = options
        .reference
        .iter()
        .map(|source| source.path.clone())
        .chain(options.command.iter().map(PathBuf::from));
    for program in submissions.iter().cloned().chain(in_folders).chain(others) {
        guard.note_read(&program, FileRole::Program);
    }
    for input in inputs {
        guard.note_read(input, FileRole::Input);
        answers_beside(input).for_each(|answer| guard.note_read(&answer, FileRole::Answer));
    }
    options.save.iter().try_for_each(|path| guard.claim(path, FileRole::FailingInput))?;
    options.report.iter().try_for_each(|(path, _)| guard.claim(path, FileRole::Report))
}

fn supplied(
    key: AnswerKey<'_>,
    path: &Path,
    encoding: Option<&'static Encoding>,
    console: &mut Console,
) -> Result<Arc<Test>, Error> {
    let (monitor, comparison) = (key.solver.monitor, key.comparison());
    let text_of = |path: &Path| decode(&path.to_string_lossy(), read_whole(path, None, monitor)?, encoding);
    // A program gets what it would from a judge: UTF-8, with no byte-order mark.
    let test = key.supplied(&path.to_string_lossy(), text_of(path)?.into())?;
    for beside in answers_beside(path) {
        let Ok(kept) = text_of(&beside) else { continue };
        let file = printable(&beside.to_string_lossy()).into_owned();
        match key.objection(&test.input, &test.answer, &file, kept.as_bytes())? {
            Some(Objection::Differs(index)) => {
                console.report(&Error::new(OtherAnswer { file, unit: comparison.unit(), number: index + 1 }));
            }
            Some(Objection::Refused(refusal)) => console.report(&refusal.into_warning()),
            None => {}
        }
    }
    Ok(test)
}

//! `gridspin judge`.

pub mod arguments;
mod entrants;
mod results;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::error::ErrorKind;
use miette::Diagnostic;
use thiserror::Error;

pub use self::arguments::{EXAMPLES, Judge};
use self::entrants::{Entrant, build_reference};
use self::results::VerdictTable;
use crate::base::diagnostic::{Error, counted, printable};
use crate::base::text::{Encoding, decode};
use crate::cli::error::{Failure, is_closed_pipe};
use crate::cli::folders::{answers_beside, input_files, read_whole};
use crate::cli::guard::{FileRole, Guard};
use crate::cli::runner::parallel::{Gate, GatedProgram, each_in_order};
use crate::cli::runner::source_file::SourceFile;
use crate::cli::script;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::judge::{AnswerKey, JudgeProgress, Objection, Report, Runner, Test, Verdict, usual_cases};
use crate::problem::{CaseCount, Generator, Solver, TestSet};
use crate::session::Session;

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

type Tests<'a> = Box<dyn Iterator<Item = Result<Arc<Test>, Error>> + 'a>;

/// What all the programs of one command line have in common.
struct Contest<'a> {
    options: &'a Judge,
    key: AnswerKey<'a>,
    /// The key's, in a form that threads can share.
    reference: Option<GatedProgram<'a>>,
    /// Unless the tests are files, of which there are so many.
    generator: Option<&'a Generator<'a>>,
    files: usize,
    jobs: usize,
    gate: &'a Gate,
    /// How far it has come, in words.
    place: RefCell<String>,
}

pub fn command(options: &Judge, console: &mut Console) -> Result<(), Failure> {
    if options.is_for_several() && options.save.is_some() {
        let message = "`--save` is for one program; `--report` has the failing input of each\n";
        return Err(Failure::Usage(clap::Error::raw(ErrorKind::ArgumentConflict, message)));
    }
    catch_interrupts(console, StopScope::Process);
    let _watch = Watch::start(console, None, StopScope::Process);
    let (script, monitor) = (script::problem(&options.problem, console)?, console.monitor().clone());
    let (sources, files) =
        (options.source_files(console)?, options.input.as_deref().map(input_files).transpose()?);
    claim_files(options, &sources, files.as_deref().unwrap_or_default(), console.guard())?;
    let (solver, encoding) = (Solver::new(&script), options.problem.encoding);
    let generator = files.is_none().then(|| Generator::new(solver)).transpose()?;

    let usual_jobs = if sources.is_empty() { 1 } else { script.session.host().cores().get() };
    let jobs = options.jobs.map_or(usual_jobs, usize::from).min(MOST_JOBS);
    // The builds' folders must be removed after Ctrl-C too.
    monitor.clone().signal().with_cleanup(|| {
        let built = options.reference.as_ref().map(|source| build_reference(source, encoding, console));
        let (reference, damage) = built.transpose()?.unzip();
        let (entrants, gate) = (Entrant::all(options, &sources, jobs, console)?, Gate::default());
        let reference = reference.as_ref().map(|executable| GatedProgram { executable, gate: &gate });
        let key = AnswerKey { solver, reference: reference.as_ref().map(|it| it as &dyn Runner) };
        let (generator, count) = (generator.as_ref(), files.as_ref().map_or(0, Vec::len));
        let contest = Contest {
            options,
            key,
            reference,
            generator,
            files: count,
            jobs,
            gate: &gate,
            place: RefCell::default(),
        };
        let choosing =
            |percent: u64| contest.announce("choosing cases".to_owned(), Some((percent as usize, 100)));
        let console = RefCell::new(console);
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
        let outcome = contest.hold(&entrants, tests, &console);
        if let (Err(_), Some(note)) = (&outcome, damage.flatten()) {
            console.borrow_mut().report(&note);
        }
        if let place = contest.place.take()
            && monitor.check().is_err()
            && !place.is_empty()
        {
            console.borrow_mut().note(format!("there is no verdict; it got as far as {place}"));
        }
        outcome
    })
}

/// Claims the files of `--save` and `--report` before any judging, which may take minutes.
fn claim_files(
    options: &Judge,
    sources: &[SourceFile],
    inputs: &[PathBuf],
    guard: &Guard,
) -> Result<(), Error> {
    let programs = sources.iter().chain(&options.reference).map(|source| &*source.path);
    for program in programs.chain(options.command.iter().map(Path::new)) {
        guard.note_read(program, FileRole::Program);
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

impl Contest<'_> {
    fn cases_for(&self, entrant: &Entrant) -> CaseCount {
        let starts_slowly =
            entrant.starts_slowly() || self.reference.is_some_and(|it| it.executable.starts_slowly());
        match (self.generator, self.options.cases) {
            (None, _) => CaseCount::Exactly(self.files),
            (_, Some(count)) => CaseCount::Exactly(count.get()),
            (_, None) => usual_cases(starts_slowly),
        }
    }

    /// Judges, prints the results and writes the files. It fails unless every program is accepted.
    fn hold(
        &self,
        entrants: &[Entrant],
        tests: Tests<'_>,
        console: &RefCell<&mut Console>,
    ) -> Result<(), Failure> {
        // The exit status is the verdict, and the files are written, whether or not anybody reads to the end.
        let unsaid = Cell::new(None);
        let say = |text: &str| {
            let mut console = console.borrow_mut();
            if let Err(error) = console.say(text).and_then(|()| console.flush())
                && !is_closed_pipe(&error)
            {
                unsaid.set(Some(error));
            }
        };
        let (canvas, mut results) = (console.borrow().output_canvas(), Vec::new());
        if self.options.is_for_several() {
            let table = VerdictTable::new(entrants.iter().map(|entrant| &*entrant.name), canvas.theme);
            let verdicts = self
                .judge_several(entrants, tests, |entrant, verdict| say(&table.row(&entrant.name, verdict)))?;
            results.extend(entrants.iter().map(|entrant| &*entrant.name).zip(verdicts));
            // The cases of the accepted program that ran fewest are those that all of them passed.
            let accepted = results.iter().map(|(_, verdict)| verdict).filter(|verdict| verdict.is_accepted());
            if let Some((least, generator)) = accepted.min_by_key(|it| it.tally.passed).zip(self.generator) {
                least.tally.reach.lines(generator).into_iter().for_each(|line| say(&(line + "\n")));
            }
            say(&format!(
                "{} of {} accepted\n",
                results.iter().filter(|(_, it)| it.is_accepted()).count(),
                results.len()
            ));
        } else if let [entrant] = entrants {
            let verdict = self.judge_one(entrant, tests)?;
            let (generated, shows_usage) = (
                self.generator.map(|generator| (generator, self.options.seed)),
                self.options.command.is_empty(),
            );
            say(&Report { key: self.key, generated, time_limit: entrant.time_limit, shows_usage, canvas }
                .text(&verdict)?);
            if let (Some(path), Some(found)) = (&self.options.save, verdict.counterexample()) {
                console.borrow_mut().write_file(path, FileRole::FailingInput, &found.attempt.input)?;
            }
            results.push((&entrant.name, verdict));
        }
        self.place.take();
        for (entrant, _) in entrants.iter().zip(&results).filter(|(_, (_, verdict))| !verdict.is_accepted()) {
            entrant.damage.iter().for_each(|note| console.borrow_mut().report(note));
        }
        if let Some((path, format)) = &self.options.report {
            console.borrow_mut().write_file(path, FileRole::Report, &format.report(&results)?)?;
        }
        match unsaid.take() {
            Some(error) => Err(error.into()),
            None if results.iter().all(|(_, verdict)| verdict.is_accepted()) => Ok(()),
            None => Err(Failure::Reported),
        }
    }

    fn judge_one(&self, entrant: &Entrant, tests: Tests<'_>) -> Result<Verdict, Error> {
        let progress = |progress| match progress {
            JudgeProgress::Testing { passed } => {
                let (most, of) = match self.cases_for(entrant) {
                    CaseCount::Exactly(count) => (count, "of"),
                    CaseCount::AtMost(count) => (count, "of up to"),
                };
                self.announce(format!("case {} {of} {most}", (passed + 1).min(most)), Some((passed, most)));
            }
            JudgeProgress::Shrinking { numbers } => {
                self.announce(format!("shrinking a failing input: {}", counted(numbers, "number")), None)
            }
            JudgeProgress::SeekingCause => {
                self.announce("looking for the cause of a failure".to_owned(), None)
            }
        };
        entrant.judge(self.key, tests, (self.jobs > 1).then_some(self.jobs), self.gate, &progress)
    }

    /// Shrinking is one run after another, so the cores are shared among programs before cases.
    fn judge_several(
        &self,
        entrants: &[Entrant],
        tests: Tests<'_>,
        show: impl Fn(&Entrant, &Verdict),
    ) -> Result<Vec<Verdict>, Error> {
        let made = |(done, test): (usize, _)| {
            self.announce(format!("making case {}", done + 1), None);
            test
        };
        let tests = tests.enumerate().map(made).collect::<Result<Vec<_>, _>>()?;
        let Self {
            key: AnswerKey { solver: Solver { session, program, .. }, .. },
            reference,
            jobs,
            gate,
            ..
        } = *self;
        let share = (jobs > 1).then(|| jobs.div_ceil(entrants.len()));
        let counted_entrants =
            Vec::from_iter(entrants.iter().map(|entrant| (entrant, self.cases_for(entrant).most())));
        let judge = |session: &Session, &(entrant, count): &(&Entrant, usize)| {
            let solver = Solver::on(session, program);
            let key = AnswerKey { solver, reference: reference.as_ref().map(|it| it as &dyn Runner) };
            entrant.judge(key, tests.iter().take(count).cloned().map(Ok), share, gate, &|_| {})
        };
        let announce = |done: usize| {
            if let Some(next) = entrants.get(done) {
                self.announce(
                    format!("program {} of {}, {}", done + 1, entrants.len(), printable(&next.name)),
                    Some((done, entrants.len())),
                );
            }
        };
        let mut verdicts = Vec::new();
        announce(0);
        each_in_order(&counted_entrants, jobs, session.clone(), judge, |(entrant, _), verdict| {
            show(entrant, &verdict);
            verdicts.push(verdict);
            announce(verdicts.len());
            Ok(())
        })?;
        Ok(verdicts)
    }

    /// Shows `place` as progress, after a bar if it is so many steps out of so many.
    fn announce(&self, place: String, steps: Option<(usize, usize)>) {
        const BAR: usize = 20;
        let filled = steps.map(|(done, all)| done.min(all) * BAR / all);
        let bar = filled.map(|filled| format!("{}{} ", "█".repeat(filled), "░".repeat(BAR - filled)));
        self.key.solver.monitor.progress().headline(bar.unwrap_or_default() + &place);
        self.place.replace(place);
    }
}

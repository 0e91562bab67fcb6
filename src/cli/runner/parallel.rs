//! Runs several cases at once, and gives their runs in order, as if they had run one by one.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, RwLock};
use std::thread::{self, Scope};
use std::time::Duration;

use super::executable::{Executable, LaunchError};
use crate::base::diagnostic::Error;
use crate::base::workers::{share, share_with_copies};
use crate::judge::{Ending, Limits, Run, Runner, Test};

/// Lets a run have the machine to itself. All programs that are judged together share one.
#[derive(Default)]
pub struct Gate(RwLock<()>);

/// A program that runs beside others.
#[derive(Clone, Copy)]
pub struct GatedProgram<'a> {
    pub executable: &'a Executable,
    pub gate: &'a Gate,
}

impl Runner for GatedProgram<'_> {
    fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Error> {
        self.run_unless(input, limits, &|| false)
    }

    fn rerun(&self, input: &[u8], limits: Limits, earlier: &Run) -> Result<Run, Error> {
        let shared = self.gate.0.read();
        let run = self.executable.rerun(input, limits, earlier)?;
        drop(shared);
        // An earlier run that had the time shows that this one may only have been crowded.
        if run.ending == Ending::TimeLimit && earlier.ending != Ending::TimeLimit {
            return self.rerun_alone(input, limits, &run);
        }
        Ok(run)
    }

    fn missing_file(&self) -> Option<String> {
        self.executable.missing_file()
    }
}

impl<'a> GatedProgram<'a> {
    /// The runs of `tests`, on `jobs` threads, with `ahead` tests taken early for each. One that times out
    /// gets a second try by itself.
    pub fn runs<I>(
        self,
        scope: &'a Scope<'a, '_>,
        jobs: usize,
        ahead: usize,
        time_limit: Duration,
        tests: I,
    ) -> Result<Runs<'a, I>, Error> {
        let (queue, tasks) = mpsc::channel();
        let run = move |(): &mut (), QueuedTest { test, is_needless, reply }| {
            if !is_needless.load(Relaxed) {
                let limits = Limits::new(time_limit, &test.answer);
                let _ = reply.send(self.run_unless(&test.input, limits, &|| is_needless.load(Relaxed)));
            }
            Ok::<(), Infallible>(())
        };
        in_background(scope, move || share(jobs, tasks.into_iter(), || (), run))?;
        let (started, is_needless) = Default::default();
        Ok(Runs {
            program: self,
            time_limit,
            tests: Some(tests),
            most_ahead: jobs * ahead,
            queue,
            started,
            is_needless,
        })
    }

    fn run_unless(&self, input: &[u8], limits: Limits, is_needless: &dyn Fn() -> bool) -> Result<Run, Error> {
        let _shared = self.gate.0.read();
        self.executable.run_unless(input, limits, is_needless)
    }

    fn rerun_alone(&self, input: &[u8], limits: Limits, earlier: &Run) -> Result<Run, Error> {
        let _alone = self.gate.0.write();
        self.executable.rerun(input, limits, earlier)
    }
}

struct QueuedTest {
    test: Arc<Test>,
    is_needless: Arc<AtomicBool>,
    reply: Sender<Result<Run, Error>>,
}

/// A test, and where its run will arrive.
type Started = (Arc<Test>, Receiver<Result<Run, Error>>);

/// Dropping it stops the runs that are under way.
pub struct Runs<'a, I> {
    program: GatedProgram<'a>,
    time_limit: Duration,
    /// `None` after an error, which waits its turn in `started`.
    tests: Option<I>,
    most_ahead: usize,
    queue: Sender<QueuedTest>,
    started: VecDeque<Result<Started, Error>>,
    is_needless: Arc<AtomicBool>,
}

impl<I> Runs<'_, I> {
    fn start(&self, test: Arc<Test>) -> Started {
        let (reply, run) = mpsc::channel();
        let _ = self.queue.send(QueuedTest {
            test: Arc::clone(&test),
            is_needless: Arc::clone(&self.is_needless),
            reply,
        });
        (test, run)
    }

    fn finish(&mut self, (test, run): Started) -> Result<(Arc<Test>, Run), Error> {
        let mut run = run.recv().expect("a worker answers every task that is needed")?;
        if run.ending == Ending::TimeLimit {
            std::mem::take(&mut self.is_needless).store(true, Relaxed);
            run = self.program.rerun_alone(&test.input, Limits::new(self.time_limit, &test.answer), &run)?;
            let stopped = std::mem::take(&mut self.started);
            self.started = stopped.into_iter().map(|started| Ok(self.start(started?.0))).collect();
        }
        Ok((test, run))
    }
}

impl<I: Iterator<Item = Result<Arc<Test>, Error>>> Iterator for Runs<'_, I> {
    type Item = Result<(Arc<Test>, Run), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // Tests that are not ready may take seconds to choose, which a failure so far must not wait for.
        while self.started.len() < self.most_ahead
            && (self.started.is_empty() || self.tests.as_ref().is_some_and(|tests| tests.size_hint().0 > 0))
            && let Some(test) = self.tests.as_mut().and_then(I::next)
        {
            self.tests.take_if(|_| test.is_err());
            self.started.push_back(test.map(|test| self.start(test)));
        }
        Some(self.started.pop_front()?.and_then(|started| self.finish(started)))
    }
}

impl<I> Drop for Runs<'_, I> {
    fn drop(&mut self) {
        self.is_needless.store(true, Relaxed);
    }
}

/// `work` on each item, on up to `jobs` threads, each with a copy of `state`. `take` gets the results in
/// order, on this thread.
pub fn each_in_order<S: Clone + Send, T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    state: S,
    work: impl Fn(&S, &T) -> Result<R, Error> + Sync,
    mut take: impl FnMut(&T, R) -> Result<(), Error>,
) -> Result<(), Error> {
    let (replies, results): (Vec<_>, Vec<_>) = items.iter().map(|_| mpsc::channel()).unzip();
    // After an error nobody takes results any more, and so the workers end.
    let perform = |state: &mut S, (item, reply): (&T, Sender<_>)| reply.send(work(state, item)).map_err(drop);
    thread::scope(|scope| {
        in_background(scope, || share_with_copies(jobs, items.iter().zip(replies), state, perform))?;
        items
            .iter()
            .zip(results)
            .try_for_each(|(item, result)| take(item, result.recv().expect("every item is worked on")?))
    })
}

/// Leaves this thread free to take the results of a pool as they come.
fn in_background<'a, T: Send + 'a>(
    scope: &'a Scope<'a, '_>,
    pool: impl FnOnce() -> T + Send + 'a,
) -> Result<(), Error> {
    let started = thread::Builder::new().spawn_scoped(scope, pool);
    started.map(drop).map_err(|cause| Error::new(LaunchError::CannotRun(cause)))
}

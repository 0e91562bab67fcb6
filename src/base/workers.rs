//! Sharing tasks among threads: the one pool, for searches, the generator and the judge.

use std::iter;
use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Performs `tasks`, started in order, on up to `threads` threads, of which the caller's is one.
/// Each thread makes its own state with `start`, and gives up at its first error.
///
/// `tasks` may wait for more to arrive, as a channel does. Only a thread that has got a task starts others.
pub fn share<Task, State, Error: Send>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send,
    start: impl Fn() -> State + Sync,
    perform: impl Fn(&mut State, Task) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let threads = threads.min(tasks.size_hint().1.unwrap_or(usize::MAX));
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    work(threads, &next, &|first| {
        let mut state = start();
        iter::once(first).chain(iter::from_fn(next)).try_for_each(|task| perform(&mut state, task))
    })
}

/// [`share`], where each thread's state is a copy of `state`, which need not be `Sync`.
pub fn share_with_copies<Task, State: Clone + Send, Error: Send>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send,
    state: State,
    perform: impl Fn(&mut State, Task) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let state = Mutex::new(state);
    share(threads, tasks, || state.lock().unwrap_or_else(PoisonError::into_inner).clone(), perform)
}

/// The work of this thread and of `threads - 1` others. Each starts two, so that all are soon busy.
fn work<Task, Error: Send>(
    threads: usize,
    next: &(dyn Fn() -> Option<Task> + Sync),
    perform_from: &(dyn Fn(Task) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    let Some(first) = next() else { return Ok(()) };
    if threads <= 1 {
        return perform_from(first);
    }
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |threads| {
            thread::Builder::new().spawn_scoped(scope, move || work(threads, next, perform_from)).ok()
        };
        let others =
            [threads / 2, (threads - 1) / 2].map(|threads| (threads > 0).then(|| spawn(threads)).flatten());
        let own = perform_from(first);
        others
            .into_iter()
            .flatten()
            .try_for_each(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .and(own)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::sync::{Barrier, mpsc};

    use super::*;

    #[test]
    fn every_task_is_done_once_and_exactly_so_many_threads_work_together() {
        for threads in 1..=9 {
            let (started, all_busy, done) =
                (AtomicUsize::new(0), Barrier::new(threads), Mutex::new(Vec::new()));
            let start = || (started.fetch_add(1, Relaxed), all_busy.wait());
            let perform = |_: &mut _, task| done.lock().map(|mut done| done.push(task)).map_err(drop);
            assert_eq!(share(threads, 0..100, start, perform), Ok(()));
            let mut done = done.into_inner().unwrap();
            done.sort_unstable();
            assert_eq!((started.into_inner(), done), (threads, Vec::from_iter(0..100)));
        }
    }

    #[test]
    fn a_thread_that_gets_no_task_makes_no_state() {
        let ((queue, tasks), started) = (mpsc::channel(), AtomicUsize::new(0));
        queue.send("only").unwrap();
        drop(queue);
        let outcome = share(64, tasks.into_iter(), || started.fetch_add(1, Relaxed), |_, task| Err(task));
        assert_eq!((outcome, started.into_inner()), (Err("only"), 1));
    }

    #[test]
    fn the_error_of_any_thread_is_returned() {
        for failing in 0..5 {
            let all_busy = Barrier::new(5);
            let perform = |_: &mut _, task| if task == failing { Err(task) } else { Ok(()) };
            assert_eq!(share(5, 0..5, || all_busy.wait(), perform), Err(failing));
        }
    }
}

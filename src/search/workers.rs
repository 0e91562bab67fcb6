//! Sharing a list of tasks among threads.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Performs `tasks`, started in order, on up to `threads` threads, of which the caller's is one.
/// Each thread makes its own state with `start`, and gives up at its first error.
pub fn share<Task, State, Error: Send>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = Task> + Send,
    start: impl Fn() -> State + Sync,
    perform: impl Fn(&mut State, Task) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let threads = threads.min(tasks.len());
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        let mut state = start();
        std::iter::from_fn(next).try_for_each(|task| perform(&mut state, task))
    };
    if threads <= 1 {
        return work();
    }
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawned: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let own = work();
        spawned
            .into_iter()
            .try_for_each(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .and(own)
    })
}

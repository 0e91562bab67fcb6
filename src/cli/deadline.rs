//! Work that is only worth doing if nobody has to wait for it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::base::monitor::{Monitor, Stop};

/// Less than the time between two keys.
const MOMENT: Duration = Duration::from_millis(30);

/// Runs `work` with a monitor that stops it after a moment.
pub fn briefly<T>(work: impl FnOnce(&Monitor) -> T) -> T {
    let (monitor, (done, waiter)) = (Monitor::default(), mpsc::channel::<()>());
    let watched = monitor.clone();
    let timer = thread::Builder::new().spawn(move || {
        if waiter.recv_timeout(MOMENT) == Err(RecvTimeoutError::Timeout) {
            watched.signal().stop(Stop::TimeLimit);
        }
    });
    if timer.is_err() {
        monitor.signal().stop(Stop::TimeLimit);
    }
    let result = work(&monitor);
    drop(done);
    result
}

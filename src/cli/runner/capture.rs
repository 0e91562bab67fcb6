//! Collects what a program writes to a pipe, in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

/// Which bytes are kept, and how many.
#[derive(Clone, Copy)]
pub enum Keep {
    /// Reading stops once there are more.
    First(usize),
    /// At least this many, and at most twice as many.
    Last(usize),
}

/// A thread drains the pipe, so that the program never waits on it.
pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread ends.
    ended: Receiver<()>,
}

impl Capture {
    pub fn start(mut pipe: impl Read + Send + 'static, keep: Keep) -> io::Result<Self> {
        let (bytes, (alive, ended)) = (Arc::<Mutex<Vec<u8>>>::default(), mpsc::channel());
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let (_alive, mut piece) = (alive, vec![0; 64 << 10]);
            loop {
                let length = match pipe.read(&mut piece) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(length) => length,
                };
                let mut bytes = lock(&shared);
                bytes.extend_from_slice(&piece[..length]);
                let total = bytes.len();
                match keep {
                    Keep::First(most) if total > most => return,
                    Keep::Last(most) if total > 2 * most => drop(bytes.drain(..total - most)),
                    _ => {}
                }
            }
        })?;
        Ok(Self { bytes, ended })
    }

    pub fn length(&self) -> usize {
        lock(&self.bytes).len()
    }

    /// Everything up to the end of the pipe, or up to `deadline`: a process that has left its
    /// group can hold the pipe open for ever.
    pub fn finish(self, deadline: Instant) -> Vec<u8> {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        std::mem::take(&mut lock(&self.bytes))
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}

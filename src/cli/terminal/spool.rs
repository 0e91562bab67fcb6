//! A buffered writer that, once output proves long, leaves the system calls to another thread, so
//! that formatting the next chunk overlaps writing the last.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

/// Bytes are gathered up to this many before they are written.
const CHUNK: usize = if cfg!(test) { 8 } else { 16 << 10 };
/// Output is long after this many chunks with no flush, and is then handed over in larger ones.
const LONG: usize = 16;

pub struct Spool<W> {
    /// Gives a handle on the destination, which all handles share.
    open: fn() -> W,
    buffer: Vec<u8>,
    chunks_written: usize,
    worker: Option<Worker>,
}

struct Worker {
    full: SyncSender<Vec<u8>>,
    emptied: Receiver<Vec<u8>>,
    thread: JoinHandle<io::Result<()>>,
}

impl<W: Write + 'static> Spool<W> {
    pub fn new(open: fn() -> W) -> Self {
        Self { open, buffer: Vec::new(), chunks_written: 0, worker: None }
    }

    fn send(&mut self) -> io::Result<()> {
        let Some(worker) = &self.worker else {
            let written = (self.open)().write_all(&self.buffer);
            self.buffer.clear();
            self.chunks_written += 1;
            if self.chunks_written == LONG {
                self.worker = Worker::start(self.open);
            }
            return written;
        };
        let full = std::mem::replace(&mut self.buffer, worker.emptied.try_recv().unwrap_or_default());
        // A worker hangs up only after an error, which waiting for it brings back.
        worker.full.send(full).or_else(|_| self.wait())
    }

    fn wait(&mut self) -> io::Result<()> {
        self.chunks_written = 0;
        let Some(Worker { full, thread, .. }) = self.worker.take() else { return Ok(()) };
        drop(full);
        thread.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
    }
}

impl Worker {
    fn start<W: Write + 'static>(open: fn() -> W) -> Option<Self> {
        let ((full, chunks), (recycle, emptied)) = (mpsc::sync_channel::<Vec<u8>>(2), mpsc::channel());
        let thread = thread::Builder::new().spawn(move || {
            for mut chunk in chunks {
                open().write_all(&chunk)?;
                chunk.clear();
                // Nobody may want it back.
                let _ = recycle.send(chunk);
            }
            Ok(())
        });
        Some(Self { full, emptied, thread: thread.ok()? })
    }
}

impl<W: Write + 'static> Write for Spool<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= if self.worker.is_some() { LONG * CHUNK } else { CHUNK } {
            self.send()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.buffer.is_empty() {
            self.send()?;
        }
        self.wait()?;
        (self.open)().flush()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    static WRITTEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    const ROOM: usize = 20_000;

    struct SmallDisk;

    impl Write for SmallDisk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let mut written = WRITTEN.lock().unwrap();
            if written.len() >= ROOM { Err(io::ErrorKind::StorageFull.into()) } else { written.write(bytes) }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn it_writes_what_a_plain_writer_would_and_reports_its_errors() {
        let (mut spool, mut plain) = (Spool::new(|| SmallDisk), Vec::new());
        for number in 0..3000 {
            write!(spool, "{number} ").and(write!(plain, "{number} ")).unwrap();
            if number % 1000 == 999 {
                assert!(spool.worker.is_some());
                spool.flush().unwrap();
                assert_eq!(*WRITTEN.lock().unwrap(), plain);
            }
        }
        let overflow = (0..ROOM).try_for_each(|_| spool.write_all(b"x")).and_then(|()| spool.flush());
        assert_eq!(overflow.unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
}

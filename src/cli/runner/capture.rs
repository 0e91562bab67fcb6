//! Collects what a program writes to a pipe, in bounded memory.

use std::io::{self, Read};
use std::time::Duration;

/// How long the pipes get to close, once the program's processes have ended. One that is out of our
/// reach can hold them open for ever.
pub const LINGER: Duration = Duration::from_millis(500);

/// Which bytes are kept, and how many.
#[derive(Clone, Copy)]
pub enum Keep {
    /// Reading stops once there are more.
    First(usize),
    /// At least this many, and at most twice as many.
    Last(usize),
}

#[derive(Clone)]
pub struct Capture {
    pub bytes: Vec<u8>,
    keep: Keep,
}

impl Capture {
    pub fn new(keep: Keep) -> Self {
        Self { bytes: Vec::new(), keep }
    }

    pub fn is_overfull(&self) -> bool {
        matches!(self.keep, Keep::First(most) if self.bytes.len() > most)
    }

    /// Says whether to go on reading.
    pub fn add(&mut self, piece: &[u8]) -> bool {
        self.bytes.extend_from_slice(piece);
        if let Keep::Last(most) = self.keep
            && self.bytes.len() > 2 * most
        {
            self.bytes.drain(..self.bytes.len() - most);
        }
        !piece.is_empty() && !self.is_overfull()
    }
}

/// What one read gives. It is empty at the end of the pipe.
pub fn next_piece<'a>(pipe: &mut impl Read, buffer: &'a mut Vec<u8>) -> &'a [u8] {
    const PIPE_CAPACITY: usize = 64 << 10;
    buffer.resize(PIPE_CAPACITY, 0);
    loop {
        match pipe.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            length => return &buffer[..length.unwrap_or(0)],
        }
    }
}

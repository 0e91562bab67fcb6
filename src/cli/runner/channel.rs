//! Messages between two of our processes, which can carry open files.

use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

const ROOM_FOR_FILES: usize = rustix::cmsg_space!(ScmRights(4));
/// Neither JSON nor a path holds this byte.
const END: u8 = 0;

/// One end. The two ends take turns, so no read gets a part of a second message.
pub struct Channel(UnixStream);

impl Channel {
    /// An end, and the other one for a new process.
    pub fn pair() -> io::Result<(Self, OwnedFd)> {
        UnixStream::pair().map(|(near, far)| (Self(near), far.into()))
    }

    pub fn send(&self, message: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<()> {
        let (bytes, mut room) = ([message, &[END]].concat(), [MaybeUninit::uninit(); ROOM_FOR_FILES]);
        let mut attached = SendAncillaryBuffer::new(&mut room);
        if !files.is_empty() && !attached.push(SendAncillaryMessage::ScmRights(files)) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let sent =
            retry_on_intr(|| sendmsg(&self.0, &[IoSlice::new(&bytes)], &mut attached, SendFlags::empty()))?;
        (&self.0).write_all(&bytes[sent..])
    }

    /// Waits for a message. It is an error if the other end has closed.
    pub fn receive(&self) -> io::Result<(Vec<u8>, Vec<OwnedFd>)> {
        let (mut message, mut files) = (Vec::new(), Vec::new());
        while message.pop_if(|last| *last == END).is_none() {
            let (mut piece, mut room) = ([0; 4096], [MaybeUninit::uninit(); ROOM_FOR_FILES]);
            let mut attached = RecvAncillaryBuffer::new(&mut room);
            let received = retry_on_intr(|| {
                recvmsg(&self.0, &mut [IoSliceMut::new(&mut piece)], &mut attached, RecvFlags::empty())
            })?;
            if received.bytes == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            message.extend_from_slice(&piece[..received.bytes]);
            for part in attached.drain() {
                if let RecvAncillaryMessage::ScmRights(more) = part {
                    files.extend(more);
                }
            }
        }
        files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
        Ok((message, files))
    }

    /// Says that nothing more will be sent. An answer can still come.
    pub fn hang_up(&self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}

impl From<OwnedFd> for Channel {
    fn from(end: OwnedFd) -> Self {
        Self(end.into())
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Which of `files` can be read without waiting, once one can, a signal comes or `patience` is over.
pub fn readable<const N: usize>(
    files: [Option<BorrowedFd<'_>>; N],
    patience: Duration,
) -> io::Result<[bool; N]> {
    let mut polled = Vec::from_iter(files.iter().flatten().map(|file| PollFd::new(file, PollFlags::IN)));
    match poll(&mut polled, Timespec::try_from(patience).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut answers = polled.iter().map(|file| !file.revents().is_empty());
    Ok(files.map(|file| file.is_some() && answers.next() == Some(true)))
}

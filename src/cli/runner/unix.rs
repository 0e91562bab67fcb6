//! A running job, as the judge holds it on Unix: through its supervisor.

use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdout, Command};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGCHLD, SIGCONT};

use super::job::{Job, ProcessEnd};
use super::supervisor;

/// Dropping it ends the program and its descendants.
pub struct Process {
    supervisor: Child,
    socket: UnixStream,
    report: Vec<u8>,
    was_continued: (Arc<AtomicBool>, signal_hook::SigId),
}

/// While `SIGCHLD` is ignored, which a parent passes on, no child can be waited for. Any handler ends that.
static HEEDS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| signal_hook::flag::register(SIGCHLD, Arc::default()).is_ok());

impl Process {
    /// `prepare` sets the folder, the environment and the outputs.
    pub fn start(job: &Job, prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        LazyLock::force(&HEEDS_CHILDREN);
        let (socket, far_end) = UnixStream::pair()?;
        // This name still works after the binary has been replaced by a new release.
        let gridspin =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(gridspin);
        command
            .arg0("gridspin")
            .args(supervisor::arguments(job))
            .stdin(OwnedFd::from(far_end))
            .process_group(0);
        prepare(&mut command);
        let flag = Arc::<AtomicBool>::default();
        let was_continued = (Arc::clone(&flag), signal_hook::flag::register(SIGCONT, flag)?);
        Ok(Self { supervisor: command.spawn()?, socket, report: Vec::new(), was_continued })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.supervisor.stdout.take().zip(self.supervisor.stderr.take())
    }

    /// `None` if it still runs after `patience`. An error says why the program could not start.
    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<ProcessEnd>> {
        // Some systems refuse this once the far end has closed, and then no read waits.
        let _ = self.socket.set_read_timeout(Some(patience));
        match self.socket.read_to_end(&mut self.report) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            _ => match supervisor::decode(&self.report) {
                Some(exit) => exit.map(Some),
                None => Err(io::Error::other("its supervisor was ended")),
            },
        }
    }

    /// Makes [`Self::wait`] return soon.
    pub fn stop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    /// Whether the judge was suspended meanwhile, and may have kept the program waiting on its output.
    pub fn was_held_up(&self) -> bool {
        self.was_continued.0.load(Relaxed)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
        let _ = self.supervisor.wait();
        signal_hook::low_level::unregister(self.was_continued.1);
    }
}

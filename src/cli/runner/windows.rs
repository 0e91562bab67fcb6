//! On Windows, a group is a job object. The system ends a job when its handle is closed, so its
//! processes do not outlive even a judge that is killed.

use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

/// A job may still count a process for a moment after it has exited.
const SETTLING: Duration = Duration::from_millis(50);

pub struct Group {
    /// Waiting for this waits for every process; its inner child is the first one alone.
    job: Box<dyn ChildWrapper>,
}

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        Ok(Self { job: CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()? })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.job.stdout().take().zip(self.job.stderr().take())
    }

    /// `None` while the first process runs.
    pub fn leader_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.job.inner_mut().try_wait()
    }

    /// Ends what is left of the group, and says whether anything was.
    pub fn end(&mut self) -> bool {
        let started = Instant::now();
        while !matches!(self.job.try_wait(), Ok(Some(_))) {
            if started.elapsed() > SETTLING {
                // If this fails, closing the job ends them.
                let _ = self.job.start_kill();
                return true;
            }
            thread::sleep(Duration::from_millis(1));
        }
        false
    }
}

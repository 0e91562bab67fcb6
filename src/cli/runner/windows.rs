//! A running job on Windows, in a job object. The system ends one when its handle is closed, so its
//! processes do not outlive even a judge that is killed.

use std::fs::File;
use std::process::{ChildStderr, ChildStdout, Command};
use std::time::{Duration, Instant};
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

use super::job::{Job, ProcessEnd};

/// A job object may still count a process for a moment after it has exited.
const SETTLING: Duration = Duration::from_millis(50);

/// Dropping it ends the program and its descendants.
pub struct Process {
    /// Waiting for this waits for every process; its inner child is the first one alone.
    group: Box<dyn ChildWrapper>,
    started: Instant,
    time_limit: Duration,
}

impl Process {
    /// `prepare` sets the folder, the environment and the outputs.
    pub fn start(job: &Job, prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        let (name, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(name);
        prepare(command.args(arguments).stdin(File::open(&job.input)?));
        let group = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        Ok(Self { group, started: Instant::now(), time_limit: job.time_limit })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.group.stdout().take().zip(self.group.stderr().take())
    }

    /// `None` if it still runs after at most `patience`.
    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<ProcessEnd>> {
        let (time, status) = (self.started.elapsed(), self.group.inner_mut().try_wait()?);
        if status.is_none() && time <= self.time_limit {
            thread::sleep((time / 16).min(patience));
            return Ok(None);
        }
        Ok(Some(ProcessEnd {
            status,
            time,
            usage: None,
            left_children: self.end_the_rest() && status.is_some(),
        }))
    }

    /// Makes [`Self::wait`] return soon.
    pub fn stop(&mut self) {
        self.time_limit = Duration::ZERO;
    }

    /// Nothing suspends the judge alone here.
    pub fn was_held_up(&self) -> bool {
        false
    }

    /// Says whether anything was left.
    fn end_the_rest(&mut self) -> bool {
        let started = Instant::now();
        while !matches!(self.group.try_wait(), Ok(Some(_))) {
            if started.elapsed() > SETTLING {
                // If this fails, closing the job object ends them.
                let _ = self.group.start_kill();
                return true;
            }
            thread::sleep(Duration::from_millis(1));
        }
        false
    }
}

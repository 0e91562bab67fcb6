//! On Unix, a group is a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process_group};

pub struct Group {
    leader: Child,
    is_ended: bool,
}

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        Ok(Self { leader: command.process_group(0).spawn()?, is_ended: false })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.leader.stdout.take().zip(self.leader.stderr.take())
    }

    /// `None` while the first process runs.
    pub fn leader_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// Ends what is left of the group, and says whether anything was.
    pub fn end(&mut self) -> bool {
        // Once the group is empty its number may be given to another, so it is signalled only once.
        if std::mem::replace(&mut self.is_ended, true) {
            return false;
        }
        let had_members = kill_process_group(Pid::from_child(&self.leader), Signal::KILL).is_ok();
        // These fail only for a process that is gone already.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        had_members
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

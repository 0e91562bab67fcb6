//! A process and its descendants, which end together.
//!
//! On Unix they are a process group. Elsewhere only the process itself can be ended.

use std::io;
use std::process::{Child, Command};

/// Dropping it ends every process in it, so that no way out of a run leaves one behind.
pub struct Group {
    pub leader: Child,
    is_ended: bool,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self { leader: command.spawn()?, is_ended: false })
    }

    /// Ends what is left of the group, and says whether anything was.
    pub fn end(&mut self) -> bool {
        // Once the group is empty its number may be given to another, so it is signalled only once.
        if std::mem::replace(&mut self.is_ended, true) {
            return false;
        }
        let had_members = kill_members(&self.leader);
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

#[cfg(unix)]
fn kill_members(leader: &Child) -> bool {
    use rustix::process::{Pid, Signal, kill_process_group};
    kill_process_group(Pid::from_child(leader), Signal::KILL).is_ok()
}

#[cfg(not(unix))]
fn kill_members(_leader: &Child) -> bool {
    false
}

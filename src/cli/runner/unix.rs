//! A process and its descendants, which end together, at the latest when the group is dropped.
//!
//! On Unix, a group is a process group. On Linux this process also adopts the *strays*, descendants
//! whose parents have ended, so that even those that left the group can be found.

use std::os::unix::process::CommandExt;
use std::process::{self, Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

/// Ending a stray makes strays of its children. Past this many generations they are outrunning us.
const MOST_GENERATIONS: usize = 100;

pub struct Group {
    leader: Child,
    /// The children that are no strays: the leader, and any that a shell left to this process.
    known: Vec<Pid>,
    is_ended: bool,
}

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        // Where this is refused, strays are out of reach, as on other systems.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let mut known = children();
        let leader = command.process_group(0).spawn()?;
        known.push(Pid::from_child(&leader));
        Ok(Self { leader, known, is_ended: false })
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
        // A stray that has finished counts as a member until it is waited for.
        for stray in self.strays() {
            let _ = waitpid(Some(stray), WaitOptions::NOHANG);
        }
        let mut had_members = kill_process_group(Pid::from_child(&self.leader), Signal::KILL).is_ok();
        // These fail only for a process that is gone already.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        for strays in (0..MOST_GENERATIONS).map(|_| self.strays()).take_while(|strays| !strays.is_empty()) {
            had_members = true;
            for stray in strays {
                let _ = kill_process(stray, Signal::KILL)
                    .and_then(|()| waitpid(Some(stray), WaitOptions::empty()));
            }
        }
        had_members
    }

    fn strays(&self) -> Vec<Pid> {
        children().into_iter().filter(|child| !self.known.contains(child)).collect()
    }
}

/// Those of this process's main thread, which is the one that adopts. Only Linux lists them.
fn children() -> Vec<Pid> {
    let listed =
        fs::read_to_string(format!("/proc/self/task/{}/children", process::id())).unwrap_or_default();
    listed.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

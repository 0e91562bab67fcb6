//! On Unix, each run has a *supervisor*: a second gridspin process that starts the program, holds it
//! to its limits, ends all that it leaves, and reports. Being a process of its own, it
//!
//! - adopts the strays of this run alone, while other runs go on;
//! - is small, and the system counts a parent's memory in its child's peak;
//! - keeps time while the judge is suspended, and ends the program however the judge ends.
//!
//! Its standard input is a socket. The judge closes that to stop the run, and reads the report from it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitCode, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid, waitpid,
};
use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::job::{Job, ProcessEnd};
use crate::judge::Usage;

/// The first argument of a supervisor. The others are those of [`arguments`].
const FLAG: &str = "--supervise-one-run";
const TICK: Duration = Duration::from_millis(20);
/// Ending a stray makes strays of its children. Past this many generations they are outrunning us.
const MOST_GENERATIONS: usize = 100;
/// For a confined program, in bytes.
const RESOURCE_LIMITS: [(Resource, u64); 3] =
    [(Resource::Stack, 256 << 20), (Resource::Fsize, 256 << 20), (Resource::Core, 0)];

/// The limits of a [`Job`], as one argument.
#[derive(Deserialize, Serialize)]
struct JobLimits {
    time_limit: Duration,
    memory_mib: Option<u64>,
    is_confined: bool,
}

/// What crosses the socket.
#[derive(Deserialize, Serialize)]
enum SupervisorReport {
    /// The fields of a [`ProcessEnd`].
    Ended {
        status: Option<i32>,
        time: Duration,
        cpu: Duration,
        memory: u64,
        left_children: bool,
    },
    NotStarted {
        os_error: Option<i32>,
    },
}

pub fn arguments(job: &Job) -> Vec<OsString> {
    let Job { time_limit, memory_mib, is_confined, .. } = *job;
    let limits = serde_json::to_string(&JobLimits { time_limit, memory_mib, is_confined })
        .expect("it holds only numbers and a flag");
    [FLAG.into(), limits.into(), job.input.clone().into()].into_iter().chain(job.command.clone()).collect()
}

/// The exit that a supervisor reported, or why its program did not start. `None` if it reported nothing.
pub fn decode(report: &[u8]) -> Option<io::Result<ProcessEnd>> {
    Some(match serde_json::from_slice(report).ok()? {
        SupervisorReport::Ended { status, time, cpu, memory, left_children } => Ok(ProcessEnd {
            status: status.map(ExitStatus::from_raw),
            time,
            usage: Some(Usage { cpu, memory }),
            left_children,
        }),
        SupervisorReport::NotStarted { os_error } => {
            Err(os_error
                .map_or_else(|| io::Error::other("it cannot be confined"), io::Error::from_raw_os_error))
        }
    })
}

/// Does a supervisor's whole work, if this process was started as one.
pub fn main() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == FLAG)?;
    let JobLimits { time_limit, memory_mib, is_confined } =
        serde_json::from_str(words.next()?.to_str()?).ok()?;
    let job =
        Job { input: words.next()?.into(), command: words.collect(), time_limit, memory_mib, is_confined };
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    let report = match supervise(job, &judge) {
        Ok(ProcessEnd { status, time, usage, left_children }) => {
            let Usage { cpu, memory } = usage.unwrap_or_default();
            SupervisorReport::Ended {
                status: status.map(ExitStatus::into_raw),
                time,
                cpu,
                memory,
                left_children,
            }
        }
        Err(error) => SupervisorReport::NotStarted { os_error: error.raw_os_error() },
    };
    let sent = io::Write::write_all(&mut &judge, &serde_json::to_vec(&report).ok()?);
    Some(if sent.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What the watchdog and the main thread share.
#[derive(Default)]
struct Watched {
    /// Once the program is waited for, its number may be given to another, and must not be signalled.
    has_ended: bool,
    was_stopped: bool,
    memory: u64,
}

fn supervise(job: Job, judge: &UnixStream) -> io::Result<ProcessEnd> {
    // Where this is refused, strays are out of reach, as on other systems.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
    let is_terminated = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::clone(&is_terminated))?;
    let mut judge = judge.try_clone()?;
    judge.set_read_timeout(Some(TICK))?;

    let program = spawn(&job)?;
    let (leader, started, watched) =
        (Pid::from_child(&program), Instant::now(), Arc::<Mutex<Watched>>::default());
    let shared = Arc::clone(&watched);
    let watchdog = thread::Builder::new().spawn(move || {
        loop {
            let is_dismissed = judge.read(&mut [0]).is_ok() || is_terminated.load(Relaxed);
            let mut watched = shared.lock().unwrap_or_else(PoisonError::into_inner);
            watched.memory = watched.memory.max(job.memory_mib.map_or(0, |_| memory_below(getpid())));
            if !watched.has_ended
                && (is_dismissed || started.elapsed() > job.time_limit || job.is_over_memory(watched.memory))
            {
                watched.was_stopped = true;
                return kill_process(leader, Signal::KILL);
            }
        }
    });
    if watchdog.is_err() {
        kill_process(leader, Signal::KILL)?;
    }
    rustix::io::retry_on_intr(|| waitid(WaitId::Pid(leader), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT))?;
    let (time, mut watched) = (started.elapsed(), watched.lock().unwrap_or_else(PoisonError::into_inner));
    watched.has_ended = true;
    let wait4::ResUse { status, rusage } = program.wait4()?;
    let left_children = end_the_rest(leader) && !watched.was_stopped;
    watchdog?;
    let usage = Usage { cpu: rusage.utime + rusage.stime, memory: rusage.maxrss.max(watched.memory) };
    Ok(ProcessEnd {
        status: (!watched.was_stopped).then_some(status),
        time,
        usage: Some(usage),
        left_children,
    })
}

fn spawn(job: &Job) -> io::Result<Child> {
    let (name, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(name);
    command.args(arguments).stdin(File::open(&job.input)?).process_group(0);
    if !job.is_confined {
        return command.spawn();
    }
    for (resource, wanted) in RESOURCE_LIMITS {
        let most = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // Only that thread is confined, so the program cannot signal the rest of this process.
    let confined = thread::Builder::new().spawn(move || {
        #[cfg(target_os = "linux")]
        super::confinement::confine_this_thread().map_err(io::Error::other)?;
        command.spawn()
    });
    confined?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Ends what is left of the program's group and, on Linux, the *strays*: descendants whose parents
/// have ended, even those that left the group. Says whether anything was left.
fn end_the_rest(leader: Pid) -> bool {
    // A stray that has finished counts as a member until it is waited for.
    for stray in children(getpid()) {
        let _ = waitpid(Some(stray), WaitOptions::NOHANG);
    }
    let mut was_any = kill_process_group(leader, Signal::KILL).is_ok();
    for strays in (0..MOST_GENERATIONS).map(|_| children(getpid())).take_while(|strays| !strays.is_empty()) {
        was_any = true;
        for stray in strays {
            // This fails only for a process that is gone already.
            let _ =
                kill_process(stray, Signal::KILL).and_then(|()| waitpid(Some(stray), WaitOptions::empty()));
        }
    }
    was_any
}

/// Those of a process's main thread, which is the one that adopts. Only Linux lists them.
fn children(parent: Pid) -> Vec<Pid> {
    let parent = parent.as_raw_nonzero();
    let listed = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children")).unwrap_or_default();
    listed.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// The resident memory of the descendants of `root`, in bytes.
fn memory_below(root: Pid) -> u64 {
    let (mut waiting, mut kib) = (children(root), 0);
    while let Some(process) = waiting.pop() {
        let status =
            fs::read_to_string(format!("/proc/{}/status", process.as_raw_nonzero())).unwrap_or_default();
        let resident = status.split_whitespace().skip_while(|word| *word != "VmRSS:").nth(1);
        kib += resident.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0);
        waiting.extend(children(process));
    }
    kib << 10
}

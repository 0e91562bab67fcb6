//! Finds, measures and ends the processes below this one. Only Linux lists them.

use std::fs;

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid};

/// Ending a stray makes strays of its children. Past this many generations they are outrunning us.
const MOST_GENERATIONS: usize = 100;

/// Makes this process the parent of the *strays*: descendants whose parents have ended. Where that is
/// refused, they are out of reach, as on other systems.
pub fn adopt_strays() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// Ends what is left of the `leader`'s group, and every child but the `spared` one, even those that left
/// the group. Says whether anything was left.
pub fn end_the_rest(leader: Pid, spared: Option<Pid>) -> bool {
    let find_strays =
        || Vec::from_iter(children(getpid()).into_iter().filter(|&child| Some(child) != spared));
    // A stray that has finished counts as a member until it is waited for.
    let finished = find_strays();
    for &stray in &finished {
        let _ = waitpid(Some(stray), WaitOptions::NOHANG);
    }
    let mut was_any = kill_process_group(leader, Signal::KILL).is_ok();
    if finished.is_empty() {
        return was_any;
    }
    for strays in (0..MOST_GENERATIONS).map(|_| find_strays()).take_while(|strays| !strays.is_empty()) {
        was_any = true;
        for stray in strays {
            // These fail only for a stray that leads no group, or is gone already.
            let _ = kill_process_group(stray, Signal::KILL);
            let _ =
                kill_process(stray, Signal::KILL).and_then(|()| waitpid(Some(stray), WaitOptions::empty()));
        }
    }
    was_any
}

/// The resident memory of all descendants but the `spared` one itself, in bytes.
pub fn memory(spared: Option<Pid>) -> u64 {
    let (mut waiting, mut kib) = (children(getpid()), 0);
    while let Some(process) = waiting.pop() {
        waiting.extend(children(process));
        if Some(process) != spared {
            let status =
                fs::read_to_string(format!("/proc/{}/status", process.as_raw_nonzero())).unwrap_or_default();
            let resident = status.split_whitespace().skip_while(|word| *word != "VmRSS:").nth(1);
            kib += resident.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0);
        }
    }
    kib << 10
}

/// Those of a process's main thread, which is the one that adopts.
fn children(parent: Pid) -> Vec<Pid> {
    let parent = parent.as_raw_nonzero();
    let listed = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children")).unwrap_or_default();
    listed.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

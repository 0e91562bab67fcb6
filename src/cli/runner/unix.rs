//! Runs jobs on Unix: through a supervisor, which is kept from one to the next.

use std::io::{self, PipeReader};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGCHLD, SIGCONT};

use super::capture::{Capture, LINGER, next_piece};
use super::channel::{Channel, readable};
use super::job::{Job, ProcessEnd};
use super::supervisor;

const TICK: Duration = Duration::from_millis(5);

/// Runs the jobs of one program, one at a time.
#[derive(Default)]
pub struct Launcher {
    idle: Option<SupervisorHandle>,
    buffer: Vec<u8>,
}

/// Dropping it ends the supervisor, the program and its descendants.
struct SupervisorHandle {
    process: Child,
    channel: Channel,
    was_continued: (Arc<AtomicBool>, signal_hook::SigId),
}

/// While `SIGCHLD` is ignored, which a parent passes on, no child can be waited for. Any handler ends that.
static HEEDS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| signal_hook::flag::register(SIGCHLD, Arc::default()).is_ok());

impl Launcher {
    /// `captures` get its output and its errors, and it is stopped once the first is overfull. An error
    /// says why it could not start.
    ///
    /// It gives `None` if the judge was suspended meanwhile, and may have kept the program waiting on its output.
    pub fn run(
        &mut self,
        job: &Job,
        captures: &mut [Capture; 2],
        must_stop: &dyn Fn() -> bool,
    ) -> io::Result<Option<ProcessEnd>> {
        let supervisor = self.idle.take().map_or_else(SupervisorHandle::start, Ok)?;
        supervisor.was_continued.0.store(false, Relaxed);
        let (mut pipes, mut is_stopped) = (supervisor.begin(job)?.map(Some), false);
        let mut ended: Option<(ProcessEnd, Instant)> = None;
        let end = loop {
            let is_drained = pipes.iter().all(Option::is_none);
            if let Some((end, _)) = ended.take_if(|(_, when)| is_drained || when.elapsed() > LINGER) {
                break end;
            }
            let [output, errors] = pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
            let report = ended.is_none().then(|| supervisor.channel.as_fd());
            let [has_report, has_bytes @ ..] = readable([report, output, errors], TICK)?;
            for ((pipe, capture), has_bytes) in pipes.iter_mut().zip(&mut *captures).zip(has_bytes) {
                pipe.take_if(|pipe| has_bytes && !capture.add(next_piece(pipe, &mut self.buffer)));
            }
            if has_report {
                let (report, _) = supervisor.channel.receive().map_err(supervisor_ended)?;
                ended = Some((supervisor::decode(&report)?, Instant::now()));
            } else if !is_stopped && (captures[0].is_overfull() || must_stop()) {
                supervisor.channel.hang_up();
                is_stopped = true;
            }
        };
        let was_held_up = supervisor.was_continued.0.load(Relaxed);
        self.idle = (!is_stopped).then_some(supervisor);
        Ok((!was_held_up).then_some(end))
    }
}

fn supervisor_ended(_: io::Error) -> io::Error {
    io::Error::other("its supervisor was ended")
}

impl SupervisorHandle {
    fn start() -> io::Result<Self> {
        LazyLock::force(&HEEDS_CHILDREN);
        let (channel, far_end) = Channel::pair()?;
        // This name still works after the binary has been replaced by a new release.
        let gridspin =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(gridspin);
        command.arg0("gridspin").arg(supervisor::FLAG).stdin(far_end).stdout(Stdio::null()).process_group(0);
        let flag = Arc::<AtomicBool>::default();
        let was_continued = (Arc::clone(&flag), signal_hook::flag::register(SIGCONT, flag)?);
        Ok(Self { process: command.stderr(Stdio::null()).spawn()?, channel, was_continued })
    }

    /// Gives the pipes of the job's output and errors.
    fn begin(&self, job: &Job) -> io::Result<[PipeReader; 2]> {
        let ((output, far_output), (errors, far_errors)) = (io::pipe()?, io::pipe()?);
        let request = serde_json::to_vec(job)?;
        self.channel.send(&request, &[far_output.as_fd(), far_errors.as_fd()]).map_err(supervisor_ended)?;
        Ok([output, errors])
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        self.channel.hang_up();
        let _ = self.process.wait();
        signal_hook::low_level::unregister(self.was_continued.1);
    }
}

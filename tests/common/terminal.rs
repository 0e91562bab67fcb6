//! The binary in a pseudo-terminal, whose screen is emulated so that tests see what a person would.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// The line editor turns bracketed paste on each time it starts to read a line.
const READING: &[u8] = b"\x1b[?2004h";

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// What has arrived since the last prompt.
    recent: Vec<u8>,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    pub fn start(arguments: &[&str], size: (u16, u16), environment: &[(&str, &str)]) -> Self {
        Self::running(super::BINARY, arguments, size, environment)
    }

    pub fn running(
        program: &str,
        arguments: &[&str],
        (rows, cols): (u16, u16),
        environment: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        for (name, value) in
            [("TERM", "xterm"), ("NO_COLOR", ""), ("GRIDSPIN_HISTORY", "")].iter().chain(environment)
        {
            command.env(name, value);
        }
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            output,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            recent: Vec::new(),
            _master: pair.master,
        }
    }

    /// A REPL at its first prompt, in a window tall enough for a whole transcript.
    pub fn repl(environment: &[(&str, &str)]) -> Self {
        let mut terminal = Self::start(&[], (150, 100), environment);
        terminal.wait_for_prompt();
        terminal
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Types an entry, and waits for the next prompt.
    pub fn enter(&mut self, entry: &str) {
        self.press(&format!("{entry}\r"));
        self.wait_for_prompt();
    }

    pub fn wait_for_prompt(&mut self) {
        self.wait_until(|this| {
            let reading = this.recent.windows(READING.len()).position(|bytes| bytes == READING);
            reading.is_some_and(|start| this.recent[start..].contains(&b'>'))
        });
        self.recent.clear();
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|this| this.screen().contains(text));
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents().lines().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    pub fn exit_status(&mut self) -> u32 {
        self.child.wait().unwrap().exit_code()
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = std::time::Instant::now() + PATIENCE;
        while !is_done(self) {
            let bytes =
                self.output.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now()));
            let bytes = bytes.unwrap_or_else(|_| panic!("it never came; the screen is:\n{}", self.screen()));
            self.emulator.process(&bytes);
            self.recent.extend(bytes);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
    }
}

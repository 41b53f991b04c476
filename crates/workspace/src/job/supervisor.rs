//! The process that runs a job, keeps its log, and records how it ended.

use std::fs::{self, File};
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::log::Log;
use super::{CANCEL, JOBS, Job, LOCK};
use crate::os::{Ending, Folder, Supervised};
use crate::output::OutputDecoder;

const TICK: Duration = Duration::from_millis(50);
/// How long processes have to end by themselves once they are asked to.
const GRACE: Duration = Duration::from_secs(2);
/// How long output may take to arrive after the command has ended.
const DRAIN: Duration = Duration::from_millis(300);

/// A running job. It takes over the process that holds it, which must do nothing else.
pub struct Supervisor {
    folder: Folder,
    _lock: File,
    log: Log,
    processes: Supervised,
    /// `None` once every writer has closed it.
    output: Option<Receiver<String>>,
}

/// Makes a file that is never seen half written.
fn record(folder: &Folder, name: &str, text: &str) -> io::Result<()> {
    folder.stage(format!("{name}.tmp").as_ref(), text.as_bytes(), None)?.publish(name.as_ref(), true)
}

fn read_in_background(mut pipe: PipeReader) -> Receiver<String> {
    let (sender, receiver) = sync_channel(4);
    thread::spawn(move || {
        let (mut decoder, mut buffer) = (OutputDecoder::default(), vec![0; 1 << 16]);
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return sender.send(decoder.finish()),
                Ok(length) => sender.send(decoder.push(&buffer[..length]))?,
            }
        }
    });
    receiver
}

impl Supervisor {
    /// Makes the job's folder and starts `command`. `description` becomes `job.json`, which is written last.
    ///
    /// # Errors
    /// If the folder cannot be made or the command cannot be started. Nothing is then left running.
    pub fn start(job: Job<'_>, description: &str, mut command: Command, max_log_bytes: usize) -> io::Result<Self> {
        let in_folder = |error: io::Error| io::Error::other(format!("{JOBS} must be a folder, not a link: {error}"));
        let jobs = Folder::open(&fs::canonicalize(job.workspace)?, JOBS.as_ref(), true).map_err(in_folder)?;
        match jobs.create_file(".gitignore".as_ref()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => created?.write_all(b"*\n")?,
        }
        let folder = job.folder(true)?;
        let lock = folder.create_file(LOCK.as_ref())?;
        lock.try_lock()?;
        let log = Log::create(&folder, max_log_bytes)?;
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let mut processes = Supervised::spawn(command)?;
        let recorded = folder.create_file("pid".as_ref()).and_then(|mut file| writeln!(file, "{}", processes.pid()));
        recorded.and_then(|()| record(&folder, "job.json", description)).inspect_err(|_| processes.kill())?;
        Ok(Self { folder, _lock: lock, log, processes, output: Some(read_in_background(reader)) })
    }

    /// Logs for `limit`, or until the output is closed. Gives whether it is still open.
    fn pump(&mut self, limit: Duration) -> bool {
        let deadline = Instant::now() + limit;
        while let (Some(output), Some(left)) = (&self.output, deadline.checked_duration_since(Instant::now())) {
            match output.recv_timeout(left) {
                // A full disk must cost the job its log and no more.
                Ok(text) => drop(self.log.append(&self.folder, &text)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => self.output = None,
            }
        }
        self.output.is_some()
    }

    fn pause(&mut self) {
        if self.output.is_some() {
            self.pump(TICK);
        } else {
            thread::sleep(TICK);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.folder.open_file(CANCEL.as_ref()).is_ok()
    }

    fn record_end(&self, how: &str) {
        // If this cannot be written, the job counts as one that died, which claims nothing false.
        let _ = record(&self.folder, "end", &format!("{how}\n")).and_then(|()| self.folder.sync());
    }

    /// Returns when no process of the job is left. What the command leaves in the background is still the job's.
    pub fn run(mut self) {
        let ending = loop {
            let cancelled = self.is_cancelled();
            match self.processes.ending() {
                None if !cancelled => self.pause(),
                ending => break ending,
            }
        };
        if let Some(ending) = ending {
            self.pump(DRAIN);
            self.record_end(&match ending {
                Ending::Exit(code) => format!("exit {code}"),
                Ending::Signal(signal) => format!("signal {signal}"),
            });
            // Looking at every process is dear, so it is done once a second.
            let mut ticks = 0_u64;
            while !self.is_cancelled() && (!ticks.is_multiple_of(20) || !self.processes.is_empty()) {
                self.pause();
                ticks += 1;
            }
        } else {
            self.record_end("cancelled");
        }
        let asked = Instant::now();
        if self.processes.ask_to_end() {
            while asked.elapsed() < GRACE && !self.processes.is_empty() {
                self.pause();
            }
        }
        while !self.processes.is_empty() {
            self.pause();
            self.processes.kill();
        }
        self.pump(DRAIN);
    }
}

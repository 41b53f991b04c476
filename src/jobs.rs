//! Commands and durable jobs.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use ddr_workspace::job::{Job, Supervisor};
use ddr_workspace::{OutputDecoder, Tree};
use napi::Result;
use napi::bindgen_prelude::Uint8Array;
use napi_derive::napi;

use crate::error::coded;

/// What a supervisor runs.
#[napi(object, object_to_js = false)]
pub struct JobRequest {
    /// The folder that holds `.dsh-jobs`.
    pub workspace: String,
    /// The name of the job's folder.
    pub id: String,
    /// The text of `job.json`.
    pub description: String,
    /// The program.
    pub program: String,
    /// Its arguments.
    pub args: Vec<String>,
    /// The folder in which it runs.
    pub cwd: String,
    /// All of its environment.
    pub env: HashMap<String, String>,
    /// How much of its output is kept.
    pub max_log_bytes: u32,
}

/// A running job. Only the process of `lib/workspace/supervisor.ts` makes one.
#[napi]
pub struct JobSupervisor(Option<Supervisor>);

#[napi]
impl JobSupervisor {
    /// Makes the job's folder and starts its command.
    ///
    /// # Errors
    /// `SPAWN_FAILED`.
    #[napi(constructor, catch_unwind)]
    pub fn new(request: JobRequest) -> Result<Self> {
        let mut command = Command::new(&request.program);
        command.args(&request.args).current_dir(&request.cwd).env_clear().envs(&request.env);
        let job = Job { workspace: Path::new(&request.workspace), id: &request.id };
        let started = Supervisor::start(job, &request.description, command, request.max_log_bytes as usize);
        started.map(|supervisor| Self(Some(supervisor))).map_err(|error| coded("SPAWN_FAILED", error))
    }

    /// Blocks until no process of the job is left.
    #[napi(catch_unwind)]
    pub fn run(&mut self) {
        if let Some(supervisor) = self.0.take() {
            supervisor.run();
        }
    }
}

/// Whether any process of a job is running; `null` if its lock cannot be read.
#[napi(catch_unwind)]
#[must_use]
pub fn job_is_alive(workspace: String, id: String) -> Option<bool> {
    Job { workspace: Path::new(&workspace), id: &id }.is_alive().ok()
}

/// Asks a job's supervisor to end it.
///
/// # Errors
/// `FILE_UNREADABLE`.
#[napi(catch_unwind)]
pub fn request_job_cancel(workspace: String, id: String) -> Result<()> {
    let job = Job { workspace: Path::new(&workspace), id: &id };
    job.request_cancel().map_err(|error| coded("FILE_UNREADABLE", format_args!("{id} cannot be cancelled: {error}")))
}

/// A child process and all that it starts.
#[napi]
pub struct ProcessTree(Option<Tree>);

#[napi]
impl ProcessTree {
    /// `pid` has just been started, in a process group of its own. The tree is empty if it has ended already.
    #[napi(constructor, catch_unwind)]
    #[must_use]
    pub fn new(pid: u32) -> Self {
        Self(Tree::of(pid).ok())
    }

    /// Asks every member to end, and gives whether that could be done. Call it before the child's exit is reported.
    #[napi(catch_unwind)]
    pub fn ask_to_end(&mut self) -> bool {
        self.0.as_mut().is_some_and(Tree::ask_to_end)
    }

    /// Ends every member. Call it after `askToEnd`.
    #[napi(catch_unwind)]
    pub fn kill(&mut self) {
        if let Some(tree) = &mut self.0 {
            tree.kill();
        }
    }
}

/// Turns one stream of a command's output into text.
#[napi]
#[derive(Default)]
pub struct StreamDecoder(OutputDecoder);

#[napi]
impl StreamDecoder {
    /// A decoder at the start of a stream.
    #[napi(constructor, catch_unwind)]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The text that `bytes` complete.
    #[napi(catch_unwind)]
    pub fn push(&mut self, bytes: Uint8Array) -> String {
        self.0.push(&bytes)
    }

    /// What was still waiting.
    #[napi(catch_unwind)]
    pub fn finish(&mut self) -> String {
        self.0.finish()
    }
}

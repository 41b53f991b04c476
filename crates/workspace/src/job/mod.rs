//! Jobs that outlive their caller. `docs/jobs.md` describes their folders.
//!
//! A job can write to its own folder, so nothing there is trusted. No process id is ever read from it: the
//! supervisor is alive while it holds a lock, and cancelling is a request to it, which it answers by ending its own
//! descendants. Files are only ever made anew, through a handle on a folder that was reached without links.

mod log;
mod supervisor;

use std::fs::{self, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Component, Path};

pub use self::supervisor::Supervisor;
use crate::os::Folder;

const JOBS: &str = ".dsh-jobs";
const LOCK: &str = "lock";
const CANCEL: &str = "cancel";

/// One job of one workspace.
#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    /// The folder that holds `.dsh-jobs`.
    pub workspace: &'a Path,
    /// The name of its folder.
    pub id: &'a str,
}

impl Job<'_> {
    fn folder(self, create: bool) -> io::Result<Folder> {
        if !matches!(Path::new(self.id).components().collect::<Vec<_>>()[..], [Component::Normal(_)]) {
            return Err(ErrorKind::InvalidFilename.into());
        }
        Folder::open(&fs::canonicalize(self.workspace)?, &Path::new(JOBS).join(self.id), create)
    }

    /// Whether its supervisor is running, which it does for as long as any process of the job is.
    ///
    /// # Errors
    /// If its folder cannot be read.
    pub fn is_alive(self) -> io::Result<bool> {
        match self.folder(false)?.open_file(LOCK.as_ref())?.try_lock_shared() {
            Ok(()) => Ok(false),
            Err(TryLockError::WouldBlock) => Ok(true),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Asks its supervisor to end it.
    ///
    /// # Errors
    /// If its folder cannot be written.
    pub fn request_cancel(self) -> io::Result<()> {
        match self.folder(false)?.create_file(CANCEL.as_ref()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            _ => Ok(()),
        }
    }
}

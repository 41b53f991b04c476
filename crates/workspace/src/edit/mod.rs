//! Edits that land whole or not at all, and say which.
//!
//! The path is resolved and confined, and its folder is opened without following links. All else happens through
//! that handle and under a lock on it, so editors that race take turns and each plans on the last one's result.

mod commit;
mod outcome;
mod resolve;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use self::commit::{Target, digest};
pub use self::outcome::{Error, Outcome, Status};
use crate::os::Folder;
pub use crate::plan::{Change, Matched, View};
use crate::plan::{Refusal, plan};

const LOCK_WAIT: Duration = Duration::from_mins(1);

/// One change to one file.
#[derive(Debug, Clone, Copy)]
pub struct Edit<'a> {
    /// The folder that the file must be in.
    pub workspace: &'a Path,
    /// Absolute.
    pub path: &'a Path,
    /// What to do.
    pub change: Change<'a>,
    /// The digest that the file must have, in lower-case hex.
    pub expected_sha256: Option<&'a str>,
    /// Whether the file may be outside the workspace.
    pub allow_outside: bool,
    /// The largest file, before and after. Below 4 GiB.
    pub max_bytes: usize,
}

/// A point at which an edit touches the disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    Open,
    Read,
    Stage,
    Recheck,
    Publish,
    Sync,
    Verify,
}

/// How the world reaches into a running edit. Only tests make a step fail.
trait Hooks {
    fn is_cancelled(&self) -> bool;

    fn before(&self, _step: Step) -> io::Result<()> {
        Ok(())
    }
}

impl<F: Fn() -> bool> Hooks for F {
    fn is_cancelled(&self) -> bool {
        self()
    }
}

/// Makes an edit. `is_cancelled` is asked until just before the file is replaced.
///
/// # Errors
/// If the edit is not allowed, or is cancelled. The file is then untouched.
pub fn apply(edit: &Edit<'_>, is_cancelled: impl Fn() -> bool) -> Result<Outcome, Error> {
    apply_with(edit, &is_cancelled)
}

fn apply_with(edit: &Edit<'_>, hooks: &dyn Hooks) -> Result<Outcome, Error> {
    let workspace = fs::canonicalize(edit.workspace).ok().filter(|real| real.is_dir()).ok_or(Error::NoWorkspace)?;
    let Some(path) = resolve::resolve(edit.path) else {
        let outcome = Outcome::because(Status::ReadFailure, "its links loop or lead nowhere");
        return Ok(Outcome { path: edit.path.to_owned(), ..outcome });
    };
    let root = if path.starts_with(&workspace) {
        &workspace
    } else if edit.allow_outside {
        path.ancestors().skip(1).find(|above| above.is_dir()).unwrap_or(&path)
    } else {
        return Err(Error::Outside);
    };
    let outcome = apply_below(root, path.strip_prefix(root).map_err(|_| Error::Outside)?, edit, hooks)?;
    Ok(Outcome { path, ..outcome })
}

fn unreadable(error: &io::Error) -> Outcome {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Outcome::because(Status::Missing, "there is no such file"),
        ErrorKind::IsADirectory => Outcome::because(Status::Missing, "it is not a regular file"),
        ErrorKind::FileTooLarge => Outcome::because(Status::TooLarge, error),
        _ => Outcome::because(Status::ReadFailure, error),
    }
}

fn apply_below(root: &Path, relative: &Path, edit: &Edit<'_>, hooks: &dyn Hooks) -> Result<Outcome, Error> {
    let (Some(parent), Some(name)) = (relative.parent(), relative.file_name()) else {
        return Ok(unreadable(&ErrorKind::IsADirectory.into()));
    };
    let creates = matches!(edit.change, Change::Content(_)) && edit.expected_sha256.is_none();
    // No folder is made for a file that will be refused.
    if matches!(edit.change, Change::Content(content) if content.len() > edit.max_bytes) {
        return Ok(Outcome::refused(Refusal::TooLarge, edit.max_bytes));
    }
    let mut folder = match hooks.before(Step::Open).and_then(|()| Folder::open(root, parent, creates)) {
        Ok(folder) => folder,
        Err(error) if creates => return Ok(Outcome::because(Status::WriteFailure, error)),
        Err(error) => return Ok(unreadable(&error)),
    };
    if let Err(error) = lock(&mut folder, hooks)? {
        return Ok(Outcome::because(Status::WriteFailure, format_args!("its folder could not be locked: {error}")));
    }
    let target = Target { folder: &folder, name, max_bytes: edit.max_bytes, hooks };
    let (file, old) = match target.read(Step::Read) {
        Ok(None) if !creates => return Ok(unreadable(&ErrorKind::NotFound.into())),
        Ok(old) => old.map(|old| (old.file, old.bytes)).unzip(),
        Err(error) => return Ok(unreadable(&error)),
    };
    let before = old.as_deref().unwrap_or_default();
    let untouched = |outcome| Outcome { sha256: old.as_ref().map(|_| digest(before)), ..outcome };
    if edit.expected_sha256.is_some_and(|expected| expected != digest(before)) {
        return Ok(untouched(Outcome::because(Status::Stale, "its digest is not the expected one")));
    }
    let plan = match plan(before, edit.change, edit.max_bytes) {
        Ok(plan) => plan,
        Err(refusal) => return Ok(untouched(Outcome::refused(refusal, edit.max_bytes))),
    };
    let outcome = if old.is_some() && plan.bytes == before {
        untouched(Outcome::new(Status::Unchanged))
    } else {
        target.commit(file, old.as_deref(), &plan.bytes)?
    };
    Ok(Outcome { encoding: Some(plan.encoding), matched: plan.matched, ..outcome })
}

/// Polls, because a wait in the kernel could be neither cancelled nor limited.
fn lock(folder: &mut Folder, hooks: &dyn Hooks) -> Result<io::Result<()>, Error> {
    let start = Instant::now();
    while !hooks.is_cancelled() {
        match folder.try_lock() {
            Ok(false) if start.elapsed() < LOCK_WAIT => thread::sleep(Duration::from_millis(2)),
            Ok(false) => return Ok(Err(io::Error::other("another program has held the lock for a minute"))),
            done => return Ok(done.map(drop)),
        }
    }
    Err(Error::Cancelled)
}

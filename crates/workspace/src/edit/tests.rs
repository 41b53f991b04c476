//! The statuses that need a fault or another writer at one exact step. The others are tested from JavaScript.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

struct Scratch(PathBuf);

impl Scratch {
    /// `workspace/sub/a.txt` and `outside/a.txt`, which both hold "old".
    fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("ddr-edit-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let scratch = Self(std::env::temp_dir().join(name));
        for folder in ["workspace/sub", "outside"] {
            fs::create_dir_all(scratch.0.join(folder)).unwrap();
            fs::write(scratch.0.join(folder).join("a.txt"), "old").unwrap();
        }
        scratch
    }

    fn file(&self) -> PathBuf {
        self.0.join("workspace/sub/a.txt")
    }

    fn text(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    fn run(&self, hooks: &dyn Hooks) -> Result<Outcome, Error> {
        let edit = Edit {
            workspace: &self.0.join("workspace"),
            path: &self.file(),
            change: Change::Content("new"),
            expected_sha256: None,
            allow_outside: false,
            max_bytes: 100,
        };
        apply_with(&edit, hooks)
    }

    fn status_with(&self, step: Step, act: impl Fn() -> io::Result<()>) -> Status {
        self.run(&At(step, act)).unwrap().status
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).unwrap();
    }
}

struct At<F>(Step, F);

impl<F: Fn() -> io::Result<()>> Hooks for At<F> {
    fn is_cancelled(&self) -> bool {
        false
    }

    fn before(&self, step: Step) -> io::Result<()> {
        if step == self.0 { self.1() } else { Ok(()) }
    }
}

#[test]
fn a_fault_at_any_step_gives_a_true_status_and_leaves_no_other_file() {
    for (step, status, text) in [
        (Step::Open, Status::WriteFailure, "old"),
        (Step::Read, Status::ReadFailure, "old"),
        (Step::Stage, Status::WriteFailure, "old"),
        (Step::Recheck, Status::Stale, "old"),
        (Step::Publish, Status::WriteFailure, "old"),
        (Step::Sync, Status::CommitUncertain, "new"),
        (Step::Verify, Status::CommitUncertain, "new"),
    ] {
        let scratch = Scratch::new();
        assert_eq!(scratch.status_with(step, || Err(io::Error::other("injected"))), status, "{step:?}");
        assert_eq!(scratch.text(), text, "{step:?}");
        assert_eq!(fs::read_dir(scratch.0.join("workspace/sub")).unwrap().count(), 1, "{step:?}");
    }
}

#[test]
fn another_programs_write_is_kept_and_reported() {
    for (step, status) in [(Step::Recheck, Status::Stale), (Step::Verify, Status::VerifyFailure)] {
        let scratch = Scratch::new();
        assert_eq!(scratch.status_with(step, || fs::write(scratch.file(), "own")), status);
        assert_eq!(scratch.text(), "own");
    }
}

#[test]
fn a_file_that_appears_at_the_last_moment_is_not_replaced() {
    let scratch = Scratch::new();
    fs::remove_file(scratch.file()).unwrap();
    assert_eq!(scratch.status_with(Step::Publish, || fs::write(scratch.file(), "own")), Status::Stale);
    assert_eq!(scratch.text(), "own");
}

#[test]
fn a_rename_that_fails_after_taking_effect_is_uncertain() {
    let scratch = Scratch::new();
    let act = || fs::write(scratch.file(), "new").and(Err(io::Error::other("timed out")));
    assert_eq!(scratch.status_with(Step::Publish, act), Status::CommitUncertain);
}

#[test]
fn a_wait_for_the_lock_can_be_cancelled() {
    let scratch = Scratch::new();
    let mut holder = Folder::open(&fs::canonicalize(&scratch.0).unwrap(), "workspace/sub".as_ref(), false).unwrap();
    assert!(holder.try_lock().unwrap());
    let asked = AtomicUsize::new(0);
    assert!(matches!(scratch.run(&|| asked.fetch_add(1, Ordering::Relaxed) > 5), Err(Error::Cancelled)));
    assert_eq!(scratch.text(), "old");
}

#[test]
fn what_a_killed_editor_staged_is_removed_by_the_next() {
    let scratch = Scratch::new();
    let left = format!(".dsh-edit-{}.tmp", &digest(&Folder::writer_key("a.txt".as_ref()))[..16]);
    fs::write(scratch.file().with_file_name(&left), "half").unwrap();
    assert_eq!(scratch.run(&|| false).unwrap().status, Status::Applied);
    assert!(!scratch.file().with_file_name(left).exists());
}

#[cfg(unix)]
#[test]
fn a_link_swapped_in_at_any_step_leads_no_write_outside() {
    for step in [Step::Open, Step::Read, Step::Stage, Step::Recheck, Step::Publish] {
        for (inside, outside) in [("workspace/sub", "outside"), ("workspace/sub/a.txt", "outside/a.txt")] {
            let scratch = Scratch::new();
            let status = scratch.status_with(step, || {
                fs::rename(scratch.0.join(inside), scratch.0.join("workspace/moved"))?;
                std::os::unix::fs::symlink(scratch.0.join(outside), scratch.0.join(inside))
            });
            assert_eq!(fs::read_to_string(scratch.0.join("outside/a.txt")).unwrap(), "old", "{step:?} {inside}");
            assert_eq!(status == Status::Applied, scratch.text() == "new", "{step:?} {inside}: {status:?}");
        }
    }
}

//! Reading a file and replacing it, under its folder's lock.

use std::ffi::OsStr;
use std::fmt::Write;
use std::fs::File;
use std::io::{self, ErrorKind, Read};

use sha2::{Digest, Sha256};

use super::{Error, Hooks, Outcome, Status, Step};
use crate::os::Folder;

/// SHA-256, in lower-case hex.
pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().fold(String::with_capacity(64), |mut hex, byte| {
        // Writing to a `String` cannot fail.
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// A file as it was at one moment.
pub struct Snapshot {
    pub file: File,
    pub bytes: Vec<u8>,
}

/// A name in a locked folder.
pub struct Target<'a> {
    pub folder: &'a Folder,
    pub name: &'a OsStr,
    pub max_bytes: usize,
    pub hooks: &'a dyn Hooks,
}

impl Target<'_> {
    /// The file, or `None` if nothing has the name.
    pub fn read(&self, step: Step) -> io::Result<Option<Snapshot>> {
        self.hooks.before(step)?;
        let file = match self.folder.open_file(self.name) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let too_large = || io::Error::new(ErrorKind::FileTooLarge, format!("it exceeds {} bytes", self.max_bytes));
        let length = usize::try_from(file.metadata()?.len()).ok().filter(|&length| length <= self.max_bytes);
        let mut bytes = Vec::with_capacity(length.ok_or_else(too_large)? + 1);
        (&file).take(self.max_bytes as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > self.max_bytes { Err(too_large()) } else { Ok(Some(Snapshot { file, bytes })) }
    }

    fn still_holds(&self, old: Option<&[u8]>, step: Step) -> bool {
        self.read(step).is_ok_and(|now| now.as_ref().map(|now| &now.bytes[..]) == old)
    }

    /// Stages `bytes`, checks that `file` still holds `old`, renames, syncs and reads back.
    pub fn commit(&self, file: Option<File>, old: Option<&[u8]>, bytes: &[u8]) -> Result<Outcome, Error> {
        let stage_name = format!(".dsh-edit-{}.tmp", &digest(&Folder::writer_key(self.name))[..16]);
        let like = file.as_ref().map(|file| (self.name, file));
        let staged = self.hooks.before(Step::Stage).and_then(|()| self.folder.stage(stage_name.as_ref(), bytes, like));
        // On FAT and network drives, Windows does not replace a file that is open.
        drop(file);
        let mut staged = match staged {
            Ok(staged) => staged,
            Err(error) => return Ok(Outcome::because(Status::WriteFailure, error)),
        };
        if self.hooks.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let stale = || Outcome::because(Status::Stale, "another program changed it during the edit");
        if !self.still_holds(old, Step::Recheck) || !self.folder.is_in_place() {
            return Ok(stale());
        }
        if let Err(error) = self.hooks.before(Step::Publish).and_then(|()| staged.publish(self.name, old.is_some())) {
            // On a network drive, a rename can fail after it has taken effect.
            return Ok(if old.is_none() && error.kind() == ErrorKind::AlreadyExists {
                stale()
            } else if self.still_holds(old, Step::Verify) {
                Outcome::because(Status::WriteFailure, error)
            } else {
                Outcome::because(Status::CommitUncertain, error)
            });
        }
        let synced = self.hooks.before(Step::Sync).and_then(|()| self.folder.sync());
        Ok(match synced.and_then(|()| self.read(Step::Verify)) {
            Err(error) => Outcome::because(Status::CommitUncertain, error),
            Ok(_) if !self.folder.is_in_place() => Outcome::because(Status::CommitUncertain, "its folder was moved"),
            Ok(Some(now)) if now.bytes == bytes => Outcome {
                sha256: Some(digest(&now.bytes)),
                created: old.is_none(),
                notes: std::mem::take(&mut staged.notes),
                ..Outcome::new(Status::Applied)
            },
            Ok(now) => Outcome {
                sha256: now.map(|now| digest(&now.bytes)),
                ..Outcome::because(Status::VerifyFailure, "it was replaced, but reads back as something else")
            },
        })
    }
}

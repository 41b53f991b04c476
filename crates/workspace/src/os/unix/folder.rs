//! A folder held by its descriptor, so that no link put in its path later can redirect a write.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, mkdirat, openat, unlinkat};
use rustix::io::Errno;

use super::staged::Staged;
use crate::os::regular;

const FOLDER: OFlags = OFlags::RDONLY.union(OFlags::DIRECTORY).union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

pub struct Folder {
    pub(super) handle: File,
    path: PathBuf,
}

impl Folder {
    /// Opens `relative` below the real path `root`, following no link. With `create`, missing folders are made.
    pub fn open(root: &Path, relative: &Path, create: bool) -> io::Result<Self> {
        let mut folder = Self { handle: openat(CWD, root, FOLDER, Mode::empty())?.into(), path: root.to_owned() };
        for name in relative {
            let mut opened = openat(&folder.handle, name, FOLDER, Mode::empty());
            if create && matches!(opened, Err(Errno::NOENT)) {
                match mkdirat(&folder.handle, name, Mode::from_raw_mode(0o777)) {
                    Ok(()) | Err(Errno::EXIST) => folder.sync()?,
                    Err(error) => return Err(error.into()),
                }
                opened = openat(&folder.handle, name, FOLDER, Mode::empty());
            }
            folder = Self { handle: opened?.into(), path: folder.path.join(name) };
        }
        Ok(folder)
    }

    /// Locks the folder itself until it is dropped, so there is no lock file to leave behind.
    pub fn try_lock(&mut self) -> io::Result<bool> {
        match self.handle.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The same for all editors of `name` that the lock keeps apart. On NFS, those are one machine's.
    pub fn writer_key(name: &OsStr) -> Vec<u8> {
        [rustix::system::uname().nodename().to_bytes(), b"/", name.as_bytes()].concat()
    }

    /// Whether the folder is still where it was opened.
    pub fn is_in_place(&self) -> bool {
        let identity = |status: fs::Metadata| (status.dev(), status.ino());
        let held = self.handle.metadata().map(identity).ok();
        fs::canonicalize(&self.path).is_ok_and(|real| real == self.path)
            && fs::metadata(&self.path).is_ok_and(|status| Some(identity(status)) == held)
    }

    /// Opens a regular file to read it. A pipe is refused without waiting for it.
    pub fn open_file(&self, name: &OsStr) -> io::Result<File> {
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        regular(openat(&self.handle, name, flags, Mode::empty())?.into())
    }

    pub(super) fn create_with(&self, name: &OsStr, mode: Mode) -> io::Result<File> {
        Ok(openat(&self.handle, name, OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC, mode)?.into())
    }

    /// Makes a file that did not exist.
    pub fn create_file(&self, name: &OsStr) -> io::Result<File> {
        self.create_with(name, Mode::from_raw_mode(0o666))
    }

    pub fn remove(&self, name: &OsStr) -> io::Result<()> {
        Ok(unlinkat(&self.handle, name, AtFlags::empty())?)
    }

    /// Writes and syncs a file that is to replace `like`, or to be new.
    pub fn stage<'a>(&'a self, name: &'a OsStr, bytes: &[u8], like: Option<(&OsStr, &File)>) -> io::Result<Staged<'a>> {
        Staged::write(self, name, bytes, like)
    }

    /// Makes renames durable, on the file systems that can.
    pub fn sync(&self) -> io::Result<()> {
        match rustix::fs::fsync(&self.handle) {
            Err(Errno::INVAL | Errno::NOTSUP) => Ok(()),
            done => Ok(done?),
        }
    }
}

//! A folder pinned by handles that forbid renaming it, so that no link put in its path later can redirect a write.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_CRC, ERROR_DISK_FULL, ERROR_IO_DEVICE, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
    ERROR_WRITE_FAULT, WIN32_ERROR,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_REPARSE_POINT, FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_DELETE_ON_CLOSE,
    FILE_FLAG_OPEN_REPARSE_POINT, FILE_SHARE_READ, FILE_SHARE_WRITE,
};

use super::staged::Staged;
use crate::os::regular;

const LOCK_NAME: &str = ".dsh-edit.lock";
/// How long a virus scanner or an indexer may keep a file busy.
const BUSY_WAIT: Duration = Duration::from_secs(2);
const BUSY: [WIN32_ERROR; 3] = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION];

pub struct Folder {
    pub(super) path: PathBuf,
    /// The folders from the root down, and then the lock.
    held: Vec<File>,
}

fn is_one_of(error: &io::Error, codes: &[WIN32_ERROR]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code.cast_unsigned()))
}

fn retrying<T>(codes: &[WIN32_ERROR], mut act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match act() {
            Err(error) if is_one_of(&error, codes) && start.elapsed() < BUSY_WAIT => {
                thread::sleep(Duration::from_millis(10));
            }
            done => return done,
        }
    }
}

/// Tries again while another program has the file open in a way that forbids `act`.
pub(super) fn patiently<T>(act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retrying(&BUSY, act)
}

fn pin(path: &Path) -> io::Result<File> {
    let folder = OpenOptions::new()
        .read(true)
        .share_mode(FILE_SHARE_READ | FILE_SHARE_WRITE)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT)
        .open(path)?;
    // `is_dir` is false for a junction or a link.
    if folder.metadata()?.is_dir() { Ok(folder) } else { Err(ErrorKind::NotADirectory.into()) }
}

impl Folder {
    /// Opens `relative` below the real path `root`, following no link. With `create`, missing folders are made.
    pub fn open(root: &Path, relative: &Path, create: bool) -> io::Result<Self> {
        let mut folder = Self { path: root.to_owned(), held: vec![patiently(|| pin(root))?] };
        for name in relative {
            folder.path.push(name);
            if create
                && let Err(error) = fs::create_dir(&folder.path)
                && !folder.path.exists()
            {
                return Err(error);
            }
            folder.held.push(patiently(|| pin(&folder.path))?);
        }
        Ok(folder)
    }

    /// Holds a hidden file that nobody else can open, and that Windows deletes however this process ends.
    pub fn try_lock(&mut self) -> io::Result<bool> {
        let mut options = OpenOptions::new();
        options.write(true).create(true).truncate(false).share_mode(0).attributes(FILE_ATTRIBUTE_HIDDEN);
        options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
        // Access is denied while the last holder's file is being deleted.
        match retrying(&[ERROR_ACCESS_DENIED], || options.open(self.path.join(LOCK_NAME))) {
            Ok(lock) => {
                self.held.push(lock);
                Ok(true)
            }
            Err(error) if is_one_of(&error, &[ERROR_SHARING_VIOLATION]) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// The same for all editors of `name` that the lock keeps apart.
    pub fn writer_key(name: &OsStr) -> Vec<u8> {
        name.to_string_lossy().to_lowercase().into_bytes()
    }

    /// Whether the folder is still where it was opened.
    pub fn is_in_place(&self) -> bool {
        fs::canonicalize(&self.path).is_ok_and(|real| real == self.path)
    }

    /// Opens a regular file to read it.
    pub fn open_file(&self, name: &OsStr) -> io::Result<File> {
        let path = self.path.join(name);
        let mut options = OpenOptions::new();
        options.read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
        let file = regular(patiently(|| options.open(&path))?)?;
        // A OneDrive file is a reparse point too, and has content only when it is opened in the usual way.
        let is_placeholder = file.metadata()?.file_attributes() & FILE_ATTRIBUTE_REPARSE_POINT != 0;
        if is_placeholder { regular(patiently(|| File::open(&path))?) } else { Ok(file) }
    }

    /// Makes a file that did not exist.
    pub fn create_file(&self, name: &OsStr) -> io::Result<File> {
        File::create_new(self.path.join(name))
    }

    pub fn remove(&self, name: &OsStr) -> io::Result<()> {
        fs::remove_file(self.path.join(name))
    }

    /// Writes and syncs a file that is to replace `like`, or to be new.
    pub fn stage<'a>(&'a self, name: &'a OsStr, bytes: &[u8], like: Option<(&OsStr, &File)>) -> io::Result<Staged<'a>> {
        Staged::write(self, name, bytes, like)
    }

    /// Makes renames durable, on the file systems that can.
    pub fn sync(&self) -> io::Result<()> {
        let opened = OpenOptions::new().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(&self.path);
        // Network drives and FAT cannot flush a folder, and each refuses in its own way.
        let codes = [ERROR_CRC, ERROR_DISK_FULL, ERROR_IO_DEVICE, ERROR_WRITE_FAULT];
        match opened.and_then(|folder| folder.sync_all()) {
            Err(error) if is_one_of(&error, &codes) => Err(error),
            _ => Ok(()),
        }
    }
}

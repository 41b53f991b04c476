//! What differs between systems. Each gives the same types with the same functions.

use std::fs::File;
use std::io::{self, ErrorKind};

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;

const HARD_LINKS_NOTE: &str = "The file had other hard links, which keep the old content.";

/// How a process ended.
#[derive(Debug, Clone, Copy)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
}

/// `file`, unless it is a folder, link, pipe or device.
fn regular(file: File) -> io::Result<File> {
    if file.metadata()?.is_file() { Ok(file) } else { Err(ErrorKind::IsADirectory.into()) }
}

fn read_only() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "it is read-only")
}

mod folder;
mod staged;
mod tree;

use std::io;

pub use self::folder::Folder;
pub use self::tree::{Supervised, Tree};

/// The result of a Win32 call that gives zero when it fails.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

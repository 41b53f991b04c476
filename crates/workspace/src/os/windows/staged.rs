//! A complete new file that is not yet in its place.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr;

use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, GetFileSecurityW, SetFileSecurityW};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_ATTRIBUTE_ENCRYPTED, FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
    FILE_ATTRIBUTE_SYSTEM, GetFileInformationByHandle, MOVEFILE_WRITE_THROUGH, MoveFileExW,
};

use super::folder::patiently;
use super::{Folder, checked};
use crate::os::{HARD_LINKS_NOTE, read_only};

const KEPT: u32 =
    FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED | FILE_ATTRIBUTE_SYSTEM;

/// Dropped before it is published, it leaves nothing.
pub struct Staged<'a> {
    folder: &'a Folder,
    name: &'a OsStr,
    published: bool,
    /// What it could not take over from the old file.
    pub notes: Vec<&'static str>,
}

impl<'a> Staged<'a> {
    pub(super) fn write(
        folder: &'a Folder,
        name: &'a OsStr,
        bytes: &[u8],
        like: Option<(&OsStr, &File)>,
    ) -> io::Result<Self> {
        let was = like.map(|(_, old)| old.metadata()).transpose()?;
        if was.as_ref().is_some_and(|was| was.permissions().readonly()) {
            return Err(read_only());
        }
        // What has the name now was left by an editor that was killed. If it cannot go, taking the name will fail.
        let _ = folder.remove(name);
        let path = folder.path.join(name);
        let mut staged = Self { folder, name, published: false, notes: Vec::new() };
        // Nobody can open it before it has the old file's access list.
        let attributes = was.map_or(0, |was| was.file_attributes() & KEPT);
        let mut file =
            OpenOptions::new().write(true).create_new(true).share_mode(0).attributes(attributes).open(&path)?;
        if let Some((target, old)) = like {
            if links(old)? > 1 {
                staged.notes.push(HARD_LINKS_NOTE);
            }
            if copy_access_list(&folder.path.join(target), &path).is_err() {
                staged.notes.push("The file's access list could not be kept.");
            }
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(staged)
    }

    /// Gives the file its place in one step. Without `replace`, a file that has appeared there stays.
    pub fn publish(&mut self, target: &OsStr, replace: bool) -> io::Result<()> {
        let (from, to) = (self.folder.path.join(self.name), self.folder.path.join(target));
        // `ReplaceFileW` would keep more of the old file, but has a moment at which the name has no file.
        patiently(|| if replace { fs::rename(&from, &to) } else { move_new(&from, &to) })?;
        self.published = true;
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if !self.published {
            // If this fails, the next edit of the file removes it.
            let _ = self.folder.remove(self.name);
        }
    }
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

fn move_new(from: &Path, to: &Path) -> io::Result<()> {
    let (from, to) = (wide(from), wide(to));
    // SAFETY: both strings end with NUL and outlive the call.
    checked(unsafe { MoveFileExW(from.as_ptr(), to.as_ptr(), MOVEFILE_WRITE_THROUGH) })
}

fn links(file: &File) -> io::Result<u32> {
    let mut information = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and `information` is the structure that the call fills.
    checked(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &raw mut information) })?;
    Ok(information.nNumberOfLinks)
}

fn copy_access_list(from: &Path, to: &Path) -> io::Result<()> {
    let (from, to, mut size) = (wide(from), wide(to), 0);
    // SAFETY: the string ends with NUL; with a length of 0, the call only reports the size that it needs.
    unsafe { GetFileSecurityW(from.as_ptr(), DACL_SECURITY_INFORMATION, ptr::null_mut(), 0, &raw mut size) };
    let mut buffer = vec![0_u64; (size as usize).div_ceil(8)];
    let descriptor = buffer.as_mut_ptr().cast();
    // SAFETY: `descriptor` is aligned and has room for `size` bytes.
    checked(unsafe { GetFileSecurityW(from.as_ptr(), DACL_SECURITY_INFORMATION, descriptor, size, &raw mut size) })?;
    // SAFETY: the string ends with NUL, and the call above made `descriptor` valid.
    checked(unsafe { SetFileSecurityW(to.as_ptr(), DACL_SECURITY_INFORMATION, descriptor) })
}

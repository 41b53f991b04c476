//! A complete new file that is not yet in its place.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, fchown};

use rustix::fs::{
    Access, AtFlags, Mode, RenameFlags, XattrFlags, accessat, fgetxattr, flistxattr, fremovexattr, fsetxattr, renameat,
    renameat_with,
};
use rustix::io::Errno;

use super::Folder;
use crate::os::{HARD_LINKS_NOTE, read_only};

/// Dropped before it is published, it leaves nothing.
pub struct Staged<'a> {
    folder: &'a Folder,
    name: &'a OsStr,
    file: File,
    has_name: bool,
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
        // A rename asks only for the folder's permission, and would replace a file that may not be written.
        if let Some((target, old)) = like
            && (old.metadata()?.permissions().readonly()
                || accessat(&folder.handle, target, Access::WRITE_OK, AtFlags::empty()) == Err(Errno::ACCESS))
        {
            return Err(read_only());
        }
        // What has the name now was left by an editor that was killed. If it cannot go, taking the name will fail.
        let _ = folder.remove(name);
        let mode = Mode::from_raw_mode(if like.is_some() { 0o600 } else { 0o666 });
        let (file, has_name) = match nameless::create(folder, mode) {
            Some(file) => (file, false),
            None => (folder.create_with(name, mode)?, true),
        };
        let mut staged = Self { folder, name, file, has_name, notes: Vec::new() };
        staged.file.write_all(bytes)?;
        if let Some((_, old)) = like {
            staged.take_over(old)?;
        }
        staged.file.sync_all()?;
        Ok(staged)
    }

    fn take_over(&mut self, old: &File) -> io::Result<()> {
        let (was, is) = (old.metadata()?, self.file.metadata()?);
        if was.nlink() > 1 {
            self.notes.push(HARD_LINKS_NOTE);
        }
        let group = was.gid() == is.gid() || fchown(&self.file, None, Some(was.gid())).is_ok();
        let owner = was.uid() == is.uid() || fchown(&self.file, Some(was.uid()), None).is_ok();
        if !(group && owner) {
            self.notes.push("The file's owner or group could not be kept.");
        }
        if !copy_attributes(old, &self.file) {
            self.notes.push("Some of the file's extended attributes could not be kept.");
        }
        // Some file systems have one mode for all files, and refuse to set it.
        match self.file.set_permissions(was.permissions()) {
            Err(error) if is.mode() != was.mode() => Err(error),
            _ => Ok(()),
        }
    }

    /// Gives the file its place in one step. Without `replace`, a file that has appeared there stays.
    pub fn publish(&mut self, target: &OsStr, replace: bool) -> io::Result<()> {
        let folder = &self.folder.handle;
        if !self.has_name {
            nameless::link(&self.file, self.folder, if replace { self.name } else { target })?;
            if !replace {
                return Ok(());
            }
            self.has_name = true;
        }
        let flags = if replace { RenameFlags::empty() } else { RenameFlags::NOREPLACE };
        match renameat_with(folder, self.name, folder, target, flags) {
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => renameat(folder, self.name, folder, target)?,
            done => done?,
        }
        self.has_name = false;
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if self.has_name {
            // If this fails, the next edit of the file removes it.
            let _ = self.folder.remove(self.name);
        }
    }
}

/// Copies extended attributes, among which Linux keeps access lists and labels. Gives whether all were copied.
fn copy_attributes(from: &File, to: &File) -> bool {
    // An access list that the new file inherited from its folder, if there is one.
    let _ = fremovexattr(to, "system.posix_acl_access");
    let mut names = vec![0_u8; 1 << 16];
    let length = flistxattr(from, &mut names[..]).unwrap_or(0);
    // A write drops a program's capabilities, and so does an edit.
    let names = names[..length].split(|&byte| byte == 0).filter(|name| !matches!(*name, b"" | b"security.capability"));
    let failures = names.filter(|&name| {
        let mut value = vec![0_u8; 1 << 16];
        let length = fgetxattr(from, name, &mut value[..]);
        length.and_then(|length| fsetxattr(to, name, &value[..length], XattrFlags::empty())).is_err()
    });
    failures.count() == 0
}

/// A file that has no name while it is written, so that a kill leaves nothing.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{CWD, OFlags, linkat, openat};

    use super::{AtFlags, File, Folder, Mode, OsStr, io};

    fn path_of(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    pub fn create(folder: &Folder, mode: Mode) -> Option<File> {
        let file = openat(&folder.handle, ".", OFlags::WRONLY | OFlags::TMPFILE | OFlags::CLOEXEC, mode).ok()?.into();
        Path::new(&path_of(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, folder: &Folder, name: &OsStr) -> io::Result<()> {
        Ok(linkat(CWD, path_of(file), &folder.handle, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Folder, Mode, OsStr, io};

    pub fn create(_folder: &Folder, _mode: Mode) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _folder: &Folder, _name: &OsStr) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

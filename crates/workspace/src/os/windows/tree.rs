//! A process and all that it has started, held in a job object.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, OpenProcess, PROCESS_SET_QUOTA, PROCESS_TERMINATE};

use super::checked;
use crate::os::Ending;

/// The descendants of a process. Windows keeps the list, so no process id is involved after the first.
pub struct Tree(OwnedHandle);

/// # Safety
/// `handle` is null, or is open and has no other owner.
unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller's promise.
    unsafe { HandleOrNull::from_raw_handle(handle) }.try_into().map_err(|_| io::Error::last_os_error())
}

fn size<T>(value: &T) -> u32 {
    u32::try_from(size_of_val(value)).unwrap_or(0)
}

impl Tree {
    /// `pid` is a child that has just been started, and whose handle the caller still holds.
    ///
    /// # Errors
    /// If the process has ended, or may not be put in a job object.
    pub fn of(pid: u32) -> io::Result<Self> {
        // SAFETY: both calls allow these arguments, and give a new handle or null.
        let (job, process) = unsafe {
            (
                owned(CreateJobObjectW(ptr::null(), ptr::null()))?,
                owned(OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, 0, pid))?,
            )
        };
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle()) })?;
        Ok(Self(job))
    }

    /// Asks every member to end. Gives whether this system has a way to ask.
    pub fn ask_to_end(&mut self) -> bool {
        false
    }

    /// Ends every member.
    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// A command, and all else that descends from this process.
pub struct Supervised {
    child: Child,
    tree: Tree,
}

impl Supervised {
    /// This process joins the job object first, so that the command is in it from its first instruction.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let tree = Tree::of(std::process::id())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (job, class) = (tree.0.as_raw_handle(), JobObjectExtendedLimitInformation);
        // Closing the handle would end this process before it could report a fault, so that is left to its exit.
        std::mem::forget(tree.0.try_clone()?);
        // SAFETY: the handle is open, and `limits` is the structure of that class.
        checked(unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), size(&limits)) })?;
        Ok(Self { child: command.creation_flags(CREATE_NO_WINDOW).spawn()?, tree })
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// How the command ended, once it has.
    pub fn ending(&mut self) -> Option<Ending> {
        let code = self.child.try_wait().ok()??.code()?;
        // Git Bash gives the number of a signal in the second byte.
        Some(if code % 256 == 0 && (1..=64).contains(&(code >> 8)) {
            Ending::Signal(code >> 8)
        } else {
            Ending::Exit(code)
        })
    }

    pub fn is_empty(&mut self) -> bool {
        let mut counts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (job, class, length) = (self.tree.0.as_raw_handle(), JobObjectBasicAccountingInformation, size(&counts));
        // SAFETY: the handle is open, and `counts` is the structure of that class.
        unsafe { QueryInformationJobObject(job, class, (&raw mut counts).cast(), length, ptr::null_mut()) };
        counts.ActiveProcesses <= 1
    }

    pub fn ask_to_end(&mut self) -> bool {
        self.tree.ask_to_end()
    }

    /// Ends this process too.
    pub fn kill(&mut self) {
        self.tree.kill();
    }
}

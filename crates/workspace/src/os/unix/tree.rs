//! A process and all that it has started.

use std::collections::HashSet;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, WaitOptions, getpgrp, kill_process_group, wait};

use super::table::{Process, running};
use crate::os::Ending;

/// The descendants of a process, and all that share a process group with one of them.
pub struct Tree {
    /// The root's id, until the first look gives its start time.
    root: Option<i32>,
    known: Vec<Process>,
}

impl Tree {
    /// `pid` is a child that leads its own group, and is not waited for before the tree is first used.
    ///
    /// # Errors
    /// None on this system.
    pub fn of(pid: u32) -> io::Result<Self> {
        Ok(Self { root: Some(pid.cast_signed()), known: Vec::new() })
    }

    /// The members that are running, but for this process's own group. One is known by its id and its start time.
    fn members(&mut self) -> Vec<Process> {
        let (root, own_group) = (self.root.take(), getpgrp().as_raw_nonzero().get());
        let known: HashSet<_> = self.known.iter().map(|each| (each.pid, each.start.as_str())).collect();
        let is_known = |each: &Process| Some(each.pid) == root || known.contains(&(each.pid, each.start.as_str()));
        let (mut members, mut others): (Vec<_>, Vec<_>) = running().into_iter().partition(is_known);
        let mut done = 0;
        while done < members.len() {
            let pids: HashSet<_> = members[done..].iter().map(|each| each.pid).collect();
            let groups: HashSet<_> = members[done..].iter().map(|each| each.group).collect();
            done = members.len();
            let belongs = |each: &mut Process| pids.contains(&each.parent) || groups.contains(&each.group);
            members.extend(others.extract_if(.., |each| each.group != own_group && belongs(each)));
        }
        self.known.clone_from(&members);
        members.retain(|each| each.group != own_group);
        members
    }

    /// Signals whole groups, which a fork cannot outrun. A group's number is not reused while it has a member.
    fn signal(&mut self, signal: Signal) {
        let groups: HashSet<_> = self.members().iter().map(|each| each.group).filter(|&group| group > 1).collect();
        for group in groups.into_iter().filter_map(Pid::from_raw) {
            // The group has just ended, or belongs to another user now.
            let _ = kill_process_group(group, signal);
        }
    }

    /// Asks every member to end. Gives whether this system has a way to ask.
    pub fn ask_to_end(&mut self) -> bool {
        self.signal(Signal::TERM);
        true
    }

    /// Ends every member.
    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
    }
}

/// A command, and all else that descends from this process.
pub struct Supervised {
    pid: u32,
    ending: Option<Ending>,
    tree: Tree,
    /// A shell in the command's group that kills the group when this process ends, however it ends.
    guard: Option<Child>,
}

impl Supervised {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        // Orphans then stay descendants, even if they start a session of their own.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let pid = command.process_group(0).spawn()?.id();
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT QUIT TERM; read _; kill -s KILL 0"]).env_clear();
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(pid.cast_signed());
        // The command may have ended already, and its group with it.
        Ok(Self { pid, ending: None, tree: Tree::of(std::process::id())?, guard: guard.spawn().ok() })
    }

    pub fn pid(&self) -> u32 {
        self.pid
    }

    /// How the command ended, once it has. It also waits for orphans, so that none stays a zombie.
    pub fn ending(&mut self) -> Option<Ending> {
        while let Ok(Some((pid, status))) = wait(WaitOptions::NOHANG) {
            let pid = pid.as_raw_nonzero().get().cast_unsigned();
            if pid == self.pid && self.ending.is_none() {
                self.ending =
                    status.exit_status().map(Ending::Exit).or(status.terminating_signal().map(Ending::Signal));
            }
            self.guard.take_if(|guard| guard.id() == pid);
        }
        self.ending
    }

    pub fn is_empty(&mut self) -> bool {
        self.ending();
        let guard = self.guard.as_ref().map(|guard| guard.id().cast_signed());
        // A look misses a process that forks and ends while it is taken; the next one finds the child.
        (0..2).all(|_| self.tree.members().iter().all(|each| Some(each.pid) == guard))
    }

    pub fn ask_to_end(&mut self) -> bool {
        self.tree.ask_to_end()
    }

    pub fn kill(&mut self) {
        self.tree.kill();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_with_a_members_id_and_another_start_time_is_left_alone() {
        let mut child = Command::new("sleep").arg("30").process_group(0).spawn().unwrap();
        let mut tree = Tree::of(child.id()).unwrap();
        let real = tree.members();
        assert_eq!(real.len(), 1);
        tree.known[0].start.push('0');
        assert_eq!(tree.members(), []);
        tree.kill();
        tree.known = real;
        tree.ask_to_end();
        let signal = std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap());
        assert_eq!(signal, Some(Signal::TERM.as_raw()));
    }
}

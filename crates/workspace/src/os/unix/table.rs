//! The processes that are running now.

use std::fs;
use std::process::Command;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Process {
    pub pid: i32,
    pub parent: i32,
    pub group: i32,
    /// With `pid`, it tells this process from a later one that has the same number.
    pub start: String,
}

/// Every process that has not ended.
pub fn running() -> Vec<Process> {
    if cfg!(target_os = "linux") { from_proc() } else { from_ps() }
}

fn from_proc() -> Vec<Process> {
    let read = |entry: fs::DirEntry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let status = fs::read(entry.path().join("stat")).ok()?;
        // The program's name comes in brackets and may hold any byte.
        let after_name = status.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let [state, parent, group, .., threads, _, start] = fields.get(..20)? else { return None };
        // A process whose first thread has ended looks like a zombie, but runs on.
        let has_ended = matches!(*state, "Z" | "X") && *threads == "1";
        (!has_ended).then_some(Process {
            pid,
            parent: parent.parse().ok()?,
            group: group.parse().ok()?,
            start: (*start).to_owned(),
        })
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}

fn from_ps() -> Vec<Process> {
    let columns = ["pid=", "ppid=", "pgid=", "state=", "lstart="].into_iter().flat_map(|column| ["-o", column]);
    let listing = Command::new("/bin/ps").arg("-A").args(columns).env_clear().output();
    let read = |line: &str| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [pid, parent, group, state, start @ ..] = &fields[..] else { return None };
        (!state.starts_with('Z')).then_some(Process {
            pid: pid.parse().ok()?,
            parent: parent.parse().ok()?,
            group: group.parse().ok()?,
            start: start.join(" "),
        })
    };
    listing.map_or(Vec::new(), |listing| String::from_utf8_lossy(&listing.stdout).lines().filter_map(read).collect())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn ps_and_proc_agree_on_this_process() {
        let own = |table: Vec<Process>| {
            let own = table.into_iter().find(|each| each.pid.cast_unsigned() == std::process::id()).unwrap();
            assert!(!own.start.is_empty());
            (own.parent, own.group)
        };
        assert_eq!(own(from_proc()).0.cast_unsigned(), std::os::unix::process::parent_id());
        if std::path::Path::new("/bin/ps").exists() {
            assert_eq!(own(from_ps()), own(from_proc()));
        }
    }
}

//! The place that a path leads to, whether or not a file is there yet.

use std::fs;
use std::path::{Path, PathBuf};

const MAX_LINKS: usize = 40;

/// An absolute path with every link resolved, dangling ones too. `None` if links loop or lead nowhere.
pub fn resolve(path: &Path) -> Option<PathBuf> {
    let mut head = path.to_owned();
    let mut tail = Vec::new();
    let mut links = 0;
    loop {
        if let Ok(mut real) = fs::canonicalize(&head) {
            real.extend(tail.iter().rev());
            return Some(real);
        }
        if let Ok(target) = fs::read_link(&head) {
            links += 1;
            if links > MAX_LINKS {
                return None;
            }
            head = head.parent()?.join(target);
        } else {
            tail.push(head.file_name()?.to_owned());
            head.pop();
        }
    }
}

//! A log that keeps its tail: at most two files, each named for the offset at which it begins.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};

use crate::os::Folder;

pub struct Log {
    file: File,
    part_bytes: usize,
    previous: Option<usize>,
    start: usize,
    end: usize,
}

fn name(start: usize) -> OsString {
    format!("output-{start:015}.log").into()
}

impl Log {
    pub fn create(folder: &Folder, max_bytes: usize) -> io::Result<Self> {
        let part_bytes = (max_bytes / 2).max(4);
        Ok(Self { file: folder.create_file(&name(0))?, part_bytes, previous: None, start: 0, end: 0 })
    }

    /// No file begins inside a character. After a fault, what was not written is lost and offsets stay true.
    pub fn append(&mut self, folder: &Folder, mut text: &str) -> io::Result<()> {
        while !text.is_empty() {
            let (now, later) = text.split_at(text.floor_char_boundary(self.part_bytes - (self.end - self.start)));
            if let Err(error) = self.file.write_all(now.as_bytes()) {
                self.end = self.start + usize::try_from(self.file.metadata()?.len()).unwrap_or(0).min(self.part_bytes);
                return Err(error);
            }
            self.end += now.len();
            if !later.is_empty() {
                if let Some(previous) = self.previous.take() {
                    // Someone may have deleted it already.
                    let _ = folder.remove(&name(previous));
                }
                self.file = folder.create_file(&name(self.end))?;
                (self.previous, self.start) = (Some(self.start), self.end);
            }
            text = later;
        }
        Ok(())
    }
}

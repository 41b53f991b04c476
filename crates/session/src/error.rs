//! Why a log could not be read.

use ddr_core::Cancelled;

use crate::NEWEST_FORMAT;

/// Why a log could not be read. A torn end is no error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The first line is something other than a session's header.
    #[error("it is not a DSH session log: its first line is no session header")]
    NotALog,
    /// The file ends before its header does.
    #[error("the log ends before its header is complete. If DSH is still writing it, try again")]
    NoHeader,
    /// A plain log was saved in another encoding.
    #[error("the log is not UTF-8")]
    Encoding,
    /// The header names a format that is not known.
    #[error("the log has format {0}, and the newest that can be read is {NEWEST_FORMAT}. Update dsh-deep-research")]
    TooNew(u64),
    /// A frame cannot be decoded, or fails its checksum.
    #[error("the frame at byte {offset} is damaged: {reason}")]
    Frame {
        /// Where the frame starts in the file.
        offset: u64,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// A line, counted from 1, is no event.
    #[error("line {0} is damaged: it is not a JSON object with a type")]
    Line(u64),
    /// A stated limit was passed.
    #[error("{0}")]
    TooLarge(String),
    /// The caller stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

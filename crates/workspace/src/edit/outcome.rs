//! What became of an edit.

use std::fmt::Display;
use std::path::PathBuf;

use crate::plan::{Matched, Refusal, View};

/// The file is untouched unless the status is `Applied`, `VerifyFailure` or `CommitUncertain`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Written, synced and read back.
    Applied,
    /// The anchor does not occur.
    Conflict,
    /// The anchor occurs more than once.
    Ambiguous,
    /// The file is not the one that was expected, or changed during the edit.
    Stale,
    /// The file already is what the edit would make it.
    Unchanged,
    /// There is no regular file.
    Missing,
    /// The file cannot be read as text.
    ReadFailure,
    /// The file is, or would be, over the limit.
    TooLarge,
    /// The new file could not be written.
    WriteFailure,
    /// The file was replaced, but holds something else now.
    VerifyFailure,
    /// The file may be the old one or the new one.
    CommitUncertain,
}

/// A status with its particulars.
#[derive(Debug)]
pub struct Outcome {
    /// What happened.
    pub status: Status,
    /// The file, with links resolved.
    pub path: PathBuf,
    /// The cause of a failure, as a clause.
    pub reason: Option<String>,
    /// The digest of the file as it was last read.
    pub sha256: Option<String>,
    /// The WHATWG name of the file's encoding.
    pub encoding: Option<&'static str>,
    /// How the anchor matched.
    pub matched: Option<Matched>,
    /// For an ambiguous anchor: how often it occurs, and the first lines on which it does.
    pub rivals: Option<(usize, Vec<usize>)>,
    /// For a conflict: the closest text.
    pub nearest: Option<View>,
    /// The file is new.
    pub created: bool,
    /// What the new file could not take over from the old one.
    pub notes: Vec<&'static str>,
}

/// An edit that was not made and has no status.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The workspace is not a folder.
    #[error("the workspace is not a folder that exists")]
    NoWorkspace,
    /// The path, with links resolved, leaves the workspace.
    #[error("it lies outside the workspace")]
    Outside,
    /// The caller gave up before the file was replaced.
    #[error("the edit was cancelled, and the file is untouched")]
    Cancelled,
}

impl Outcome {
    pub(super) fn new(status: Status) -> Self {
        Self {
            status,
            path: PathBuf::new(),
            reason: None,
            sha256: None,
            encoding: None,
            matched: None,
            rivals: None,
            nearest: None,
            created: false,
            notes: Vec::new(),
        }
    }

    pub(super) fn because(status: Status, reason: impl Display) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::new(status) }
    }

    pub(super) fn refused(refusal: Refusal, max_bytes: usize) -> Self {
        match refusal {
            Refusal::EmptyAnchor => Self::because(Status::Conflict, "the text to replace is empty"),
            Refusal::Conflict(nearest) => {
                Self { nearest, ..Self::because(Status::Conflict, "the text to replace does not occur") }
            }
            Refusal::Ambiguous { count, lines } => Self {
                rivals: Some((count, lines)),
                ..Self::because(Status::Ambiguous, format_args!("the text to replace occurs {count} times"))
            },
            Refusal::Unreadable(reason) => Self::because(Status::ReadFailure, reason),
            Refusal::Unencodable { character, encoding } => Self::because(
                Status::WriteFailure,
                format_args!("its encoding, {}, cannot hold U+{:04X}", encoding.name(), u32::from(character)),
            ),
            Refusal::UnknownEncoding => Self::because(
                Status::WriteFailure,
                "it is not UTF-8 and is too short to tell its encoding; \
                 include some of its non-ASCII text in the text to replace",
            ),
            Refusal::TooLarge => Self::because(Status::TooLarge, format_args!("it would exceed {max_bytes} bytes")),
        }
    }
}

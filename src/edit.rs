//! Edits of files in a workspace.

use std::path::Path;

use ddr_workspace::edit::{self, Change, Edit, Error, Outcome, Status};
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;

use crate::error::coded;
use crate::task::{CancelToken, Job};

/// One change to one file.
#[napi(object, object_to_js = false)]
pub struct EditRequest {
    /// The folder that the file must be in.
    pub workspace: String,
    /// Absolute.
    pub path: String,
    /// The text to replace. Without it, `text` is the whole file.
    pub anchor: Option<String>,
    /// The new text.
    pub text: String,
    /// Whether the anchor may occur more than once.
    pub replace_all: bool,
    /// In lower-case hex.
    pub expected_sha256: Option<String>,
    /// Whether the file may be outside the workspace.
    pub allow_outside: bool,
    /// The largest file, before and after.
    pub max_bytes: u32,
}

/// What became of an edit. `lib/workspace/types.ts` describes the fields.
#[napi(object, object_from_js = false)]
#[expect(missing_docs, reason = "the public type describes them")]
pub struct EditOutcome {
    pub status: &'static str,
    pub path: String,
    pub reason: Option<String>,
    pub sha256: Option<String>,
    pub encoding: Option<&'static str>,
    pub line: Option<u32>,
    pub tolerant: Option<bool>,
    pub match_count: Option<u32>,
    pub match_lines: Option<Vec<u32>>,
    pub current_span: Option<String>,
    pub current_span_line: Option<u32>,
    pub created: Option<bool>,
    pub notes: Vec<&'static str>,
}

impl From<Outcome> for EditOutcome {
    fn from(outcome: Outcome) -> Self {
        let Outcome { status, path, reason, sha256, encoding, matched, rivals, nearest, created, notes } = outcome;
        let small = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        Self {
            status: match status {
                Status::Applied => "applied",
                Status::Conflict => "conflict",
                Status::Ambiguous => "ambiguous",
                Status::Stale => "stale",
                Status::Unchanged => "unchanged",
                Status::Missing => "missing",
                Status::ReadFailure => "read_failure",
                Status::TooLarge => "too_large",
                Status::WriteFailure => "write_failure",
                Status::VerifyFailure => "verify_failure",
                Status::CommitUncertain => "commit_uncertain",
            },
            path: path.to_string_lossy().into_owned(),
            reason,
            sha256,
            encoding,
            line: matched.map(|matched| small(matched.line)),
            tolerant: matched.map(|matched| matched.tolerant),
            match_count: matched.map(|matched| matched.count).or(rivals.as_ref().map(|rivals| rivals.0)).map(small),
            match_lines: rivals.map(|(_, lines)| lines.into_iter().map(small).collect()),
            current_span_line: nearest.as_ref().map(|view| small(view.line)),
            current_span: nearest.map(|view| view.text),
            created: created.then_some(true),
            notes,
        }
    }
}

/// Makes an edit. It rejects only if the edit is not allowed or is cancelled; the file is then untouched.
#[napi(catch_unwind, ts_return_type = "Promise<EditOutcome>")]
#[must_use]
pub fn apply_edit(request: EditRequest, token: &CancelToken) -> AsyncTask<Job<EditOutcome>> {
    Job::spawn(token, move |cancel| {
        let EditRequest { workspace, path, anchor, text, replace_all: all, .. } = &request;
        let edit = Edit {
            workspace: Path::new(workspace),
            path: Path::new(path),
            change: anchor.as_ref().map_or(Change::Content(text), |old| Change::Replace { old, new: text, all: *all }),
            expected_sha256: request.expected_sha256.as_deref(),
            allow_outside: request.allow_outside,
            max_bytes: request.max_bytes as usize,
        };
        edit::apply(&edit, || cancel.check().is_err()).map(EditOutcome::from).map_err(|error| match error {
            Error::NoWorkspace => coded("NO_WORKSPACE", format_args!("Cannot edit {path:?}: {error}")),
            Error::Outside => coded("OUTSIDE_WORKSPACE", format_args!("Cannot edit {path:?}: {error}")),
            Error::Cancelled => coded("ABORTED", error),
        })
    })
}

//! Session logs.

#![expect(clippy::cast_precision_loss, reason = "the reader takes only counts that a double holds exactly")]

use std::fs::File;

use ddr_core::Cancel;
use ddr_session::{Call, CallKind, Compaction, CompactionKind, Error, Input, Keep, Scan, ToolResult};
use napi::Result;
use napi::bindgen_prelude::{AsyncTask, Buffer, Float64Array};
use napi_derive::napi;

use crate::error::coded;
use crate::task::{CancelToken, Job};

/// A plain log that is not UTF-8 is decoded in memory, up to this size.
const MAX_RECODED_BYTES: u64 = 256 << 20;
const COLUMNS: usize = 11;

/// Which lines of a log are handed back.
#[napi(string_enum = "lowercase")]
pub enum SessionLines {
    /// None.
    Nothing,
    /// All but streamed chunks.
    Conversation,
    /// All.
    Everything,
}

/// A compaction.
#[napi(object, object_from_js = false, use_nullable = true)]
#[expect(missing_docs, reason = "lib/session/cost-types.ts documents the fields")]
pub struct NativeCompaction {
    pub seq: f64,
    pub turn: f64,
    #[napi(ts_type = "'summary' | 'prune' | 'failed'")]
    pub kind: &'static str,
    pub replaced_tokens: Option<f64>,
    pub summary_tokens: Option<f64>,
    pub max_tokens: Option<f64>,
    pub error: Option<String>,
}

/// A tool result, and how often it was sent.
#[napi(object, object_from_js = false)]
#[expect(missing_docs, reason = "lib/session/cost-types.ts documents the fields")]
pub struct NativeToolResult {
    pub seq: f64,
    pub call_id: String,
    pub name: String,
    pub bytes: f64,
    pub sends: f64,
    pub sent_bytes: f64,
}

/// What a log holds.
#[napi(object, object_from_js = false, use_nullable = true)]
pub struct SessionScan {
    /// The first line.
    pub header: String,
    /// The other lines, in runs.
    pub text: Vec<Buffer>,
    /// Whether an unfinished end was left out.
    pub torn: bool,
    /// The number of events copied from a parent.
    pub inherited: f64,
    /// Eleven numbers for each model call, which `lib/session/scan.ts` names.
    pub calls: Float64Array,
    /// The provider and model of each route.
    pub routes: Vec<Vec<String>>,
    /// The session's own compactions.
    pub compactions: Vec<NativeCompaction>,
    /// The heaviest tool results.
    pub results: Vec<NativeToolResult>,
    /// Requests whose usage is not recorded.
    pub side_calls: f64,
    /// The ids that the log gives to its subagents.
    pub subagents: Vec<String>,
    /// The number of tool calls that ran a subagent.
    pub delegations: f64,
    /// The last context window.
    pub context_window: Option<f64>,
    /// The last title.
    pub title: Option<String>,
}

fn number(count: u64) -> f64 {
    count as f64
}

fn columns(call: &Call) -> [f64; COLUMNS] {
    let kind = match call.kind {
        CallKind::Answer => 0,
        CallKind::Attempt => 1,
        CallKind::Summary => 2,
    };
    let ddr_session::Usage { input, output, cache_read, cache_write, reasoning } = call.usage.unwrap_or_default();
    let ((turn, step), route, metered) = (call.step, call.route as u64, u64::from(call.usage.is_some()));
    [call.seq, kind, turn, step, route, metered, input, output, cache_read, cache_write, reasoning].map(number)
}

impl From<Compaction> for NativeCompaction {
    fn from(compaction: Compaction) -> Self {
        let (kind, written, cap, error) = match compaction.kind {
            CompactionKind::Summary { written, cap } => ("summary", written, cap, None),
            CompactionKind::Prune => ("prune", None, None, None),
            CompactionKind::Failed(error) => ("failed", None, None, Some(error)),
        };
        let [replaced_tokens, summary_tokens, max_tokens] = [compaction.replaced, written, cap].map(|n| n.map(number));
        let [seq, turn] = [compaction.seq, compaction.turn].map(number);
        Self { seq, turn, kind, replaced_tokens, summary_tokens, max_tokens, error }
    }
}

impl From<ToolResult> for NativeToolResult {
    fn from(result: ToolResult) -> Self {
        let [seq, bytes, sends, sent_bytes] = [result.seq, result.bytes, result.sends, result.sent_bytes].map(number);
        Self { seq, call_id: result.call_id, name: result.name, bytes, sends, sent_bytes }
    }
}

impl From<Scan> for SessionScan {
    fn from(Scan { header, text, torn, ledger }: Scan) -> Self {
        let mut calls = Vec::with_capacity(ledger.calls.count() as usize * COLUMNS);
        calls.extend(ledger.calls.items().flat_map(columns));
        Self {
            header,
            text: text.into_iter().map(Buffer::from).collect(),
            torn,
            inherited: number(ledger.inherited),
            calls: Float64Array::new(calls),
            routes: ledger.routes.into_iter().map(|route| vec![route.provider, route.model]).collect(),
            compactions: ledger.compactions.into_iter().map(Into::into).collect(),
            results: ledger.results.into_iter().map(Into::into).collect(),
            side_calls: ledger.side_calls as f64,
            subagents: ledger.subagents,
            delegations: ledger.delegations as f64,
            context_window: ledger.context_window.map(number),
            title: ledger.title,
        }
    }
}

/// Runs `read` on a file, or on its text as UTF-8 if it was saved otherwise.
fn with_log<T>(path: &str, read: impl Fn(&dyn Input) -> std::result::Result<T, Error>) -> Result<T> {
    let attempt = || {
        let file = File::open(path)?;
        match read(&file) {
            Err(Error::Encoding) if file.size()? <= MAX_RECODED_BYTES => {
                read(&ddr_sources::decode(&std::fs::read(path)?, None).ok_or(Error::NotALog)?.text.into_bytes())
            }
            result => result,
        }
    };
    attempt().map_err(|error| {
        let code = match &error {
            Error::Io(error) if error.kind() == std::io::ErrorKind::NotFound => "FILE_NOT_FOUND",
            Error::Io(_) => "FILE_UNREADABLE",
            Error::NotALog | Error::Encoding => "SESSION_FOREIGN",
            Error::NoHeader | Error::Frame { .. } | Error::Line(_) => "SESSION_DAMAGED",
            Error::TooNew(_) => "SESSION_TOO_NEW",
            Error::TooLarge(_) => "INPUT_TOO_LARGE",
            Error::Cancelled(_) => "ABORTED",
        };
        coded(code, error)
    })
}

/// The header of a log, as JSON.
#[napi(catch_unwind, ts_return_type = "Promise<string>")]
#[must_use]
pub fn read_session_header(path: String, token: &CancelToken) -> AsyncTask<Job<String>> {
    Job::spawn(token, move |cancel: &Cancel| with_log(&path, |log| ddr_session::read_header(log, cancel)))
}

/// Reads a log once, counting its cost and keeping the lines that are asked for.
#[napi(catch_unwind, ts_return_type = "Promise<SessionScan>")]
#[must_use]
pub fn scan_session(path: String, lines: SessionLines, token: &CancelToken) -> AsyncTask<Job<SessionScan>> {
    let keep = match lines {
        SessionLines::Nothing => Keep::Nothing,
        SessionLines::Conversation => Keep::Conversation,
        SessionLines::Everything => Keep::Everything,
    };
    Job::spawn(token, move |cancel| with_log(&path, |log| ddr_session::scan(log, keep, cancel)).map(Into::into))
}

//! Fetching a stranger's URL: http(s) only, public addresses only, and within caps on time and size.

mod address;
mod body;
mod client;
mod cookies;
mod dns;
mod failure;
mod gate;
mod guard;
mod proxy;
mod retry;
mod runtime;
mod tls;
mod visit;

use std::time::Duration;

pub use dns::Hosts;
pub use failure::{Failure, FailureKind};
pub use guard::Guard;
pub use proxy::Proxies;
pub use runtime::{Abort, Interrupted, start};

/// One request, with all that governs it.
#[derive(Debug, Clone)]
pub struct Request {
    /// The URL as it was written.
    pub url: String,
    /// The `User-Agent` header.
    pub user_agent: String,
    /// The `Accept` header.
    pub accept: String,
    /// The `Range` header, which goes to every URL of a chain of redirects. With it, a part of a body is an answer.
    pub range: Option<String>,
    /// What a call of a service adds. Without it the request is a plain GET.
    pub call: Call,
    /// Makes the request conditional.
    pub validators: Validators,
    /// Which addresses may be reached.
    pub guard: Guard,
    /// Answers that stand in for DNS.
    pub hosts: Hosts,
    /// Which proxy serves which URL.
    pub proxies: Proxies,
    /// Certificate authorities to trust beside the system's, as PEM.
    pub extra_roots: String,
    /// The caps.
    pub limits: Limits,
}

/// The parts of a request that are meant for one origin. A request that has any follows no redirect to another.
#[derive(Clone, Default)]
pub struct Call {
    /// More headers, such as a key.
    pub headers: Vec<(String, String)>,
    /// JSON to POST.
    pub json: Option<String>,
}

impl std::fmt::Debug for Call {
    /// Shows no field, since they hold keys.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Call").finish_non_exhaustive()
    }
}

/// What an earlier response said of its version.
#[derive(Debug, Clone, Default)]
pub struct Validators {
    /// Its `ETag`.
    pub etag: Option<String>,
    /// Its `Last-Modified`.
    pub last_modified: Option<String>,
    /// Its URL. If this is set, no other URL of a chain of redirects is asked conditionally.
    pub url: Option<String>,
}

/// The caps on one fetch.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// For all redirects and retries together. Waiting for a turn at a host does not count.
    pub time: Duration,
    /// Redirects that are followed.
    pub redirects: usize,
    /// Further attempts after a passing fault.
    pub retries: u32,
    /// The body as it is sent.
    pub bytes: usize,
    /// The body after decompression.
    pub decompressed_bytes: usize,
    /// Requests under way to one host, in the whole process.
    pub per_host: usize,
    /// The least time between the starts of two requests to one host.
    pub interval: Duration,
}

/// How a fetch ended.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The last URL that was asked for, without credentials.
    pub url: String,
    /// The URLs that redirected, in order.
    pub redirects: Vec<String>,
    /// The status of the answer to the last request.
    pub status: Option<u16>,
    /// The headers of that answer that callers use, by lower-case name.
    pub headers: Vec<(&'static str, String)>,
    /// The whole body, decompressed. With a failure it is empty, or the error page of [`FailureKind::Status`].
    pub body: Vec<u8>,
    /// Why there is nothing to rely on.
    pub failure: Option<Failure>,
}

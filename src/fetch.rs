//! The guarded fetcher.

use std::collections::HashMap;
use std::time::Duration;

use ddr_sources::fetch::{
    self, Abort, Call, FailureKind, Guard, Interrupted, Limits, Outcome, Proxies, Request, Validators,
};
use napi::bindgen_prelude::{Object, Uint8Array};
use napi::{Env, Result};
use napi_derive::napi;

use crate::error::coded;

/// A request with every setting filled in.
#[napi(object, object_to_js = false)]
#[expect(missing_docs, reason = "each field is the one of that name in `ddr_sources::fetch`")]
pub struct FetchRequest {
    pub url: String,
    pub user_agent: String,
    pub accept: String,
    pub range: Option<String>,
    pub headers: Option<HashMap<String, String>>,
    pub json: Option<String>,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    pub validators_url: Option<String>,
    pub allow_hosts: Vec<String>,
    pub allow_fake_ip: bool,
    pub hosts: HashMap<String, Vec<String>>,
    pub http_proxy: Option<String>,
    pub https_proxy: Option<String>,
    pub no_proxy: Vec<String>,
    pub system_proxy: bool,
    pub extra_roots: String,
    pub timeout_ms: u32,
    pub max_redirects: u32,
    pub retries: u32,
    pub max_bytes: u32,
    pub max_decompressed_bytes: u32,
    pub max_per_host: u32,
    pub interval_ms: u32,
}

impl From<FetchRequest> for Request {
    fn from(given: FetchRequest) -> Self {
        let addresses = |written: Vec<String>| written.iter().filter_map(|address| address.parse().ok()).collect();
        Self {
            url: given.url,
            user_agent: given.user_agent,
            accept: given.accept,
            range: given.range,
            call: Call { headers: given.headers.into_iter().flatten().collect(), json: given.json },
            validators: Validators { etag: given.etag, last_modified: given.last_modified, url: given.validators_url },
            guard: Guard { allow_hosts: given.allow_hosts, allow_fake_ip: given.allow_fake_ip },
            hosts: given.hosts.into_iter().map(|(name, written)| (name, addresses(written))).collect(),
            proxies: Proxies {
                http: given.http_proxy,
                https: given.https_proxy,
                bypass: given.no_proxy,
                system: given.system_proxy,
            },
            extra_roots: given.extra_roots,
            limits: Limits {
                time: Duration::from_millis(given.timeout_ms.into()),
                redirects: given.max_redirects as usize,
                retries: given.retries,
                bytes: given.max_bytes as usize,
                decompressed_bytes: given.max_decompressed_bytes as usize,
                per_host: given.max_per_host as usize,
                interval: Duration::from_millis(given.interval_ms.into()),
            },
        }
    }
}

/// How a fetch ended.
#[napi(object, object_from_js = false)]
pub struct FetchOutcome {
    /// The last URL that was asked for.
    pub url: String,
    /// The URLs that redirected.
    pub redirects: Vec<String>,
    /// The status of the last answer.
    pub status: Option<u16>,
    /// By lower-case name.
    pub headers: HashMap<String, String>,
    /// The body, or the error page.
    pub body: Uint8Array,
    /// The code of the failure.
    pub code: Option<&'static str>,
    /// The failure in words.
    pub reason: String,
}

impl From<Outcome> for FetchOutcome {
    fn from(mut outcome: Outcome) -> Self {
        outcome.body.shrink_to_fit();
        Self {
            url: outcome.url,
            redirects: outcome.redirects,
            status: outcome.status,
            headers: outcome.headers.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
            body: outcome.body.into(),
            code: outcome.failure.as_ref().map(|failure| code(failure.kind)),
            reason: outcome.failure.map(|failure| failure.reason).unwrap_or_default(),
        }
    }
}

fn code(kind: FailureKind) -> &'static str {
    match kind {
        FailureKind::Connection => "CONNECTION",
        FailureKind::Damaged => "DAMAGED",
        FailureKind::Dns => "DNS",
        FailureKind::FakeIp => "FAKE_IP",
        FailureKind::InvalidUrl => "INVALID_URL",
        FailureKind::Proxy => "PROXY",
        FailureKind::RefusedAddress => "REFUSED_ADDRESS",
        FailureKind::Status => "HTTP_STATUS",
        FailureKind::Timeout => "TIMEOUT",
        FailureKind::Tls => "TLS",
        FailureKind::TooLarge => "INPUT_TOO_LARGE",
        FailureKind::TooManyRedirects => "TOO_MANY_REDIRECTS",
        FailureKind::Truncated => "TRUNCATED",
    }
}

/// One fetch. It waits on the network, so it takes no thread of Node's pool and is stopped without polling.
#[napi]
#[derive(Default)]
pub struct Fetch(Option<Abort>);

#[napi]
impl Fetch {
    /// A fetch that has not started.
    #[napi(constructor, catch_unwind)]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts it. Node stays alive until the promise settles, and no longer.
    ///
    /// # Errors
    /// If Node cannot make a promise.
    #[napi(catch_unwind, ts_return_type = "Promise<FetchOutcome>")]
    pub fn start<'env>(&mut self, env: &'env Env, request: FetchRequest) -> Result<Object<'env>> {
        let (deferred, promise) = env.create_deferred()?;
        self.0 = Some(fetch::start(request.into(), move |result| match result {
            Ok(outcome) => deferred.resolve(move |_| Ok(FetchOutcome::from(outcome))),
            Err(error @ Interrupted::Cancelled) => deferred.reject(coded("ABORTED", error)),
            Err(error) => deferred.reject(coded("INTERNAL", error)),
        }));
        Ok(promise)
    }

    /// Stops it.
    #[napi(catch_unwind)]
    pub fn abort(&self) {
        self.0.iter().for_each(Abort::abort);
    }
}

//! The store's evidence graph.

use ddr_sources::store::{Finding, Lookup};
use napi::bindgen_prelude::{AsyncTask, Either3};
use napi_derive::napi;

use crate::store::StoreHandle;
use crate::task::{CancelToken, Job};

/// A claim to keep.
#[napi(object, object_to_js = false)]
pub struct GraphInput {
    /// It takes the place of a claim with the same key.
    pub key: String,
    /// Its wording.
    pub claim: String,
    /// Other words by which it is found.
    pub context: String,
    /// The ids that it is linked to.
    pub nodes: Vec<String>,
    /// The positions of the texts that it cites.
    pub texts: Vec<u32>,
    /// Milliseconds since the epoch.
    pub expires_at: i64,
    /// All else, as JSON.
    pub fields: String,
}

/// A claim that was found.
#[napi(object, object_from_js = false)]
pub struct GraphHit {
    /// As they were kept.
    pub fields: String,
    /// Higher is better.
    pub score: f64,
}

impl From<GraphInput> for Finding {
    fn from(GraphInput { key, claim, context, nodes, texts, expires_at, fields }: GraphInput) -> Self {
        let texts = texts.into_iter().map(|at| at as usize).collect();
        Self { key, claim, context, nodes, texts, expires_at, fields }
    }
}

/// Keeps claims with the texts that they cite.
#[napi(catch_unwind, ts_return_type = "Promise<void>")]
#[must_use]
pub fn put_findings(
    store: &StoreHandle,
    findings: Vec<GraphInput>,
    texts: Vec<String>,
    now: i64,
    token: &CancelToken,
) -> AsyncTask<Job<()>> {
    let findings: Vec<Finding> = findings.into_iter().map(Into::into).collect();
    store.job(token, move |store, cancel| store.put_findings(&findings, texts, now, cancel))
}

/// The claims that expire after `fresh_at`: by words, by linked ids, or all of them after skipping a number.
#[napi(catch_unwind, ts_return_type = "Promise<GraphHit[]>")]
#[must_use]
pub fn find_findings(
    store: &StoreHandle,
    by: Either3<String, Vec<String>, u32>,
    fresh_at: i64,
    limit: u32,
    token: &CancelToken,
) -> AsyncTask<Job<Vec<GraphHit>>> {
    let by = match by {
        Either3::A(words) => Lookup::Words(words),
        Either3::B(nodes) => Lookup::Nodes(nodes),
        Either3::C(skip) => Lookup::All(skip),
    };
    store.job(token, move |store, cancel| {
        let found = store.findings(&by, fresh_at, limit, cancel)?;
        Ok(found.into_iter().map(|(fields, score)| GraphHit { fields, score }).collect())
    })
}

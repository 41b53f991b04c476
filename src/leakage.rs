//! Leakage between a training and a test set. `lib/leakage` runs one job at a time on a check.

use std::sync::{Arc, Mutex, PoisonError};

use ddr_core::Cancel;
use ddr_core::lineage::leakage::{Leak, LeakCheck, Overlap, Row};
use napi::bindgen_prelude::{AsyncTask, ToNapiValue, TypeName};
use napi_derive::napi;

use crate::error::coded;
use crate::task::{CancelToken, Job};

/// A row and where it stands.
#[napi(object)]
pub struct LeakRow {
    /// The number of its file.
    pub file: u32,
    /// Its line.
    pub line: u32,
    /// Its text.
    pub text: String,
}

/// A test row, and a training row that it is like.
#[napi(object, object_from_js = false)]
pub struct LeakPair {
    /// How they are alike.
    #[napi(ts_type = "'exact' | 'near' | 'contained'")]
    pub kind: &'static str,
    /// From 0 to 1.
    pub similarity: f64,
    /// The opening of the test row.
    pub test: LeakRow,
    /// The opening of the training row.
    pub train: LeakRow,
}

/// What a check found.
#[napi(object, object_from_js = false)]
pub struct LeakTally {
    /// Test rows that a training row equals.
    pub exact: u32,
    /// Those that one resembles.
    pub near: u32,
    /// Those that one contains.
    pub contained: u32,
    /// Those for which a near duplicate may have been missed.
    pub crowded: u32,
    /// The first few of each kind.
    pub examples: Vec<LeakPair>,
}

impl From<Leak> for LeakPair {
    fn from(Leak { overlap, similarity, test, train }: Leak) -> Self {
        let kind = match overlap {
            Overlap::Exact => "exact",
            Overlap::Near => "near",
            Overlap::Contained => "contained",
        };
        let [test, train] = [test, train].map(|Row { file, line, text }| LeakRow { file, line, text });
        Self { kind, similarity: similarity.into(), test, train }
    }
}

fn core_rows(rows: Vec<LeakRow>) -> impl Iterator<Item = Row> {
    rows.into_iter().map(|LeakRow { file, line, text }| Row { file, line, text })
}

/// A check under way.
#[napi]
pub struct LeakHandle(Arc<Mutex<LeakCheck>>);

impl LeakHandle {
    fn job<T: Send + ToNapiValue + TypeName + 'static>(
        &self,
        token: &CancelToken,
        work: impl FnOnce(&mut LeakCheck, &Cancel) -> napi::Result<T> + Send + 'static,
    ) -> AsyncTask<Job<T>> {
        let check = Arc::clone(&self.0);
        Job::spawn(token, move |cancel| work(&mut check.lock().unwrap_or_else(PoisonError::into_inner), cancel))
    }
}

#[napi]
#[expect(clippy::must_use_candidate, reason = "only JavaScript calls these")]
#[expect(clippy::cast_possible_truncation, reason = "a threshold need not be exact, and the words held are limited")]
impl LeakHandle {
    /// A check that holds no row yet.
    #[napi(constructor, catch_unwind)]
    pub fn new(threshold: f64) -> Self {
        Self(Arc::new(Mutex::new(LeakCheck::new(threshold as f32))))
    }

    /// Holds test rows, and gives the number of words that are held.
    #[napi(catch_unwind, ts_return_type = "Promise<number>")]
    pub fn hold(&self, rows: Vec<LeakRow>, token: &CancelToken) -> AsyncTask<Job<u32>> {
        self.job(token, move |check, _| Ok(core_rows(rows).fold(0, |_, row| check.hold(&row)) as u32))
    }

    /// Compares training rows with the test rows.
    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn compare(&self, rows: Vec<LeakRow>, token: &CancelToken) -> AsyncTask<Job<()>> {
        self.job(token, move |check, cancel| {
            core_rows(rows).try_for_each(|row| check.compare(&row, cancel)).map_err(|error| coded("ABORTED", error))
        })
    }

    /// Gives the result, and frees the rows.
    #[napi(catch_unwind, ts_return_type = "Promise<LeakTally>")]
    pub fn finish(&self, examples: u32, token: &CancelToken) -> AsyncTask<Job<LeakTally>> {
        self.job(token, move |check, _| {
            let leaks = std::mem::take(check).finish(examples as usize);
            let ([exact, near, contained], crowded) = (leaks.counts, leaks.crowded);
            Ok(LeakTally {
                exact,
                near,
                contained,
                crowded,
                examples: leaks.examples.into_iter().map(Into::into).collect(),
            })
        })
    }
}

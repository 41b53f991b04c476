//! The store. `lib/store` runs one job at a time on a handle, so none waits for the lock here.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ddr_core::Cancel;
use ddr_sources::store::{self, Batch, Error, Store};
use napi::bindgen_prelude::{AsyncTask, ToNapiValue, TypeName};
use napi_derive::napi;

use crate::error::coded;
use crate::memory::release_freed;
use crate::task::{CancelToken, Job};

/// A document to keep.
#[napi(object, object_to_js = false)]
pub struct StoreInput {
    /// The caller's id.
    pub id: Option<String>,
    /// Its title.
    pub title: Option<String>,
    /// Its address.
    pub url: Option<String>,
    /// What is searched.
    pub text: String,
    /// Absent if it equals `text`.
    pub full_text: Option<String>,
}

/// What is kept of a source besides its texts.
#[napi(object)]
pub struct StoreFetch {
    /// Milliseconds since the epoch.
    pub fetched_at: i64,
    /// The `ETag` header.
    pub etag: Option<String>,
    /// The `Last-Modified` header.
    pub last_modified: Option<String>,
    /// The other fields, as JSON.
    pub fields: String,
}

/// A source as it was kept.
#[napi(object, object_from_js = false)]
pub struct StoreSource {
    /// The main text.
    pub text: String,
    /// Its hash.
    pub sha256: String,
    /// Absent if it equals `text`.
    pub full_text: Option<String>,
    /// The rest.
    pub fetch: StoreFetch,
}

/// A keyed value.
#[napi(object, object_from_js = false)]
pub struct StoreRecord {
    /// JSON.
    pub value: String,
    /// Milliseconds since the epoch.
    pub stored_at: i64,
}

/// A document that matches a query.
#[napi(object, object_from_js = false, use_nullable = true)]
pub struct StoreHit {
    /// The caller's id.
    pub doc_id: String,
    /// Higher is better.
    pub score: f64,
    /// As it was added.
    pub title: Option<String>,
    /// As it was added.
    pub url: Option<String>,
    /// The hash of the text.
    pub sha256: String,
    /// The sentences that match best.
    pub passage: String,
    /// Their UTF-16 offset.
    pub char_start: i64,
}

/// How many of each thing.
#[napi(object, object_from_js = false)]
pub struct StoreTally {
    /// Searchable documents.
    pub documents: u32,
    /// Fetched sources.
    pub sources: u32,
    /// Distinct texts.
    pub texts: u32,
    /// Keyed values.
    pub records: u32,
    /// Checked claims.
    pub claims: u32,
}

/// What a store holds.
#[napi(object, object_from_js = false)]
pub struct StoreSize {
    /// The version of its format.
    pub format_version: u32,
    /// Its size.
    pub bytes: i64,
    /// Its entries.
    pub counts: StoreTally,
}

/// What pruning did.
#[napi(object, object_from_js = false)]
pub struct StorePruned {
    /// What was removed, or would be.
    pub removed: StoreTally,
    /// The size before.
    pub bytes_before: i64,
    /// The size after.
    pub bytes_after: i64,
    /// Why the file could not be shrunk, to follow "the store".
    pub unshrunk: Option<String>,
}

impl From<StoreInput> for store::Document {
    fn from(StoreInput { id, title, url, text, full_text }: StoreInput) -> Self {
        Self { id, title, url, text, full_text }
    }
}

impl From<store::Counts> for StoreTally {
    fn from(store::Counts { documents, sources, texts, records, claims }: store::Counts) -> Self {
        Self { documents, sources, texts, records, claims }
    }
}

impl From<store::Source> for StoreSource {
    fn from(store::Source { text, sha256, full_text, fetch }: store::Source) -> Self {
        let store::Fetch { fetched_at, etag, last_modified, fields } = fetch;
        Self { text, sha256, full_text, fetch: StoreFetch { fetched_at, etag, last_modified, fields } }
    }
}

impl From<store::Hit> for StoreHit {
    fn from(store::Hit { doc_id, score, title, url, sha256, passage, char_start }: store::Hit) -> Self {
        Self { doc_id, score, title, url, sha256, passage, char_start: char_start.try_into().unwrap_or(i64::MAX) }
    }
}

/// A panic rolls its transaction back, so what the lock guards stays sound.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn fault(name: &str, error: &Error) -> napi::Error {
    coded(error.code(), format_args!("The store {name} {error}"))
}

/// Documents on their way into a store. They cross in pieces, so that copying them does not hold the event loop.
#[napi]
#[derive(Default)]
pub struct StoreBatch(Arc<Mutex<Batch>>);

#[napi]
impl StoreBatch {
    /// An empty batch.
    #[napi(constructor, catch_unwind)]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hashes and analyses some documents.
    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    #[must_use]
    pub fn push(&self, documents: Vec<StoreInput>, token: &CancelToken) -> AsyncTask<Job<()>> {
        let batch = Arc::clone(&self.0);
        Job::spawn(token, move |_| {
            for document in documents {
                lock(&batch).push(document.into());
            }
            Ok(())
        })
    }
}

/// An open store.
#[napi]
pub struct StoreHandle {
    name: String,
    store: Arc<Mutex<Option<Store>>>,
}

impl StoreHandle {
    pub(crate) fn job<T: Send + ToNapiValue + TypeName + 'static>(
        &self,
        token: &CancelToken,
        work: impl FnOnce(&mut Store, &Cancel) -> Result<T, Error> + Send + 'static,
    ) -> AsyncTask<Job<T>> {
        let (name, store) = (self.name.clone(), Arc::clone(&self.store));
        Job::spawn(token, move |cancel| match lock(&store).as_mut() {
            Some(store) => work(store, cancel).map_err(|error| fault(&name, &error)),
            None => Err(coded("STORE_CLOSED", format_args!("The store {name} is closed"))),
        })
    }
}

#[napi]
#[expect(clippy::must_use_candidate, reason = "only JavaScript calls these")]
impl StoreHandle {
    /// Opens an absolute path, or `:memory:`.
    ///
    /// # Errors
    /// If the file is refused or cannot be opened.
    #[napi(constructor, catch_unwind)]
    pub fn new(name: String) -> napi::Result<Self> {
        let store =
            Store::open((name != ":memory:").then(|| Path::new(&name))).map_err(|error| fault(&name, &error))?;
        Ok(Self { name, store: Arc::new(Mutex::new(Some(store))) })
    }

    /// Commits a batch, and gives the hash of each text.
    #[napi(catch_unwind, ts_return_type = "Promise<string[]>")]
    pub fn add(&self, batch: &StoreBatch, now: i64, token: &CancelToken) -> AsyncTask<Job<Vec<String>>> {
        let batch = std::mem::take(&mut *lock(&batch.0));
        self.job(token, move |store, cancel| store.add(batch, now, cancel))
    }

    /// The best documents for a query.
    #[napi(catch_unwind, ts_return_type = "Promise<StoreHit[]>")]
    pub fn search(&self, query: String, limit: u32, token: &CancelToken) -> AsyncTask<Job<Vec<StoreHit>>> {
        self.job(token, move |store, cancel| {
            Ok(store.search(&query, limit as usize, cancel)?.into_iter().map(Into::into).collect())
        })
    }

    /// The text with a hash.
    #[napi(catch_unwind, ts_return_type = "Promise<string | null>")]
    pub fn text(&self, sha256: String, token: &CancelToken) -> AsyncTask<Job<Option<String>>> {
        self.job(token, move |store, cancel| store.text(&sha256, cancel))
    }

    /// Keeps a source under the document's id, unless a later one is kept.
    #[napi(catch_unwind, ts_return_type = "Promise<boolean>")]
    pub fn put_source(
        &self,
        input: StoreInput,
        fetch: StoreFetch,
        now: i64,
        token: &CancelToken,
    ) -> AsyncTask<Job<bool>> {
        let StoreFetch { fetched_at, etag, last_modified, fields } = fetch;
        let fetch = store::Fetch { fetched_at, etag, last_modified, fields };
        self.job(token, move |store, cancel| store.put_source(input.into(), &fetch, now, cancel))
    }

    /// The source kept under an address.
    #[napi(catch_unwind, ts_return_type = "Promise<StoreSource | null>")]
    pub fn source(&self, address: String, token: &CancelToken) -> AsyncTask<Job<Option<StoreSource>>> {
        self.job(token, move |store, cancel| Ok(store.source(&address, cancel)?.map(Into::into)))
    }

    /// Keeps a value under a key.
    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn put_record(
        &self,
        kind: String,
        key: String,
        value: String,
        now: i64,
        token: &CancelToken,
    ) -> AsyncTask<Job<()>> {
        self.job(token, move |store, cancel| store.put_record(&kind, &key, &value, now, cancel))
    }

    /// The value under a key.
    #[napi(catch_unwind, ts_return_type = "Promise<StoreRecord | null>")]
    pub fn record(&self, kind: String, key: String, token: &CancelToken) -> AsyncTask<Job<Option<StoreRecord>>> {
        self.job(token, move |store, cancel| {
            Ok(store.record(&kind, &key, cancel)?.map(|(value, stored_at)| StoreRecord { value, stored_at }))
        })
    }

    /// What the store holds.
    #[napi(catch_unwind, ts_return_type = "Promise<StoreSize>")]
    pub fn stats(&self, token: &CancelToken) -> AsyncTask<Job<StoreSize>> {
        self.job(token, |store, cancel| {
            let (counts, bytes) = store.stats(cancel)?;
            Ok(StoreSize { format_version: store::FORMAT_VERSION, bytes: bytes.cast_signed(), counts: counts.into() })
        })
    }

    /// Removes what was last stored before the given times.
    #[napi(catch_unwind, ts_return_type = "Promise<StorePruned>")]
    pub fn prune(
        &self,
        before: i64,
        texts_before: i64,
        dry_run: bool,
        token: &CancelToken,
    ) -> AsyncTask<Job<StorePruned>> {
        self.job(token, move |store, cancel| {
            let pruned = store.prune(store::Prune { before, texts_before, dry_run }, cancel)?;
            Ok(StorePruned {
                removed: pruned.removed.into(),
                bytes_before: pruned.bytes_before.cast_signed(),
                bytes_after: pruned.bytes_after.cast_signed(),
                unshrunk: pruned.unshrunk.map(|error| error.to_string()),
            })
        })
    }

    /// Checks every page and text.
    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn verify(&self, token: &CancelToken) -> AsyncTask<Job<()>> {
        self.job(token, Store::verify)
    }

    /// Closes the file.
    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn close(&self, token: &CancelToken) -> AsyncTask<Job<()>> {
        let store = Arc::clone(&self.store);
        Job::spawn(token, move |_| {
            lock(&store).take();
            release_freed();
            Ok(())
        })
    }
}

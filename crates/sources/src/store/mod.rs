//! The store: texts by hash, fetched sources, keyed records, the evidence graph and a search, in one SQLite file
//! that processes may share.
//!
//! `docs/store.md` describes the format.

mod documents;
mod error;
mod fetched;
mod file;
mod format;
mod graph;
mod index;
mod passage;
mod prune;
mod query;
mod search;
mod terms;
mod texts;

pub use documents::{Batch, Document};
pub use error::Error;
pub use fetched::{Fetch, Source};
pub use file::Store;
pub use format::FORMAT_VERSION;
pub use graph::{Finding, Lookup};
pub use prune::{Counts, Prune, Pruned};
pub use search::Hit;

//! The store's size, and making it smaller.

use ddr_core::Cancel;
use rusqlite::Transaction;

use super::Store;
use super::error::{Error, Result};
use super::index::Changes;

/// Tries, each as long as SQLite's busy timeout, to empty the log while others read it.
const CHECKPOINT_TRIES: usize = 40;

/// Texts last stored before `?2` that nothing stored since `?1` refers to. A later format adds its tables here.
const UNUSED_TEXTS: &str = "SELECT text FROM text_times WHERE stored_at < ?2 AND text NOT IN (
    SELECT text FROM documents WHERE stored_at >= ?1 UNION ALL SELECT full_text FROM documents WHERE stored_at >= ?1
    UNION ALL
    SELECT text FROM sources WHERE stored_at >= ?1 UNION ALL SELECT full_text FROM sources WHERE stored_at >= ?1
    UNION ALL SELECT text FROM claim_texts JOIN claims ON id = claim WHERE stored_at >= ?1)";

/// How many of each thing.
#[derive(Debug, Clone, Copy)]
pub struct Counts {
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

/// What to remove. Times are milliseconds since the epoch.
#[derive(Debug, Clone, Copy)]
pub struct Prune {
    /// Documents, sources, records and claims last stored before this.
    pub before: i64,
    /// Texts last stored before this, unless something that stays refers to them.
    pub texts_before: i64,
    /// Only counts.
    pub dry_run: bool,
}

/// What pruning did.
#[derive(Debug)]
pub struct Pruned {
    /// What was removed, or would be.
    pub removed: Counts,
    /// The size before.
    pub bytes_before: u64,
    /// The size after.
    pub bytes_after: u64,
    /// Why the file could not be shrunk. The entries are removed all the same.
    pub unshrunk: Option<Error>,
}

fn count(file: &Transaction, table: &str, filter: &str, values: impl rusqlite::Params) -> Result<u32> {
    Ok(file.query_row(&format!("SELECT count(*) FROM {table} {filter}"), values, |row| row.get(0))?)
}

fn count_expired(file: &Transaction, Prune { before, texts_before, .. }: Prune) -> Result<Counts> {
    let old = |table| count(file, table, "WHERE stored_at < ?", [before]);
    let texts = count(file, &format!("({UNUSED_TEXTS})"), "", [before, texts_before])?;
    Ok(Counts {
        documents: old("documents")?,
        sources: old("sources")?,
        texts,
        records: old("records")?,
        claims: old("claims")?,
    })
}

fn remove_expired(file: &Transaction, prune: Prune, cancel: &Cancel) -> Result<Counts> {
    let removed = count_expired(file, prune)?;
    let mut index = Changes::default();
    let mut expired = file.prepare("DELETE FROM documents WHERE stored_at < ? RETURNING id, length")?;
    for document in expired.query_map([prune.before], |row| row.try_into())? {
        let (id, length) = document?;
        index.remove(id, length);
    }
    index.apply(file, cancel)?;
    file.execute("DELETE FROM sources WHERE stored_at < ?", [prune.before])?;
    file.execute("DELETE FROM records WHERE stored_at < ?", [prune.before])?;
    file.execute("DELETE FROM claims WHERE stored_at < ?", [prune.before])?;
    file.execute(&format!("DELETE FROM texts WHERE id IN ({UNUSED_TEXTS})"), [prune.before, prune.texts_before])?;
    // Until its segments are merged, the index still holds the terms of removed documents.
    file.execute("INSERT INTO terms (terms) VALUES ('optimize')", [])?;
    Ok(removed)
}

impl Store {
    /// What the store holds, and its size in bytes.
    ///
    /// # Errors
    /// Any [`Error`].
    pub fn stats(&mut self, cancel: &Cancel) -> Result<(Counts, u64)> {
        let counts = self.read(cancel, |file| {
            let all = |table| count(file, table, "", []);
            let (documents, sources) = (all("documents")?, all("sources")?);
            Ok(Counts { documents, sources, texts: all("texts")?, records: all("records")?, claims: all("claims")? })
        })?;
        Ok((counts, self.bytes()?))
    }

    /// Removes entries, then rewrites the file without the space that they took.
    ///
    /// # Errors
    /// Any [`Error`]; nothing is removed then.
    pub fn prune(&mut self, prune: Prune, cancel: &Cancel) -> Result<Pruned> {
        let bytes_before = self.bytes()?;
        let (removed, unshrunk) = if prune.dry_run {
            (self.read(cancel, |file| count_expired(file, prune))?, None)
        } else {
            self.check_pages(cancel)?;
            (self.write(cancel, |file| remove_expired(file, prune, cancel))?, self.shrink(cancel).err())
        };
        Ok(Pruned { removed, bytes_before, bytes_after: self.bytes()?, unshrunk })
    }

    fn shrink(&mut self, cancel: &Cancel) -> Result<()> {
        self.guarded(cancel, |connection| Ok(connection.execute_batch("VACUUM")?))?;
        for _ in 0..CHECKPOINT_TRIES {
            let blocked: bool = self.guarded(cancel, |connection| {
                Ok(connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?)
            })?;
            if !blocked {
                return Ok(());
            }
        }
        Err(Error::Busy)
    }
}

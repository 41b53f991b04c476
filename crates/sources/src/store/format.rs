//! The stored format: telling a store from other files, and bringing an older one up to date.

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::error::{Error, Result};

/// `DDRS`, in the file's header.
const APPLICATION_ID: i32 = 0x4444_5253;

/// Turns one format into the next.
type Step = fn(&Transaction) -> Result<()>;

/// The step at `n` starts from format `n`; an empty file has format 0.
const STEPS: [Step; 2] = [
    |file| Ok(file.execute_batch(include_str!("format-1.sql"))?),
    |file| Ok(file.execute_batch(include_str!("format-2.sql"))?),
];

/// The format that this release writes.
#[expect(clippy::cast_possible_truncation, reason = "there are few steps")]
pub const FORMAT_VERSION: u32 = STEPS.len() as u32;

/// The format of a file that this release can use. Only reads.
pub(super) fn version(file: &Transaction) -> Result<u32> {
    let pragma = |sql| file.prepare_cached(sql)?.query_row([], |row| row.get::<_, i32>(0));
    match (pragma("PRAGMA application_id")?, pragma("PRAGMA user_version")?.cast_unsigned()) {
        (APPLICATION_ID, 0) => Err(Error::Damaged("it has no format version".into())),
        (APPLICATION_ID, found) if found > FORMAT_VERSION => Err(Error::TooNew { found, known: FORMAT_VERSION }),
        (APPLICATION_ID, found) => Ok(found),
        (0, 0) if pragma("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
        _ => Err(Error::Foreign("it is another program's database")),
    }
}

/// Takes all missing steps, or none. Of several processes that try at once, one does the work.
pub(super) fn migrate(connection: &mut Connection) -> Result<()> {
    let file = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for step in &STEPS[version(&file)? as usize..] {
        step(&file)?;
    }
    file.pragma_update(None, "application_id", APPLICATION_ID)?;
    file.pragma_update(None, "user_version", FORMAT_VERSION)?;
    Ok(file.commit()?)
}

/// Fails if a table of the current format is missing.
pub(super) fn check_tables(file: &Transaction) -> Result<()> {
    file.prepare(
        "SELECT 1 FROM texts, text_times, documents, sources, records, terms, totals, claims, claim_texts, links",
    )?;
    Ok(())
}

/// Reads every page, and fails if the structure is broken.
pub(super) fn check_pages(file: &Transaction) -> Result<()> {
    // FTS5 checks against its cached list of segments, and only a query renews that after another process's write.
    if version(file)? > 0 {
        file.prepare_cached("SELECT 1 FROM terms WHERE terms MATCH 'a'")?.exists([])?;
    }
    let finding: String = file.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if finding == "ok" { Ok(()) } else { Err(Error::Damaged(finding.lines().last().unwrap_or_default().into())) }
}

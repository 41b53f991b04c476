//! Reading the session logs of DeepSeek Harness, and counting their tokens.
//!
//! A log is JSON Lines, either plain or in concatenated zstd frames. It is cut into pieces, threads turn each piece
//! into the few facts that bear on cost, and one ledger folds those in order. Nothing here writes to a log.

mod error;
mod fact;
mod frames;
mod header;
mod input;
mod json;
mod ledger;
mod lines;
mod piece;
mod pile;
mod scan;
mod surface;

pub use error::Error;
pub use fact::Usage;
pub use header::read_header;
pub use input::Input;
pub use ledger::{Call, CallKind, Compaction, CompactionKind, Ledger, Route};
pub use piece::Keep;
pub use pile::Pile;
pub use scan::{Scan, scan};
pub use surface::ToolResult;

/// The highest format that can be read.
pub const NEWEST_FORMAT: u64 = 4;
/// The longest line, in bytes.
pub const MAX_LINE_BYTES: usize = 64 << 20;
/// The most that one frame may hold once it is decompressed.
pub const MAX_FRAME_BYTES: u64 = 4 << 30;
/// Beyond [`MAX_LINE_BYTES`], how many times their own size the frames of a piece may hold.
pub const MAX_EXPANSION: u64 = 200;
/// The most events of one log that bear on its cost.
pub const MAX_FACTS: u64 = 5_000_000;

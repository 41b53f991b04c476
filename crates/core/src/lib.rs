//! Quote anchoring and source lineage. Pure: no I/O and no C.

pub mod anchor;
mod cancel;
mod hash;
pub mod lineage;
mod pool;

pub use cancel::{Cancel, Cancelled};
pub use hash::content_hash;
pub use pool::POOL;

//! Safe edits and durable jobs in a folder that other programs, trusted or not, change at the same time.

pub mod edit;
mod encoding;
pub mod job;
mod os;
mod output;
mod plan;

pub use os::Tree;
pub use output::OutputDecoder;

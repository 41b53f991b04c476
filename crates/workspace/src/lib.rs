//! Safe edits and durable jobs in a folder that other programs, trusted or not, change at the same time.

pub mod edit;
mod encoding;
mod os;
mod plan;

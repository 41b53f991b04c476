//! The Node addon: conversions and tasks over the workspace crates, and no algorithm.
//!
//! Every export is marked `catch_unwind`, and background work goes through [`task::Job`], so that no panic
//! reaches Node. Arguments are validated in TypeScript before they cross.

#![expect(clippy::needless_pass_by_value, reason = "napi hands arguments over by value")]

pub mod anchor;
pub mod docx;
pub mod edit;
mod error;
pub mod fetch;
pub mod graph;
pub mod html;
pub mod jobs;
pub mod leakage;
pub mod lineage;
mod memory;
pub mod nli;
pub mod pdf;
pub mod session;
pub mod sources;
pub mod store;
pub mod task;
pub mod text;

/// Lineage and page reading make many small allocations on several threads, where the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

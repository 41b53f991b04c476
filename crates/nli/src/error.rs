//! Why a model cannot be used.

use std::fmt::Display;

use ddr_core::Cancelled;

/// A fault in loading or running a model.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One of the model's files is missing, damaged or of another kind of model.
    #[error("{file}: {reason}")]
    File {
        /// Its name.
        file: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The caller stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn file(file: &'static str, reason: impl Display) -> Self {
        Self::File { file, reason: reason.to_string() }
    }
}

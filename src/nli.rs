//! The local entailment model.

use std::path::Path;
use std::sync::Arc;

use ddr_nli::{Error, Model};
use napi::Result;
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;

use crate::error::coded;
use crate::task::{CancelToken, Job};

// SAFETY: this is the declaration in mimalloc.h, and any thread may call it at any time.
unsafe extern "C" {
    /// Without it, mimalloc keeps freed memory until the addon next allocates much.
    safe fn mi_collect(force: bool);
}

fn fault(error: Error) -> napi::Error {
    coded(if matches!(error, Error::Cancelled(_)) { "ABORTED" } else { "MODEL_UNAVAILABLE" }, error)
}

/// A text, and a statement that may follow from it.
#[napi(object, object_to_js = false)]
pub struct NliPair {
    /// The text.
    pub premise: String,
    /// The statement.
    pub hypothesis: String,
}

/// A model in memory.
#[napi]
pub struct NliModel(Option<Arc<Model>>);

#[napi]
impl NliModel {
    /// The name of each logit.
    #[napi(catch_unwind)]
    #[must_use]
    pub fn labels(&self) -> Vec<String> {
        self.0.iter().flat_map(|model| model.labels()).cloned().collect()
    }

    /// The logits of each pair, or null for one that the model cannot read.
    #[napi(catch_unwind, ts_return_type = "Promise<(number[] | null)[]>")]
    #[must_use]
    pub fn classify(&self, pairs: Vec<NliPair>, token: &CancelToken) -> AsyncTask<Job<Vec<Option<Vec<f32>>>>> {
        let model = self.0.clone();
        Job::spawn(token, move |cancel| {
            let model = model.ok_or_else(|| coded("INTERNAL", "the model was used after it was freed"))?;
            let pairs: Vec<_> = pairs.iter().map(|pair| (pair.premise.as_str(), pair.hypothesis.as_str())).collect();
            model.classify(&pairs, cancel).map_err(fault)
        })
    }

    /// Closes the file, and hands the memory back to the system.
    #[napi(catch_unwind, ts_return_type = "Promise<void>")]
    pub fn free(&mut self) -> AsyncTask<Job<()>> {
        let model = self.0.take();
        Job::spawn(&CancelToken::new(), move |_| {
            drop(model);
            mi_collect(true);
            Ok(())
        })
    }
}

/// Reads the model in a folder.
#[napi(catch_unwind, ts_return_type = "Promise<NliModel>")]
#[must_use]
pub fn load_nli_model(folder: String, token: &CancelToken) -> AsyncTask<Job<NliModel>> {
    Job::spawn(token, move |cancel| -> Result<_> {
        Ok(NliModel(Some(Arc::new(Model::load(Path::new(&folder), cancel).map_err(fault)?))))
    })
}

//! Entailment with a DeBERTa-v3 classifier on the CPU.
//!
//! A model is a folder with `config.json`, `tokenizer.json` and `model.safetensors`. Pairs are laid end to end and
//! never padded, and a pair that is too long is refused, never cut.

mod attention;
mod charmap;
mod config;
mod error;
mod math;
mod network;
mod tokenizer;
mod weights;

use std::path::Path;

use ddr_core::{Cancel, POOL};
use rayon::prelude::*;

use config::Config;
pub use error::Error;
use network::Network;
use tokenizer::Tokenizer;
use weights::Weights;

/// Pairs share a pass through the network up to about this many tokens, so that each weight is fetched once for all.
const PASS_TOKENS: usize = 384;
/// No text that is longer fits a model, so it is not even tokenised.
const MAX_TEXT_BYTES: usize = 32 * 1024;

/// A loaded classifier.
pub struct Model {
    config: Config,
    tokenizer: Tokenizer,
    network: Network,
}

impl Model {
    /// Reads the model in `folder`.
    ///
    /// # Errors
    /// If a file is missing, damaged or of another kind of model, or the work is cancelled.
    pub fn load(folder: &Path, cancel: &Cancel) -> Result<Self, Error> {
        let config = Config::read(folder)?;
        let tokenizer = Tokenizer::read(folder)?;
        let network = Network::load(&config, Weights::open(folder)?, cancel)?;
        Ok(Self { config, tokenizer, network })
    }

    /// The name of each logit.
    #[must_use]
    pub fn labels(&self) -> &[String] {
        &self.config.labels
    }

    /// The logits of each pair of premise and hypothesis. A pair has none if it is too long for the model, or if the
    /// model's vocabulary cannot spell it.
    ///
    /// # Errors
    /// If the weights can no longer be read, or the work is cancelled.
    pub fn classify(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Option<Vec<f32>>>, Error> {
        let encoded: Vec<_> = pairs.iter().map(|&(premise, hypothesis)| self.encode(premise, hypothesis)).collect();
        let total: usize = encoded.iter().flatten().map(Vec::len).sum();
        let share = PASS_TOKENS.min(total / POOL.current_num_threads());
        let mut passes: Vec<Vec<&[u32]>> = Vec::new();
        for tokens in encoded.iter().flatten() {
            match passes.last_mut() {
                Some(pass) if pass.iter().map(|held| held.len()).sum::<usize>() < share => pass.push(tokens),
                _ => passes.push(vec![tokens]),
            }
        }
        let run = |pass: &Vec<&[u32]>| self.network.forward(pass, cancel);
        let logits: Vec<_> = POOL.install(|| passes.par_iter().map(run).collect::<Result<_, _>>())?;
        let mut logits = logits.into_iter().flatten();
        Ok(encoded.iter().map(|tokens| tokens.as_ref().and_then(|_| logits.next())).collect())
    }

    fn encode(&self, premise: &str, hypothesis: &str) -> Option<Vec<u32>> {
        if premise.len() + hypothesis.len() > MAX_TEXT_BYTES {
            return None;
        }
        self.tokenizer.pair(premise, hypothesis).filter(|tokens| tokens.len() <= self.config.max_tokens)
    }
}

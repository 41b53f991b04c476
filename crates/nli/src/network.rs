//! The encoder and its classifier.

use ddr_core::Cancel;

use crate::Error;
use crate::attention::{Attention, Projected};
use crate::config::Config;
use crate::math::{View, add, gelu, multiply, normalize};
use crate::weights::{Tensor, Weights};

struct Linear {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear {
    fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Error> {
        let weight = weights.read(&format!("{name}.weight"), &[outputs, inputs])?;
        Ok(Self { weight, bias: weights.read(&format!("{name}.bias"), &[outputs])? })
    }

    fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let (inputs, outputs) = (self.weight.len() / self.bias.len(), self.bias.len());
        let count = rows.len() / inputs;
        let mut out = vec![0.0; count * outputs];
        let weight = View::new(&self.weight, outputs, inputs, inputs).transposed();
        multiply(View::new(rows, count, inputs, inputs), weight, &mut out, outputs);
        out.chunks_exact_mut(outputs).for_each(|row| add(row, &self.bias));
        out
    }
}

struct Norm {
    gain: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    fn load(weights: &Weights, owner: &str, config: &Config) -> Result<Self, Error> {
        let read = |part| weights.read(&format!("{owner}.LayerNorm.{part}"), &[config.hidden]);
        Ok(Self { gain: read("weight")?, bias: read("bias")?, epsilon: config.epsilon })
    }

    fn apply(&self, mut rows: Vec<f32>) -> Vec<f32> {
        rows.chunks_exact_mut(self.gain.len()).for_each(|row| normalize(row, &self.gain, &self.bias, self.epsilon));
        rows
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    /// The embedded distances do not depend on the input, so they are projected once.
    distance_queries: Vec<f32>,
    distance_keys: Vec<f32>,
    merge: Linear,
    merge_norm: Norm,
    widen: Linear,
    narrow: Linear,
    narrow_norm: Norm,
}

impl Layer {
    fn load(weights: &Weights, name: &str, config: &Config, distances: &[f32]) -> Result<Self, Error> {
        let Config { hidden, inner, .. } = *config;
        let linear = |part, inputs, outputs| Linear::load(weights, &format!("{name}.{part}"), inputs, outputs);
        let query = linear("attention.self.query_proj", hidden, hidden)?;
        let key = linear("attention.self.key_proj", hidden, hidden)?;
        Ok(Self {
            distance_queries: query.apply(distances),
            distance_keys: key.apply(distances),
            query,
            key,
            value: linear("attention.self.value_proj", hidden, hidden)?,
            merge: linear("attention.output.dense", hidden, hidden)?,
            merge_norm: Norm::load(weights, &format!("{name}.attention.output"), config)?,
            widen: linear("intermediate.dense", hidden, inner)?,
            narrow: linear("output.dense", inner, hidden)?,
            narrow_norm: Norm::load(weights, &format!("{name}.output"), config)?,
        })
    }

    /// The next state of `asked`, which holds the first rows of each sequence in `state`. Each of `sizes` counts a
    /// sequence's values in `asked` and in `state`.
    fn apply(&self, attention: &Attention, asked: &[f32], state: &[f32], sizes: &[(usize, usize)]) -> Vec<f32> {
        let (queries, keys, values) = (self.query.apply(asked), self.key.apply(state), self.value.apply(state));
        let distances = Projected { queries: &self.distance_queries, keys: &self.distance_keys };
        let mut context = vec![0.0; asked.len()];
        let (mut own, mut all) = (0..0, 0..0);
        for &(own_size, size) in sizes {
            (own, all) = (own.end..own.end + own_size, all.end..all.end + size);
            let words = Projected { queries: &queries[own.clone()], keys: &keys[all.clone()] };
            attention.attend(words, distances, &values[all.clone()], &mut context[own.clone()]);
        }
        let mut merged = self.merge.apply(&context);
        add(&mut merged, asked);
        let merged = self.merge_norm.apply(merged);
        let mut wide = self.widen.apply(&merged);
        gelu(&mut wide);
        let mut next = self.narrow.apply(&wide);
        add(&mut next, &merged);
        self.narrow_norm.apply(next)
    }
}

pub struct Network {
    hidden: usize,
    weights: Weights,
    /// The word embeddings are most of the file and few are needed, so they stay on disk.
    words: Tensor,
    words_norm: Norm,
    attention: Attention,
    layers: Vec<Layer>,
    pooler: Linear,
    classifier: Linear,
}

impl Network {
    pub fn load(config: &Config, weights: Weights, cancel: &Cancel) -> Result<Self, Error> {
        const WORDS: &str = "deberta.embeddings.word_embeddings.weight";
        let hidden = config.hidden;
        let distances = weights.read("deberta.encoder.rel_embeddings.weight", &[2 * config.buckets, hidden])?;
        let distances = Norm::load(&weights, "deberta.encoder", config)?.apply(distances);
        let layer = |index| {
            cancel.check()?;
            Layer::load(&weights, &format!("deberta.encoder.layer.{index}"), config, &distances)
        };
        Ok(Self {
            hidden,
            words: weights.locate(WORDS, &[weights.rows(WORDS), hidden])?,
            words_norm: Norm::load(&weights, "deberta.embeddings", config)?,
            attention: Attention::new(config),
            layers: (0..config.layers).map(layer).collect::<Result<_, _>>()?,
            pooler: Linear::load(&weights, "pooler.dense", hidden, hidden)?,
            classifier: Linear::load(&weights, "classifier", hidden, config.labels.len())?,
            weights,
        })
    }

    /// The logits of each sequence.
    pub fn forward(&self, sequences: &[&[u32]], cancel: &Cancel) -> Result<Vec<Vec<f32>>, Error> {
        let hidden = self.hidden;
        let (mut state, mut starts) = (Vec::new(), Vec::new());
        for sequence in sequences {
            cancel.check()?;
            starts.push(state.len());
            for &token in *sequence {
                state.extend(self.weights.part(&self.words, token as usize * hidden, hidden)?);
            }
        }
        state = self.words_norm.apply(state);
        let mut sizes: Vec<_> = sequences.iter().map(|tokens| (tokens.len() * hidden, tokens.len() * hidden)).collect();
        for (index, layer) in self.layers.iter().enumerate() {
            cancel.check()?;
            state = if index + 1 < self.layers.len() {
                layer.apply(&self.attention, &state, &state, &sizes)
            } else {
                // The classifier reads each sequence's first token alone.
                let firsts: Vec<_> = starts.iter().flat_map(|&start| &state[start..start + hidden]).copied().collect();
                for size in &mut sizes {
                    size.0 = hidden;
                }
                layer.apply(&self.attention, &firsts, &state, &sizes)
            };
        }
        let mut pooled = self.pooler.apply(&state);
        gelu(&mut pooled);
        Ok(self.classifier.apply(&pooled).chunks_exact(self.classifier.bias.len()).map(<[f32]>::to_vec).collect())
    }
}

//! Disentangled attention (He and others, 2021): a score adds word to word, word to distance and distance to word.

use crate::config::Config;
use crate::math::{View, multiply, softmax};

/// What all layers share.
pub struct Attention {
    hidden: usize,
    head: usize,
    max_tokens: usize,
    /// For each distance from a key to a query, from `1 - max_tokens` on, its row among the embedded distances.
    rows: Vec<usize>,
}

/// Rows of the hidden size, as queries and as keys.
#[derive(Clone, Copy)]
pub struct Projected<'a> {
    pub queries: &'a [f32],
    pub keys: &'a [f32],
}

/// Near distances have a class each, and far ones share classes on a logarithmic scale.
#[expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "small positive numbers, in the precision that the model was trained with"
)]
fn bucket(distance: usize, config: &Config) -> usize {
    let near = config.buckets / 2;
    if distance <= near {
        return distance;
    }
    let scale = |far: usize| (far as f32 / near as f32).ln();
    near + (scale(distance) / scale(config.max_tokens - 1) * (near - 1) as f32).ceil() as usize
}

impl Attention {
    pub fn new(config: &Config) -> Self {
        let Config { hidden, heads, buckets, max_tokens, .. } = *config;
        let before = (1..max_tokens).rev().map(|distance| buckets.saturating_sub(bucket(distance, config)));
        let after = (0..max_tokens).map(|distance| (buckets + bucket(distance, config)).min(2 * buckets - 1));
        Self { hidden, head: hidden / heads, max_tokens, rows: before.chain(after).collect() }
    }

    /// Attends within one sequence. `out` has a row for each query; the queries are those of the first tokens.
    pub fn attend(&self, words: Projected, distances: Projected, values: &[f32], out: &mut [f32]) {
        let (asked, tokens) = (out.len() / self.hidden, values.len() / self.hidden);
        let rows = &self.rows[self.max_tokens - tokens..self.max_tokens + asked - 1];
        let first = rows[0];
        let span = rows[rows.len() - 1] + 1 - first;
        #[expect(clippy::cast_precision_loss, reason = "a head has a few dozen values")]
        let scale = 1.0 / (3.0 * self.head as f32).sqrt();
        let mut scores = vec![0.0; asked * tokens];
        let (mut by_query, mut by_key) = (vec![0.0; asked * span], vec![0.0; tokens * span]);
        for column in (0..self.hidden).step_by(self.head) {
            let head = |all, row, count| {
                let all: &[f32] = all;
                View::new(&all[row * self.hidden + column..], count, self.head, self.hidden)
            };
            let (queries, keys) = (head(words.queries, 0, asked), head(words.keys, 0, tokens));
            multiply(queries, keys.transposed(), &mut scores, tokens);
            multiply(queries, head(distances.keys, first, span).transposed(), &mut by_query, span);
            multiply(keys, head(distances.queries, first, span).transposed(), &mut by_key, span);
            for (query, (scores, own)) in scores.chunks_exact_mut(tokens).zip(by_query.chunks_exact(span)).enumerate() {
                let rows = rows[query..query + tokens].iter().rev();
                for ((score, theirs), row) in scores.iter_mut().zip(by_key.chunks_exact(span)).zip(rows) {
                    *score = (*score + own[row - first] + theirs[row - first]) * scale;
                }
                softmax(scores);
            }
            let weights = View::new(&scores, asked, tokens, tokens);
            multiply(weights, head(values, 0, tokens), &mut out[column..], self.hidden);
        }
    }
}

//! Finds the test rows that a training row resembles.
//!
//! A row is the set of its words and word pairs. Each weighs more the fewer test rows have it, so a template that all
//! rows share counts for next to nothing. A row that shares most of another's weight must share one of its heaviest
//! features, so only those are indexed. Where even these are common, runs of words stand in, and may miss a pair.

use std::ops::Range;

use ahash::AHashMap;

use crate::lineage::text::mix;
use crate::{Cancel, Cancelled};

/// A feature of more test rows than this is not indexed.
const CROWD: u32 = 32;
/// The words of a run.
const RUN: usize = 5;
/// A test row counts as contained in a longer row if it has this many features, and this share of it is there.
const CONTAINED_FEATURES: usize = 15;
const CONTAINED_SHARE: f32 = 0.9;

fn features(words: &[u32]) -> impl Iterator<Item = u64> {
    let pairs = words.windows(2).map(|pair| u64::from(pair[0] | 1) << 32 | u64::from(pair[1]));
    words.iter().map(|&word| u64::from(word)).chain(pairs)
}

fn runs(words: &[u32]) -> impl Iterator<Item = u64> {
    words.windows(RUN).map(|run| run.iter().fold(1, |hash, &word| mix(hash, word)))
}

fn distinct(words: &[u32]) -> Vec<u64> {
    let mut all: Vec<u64> = features(words).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// One of 128 bits for a feature. A row that lacks the bit lacks the feature.
fn bit_of(id: usize) -> u128 {
    1 << (id.wrapping_mul(0x9e37_79b9) >> 13 & 127)
}

struct Row {
    words: Range<u32>,
    features: Range<u32>,
    weight: f32,
    /// The bits of its heavier features, and how many of those a match may lack. Most candidates end here.
    bits: u128,
    spare: u32,
    /// The last training row that it was compared with; `u64::MAX` once it has a match.
    compared: u64,
}

fn slice<'a>(all: &'a [u32], range: &Range<u32>) -> &'a [u32] {
    &all[range.start as usize..range.end as usize]
}

#[expect(clippy::cast_possible_truncation, reason = "the caller limits the words of all rows")]
fn end_of<T>(all: &[T]) -> u32 {
    all.len() as u32
}

/// Rows by a key below a known bound.
#[derive(Default)]
struct Postings {
    rows: Vec<u32>,
    /// Where the rows of each key start, and after the last where they end.
    starts: Vec<u32>,
}

impl Postings {
    /// `entries` are keys with their rows.
    fn new(entries: &[(u32, u32)], keys: usize) -> Self {
        let (mut rows, mut starts) = (vec![0; entries.len()], vec![0; keys + 1]);
        for &(key, _) in entries {
            starts[key as usize] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        for &(key, row) in entries {
            starts[key as usize] -= 1;
            rows[starts[key as usize] as usize] = row;
        }
        Self { rows, starts }
    }

    /// None for a key that too many rows have.
    fn get(&self, key: usize) -> &[u32] {
        let rows = slice(&self.rows, &(self.starts[key]..self.starts[key + 1]));
        if rows.len() <= CROWD as usize { rows } else { &[] }
    }
}

/// The distinct test rows, numbered in the order in which they were added.
#[derive(Default)]
pub struct Index {
    rows: Vec<Row>,
    words: Vec<u32>,
    features: Vec<u32>,
    ids: AHashMap<u64, u32>,
    /// For each feature, the number of rows that have it.
    counts: Vec<u32>,
    weights: Vec<f32>,
    /// For each feature, whether the training row in hand has it.
    present: Vec<bool>,
    by_feature: Postings,
    run_ids: AHashMap<u64, u32>,
    by_run: Postings,
    threshold: f32,
    /// The number of the training row in hand.
    turn: u64,
    /// Rows that have too few rare features for the search to be exhaustive.
    pub crowded: u32,
}

impl Index {
    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn add(&mut self, words: &[u32]) {
        let (first_word, first_feature) = (end_of(&self.words), end_of(&self.features));
        self.words.extend_from_slice(words);
        for feature in distinct(words) {
            let id = *self.ids.entry(feature).or_insert_with(|| {
                self.counts.push(0);
                end_of(&self.counts) - 1
            });
            self.counts[id as usize] += 1;
            self.features.push(id);
        }
        let (words, features) = (first_word..end_of(&self.words), first_feature..end_of(&self.features));
        self.rows.push(Row { words, features, weight: 0.0, bits: 0, spare: 0, compared: 0 });
    }

    #[expect(clippy::cast_precision_loss, reason = "a weight need not be exact")]
    fn weight_of(&self, count: u32) -> f32 {
        ((self.rows.len() + 1) as f32 / count as f32).ln()
    }

    /// Ends the adding.
    pub fn seal(&mut self, threshold: f32, cancel: &Cancel) -> Result<(), Cancelled> {
        self.weights = self.counts.iter().map(|&count| self.weight_of(count)).collect();
        let (mut by_feature, mut by_run) = (Vec::new(), Vec::new());
        for (row, number) in self.rows.iter_mut().zip(0..) {
            cancel.check()?;
            let mut own = slice(&self.features, &row.features).to_vec();
            own.sort_unstable_by_key(|&id| (self.counts[id as usize], id));
            row.weight = own.iter().map(|&id| self.weights[id as usize]).sum();
            let needed = row.weight * threshold.min(CONTAINED_SHARE) * 0.999;
            let heavier = &own[..own.len() * 2 / 3];
            row.bits = heavier.iter().fold(0, |bits, &id| bits | bit_of(id as usize));
            let mut lost = 0.0;
            for &id in heavier.iter().rev() {
                lost += self.weights[id as usize];
                row.spare += u32::from(row.weight - lost >= needed);
            }
            let mut rest = row.weight;
            for id in own {
                if rest < needed {
                    break;
                }
                if self.counts[id as usize] > CROWD {
                    // Every other run is enough to find any longer one, and takes half the memory.
                    for run in runs(slice(&self.words, &row.words)).step_by(2) {
                        let new = end_of(&by_run);
                        by_run.push((*self.run_ids.entry(run).or_insert(new), number));
                    }
                    self.crowded += 1;
                    break;
                }
                by_feature.push((id, number));
                rest -= self.weights[id as usize];
            }
        }
        (self.words, self.threshold) = (Vec::new(), threshold);
        self.present = vec![false; self.counts.len()];
        self.by_feature = Postings::new(&by_feature, self.counts.len());
        self.by_run = Postings::new(&by_run, by_run.len());
        self.counts = Vec::new();
        Ok(())
    }

    /// Gives `found` each row without a match so far that a training row resembles, with the share of weight that they
    /// have in common, and whether that is only of the test row.
    pub fn compare(&mut self, words: &[u32], mut found: impl FnMut(u32, f32, bool)) {
        self.turn += 1;
        let all = distinct(words);
        let known: Vec<usize> = all.iter().filter_map(|feature| self.ids.get(feature)).map(|&id| id as usize).collect();
        #[expect(clippy::cast_precision_loss, reason = "a weight need not be exact")]
        let unknown = (all.len() - known.len()) as f32 * self.weight_of(1);
        let weight = unknown + known.iter().map(|&id| self.weights[id]).sum::<f32>();
        for &id in &known {
            self.present[id] = true;
        }
        let bits = known.iter().fold(0, |bits, &id| bits | bit_of(id));
        let by_feature = known.iter().flat_map(|&id| self.by_feature.get(id));
        let by_run = runs(words).filter_map(|run| self.run_ids.get(&run)).flat_map(|&id| self.by_run.get(id as usize));
        for &number in by_feature.chain(by_run) {
            let row = &mut self.rows[number as usize];
            if row.compared >= self.turn || (row.bits & !bits).count_ones() > row.spare {
                continue;
            }
            row.compared = self.turn;
            let own = slice(&self.features, &row.features);
            let common = own.iter().filter(|&&id| self.present[id as usize]);
            let shared: f32 = common.map(|&id| self.weights[id as usize]).sum();
            let (of_both, of_test) = (shared / row.weight.max(weight), shared / row.weight);
            let alike = of_both >= self.threshold * 0.9999;
            if alike || own.len() >= CONTAINED_FEATURES && of_test >= CONTAINED_SHARE {
                row.compared = u64::MAX;
                found(number, if alike { of_both } else { of_test }.min(1.0), !alike);
            }
        }
        for &id in &known {
            self.present[id] = false;
        }
    }

    /// Makes every row a candidate for every training row that shares a feature with it: the naive twin of the index.
    #[cfg(test)]
    pub fn index_everything(&mut self) {
        let own = |row: &Row| slice(&self.features, &row.features).to_vec();
        let all = self.rows.iter().zip(0..).flat_map(|(row, at)| own(row).into_iter().map(move |id| (id, at)));
        self.by_feature = Postings::new(&all.collect::<Vec<_>>(), self.weights.len());
        for row in &mut self.rows {
            row.bits = 0;
        }
    }
}

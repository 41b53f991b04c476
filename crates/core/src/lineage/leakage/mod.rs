//! Which rows of a test set also stand in a training set. The test rows are held, and the training rows stream past.

mod index;

use std::collections::hash_map::Entry;

use ahash::{AHashMap, RandomState};
use unicode_normalization::UnicodeNormalization;

use self::index::Index;
use super::text::hashes_of;
use crate::{Cancel, Cancelled};

/// The characters of a row that are kept to show it.
const SHOWN_CHARS: usize = 200;

/// How a test row stands in the training set, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    /// The same text, apart from spacing and Unicode form.
    Exact,
    /// Most of the two rows is the same.
    Near,
    /// Nearly all of the test row stands in a longer training row.
    Contained,
}

/// A row and where it stands.
#[derive(Debug, Clone)]
pub struct Row {
    /// The caller's number for its file.
    pub file: u32,
    /// Its line.
    pub line: u32,
    /// Its text; in a [`Leak`], the opening of it.
    pub text: String,
}

impl Row {
    fn shown(&self) -> Self {
        Self { text: self.text.chars().take(SHOWN_CHARS).collect(), ..*self }
    }
}

/// A test row, and a training row that it is like.
#[derive(Debug, Clone)]
pub struct Leak {
    /// How they are alike.
    pub overlap: Overlap,
    /// From 0 to 1.
    pub similarity: f32,
    /// The test row.
    pub test: Row,
    /// The training row.
    pub train: Row,
}

/// What a check found.
#[derive(Debug, Default)]
pub struct Leaks {
    /// The number of test rows for each [`Overlap`], in its order.
    pub counts: [u32; 3],
    /// The first few of each kind.
    pub examples: Vec<Leak>,
    /// Distinct test rows for which a near duplicate may have been missed.
    pub crowded: u32,
}

/// A distinct test row.
struct Held {
    row: Row,
    copies: u32,
    found: Option<Box<(Overlap, f32, Row)>>,
}

/// A check under way: first every test row is held, then every training row is compared.
#[derive(Default)]
pub struct LeakCheck {
    threshold: f32,
    held: Vec<Held>,
    by_text: AHashMap<u64, usize>,
    hasher: RandomState,
    index: Index,
    sealed: bool,
}

impl LeakCheck {
    /// `threshold` is the least similarity of a near duplicate.
    #[must_use]
    pub fn new(threshold: f32) -> Self {
        Self { threshold, ..Self::default() }
    }

    fn key(&self, text: &str) -> u64 {
        let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.hasher.hash_one(if spaced.is_ascii() { spaced } else { spaced.nfc().collect() })
    }

    /// Holds a test row, and gives the number of words that are held, which the caller must keep below 2^30.
    pub fn hold(&mut self, row: &Row) -> usize {
        let key = self.key(&row.text);
        match self.by_text.entry(key) {
            Entry::Occupied(known) => self.held[*known.get()].copies += 1,
            Entry::Vacant(new) => {
                new.insert(self.held.len());
                self.held.push(Held { row: row.shown(), copies: 1, found: None });
                self.index.add(&hashes_of(&row.text));
            }
        }
        self.index.words()
    }

    /// Compares a training row with every test row.
    ///
    /// # Errors
    /// [`Cancelled`] once `cancel` is raised. The check is then of no further use.
    pub fn compare(&mut self, row: &Row, cancel: &Cancel) -> Result<(), Cancelled> {
        cancel.check()?;
        if !std::mem::replace(&mut self.sealed, true) {
            self.index.seal(self.threshold, cancel)?;
        }
        let twin = self.by_text.get(&self.key(&row.text)).copied();
        let mut note = |at: usize, overlap, similarity| {
            let found = &mut self.held[at].found;
            if found.as_ref().is_none_or(|known| overlap < known.0) {
                *found = Some(Box::new((overlap, similarity, row.shown())));
            }
        };
        if let Some(at) = twin {
            note(at, Overlap::Exact, 1.0);
        }
        self.index.compare(&hashes_of(&row.text), |at, similarity, contained| {
            note(at as usize, if contained { Overlap::Contained } else { Overlap::Near }, similarity);
        });
        Ok(())
    }

    /// The result, with at most `examples` of each kind.
    #[must_use]
    pub fn finish(self, examples: usize) -> Leaks {
        let (mut leaks, mut shown) = (Leaks { crowded: self.index.crowded, ..Leaks::default() }, [0; 3]);
        for Held { row: test, copies, found } in self.held {
            let Some((overlap, similarity, train)) = found.map(|found| *found) else { continue };
            leaks.counts[overlap as usize] += copies;
            shown[overlap as usize] += 1;
            if shown[overlap as usize] <= examples {
                leaks.examples.push(Leak { overlap, similarity, test, train });
            }
        }
        leaks.examples.sort_by_key(|leak| leak.overlap);
        leaks
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn matches(test: &[Vec<u32>], train: &[Vec<u32>], naive: bool) -> Vec<(usize, u32)> {
        let (mut index, mut found) = (Index::default(), Vec::new());
        for words in test {
            index.add(words);
        }
        index.seal(0.6, &Cancel::default()).unwrap();
        if naive {
            index.index_everything();
        }
        for (at, words) in train.iter().enumerate() {
            index.compare(words, |row, _, _| found.push((at, row)));
        }
        found.sort_unstable();
        found
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), cases: 64, failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_heaviest_features_find_what_all_of_them_do(test in vec(vec(2..40_u32, 1..14), 1..25), cut in 0..14_usize) {
            let edited = test.iter().map(|row| [&row[..cut.min(row.len() - 1)], &[77], &row[row.len().min(cut + 1)..]].concat());
            let train: Vec<_> = edited.chain(test.iter().take(1).cloned()).collect();
            let expected = matches(&test, &train, true);
            prop_assert!(!expected.is_empty());
            prop_assert_eq!(matches(&test, &train, false), expected);
        }
    }
}

//! A list that grows without moving. A `Vec` of a long log's messages would hold several times their size at its peak.

use std::ops::{Index, IndexMut};

const RUN: usize = 1024;

/// A list in runs of a fixed length.
#[derive(Debug, PartialEq, Eq)]
pub struct Pile<T>(Vec<Vec<T>>);

impl<T> Default for Pile<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Pile<T> {
    /// The number of items, which [`crate::MAX_FACTS`] keeps small.
    #[must_use]
    pub fn count(&self) -> u32 {
        let count = self.0.last().map_or(0, |last| (self.0.len() - 1) * RUN + last.len());
        u32::try_from(count).unwrap_or(u32::MAX)
    }

    pub(crate) fn push(&mut self, item: T) {
        if self.0.last().is_none_or(|last| last.len() == RUN) {
            self.0.push(Vec::with_capacity(RUN));
        }
        let last = self.0.len() - 1;
        self.0[last].push(item);
    }

    /// Where the item with this key is, if the keys rise.
    pub(crate) fn search(&self, wanted: u64, key: impl Fn(&T) -> u64) -> Option<u32> {
        let run = self.0.partition_point(|run| key(&run[0]) <= wanted).checked_sub(1)?;
        u32::try_from(run * RUN + self.0[run].binary_search_by_key(&wanted, key).ok()?).ok()
    }

    /// The items, in order.
    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }
}

impl<T> Index<u32> for Pile<T> {
    type Output = T;

    fn index(&self, at: u32) -> &T {
        &self.0[at as usize / RUN][at as usize % RUN]
    }
}

impl<T> IndexMut<u32> for Pile<T> {
    fn index_mut(&mut self, at: u32) -> &mut T {
        &mut self.0[at as usize / RUN][at as usize % RUN]
    }
}

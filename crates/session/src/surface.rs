//! The model's context as messages enter and leave it, to tell how often each tool result was sent.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::fact::Placing;
use crate::pile::Pile;

/// A tool result, and what sending it cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ToolResult {
    /// Its position in the log.
    pub seq: u64,
    /// The call that it answers.
    pub call_id: String,
    /// The tool; empty if the call was never started.
    pub name: String,
    /// The size of its content as JSON.
    pub bytes: u64,
    /// The number of requests that held it, whole or pruned.
    pub sends: u64,
    /// Its size in each of those requests, added up.
    pub sent_bytes: u64,
}

/// One form of a result, and the requests during which it was in the context.
struct Stay {
    seq: u64,
    /// The tool's name, a line break and the call's id.
    label: Box<str>,
    bytes: u32,
    /// The stay of the result's first form, which may be this one.
    original: u32,
    from: u32,
    until: u32,
}

/// A place in the context. A replacement takes the place of the first message that it hides.
struct Place {
    /// The `seq` of the message that first had it, by which the places are in order.
    first: u64,
    /// The stay of the result that has it now, or [`NONE`].
    stay: u32,
    /// The next place that is not hidden; [`NONE`] once this one is.
    next: u32,
}

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub struct Surface {
    places: Pile<Place>,
    /// The place of each replacement, by its `seq`.
    replacements: HashMap<u64, u32>,
    stays: Pile<Stay>,
    /// The number of requests so far.
    pub requests: u32,
}

impl Surface {
    fn find(&self, seq: u64) -> Option<u32> {
        let appended = || self.places.search(seq, |place| place.first);
        self.replacements.get(&seq).copied().or_else(appended).filter(|&place| self.places[place].next != NONE)
    }

    /// Puts a message in the context. Gives the first stay of the result that it replaces.
    fn put(&mut self, seq: u64, placing: Placing, stay: u32) -> Option<u32> {
        if let Placing::Replace(start, end) = placing
            && let (Some(first), Some(last)) = (self.find(start), self.find(end))
            && first <= last
        {
            let (mut next, mut original) = (first, None);
            while next <= last {
                let place = &mut self.places[next];
                next = std::mem::replace(&mut place.next, NONE);
                if place.stay != NONE {
                    self.stays[place.stay].until = self.requests;
                    original = Some(self.stays[place.stay].original);
                }
            }
            self.places[first] = Place { stay, next, ..self.places[first] };
            self.replacements.insert(seq, first);
            return original;
        }
        self.places.push(Place { first: seq, stay, next: self.places.count() + 1 });
        None
    }

    pub fn add_message(&mut self, seq: u64, placing: Placing) {
        self.put(seq, placing, NONE);
    }

    /// Adds a result. One that replaces a result is its pruned form.
    pub fn add_result(&mut self, seq: u64, name: &str, call_id: &str, bytes: u64, placing: Placing) {
        let stay = self.stays.count();
        let original = self.put(seq, placing, stay).unwrap_or(stay);
        let (label, bytes) = ([name, call_id].join("\n").into(), u32::try_from(bytes).unwrap_or(u32::MAX));
        self.stays.push(Stay { seq, label, bytes, original, from: self.requests, until: u32::MAX });
    }

    /// The `limit` results that weighed most on the requests after the first `inherited`.
    pub fn heaviest(self, inherited: u32, limit: usize) -> Vec<ToolResult> {
        let (mut pruned, mut top) = (HashMap::new(), BinaryHeap::new());
        // Backwards, so that the later forms of a result are added up when its first is reached.
        for at in (0..self.stays.count()).rev() {
            let Stay { bytes, original, from, until, .. } = self.stays[at];
            let own = u64::from(until.min(self.requests).saturating_sub(from.max(inherited)));
            let (sends, sent_bytes): (u64, u64) = pruned.remove(&original).unwrap_or_default();
            let (sends, sent_bytes) = (sends + own, sent_bytes + own * u64::from(bytes));
            if original != at {
                pruned.insert(original, (sends, sent_bytes));
            } else if sends > 0 {
                top.push((Reverse(sent_bytes), at, sends));
            }
            if top.len() > limit {
                top.pop();
            }
        }
        let result = |(Reverse(sent_bytes), at, sends)| {
            let Stay { seq, ref label, bytes, .. } = self.stays[at];
            let (name, call_id) = label.split_once('\n').unwrap_or_default();
            ToolResult { seq, call_id: call_id.into(), name: name.into(), bytes: bytes.into(), sends, sent_bytes }
        };
        top.into_sorted_vec().into_iter().map(result).collect()
    }
}

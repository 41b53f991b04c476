//! The model's context as messages enter and leave it, to tell how often each tool result was sent.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::fact::Placing;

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
    result: usize,
    bytes: u64,
    requests: Range<u64>,
}

#[derive(Default)]
pub struct Surface {
    /// The `seq` and the stay of each message, by its place. A replacement takes the place of the first that it hides.
    messages: BTreeMap<u64, (u64, Option<usize>)>,
    places: HashMap<u64, u64>,
    next_place: u64,
    results: Vec<ToolResult>,
    stays: Vec<Stay>,
    /// The number of requests so far.
    pub requests: u64,
}

impl Surface {
    /// Makes room for a message. Gives its place, and the result that was there.
    fn clear(&mut self, placing: Placing) -> (u64, Option<usize>) {
        if let Placing::Replace(start, end) = placing
            && let (Some(&first), Some(&last)) = (self.places.get(&start), self.places.get(&end))
            && first <= last
        {
            let mut result = None;
            for (_, (seq, stay)) in self.messages.extract_if(first..=last, |_, _| true) {
                self.places.remove(&seq);
                if let Some(stay) = stay {
                    self.stays[stay].requests.end = self.requests;
                    result = Some(self.stays[stay].result);
                }
            }
            return (first, result);
        }
        self.next_place += 1;
        (self.next_place, None)
    }

    fn put(&mut self, place: u64, seq: u64, stay: Option<usize>) {
        self.messages.insert(place, (seq, stay));
        self.places.insert(seq, place);
    }

    pub fn add_message(&mut self, seq: u64, placing: Placing) {
        let (place, _) = self.clear(placing);
        self.put(place, seq, None);
    }

    /// Adds a result. One that replaces a result is its pruned form.
    pub fn add_result(&mut self, result: ToolResult, placing: Placing) {
        let ToolResult { seq, bytes, .. } = result;
        let (place, original) = self.clear(placing);
        let result = original.unwrap_or_else(|| {
            self.results.push(result);
            self.results.len() - 1
        });
        self.put(place, seq, Some(self.stays.len()));
        self.stays.push(Stay { result, bytes, requests: self.requests..u64::MAX });
    }

    /// The `limit` results that weighed most on the requests after the first `inherited`.
    pub fn heaviest(mut self, inherited: u64, limit: usize) -> Vec<ToolResult> {
        for Stay { result, bytes, requests } in self.stays {
            let sends = requests.end.min(self.requests).saturating_sub(requests.start.max(inherited));
            self.results[result].sends += sends;
            self.results[result].sent_bytes += sends * bytes;
        }
        self.results.retain(|result| result.sends > 0);
        self.results.sort_unstable_by_key(|result| (std::cmp::Reverse(result.sent_bytes), result.seq));
        self.results.truncate(limit);
        self.results
    }
}

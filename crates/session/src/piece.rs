//! What one thread makes of one piece of a log.

use std::mem::take;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use ddr_core::Cancel;

use crate::MAX_FACTS;
use crate::error::Error;
use crate::fact::{Fact, read_row};
use crate::input::Input;
use crate::lines::{read_piece, split};

/// A frame may be as long as its log, so its facts are handed on in parts of about this many.
const PART_FACTS: usize = 7000;

/// Which lines a scan hands back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// None, so that the log may have any size.
    Nothing,
    /// All but streamed chunks, which are left as empty lines. At most 512 MiB.
    Conversation,
    /// All. At most 256 MiB.
    Everything,
}

/// What some lines said.
#[derive(Default)]
pub struct Batch {
    pub lines: u64,
    pub rows: u64,
    /// Each with its `seq`, and its row in the batch.
    pub facts: Vec<(Option<u64>, u64, Fact)>,
    pub text: Vec<u8>,
    /// The first line that is no event. It is reported only if its frame's checksum holds.
    pub damaged: Option<u64>,
}

/// A piece, or a part of a long one. A piece may start and end inside a line.
#[derive(Default)]
pub struct Part {
    /// What stands before its first line break, if it has one.
    pub head: Option<Vec<u8>>,
    pub batch: Batch,
    pub tail: Vec<u8>,
    /// Whether more of the same piece follows.
    pub continues: bool,
}

/// What the threads of a scan share.
pub struct Reader<'a> {
    pub input: &'a dyn Input,
    pub compressed: bool,
    pub keep: Keep,
    pub cancel: &'a Cancel,
    pub kept: AtomicU64,
}

pub fn limit_facts(count: u64) -> Result<(), Error> {
    if count <= MAX_FACTS {
        return Ok(());
    }
    Err(Error::TooLarge(format!("the log has more than the limit of {MAX_FACTS} messages, calls and steps")))
}

impl Reader<'_> {
    pub fn add(&self, batch: &mut Batch, line: &[u8]) -> Result<(), Error> {
        let mut line = line.trim_ascii();
        if !self.compressed && encoding_rs::Encoding::utf8_valid_up_to(line) < line.len() {
            return Err(Error::Encoding);
        }
        if let Some(row) = read_row(line) {
            batch.facts.extend(row.fact.map(|fact| (row.seq, batch.rows, fact)));
            limit_facts(batch.facts.len() as u64)?;
            batch.rows += row.span;
            // Without a `seq` of their own, later events are placed by counting.
            if row.is_delta && self.keep == Keep::Conversation && memchr::memmem::find(line, b"\"seq").is_some() {
                line = &[];
            }
        } else if !line.is_empty() {
            batch.damaged.get_or_insert(batch.lines);
        }
        batch.lines += 1;
        let limit: u64 = match self.keep {
            Keep::Nothing => return Ok(()),
            Keep::Conversation => 512,
            Keep::Everything => 256,
        };
        if self.kept.fetch_add(line.len() as u64 + 1, Ordering::Relaxed) > limit << 20 {
            let advice = "Its cost can still be counted";
            return Err(Error::TooLarge(format!("the log holds more than the {limit} MiB that are loaded. {advice}")));
        }
        batch.text.extend_from_slice(line);
        batch.text.push(b'\n');
        Ok(())
    }

    /// Gives the last part of a piece. `send` takes the earlier ones, and says whether it wants more.
    pub fn read(&self, range: &Range<u64>, send: impl Fn(Part) -> bool) -> Result<Part, Error> {
        let (mut part, mut in_head) = (Part::default(), true);
        read_piece(self.input, range, self.compressed, self.cancel, &mut |text| {
            split(&mut part.tail, text, |line| {
                if !take(&mut in_head) {
                    return self.add(&mut part.batch, line);
                }
                part.head = Some(line.to_vec());
                Ok(())
            })?;
            if part.batch.facts.len() >= PART_FACTS && part.batch.damaged.is_none() {
                let (head, batch) = (part.head.take(), take(&mut part.batch));
                if !send(Part { head, batch, tail: Vec::new(), continues: true }) {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(part)
    }
}

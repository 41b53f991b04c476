//! One pass over a log: threads read its pieces, and their facts are booked in order.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

use ddr_core::Cancel;

use crate::MAX_FACTS;
use crate::error::Error;
use crate::fact::{Fact, read_row};
use crate::frames::layout;
use crate::header::parse_header;
use crate::input::Input;
use crate::json::Json;
use crate::ledger::{Book, Ledger};
use crate::lines::{extend_line, read_piece, split};

const MAX_THREADS: usize = 4;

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

/// What a log holds.
#[derive(Debug, PartialEq, Eq)]
pub struct Scan {
    /// The first line.
    pub header: String,
    /// The lines after it, in runs of whole lines.
    pub text: Vec<Vec<u8>>,
    /// Whether the log ends in a frame or line that was not finished, and is left out.
    pub torn: bool,
    /// What it cost.
    pub ledger: Ledger,
}

/// What some lines said.
#[derive(Default)]
struct Batch {
    lines: u64,
    rows: u64,
    /// Each with its `seq`, and its row in the batch.
    facts: Vec<(Option<u64>, u64, Fact)>,
    text: Vec<u8>,
    /// The first line that is no event. It is reported only if its frame's checksum holds.
    damaged: Option<u64>,
}

/// A piece may start and end inside a line.
#[derive(Default)]
struct Piece {
    /// What stands before its first line break, if it has one.
    head: Option<Vec<u8>>,
    batch: Batch,
    tail: Vec<u8>,
}

struct Reader<'a> {
    input: &'a dyn Input,
    compressed: bool,
    keep: Keep,
    cancel: &'a Cancel,
    kept: AtomicU64,
}

fn limit_facts(count: u64) -> Result<(), Error> {
    if count <= MAX_FACTS {
        return Ok(());
    }
    Err(Error::TooLarge(format!("the log has more than the limit of {MAX_FACTS} messages, calls and steps")))
}

impl Reader<'_> {
    fn add(&self, batch: &mut Batch, line: &[u8]) -> Result<(), Error> {
        let mut line = line.trim_ascii();
        if !self.compressed && std::str::from_utf8(line).is_err() {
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

    fn read(&self, range: &Range<u64>) -> Result<Piece, Error> {
        let mut piece = Piece::default();
        read_piece(self.input, range, self.compressed, self.cancel, &mut |text| {
            split(&mut piece.tail, text, |line| {
                if piece.head.is_some() {
                    return self.add(&mut piece.batch, line);
                }
                piece.head = Some(line.to_vec());
                Ok(())
            })?;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(piece)
    }
}

/// The batches so far.
#[derive(Default)]
struct Total {
    book: Book,
    text: Vec<Vec<u8>>,
    /// With the header.
    lines: u64,
    rows: u64,
    facts: u64,
    carry: Vec<u8>,
}

impl Total {
    fn add(&mut self, batch: Batch) -> Result<(), Error> {
        if let Some(line) = batch.damaged {
            return Err(Error::Line(self.lines + line + 1));
        }
        self.facts += batch.facts.len() as u64;
        limit_facts(self.facts)?;
        for (seq, row, fact) in batch.facts {
            self.book.add(seq.unwrap_or(self.rows + row), fact);
        }
        self.text.extend(Some(batch.text).filter(|text| !text.is_empty()));
        self.lines += batch.lines;
        self.rows += batch.rows;
        Ok(())
    }

    fn end_line(&mut self, reader: &Reader) -> Result<(), Error> {
        let line = std::mem::take(&mut self.carry);
        if self.lines == 0 {
            self.lines = 1;
            return Ok(());
        }
        let mut batch = Batch::default();
        reader.add(&mut batch, &line)?;
        self.add(batch)
    }

    fn join(&mut self, reader: &Reader, piece: Piece) -> Result<(), Error> {
        if let Some(head) = piece.head {
            extend_line(&mut self.carry, &head)?;
            self.end_line(reader)?;
            self.add(piece.batch)?;
        }
        extend_line(&mut self.carry, &piece.tail)
    }
}

/// Reads all that a log has committed.
///
/// # Errors
/// When the input is no log, is damaged before its end, or passes a limit.
pub fn scan(input: &dyn Input, keep: Keep, cancel: &Cancel) -> Result<Scan, Error> {
    let header = parse_header(input, cancel)?;
    let layout = layout(input, cancel)?;
    let reader = &Reader { input, compressed: layout.compressed, keep, cancel, kept: AtomicU64::new(0) };
    let pieces = &layout.pieces;
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS).min(pieces.len());
    let mut total = Total::default();
    thread::scope(|scope| {
        let lanes: Vec<_> = (0..threads)
            .map(|lane| {
                let (sender, receiver) = sync_channel(2);
                let own = pieces.iter().skip(lane).step_by(threads);
                scope.spawn(move || own.map(|range| reader.read(range)).try_for_each(|read| sender.send(read).ok()));
                receiver
            })
            .collect();
        // A lane closes early only if its thread panicked, which the scope then passes on.
        let mut in_order = lanes.iter().cycle().take(pieces.len()).map_while(|lane| lane.recv().ok());
        in_order.try_for_each(|piece| total.join(reader, piece?))
    })?;
    if let Some(fault) = layout.fault {
        return Err(fault);
    }
    // An editor may drop the last line break. A line that was cut short is never a whole object.
    let last = total.carry.trim_ascii();
    let whole = last.is_empty() || total.lines == 0 || (last.ends_with(b"}") && Json::new(last).length().is_some());
    if whole && !last.is_empty() {
        total.end_line(reader)?;
    }
    let ledger = total.book.close(header.seed, total.rows);
    Ok(Scan { header: header.json, text: total.text, torn: layout.torn || !whole, ledger })
}

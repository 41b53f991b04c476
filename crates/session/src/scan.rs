//! One pass over a log: threads read its pieces, and their facts are booked in order.

use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{Receiver, channel, sync_channel};
use std::{panic, thread};

use ddr_core::Cancel;

use crate::error::Error;
use crate::frames::{PIECE_BYTES, cut_frames, cut_plain, is_compressed};
use crate::header::parse_header;
use crate::input::{Input, Window};
use crate::json::Json;
use crate::ledger::{Book, Ledger};
use crate::lines::extend_line;
use crate::piece::{Batch, Keep, Part, Reader, limit_facts};

const MAX_THREADS: usize = 4;
/// How many parts a thread may be ahead of the book.
const PARTS_AHEAD: usize = 8;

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

    /// Books the pieces in the order in which they were dealt. The first lane that has none left ends the log.
    fn join(&mut self, reader: &Reader, lanes: &[Receiver<Result<Part, Error>>]) -> Result<(), Error> {
        let mut turn = 0;
        while let Ok(part) = lanes[turn % lanes.len()].recv() {
            let Part { head, batch, tail, continues } = part?;
            if let Some(head) = head {
                extend_line(&mut self.carry, &head)?;
                self.end_line(reader)?;
            }
            self.add(batch)?;
            extend_line(&mut self.carry, &tail)?;
            turn += usize::from(!continues);
        }
        Ok(())
    }
}

/// Cuts, reads and books at the same time. Tells whether the log ends in an unfinished frame.
fn read_all(reader: &Reader, mut window: Window, total: &mut Total) -> Result<bool, Error> {
    let pieces = usize::try_from(window.end / PIECE_BYTES + 1).unwrap_or(usize::MAX);
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS).min(pieces);
    thread::scope(|scope| {
        let (queues, lanes): (Vec<_>, Vec<_>) = (0..threads)
            .map(|_| {
                let ((queue, ranges), (sender, lane)) = (channel(), sync_channel(PARTS_AHEAD));
                scope.spawn(move || {
                    let send = |part| sender.send(part).is_ok();
                    ranges.iter().all(|range| send(reader.read(&range, |part| send(Ok(part)))))
                });
                (queue, lane)
            })
            .unzip();
        let cutter = scope.spawn(move || {
            let mut in_turn = queues.iter().cycle();
            let deal = |piece| in_turn.next().is_some_and(|queue| queue.send(piece).is_ok());
            if reader.compressed {
                return cut_frames(&mut window, reader.cancel, deal);
            }
            cut_plain(window.end, deal);
            Ok(false)
        });
        let booked = total.join(reader, &lanes);
        // A lane closes early only if its thread panicked. The others must end, for the scope to pass that on.
        drop(lanes);
        booked.and(cutter.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

/// Reads all that a log has committed.
///
/// # Errors
/// When the input is no log, is damaged before its end, or passes a limit.
pub fn scan(input: &dyn Input, keep: Keep, cancel: &Cancel) -> Result<Scan, Error> {
    let header = parse_header(input, cancel)?;
    // What is appended from now on is not seen.
    let mut window = Window::new(input, input.size()?);
    let reader = &Reader { input, compressed: is_compressed(&mut window)?, keep, cancel, kept: AtomicU64::new(0) };
    let mut total = Total::default();
    let torn = read_all(reader, window, &mut total)?;
    // An editor may drop the last line break. A line that was cut short is never a whole object.
    let last = total.carry.trim_ascii();
    let whole = last.is_empty() || total.lines == 0 || (last.ends_with(b"}") && Json::new(last).length().is_some());
    if whole && !last.is_empty() {
        total.end_line(reader)?;
    }
    let ledger = total.book.close(header.seed, total.rows);
    Ok(Scan { header: header.json, text: total.text, torn: torn || !whole, ledger })
}

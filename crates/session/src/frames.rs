//! Cutting a log into pieces that can be read apart, without decompressing it.

use std::ops::Range;

use ddr_core::Cancel;

use crate::error::Error;
use crate::input::{BLOCK, Input, Window};

const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];
const MAX_BLOCK: u64 = 128 << 10;
const PIECE_BYTES: u64 = 1 << 20;

/// The committed bytes of a log.
pub struct Layout {
    pub compressed: bool,
    /// In a compressed log, each is a run of whole frames.
    pub pieces: Vec<Range<u64>>,
    /// Whether an unfinished frame follows the last piece.
    pub torn: bool,
    /// What is wrong after the last piece. A damaged length in an earlier frame may be the cause, so those come first.
    pub fault: Option<Error>,
}

/// A frame that holds no data, as parallel compressors write.
fn is_skippable(bytes: &[u8]) -> bool {
    matches!(bytes, [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

/// Whether the bytes, however few, open a frame.
fn opens_frame(bytes: &[u8]) -> bool {
    is_skippable(bytes) || bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic)
}

/// Whether the log is compressed. Its bytes tell, whatever its name.
pub fn is_compressed(window: &mut Window) -> Result<bool, Error> {
    Ok(opens_frame(window.at(0, 4)?))
}

/// Where the frame at `offset` ends; `None` if the file ends first.
pub fn frame_end(window: &mut Window, offset: u64) -> Result<Option<u64>, Error> {
    let damaged = |reason| Error::Frame { offset, reason };
    let size = window.end;
    let start = window.at(offset, 8)?;
    if !opens_frame(start) {
        return Err(damaged("it does not start as a zstd frame does"));
    }
    let Some(&[_, _, _, _, flags, b, c, d]) = start.first_chunk() else { return Ok(None) };
    if is_skippable(start) {
        return Ok(Some(offset + 8 + u64::from(u32::from_le_bytes([flags, b, c, d]))).filter(|&end| end <= size));
    }
    let single = u64::from(flags >> 5 & 1);
    let mut at =
        offset + 6 - single + [0, 1, 2, 4][usize::from(flags & 3)] + [single, 2, 4, 8][usize::from(flags >> 6)];
    loop {
        let Some(&[a, b, c]) = window.at(at, 3)?.first_chunk() else { return Ok(None) };
        let block = u64::from(u32::from_le_bytes([a, b, c, 0]));
        let (kind, length) = (block >> 1 & 3, block >> 3);
        if kind == 3 || length > MAX_BLOCK {
            return Err(damaged("a block has an impossible header"));
        }
        at += 3 + if kind == 1 { 1 } else { length };
        if block & 1 == 1 {
            return Ok(Some(at + u64::from(flags & 4)).filter(|&end| end <= size));
        }
    }
}

/// Whether only zeros follow, as a file system leaves them after a power cut.
fn is_blank(window: &mut Window, mut offset: u64) -> Result<bool, Error> {
    while offset < window.end {
        let bytes = window.at(offset, 1)?;
        if bytes.iter().any(|&byte| byte != 0) {
            return Ok(false);
        }
        offset += bytes.len() as u64;
    }
    Ok(true)
}

/// A damaged length can make a frame seem to run past the end. A whole frame inside it gives that away.
fn hides_frames(window: &mut Window, offset: u64) -> Result<bool, Error> {
    let from = (offset + 1).max(window.end.saturating_sub(2 * MAX_BLOCK));
    let starts: Vec<_> = memchr::memmem::find_iter(window.at(from, 2 * BLOCK)?, &MAGIC).take(16).collect();
    Ok(starts.into_iter().any(|start| matches!(frame_end(window, from + start as u64), Ok(Some(_)))))
}

/// Finds the pieces of what the log holds now. What is appended later is not seen.
pub fn layout(input: &dyn Input, cancel: &Cancel) -> Result<Layout, Error> {
    let size = input.size()?;
    let mut window = Window::new(input, size);
    if !is_compressed(&mut window)? {
        let pieces = (0..size.div_ceil(PIECE_BYTES)).map(|n| n * PIECE_BYTES..size.min((n + 1) * PIECE_BYTES));
        return Ok(Layout { compressed: false, pieces: pieces.collect(), torn: false, fault: None });
    }
    let mut pieces: Vec<Range<u64>> = Vec::new();
    let (mut offset, mut fault) = (0, None);
    while offset < size && !is_blank(&mut window, offset)? {
        cancel.check()?;
        let end = match frame_end(&mut window, offset) {
            Ok(None) if hides_frames(&mut window, offset)? => {
                Err(Error::Frame { offset, reason: "it runs over the frames that follow it" })
            }
            found => found,
        };
        let Ok(Some(end)) = end else {
            fault = end.err();
            break;
        };
        match pieces.last_mut() {
            Some(piece) if piece.end - piece.start < PIECE_BYTES => piece.end = end,
            _ => pieces.push(offset..end),
        }
        offset = end;
    }
    Ok(Layout { compressed: true, pieces, torn: offset < size, fault })
}

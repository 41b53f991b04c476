//! Cutting a log into pieces that can be read apart, without decompressing it.

use std::ops::Range;

use ddr_core::Cancel;

use crate::error::Error;
use crate::input::{BLOCK, Window};

const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];
const MAX_BLOCK: u64 = 128 << 10;
pub const PIECE_BYTES: u64 = 1 << 20;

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

/// Gives `each` the pieces of a plain log, until it answers `false`.
pub fn cut_plain(size: u64, each: impl FnMut(Range<u64>) -> bool) {
    (0..size.div_ceil(PIECE_BYTES)).map(|n| n * PIECE_BYTES..size.min((n + 1) * PIECE_BYTES)).all(each);
}

/// Gives `each` runs of whole frames, until it answers `false`. Tells whether an unfinished frame follows them.
///
/// The frames before a fault are given too: a damaged length in one of them may be its cause.
pub fn cut_frames(
    window: &mut Window,
    cancel: &Cancel,
    mut each: impl FnMut(Range<u64>) -> bool,
) -> Result<bool, Error> {
    let mut piece = 0..0;
    let torn = loop {
        let offset = piece.end;
        if is_blank(window, offset)? {
            break Ok(offset < window.end);
        }
        match frame_end(window, offset) {
            Ok(Some(end)) => piece.end = end,
            Ok(None) if hides_frames(window, offset)? => {
                break Err(Error::Frame { offset, reason: "it runs over the frames that follow it" });
            }
            other => break other.map(|_| true),
        }
        if piece.end - piece.start >= PIECE_BYTES {
            cancel.check()?;
            if !each(piece.clone()) {
                return Ok(false);
            }
            piece.start = piece.end;
        }
    };
    if !piece.is_empty() {
        each(piece);
    }
    torn
}

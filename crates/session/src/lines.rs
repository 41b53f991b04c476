//! From the bytes of one piece to its lines, in bounded memory.

use std::ops::{ControlFlow, Range};

use ddr_core::Cancel;
use zstd_safe::{DCtx, DParameter, InBuffer, OutBuffer};

use crate::error::Error;
use crate::input::{BLOCK, Input, Window};
use crate::{MAX_EXPANSION, MAX_FRAME_BYTES, MAX_LINE_BYTES};

/// A window of 32 MiB. DSH uses 2 MiB, and `zstd -19` uses 8.
const MAX_WINDOW_LOG: u32 = 25;

/// What takes the text of a piece, and says whether it wants more.
type Sink<'a> = dyn FnMut(&[u8]) -> Result<ControlFlow<()>, Error> + 'a;

/// Adds to an unfinished line.
pub fn extend_line(line: &mut Vec<u8>, more: &[u8]) -> Result<(), Error> {
    if line.len() + more.len() > MAX_LINE_BYTES {
        return Err(Error::TooLarge(format!("a line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)));
    }
    line.extend_from_slice(more);
    Ok(())
}

/// Gives `each` the lines that `text` completes, and leaves the unfinished one in `carry`.
pub fn split(carry: &mut Vec<u8>, text: &[u8], mut each: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text) {
        if carry.is_empty() {
            each(&text[start..end])?;
        } else {
            extend_line(carry, &text[start..end])?;
            each(carry)?;
            carry.clear();
        }
        start = end + 1;
    }
    extend_line(carry, &text[start..])
}

fn frame_error(offset: u64, code: usize) -> Error {
    match zstd_safe::get_error_name(code) {
        name if name.contains("checksum") => Error::Frame { offset, reason: "its checksum does not match" },
        name if name.contains("memory") => {
            Error::TooLarge(format!("the frame at byte {offset} needs a window larger than the limit of 32 MiB"))
        }
        reason => Error::Frame { offset, reason },
    }
}

fn inflate(window: &mut Window, start: u64, cancel: &Cancel, sink: &mut Sink) -> Result<(), Error> {
    let mut context = DCtx::create();
    context.set_parameter(DParameter::WindowLogMax(MAX_WINDOW_LOG)).map_err(|code| frame_error(start, code))?;
    let mut text = vec![0; BLOCK];
    let (mut at, mut frame, mut in_frame, mut total) = (start, start, 0, 0);
    while frame < window.end {
        cancel.check()?;
        let mut from = InBuffer::around(window.at(at, 1)?);
        let mut to = OutBuffer::around(&mut text[..]);
        let wanted = context.decompress_stream(&mut to, &mut from).map_err(|code| frame_error(frame, code))?;
        let (read, written) = (from.pos() as u64, to.pos());
        if wanted > 0 && read == 0 && written == 0 {
            return Err(Error::Frame { offset: frame, reason: "it ends too early" });
        }
        at += read;
        in_frame += written as u64;
        total += written as u64;
        if in_frame > MAX_FRAME_BYTES || total > MAX_LINE_BYTES as u64 + MAX_EXPANSION * (at - start) {
            let limits = format!("{} GiB a frame, and {MAX_EXPANSION} times the stored size", MAX_FRAME_BYTES >> 30);
            return Err(Error::TooLarge(format!("the frame at byte {frame} expands past the limits of {limits}")));
        }
        if sink(&text[..written])?.is_break() {
            break;
        }
        if wanted == 0 {
            (frame, in_frame) = (at, 0);
        }
    }
    Ok(())
}

/// Gives `sink` the text of a piece, a block at a time. A frame's checksum is checked when its end is reached.
pub fn read_piece(
    input: &dyn Input,
    piece: &Range<u64>,
    compressed: bool,
    cancel: &Cancel,
    sink: &mut Sink,
) -> Result<(), Error> {
    let mut window = Window::new(input, piece.end);
    if compressed {
        return inflate(&mut window, piece.start, cancel, sink);
    }
    let mut at = piece.start;
    while at < piece.end {
        cancel.check()?;
        let text = window.at(at, 1)?;
        at += text.len() as u64;
        if sink(text)?.is_break() {
            break;
        }
    }
    Ok(())
}

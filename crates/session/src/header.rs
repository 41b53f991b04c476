//! The first line of a log.

use std::ops::ControlFlow;

use ddr_core::Cancel;

use crate::NEWEST_FORMAT;
use crate::error::Error;
use crate::frames::{frame_end, is_compressed};
use crate::input::{Input, Window};
use crate::lines::{extend_line, read_piece};

const MAX_HEADER_BYTES: usize = 1 << 20;

/// Which events a log copied from its parent.
#[derive(Clone, Copy)]
pub enum Seed {
    /// The header gives their number.
    Length(u64),
    /// They end at the last marker that says so.
    Marked,
}

/// A header that can be read on from.
pub struct Header {
    pub json: String,
    pub seed: Seed,
}

/// The first line, and whether a line break ends it.
fn first_line(input: &dyn Input, cancel: &Cancel) -> Result<(Vec<u8>, bool), Error> {
    let mut window = Window::new(input, input.size()?);
    let compressed = is_compressed(&mut window)?;
    let (mut line, mut ended, mut start) = (Vec::new(), false, 0);
    while !ended && start < window.end {
        let Some(end) = (if compressed { frame_end(&mut window, start)? } else { Some(window.end) }) else { break };
        read_piece(input, &(start..end), compressed, cancel, &mut |text| {
            let stop = memchr::memchr(b'\n', text);
            extend_line(&mut line, &text[..stop.unwrap_or(text.len())])?;
            ended = stop.is_some() || line.len() > MAX_HEADER_BYTES;
            Ok(if ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        start = end;
    }
    if !compressed && matches!(line[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'{', 0, ..] | [0, b'{', ..]) {
        return Err(Error::Encoding);
    }
    if !compressed && ended && line.starts_with(b"{") && std::str::from_utf8(&line).is_err() {
        return Err(Error::Encoding);
    }
    Ok((line, ended))
}

pub fn parse_header(input: &dyn Input, cancel: &Cancel) -> Result<Header, Error> {
    let (line, ended) = first_line(input, cancel)?;
    let line = String::from_utf8_lossy(&line);
    let json = line.trim_start_matches('\u{feff}').trim();
    let header: serde_json::Value = serde_json::from_str(json).map_err(|_| {
        if !ended && (json.is_empty() || json.starts_with('{')) { Error::NoHeader } else { Error::NotALog }
    })?;
    let version = header["version"].as_u64().filter(|_| header["type"] == "session").ok_or(Error::NotALog)?;
    if version > NEWEST_FORMAT {
        return Err(Error::TooNew(version));
    }
    if !header["id"].is_string() {
        return Err(Error::NotALog);
    }
    let length = Seed::Length(header["seedLength"].as_u64().unwrap_or(0));
    Ok(Header { json: json.to_owned(), seed: if header["isSeeded"] == true { Seed::Marked } else { length } })
}

/// The header of a log, as JSON. The rest is not read.
///
/// # Errors
/// When the input is no log, or one of a newer format.
pub fn read_header(input: &dyn Input, cancel: &Cancel) -> Result<String, Error> {
    Ok(parse_header(input, cancel)?.json)
}

//! A file's bytes seen as UTF-8, with the way back from each character to its bytes.

use std::borrow::Cow;

use encoding_rs::{
    BIG5, DecoderResult, EUC_JP, EUC_KR, Encoding, GB18030, GBK, KOI8_R, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE,
    WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
use memchr::{memchr, memmem};

use super::Refusal;
use crate::encoding::{ENOUGH_TO_TELL, guess_legacy, high_bytes, is_mostly_utf8};

/// Stands for bytes that are no character. It is not UTF-8, so no anchor matches it.
const UNREADABLE: u8 = 0xFF;
/// The origin of an offset inside a character.
const INSIDE: u32 = u32::MAX;
const RIVALS: [&Encoding; 10] =
    [GBK, BIG5, SHIFT_JIS, EUC_JP, EUC_KR, WINDOWS_1252, WINDOWS_1251, WINDOWS_1250, KOI8_R, UTF_8];
/// Text of fewer UTF-8 bytes than this is soon found by chance in a file that is read in the wrong encoding.
const ENOUGH_TO_OVERRULE: usize = 5;

pub struct Document<'a> {
    pub bom: &'a [u8],
    /// The bytes after the byte order mark.
    pub body: &'a [u8],
    /// The body as UTF-8, but for bytes that are no character.
    pub text: Cow<'a, [u8]>,
    pub encoding: &'static Encoding,
    /// For each offset in `text`, that in `body`. Empty where they are the same.
    origins: Vec<u32>,
    /// The encoding is a guess from too few bytes to write by.
    doubtful: bool,
}

impl<'a> Document<'a> {
    /// `anchor` is text that the file is believed to hold: a legacy encoding in which it does outranks a guess.
    pub fn read(bytes: &'a [u8], anchor: &str) -> Result<Self, Refusal> {
        if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
            return Err(Refusal::Unreadable("it is UTF-32, which cannot be edited"));
        }
        if let Some((encoding, length)) = Encoding::for_bom(bytes) {
            return Ok(Self::new(bytes, length, encoding));
        }
        let has_nul = memchr(0, bytes).is_some();
        if has_nul && let Some(encoding) = utf16_order(bytes) {
            return Ok(Self::new(bytes, 0, encoding));
        }
        if bytes.is_ascii() && memmem::find(bytes, b"\x1b$B").is_some() {
            return Err(Refusal::Unreadable("it is ISO-2022-JP, which cannot be edited"));
        }
        if Encoding::utf8_valid_up_to(bytes) == bytes.len() || is_mostly_utf8(bytes) {
            return Ok(Self::new(bytes, 0, UTF_8));
        }
        if has_nul {
            return Err(Refusal::Unreadable("it is binary data, not text"));
        }
        let guess = guess_legacy(bytes);
        let guess = if guess.is_single_byte() && is_damaged_utf8(bytes) { UTF_8 } else { guess };
        let is_short = high_bytes(bytes) < ENOUGH_TO_TELL;
        let witness = anchor.lines().map(str::trim).filter(|line| !line.is_ascii()).max_by_key(|line| line.len());
        let confirmed = witness.and_then(|witness| {
            let rivals = RIVALS.into_iter().filter(|_| is_short || witness.len() >= ENOUGH_TO_OVERRULE);
            std::iter::once(guess).chain(rivals).find(|&encoding| {
                let (text, faulty) = encoding.decode_without_bom_handling(bytes);
                (encoding == guess || encoding == UTF_8 || !faulty) && text.contains(witness)
            })
        });
        let doubtful = confirmed.is_none() && guess != WINDOWS_1252 && is_short;
        Ok(Self { doubtful, ..Self::new(bytes, 0, confirmed.unwrap_or(guess)) })
    }

    fn new(bytes: &'a [u8], bom: usize, mut encoding: &'static Encoding) -> Self {
        let (bom, body) = bytes.split_at(bom);
        if encoding == UTF_8 {
            return Self { bom, body, text: Cow::Borrowed(body), encoding, origins: Vec::new(), doubtful: false };
        }
        let (mut text, mut origins) = (Vec::with_capacity(body.len()), Vec::with_capacity(body.len()));
        let mut at = 0;
        while at < body.len() {
            origins.push(u32::try_from(at).unwrap_or(INSIDE));
            let width = push_character(encoding, &body[at..], &mut text);
            origins.resize(text.len(), INSIDE);
            if encoding == GBK && width == 4 {
                encoding = GB18030;
            }
            at += width;
        }
        origins.push(u32::try_from(at).unwrap_or(INSIDE));
        Self { bom, body, text: Cow::Owned(text), encoding, origins, doubtful: false }
    }

    /// If carriage returns alone end the lines, shows each as a line feed. Gives whether they do.
    pub fn show_returns_as_feeds(&mut self) -> bool {
        let has_only_returns = memchr(b'\n', &self.text).is_none() && memchr(b'\r', &self.text).is_some();
        if has_only_returns {
            self.text.to_mut().iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        has_only_returns
    }

    /// Where an offset of `text` lies in `body`, unless it is inside one of the file's characters.
    pub fn origin(&self, offset: usize) -> Option<usize> {
        self.origins.get(offset).map_or(Some(offset), |&origin| (origin != INSIDE).then_some(origin as usize))
    }

    /// Appends `text` in the file's encoding, if it reads back as the same text.
    pub fn encode(&self, text: &str, out: &mut Vec<u8>) -> Result<(), Refusal> {
        if self.encoding == UTF_16LE {
            out.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            out.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else if self.encoding == UTF_8 || text.is_ascii() {
            out.extend_from_slice(text.as_bytes());
        } else if self.doubtful {
            return Err(Refusal::UnknownEncoding);
        } else {
            let encoding = self.encoding;
            let held = |text: &str| {
                let bytes = encoding.encode(text).0;
                (encoding.decode_without_bom_handling(&bytes).0 == text).then(|| bytes.into_owned())
            };
            let Some(bytes) = held(text) else {
                let character = text.chars().find(|each| held(each.encode_utf8(&mut [0; 4])).is_none());
                return Err(Refusal::Unencodable { character: character.unwrap_or('\u{fffd}'), encoding });
            };
            out.extend(bytes);
        }
        Ok(())
    }
}

/// Whether most bytes beyond ASCII form UTF-8, which those of a single-byte encoding hardly ever do.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum::<usize>() * 2 < high_bytes(bytes)
}

/// Appends the first character of `rest` as UTF-8, and gives its width in `rest`.
fn push_character(encoding: &'static Encoding, rest: &[u8], text: &mut Vec<u8>) -> usize {
    let unit = if encoding.is_ascii_compatible() { 1 } else { 2 };
    if unit == 1 && rest[0].is_ascii() {
        text.push(rest[0]);
        return 1;
    }
    let mut buffer = [0; 32];
    for width in (unit..=rest.len().min(4)).step_by(unit) {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        if let (DecoderResult::InputEmpty, _, written @ 1..) =
            decoder.decode_to_utf8_without_replacement(&rest[..width], &mut buffer, true)
        {
            text.extend_from_slice(&buffer[..written]);
            return width;
        }
    }
    text.push(UNREADABLE);
    unit.min(rest.len())
}

/// The byte order of UTF-16 that has no mark: that in which the zero bytes are the upper halves of ASCII text.
fn utf16_order(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, []) = bytes.as_chunks::<2>() else { return None };
    let zeros = memchr::memchr_iter(0, bytes).count();
    // In Chinese text, a line feed may be the only ASCII; a stray NUL in UTF-8 must not pass for that.
    let enough = if Encoding::utf8_valid_up_to(bytes) == bytes.len() { (units.len() / 20).max(2) } else { 1 };
    let fits = |read: fn([u8; 2]) -> u16| {
        let ascii = units.iter().filter(|&&unit| matches!(read(unit), 0x09..=0x0D | 0x20..=0x7E)).count();
        let is_text =
            char::decode_utf16(units.iter().map(|&unit| read(unit))).all(|each| each.is_ok_and(|c| c >= '\t'));
        is_text && ascii >= enough && ascii * 3 >= zeros * 2
    };
    if fits(u16::from_le_bytes) { Some(UTF_16LE) } else { fits(u16::from_be_bytes).then_some(UTF_16BE) }
}

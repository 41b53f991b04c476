//! Which encoding undeclared bytes are in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK};

/// How many bytes a guess rests on, at most.
pub const SAMPLE: usize = 16 * 1024;
/// With fewer bytes beyond ASCII than this, the legacy encodings cannot be told apart.
pub const ENOUGH_TO_TELL: usize = 12;

/// How many bytes are not ASCII.
pub fn high_bytes(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}

/// Legacy text forms valid UTF-8 sequences by chance, but far fewer than invalid ones.
pub fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    valid >= 3 * invalid
}

/// The likeliest legacy encoding. A few bytes that all spell everyday Chinese are taken for that.
pub fn guess_legacy(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let from_word = |line: &[u8]| Encoding::ascii_valid_up_to(line).saturating_sub(64);
    let sample: Vec<u8> = lines.flat_map(|line| &line[from_word(line)..]).copied().take(SAMPLE).collect();
    let is_chinese = |run: &[u8]| run.chunks(2).all(|pair| matches!(pair, [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE]));
    if high_bytes(&sample) < ENOUGH_TO_TELL && sample.split(u8::is_ascii).all(is_chinese) {
        return GBK;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Never "last": a sample that is cut inside a character must not rule out its own encoding.
    detector.feed(&sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

//! A command's output as text, whatever encoding each of its programs writes.

use encoding_rs::{Encoding, UTF_8};
use memchr::memrchr2;

use crate::encoding::{SAMPLE, guess_legacy, is_mostly_utf8};

/// How much of an unfinished line that is not UTF-8 waits for the rest of it.
const MAX_PENDING: usize = 4096;

/// Decodes line by line: as UTF-8 where a line is that, else in the legacy encoding that such lines suggest.
#[derive(Default)]
pub struct OutputDecoder {
    pending: Vec<u8>,
    sample: Vec<u8>,
    legacy: Option<&'static Encoding>,
}

impl OutputDecoder {
    /// The text that `bytes` complete. A character is never cut.
    pub fn push(&mut self, bytes: &[u8]) -> String {
        self.pending.extend_from_slice(bytes);
        let lines = memrchr2(b'\n', b'\r', &self.pending).map_or(0, |at| at + 1);
        let rest = &self.pending[lines..];
        let ready = if Encoding::utf8_valid_up_to(rest) == rest.len() {
            rest.len()
        } else if rest.len() < MAX_PENDING {
            Encoding::ascii_valid_up_to(rest)
        } else {
            let encoding = if is_mostly_utf8(rest) { UTF_8 } else { self.legacy.unwrap_or_else(|| guess_legacy(rest)) };
            let is_whole = |&end: &usize| !encoding.decode_without_bom_handling(&rest[..end]).0.ends_with('\u{fffd}');
            (rest.len() - 3..=rest.len()).rfind(is_whole).unwrap_or(rest.len())
        };
        self.take(lines + ready)
    }

    /// What was still waiting.
    pub fn finish(&mut self) -> String {
        self.take(self.pending.len())
    }

    fn take(&mut self, length: usize) -> String {
        let bytes = match String::from_utf8(self.pending.drain(..length).collect()) {
            Ok(text) => return text,
            Err(error) => error.into_bytes(),
        };
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
        // The guess is renewed only when the evidence has doubled, so that its cost stays bounded.
        let known = self.sample.len();
        self.sample.extend(lines().filter(|line| !is_mostly_utf8(line)).flatten().take(SAMPLE - known));
        if self.sample.len().leading_zeros() < known.leading_zeros() {
            self.legacy = Some(guess_legacy(&self.sample));
        }
        let encoding = |line| self.legacy.filter(|_| !is_mostly_utf8(line)).unwrap_or(UTF_8);
        lines().map(|line| encoding(line).decode_without_bom_handling(line).0).collect()
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};

    use super::*;

    fn decoded(bytes: &[u8], step: usize) -> String {
        let mut decoder = OutputDecoder::default();
        let text: String = bytes.chunks(step).map(|chunk| decoder.push(chunk)).collect();
        text + &decoder.finish()
    }

    #[test]
    fn no_cut_of_the_bytes_changes_the_text() {
        for (line, encoding) in [
            ("拒绝访问。\r\n", GBK),
            ("指定されたファイルが見つかりません。\r\n", SHIFT_JIS),
            ("Le fichier spécifié est introuvable.\n", WINDOWS_1252),
        ] {
            let bytes = ["ok 🙂 完成\n".as_bytes(), &encoding.encode(line).0, "结束".as_bytes()].concat();
            for step in 1..bytes.len() {
                assert_eq!(decoded(&bytes, step), format!("ok 🙂 完成\n{line}结束"), "{step}");
            }
        }
    }

    #[test]
    fn a_line_without_end_is_passed_on_in_whole_characters() {
        let line = format!("x{}", "系统找不到指定的文件。".repeat(2000));
        for encoding in [UTF_8, GBK] {
            let bytes = encoding.encode(&line).0;
            assert!(OutputDecoder::default().push(&bytes[..bytes.len() - 1]).len() > line.len() - 4);
            assert!(decoded(&bytes, 1000) == line, "{}", encoding.name());
        }
    }
}

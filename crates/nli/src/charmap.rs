//! The table with which a `SentencePiece` vocabulary normalises text: a double-array trie over replacements.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use unicode_segmentation::UnicodeSegmentation;

/// The tokenizers library looks up a grapheme as a whole only if it has fewer bytes than this.
const WHOLE_GRAPHEME_BYTES: usize = 6;

pub struct Charmap {
    units: Vec<u32>,
    /// Each ends with a zero.
    replacements: String,
}

impl Charmap {
    pub fn parse(base64: &str) -> Option<Self> {
        let bytes = BASE64_STANDARD.decode(base64).ok()?;
        let (size, rest) = bytes.split_first_chunk()?;
        let (trie, replacements) = rest.split_at_checked(u32::from_le_bytes(*size) as usize)?;
        Some(Self {
            units: trie.as_chunks().0.iter().map(|&four| u32::from_le_bytes(four)).collect(),
            replacements: str::from_utf8(replacements).ok()?.to_owned(),
        })
    }

    /// The replacement for the shortest start of `text` that has one.
    fn replacement(&self, text: &str) -> Option<&str> {
        let unit = |node: u32| self.units.get(node as usize).copied();
        let children = |unit: u32| (unit >> 10) << ((unit & 0x200) >> 6);
        let mut node = children(unit(0)?);
        for byte in text.bytes().map(u32::from) {
            node ^= byte;
            let found = unit(node).filter(|unit| byte != 0 && unit & 0x8000_00FF == byte)?;
            node ^= children(found);
            if found & 0x100 != 0 {
                return self.replacements.get((unit(node)? & 0x7FFF_FFFF) as usize..)?.split('\0').next();
            }
        }
        None
    }

    pub fn apply(&self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        for grapheme in text.graphemes(true) {
            if let Some(whole) = self.replacement(grapheme).filter(|_| grapheme.len() < WHOLE_GRAPHEME_BYTES) {
                out.push_str(whole);
                continue;
            }
            for character in grapheme.split_inclusive(|_| true) {
                out.push_str(self.replacement(character).unwrap_or(character));
            }
        }
        out
    }
}

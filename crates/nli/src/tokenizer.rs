//! `tokenizer.json`: a unigram vocabulary, and the likeliest way to spell a word with it.

use std::path::Path;

use ahash::AHashMap;
use serde_json::Value;

use crate::Error;
use crate::charmap::Charmap;
use crate::config::read_json;

const FILE: &str = "tokenizer.json";
const WORD_START: char = '\u{2581}';
/// How much less likely than the rarest piece an unknown character is, as a logarithm.
const UNKNOWN_PENALTY: f64 = 10.0;
/// A text is unreadable if the vocabulary lacks more than one of this many of its letters.
const LETTERS_PER_UNKNOWN: usize = 10;

pub struct Tokenizer {
    charmap: Option<Charmap>,
    /// The id and log probability of each piece. Special tokens are left out, so `[SEP]` in a text is plain text.
    pieces: AHashMap<Box<str>, (u32, f64)>,
    longest_bytes: usize,
    unknown: (u32, f64),
    start: u32,
    separator: u32,
}

/// The steps of a normaliser or pre-tokeniser, which may be one or a sequence.
fn steps<'a>(stage: &'a Value, list: &str) -> &'a [Value] {
    stage[list].as_array().map_or(std::slice::from_ref(stage), Vec::as_slice)
}

impl Tokenizer {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        Self::parse(&read_json(folder, FILE)?)
            .ok_or_else(|| Error::file(FILE, "it is not the unigram tokeniser of a DeBERTa-v3 model"))
    }

    fn parse(json: &Value) -> Option<Self> {
        let mut charmap = None;
        for step in steps(&json["normalizer"], "normalizers") {
            match step["type"].as_str() {
                Some("Precompiled") => charmap = Some(Charmap::parse(step["precompiled_charsmap"].as_str()?)?),
                Some("Replace") if step["pattern"]["Regex"] == " {2,}" => {}
                Some("Strip") | None => {}
                Some(_) => return None,
            }
        }
        let model = &json["model"];
        let splits = matches!(steps(&json["pre_tokenizer"], "pretokenizers"), [step] if step["type"] == "Metaspace");
        if !splits || model["type"] != "Unigram" || model["byte_fallback"] == true {
            return None;
        }
        let entries = model["vocab"].as_array()?.iter().zip(0..);
        let mut pieces: AHashMap<Box<str>, (u32, f64)> = entries
            .map(|(entry, id)| Some((entry[0].as_str()?.into(), (id, entry[1].as_f64()?))))
            .collect::<Option<_>>()?;
        let rarest = pieces.values().map(|&(_, score)| score).fold(0.0, f64::min);
        let mut special = |name: &str| pieces.remove(name).map(|(id, _)| id);
        let (start, separator, unknown) = (special("[CLS]")?, special("[SEP]")?, special("[UNK]")?);
        special("[PAD]");
        let longest_bytes = pieces.keys().map(|piece| piece.len()).max()?;
        Some(Self { charmap, pieces, longest_bytes, unknown: (unknown, rarest - UNKNOWN_PENALTY), start, separator })
    }

    /// The model's input, unless the vocabulary cannot spell one of the texts.
    pub fn pair(&self, first: &str, second: &str) -> Option<Vec<u32>> {
        let mut tokens = vec![self.start];
        for text in [first, second] {
            let text = self.charmap.as_ref().map_or_else(|| text.to_owned(), |charmap| charmap.apply(text));
            let spell = |word| self.spell(&format!("{WORD_START}{word}"), &mut tokens);
            let unknown: usize = text.split_whitespace().map(spell).sum();
            if unknown * LETTERS_PER_UNKNOWN > letters(&text) {
                return None;
            }
            tokens.push(self.separator);
        }
        Some(tokens)
    }

    /// Appends the likeliest pieces of `word` (Viterbi), and counts the letters for which there is none.
    fn spell(&self, word: &str, tokens: &mut Vec<u32>) -> usize {
        // For each end, the best score up to there, and the start and id of the last piece.
        let mut best = vec![(f64::NEG_INFINITY, 0, 0); word.len() + 1];
        best[0].0 = 0.0;
        for (start, _) in word.char_indices() {
            let ends = word[start..].char_indices().map(|(offset, character)| start + offset + character.len_utf8());
            for (count, end) in
                ends.enumerate().take_while(|&(count, end)| count == 0 || end - start <= self.longest_bytes)
            {
                let piece = self.pieces.get(&word[start..end]).or((count == 0).then_some(&self.unknown));
                if let Some(&(id, score)) = piece.filter(|(_, score)| best[start].0 + score > best[end].0) {
                    best[end] = (best[start].0 + score, start, id);
                }
            }
        }
        let (first, mut end, mut unknown) = (tokens.len(), word.len(), 0);
        while end > 0 {
            let (_, start, id) = best[end];
            if id == self.unknown.0 {
                unknown += letters(&word[start..end]);
            }
            if id != self.unknown.0 || tokens[first..].last() != Some(&id) {
                tokens.push(id);
            }
            end = start;
        }
        tokens[first..].reverse();
        unknown
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|character| character.is_alphanumeric()).count()
}

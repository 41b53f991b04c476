//! The part of a text that is most like an anchor which it does not hold.

use memchr::{memchr_iter, memrchr_iter};

const CONTEXT_LINES: usize = 3;
const MAX_BYTES: usize = 1600;
/// How much of the view may come before the likeness begins.
const MAX_LEAD_BYTES: usize = 400;

/// Some lines of a file, as they are now.
#[derive(Debug, PartialEq, Eq)]
pub struct View {
    /// At most 1,600 bytes of the file, with `\n` for CRLF.
    pub text: String,
    /// The line on which it begins, from 1.
    pub line: usize,
}

/// The line, from 1, on which an offset lies.
pub fn line_of(text: &[u8], offset: usize) -> usize {
    memchr_iter(b'\n', &text[..offset]).count() + 1
}

fn bucket(gram: &[u8]) -> usize {
    gram.iter().fold(0, |hash, &byte| (hash * 257 + usize::from(byte)) % (1 << 16))
}

/// Slides a window of the anchor's length over the text, white space left out, and counts the trigrams they share.
pub fn nearest(text: &[u8], anchor: &[u8]) -> Option<View> {
    let solid = |bytes: &[u8]| -> Vec<u8> {
        bytes.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_lowercase).collect()
    };
    let (letters, wanted) = (solid(text), solid(anchor));
    let gram = wanted.len().clamp(1, 3);
    let width = (wanted.len() + 1).checked_sub(gram).filter(|&width| width > 0)?;
    let mut lacking = vec![0_i32; 1 << 16];
    wanted.windows(gram).for_each(|each| lacking[bucket(each)] += 1);
    let (mut shared, mut best, mut best_start) = (0, 0, 0);
    for (at, entering) in letters.windows(gram).enumerate() {
        if let Some(gone) = at.checked_sub(width) {
            let count = &mut lacking[bucket(&letters[gone..gone + gram])];
            *count += 1;
            shared -= usize::from(*count > 0);
        }
        let count = &mut lacking[bucket(entering)];
        shared += usize::from(*count > 0);
        *count -= 1;
        if shared > best {
            (best, best_start) = (shared, (at + 1).saturating_sub(width));
        }
    }
    if best * 4 < width {
        return None;
    }
    let mut places = (0..text.len()).filter(|&at| !text[at].is_ascii_whitespace()).skip(best_start);
    let start = places.next()?;
    Some(view(text, start, places.nth(wanted.len() - 1).unwrap_or(text.len())))
}

fn view(text: &[u8], start: usize, end: usize) -> View {
    let boundary = |at: usize| (at.saturating_sub(3)..=at).rfind(|&at| text.get(at).is_none_or(|byte| byte >> 6 != 2));
    let line_starts = memrchr_iter(b'\n', &text[..start]).map(|feed| feed + 1).chain([0]).take(CONTEXT_LINES + 1);
    let from = line_starts.take_while(|from| start - from <= MAX_LEAD_BYTES).last();
    let from = from.or_else(|| boundary(start - MAX_LEAD_BYTES)).unwrap_or(start);
    let to = memchr_iter(b'\n', &text[end..]).nth(CONTEXT_LINES).map_or(text.len(), |feed| end + feed);
    let to = boundary(to.min(from + MAX_BYTES)).unwrap_or(from).max(from);
    let shown = String::from_utf8_lossy(&text[from..to]).replace("\r\n", "\n");
    View { text: shown.trim_end_matches('\r').to_owned(), line: line_of(text, from) }
}

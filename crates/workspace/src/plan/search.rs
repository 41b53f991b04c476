//! Where an anchor occurs: as written, or with line endings and blanks at the ends of lines set aside.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

/// The spans that an anchor matches.
pub struct Hits {
    /// In order, and apart from each other.
    pub spans: Vec<Range<usize>>,
    /// The only span overlaps another match.
    pub overlapping: bool,
}

impl Hits {
    fn of(text: &[u8], anchor: &[u8]) -> Self {
        let finder = memmem::Finder::new(anchor);
        let spans: Vec<_> = finder.find_iter(text).map(|at| at..at + anchor.len()).collect();
        let overlapping = matches!(&spans[..], [only] if finder.find(&text[only.start + 1..]).is_some());
        Self { spans, overlapping }
    }

    /// How many matches there are; those that overlap are counted only as far as two.
    pub fn count(&self) -> usize {
        self.spans.len() + usize::from(self.overlapping)
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn without_blanks(line: &[u8]) -> &[u8] {
    &line[..line.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

/// `at`, or the carriage return before it if `at` would split a line ending.
fn before_ending(text: &[u8], at: usize) -> usize {
    at - usize::from(at > 0 && text[at - 1..].starts_with(b"\r\n"))
}

/// A text without the carriage returns, and perhaps the blanks, that stand before its line feeds.
struct Trimmed {
    text: Vec<u8>,
    /// For each line feed that lost something: its offset here, and all that was lost up to it.
    cuts: Vec<(usize, usize)>,
}

impl Trimmed {
    fn new(source: &[u8], blanks: bool) -> Self {
        let (mut text, mut cuts, mut from) = (Vec::with_capacity(source.len() + 1), Vec::new(), 0);
        for feed in memchr_iter(b'\n', source) {
            let line = &source[from..before_ending(source, feed)];
            let kept = if blanks { without_blanks(line) } else { line };
            text.extend_from_slice(kept);
            if from + kept.len() < feed {
                cuts.push((text.len(), feed - text.len()));
            }
            text.push(b'\n');
            from = feed + 1;
        }
        text.extend_from_slice(&source[from..]);
        Self { text, cuts }
    }

    /// The offset in the source, before whatever was cut there.
    fn origin(&self, offset: usize) -> usize {
        offset + self.cuts[..self.cuts.partition_point(|&(at, _)| at < offset)].last().map_or(0, |&(_, lost)| lost)
    }
}

/// The anchor as written. One that begins with a line feed takes the whole of a CRLF.
pub fn exact(text: &[u8], anchor: &[u8]) -> Hits {
    let mut hits = Hits::of(text, anchor);
    let mut taken = 0;
    for span in &mut hits.spans {
        span.start = before_ending(text, span.start).max(taken);
        taken = span.end;
    }
    hits
}

/// The anchor with either line ending.
pub fn any_ending(text: &[u8], anchor: &[u8]) -> Hits {
    if !anchor.contains(&b'\n') || anchor.ends_with(b"\r") {
        return exact(text, anchor);
    }
    let trimmed = Trimmed::new(text, false);
    let mut hits = Hits::of(&trimmed.text, &Trimmed::new(anchor, false).text);
    for span in &mut hits.spans {
        *span = trimmed.origin(span.start)..trimmed.origin(span.end);
    }
    hits
}

/// The anchor with either line ending and any blanks at the ends of lines. Indentation is compared as written.
pub fn tolerant(text: &[u8], anchor: &[u8]) -> Hits {
    let mut trimmed = Trimmed::new(text, true);
    let needle = Trimmed::new(anchor, true).text;
    let mut hits = Hits::of(&trimmed.text, &needle);
    let past_blanks = |at: usize| at + text[at..].iter().take_while(|&&byte| is_blank(byte)).count();
    for span in &mut hits.spans {
        *span = trimmed.origin(span.start)..trimmed.origin(span.end);
    }
    // Blanks after the anchor's last word are trailing only where the file's line ends there too.
    let words = without_blanks(&needle);
    if words.len() < needle.len() && words.last().is_some_and(|&last| last != b'\n') {
        trimmed.text.truncate(without_blanks(&trimmed.text).len());
        trimmed.text.push(b'\n');
        let more = Hits::of(&trimmed.text, &[words, b"\n"].concat());
        let spans = more.spans.iter().map(|span| trimmed.origin(span.start)..past_blanks(trimmed.origin(span.end - 1)));
        hits.spans.extend(spans);
        hits.overlapping |= more.overlapping;
        hits.spans.sort_by_key(|span| span.start);
        hits.spans.dedup_by_key(|span| span.start);
    }
    // An anchor that opens with a line ending does not cover the blanks before it.
    if anchor.starts_with(b"\n") || anchor.starts_with(b"\r\n") {
        hits.spans.iter_mut().for_each(|span| span.start = past_blanks(span.start));
    }
    hits
}

//! From a file's bytes and a change to its new bytes. Pure: no I/O.

mod document;
mod endings;
mod nearest;
mod search;

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::Encoding;

use self::document::Document;
use self::endings::{Endings, fit_whole};
pub use self::nearest::View;
use self::nearest::{line_of, nearest};

/// How many of an ambiguous anchor's lines are named.
const LINES_NAMED: usize = 10;

/// What to do to a file.
#[derive(Debug, Clone, Copy)]
pub enum Change<'a> {
    /// Replace text that occurs once, or wherever it occurs.
    Replace {
        /// The anchor.
        old: &'a str,
        /// What takes its place.
        new: &'a str,
        /// Whether it may occur more than once.
        all: bool,
    },
    /// Replace the whole text, or create the file.
    Content(&'a str),
}

/// The file as it should be.
#[derive(Debug)]
pub struct Plan {
    pub bytes: Vec<u8>,
    pub encoding: &'static str,
    /// Absent unless an anchor was looked for.
    pub matched: Option<Matched>,
}

/// How an anchor matched.
#[derive(Debug, Clone, Copy)]
pub struct Matched {
    /// The line of the first match, from 1.
    pub line: usize,
    /// How many places were replaced.
    pub count: usize,
    /// Line endings or blanks at the ends of lines had to be set aside.
    pub tolerant: bool,
}

/// Why there is no plan.
#[derive(Debug)]
pub enum Refusal {
    EmptyAnchor,
    Conflict(Option<View>),
    Ambiguous { count: usize, lines: Vec<usize> },
    Unreadable(&'static str),
    Unencodable { character: char, encoding: &'static Encoding },
    UnknownEncoding,
    TooLarge,
}

/// Plans a change. Bytes outside the replaced spans are copied, never decoded and encoded again.
pub fn plan(bytes: &[u8], change: Change<'_>, max_bytes: usize) -> Result<Plan, Refusal> {
    let mut document = Document::read(bytes, if let Change::Replace { old, .. } = change { old } else { "" })?;
    let bom = document.bom;
    let unmarked = |text| if bom.is_empty() { text } else { str::trim_start_matches(text, '\u{feff}') };
    let mut out = Vec::with_capacity(bytes.len() + 256);
    out.extend_from_slice(bom);
    let mut matched = None;
    match change {
        Change::Content(content) => document.encode(&fit_whole(&document.text, unmarked(content)), &mut out)?,
        Change::Replace { old, new, .. } if old == new => out.extend_from_slice(document.body),
        Change::Replace { old, new, all } => {
            let (old, new) = if unmarked(old) == old { (old, new) } else { (unmarked(old), unmarked(new)) };
            let (old_lines, new_lines) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
            let has_returns = !old_lines.contains('\r') && document.show_returns_as_feeds();
            let spans = locate(&document, old.as_bytes(), all)?;
            let mut endings = Endings::new(&document.text);
            let fitted = |span: &Range<usize>| match (old_lines == new_lines, has_returns) {
                // An edit that changes nothing but line endings is meant to change them.
                (true, _) => Cow::Borrowed(new),
                (false, true) => Cow::Owned(new_lines.replace('\n', "\r")),
                (false, false) => endings.fit(span, new),
            };
            splice(&document, &spans, fitted, max_bytes, &mut out)?;
            let tolerant = has_returns && old.contains('\n')
                || spans.iter().any(|span| document.text[span.clone()] != *old.as_bytes());
            matched = Some(Matched { line: line_of(&document.text, spans[0].start), count: spans.len(), tolerant });
        }
    }
    if out.len() > max_bytes {
        return Err(Refusal::TooLarge);
    }
    Ok(Plan { bytes: out, encoding: document.encoding.name(), matched })
}

/// The spans to replace: at least one. A match that needs blanks set aside must be the only one.
fn locate(document: &Document<'_>, anchor: &[u8], all: bool) -> Result<Vec<Range<usize>>, Refusal> {
    if anchor.is_empty() {
        return Err(Refusal::EmptyAnchor);
    }
    let text = &document.text[..];
    let whole = |mut hits: search::Hits| {
        hits.spans.retain(|span| document.origin(span.start).and(document.origin(span.end)).is_some());
        (!hits.spans.is_empty()).then_some(hits)
    };
    let hits = match whole(if all { search::any_ending(text, anchor) } else { search::exact(text, anchor) }) {
        Some(hits) if all => return Ok(hits.spans),
        Some(hits) => hits,
        None => whole(search::tolerant(text, anchor))
            .or_else(|| whole(search::any_ending(text, anchor)))
            .ok_or_else(|| Refusal::Conflict(nearest(text, anchor)))?,
    };
    if hits.count() > 1 {
        let lines = hits.spans.iter().take(LINES_NAMED).map(|span| line_of(text, span.start)).collect();
        return Err(Refusal::Ambiguous { count: hits.count(), lines });
    }
    Ok(hits.spans)
}

fn splice<'n>(
    document: &Document<'_>,
    spans: &[Range<usize>],
    mut replacement: impl FnMut(&Range<usize>) -> Cow<'n, str>,
    max_bytes: usize,
    out: &mut Vec<u8>,
) -> Result<(), Refusal> {
    let origin = |offset| document.origin(offset).expect("`locate` keeps only spans of whole characters");
    let mut copied = 0;
    for span in spans {
        out.extend_from_slice(&document.body[copied..origin(span.start)]);
        document.encode(&replacement(span), out)?;
        copied = origin(span.end);
        if out.len() > max_bytes {
            return Err(Refusal::TooLarge);
        }
    }
    out.extend_from_slice(&document.body[copied..]);
    Ok(())
}

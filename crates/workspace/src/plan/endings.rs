//! Giving a replacement the line endings of the place where it goes.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

fn ending_at(text: &[u8], feed: usize) -> &'static str {
    if text[..feed].ends_with(b"\r") { "\r\n" } else { "\n" }
}

/// The line endings of a text, asked for from its start to its end.
pub struct Endings<'a> {
    text: &'a [u8],
    /// The first line feed after the last span, else the text's last.
    near: Option<usize>,
    last: Option<usize>,
}

impl<'a> Endings<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, near: memchr(b'\n', text), last: memrchr(b'\n', text) }
    }

    /// `new` with the endings of `span` line by line, or with that of its line if it has none.
    pub fn fit<'n>(&mut self, span: &Range<usize>, new: &'n str) -> Cow<'n, str> {
        let (Some(near), true) = (self.near, new.contains('\n')) else { return Cow::Borrowed(new) };
        let old = &self.text[span.clone()];
        let mut endings: Vec<_> = memchr_iter(b'\n', old).map(|feed| ending_at(self.text, span.start + feed)).collect();
        if endings.is_empty() {
            if near < span.end && self.near != self.last {
                self.near = memchr(b'\n', &self.text[span.end..]).map(|feed| span.end + feed).or(self.last);
            }
            endings.push(ending_at(self.text, self.near.unwrap_or(near)));
        }
        let new = new.replace("\r\n", "\n");
        let lines: Vec<&str> = new.split('\n').collect();
        // Lines that stay at the end of the span keep their own endings, however many come or go before them.
        let pairs = old.rsplit(|&byte| byte == b'\n').zip(lines.iter().rev()).skip(1);
        let kept = pairs.take_while(|(old, new)| old.trim_ascii_end() == new.trim_end().as_bytes()).count();
        let mut fitted = String::with_capacity(new.len() + lines.len());
        for (index, line) in lines.iter().enumerate() {
            fitted.push_str(line);
            match lines.len() - 1 - index {
                0 => {}
                left if left <= kept => fitted.push_str(endings[endings.len() - left]),
                _ => fitted.push_str(endings[index.min(endings.len() - 1)]),
            }
        }
        Cow::Owned(fitted)
    }
}

/// `content` with CRLF if it has no carriage return of its own and every line of `text` ends so.
pub fn fit_whole<'n>(text: &[u8], content: &'n str) -> Cow<'n, str> {
    let mut endings = memchr_iter(b'\n', text).map(|feed| ending_at(text, feed)).peekable();
    let is_crlf = endings.peek().is_some() && endings.all(|ending| ending == "\r\n");
    if is_crlf && !content.contains('\r') { Cow::Owned(content.replace('\n', "\r\n")) } else { Cow::Borrowed(content) }
}

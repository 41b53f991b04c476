//! Picking members out of JSON without reading the rest.
//!
//! Most of a log's bytes are text that costs nothing to skip, and the members that count usually come before it. A
//! value is therefore only a position, and is measured when something after it is asked for. Nothing is validated:
//! what is malformed reads as absent.

use std::borrow::Cow;

/// The JSON value at the start of some bytes.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a [u8]);

/// The length of the string that `bytes` opens, with its quotes.
fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr(b'"', bytes.get(at..)?)? + 1;
        if bytes[..at - 1].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
            return Some(at);
        }
    }
}

impl<'a> Json<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.trim_ascii_start())
    }

    /// The number of bytes in the value; `None` if it is not closed.
    pub fn length(self) -> Option<usize> {
        let bytes = self.0;
        match bytes.first()? {
            b'"' => return string_length(bytes),
            b'{' | b'[' => {}
            _ => return bytes.iter().position(|byte| matches!(byte, b',' | b'}' | b']') || byte.is_ascii_whitespace()),
        }
        let (mut at, mut depth) = (0, 0_usize);
        loop {
            match bytes.get(at)? {
                b'"' => at += string_length(&bytes[at..])? - 1,
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 => return Some(at + 1),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
    }

    /// What follows the value and `mark`.
    fn after(self, mark: u8) -> Option<Self> {
        Self::new(&self.0[self.length()?..]).inside(mark)
    }

    fn inside(self, mark: u8) -> Option<Self> {
        self.0.strip_prefix(&[mark]).map(Self::new)
    }

    /// The members of an object. Names are as they are written.
    pub fn members(self) -> impl Iterator<Item = (&'a [u8], Self)> {
        let mut last: Option<Self> = None;
        std::iter::from_fn(move || {
            let name = last.map_or_else(|| self.inside(b'{'), |value| value.after(b','))?;
            let raw = name.raw()?;
            last = Some(Self::new(&name.0[raw.len() + 2..]).inside(b':')?);
            Some((raw, last?))
        })
    }

    /// The items of an array.
    pub fn items(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.inside(b'[').filter(|item| !item.0.starts_with(b"]")), |item| item.after(b','))
    }

    /// The named members of an object. Reading stops once all are found.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut found = [None; N];
        for (name, value) in self.members() {
            if let Some(slot) = names.iter().position(|wanted| wanted.as_bytes() == name) {
                found[slot] = Some(value);
                if found.iter().all(Option::is_some) {
                    break;
                }
            }
        }
        found
    }

    pub fn get(self, name: &str) -> Option<Self> {
        self.pick([name])[0]
    }

    /// The inside of a string, with its escapes.
    pub fn raw(self) -> Option<&'a [u8]> {
        self.0.starts_with(b"\"").then(|| Some(&self.0[1..string_length(self.0)? - 1]))?
    }

    /// A string, cut to a length that suits a name or a message.
    pub fn text(self) -> Option<String> {
        let raw = self.raw()?;
        let unescaped = raw.contains(&b'\\').then(|| serde_json::from_slice(&self.0[..raw.len() + 2]).ok()).flatten();
        let text = unescaped.map_or_else(|| String::from_utf8_lossy(raw), Cow::Owned);
        Some(text[..text.floor_char_boundary(300)].to_owned())
    }

    /// A whole number from 0 that JavaScript holds exactly.
    pub fn count(self) -> Option<u64> {
        std::str::from_utf8(&self.0[..self.length()?]).ok()?.parse().ok().filter(|&count| count < 1 << 53)
    }

    pub fn is_true(self) -> bool {
        self.0.starts_with(b"true")
    }
}

//! The bytes of a log, which several threads read at once.

use std::fs::File;
use std::io;

/// Bytes that can be read at any offset.
pub trait Input: Sync {
    /// The number of bytes.
    ///
    /// # Errors
    /// When the system cannot tell.
    fn size(&self) -> io::Result<u64>;

    /// Reads some bytes at `offset`, and gives their number: 0 at the end.
    ///
    /// # Errors
    /// When the system cannot read them.
    fn read_some(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;
}

impl Input for File {
    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn read_some(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(self, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(self, buffer, offset);
    }
}

impl Input for Vec<u8> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn read_some(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut rest = usize::try_from(offset).ok().and_then(|at| self.get(at..)).unwrap_or_default();
        io::Read::read(&mut rest, buffer)
    }
}

/// How much is read at a time.
pub const BLOCK: usize = 128 << 10;

/// A buffered view of the bytes before `end`.
pub struct Window<'a> {
    input: &'a dyn Input,
    pub end: u64,
    start: u64,
    bytes: Vec<u8>,
}

impl<'a> Window<'a> {
    pub fn new(input: &'a dyn Input, end: u64) -> Self {
        Self { input, end, start: 0, bytes: Vec::new() }
    }

    /// Bytes from `offset` on: at least `least` of them, unless the end comes first.
    pub fn at(&mut self, offset: u64, least: usize) -> io::Result<&[u8]> {
        let left = usize::try_from(self.end.saturating_sub(offset)).unwrap_or(usize::MAX);
        let skip = offset.checked_sub(self.start).and_then(|skip| usize::try_from(skip).ok());
        if let Some(skip) = skip.filter(|skip| skip.saturating_add(least.min(left)) <= self.bytes.len()) {
            return Ok(&self.bytes[skip..]);
        }
        self.start = offset;
        self.bytes.resize(left.min(BLOCK.max(least)), 0);
        let mut filled = 0;
        while filled < self.bytes.len() {
            match self.input.read_some(&mut self.bytes[filled..], offset + filled as u64) {
                Ok(0) => return Err(io::Error::other("the file shrank while it was read. Try again")),
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.bytes)
    }
}

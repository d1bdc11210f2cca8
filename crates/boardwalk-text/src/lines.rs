//! Lines from an input that is read.

use std::fmt;
use std::io::{self, BufRead, Read};

use crate::{Encoding, Excerpt, Line, LineBuffer, Place, TextError};

/// How many bytes are worth asking an input for.
pub const CHUNK: usize = 64 << 10;

/// Reads once, unless a signal interrupts it. No bytes are the end of the input.
pub fn read_chunk<'a>(input: &mut impl Read, room: &'a mut [u8]) -> io::Result<&'a [u8]> {
    loop {
        match input.read(room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return Ok(&room[..outcome?]),
        }
    }
}

/// Reads lines in bounded memory, and remembers the recent ones so that an error can show them.
pub struct Lines<R> {
    input: R,
    room: Vec<u8>,
    buffer: LineBuffer,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    /// A reader at the start of `input`, which needs no buffer of its own.
    pub fn new(input: R, encoding: Encoding) -> Self {
        Self { input, room: vec![0; CHUNK], buffer: LineBuffer::new(encoding), has_ended: false }
    }

    /// Whether every line that has been read from the input is used up, so that asking for the
    /// next may block.
    #[inline(always)]
    pub fn is_drained(&mut self) -> bool {
        !self.buffer.has_line()
    }

    /// The next line. After an error there are no more.
    #[inline(always)]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, TextError> {
        while self.is_drained() && !self.has_ended {
            self.read().inspect_err(|_| self.has_ended = true)?;
        }
        Ok(self.buffer.next_line())
    }

    #[cold]
    fn read(&mut self) -> Result<(), TextError> {
        let bytes = read_chunk(&mut self.input, &mut self.room)?;
        self.has_ended = bytes.is_empty();
        if self.has_ended { self.buffer.close() } else { self.buffer.push(bytes) }
    }

    /// The line around a place, if it is still remembered.
    pub fn excerpt(&self, place: Place) -> Option<Excerpt> {
        self.buffer.excerpt(place)
    }

    /// The same lines as UTF-8 bytes, each ending in LF, for a parser that takes a [`BufRead`].
    pub fn into_utf8(self) -> Utf8Lines<R> {
        Utf8Lines { lines: self, line: Vec::new(), at: 0 }
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("buffer", &self.buffer).finish_non_exhaustive()
    }
}

/// See [`Lines::into_utf8`].
#[derive(Debug)]
pub struct Utf8Lines<R> {
    lines: Lines<R>,
    line: Vec<u8>,
    at: usize,
}

impl<R> Utf8Lines<R> {
    /// The reader underneath.
    pub fn lines_read(&self) -> &Lines<R> {
        &self.lines
    }
}

impl<R: Read> BufRead for Utf8Lines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.line.len() {
            self.line.clear();
            self.at = 0;
            if let Some(line) = self.lines.next_line().map_err(io::Error::other)? {
                if line.bytes.is_ascii() {
                    self.line.extend_from_slice(line.bytes);
                } else {
                    self.line.extend_from_slice(line.text().as_bytes());
                }
                self.line.push(b'\n');
            }
        }
        Ok(&self.line[self.at..])
    }

    fn consume(&mut self, amount: usize) {
        self.at = self.line.len().min(self.at + amount);
    }
}

impl<R: Read> Read for Utf8Lines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}

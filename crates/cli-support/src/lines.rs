//! Lines of text, from bytes in any of the usual encodings and with any line ending.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use memchr::{memchr2, memrchr2};

use crate::fold::fold_into;
use crate::source::Source;
use crate::{Encoding, Excerpt, Place};

/// The longest line, in bytes.
pub const MAX_LINE: usize = 16 << 20;

/// How many bytes of old lines are kept. An error in a game may only show at the game's end.
const MEMORY: usize = 128 << 10;

/// Why no more text can be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The input failed.
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
    /// The input is this kind of file.
    #[error("this is {0}, not text")]
    Binary(&'static str),
    /// The line with this number is longer than [`MAX_LINE`].
    #[error("line {0} is longer than the limit of {limit} MiB", limit = MAX_LINE >> 20)]
    LineTooLong(u64),
}

/// Reads lines in bounded memory, and remembers the recent ones so that an error can show them.
pub struct Lines<R> {
    source: Source<R>,
    /// Old lines, the current one, and unread bytes from `next` to `end`.
    buffer: Vec<u8>,
    current: Range<usize>,
    next: usize,
    end: usize,
    /// No line ends between `next` and here.
    searched: usize,
    number: u64,

    after_cr: bool,
    ended: bool,
    folded: String,
    /// How many more bytes may be decoded for excerpts before the next read. Without this, a huge
    /// line with an error in every word would take quadratic time.
    excerpt_budget: Cell<usize>,
}

/// One line, without its ending.
#[derive(Debug)]
pub struct Line<'a> {
    /// The number of the line, from 1.
    pub number: u64,
    /// The bytes, not yet decoded. ASCII is itself in them.
    pub bytes: &'a [u8],
    encoding: Encoding,
    folded: &'a mut String,
}

impl<'a> Line<'a> {
    /// The text as it was written.
    pub fn text(&self) -> Cow<'a, str> {
        self.encoding.decode(self.bytes)
    }

    /// The text with full-width forms, dashes, quotes and odd spaces folded to ASCII. Each
    /// character keeps its column.
    pub fn folded(self) -> &'a str {
        let is_plain = self.bytes.iter().fold(0_u8, |odd, &byte| {
            odd | u8::from((byte.wrapping_sub(b' ') > b'~' - b' ') & (byte != b'\t'))
        }) == 0;
        match str::from_utf8(self.bytes) {
            Ok(text) if is_plain => text,
            _ => {
                fold_into(&self.encoding.decode(self.bytes), self.folded);
                self.folded
            }
        }
    }
}

impl<R: Read> Lines<R> {
    /// A reader at the start of `input`, which needs no buffer of its own.
    pub fn new(input: R, encoding: Encoding) -> Self {
        Self {
            source: Source::new(input, encoding),
            buffer: Vec::new(),
            current: 0..0,
            next: 0,
            end: 0,
            searched: 0,
            number: 0,

            after_cr: false,
            ended: false,
            folded: String::new(),
            excerpt_budget: Cell::new(0),
        }
    }

    /// Whether every line that has been read from the input is used up, so that asking for the
    /// next may block.
    #[inline(always)]
    pub fn is_drained(&mut self) -> bool {
        self.find_end().is_none()
    }

    #[inline(always)]
    fn find_end(&mut self) -> Option<usize> {
        if self.after_cr && self.next < self.end {
            self.after_cr = false;
            self.next += usize::from(self.buffer[self.next] == b'\n');
            self.searched = self.next;
        }
        let unsearched = &self.buffer[self.searched..self.end];
        if !matches!(unsearched.first(), Some(b'\n' | b'\r')) {
            self.searched += memchr2(b'\n', b'\r', unsearched).unwrap_or(unsearched.len());
        }
        (self.searched < self.end).then_some(self.searched)
    }

    /// The next line. After an error there are no more.
    #[inline(always)]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, TextError> {
        let end = match self.find_end() {
            Some(end) => end,
            None => match self.refill() {
                Ok(Some(end)) => end,
                other => {
                    (self.ended, self.next, self.searched) = (true, self.end, self.end);
                    return other.map(|_| None);
                }
            },
        };
        self.current = self.next..end;
        self.after_cr = end < self.end && self.buffer[end] == b'\r';
        self.next = self.end.min(end + 1);
        (self.searched, self.number) = (self.next, self.number + 1);
        let bytes = &self.buffer[self.current.clone()];
        Ok(Some(Line {
            number: self.number,
            bytes,
            encoding: self.source.encoding,
            folded: &mut self.folded,
        }))
    }

    /// Reads until a line is whole, and returns where it ends.
    #[cold]
    fn refill(&mut self) -> Result<Option<usize>, TextError> {
        self.excerpt_budget.set(4 * MAX_LINE);
        let old = self.next.saturating_sub(MEMORY);
        // A short current line stays whole; a long one is not worth its memory.
        let old =
            if self.current.len() < 1 << 20 { old.min(self.current.start) } else { self.next };
        if old > MEMORY {
            self.buffer.copy_within(old..self.end, 0);
            self.current =
                self.current.start.saturating_sub(old)..self.current.end.saturating_sub(old);
            (self.next, self.end, self.searched) =
                (self.next - old, self.end - old, self.searched - old);
        }
        while !self.ended {
            match self.source.fill(&mut self.buffer, self.end)? {
                Some(end) => self.end = end,
                None => self.ended = true,
            }
            let end = self.find_end();
            if self.searched - self.next > MAX_LINE {
                return Err(TextError::LineTooLong(self.number + 1));
            }
            if end.is_some() {
                return Ok(end);
            }
        }
        Ok((self.next < self.end).then_some(self.end))
    }

    /// The line around a place, if it is still remembered.
    pub fn excerpt(&self, place: Place) -> Option<Excerpt> {
        let mut line = self.current.clone();
        for _ in 0..self.number.checked_sub(place.line)? {
            let before = &self.buffer[..line.start];
            let end = line.start.checked_sub(if before.ends_with(b"\r\n") { 2 } else { 1 })?;
            line = memrchr2(b'\n', b'\r', &before[..end]).map_or(0, |at| at + 1)..end;
        }
        self.excerpt_budget.set(self.excerpt_budget.get().checked_sub(line.len())?);
        // The oldest line in the buffer may have lost its beginning.
        let is_whole = line.start > 0 || place.line == 1 || place.line == self.number;
        is_whole.then(|| Excerpt::new(&self.source.encoding.decode(&self.buffer[line]), place))
    }

    /// The same lines as UTF-8 bytes, each ending in LF, for a parser that takes a [`BufRead`].
    pub fn into_utf8(self) -> Utf8Lines<R> {
        Utf8Lines { lines: self, line: Vec::new(), at: 0 }
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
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

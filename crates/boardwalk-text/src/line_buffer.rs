//! Lines of text from bytes as they arrive, in any of the usual encodings and with any line ending.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use memchr::{memchr2, memrchr2};

use crate::encoding::Guess;
use crate::fold::{fold_into, is_noise};
use crate::intake::Intake;
use crate::{Encoding, Excerpt, MAX_LINE, Place, TextError};

/// How many bytes of old lines are kept. An error in a game may only show at the game's end.
const MEMORY: usize = 128 << 10;

/// One line, without its ending.
#[derive(Debug)]
pub struct Line<'a> {
    /// The number of the line, from 1.
    pub number: u64,
    /// The bytes, not yet decoded. ASCII is itself in them.
    pub bytes: &'a [u8],
    /// The same, and all that has arrived after them.
    onward: &'a [u8],
    guess: &'a Guess,
    folded: &'a mut String,
}

impl<'a> Line<'a> {
    /// The text as it was written, less any stray control characters.
    pub fn text(&self) -> Cow<'a, str> {
        without_noise(self.guess.decode(self.bytes, self.onward))
    }

    /// The text with full-width forms, dashes, quotes and odd spaces folded to ASCII. Each
    /// character keeps its column.
    pub fn folded(self) -> &'a str {
        // With no early exit, this is compiled to vector instructions.
        let is_odd = |byte: u8| !(b' '..=b'~').contains(&byte) & (byte != b'\t');
        let has_odd = self.bytes.iter().fold(false, |has_odd, &byte| has_odd | is_odd(byte));
        if !has_odd && let Ok(text) = str::from_utf8(self.bytes) {
            return text;
        }
        fold_into(&self.text(), self.folded);
        self.folded
    }
}

fn without_noise(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains(is_noise) { text.replace(is_noise, "").into() } else { text }
}

/// Cuts bytes into lines in bounded memory, and remembers the recent ones so that an error can show
/// them. It does no I/O: [`Lines`](crate::Lines) reads for it.
pub struct LineBuffer {
    intake: Intake,
    guess: Guess,
    /// Old lines, the current one, and from `next` on those still to be given.
    buffer: Vec<u8>,
    current: Range<usize>,
    next: usize,
    /// No line ends between `next` and here.
    searched: usize,
    number: u64,
    is_after_cr: bool,
    folded: String,
    /// How many more bytes may be decoded for excerpts before the next push. Without this, a huge
    /// line with an error in every word would take quadratic time.
    excerpt_budget: Cell<usize>,
}

impl LineBuffer {
    /// A buffer at the start of an input.
    pub fn new(encoding: Encoding) -> Self {
        Self {
            intake: Intake::new(encoding),
            guess: Guess::default(),
            buffer: Vec::new(),
            current: 0..0,
            next: 0,
            searched: 0,
            number: 0,
            is_after_cr: false,
            folded: String::new(),
            excerpt_budget: Cell::new(0),
        }
    }

    /// Takes the next bytes, up to [`MAX_LINE`] of them, once the lines so far have been taken.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), TextError> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.forget_old_lines();
        self.guess = Guess::default();
        self.intake.take(bytes, &mut self.buffer)?;
        self.check_length()
    }

    /// Ends the input, and with it a last line that has no ending.
    pub fn close(&mut self) -> Result<(), TextError> {
        self.intake.take(&[], &mut self.buffer)?;
        if self.buffer.last().is_some_and(|last| !matches!(last, b'\n' | b'\r')) {
            self.buffer.push(b'\n');
        }
        self.check_length()
    }

    fn check_length(&mut self) -> Result<(), TextError> {
        self.excerpt_budget.set(4 * MAX_LINE);
        self.has_line();
        if self.searched - self.next > MAX_LINE {
            self.buffer.truncate(self.next);
            self.searched = self.next;
            return Err(TextError::LineTooLong(self.number + 1));
        }
        Ok(())
    }

    fn forget_old_lines(&mut self) {
        // A short current line stays whole; a long one is not worth its memory.
        let old = match self.current.len() < 1 << 20 {
            true => self.next.saturating_sub(MEMORY).min(self.current.start),
            false => self.next,
        };
        // Forgetting moves what is kept, so it is done seldom.
        if old > 4 * MEMORY {
            self.buffer.drain(..old);
            self.current.start = self.current.start.saturating_sub(old);
            self.current.end = self.current.end.saturating_sub(old);
            self.next -= old;
            self.searched -= old;
        }
    }

    /// Whether a whole line is waiting.
    #[inline(always)]
    pub fn has_line(&mut self) -> bool {
        self.skip_line_feed();
        let unsearched = &self.buffer[self.searched..];
        if !matches!(unsearched.first(), Some(b'\n' | b'\r')) {
            self.searched += memchr2(b'\n', b'\r', unsearched).unwrap_or(unsearched.len());
        }
        self.searched < self.buffer.len()
    }

    /// The next line, if it has arrived whole.
    #[inline(always)]
    pub fn next_line(&mut self) -> Option<Line<'_>> {
        if !self.has_line() {
            return None;
        }
        self.current = self.next..self.searched;
        self.is_after_cr = self.buffer[self.searched] == b'\r';
        self.next = self.searched + 1;
        self.searched = self.next;
        self.number += 1;
        Some(Line {
            number: self.number,
            bytes: &self.buffer[self.current.clone()],
            onward: &self.buffer[self.current.start..],
            guess: &self.guess,
            folded: &mut self.folded,
        })
    }

    /// Takes so many lines at once, if `read` finds them. It gets the number of the first and all that has
    /// arrived from there on, and returns their length up to the last one's ending.
    #[inline(always)]
    pub fn take_if(
        &mut self,
        lines: u64,
        read: impl FnOnce(u64, &[u8]) -> Option<usize>,
    ) -> Option<()> {
        self.skip_line_feed();
        let end = self.next + read(self.number + 1, &self.buffer[self.next..])?;
        let ending = *self.buffer.get(end).filter(|ending| matches!(ending, b'\n' | b'\r'))?;
        let last =
            if lines == 1 { None } else { memrchr2(b'\n', b'\r', &self.buffer[self.next..end]) };
        self.current = self.next + last.map_or(0, |at| at + 1)..end;
        self.is_after_cr = ending == b'\r';
        self.next = end + 1;
        self.searched = self.next;
        self.number += lines;
        Some(())
    }

    /// Passes over the rest of a CR LF.
    #[inline(always)]
    fn skip_line_feed(&mut self) {
        if self.is_after_cr && self.next < self.buffer.len() {
            self.is_after_cr = false;
            self.next += usize::from(self.buffer[self.next] == b'\n');
            self.searched = self.next;
        }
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
        let text = self.guess.decode(&self.buffer[line.clone()], &self.buffer[line.start..]);
        is_whole.then(|| Excerpt::new(&without_noise(text), place))
    }
}

impl fmt::Debug for LineBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineBuffer").field("number", &self.number).finish_non_exhaustive()
    }
}

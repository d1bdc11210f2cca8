//! A buffer in which a FEN is put together, several times faster than by formatting.

use std::fmt;

/// Room for a placement, sixteen castling rights and two counters of ten digits.
const CAPACITY: usize = 128;

pub(super) struct Ascii {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Ascii {
    pub(super) fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }
    }

    /// Appends a byte if it is `wanted`, without a branch.
    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, byte: u8) {
        self.bytes[self.len % CAPACITY] = byte;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, letter: char) {
        self.push_if(true, letter as u8);
    }

    pub(super) fn push_number(&mut self, number: u32) {
        if number >= 100 {
            self.push_number(number / 100);
        }
        self.push_if(number >= 10, b'0' + (number / 10 % 10) as u8);
        self.push_if(true, b'0' + (number % 10) as u8);
    }

    pub(super) fn pad(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.bytes.get(..self.len).and_then(|bytes| str::from_utf8(bytes).ok());
        f.pad(text.ok_or(fmt::Error)?)
    }
}

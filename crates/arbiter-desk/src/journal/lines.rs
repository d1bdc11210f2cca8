//! Reading a journal's lines, whatever has happened to them.

use std::io::{self, BufRead, Read};

use serde::de::DeserializeOwned;

/// No line that the desk writes is longer.
const LONGEST_LINE: u64 = 64 << 20;

/// An editor may have put this before the first line.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Debug, Default)]
pub(super) struct Line {
    /// Its number, from 1, and the offset of its first byte.
    pub(super) number: u64,
    pub(super) offset: u64,
    /// What follows its last zero. A power cut leaves zeros in place of whole lines.
    text: Vec<u8>,
    pub(super) has_zeros: bool,
    /// It is the last, and has no ending.
    pub(super) is_unended: bool,
    length: u64,
}

impl Line {
    /// Becomes the next line, and says whether there was one.
    pub(super) fn read_next(&mut self, reader: &mut impl BufRead) -> io::Result<bool> {
        self.number += 1;
        self.offset += self.length;
        self.text.clear();
        self.length = reader.take(LONGEST_LINE).read_until(b'\n', &mut self.text)? as u64;
        self.is_unended = !self.text.ends_with(b"\n") && reader.fill_buf()?.is_empty();
        let zero = self.text.iter().rposition(|&byte| byte == 0);
        self.has_zeros = zero.is_some();
        self.text.drain(..zero.map_or(0, |zero| zero + 1));
        Ok(self.length > 0)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.json().trim_ascii().is_empty()
    }

    fn json(&self) -> &[u8] {
        self.text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.text)
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_slice(self.json())
    }
}

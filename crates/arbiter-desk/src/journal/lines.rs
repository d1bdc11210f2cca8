//! Reading a journal's lines, whatever has happened to them.

use std::io::{self, BufRead, Read};

use serde::Deserialize;

/// No line that the desk writes is longer.
const LONGEST_LINE: u64 = 64 << 20;

/// An editor may have put this before the first line.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Debug, Default)]
pub(crate) struct Line {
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
        self.has_zeros = self.text.contains(&0);
        if self.has_zeros {
            let zero = self.text.iter().rposition(|&byte| byte == 0);
            self.text.drain(..=zero.unwrap_or(0));
        }
        Ok(self.length > 0)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.json().trim_ascii().is_empty()
    }

    fn json(&self) -> &[u8] {
        self.text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.text)
    }

    /// Where its text is in the file.
    pub(super) fn span(&self) -> std::ops::Range<u64> {
        let end = self.offset + self.length;
        end - self.json().len() as u64..end
    }

    /// Whether it begins as the desk writes an entry of some kind.
    pub(super) fn is_entry(&self, kind: &str) -> bool {
        self.json()
            .strip_prefix(br#"{"entry":""#)
            .is_some_and(|rest| rest.starts_with(kind.as_bytes()))
    }

    pub(crate) fn parse<'a, T: Deserialize<'a>>(&'a self) -> serde_json::Result<T> {
        serde_json::from_slice(self.json())
    }
}

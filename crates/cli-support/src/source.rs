//! The first stage of reading: what kind of file this is, and UTF-16 turned into UTF-8.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE};

use crate::encoding::Choice;
use crate::{Encoding, TextError};

const CHUNK: usize = 64 << 10;

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a ZIP archive or a workbook"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"\x1f\x8b", "gzip-compressed data"),
    (b"\xff\xfe\0\0", "UTF-32"),
];

/// Bytes in which a line ends with an ASCII CR or LF.
pub(crate) struct Source<R> {
    pub(crate) input: R,
    pub(crate) encoding: Encoding,
    /// Set for the encodings that must be undone before lines can be found.
    transcoder: Option<(Decoder, Vec<u8>)>,
    started: bool,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(input: R, encoding: Encoding) -> Self {
        Self { input, encoding, transcoder: None, started: false }
    }

    /// Reads once, and adds the bytes to `buffer[..end]`. Returns the new end, or `None` at the
    /// end of the input.
    pub(crate) fn fill(
        &mut self,
        buffer: &mut Vec<u8>,
        end: usize,
    ) -> Result<Option<usize>, TextError> {
        // UTF-16 can grow threefold where it is damaged.
        let room = end + 3 * CHUNK + 16;
        if buffer.len() < room {
            buffer.resize(room, 0);
        }
        let out = &mut buffer[end..];
        let len = match &mut self.transcoder {
            _ if !self.started => return self.start(out),
            Some((decoder, raw)) => match read(&mut self.input, raw)? {
                0 => return Ok(None),
                len => return Ok(Some(end + decoder.decode_to_utf8(&raw[..len], out, false).2)),
            },
            None => read(&mut self.input, &mut out[..CHUNK])?,
        };
        Ok((len > 0).then_some(end + len))
    }

    fn start(&mut self, out: &mut [u8]) -> Result<Option<usize>, TextError> {
        self.started = true;
        let mut len = 0;
        while len < 4 && out[..len].last() != Some(&b'\n') {
            match read(&mut self.input, &mut out[len..CHUNK])? {
                0 => break,
                more => len += more,
            }
        }
        let head = &out[..len];
        if let Some((_, kind)) =
            SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature))
        {
            return Err(TextError::Binary(kind));
        }
        let (encoding, bom) = match (encoding_rs::Encoding::for_bom(head), self.encoding.0, head) {
            (Some(marked), ..) => marked,
            (None, Choice::Named(named), _) => (named, 0),
            (None, _, [1..=255, 0, 1..=255, 0, ..]) => (UTF_16LE, 0),
            (None, _, [0, 1..=255, 0, 1..=255, ..]) => (UTF_16BE, 0),
            _ if head.iter().take(16).any(|&byte| byte == 0) => {
                return Err(TextError::Binary("binary data"));
            }
            _ => return Ok((len > 0).then_some(len)),
        };
        if encoding.is_ascii_compatible() {
            if bom > 0 {
                self.encoding = Encoding::default().western();
            }
            out.copy_within(bom..len, 0);
            return Ok(Some(len - bom));
        }
        let (mut decoder, mut raw) = (encoding.new_decoder_without_bom_handling(), head.to_vec());
        let written = decoder.decode_to_utf8(&raw[bom..], out, false).2;
        raw.resize(CHUNK, 0);
        self.transcoder = Some((decoder, raw));
        self.encoding = Encoding(Choice::Named(UTF_8));
        Ok(Some(written))
    }
}

fn read(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            other => return other,
        }
    }
}

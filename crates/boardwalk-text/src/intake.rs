//! The first stage of reading: a file that is no text is refused, and an encoding that is marked
//! or named becomes UTF-8.

use encoding_rs::Decoder;

use crate::{Encoding, TextError};

/// How files that are no text begin.
const SIGNATURES: [(&[u8], &str); 17] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"RIFF", "a WebP image or a recording"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a ZIP archive or a workbook"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"\x1f\x8b", "gzip-compressed data"),
    (b"BZh9", "bzip2-compressed data"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"Rar!", "a RAR archive"),
    (b"\x93NUM", "a NumPy array file"),
    (b"\xfd7zX", "xz-compressed data"),
    (b"\x28\xb5\x2f\xfd", "Zstandard-compressed data"),
    (b"\xff\xfe\0\0", "UTF-32"),
];
const HEAD: usize = 4;

/// Gives bytes in which ASCII is itself, and which hold no NUL.
pub(crate) struct Intake {
    encoding: Encoding,
    /// The first bytes, until there are enough to tell what they are.
    head: Option<Vec<u8>>,
    decoder: Option<Decoder>,
}

impl Intake {
    pub(crate) fn new(encoding: Encoding) -> Self {
        Self { encoding, head: Some(Vec::new()), decoder: None }
    }

    /// Adds what some bytes come to to `out`. No bytes are the end.
    pub(crate) fn take(&mut self, bytes: &[u8], out: &mut Vec<u8>) -> Result<(), TextError> {
        let Some(mut head) = self.head.take() else {
            self.pass(bytes, out);
            return Ok(());
        };
        head.extend(bytes);
        if head.len() < HEAD && !bytes.is_empty() && !bytes.contains(&b'\n') {
            self.head = Some(head);
            return Ok(());
        }
        if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
            return Err(TextError::Binary(kind));
        }
        let marked = encoding_rs::Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        self.decoder = marked.or(self.encoding.named).map(encoding_rs::Encoding::new_decoder);
        self.pass(&head, out);
        Ok(())
    }

    fn pass(&mut self, bytes: &[u8], out: &mut Vec<u8>) {
        let mut text = String::new();
        let mut bytes = bytes;
        if let Some(decoder) = &mut self.decoder {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            // With that much room it takes every byte.
            let _ = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
            bytes = text.as_bytes();
        }
        match memchr::memchr(0, bytes) {
            Some(_) => out.extend(bytes.iter().filter(|&&byte| byte != 0)),
            None => out.extend_from_slice(bytes),
        }
    }
}

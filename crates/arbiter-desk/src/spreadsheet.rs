//! The CSV that the desk writes.

/// A writer of a file that begins with a byte-order mark, without which Excel misreads UTF-8.
pub(crate) fn writer() -> csv::Writer<Vec<u8>> {
    csv::Writer::from_writer("\u{feff}".into())
}

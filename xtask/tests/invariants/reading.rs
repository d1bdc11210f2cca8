//! Text is read alike in pieces of any size, and any bytes are a table of tags or a located error.

use move_recorder::{Encoding, Parser, ReadOptions, SheetError, Tags};

fn items(data: &[u8], size: usize) -> Vec<String> {
    let mut parser = Parser::new(&ReadOptions::default());
    let mut items = Vec::new();
    for piece in data.chunks(size) {
        parser.feed(piece, |item| items.push(format!("{item:?}")));
    }
    parser.finish(|item| items.push(format!("{item:?}")));
    items
}

pub(crate) fn check(data: &[u8]) {
    let whole = items(data, usize::MAX);
    assert!(!whole.is_empty());
    // Any other encoding is guessed from what has arrived.
    if str::from_utf8(data).is_ok() {
        assert_eq!(items(data, 1 + data.len() % 7), whole);
    }
    if let Err(SheetError::Line(line, _)) = Tags::default().read_table(data, Encoding::default()) {
        assert!((2..=data.len() as u64).contains(&line));
    }
}

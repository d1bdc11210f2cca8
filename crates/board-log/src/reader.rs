//! A [`Parser`] that reads its own input.

use std::collections::VecDeque;
use std::io::Read;

use crate::{Event, Item, Observation, Parser, ReadError, ReadErrorKind, ReadOptions};
use boardwalk_text::{CHUNK, Excerpt, Place, read_chunk};

/// Finds the boards in text of any of the usual shapes, in bounded memory.
///
/// It is an iterator. A damaged board is one `Err`, and reading goes on after it unless
/// [`ReadError::is_fatal`].
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    room: Vec<u8>,
    parser: Parser,
    queue: VecDeque<Item>,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: &ReadOptions) -> Self {
        Self { input, room: vec![0; CHUNK], parser: Parser::new(options), queue: VecDeque::new() }
    }

    /// Waits for input once at most, hands what it holds to `sink`, and says whether there may be
    /// more. This is faster than iterating, and lets a live caller act before each wait.
    pub fn read_some(&mut self, mut sink: impl FnMut(Result<&Event, ReadError>)) -> bool {
        self.queue.drain(..).for_each(|item| crate::lend(item, &mut sink));
        if !self.parser.is_done() {
            match read_chunk(&mut self.input, &mut self.room) {
                Ok([]) => self.parser.finish(sink),
                Ok(bytes) => self.parser.feed(bytes, sink),
                Err(error) => self.parser.fail(error.into(), sink),
            }
        }
        !self.parser.is_done()
    }

    /// How many boards have been found, damaged ones included.
    pub fn boards(&self) -> u64 {
        self.parser.boards()
    }

    /// The line around a place, if it was read lately.
    pub fn excerpt(&self, place: Place) -> Option<Excerpt> {
        self.parser.excerpt(place)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Event, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.parser.is_done() {
            let mut queue = VecDeque::new();
            self.read_some(|item| queue.push_back(item.cloned()));
            self.queue = queue;
        }
        self.queue.pop_front()
    }
}

/// The first board of some text, in any shape that a [`Reader`] knows.
pub fn read_board(text: &str) -> Result<Observation, ReadError> {
    if let Ok(board) = text.parse() {
        return Ok(board);
    }
    for event in Reader::new(text.as_bytes(), &ReadOptions::default()) {
        if let Event::Board(board) = event? {
            return Ok(board.detached());
        }
    }
    Err(ReadError::new(ReadErrorKind::NoBoards, None))
}

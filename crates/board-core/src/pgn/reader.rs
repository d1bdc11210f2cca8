//! Gathers tokens into games, and finds the next game after a bad one.

use std::io::{self, BufRead};

use memchr::{memchr, memchr2};

use super::error::Spot;
use super::game::Tag;
use super::token::{self, Token};
use super::{Error, ErrorKind, Game, pasted};
use crate::San;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 16 << 20;
/// The most plies in a main line.
pub const MAX_PLIES: usize = 1_000_000;
/// The most tags in a game.
pub const MAX_TAGS: usize = 1000;

/// An iterator over the games of a PGN input, with any line ending. A line that is not UTF-8 has
/// its encoding guessed.
///
/// A bad game is one `Err`, and the next game follows it, unless [`Error::is_fatal`].
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    /// How much of `line` is used up, in bytes and in characters.
    at: usize,
    column: u32,
    number: u64,
    is_ascii: bool,
    after_cr: bool,
    done: bool,
}

/// The game being read.
#[derive(Default)]
struct Draft {
    game: Game,
    fault: Option<Error>,
    in_moves: bool,
    tag_bytes: usize,
    /// How many moves it had after the last `0-0`, unless a result has come since.
    after_zeros: Option<usize>,
    comment: Option<Spot>,
    /// The outermost open variation, and the depth.
    variation: Option<(Spot, u64)>,
}

impl Draft {
    fn blame(&mut self, spot: Spot, kind: ErrorKind) {
        self.fault.get_or_insert_with(|| spot.error(kind));
    }

    fn finish(mut self) -> Option<Result<Game, Error>> {
        if let Some(spot) = self.comment {
            self.blame(spot, ErrorKind::Unclosed('{'));
        }
        if let Some((spot, _)) = self.variation {
            self.blame(spot, ErrorKind::Unclosed('('));
        }
        // Where both players have lost, a closing `0-0` is the result and not castling.
        if self.after_zeros == Some(self.game.moves.len()) && self.game.tag("Result") == Some("0-0")
        {
            self.game.moves.pop();
        }
        match self.fault {
            Some(fault) => Some(Err(fault)),
            None => (self.in_moves || !self.game.tags.is_empty()).then_some(Ok(self.game)),
        }
    }

    fn check_limits(&self) -> Result<(), ErrorKind> {
        let (plies, tags) = (self.game.moves.len(), self.game.tags.len());
        let is_over = plies > MAX_PLIES || tags > MAX_TAGS || self.tag_bytes > MAX_LINE;
        if is_over { Err(ErrorKind::GameTooLong) } else { Ok(()) }
    }

    fn is_in_main_line(&self) -> bool {
        self.in_moves && self.comment.is_none() && self.variation.is_none()
    }

    /// Whether this token is the first of the next game.
    fn is_ended_by(&self, token: &Token<'_>, starts_line: bool) -> bool {
        match token {
            Token::Tag { name: b"Event", .. } => self.in_moves || self.game.tag("Event").is_some(),
            Token::Tag { .. } => self.in_moves,
            Token::BadTag => self.in_moves && starts_line,
            _ => false,
        }
    }

    /// Takes in a token, and says whether it was the game's last.
    fn take(&mut self, token: Token<'_>, spot: Spot) -> bool {
        self.in_moves |= matches!(token, Token::Word(_) | Token::Result);
        match token {
            Token::Blank | Token::Ornament => {}
            Token::Tag { name, value } => {
                self.tag_bytes += name.len() + value.len();
                self.game.tags.push(Tag {
                    name: token::unescape(name),
                    value: token::unescape(value),
                    spot,
                });
            }
            Token::BadTag => self.blame(spot, ErrorKind::Tag),
            Token::OpenComment => self.comment = Some(Spot { width: 1, ..spot }),
            Token::StrayBrace => self.blame(spot, ErrorKind::Unopened('}')),
            Token::OpenVariation => self.variation.get_or_insert((spot, 0)).1 += 1,
            Token::CloseVariation => match self.variation {
                Some((start, depth)) => self.variation = (depth > 1).then_some((start, depth - 1)),
                None => self.blame(spot, ErrorKind::Unopened(')')),
            },
            Token::Result | Token::Word(_) if self.variation.is_some() => {}
            Token::Result => {
                self.after_zeros = None;
                return true;
            }
            Token::Word(word) => match token::san(word) {
                Some(san) => {
                    self.game.moves.push((san, spot));
                    self.after_zeros = (word == b"0-0").then_some(self.game.moves.len());
                }
                None => self.blame(spot, ErrorKind::NotAMove),
            },
        }
        false
    }
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: Vec::new(),
            at: 0,
            column: 0,
            number: 0,
            is_ascii: true,
            after_cr: false,
            done: false,
        }
    }

    /// The input.
    pub fn get_ref(&self) -> &R {
        &self.input
    }

    /// Moves on to the next line, and says whether there was one.
    fn next_line(&mut self) -> Result<bool, ErrorKind> {
        self.line.clear();
        (self.at, self.column, self.number) = (0, 0, self.number + 1);
        loop {
            let chunk = match self.input.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(ErrorKind::Io(error)),
            };
            let start = usize::from(std::mem::take(&mut self.after_cr) && chunk[0] == b'\n');
            let end = memchr2(b'\n', b'\r', &chunk[start..]).map(|len| start + len);
            let text = &chunk[start..end.unwrap_or(chunk.len())];
            if self.line.len() + text.len() > MAX_LINE {
                return Err(ErrorKind::LineTooLong);
            }
            self.line.extend_from_slice(text);
            self.after_cr = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// The place of the next `len` bytes.
    fn spot(&self, len: usize) -> Spot {
        let bytes = &self.line[self.at..self.at + len];
        let width = if self.is_ascii {
            len
        } else {
            str::from_utf8(bytes).map_or(len, |text| text.chars().count())
        };
        Spot { line: self.number, column: self.column + 1, width: width as u32 }
    }

    fn advance(&mut self, len: usize) {
        self.column += self.spot(len).width;
        self.at += len;
    }

    /// Takes spaces, move numbers and tidy moves for as long as the line has only those. It is a short
    /// cut: tokens give the same.
    #[inline(always)]
    fn take_tidy(&mut self, draft: &mut Draft) {
        let Some(&last) = self.line.last_chunk::<8>() else { return };
        let mut at = self.at;
        while at < self.line.len() && draft.game.moves.len() <= MAX_PLIES {
            let bytes = self.line[at..].first_chunk().copied().unwrap_or_else(|| {
                (u64::from_le_bytes(last) >> (8 * (at + 8 - self.line.len()))).to_le_bytes()
            });
            at += match bytes {
                [b'1'..=b'9', b'.', b' ', ..] => 3,
                [b'1'..=b'9', b'0'..=b'9', b'.', b' ', ..] => 4,
                [b'1'..=b'9', b'0'..=b'9', b'.', ..] => 3,
                [b' ', ..] => 1,
                _ => {
                    let Some((san, length)) = San::from_tidy(bytes) else { break };
                    let spot =
                        Spot { line: self.number, column: at as u32 + 1, width: length as u32 };
                    draft.game.moves.push((Some(san), spot));
                    length + 1
                }
            };
        }
        self.at = at.min(self.line.len());
        self.column = self.at as u32;
    }

    fn read_game(&mut self) -> Result<Draft, ErrorKind> {
        let mut draft = Draft::default();
        draft.game.moves.reserve(128);
        loop {
            while self.at < self.line.len() {
                let rest = &self.line[self.at..];
                if draft.comment.is_some() {
                    // An unclosed comment must not swallow the games after it.
                    if self.at == 0 && rest.starts_with(b"[Event \"") {
                        return Ok(draft);
                    }
                    let end = memchr(b'}', rest);
                    draft.comment.take_if(|_| end.is_some());
                    self.advance(end.map_or(rest.len(), |end| end + 1));
                    continue;
                }
                let (token, len) = token::token(rest);
                if draft.is_ended_by(&token, self.at == 0) {
                    return Ok(draft);
                }
                let is_last = draft.take(token, self.spot(len));
                draft.check_limits()?;
                self.advance(len);
                if is_last {
                    return Ok(draft);
                }
                if self.is_ascii && draft.is_in_main_line() {
                    self.take_tidy(&mut draft);
                    draft.check_limits()?;
                }
            }
            if !self.next_line()? {
                self.done = true;
                return Ok(draft);
            }
            self.is_ascii = self.line.is_ascii();
            if !self.is_ascii {
                self.line = pasted::plain(&self.line).into_bytes();
            }
            if draft.comment.is_none() && self.line.starts_with(b"%") {
                self.line.clear();
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        self.read_game().map_or_else(
            |kind| {
                self.done = true;
                Some(Err(Spot { line: self.number, column: self.column + 1, width: 1 }.error(kind)))
            },
            Draft::finish,
        )
    }
}

//! One request, "POSITION MOVE...", as people type and paste it.
//!
//! ```
//! use atomic_sim::{board_core::Castling, request};
//!
//! let answer = request::answer("8/8/2nqp3/3p4/8/2N5/8/8 c3-d5", Castling::Classical)?;
//! assert_eq!(answer.board.to_string(), "8/8/4p3/8/8/8/8/8");
//! # Ok::<(), request::Remark>(())
//! ```

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use board_core::{
    Castling, FenError, IllegalMove, Move, MoveError, Placement, Role, San, Square, Uci,
};
use percent_encoding::percent_decode_str;

use crate::{Atomic, AtomicPosition};

/// Something to say about a part of a request: why it is refused, or what was guessed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Remark {
    /// What there is to say.
    pub message: String,
    /// The column of the part's first character, from 1.
    pub column: usize,
    /// The number of its characters.
    pub width: usize,
    /// The way out, if there is one.
    pub help: Option<&'static str>,
}

impl Remark {
    fn new(text: &str, bytes: Range<usize>, message: String, help: Option<&'static str>) -> Self {
        let chars = |bytes: Range<usize>| text.get(bytes).map_or(0, |part| part.chars().count());
        Self { message, column: 1 + chars(0..bytes.start), width: chars(bytes), help }
    }
}

/// The position of a request. It displays in the form in which it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// Any pieces, whose moves are only checked for their geometry.
    Bare(Placement),
    /// A valid position, under the full rules.
    Full(AtomicPosition),
}

impl Board {
    /// The pieces.
    pub fn placement(&self) -> &Placement {
        match self {
            Self::Bare(placement) => placement,
            Self::Full(position) => position.placement(),
        }
    }

    fn find(&self, uci: Uci, castling: Castling) -> Result<Move, IllegalMove> {
        match self {
            Self::Bare(placement) => placement.find_move(uci, castling),
            Self::Full(position) => position.find_move(uci),
        }
    }

    fn parse_move(&self, text: &str, castling: Castling) -> Result<Move, MoveError> {
        // Two squares is the usual form, and quicker to read. Only `B2c3` could be SAN as well.
        match (self, text.parse::<Uci>()) {
            (Self::Full(position), Err(_)) => position.parse_move(text),
            (Self::Full(position), Ok(_)) if text.starts_with('B') => position.parse_move(text),
            (_, uci) => Ok(self.find(uci?, castling)?),
        }
    }

    fn play(&mut self, mv: Move) {
        match self {
            Self::Bare(placement) => drop(placement.apply::<Atomic>(mv)),
            Self::Full(position) => position.play_unchecked(mv),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bare(placement) => placement.fmt(f),
            Self::Full(position) => position.fmt(f),
        }
    }
}

/// What came of a request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The position after the moves.
    pub board: Board,
    /// The last move, and the pieces before it.
    pub last: Option<(Placement, Move)>,
    /// What was guessed.
    pub notes: Vec<Remark>,
}

/// The words of a request, as ranges of its bytes.
#[derive(Clone)]
struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Words<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let is_gap =
            |byte: &u8| matches!(byte, 0..=b' ' | b',' | b';' | b'"' | b'\'' | b'`' | b'_');
        let bytes = self.text.as_bytes();
        let start = self.at + bytes[self.at..].iter().position(|byte| !is_gap(byte))?;
        self.at = bytes[start..].iter().position(is_gap).map_or(bytes.len(), |len| start + len);
        Some(start..self.at)
    }
}

impl Words<'_> {
    fn next_if(&mut self, test: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        let mut ahead = self.clone();
        ahead.next().filter(|word| test(&self.text[word.clone()])).inspect(|_| *self = ahead)
    }
}

/// Whether a line holds nothing but what parts the words of a request.
pub fn is_blank(text: &str) -> bool {
    Words { text, at: 0 }.next().is_none()
}

/// Blanks out what surrounds the FEN in a URL. The length is kept, so that columns stay true.
fn without_url(text: &str) -> Cow<'_, str> {
    let Some(host) = text.contains('.').then(|| text.find("lichess.org/")).flatten() else {
        return text.into();
    };
    let end = text[host..].find([' ', '\t', ',', '"']).map_or(text.len(), |len| host + len);
    let start = text[..host].rfind([' ', '\t', '"', '\'']).map_or(0, |at| at + 1);
    let url = &text[start..end];
    let fen = match url.find("fen=") {
        Some(at) => at + 4,
        // The placement is the last eight segments of the path.
        None => url.rmatch_indices('/').nth(7).map_or(0, |(at, _)| at + 1),
    };
    let indent = url[..fen].chars().count();
    let fen = url[fen..].split(['?', '&', '#']).next().unwrap_or_default();
    let decoded = percent_decode_str(fen).decode_utf8_lossy().replace('+', " ");
    let width = url.chars().count().saturating_sub(indent);
    format!("{}{:indent$}{decoded:width$}{}", &text[..start], "", &text[end..]).into()
}

fn board(words: &mut Words<'_>) -> Result<Board, Remark> {
    let text = words.text;
    words.next_if(|word| word == "position");
    words.next_if(|word| word == "fen");
    let first = words.next().unwrap_or(0..0);
    let mut fen = first.clone();
    if text[first.clone()].eq_ignore_ascii_case("startpos") {
        return Ok(Board::Full(AtomicPosition::initial()));
    }
    // A field is taken only if it looks like one, since the moves follow with no mark between.
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_rights = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
            && !word.starts_with(['O', 'm'])
    };
    let is_passed = |word: &str| matches!(word.as_bytes(), b"-" | [b'a'..=b'h', b'3' | b'6']);
    let fields: [&dyn Fn(&str) -> bool; 5] =
        [&|word| word.len() == 1, &is_rights, &is_passed, &is_number, &is_number];
    for field in fields {
        let Some(word) = words.next_if(field) else { break };
        fen.end = word.end;
    }
    let parsed = if fen == first {
        text[first].parse().map(Board::Bare).map_err(FenError::from)
    } else {
        text[fen.clone()].parse().map(Board::Full)
    };
    parsed.map_err(|error| match error {
        FenError::Syntax(error) => {
            let bytes = fen.start + error.span().start..fen.start + error.span().end;
            let help = "a position is a FEN, its first field, or `startpos`";
            Remark::new(text, bytes, error.to_string(), Some(help))
        }
        invalid => {
            let help = "the first field of the FEN alone may hold any pieces";
            Remark::new(text, fen, format!("the position is not valid: {invalid}"), Some(help))
        }
    })
}

/// The answer to a line that is exactly a full FEN and one legal move in lower-case UCI. It is a
/// short cut: [`answer`] gives the same.
pub fn tidy_answer(line: &[u8]) -> Option<AtomicPosition> {
    let text = str::from_utf8(line).ok()?;
    let space = line.iter().rposition(|&byte| byte == b' ')?;
    let (fen, uci) = (&text[..space], &text[space + 1..]);
    // A placement alone may end in a digit too, but not so soon after a space.
    let is_full = matches!(fen.as_bytes(), [.., b' ', _] | [.., b' ', _, _] | [.., b' ', _, _, _])
        && fen.ends_with(|c: char| c.is_ascii_digit());
    if !is_full || uci.starts_with('B') {
        return None;
    }
    let mut position: AtomicPosition = fen.parse().ok()?;
    position.play_unchecked(position.find_move(uci.parse().ok()?).ok()?);
    Some(position)
}

/// Reads a request and plays its moves. `castling` says from which squares a bare placement may castle.
pub fn answer(text: &str, castling: Castling) -> Result<Answer, Remark> {
    let text = &*without_url(text);
    let mut words = Words { text, at: 0 };
    let mut answer = Answer { board: board(&mut words)?, last: None, notes: Vec::new() };
    words.next_if(|word| word == "moves");
    while let Some(mut bytes) = words.next() {
        // Move numbers: `1.` and `1...e5`.
        let word = &text[bytes.clone()];
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if unnumbered.starts_with('.') {
            bytes.start = bytes.end - unnumbered.trim_start_matches('.').len();
            if bytes.is_empty() {
                continue;
            }
        }
        let mut word = Cow::from(&text[bytes.clone()]);
        // `e2 e4` is one move if a piece that may move stands on e2: no pawn could move there.
        if word.len() == 2
            && let Ok(from) = word.parse::<Square>()
            && is_origin(&answer.board, from)
        {
            words.next_if(|link| matches!(link, "-" | "x" | "->" | "to"));
            if let Some(second) = words.next() {
                word.to_mut().push_str(&text[second.clone()]);
                bytes.end = second.end;
            }
        }
        let mv = match answer.board.parse_move(&word, castling) {
            Err(MoveError::Illegal(IllegalMove::PromotionMissing { from, to })) => {
                let message = format!("no piece is named, so the pawn on {to} becomes a queen");
                answer.notes.push(Remark::new(text, bytes.clone(), message, None));
                answer
                    .board
                    .find(Uci { from, to, promotion: Some(Role::Queen) }, castling)
                    .map_err(MoveError::from)
            }
            found => found,
        };
        let mv = mv.map_err(|error| match error {
            MoveError::Illegal(reason) => {
                Remark::new(text, bytes, format!("{word} is illegal: {reason}"), None)
            }
            syntax => {
                let help = word
                    .parse::<San>()
                    .is_ok()
                    .then_some("SAN needs a full FEN, which says whose turn it is");
                Remark::new(text, bytes, syntax.to_string(), help)
            }
        })?;
        answer.last = Some((*answer.board.placement(), mv));
        answer.board.play(mv);
    }
    Ok(answer)
}

fn is_origin(board: &Board, square: Square) -> bool {
    match board {
        Board::Bare(_) => true,
        Board::Full(position) => position.placement().color(position.turn()).contains(square),
    }
}

//! Errors of notation, and their passage through nom.

use std::ops::Range;

use nom::{Finish, Parser};

use crate::{IllegalMove, InvalidPosition, Rank};

/// Text that is not in the notation asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct ParseError {
    kind: ParseErrorKind,
    span: Range<usize>,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The bytes of the text that are at fault. The range is empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else should stand here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// This is no piece letter or code.
    #[error("`{}` is no piece", .0.escape_debug())]
    UnknownPiece(String),
    /// This rank has this many squares.
    #[error("rank {0} has {1} squares, not 8")]
    RankLength(Rank, usize),
    /// The board has this many ranks.
    #[error("the placement has {0} ranks, not 8")]
    RankCount(usize),
}

/// Why a FEN gives no [`Position`](crate::Position).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text is no FEN.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The FEN is well formed, but its position is not valid.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

/// Why some text gives no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is neither UCI nor SAN.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The move is well formed, but illegal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// nom's error type here: the input at the fault, and how much of it is to blame.
pub(super) struct Fault<'a> {
    at: &'a str,
    len: usize,
    kind: Option<ParseErrorKind>,
}

pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, Fault<'a>>;

impl<'a> nom::error::ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(at: &'a str, _: nom::error::ErrorKind) -> Self {
        Self { at, len: 0, kind: None }
    }

    fn append(_: &'a str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

/// Fails for good, blaming the first `len` bytes of `at`.
pub(super) fn fail<T>(at: &str, len: usize, kind: ParseErrorKind) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Fault { at, len, kind: Some(kind) }))
}

fn word_len(text: &str) -> usize {
    text.find(char::is_whitespace).unwrap_or(text.len())
}

/// Turns a mismatch of `parser` into a failure that says `what` was expected.
pub(super) fn expect<'a, T>(
    what: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => fail(input, word_len(input), ParseErrorKind::Expected(what)),
        other => other,
    }
}

/// Parses all of `text`, less surrounding white space, as `what`.
#[inline]
pub(super) fn parse_all<'a, T>(
    text: &'a str,
    what: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> Result<T, ParseError> {
    let (body, end) = (text.trim_ascii(), text.trim_ascii_end().len());
    let fault = match parser.parse(body).finish() {
        Ok(("", value)) => return Ok(value),
        Err(fault) if fault.kind.is_some() => fault,
        _ => Fault { at: body, len: body.len(), kind: None },
    };
    let start = end - fault.at.len();
    let kind = fault.kind.unwrap_or(ParseErrorKind::Expected(what));
    Err(ParseError { kind, span: start..start + fault.len })
}

//! Boards written within a line: placements in any surroundings, and strings of 64 squares.

use std::borrow::Cow;
use std::ops::Range;

use board_core::{Color, ParseError, ParseErrorKind, Placement};
use boardwalk_text::Place;
use percent_encoding::percent_decode_str;

use crate::bookmark;
use crate::token::{self, Token};
use crate::{Board, Cells, Hints, Observation, ReadError, ReadErrorKind, span};

/// A board, or a damaged one, and its bytes.
pub(crate) struct Inline {
    board: Result<(Cells, Option<Hints>), ReadErrorKind>,
    pub(crate) bytes: Range<usize>,
}

impl Inline {
    pub(crate) fn into_board(self, place: Place) -> Board {
        let board = self.board.map(|(cells, hints)| Observation {
            hints,
            bookmark: bookmark::at(place),
            ..cells.into()
        });
        board.map_err(|kind| ReadError::new(kind, place))
    }
}

/// The boards of a line, each with its bytes.
pub(crate) fn boards(number: u64, line: &str) -> impl Iterator<Item = (Board, Range<usize>)> {
    // Columns are counted from board to board, since one line may hold a whole tournament.
    let (mut counted, mut column) = (0, 1);
    find(line).map(move |found| {
        let bytes = found.bytes.clone();
        column += line[counted..bytes.start].chars().count();
        counted = bytes.start;
        (found.into_board(Place::new(number, column, line[bytes.clone()].chars().count())), bytes)
    })
}

/// What the fields after a placement say, if they are a FEN's.
pub(crate) fn hints(rest: &[u8]) -> Option<Hints> {
    if !matches!(rest.first()?, b' ' | b'_' | b'+') {
        return None;
    }
    let mut fields = rest.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'-').skip(1);
    let turn = match fields.next()? {
        b"w" => Color::White,
        b"b" => Color::Black,
        _ => return None,
    };
    let mut counters = fields.skip(2).map(|field| str::from_utf8(field).ok()?.parse().ok());
    let (clock, number) =
        counters.next().flatten().zip(counters.next().flatten()).unwrap_or((0, 1));
    Some(Hints { turn, halfmove_clock: clock, fullmove_number: number })
}

/// Undoes the escapes of URLs and JSON. The padding goes after the word, so later columns hold.
pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    let word = |word: &str| {
        let plain = percent_decode_str(word).decode_utf8_lossy().replace("\\/", "/");
        format!("{plain}{}", " ".repeat(word.len().saturating_sub(plain.len())))
    };
    if text.contains('%') || text.contains('\\') {
        text.split_inclusive(' ').map(word).collect()
    } else {
        text.into()
    }
}

/// The boards in some text, in order.
pub(crate) fn find(text: &str) -> impl Iterator<Item = Inline> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '/' | '?' | '.' | '-' | '♔'..='♟');
    // A port may give a few stray bytes before the first board.
    let is_noise = |c: char| !c.is_ascii() && letter(c).is_none();
    text.split(move |c| !is_part(c))
        .map(move |run| run.trim_start_matches(is_noise))
        .filter(|run| run.len() >= 8)
        .filter_map(move |run| {
            let (board, part) = placement(run, '/')
                .or_else(|| placement(run, '-').filter(|(board, _)| board.is_ok()))
                .or_else(|| squares(run))?;
            let bytes = span(text, part);
            let rest = &text.as_bytes()[bytes.end..];
            Some(Inline {
                board: board.map(|cells| (cells, hints(&rest[..rest.len().min(40)]))),
                bytes,
            })
        })
}

/// Some cells and their text, or a flaw and the text at fault.
type Parsed<'a> = (Result<Cells, ReadErrorKind>, &'a str);

/// The square that a character of a rank is, unless it is a digit.
fn letter(c: char) -> Option<Token> {
    Token::from_char(c).filter(|token| {
        matches!(token, Token::Piece(_) | Token::B(_) | Token::Unknown | Token::Empty('.'))
    })
}

/// How many squares a character of a rank stands for.
fn width(c: char) -> Option<usize> {
    match c.to_digit(10) {
        Some(empty @ 1..) => Some(empty as usize),
        _ => letter(c).map(|_| 1),
    }
}

fn is_whole(rank: &str) -> bool {
    rank.chars().map(width).sum::<Option<usize>>() == Some(8)
}

/// Whether some text is made only of what a placement is made of, and names a piece.
pub(crate) fn is_fragment(text: &str) -> bool {
    text.chars().all(|c| c == '/' || width(c).is_some()) && text.chars().any(char::is_alphabetic)
}

/// A rank without what is glued to it, such as `1.`, `?color` or `.png`.
fn unglued(rank: &str) -> &str {
    let is_bare = rank.len() <= 8 && rank.chars().all(|c| width(c).is_some());
    if is_whole(rank) || (is_bare && !rank.ends_with(['.', '?'])) {
        return rank;
    }
    let joints = rank.match_indices(['.', '?', '-', '/']).take(4);
    let mut parts = joints.flat_map(|(at, _)| [&rank[..at], &rank[at + 1..]]);
    parts.find(|part| is_whole(part)).unwrap_or(rank)
}

/// The parts of a path or a URL that are the ranks of a placement, whole or damaged.
fn ranks_among<'a, 'b>(parts: &'a [&'b str]) -> Option<&'a [&'b str]> {
    let is_near = |rank: &&str| {
        !rank.is_empty() && 4 * rank.chars().filter_map(width).count() >= 3 * rank.chars().count()
    };
    match parts.split(|part| !is_whole(part)).find(|whole| whole.len() == 8) {
        Some(whole) => Some(whole),
        None if parts.len() == 8 => Some(parts),
        None => Some(&parts[parts.iter().position(is_near)?..=parts.iter().rposition(is_near)?]),
    }
}

/// The placement in a run of ranks and separators. Paths and dates have too few whole ranks.
fn placement(run: &str, separator: char) -> Option<Parsed<'_>> {
    if separator == '/'
        && let Some(placement) = Placement::from_ascii(run.as_bytes())
    {
        return Some((Ok(placement.into()), run));
    }
    if !run.contains(separator) {
        return None;
    }
    let parts: Vec<_> = run.split(separator).take(64).collect();
    let whole = parts.iter().filter(|part| is_whole(part)).count();
    let has_letters = parts.iter().any(|part| is_whole(part) && is_fragment(part));
    if !(whole >= 5 || (has_letters && (whole >= 3 || is_fragment(run)))) {
        return None;
    }
    let parts: Vec<_> = parts.into_iter().map(unglued).collect();
    let ranks = ranks_among(&parts)?;
    let all = &run[span(run, ranks.first()?).start..span(run, ranks.last()?).end];
    if ranks.len() != 8 {
        return Some((Err(ReadErrorKind::RankCount(ranks.len())), all));
    }
    let parsed = board_core::parse_ranks(&ranks.join("/"), '/', letter);
    Some(match parsed.or_else(|_| board_core::parse_ranks(all, separator, letter)) {
        Ok(tokens) => (token::resolve(&tokens).map_err(|(_, kind)| kind), all),
        Err(error) => (Err(flaw(&error, all, separator)), &all[error.span()]),
    })
}

/// What is wrong with some ranks, in the reader's terms.
fn flaw(error: &ParseError, ranks: &str, separator: char) -> ReadErrorKind {
    match error.kind() {
        &ParseErrorKind::RankLength(rank, squares) => ReadErrorKind::RankLength(rank, squares),
        ParseErrorKind::UnknownPiece(code) => {
            let before: Vec<_> = ranks[..error.span().start].split(separator).collect();
            let file = before[before.len() - 1].chars().filter_map(width).sum::<usize>();
            let square = token::written_square(8 * (before.len() - 1) + file.min(7));
            ReadErrorKind::UnknownPiece { code: code.clone(), square }
        }
        _ => ReadErrorKind::NotABoard,
    }
}

/// A character for each square, with nothing between them.
fn squares(run: &str) -> Option<Parsed<'_>> {
    let is_binary = run.strip_prefix("0b").is_some_and(|bits| u64::from_str_radix(bits, 2).is_ok());
    if run.len() < 56 || is_binary {
        return None;
    }
    let tokens: Vec<_> = run.chars().take(80).map(Token::from_char).collect::<Option<_>>()?;
    let is_varied = tokens.iter().any(|token| matches!(token, Token::Empty(_) | Token::One))
        && tokens.iter().any(|&token| token != tokens[0]);
    match tokens.len() {
        64 if is_varied => Some((token::resolve(&tokens).map_err(|(_, kind)| kind), run)),
        count @ 56..=72 if is_varied => Some((Err(ReadErrorKind::SquareCount(count)), run)),
        _ => None,
    }
}

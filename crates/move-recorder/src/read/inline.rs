//! Boards written within a line: placements in any surroundings, and strings of 64 squares.

use std::ops::Range;

use board_core::{Color, Placement, Rank};
use cli_support::{Line, Place};

use super::ReadErrorKind;
use super::token::{self, Token};
use crate::evidence::{Hints, Observation, Sight};

/// A board, or a damaged one, and its bytes.
pub(super) struct Inline {
    pub(super) board: Result<(Sight, Option<Hints>), ReadErrorKind>,
    pub(super) bytes: Range<usize>,
}

/// Reads a line that is exactly a placement or a FEN, into an observation that holds nothing else.
#[inline(always)]
pub(super) fn tidy(line: &Line<'_>, board: &mut Observation) -> Option<()> {
    let mut text = line.bytes;
    board.hints = None;
    // A FEN ends in a short field, and all after its placement is shorter than this.
    if matches!(text, [.., b' ', _] | [.., b' ', _, _] | [.., b' ', _, _, _]) {
        let tail = text.len().saturating_sub(28);
        let fields;
        (text, fields) = text.split_at(tail + text[tail..].iter().position(|&byte| byte == b' ')?);
        let is_plain =
            fields.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-'));
        board.hints = Some(hints(fields).filter(|_| is_plain)?);
    }
    board.sight.pieces = Placement::from_ascii(text)?;
    board.place = Some(Place::new(line.number, 1, text.len()));
    Some(())
}

/// What the fields after a placement say, if they are a FEN's.
fn hints(rest: &[u8]) -> Option<Hints> {
    let mut fields = rest.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'-').skip(1);
    let turn = match fields.next().filter(|_| matches!(rest[0], b' ' | b'_' | b'+'))? {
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
pub(super) fn unescape(text: &str) -> Option<String> {
    let escapes = [("%2F", "/"), ("%2f", "/"), ("%20", " "), ("%3D", "="), ("\\/", "/")];
    let word = |word: &str| {
        let plain = escapes
            .iter()
            .fold(word.to_owned(), |word, (escape, plain)| word.replace(escape, plain));
        format!("{plain}{}", " ".repeat(word.len() - plain.len()))
    };
    (text.contains(['%', '\\']) && escapes.iter().any(|(escape, _)| text.contains(escape)))
        .then(|| text.split_inclusive(' ').map(word).collect())
}

/// The boards in some text, in order.
pub(super) fn find(text: &str) -> impl Iterator<Item = Inline> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '/' | '?' | '.' | '-' | '♔'..='♟');
    text.split(move |c| !is_part(c)).filter(|run| run.len() >= 8).filter_map(move |run| {
        let (board, part) = placement(run, '/')
            .or_else(|| placement(run, '-').filter(|(board, _)| board.is_ok()))
            .or_else(|| squares(run))?;
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let rest = &text.as_bytes()[start + part.len()..];
        Some(Inline {
            board: board.map(|sight| (sight, hints(&rest[..rest.len().min(40)]))),
            bytes: start..start + part.len(),
        })
    })
}

type Reading<'a> = (Result<Sight, ReadErrorKind>, &'a str);

/// How many squares a character of a rank stands for.
fn width(c: char) -> Option<usize> {
    match (c.to_digit(10), Token::from_char(c)) {
        (Some(empty @ 1..), _) => Some(empty as usize),
        (_, Some(Token::Piece(_) | Token::B(_) | Token::Unknown | Token::Empty('.'))) => Some(1),
        _ => None,
    }
}

fn is_whole(rank: &str) -> bool {
    rank.chars().map(width).sum::<Option<usize>>() == Some(8)
}

/// Whether some text is made only of what a placement is made of, and names a piece.
pub(super) fn is_fragment(text: &str) -> bool {
    text.chars().all(|c| c == '/' || width(c).is_some()) && text.chars().any(char::is_alphabetic)
}

/// The placement in a run of ranks and separators. Paths and dates have too few whole ranks.
fn placement(run: &str, separator: char) -> Option<Reading<'_>> {
    if separator == '/'
        && let Some(placement) = Placement::from_ascii(run.as_bytes())
    {
        return Some((Ok(placement.into()), run));
    }
    let mut ranks: Vec<_> = run.split(separator).take(64).collect();
    let whole = ranks.iter().filter(|rank| is_whole(rank)).count();
    let has_letters = ranks.iter().any(|rank| is_whole(rank) && is_fragment(rank));
    if ranks.len() < 2 || !(whole >= 5 || (has_letters && (whole >= 3 || is_fragment(run)))) {
        return None;
    }
    // Trims what is glued on: `editor/`, `1.`, `?color`, `.png`.
    for rank in &mut ranks {
        let glue = |c: char| matches!(c, '.' | '?' | '-' | '/');
        let parts =
            rank.match_indices(glue).take(4).flat_map(|(at, _)| [&rank[..at], &rank[at + 1..]]);
        let unglued = parts.into_iter().find(|part| is_whole(part));
        *rank = if rank.len() > 8 || rank.ends_with(['.', '?']) {
            unglued.filter(|_| !is_whole(rank)).unwrap_or(rank)
        } else {
            rank
        };
    }
    let is_near = |rank: &&str| {
        !rank.is_empty() && 4 * rank.chars().filter_map(width).count() >= 3 * rank.chars().count()
    };
    let mut ranks = &ranks[..];
    let exact = ranks.split(|rank| !is_whole(rank)).find(|whole| whole.len() == 8);
    match exact {
        Some(exact) => ranks = exact,
        None if ranks.len() != 8 => {
            ranks = &ranks[ranks.iter().position(is_near)?..=ranks.iter().rposition(is_near)?]
        }
        None => {}
    }
    let offset = |rank: &str| rank.as_ptr().addr() - run.as_ptr().addr();
    let (first, last) = (ranks.first()?, ranks.last()?);
    let all = &run[offset(first)..offset(last) + last.len()];
    if ranks.len() != 8 {
        return Some((Err(ReadErrorKind::RankCount(ranks.len())), all));
    }
    let mut tokens = Vec::with_capacity(64);
    for (row, rank) in ranks.iter().zip(Rank::ALL.into_iter().rev()) {
        let start = tokens.len();
        for (at, c) in row.char_indices() {
            let Some(width) = width(c) else {
                let square = token::written_square(start + (tokens.len() - start).min(7));
                return Some((
                    Err(ReadErrorKind::UnknownPiece { code: c.into(), square }),
                    &row[at..at + c.len_utf8()],
                ));
            };
            let token =
                Token::from_char(c).filter(|_| !c.is_ascii_digit()).unwrap_or(Token::Empty('1'));
            tokens.extend(std::iter::repeat_n(token, width));
        }
        if tokens.len() - start != 8 {
            return Some((Err(ReadErrorKind::RankLength(rank, tokens.len() - start)), row));
        }
    }
    Some((token::resolve(&tokens).map_err(|(_, kind)| kind), all))
}

/// A character for each square, with nothing between them.
fn squares(run: &str) -> Option<Reading<'_>> {
    let tokens: Vec<_> = run
        .chars()
        .take(80)
        .map(Token::from_char)
        .collect::<Option<_>>()
        .filter(|_| run.len() >= 56)?;
    let is_varied = tokens.iter().any(|token| matches!(token, Token::Empty(_) | Token::One))
        && tokens.iter().any(|&token| token != tokens[0]);
    match tokens.len() {
        64 if is_varied => Some((token::resolve(&tokens).map_err(|(_, kind)| kind), run)),
        count @ 56..=72 if is_varied => Some((Err(ReadErrorKind::SquareCount(count)), run)),
        _ => None,
    }
}

//! Standard algebraic notation: written strictly, read leniently.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::opt;
use nom::sequence::delimited;

use super::error::{Parsed, parse_all};
use super::uci::{file, rank, square};
use crate::castling::home_king;
use crate::{
    Bitboard, CastlingSide, File, IllegalMove, Move, MoveError, ParseError, Piece, Position, Rank,
    Role, Rules, Square, Uci, attacks,
};

/// A move in standard algebraic notation, not yet checked in any position.
///
/// Reading is lenient: it takes `0-0`, `e8Q`, `Ng1-f3`, `exd6e.p.` and `Nf3!?`, and a missing or
/// needless `x`, `+` or disambiguation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct San {
    pub(super) body: Body,
    pub(super) suffix: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Castle(CastlingSide),
    Step(Step),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// With no letter it is a pawn, unless a whole from-square says otherwise.
    pub(super) role: Option<Role>,
    pub(super) file: Option<File>,
    pub(super) rank: Option<Rank>,
    pub(super) capture: bool,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
}

impl San {
    /// Whether it ends in `+` or `#`.
    pub fn is_check(self) -> bool {
        self.suffix.is_some()
    }

    /// Whether it ends in `#`.
    pub fn is_mate(self) -> bool {
        self.suffix == Some('#')
    }
}

fn castle(input: &str) -> Parsed<'_, Body> {
    let circle = || (opt(char('-')), one_of("O0o"));
    let (rest, (_, _, long)) = (one_of("O0o"), circle(), opt(circle())).parse(input)?;
    Ok((rest, Body::Castle(if long.is_some() { CastlingSide::Queen } else { CastlingSide::King })))
}

fn step(input: &str) -> Parsed<'_, Body> {
    // A lower-case `b` is always the file.
    let role = anychar.map_opt(|letter| if letter == 'b' { None } else { Role::from_char(letter) });
    let link = anychar.map_opt(|c| matches!(c, 'x' | 'X' | ':' | '-').then_some(c != '-'));
    let (input, (role, file, rank, link, to)) =
        (opt(role), opt(file), opt(rank), opt(link), opt(square)).parse(input)?;
    let (file, rank, to) = match (file, rank, link, to) {
        (file, rank, _, Some(to)) => (file, rank, to),
        (Some(file), Some(rank), None, None) => (None, None, Square::new(file, rank)),
        _ => return nom::combinator::fail().parse(input),
    };
    let mut step = Step { role, file, rank, capture: link == Some(true), to, promotion: None };
    if input.is_empty() {
        return Ok((input, Body::Step(step)));
    }
    let promotion = delimited(opt(one_of("=/(")), anychar.map_opt(Role::from_char), opt(char(')')));
    let (input, (promotion, _)) =
        (opt(promotion), opt(alt((tag("e.p."), tag("ep"))))).parse(input)?;
    step.promotion = promotion;
    Ok((input, Body::Step(step)))
}

fn san(input: &str) -> Parsed<'_, San> {
    let marks = take_while(|c| matches!(c, '+' | '#' | '!' | '?'));
    let (rest, (body, marks)) = (alt((step, castle)), marks).parse(input)?;
    Ok((rest, San { body, suffix: marks.chars().find(|mark| matches!(mark, '+' | '#')) }))
}

impl FromStr for San {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_all(text, "a move such as `Nf3` or `g1f3`", san)
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<12>::new();
        match self.body {
            Body::Castle(CastlingSide::King) => text.push_str("O-O"),
            Body::Castle(CastlingSide::Queen) => text.push_str("O-O-O"),
            Body::Step(Step { role, file, rank, capture, to, promotion }) => {
                let before = [
                    role.map(Role::char),
                    file.map(File::char),
                    rank.map(Rank::char),
                    capture.then_some('x'),
                ];
                before.into_iter().flatten().for_each(|letter| text.push(letter));
                write!(text, "{to}")?;
                promotion.map_or(Ok(()), |role| write!(text, "={}", role.char()))?;
            }
        }
        self.suffix.map_or(Ok(()), |suffix| text.write_char(suffix))?;
        f.pad(&text)
    }
}

impl<R: Rules> Position<R> {
    /// The legal move that some UCI or SAN names.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        // SAN covers lower-case UCI. `B2c3` is a bishop's move, so SAN goes first.
        match text.parse::<San>() {
            Ok(san) => Ok(self.find_san(san)?),
            Err(error) => Ok(self.find_move(text.parse().map_err(|_| error)?)?),
        }
    }

    /// The legal move that `san` names, or the reason that there is none.
    pub fn find_san(&self, san: San) -> Result<Move, IllegalMove> {
        let turn = self.turn();
        if self.placement().pieces(turn, Role::King).is_empty() {
            return Err(IllegalMove::GameOver);
        }
        match san.body {
            Body::Step(step) => self.find_step(step),
            Body::Castle(side) => {
                let king = home_king(self.placement(), turn).ok_or(IllegalMove::NoCastlingRight)?;
                let rook = (self.castling_rights() & side.wing(king, turn)).first();
                self.find_move(Uci::new(king, rook.ok_or(IllegalMove::NoCastlingRight)?))
            }
        }
    }

    /// Plays the legal move that `san` names. An illegal one changes nothing.
    #[inline(always)]
    pub fn play_san(&mut self, san: San) -> Result<Move, IllegalMove> {
        match self.play_tidy(san) {
            Some(mv) => Ok(mv),
            None => self.find_san(san).inspect(|&mv| self.play_unchecked(mv)),
        }
    }

    fn find_step(&self, step: Step) -> Result<Move, IllegalMove> {
        let Step { role, file, rank, to, promotion, .. } = step;
        if let (None, Some(file), Some(rank)) = (role, file, rank) {
            return self.find_move(Uci { from: Square::new(file, rank), to, promotion });
        }
        let piece = Piece::new(self.turn(), role.unwrap_or(Role::Pawn));
        let mut origins = self.origins(piece, to, Bitboard::EMPTY);
        if piece.role == Role::Pawn && file.map_or(!step.capture, |file| file == to.file()) {
            let behind = Bitboard::from(to).shift(-piece.color.forward());
            let further = (behind & !self.placement().occupied()).shift(-piece.color.forward());
            origins = (behind | further) & self.placement().pieces(piece.color, Role::Pawn);
        }
        origins &= file.map_or(Bitboard::FULL, Bitboard::file)
            & rank.map_or(Bitboard::FULL, Bitboard::rank);

        let mut found = Err(IllegalMove::NoSuchPiece(piece, to));
        for from in origins {
            found = match (found, self.find_move(Uci { from, to, promotion })) {
                (Ok(first), Ok(_)) => return Err(IllegalMove::Ambiguous(Move::from(first), from)),
                (Ok(first), Err(_)) => Ok(first),
                // Any other reason says more than that some far-off twin is blocked.
                (Err(IllegalMove::NoSuchPiece(..) | IllegalMove::Blocked { .. }), next) => next,
                (Err(reason), next) => next.or(Err(reason)),
            };
        }
        found
    }

    /// The squares from which a `piece` on the board attacks `to`.
    #[inline(always)]
    pub(super) fn origins(&self, piece: Piece, to: Square, occupied: Bitboard) -> Bitboard {
        let mirrored = Piece::new(!piece.color, piece.role);
        attacks::of(mirrored, to, occupied) & self.placement().pieces(piece.color, piece.role)
    }

    /// A legal move of this position in SAN. `#` marks checkmate, and an exploded king.
    pub fn san(&self, mv: Move) -> San {
        let body = mv.castling_side().map_or_else(|| Body::Step(self.step_of(mv)), Body::Castle);
        let mut after = *self;
        after.play_unchecked(mv);
        let suffix =
            if after.winner().is_some() { Some('#') } else { after.is_check().then_some('+') };
        San { body, suffix }
    }

    fn step_of(&self, mv: Move) -> Step {
        let (from, to, capture) = (mv.from, mv.target, mv.capture);
        if mv.piece.role == Role::Pawn {
            let file = capture.then_some(from.file());
            return Step { role: None, file, rank: None, capture, to, promotion: mv.promotion() };
        }
        let twins = self.origins(mv.piece, to, self.placement().occupied()) & !Bitboard::from(from);
        let twins = twins.filter(|twin| self.find_move(Uci::new(twin, to)).is_ok());
        let shares_file = (twins & Bitboard::file(from.file())).any();
        let shares_rank = (twins & Bitboard::rank(from.rank())).any();
        Step {
            role: Some(mv.piece.role),
            file: (twins.any() && (shares_rank || !shares_file)).then_some(from.file()),
            rank: shares_file.then_some(from.rank()),
            capture,
            to,
            promotion: None,
        }
    }
}

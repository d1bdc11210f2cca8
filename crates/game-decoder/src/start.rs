//! The positions from which games start.

use board_core::observation::{Hints, Observation};
use board_core::{
    Bitboard, Color, File, Piece, Placement, Position, Rank, Role, Rules, Setup, Square,
};
use game_record::{Note, NoteKind, Variant};

use crate::Orientation;

/// What the options say about the start of a game.
#[derive(Clone, Copy, Debug)]
pub struct Starts<R: Rules> {
    /// The rules.
    pub variant: Variant,
    pub(crate) given: Option<Position<R>>,
    pub(crate) orientation: Option<Orientation>,
}

impl<R: Rules> Starts<R> {
    /// Games of a variant, from a `given` position and with the boards in some `orientation` if those are known.
    pub fn new(variant: Variant, given: Option<Setup>, orientation: Option<Orientation>) -> Self {
        let given = given.and_then(|start| Position::new(start).ok());
        Self { variant, given, orientation }
    }

    /// The orientations to try, likeliest first.
    pub(crate) fn orientations(&self) -> &[Orientation] {
        if self.orientation.is_some() { self.orientation.as_slice() } else { &Orientation::GUESSES }
    }

    /// The position, if these pieces are set up for a new game.
    pub(crate) fn opening(&self, placement: &Placement) -> Option<Position<R>> {
        match self.given {
            Some(given) if given.placement() == placement => Some(given),
            _ if *placement == Placement::INITIAL => Some(Position::initial()),
            _ if self.variant == Variant::Chess960 && is_chess960_start(placement) => {
                self.set_up(placement, Color::White, None, None)
            }
            _ => None,
        }
    }

    /// A position from its pieces alone, with the castling rights of their squares.
    pub(crate) fn set_up(
        &self,
        placement: &Placement,
        turn: Color,
        en_passant: Option<Square>,
        hints: Option<Hints>,
    ) -> Option<Position<R>> {
        Position::new(self.setup(placement, turn, en_passant, hints)).ok()
    }

    pub(crate) fn setup(
        &self,
        placement: &Placement,
        turn: Color,
        en_passant: Option<Square>,
        hints: Option<Hints>,
    ) -> Setup {
        let mut setup = Setup::new(*placement, turn);
        setup.castling_rights = self.variant.castling().home_rights(placement);
        setup.en_passant = en_passant;
        if let Some(hints) = hints.filter(|hints| hints.turn == turn) {
            (setup.halfmove_clock, setup.fullmove_number) =
                (hints.halfmove_clock.into(), hints.fullmove_number.into());
        }
        setup
    }

    /// The note on a game's orientation, if that had to be guessed and is not the usual one.
    pub(crate) fn orientation_note(&self, view: Orientation, board: u64) -> Option<Note> {
        let is_unusual = self.orientation.is_none() && view != Orientation::WHITE;
        is_unusual.then(|| Note::new(NoteKind::Orientation, board, 0, view.note()))
    }

    /// The notes on what had to be guessed about the first board of a log that is exact.
    pub fn notes(&self, start: &Position<R>, view: Orientation, board: u64) -> Vec<Note> {
        let mut notes = Vec::from_iter(self.orientation_note(view, board));
        if self.opening(start.placement()).is_none() {
            let text = format!("the game starts from a set-up, with {} to move", start.turn());
            notes.push(Note::new(NoteKind::SetUp, board, 0, text));
        }
        notes
    }
}

/// Whether just the two rows at each end of a board are full, whichever way up it is.
pub fn stands_ready(board: &Observation) -> bool {
    let (full, at_start) = (board.cells.occupied(), Placement::INITIAL.occupied());
    full == at_start || full == at_start.flip_diagonal()
}

fn with_back_rank(roles: [Role; 8]) -> Placement {
    let mut placement = Placement::INITIAL;
    for (file, role) in File::ALL.into_iter().zip(roles) {
        for color in Color::ALL {
            placement.set(Square::new(file, color.back_rank()), Piece::new(color, role));
        }
    }
    placement
}

fn is_chess960_start(placement: &Placement) -> bool {
    let home = |role| placement.role(role) & Bitboard::rank(Rank::First);
    let roles = File::ALL.map(|file| {
        placement.get(Square::new(file, Rank::First)).map_or(Role::Pawn, |piece| piece.role)
    });
    let (king, rooks) = (home(Role::King).first(), home(Role::Rook));
    Role::ALL.map(|role| home(role).len()) == [0, 2, 2, 2, 1, 1]
        && (home(Role::Bishop) & Bitboard::LIGHT).len() == 1
        && rooks.first() < king
        && king < rooks.last()
        && *placement == with_back_rank(roles)
}

/// The 960 starting placements.
pub(crate) fn chess960_starts() -> impl Iterator<Item = Placement> {
    (0..960).map(|number| {
        let mut roles = [Role::Pawn; 8];
        (roles[number % 4 * 2 + 1], roles[number / 4 % 4 * 2]) = (Role::Bishop, Role::Bishop);
        let (first, second) =
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)]
                [number / 96];
        let rest = [
            (number / 16 % 6, Role::Queen),
            (first, Role::Knight),
            (second, Role::Knight),
            (0, Role::Rook),
            (0, Role::King),
            (0, Role::Rook),
        ];
        for (skip, role) in rest {
            if let Some(free) = roles.iter_mut().filter(|free| **free == Role::Pawn).nth(skip) {
                *free = role;
            }
        }
        with_back_rank(roles)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_starts_of_chess960_are_distinct_and_number_518_is_the_usual_one() {
        let starts: std::collections::HashSet<_> =
            chess960_starts().filter(is_chess960_start).collect();
        assert_eq!(starts.len(), 960);
        assert_eq!(chess960_starts().nth(518), Some(Placement::INITIAL));
    }
}

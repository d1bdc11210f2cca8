//! Boards that can be read, but not recorded.

use std::fmt;

use board_core::{
    Bitboard, Color, IllegalMove, InvalidPosition, Placement, Position, Role, Rules, Square, Uci,
};
use boardwalk_text::Place;

/// The most plies in a game that is held whole.
pub const MAX_PLIES: usize = 1_000_000;

/// Why a game could not be recorded to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The number of the board.
    pub board: u64,
    /// The number of the board before it, if the game had one.
    pub previous: Option<u64>,
    /// Where that board is in the input.
    pub place: Option<Place>,
}

/// The cause of a [`Fault`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultKind {
    /// No legal move leads to the board.
    #[error("{changed} {}{}", if changed.several() { "differ" } else { "differs" }, explanation(attempt))]
    NoLegalMove {
        /// The side to move.
        turn: Color,
        /// The squares that changed.
        changed: Bitboard,
        /// The move that seems to have been made, and why it is illegal.
        attempt: Option<(Uci, IllegalMove)>,
    },
    /// The board is no valid position.
    #[error(transparent)]
    Invalid(InvalidPosition),
    /// The board does not name every piece.
    #[error("not every piece is named")]
    Vague,
    /// The log does not show which position of Chess960 the game starts from.
    #[error("the pieces are not named, so the starting position of Chess960 is unknown")]
    StartUnknown,
    /// No board of the log starts a game.
    #[error("no board shows the start of a game, or a valid position")]
    NoGame,
    /// A game has more than [`MAX_PLIES`].
    #[error("the game is longer than the limit of {MAX_PLIES} plies")]
    TooLong,
}

fn explanation(attempt: &Option<(Uci, IllegalMove)>) -> String {
    attempt.map(|(uci, reason)| format!(" ({uci} is illegal: {reason})")).unwrap_or_default()
}

impl FaultKind {
    /// Says why `next` is not one legal move from `position`.
    pub fn diagnose<R: Rules>(position: &Position<R>, next: &Placement) -> Self {
        let changed = position.placement().difference(next);
        let attempt = attempted_move(position, next)
            .and_then(|uci| Some((uci, position.find_move(uci).err()?)));
        match R::validate_material(next, !position.turn()) {
            Err(invalid @ InvalidPosition::TooManyKings { .. }) => Self::Invalid(invalid),
            _ => Self::NoLegalMove { turn: position.turn(), changed, attempt },
        }
    }

    /// The square that best shows the fault.
    pub fn square(&self) -> Option<Square> {
        match self {
            Self::NoLegalMove { attempt: Some((uci, _)), .. } => Some(uci.to),
            Self::NoLegalMove { changed: squares, .. }
            | Self::Invalid(InvalidPosition::TooManyKings { squares, .. }) => squares.last(),
            _ => None,
        }
    }
}

/// The move that a player made, legal or not, if the change looks like one.
fn attempted_move<R: Rules>(position: &Position<R>, next: &Placement) -> Option<Uci> {
    let (before, changed) = (position.placement(), position.placement().difference(next));
    let arrivals = changed & next.occupied();
    let Some(arrival) = arrivals.first() else {
        // Only an atomic capture leaves nothing where it lands. Try each way to read it.
        let mine = (changed & before.color(position.turn())).into_iter();
        let mut captures = mine.flat_map(|from| {
            (changed & before.color(!position.turn())).into_iter().map(move |to| Uci::new(from, to))
        });
        return captures.find(|&uci| {
            before
                .find_move(uci, R::CASTLING)
                .is_ok_and(|mv| before.casualties::<R>(mv).occupied() == changed)
        });
    };
    // In castling the king is the piece that moves.
    let to = (arrivals & next.role(Role::King)).first().unwrap_or(arrival);
    let piece = next.get(to)?;
    let left = changed & before.color(piece.color);
    let is_castling = piece.role == Role::King
        && (arrivals & next.pieces(piece.color, Role::Rook)) == arrivals ^ to;
    if arrivals.several() && !is_castling {
        return None;
    }
    let promotes = to.rank() == (!piece.color).back_rank();
    match (left & before.role(piece.role)).single() {
        Some(from) => Some(Uci::new(from, to)),
        None if promotes => {
            let from = (left & before.role(Role::Pawn)).single()?;
            Some(Uci { from, to, promotion: Some(piece.role) })
        }
        None => None,
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, board, .. } = self;
        match (kind, self.previous) {
            (FaultKind::NoLegalMove { turn, .. }, Some(previous)) => {
                write!(
                    f,
                    "no legal move for {turn} leads from board {previous} to board {board}: {kind}"
                )
            }
            (FaultKind::NoLegalMove { turn, .. }, None) => {
                write!(f, "no legal move for {turn} leads from the start to board {board}: {kind}")
            }
            _ => write!(f, "board {board}: {kind}"),
        }
    }
}

impl std::error::Error for Fault {}

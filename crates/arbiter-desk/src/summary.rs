//! A game as one tile shows it, to the arbiter or to the public.

use board_core::Color;
use move_recorder::Game;
use serde::Serialize;

use crate::event::Seat;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Summary {
    section: String,
    board: u32,
    white: Option<String>,
    black: Option<String>,
    pub(crate) squares: String,
    /// The last move, for the eye and for the arrow.
    pub(crate) last: Option<String>,
    pub(crate) arrow: Option<String>,
    pub(crate) result: Option<String>,
    clock: Option<Faces>,
}

/// The seconds that each side has left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Faces {
    pub(crate) white: f64,
    pub(crate) black: f64,
    /// The side whose time runs, in lower case.
    pub(crate) running: Option<&'static str>,
}

impl Faces {
    /// The clock as it stood after each side's last move.
    pub(crate) fn after_moves(game: &Game) -> Option<Self> {
        let left = |side: Color| {
            let own = game.moves.iter().filter(|recorded| recorded.mv().piece().color == side);
            own.rev().find_map(|recorded| recorded.clock()).map(f64::from)
        };
        Some(Self { white: left(Color::White)?, black: left(Color::Black)?, running: None })
    }
}

impl Summary {
    pub(crate) fn new(seat: &Seat, game: &Game, clock: Option<Faces>) -> Self {
        let last = game.plies().last();
        Self {
            section: seat.pairing.section.clone(),
            board: seat.pairing.number,
            white: seat.pairing.tag("White").map(str::to_owned),
            black: seat.pairing.tag("Black").map(str::to_owned),
            squares: last.map_or(game.start.placement, |ply| ply.after.placement).to_string(),
            last: last.map(|ply| ply.to_string()),
            arrow: game.moves.last().map(|last| format!("{}{}", last.mv().from(), last.mv().to())),
            result: game.result.map(|result| result.to_string()),
            clock,
        }
    }
}

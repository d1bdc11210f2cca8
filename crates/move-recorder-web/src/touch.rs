//! Moves that are played on the screen.

use move_recorder::board_core::{Move, Piece, Position, Standard};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::refusal;

/// A position, and what can be played in it.
#[derive(Debug, Serialize, Tsify)]
pub struct Turn {
    fen: String,
    moves: Vec<Touch>,
}

/// A move, and the two squares that are tapped for it.
#[derive(Debug, Serialize, Tsify)]
pub struct Touch {
    from: String,
    to: String,
    /// The letter of the piece that a pawn becomes.
    promotion: Option<char>,
    san: String,
}

/// The turn that some moves lead to from a position.
#[wasm_bindgen]
pub fn play(fen: &str, sans: Vec<String>) -> Result<Ts<Turn>, JsError> {
    let mut position = Position::<Standard>::new(fen.parse().map_err(refusal)?).map_err(refusal)?;
    for san in sans {
        position.play_unchecked(position.parse_move(&san).map_err(refusal)?);
    }
    let touch = |mv: Move| Touch {
        from: mv.from().to_string(),
        to: mv.to().to_string(),
        promotion: mv.promotion().map(|role| Piece::new(position.turn(), role).char()),
        san: position.san(mv).to_string(),
    };
    let moves = position.legal_moves().into_iter().map(touch).collect();
    Ok(Turn { fen: position.setup().to_string(), moves }.into_ts()?)
}

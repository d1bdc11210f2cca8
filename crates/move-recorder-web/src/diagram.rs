//! A position that a picture has given, and the ways in which a player mends it.

use move_recorder::board_core::{
    Bitboard, Castling, Piece, Placement, Position, Setup, Square, Standard,
};
use move_recorder::review::sentence;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{lichess, refusal};

/// A position that may be wrong. The browser stores it, so every later release must open this form.
#[derive(Debug, Deserialize, Serialize, Tsify)]
pub struct Diagram {
    fen: String,
    /// The squares that may well hold something else.
    unsure: Vec<String>,
    /// Why no game can have this position, if none can.
    problem: Option<String>,
    lichess: String,
}

/// One change to a diagram.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Mending {
    /// A square holds something else.
    Put {
        /// Its name.
        square: String,
        /// The letter of its piece, if it has one.
        piece: Option<char>,
    },
    /// The board is turned clockwise by a quarter.
    Turn,
    /// The other side is to move.
    Pass,
}

impl Diagram {
    pub(crate) fn new(setup: Setup, unsure: Bitboard) -> Self {
        let problem = Position::<Standard>::new(setup).err();
        Self {
            fen: setup.to_string(),
            unsure: unsure.into_iter().map(|square| square.to_string()).collect(),
            problem: problem.map(|problem| sentence(&problem.to_string())),
            lichess: lichess::of_position(&setup, problem.is_none()),
        }
    }
}

fn turned(square: Square) -> Square {
    square.flip_diagonal().flip_vertical()
}

/// A diagram after a change. A king and a rook that stand at home may castle.
#[wasm_bindgen]
pub fn mend(diagram: Ts<Diagram>, mending: Ts<Mending>) -> Result<Ts<Diagram>, JsError> {
    let diagram = diagram.to_rust()?;
    let Setup { mut placement, mut turn, .. } = diagram.fen.parse().map_err(refusal)?;
    let squares = diagram.unsure.iter().map(|name| name.parse::<Square>());
    let mut unsure = squares.collect::<Result<Bitboard, _>>().map_err(refusal)?;
    match mending.to_rust()? {
        Mending::Put { square, piece } => {
            let square: Square = square.parse().map_err(refusal)?;
            placement.clear(square.into());
            if let Some(piece) = piece.and_then(Piece::from_char) {
                placement.set(square, piece);
            }
            unsure &= !Bitboard::from(square);
        }
        Mending::Turn => {
            let before = std::mem::replace(&mut placement, Placement::EMPTY);
            before.iter().for_each(|(square, piece)| placement.set(turned(square), piece));
            unsure = unsure.into_iter().map(turned).collect();
        }
        Mending::Pass => turn = !turn,
    }
    let mut setup = Setup::new(placement, turn);
    setup.castling_rights = Castling::Classical.home_rights(&placement);
    Ok(Diagram::new(setup, unsure).into_ts()?)
}

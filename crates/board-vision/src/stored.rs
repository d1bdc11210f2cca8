//! The form in which serde stores a sighting.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use board_core::Bitboard;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Sighting;
use crate::network::{Look, Training};

/// That of a stored sighting that names none.
const FIRST_TRAINING: Training =
    Training { fingerprint: 0xCC2C_6B20, empty_bias: 2.2, pawn_bias: 0.83 };

#[derive(Deserialize, Serialize)]
struct Stored {
    /// Each square's bytes in base 64, from a1 to h8. One that was not in view has none.
    squares: Vec<String>,
    /// The indices of the squares that had not changed.
    unchanged: Vec<u8>,
    board: u32,
    #[serde(default)]
    may_be_mirrored: bool,
    training: Option<Training>,
}

impl Serialize for Sighting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |look: &Option<Arc<Look>>| {
            look.as_ref().map(|look| BASE64_STANDARD.encode(look.bytes()))
        };
        Stored {
            squares: self.looks.iter().map(|look| text(look).unwrap_or_default()).collect(),
            unchanged: self.unchanged.into_iter().map(|square| square.index() as u8).collect(),
            board: self.board,
            may_be_mirrored: self.may_be_mirrored,
            training: self.looks.iter().flatten().next().map(|look| look.training),
        }
        .serialize(serializer)
    }
}

impl Stored {
    fn load(self) -> Option<Sighting> {
        let training = self.training.unwrap_or(FIRST_TRAINING);
        let look = |text: &String| match &BASE64_STANDARD.decode(text).ok()?[..] {
            [] => Some(None),
            bytes => Some(Some(Arc::new(Look::from_bytes(bytes, training)?))),
        };
        let looks: Vec<_> = self.squares.iter().map(look).collect::<Option<_>>()?;
        let unchanged =
            Bitboard::FULL.filter(|square| self.unchanged.contains(&(square.index() as u8)));
        let Self { board, may_be_mirrored, .. } = self;
        Some(Sighting { looks: looks.try_into().ok()?, unchanged, board, may_be_mirrored })
    }
}

impl<'de> Deserialize<'de> for Sighting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "expected the features of 64 squares";
        Stored::deserialize(deserializer)?.load().ok_or_else(|| de::Error::custom(expected))
    }
}

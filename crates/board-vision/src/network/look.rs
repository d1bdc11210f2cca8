//! What the network makes of one square.

use board_core::Piece;
use board_core::evidence::Cell;

use crate::statistics::softmax;

/// Empty, and the pieces in the order of `PNBRQKpnbrqk`.
pub(crate) const CELLS: usize = 13;
/// Stored looks have up to so many features, so it may grow but never shrink.
pub(crate) const FEATURES: usize = 96;
/// After the cells come: hidden, beside the board, the eye's miss to the right and up, and the height.
const OUTPUTS: usize = CELLS + 5;
/// Features are kept in steps of one over this, and logits in steps of one over that.
const FEATURE_STEPS: f32 = 32.0;
const LOGIT_STEPS: f32 = 8.0;
/// The network gives a miss times this.
const MISS_SCALE: f32 = 4.0;

/// A chance for each of the cells.
pub(crate) type Chances = [f32; CELLS];

/// The piece of the cell that has this index.
pub(crate) fn piece(cell: usize) -> Option<Piece> {
    if let Cell::Piece(piece) = Cell::ALL[cell] { Some(piece) } else { None }
}

/// The chances of an empty square, a white piece and a black one.
pub(crate) fn colours(chances: &Chances) -> [f32; 3] {
    [chances[0], chances[1..7].iter().sum(), chances[7..].iter().sum()]
}

/// The weights that a look was read with. It goes wherever the look does, so a stored look means the same
/// to a program that has other weights.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub(crate) struct Training {
    /// The CRC-32 of their file. Features can be compared only if this is the same.
    pub(crate) fingerprint: u32,
    /// By how much their logits favour an empty square and a pawn.
    pub(crate) empty_bias: f32,
    pub(crate) pawn_bias: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) training: Training,
    /// What the last layer reads. They hold more than the piece's name, so a set can be learned from them.
    features: [u8; FEATURES],
    logits: [i8; CELLS],
    /// The chances that an arm hides the square, and that it is no square of a board.
    pub(crate) hidden: f32,
    pub(crate) beside: f32,
    /// By how much a piece on it shows the eye to be wrong. See [`Eye::miss`](crate::eye::Eye::miss).
    pub(crate) miss: [f32; 2],
}

impl Look {
    pub(super) fn new(
        features: &[f32; FEATURES],
        outputs: &[f32; OUTPUTS],
        training: Training,
    ) -> Self {
        let [ref logits @ .., hidden, beside, right, up, _] = *outputs;
        let most = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let chance = |logit: f32| 1.0 / (1.0 + (-logit).exp());
        Self {
            training,
            features: features.map(|feature| (feature * FEATURE_STEPS).round() as u8),
            logits: logits.map(|logit| ((logit - most) * LOGIT_STEPS).round() as i8),
            hidden: chance(hidden),
            beside: chance(beside),
            miss: [right / MISS_SCALE, up / MISS_SCALE],
        }
    }

    /// Whether both are one reading of a square, also if they have been stored.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.features == other.features && self.logits == other.logits
    }

    pub(crate) fn features(&self) -> [f32; FEATURES] {
        self.features.map(|steps| f32::from(steps) / FEATURE_STEPS)
    }

    pub(crate) fn logits(&self) -> [f32; CELLS] {
        self.logits.map(|steps| f32::from(steps) / LOGIT_STEPS)
    }

    /// The chances of the cells as the network has them, which is too sure of a real set.
    pub(crate) fn chances(&self) -> Chances {
        softmax(self.logits())
    }

    /// The ln of the odds that a piece on it is White's.
    pub(crate) fn whiteness(&self) -> f32 {
        let [_, white, black] = colours(&self.chances());
        (white / black).ln()
    }

    /// The same look with so much added to that.
    pub(crate) fn whitened(mut self, by: f32) -> Self {
        let steps = (0.5 * by * LOGIT_STEPS).round() as i8;
        let (white, black) = self.logits[1..].split_at_mut(6);
        white.iter_mut().for_each(|logit| *logit = logit.saturating_add(steps));
        black.iter_mut().for_each(|logit| *logit = logit.saturating_sub(steps));
        self
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.hidden > 0.5
    }

    /// How much of its chances of empty, white and black lie elsewhere in another, from 0 to 1.
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        let pairs = colours(&self.chances()).into_iter().zip(colours(&other.chances()));
        pairs.map(|(ours, theirs)| (ours - theirs).max(0.0)).sum()
    }
}

/// What is stored is what evidence is made from.
#[cfg(feature = "serde")]
impl Look {
    pub(crate) fn bytes(&self) -> Vec<u8> {
        [&self.features[..], &self.logits.map(i8::cast_unsigned), &self.hidden.to_le_bytes()]
            .concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8], training: Training) -> Option<Self> {
        let (rest, &hidden) = bytes.split_last_chunk()?;
        let (stored, logits) = rest.split_last_chunk()?;
        // Other weights may have had fewer features.
        let mut features = [0; FEATURES];
        features.get_mut(..stored.len())?.copy_from_slice(stored);
        let hidden = f32::from_le_bytes(hidden);
        let look = Self {
            training,
            features,
            logits: logits.map(u8::cast_signed),
            hidden,
            beside: 0.0,
            miss: [0.0; 2],
        };
        (0.0..=1.0).contains(&hidden).then_some(look)
    }
}

//! Observations that weigh several cells for each square.

use crate::Square;
use crate::evidence::{Classes, Evidence, InvalidScores};

use super::Observation;

/// A square whose probability shifts by less than this has not changed.
const WAVERING: f32 = 0.4;

impl From<Evidence> for Observation {
    /// The cells are the likeliest ones, and repair weighs the others too.
    fn from(evidence: Evidence) -> Self {
        let board = Self::from_cells(|square| evidence.cell(square));
        if evidence == board.evidence() {
            board
        } else {
            Self { evidence: Some(evidence.into()), ..board }
        }
    }
}

impl Observation {
    /// A board from a recogniser's scores, as [`Evidence::from_scores`] takes them.
    pub fn from_scores(scores: &[f32], classes: &Classes) -> Result<Self, InvalidScores> {
        Evidence::from_scores(scores, classes).map(Self::from)
    }

    /// A board from a recogniser's class numbers: one for each square, from a8 to h1.
    pub fn from_class_numbers(numbers: &[i64], classes: &Classes) -> Result<Self, InvalidScores> {
        let cells = classes.read(numbers)?;
        Ok(Self::from_cells(|square| cells[square.index()]))
    }

    /// All that it says about the squares.
    pub fn evidence(&self) -> Evidence {
        let of_cells = || Evidence::from_cells(|square| self.cell(square));
        self.evidence.as_deref().cloned().unwrap_or_else(of_cells)
    }

    /// Whether its cells are all that it says.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.evidence.is_none()
    }

    /// Whether it shows the same as an earlier one, but for scores that waver.
    pub fn repeats(&self, earlier: &Self) -> bool {
        match self.evidence.as_ref().zip(earlier.evidence.as_ref()) {
            Some((now, before)) => Square::ALL
                .into_iter()
                .all(|square| now.distance(before, square) < WAVERING && now.change(square) <= 0.0),
            None => self.cells == earlier.cells && self.evidence == earlier.evidence,
        }
    }
}

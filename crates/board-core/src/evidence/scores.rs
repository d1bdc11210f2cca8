//! A recogniser's numbers as evidence.

use super::{Cell, Classes, Evidence};
use crate::Square;

/// What a square's probabilities add up to as percentages and as bytes.
const TOTALS: [f32; 2] = [100.0, 255.0];

/// Numbers that are no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidScores {
    /// There are this many scores, for this many classes.
    #[error("there are {0} scores, not 64 by {1}")]
    ScoreCount(usize, usize),
    /// There are this many class numbers.
    #[error("there are {0} class numbers, not 64")]
    NumberCount(usize),
    /// A score of this square is NaN, or infinitely high.
    #[error("a score of {0} is NaN or infinite")]
    NotFinite(Square),
    /// This square has this class number, and this is the highest.
    #[error("the class of {0} is {1}, but classes are numbered 0 to {2}")]
    UnknownClass(Square, i64, usize),
}

/// Squares in the order of a picture: a8 to h8, and so down to h1.
pub(super) fn squares_as_written() -> impl Iterator<Item = Square> {
    Square::ALL.into_iter().map(Square::flip_vertical)
}

/// Whether scores are probabilities on some scale, and so not logits. Rounding may lose 1 from each.
fn are_probabilities(scores: &[f32], count: usize) -> bool {
    let add_up_to = |total: f32| {
        scores.chunks(count).all(|square| (square.iter().sum::<f32>() - total).abs() < count as f32)
    };
    scores.iter().all(|score| (0.0..=1.0).contains(score))
        || (scores.iter().all(|&score| score >= 0.0) && TOTALS.into_iter().any(add_up_to))
}

impl Evidence {
    /// Takes a score for each class on each square, from a8 to h1.
    ///
    /// They are probabilities if all lie between 0 and 1 or each square's add up to 100 or 255, and
    /// otherwise logits. Where no class is the empty square, that gets the probability that the others
    /// leave, or the logit 0.
    pub fn from_scores(scores: &[f32], classes: &Classes) -> Result<Self, InvalidScores> {
        let cells = classes.cells();
        if scores.len() != 64 * cells.len() {
            return Err(InvalidScores::ScoreCount(scores.len(), cells.len()));
        }
        let are_probabilities = are_probabilities(scores, cells.len());
        let logit = |&score: &f32| match score {
            _ if !are_probabilities => score,
            // It is the commonest score, and the slowest for `ln`.
            0.0 => f32::NEG_INFINITY,
            _ => score.ln(),
        };
        let mut evidence = Self::default();
        for (square, scores) in squares_as_written().zip(scores.chunks(cells.len())) {
            if scores.iter().any(|&score| score.is_nan() || score == f32::INFINITY) {
                return Err(InvalidScores::NotFinite(square));
            }
            let rest = if are_probabilities { 1.0 - scores.iter().sum::<f32>() } else { 0.0 };
            let empty = (!cells.contains(&Cell::Empty)).then(|| (Cell::Empty, logit(&rest)));
            evidence.set(square, cells.iter().copied().zip(scores.iter().map(logit)).chain(empty));
        }
        Ok(evidence)
    }
}

impl Classes {
    /// The cells that a class number for each square stands for, from a8 to h1, by the index of the
    /// square. Where no class is the empty square, that is -1.
    pub fn read(&self, numbers: &[i64]) -> Result<[Cell; 64], InvalidScores> {
        if numbers.len() != 64 {
            return Err(InvalidScores::NumberCount(numbers.len()));
        }
        let mut cells = [Cell::Empty; 64];
        for (square, &number) in squares_as_written().zip(numbers) {
            if number != -1 || self.cells().contains(&Cell::Empty) {
                let cell = usize::try_from(number).ok().and_then(|number| self.cell(number));
                let unknown = InvalidScores::UnknownClass(square, number, self.cells().len() - 1);
                cells[square.index()] = cell.ok_or(unknown)?;
            }
        }
        Ok(cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Scores that give a8 a pawn at 0.6 and a knight at 0.3, and all else nothing.
    fn probabilities() -> [[f32; 13]; 64] {
        let mut scores = [[0.01; 13]; 64];
        scores.iter_mut().for_each(|square| square[0] = 0.88);
        scores[0] = [0.1, 0.6, 0.3, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        scores
    }

    fn assert_as_given(evidence: &Evidence) {
        let chances = evidence.chances(Square::A8);
        for (found, given) in chances.into_iter().zip([0.1, 0.6, 0.3]) {
            assert!((found - given).abs() < 0.02, "{chances:?}");
        }
        assert_eq!(evidence.cell(Square::A1), Cell::Empty);
    }

    #[test]
    fn probabilities_percentages_and_logits_mean_the_same() {
        let forms: [fn(f32) -> f32; 5] =
            [|p| p, |p| 100.0 * p, |p| (255.0 * p).floor(), f32::ln, |p| p.ln() + 7.0];
        for form in forms {
            let scores: Vec<_> = probabilities().concat().into_iter().map(form).collect();
            assert_as_given(&Evidence::from_scores(&scores, &Classes::default()).unwrap());
        }
    }

    #[test]
    fn a_detector_leaves_the_rest_to_the_empty_square() {
        let scores: Vec<_> =
            probabilities().iter().flat_map(|square| square[1..].to_vec()).collect();
        assert_as_given(&Evidence::from_scores(&scores, &"PNBRQKpnbrqk".parse().unwrap()).unwrap());
    }

    #[test]
    fn bad_numbers_name_their_square() {
        let classes = Classes::default();
        let mut scores = probabilities().concat();
        scores[13] = f32::NAN;
        assert_eq!(
            Evidence::from_scores(&scores, &classes),
            Err(InvalidScores::NotFinite(Square::B8))
        );

        let mut numbers = [0; 64];
        numbers[63] = 13;
        assert_eq!(classes.read(&numbers), Err(InvalidScores::UnknownClass(Square::H1, 13, 12)));
    }
}

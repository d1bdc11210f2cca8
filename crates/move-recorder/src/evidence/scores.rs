//! A recogniser's opinion of every class on every square.

use std::sync::LazyLock;

use board_core::Square;

use super::class::{CLASSES, Classes, piece_of};
use crate::{Cell, Observation};

/// A score is kept as -ln of its ratio to the square's best, in steps of one over this.
const STEPS: f32 = 16.0;

/// What a square's probabilities add up to as percentages and as bytes, and how far off after rounding.
const TOTALS: [f32; 2] = [100.0, 255.0];
const ROUNDING: f32 = 13.0;

/// A square whose probability shifts by less than this has not changed.
const WAVERING: f32 = 0.4;

/// Numbers that are no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidScores {
    /// There are this many scores.
    #[error("there are {0} scores, not 64 by 13")]
    ScoreCount(usize),
    /// There are this many class numbers.
    #[error("there are {0} class numbers, not 64")]
    NumberCount(usize),
    /// A score of this square is NaN, or infinitely high.
    #[error("a score of {0} is NaN or infinite")]
    NotFinite(Square),
    /// This square has this class number.
    #[error("the class of {0} is {1}, but classes are numbered 0 to 12")]
    UnknownClass(Square, i64),
}

/// The scores of a board, by square and by our own order of classes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scores([[u8; CLASSES]; 64]);

impl Scores {
    /// The chance of each class on a square.
    pub(crate) fn chances(&self, square: Square) -> [f32; CLASSES] {
        static ODDS: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|steps| (-(steps as f32) / STEPS).exp()));
        let odds = self.0[square.index()].map(|steps| ODDS[usize::from(steps)]);
        let sum: f32 = odds.iter().sum();
        odds.map(|odds| odds / sum)
    }

    /// How much of a square's probability lies elsewhere in `other`, from 0 to 1.
    pub(crate) fn distance(&self, other: &Self, square: Square) -> f32 {
        let pairs = self.chances(square).into_iter().zip(other.chances(square));
        pairs.map(|(ours, theirs)| (ours - theirs).max(0.0)).sum()
    }

    /// The best class of a square, unless all are equal.
    fn cell(&self, square: Square) -> Cell {
        let steps = &self.0[square.index()];
        match steps.iter().position(|&steps| steps == 0) {
            Some(best) if steps.iter().any(|&steps| steps > 0) => {
                piece_of(best).map_or(Cell::Empty, Cell::Piece)
            }
            _ => Cell::Unknown,
        }
    }
}

/// Squares in the order of a picture: a8 to h8, and so down to h1.
fn squares_as_written() -> impl Iterator<Item = Square> {
    Square::ALL.into_iter().map(Square::flip_vertical)
}

/// Whether scores are probabilities on some scale, and so not logits.
fn are_probabilities(scores: &[f32]) -> bool {
    let add_up_to = |total: f32| {
        scores.chunks(CLASSES).all(|square| (square.iter().sum::<f32>() - total).abs() < ROUNDING)
    };
    scores.iter().all(|score| (0.0..=1.0).contains(score))
        || (scores.iter().all(|&score| score >= 0.0) && TOTALS.into_iter().any(add_up_to))
}

impl Observation {
    /// A board from a recogniser's scores: 13 for each square, from a8 to h1.
    ///
    /// They are probabilities if all lie between 0 and 1 or each square's add up to 100 or 255,
    /// and otherwise logits. The cells are the best classes, and repair weighs the others too.
    pub fn from_scores(scores: &[f32], classes: &Classes) -> Result<Self, InvalidScores> {
        if scores.len() != 64 * CLASSES {
            return Err(InvalidScores::ScoreCount(scores.len()));
        }
        let are_probabilities = are_probabilities(scores);
        let logit = |score: f32| if are_probabilities { score.ln() } else { score };
        let order = classes.order();
        let mut all = Scores([[0; CLASSES]; 64]);
        for (square, scores) in squares_as_written().zip(scores.chunks(CLASSES)) {
            if scores.iter().any(|&score| score.is_nan() || score == f32::INFINITY) {
                return Err(InvalidScores::NotFinite(square));
            }
            let best = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
            let best_logit = logit(best);
            for (&class, &score) in order.iter().zip(scores) {
                if score < best {
                    // Rounding up keeps the best class apart, and the cast saturates.
                    let steps = ((best_logit - logit(score)) * STEPS).ceil();
                    all.0[square.index()][class] = steps as u8;
                }
            }
        }
        let board = Self::from_cells(|square| all.cell(square));
        Ok(Self { scores: Some(all.into()), ..board })
    }

    /// Its scores, if it has any, as the logits that [`Observation::from_scores`] takes with the
    /// default [`Classes`].
    pub fn scores(&self) -> Option<Vec<f32>> {
        let scores = self.scores.as_ref()?;
        let steps = squares_as_written().flat_map(|square| scores.0[square.index()]);
        Some(steps.map(|steps| 0.0 - f32::from(steps) / STEPS).collect())
    }

    /// Whether it shows the same as an earlier one, but for scores that waver.
    pub fn repeats(&self, earlier: &Self) -> bool {
        match self.scores.as_ref().zip(earlier.scores.as_ref()) {
            Some((now, before)) => {
                Square::ALL.into_iter().all(|square| now.distance(before, square) < WAVERING)
            }
            None => self.sight == earlier.sight && self.scores == earlier.scores,
        }
    }

    /// A board from a recogniser's class numbers: one for each square, from a8 to h1.
    pub fn from_class_numbers(numbers: &[i64], classes: &Classes) -> Result<Self, InvalidScores> {
        if numbers.len() != 64 {
            return Err(InvalidScores::NumberCount(numbers.len()));
        }
        let mut board = Self::default();
        for (square, &number) in squares_as_written().zip(numbers) {
            let cell = usize::try_from(number).ok().and_then(|number| classes.cell(number));
            board.sight.fill(square, cell.ok_or(InvalidScores::UnknownClass(square, number))?);
        }
        Ok(board)
    }
}

#[cfg(test)]
mod tests {
    use board_core::Piece;

    use super::*;

    /// Scores that give a8 a pawn at 0.6 and a knight at 0.3, and all else nothing.
    fn probabilities() -> Vec<f32> {
        let mut scores =
            [[0.88, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01]; 64];
        scores[0] = [0.1, 0.6, 0.3, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        scores.concat()
    }

    #[test]
    fn probabilities_percentages_and_logits_mean_the_same() {
        let forms: [fn(f32) -> f32; 5] =
            [|p| p, |p| 100.0 * p, |p| (255.0 * p).floor(), f32::ln, |p| p.ln() + 7.0];
        for form in forms {
            let scores: Vec<_> = probabilities().into_iter().map(form).collect();
            let board = Observation::from_scores(&scores, &Classes::default()).unwrap();
            assert_eq!(board.cell(Square::A8), Cell::Piece(Piece::from_char('P').unwrap()));
            assert_eq!(board.cell(Square::A1), Cell::Empty);
            let again = Observation::from_scores(&board.scores().unwrap(), &Classes::default());
            assert_eq!(again.as_ref(), Ok(&board));
            let chances = board.scores.unwrap().chances(Square::A8);
            assert!((chances[1] - 0.6).abs() < 0.02 && (chances[2] - 0.3).abs() < 0.02);
        }
    }

    #[test]
    fn bad_numbers_name_their_square() {
        let classes = Classes::default();
        let mut scores = probabilities();
        scores[CLASSES] = f32::NAN;
        let refusal = Observation::from_scores(&scores, &classes);
        assert_eq!(refusal, Err(InvalidScores::NotFinite(Square::B8)));

        let mut numbers = [0; 64];
        numbers[63] = 13;
        let refusal = Observation::from_class_numbers(&numbers, &classes);
        assert_eq!(refusal, Err(InvalidScores::UnknownClass(Square::H1, 13)));
    }
}

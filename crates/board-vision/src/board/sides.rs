//! Which pieces are White's. One square alone cannot show whether a tan piece is the lighter of its set
//! or the darker, but a board can.

use crate::statistics::quantile;

/// The two sides are told apart on a board with so many pieces, if the quartiles of their whiteness are
/// so far apart. In real sets they are 6 to 13 apart.
const LEAST_PIECES: usize = 10;
const LEAST_CONTRAST: f32 = 4.5;

/// What to add to the whiteness of some pieces, so that the two sides lie equally far from even odds.
pub(super) fn whitening(mut whiteness: Vec<f32>) -> f32 {
    let [dark, light] = [0.25, 0.75].map(|share| quantile(&mut whiteness, share));
    let has_two_sides = whiteness.len() >= LEAST_PIECES && light - dark >= LEAST_CONTRAST;
    if has_two_sides { -dark.midpoint(light) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tan_pieces_are_white_beside_black_ones_and_black_beside_white_ones() {
        assert_eq!(whitening([[-1.0; 7], [-7.0; 7]].concat()), 4.0);
        assert_eq!(whitening([[1.0; 7], [7.0; 7]].concat()), -4.0);
    }

    #[test]
    fn a_lone_king_against_many_pieces_or_a_few_pieces_decide_nothing() {
        assert_eq!(whitening([&[5.0; 6][..], &[7.0; 6], &[-6.0]].concat()), 0.0);
        assert_eq!(whitening(vec![-1.0, -1.0, -7.0, -7.0]), 0.0);
    }
}

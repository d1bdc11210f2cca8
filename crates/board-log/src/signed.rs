//! Pieces as signed numbers: 0 is empty, and Black's are negative. The initial position shows which is which.

use board_core::{Color, Piece, Role};

use crate::token::Token;

/// The number of each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering([(i64, Role); 6]);

impl Numbering {
    /// The numbering under which 64 numbers are the initial position, with either side on top.
    pub(crate) fn of_initial(numbers: &[i64]) -> Option<Self> {
        let sizes: Vec<_> = numbers.iter().map(|number| number.saturating_abs()).collect();
        let &[rook, knight, bishop, fourth, fifth, _, _, _, pawn] = sizes.get(..9)? else {
            return None;
        };
        let top = numbers[0].signum();
        // This is only a guess, which the play may put right. With White on top the board may be turned round, so
        // their files do not tell the king from the queen. Most people number from the pawn to the king, or the
        // other way.
        let is_fifth_king = if top < 0 {
            true
        } else if pawn < fourth.min(fifth) {
            fifth > fourth
        } else {
            pawn < fourth.max(fifth) || fifth < fourth
        };
        let [queen, king] = if is_fifth_king { [fourth, fifth] } else { [fifth, fourth] };
        let all = [pawn, knight, bishop, rook, queen, king];

        let back = [rook, knight, bishop, fourth, fifth, bishop, knight, rook];
        let ranks = [(back, top), ([pawn; 8], top), ([0; 8], 0), ([0; 8], 0)];
        let upper = ranks.iter().flat_map(|(rank, sign)| rank.map(|size| sign * size));
        let lower = ranks.iter().rev().flat_map(|(rank, sign)| rank.map(|size| -sign * size));
        let are_distinct =
            (0..6).all(|index| all[index] > 0 && !all[..index].contains(&all[index]));
        let is_initial = are_distinct && upper.chain(lower).eq(numbers.iter().copied());
        is_initial.then(|| Self(std::array::from_fn(|index| (all[index], Role::ALL[index]))))
    }

    pub(crate) fn token(self, number: i64) -> Option<Token> {
        if number == 0 {
            return Some(Token::Empty('0'));
        }
        let (_, role) = self.0.into_iter().find(|(size, _)| *size == number.saturating_abs())?;
        Some(Token::Piece(Piece::new(if number > 0 { Color::White } else { Color::Black }, role)))
    }
}

//! The pieces whose names later play has not settled.

use std::sync::Arc;

use board_core::{Bitboard, Rules};
use game_record::{Doubt, RecordedMove};

use crate::search::{Guess, Line};
use crate::start::Starts;

/// A name is a guess if another has these odds against it.
const GUESSED: f64 = 0.02;

/// Adds a doubt to the first of a part's `moves` by each piece that could be another. It returns the first
/// squares of all such pieces.
pub(super) fn doubt<R: Rules>(
    last: &Arc<Line<R>>,
    moves: &mut [RecordedMove],
    starts: &Starts<R>,
) -> Bitboard {
    let mut guessed = Bitboard::EMPTY;
    let Some(guess) = Guess::of(last) else { return guessed };
    let first = guess.steps[0];
    // A device is believed if it has given every piece the name that it has.
    let board = &first.frame.board;
    if board.is_plain() && first.view.correct(&board.cells).pieces == *first.position.placement() {
        return guessed;
    }
    let Some(own_cost) = guess.cost() else { return guessed };
    for (square, piece) in first.position.placement().iter() {
        let mut clues = guess.clues.clone();
        clues.exclude(square, Some(piece));
        let Some((other, positions)) = guess.renamed(starts, &clues, None) else { continue };
        let odds = f64::from(own_cost - other.cost()).exp().min(1.0);
        if odds < GUESSED {
            continue;
        }
        guessed |= square;
        let Some(index) = moves.iter().position(|recorded| recorded.mv.from() == square) else {
            continue;
        };
        if let Some((mv, san)) =
            guess.move_from(index, &positions[index]).zip(guess.steps[index + 1].san())
        {
            let mut rivals = moves[index].rivals();
            rivals.push((Doubt::OtherMove(mv, positions[index].san(mv)), odds));
            moves[index].weigh(san, rivals);
        }
    }
    guessed
}

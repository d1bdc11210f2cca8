//! The pieces whose names later play has not settled.

use std::sync::Arc;

use board_core::{Bitboard, Rules};
use game_record::{Doubt, RecordedMove};

use crate::model::assumed;
use crate::search::{Guess, Line};
use crate::start::Starts;

/// A name is a guess if another has these odds against it.
const GUESSED: f64 = 0.02;

/// Adds a doubt to the first of a part's `moves` by each piece that could be another, and to all of them if even
/// the colours were guessed. It returns the first squares of the pieces that could be others.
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
    let hidden = first.view.all_meant(board.cells.unknown);
    for (recorded, step) in moves.iter_mut().zip(&guess.steps[1..]) {
        if !board.cells.tells_colors() {
            add(recorded, step, Doubt::Unseen, assumed::COLOURLESS_ODDS);
        }
        // A piece that no board has shown on its first square may as well have left it during the gap.
        if (hidden & step.view.all_meant(step.frame.before.unknown)).contains(recorded.mv.from()) {
            add(recorded, step, Doubt::NotPlayed, 1.0);
        }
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
        if let Some(mv) = guess.move_from(index, &positions[index]) {
            let other = Doubt::OtherMove(mv, positions[index].san(mv));
            add(&mut moves[index], guess.steps[index + 1], other, odds);
        }
    }
    guessed
}

/// Adds a doubt to the record of a step.
fn add<R: Rules>(recorded: &mut RecordedMove, step: &Line<R>, doubt: Doubt, odds: f64) {
    let Some(san) = step.san() else { return };
    let mut rivals = recorded.rivals();
    rivals.push((doubt, odds));
    recorded.weigh(san, rivals);
}

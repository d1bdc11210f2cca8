//! Letting later play say which piece is which, in a line whose names were guessed after a gap.

use std::sync::Arc;

use board_core::{Bitboard, Move, Placement, Position, Rules, Square, Uci};

use super::expansion::Expansion;
use super::hypothesis::Hypothesis;
use super::limits;
use super::line::{Line, Step};
use crate::model::assumed;
use crate::naming::{self, Clues, Naming};
use crate::start::Starts;

/// The steps of a line from the position whose names were guessed, with all that they say about those.
pub(crate) struct Guess<'a, R: Rules> {
    pub(crate) steps: Vec<&'a Arc<Line<R>>>,
    pub(crate) clues: Clues,
    moves: Vec<Uci>,
    before: Option<&'a Position<R>>,
}

impl<'a, R: Rules> Guess<'a, R> {
    /// The guess that a line rests on, if it does.
    pub(crate) fn of(line: &'a Arc<Line<R>>) -> Option<Self> {
        if !line.progress.is_named_by_guess {
            return None;
        }
        let mut steps: Vec<_> = line.iter().take(line.progress.ply as usize + 1).collect();
        steps.reverse();
        let first = steps[0];
        let mut clues =
            Clues::of_board(first.named_from.as_ref().unwrap_or(&first.frame.costs), first.view);
        let mut moves = Vec::new();
        for (index, pair) in steps.windows(2).enumerate() {
            let mv = pair[1].mv()?;
            clues.play::<R>(mv, pair[0].position.placement());
            moves.push(mv.uci(R::CASTLING));
            if steps.get(index + 2).is_none_or(|next| next.frame.index > pair[1].frame.index) {
                clues.see(&pair[1].frame.costs, pair[1].view);
            }
        }
        let before = first.parent.as_ref().filter(|_| matches!(first.step, Step::Gap(_)));
        Some(Self { steps, clues, moves, before: before.map(|before| &before.position) })
    }

    fn pieces_before(&self) -> Placement {
        self.before.map_or(Placement::INITIAL, |before| *before.placement())
    }

    /// What the names that it has cost.
    pub(crate) fn cost(&self) -> Option<f32> {
        let own = self.clues.only(self.steps[0].position.placement());
        Some(naming::cheapest(&own, &self.pieces_before())?.cost())
    }

    /// The cheapest names by some clues under which its moves, and a `next` one, are legal.
    pub(crate) fn renamed(
        &self,
        starts: &Starts<R>,
        clues: &Clues,
        next: Option<Uci>,
    ) -> Option<(Naming, Vec<Position<R>>)> {
        let first = self.steps[0];
        let set_up = |pieces: &Placement| {
            let mut setup = super::thread::set_up(
                starts,
                pieces,
                first.position.turn(),
                self.before,
                &first.frame.board,
            );
            setup.en_passant = first.position.en_passant();
            setup
        };
        let moves: Vec<_> = self.moves.iter().copied().chain(next).collect();
        let before = self.pieces_before();
        naming::legal::<R>(naming::cheapest(clues, &before)?, clues, &before, set_up, &moves)
    }

    /// The move of this index as it is from another position.
    pub(crate) fn move_from(&self, index: usize, position: &Position<R>) -> Option<Move> {
        position.find_move(*self.moves.get(index)?).ok()
    }

    /// The same steps through other positions.
    fn rebuilt(&self, positions: &[Position<R>]) -> Option<Arc<Line<R>>> {
        let mut parent = self.steps[0].parent.clone();
        for (index, (&step, &position)) in self.steps.iter().zip(positions).enumerate() {
            let mut copy = Line::clone(step);
            copy.parent = parent;
            copy.position = position;
            if index > 0 {
                copy.step = Step::Move(self.move_from(index - 1, &positions[index - 1])?);
            }
            parent = Some(Arc::new(copy));
        }
        parent
    }
}

impl<R: Rules> Expansion<'_, R> {
    /// Offers a line with other names: those that its last move has made cheaper, those that a move which
    /// this board shows would need, and those of squares that were hidden until now.
    pub(super) fn rename(&mut self, hypothesis: &Hypothesis<R>, line: &Arc<Line<R>>) {
        let behind = hypothesis.cost - self.beam.best_outlook(self.kind(hypothesis));
        if !line.progress.is_named_by_guess || behind > limits::NEAR {
            return;
        }
        let pieces = line.position.placement();
        let mut wishes: Vec<_> =
            self.unnamed_moves(hypothesis, line).into_iter().map(Some).collect();
        let has_just_moved = line.mv().is_some() && line.frame.index + 1 == self.frame.index;
        if has_just_moved && hypothesis.view.correct(&line.frame.board.cells).misfits(pieces).any()
        {
            wishes.push(None);
        }
        let cells = self.cells(hypothesis.view);
        let was_hidden = line.view.all_meant(line.frame.board.cells.unknown);
        let revealed = was_hidden & cells.colors().misfits(pieces);
        let is_revealed = line.progress.ply == 0 && revealed.any();
        if is_revealed {
            wishes.push(None);
        }
        let Some(guess) = (!wishes.is_empty()).then(|| Guess::of(line)).flatten() else { return };
        let Some(own_cost) = guess.cost() else { return };
        for next in wishes {
            let mut clues = guess.clues.clone();
            if let Some(Uci { from, to, .. }) = next {
                clues.carry(from, to, line.position.turn(), pieces.occupied());
            }
            if next.is_none() && is_revealed {
                clues.reveal(revealed, &self.frame.costs, hypothesis.view);
            }
            let Some((naming, positions)) = guess.renamed(&self.openings.starts, &clues, next)
            else {
                continue;
            };
            let Some(renamed) = guess.rebuilt(&positions) else { continue };
            let changed = renamed.position.placement().difference(pieces);
            if changed.is_empty() {
                continue;
            }
            let mut other = hypothesis.clone();
            other.cost += (naming.cost() - own_cost).max(assumed::LATER_GUESS);
            other.put_on_board(renamed);
            self.arrive(other, changed);
        }
    }

    /// The moves that the board seems to show, and that a line's names do not allow.
    fn unnamed_moves(&mut self, hypothesis: &Hypothesis<R>, line: &Line<R>) -> Vec<Uci> {
        let (position, side) = (&line.position, line.position.turn());
        let seen = self.cells(hypothesis.view).colors();
        let wrong = seen.misfits(position.placement()) & seen.vague[side as usize];
        let left: Bitboard = position.placement().occupied() & !seen.occupied() & !seen.unknown;
        // A device that tells no colours may have had this one's wrong too.
        let left = if seen.tells_colors() { left & position.placement().color(side) } else { left };
        let is_newly =
            |square: Square| self.model.emission.is_recent(hypothesis.view.written(square));
        let mut moves = Vec::new();
        for to in wrong.filter(is_newly) {
            moves.extend(left.into_iter().map(|from| Uci::new(from, to)));
        }
        moves.retain(|&uci| position.find_move(uci).is_err());
        moves.truncate(limits::MOST_TRIES);
        moves
    }
}

//! The last word on a game: where its play ended, and whether its fixes hold.

use board_core::{Bitboard, Position, Role, Rules};

use super::boundary::is_worth_keeping;
use super::pins::Pins;
use super::search::Search;
use super::signal::Signal;
use crate::variant::with_rules;
use crate::{Fault, FaultKind, Fix, Game, Note, NoteKind, Score, Status};

/// How many more wrong squares pins may cost a quiet log: a wrong move seen on three boards.
const OVERRULED_SQUARES: u32 = 12;

impl<R: Rules> Search<R> {
    /// The games of a log that has ended, or gone on to a new game.
    pub(super) fn conclude(&self) -> Vec<Game> {
        let Some(whole) = self.reading(usize::MAX, f32::INFINITY) else { return Vec::new() };
        let peak = self.before_reset(whole.trail).filter(|peak| is_worth_keeping(peak));
        let peak = peak.or_else(|| self.before_clearing(whole.trail));
        if let Some(reading) = peak.and_then(|peak| self.reading(peak.frame, f32::INFINITY)) {
            let mut games = reading.games();
            // Putting a piece back or away may itself have looked like a move.
            if let Some(last) = games.last_mut().and_then(|game| game.moves.last_mut()) {
                last.doubt(None);
            }
            return games;
        }
        let mut games = whole.games();
        if let (Some((fault, seen)), Some(game)) = (whole.loose_end(), games.last_mut())
            && game.fault.is_none()
        {
            game.break_off(fault, seen);
        }
        games
    }

    /// The games of a log whose last frame shows the kings' signal.
    pub(super) fn conclude_by(&self, signal: Signal) -> Vec<Game> {
        let (Some(best), Some(frame)) = (self.beam.first(), self.frames.last()) else {
            return Vec::new();
        };
        let view = best.trail.view;
        let Some(reading) =
            self.reading(signal.last_frame_of_play(&self.frames, view), f32::INFINITY)
        else {
            return Vec::new();
        };
        let mut games = reading.games();
        let Some(game) = games.last_mut() else { return games };
        let mut note =
            signal_note(signal.score(), frame.board, game).seen(view.correct(&frame.sight));

        // A king's step to its square of the signal was legal, and so may have been the last move.
        let end = &reading.trail.line.position;
        let later = self.frames[reading.trail.frame + 1..]
            .iter()
            .map(|frame| view.correct(&frame.sight).pieces.pieces(end.turn(), Role::King));
        let goal = later
            .take(self.frames.len().saturating_sub(reading.trail.frame + 2))
            .fold(Bitboard::EMPTY, |all, king| all | king)
            & signal.0;
        if let Some(step) = end
            .legal_moves()
            .iter()
            .find(|mv| mv.piece().role == Role::King && goal.contains(mv.to()))
        {
            note.text +=
                &format!("; {} is taken as part of the signal, not as a move", end.san(step));
            note.moves.push(step);
            game.moves.last_mut().into_iter().for_each(|last| last.doubt(None));
        }
        game.notes.push(note);
        game.result = Some(signal.score());
        if game.status == Status::InProgress {
            game.status = Status::Complete;
        }
        games
    }

    fn wrong_squares(&self) -> u32 {
        let reading = self.reading(usize::MAX, f32::INFINITY);
        reading.map_or(0, |reading| reading.trail.iter().map(|node| node.errors.all().len()).sum())
    }

    /// Applies the fixes to the `games` that `conclude` gave, numbered from `first`. If a pin
    /// cannot hold, the games are those of the log alone, with a fault that says why.
    pub(super) fn fixed(
        &self,
        fixes: &[Fix],
        first: u64,
        conclude: impl Fn(&Self) -> Vec<Game>,
    ) -> Vec<Game> {
        let mut games = conclude(self);
        cut(&mut games, fixes, first);
        let game_of = |fix: &Fix| usize::try_from(fix.game.checked_sub(first)?).ok();
        let pins: Vec<_> = fixes
            .iter()
            .filter(|fix| fix.san.is_some())
            .filter_map(|fix| Some((fix, game_of(fix).filter(|&game| game < games.len())?)))
            .collect();
        if pins.is_empty() {
            return games;
        }
        let mut free = Self::new(self.starts, Pins::default());
        free.frames.clone_from(&self.frames);
        free.catch_up();
        let mut unpinned = conclude(&free);
        cut(&mut unpinned, fixes, first);
        // A pin may overrule a few misread boards, but not the rest of the log.
        let is_forced = self.wrong_squares()
            > free.wrong_squares() + OVERRULED_SQUARES + 2 * free.noise.tolerance();
        for (fix, index) in pins {
            let Some(game) = unpinned.get_mut(index) else { continue };
            let is_contradicted =
                is_forced || (games[index].fault.is_some() && game.fault.is_none());
            if objection(&games[index], fix).is_some() || is_contradicted {
                let Some(reason) = objection(game, fix) else { continue };
                let board = game
                    .moves
                    .get(fix.ply as usize - 1)
                    .or(game.moves.last())
                    .map_or(self.frames[0].board, |recorded| recorded.board);
                let place = self
                    .frames
                    .iter()
                    .find(|frame| frame.board == board)
                    .and_then(|frame| frame.place);
                game.fault = Some(Fault {
                    kind: FaultKind::Fix(*fix, reason),
                    board,
                    previous: None,
                    place,
                });
                return unpinned;
            }
        }
        games
    }
}

pub(super) fn signal_note(score: Score, board: u64, game: &Game) -> Note {
    Note::new(NoteKind::Result, board, game.moves.len(), format!("the kings signal {score}"))
}

/// Ends games where a fix says so. What followed, breaks included, was not play.
pub(super) fn cut(games: &mut Vec<Game>, fixes: &[Fix], first: u64) {
    for fix in fixes.iter().filter(|fix| fix.san.is_none() && fix.game >= first) {
        let index = (fix.game - first) as usize;
        let Some(game) =
            games.get_mut(index).filter(|game| fix.ply as usize <= game.moves.len() + 1)
        else {
            continue;
        };
        let signal =
            game.notes.iter().rfind(|note| note.kind == NoteKind::Result).cloned().zip(game.result);
        game.truncate(fix.ply as usize - 1);
        if game.fault.take().is_some() {
            game.notes
                .pop_if(|note| matches!(note.kind, NoteKind::IllegalMove | NoteKind::Unexplained));
        }
        if let Some((note, score)) = signal
            && game.result.is_none()
        {
            game.notes.push(Note { ply: game.moves.len(), ..note });
            game.result = Some(score);
        }
        // The only doubt with no alternative was whether the game went on.
        game.moves
            .last_mut()
            .into_iter()
            .for_each(|last| last.certain |= last.alternatives().is_empty());
        game.status = Status::Complete;
        games.truncate(index + 1);
    }
}

/// Why a game does not have the pinned move.
fn objection(game: &Game, fix: &Fix) -> Option<String> {
    let (san, before) = (fix.san?, fix.ply as usize - 1);
    if before > game.moves.len() {
        return Some(format!("the boards show only {} plies", game.moves.len()));
    }
    let setup = game.plies().take(before).last().map_or(game.start, |ply| ply.after);
    match with_rules!(game.variant, R => Position::<R>::new(setup).ok()?.find_san(san)) {
        Ok(mv) if game.moves.get(before).is_some_and(|recorded| recorded.mv == mv) => None,
        Ok(_) => Some(
            "the move is legal there, but no legal play leads from it to the later boards"
                .to_owned(),
        ),
        Err(reason) => Some(format!("at that ply, with {} to move, {reason}", setup.turn)),
    }
}

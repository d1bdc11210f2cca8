//! From the best hypothesis to games, with their doubts and notes.

use std::collections::HashMap;
use std::sync::Arc;

use board_core::{Bitboard, Move, Role, Rules, State};

use super::doubt::Doubts;
use super::history::{Cost, Line, Step, Trail};
use super::mismatch::Mismatch;
use super::notes;
use super::search::Search;
use super::signal::CENTRE;
use crate::evidence::Sight;
use crate::{Fault, FaultKind, Game, Note, NoteKind, Observation, RecordedMove, Score};

/// The best explanation of the frames up to some point.
pub(super) struct Reading<'a, R: Rules> {
    search: &'a Search<R>,
    pub(super) trail: &'a Arc<Trail<R>>,
    doubts: Doubts,
}

impl<R: Rules> Search<R> {
    /// The reading of the frames up to `last`. It is one that has met the most pins, unless that
    /// costs over `patience`: in a live game a pinned ply may be still to come.
    pub(super) fn reading(&self, last: usize, patience: f32) -> Option<Reading<'_, R>> {
        let unmet = |trail: &Trail<R>| self.pins.unmet(&trail.line, 0);
        let beam = self
            .earlier_beams
            .iter()
            .find(|beam| beam.first().is_some_and(|best| best.trail.frame == last))
            .unwrap_or(&self.beam);
        let best = beam
            .iter()
            .filter(|hypothesis| hypothesis.cost.total <= patience)
            .min_by_key(|hypothesis| unmet(&hypothesis.trail))?;
        let rewind = |trail| Trail::arcs(trail).find(|node| node.frame <= last);
        let trail = rewind(&best.trail).unwrap_or(&best.trail);
        let others = beam.iter().filter(|other| unmet(&other.trail) == unmet(&best.trail));
        let others = others.filter_map(|other| {
            Some((&**rewind(&other.trail)?, Cost::minus(other.cost, best.cost)))
        });
        Some(Reading { search: self, trail, doubts: Doubts::new(trail, others) })
    }
}

impl<R: Rules> Reading<'_, R> {
    fn sight(&self, node: &Trail<R>, frame: usize) -> Sight {
        node.view.correct(&self.search.frames[frame].sight)
    }

    /// One game, and another after each break that has play after it.
    pub(super) fn games(&self) -> Vec<Game> {
        let (frames, starts) = (&self.search.frames, &self.search.starts);
        let mut nodes: Vec<_> = self.trail.iter().collect();
        nodes.reverse();
        let mut lines: Vec<&Line<R>> = self.trail.line.iter().map(|line| &**line).collect();
        lines.reverse();
        let node_at =
            |frame: usize| nodes.partition_point(|node| node.frame < frame).min(nodes.len() - 1);

        let (mut games, mut places, mut began) = (Vec::<Game>::new(), HashMap::new(), None);
        for (index, line) in lines.iter().enumerate() {
            let (node, next) = (node_at(line.frame), lines.get(index + 1));
            match (line.step, games.last_mut()) {
                (Step::Move(mv), Some(game)) => {
                    let is_inferred = next
                        .is_some_and(|next| next.frame == line.frame && next.step != Step::Break);
                    game.moves.push(self.record(mv, line, &nodes[node..], is_inferred, began));
                }
                (_, broken) => {
                    if let (Some(game), Some(parent)) = (broken, &line.parent)
                        && game.fault.is_none()
                    {
                        let seen = self.sight(nodes[node], line.frame);
                        let is_plain = seen.placement().is_some()
                            && (self.search.noise.is_quiet() || nodes[node].frame > line.frame);
                        let next = if is_plain { &seen.pieces } else { line.position.placement() };
                        game.break_off(
                            self.fault(FaultKind::diagnose(&parent.position, next), line.frame),
                            seen,
                        );
                    }
                    // Breaks with no move between them are one stretch.
                    if index == 0 || next.is_some_and(|next| next.step != Step::Break) {
                        let (frame, mut game) = (
                            &frames[nodes[node].frame],
                            Game::new(starts.variant, line.position.setup()),
                        );
                        let view =
                            if index == 0 { nodes[node].view } else { crate::Orientation::WHITE };
                        (game.notes, began) =
                            (starts.notes(&line.position, view, frame.board), frame.time);
                        game.began = began;
                        games.push(game);
                    }
                }
            }
            places.insert(
                line.hash,
                (games.len() - 1, games.last().map_or(0, |game| game.moves.len())),
            );
        }

        for (line, mut note) in notes::along(&nodes, self.search) {
            // A note on moves that were later taken back goes where the game left them.
            if let Some(&(game, ply)) = line.iter().find_map(|line| places.get(&line.hash)) {
                note.ply = ply;
                games[game].notes.push(note);
            }
        }
        for game in &mut games {
            note_gaps(game);
            game.notes.sort_by_key(|note| note.board);
        }
        if let Some(game) = games.last_mut().filter(|game| game.fault.is_none()) {
            game.result = Score::of(&self.trail.line.position);
        }
        games
    }

    /// The record of a move that was made at the first of `nodes`.
    fn record(
        &self,
        mv: Move,
        line: &Line<R>,
        nodes: &[&Trail<R>],
        is_inferred: bool,
        began: Option<f64>,
    ) -> RecordedMove {
        // The search may count a move as made while the piece is still in the air.
        let squares = Bitboard::from(mv.from()) | mv.to();
        let mut standing = nodes.iter().take_while(|node| node.line.hash == line.hash);
        let shown =
            standing.find(|node| (node.errors.all() & squares).is_empty()).unwrap_or(&nodes[0]);
        let (frame, sight) = (&self.search.frames[shown.frame], self.sight(shown, shown.frame));
        let mut recorded = RecordedMove {
            inferred: is_inferred,
            ..RecordedMove::new(mv, frame.board, frame.time, began)
        };
        if !self.search.pins.holds(line) {
            self.doubts.of(line).for_each(|alternative| recorded.doubt(alternative));
            // With this much wrong on the board, the move is only the least bad.
            let wrong = Mismatch::new(&sight, shown.line.position.placement()).strays();
            if self.search.noise.surprise(wrong.len()) > 12.0 || wrong.len() > 16 {
                recorded.doubt(None);
            }
        }
        if sight != Sight::from(*line.position.placement()) {
            recorded.detail().observed = Some(Observation { sight, ..Observation::default() });
        }
        recorded
    }

    fn fault(&self, kind: FaultKind, frame: usize) -> Fault {
        let frames = &self.search.frames;
        let previous = frame
            .checked_sub(1)
            .map(|before| frames[before].board + u64::from(frames[before].repeats));
        Fault { kind, board: frames[frame].board, previous, place: frames[frame].place }
    }

    /// The fault, if the log ends on boards that the reading does not explain and that no later
    /// play could confirm as a break.
    pub(super) fn loose_end(&self) -> Option<(Fault, Sight)> {
        let (noise, last) = (&self.search.noise, self.trail);
        let (position, sight) = (&last.line.position, self.sight(last, last.frame));
        let signalling = CENTRE & (sight.pieces.role(Role::King) | !sight.pieces.occupied());
        let strays = last.errors.strays() & !signalling;
        let run = last.iter().take_while(|node| (node.errors.strays() & strays).any());
        let (first, boards) = run.fold((last.frame, 0), |(_, boards), node| {
            (node.frame, boards + 1 + self.search.frames[node.frame].repeats)
        });
        let is_displaced = last.errors.lone_displacement(&sight, position.placement()).is_some();
        let is_alien = noise.surprise(strays.len()) > 7.0
            && (boards > 1 || last.errors.missed.len() <= 2 * strays.len());
        let is_odd = (noise.is_quiet() && is_displaced && strays.any())
            || is_alien
            || (strays.len() > 16 && boards > 1);
        if !is_odd || position.state() != State::Ongoing || self.search.pins.holds(&last.line) {
            return None;
        }
        let seen = self.sight(last, first);
        let changed = Mismatch::new(&seen, position.placement()).all();
        let unnamed = FaultKind::NoLegalMove { turn: position.turn(), changed, attempt: None };
        Some((
            self.fault(
                seen.placement().map_or(unnamed, |next| FaultKind::diagnose(position, next)),
                first,
            ),
            seen,
        ))
    }
}

/// Adds a note for each run of inferred moves.
fn note_gaps(game: &mut Game) {
    if !game.moves.iter().any(RecordedMove::is_inferred) {
        return;
    }
    let plies: Vec<_> = game.plies().collect();
    let runs = plies
        .chunk_by(|a, b| a.recorded.inferred == b.recorded.inferred)
        .filter(|run| run[0].recorded.inferred);
    let note = |run: &[crate::Ply<'_>]| {
        let sans: Vec<_> = run.iter().map(|ply| ply.san.to_string()).collect();
        let text = format!("no board shows {}, which fills a gap", sans.join(" "));
        let (moves, observed) =
            (run.iter().map(|ply| ply.recorded.mv).collect(), run[0].recorded.observed().cloned());
        Note {
            moves,
            observed,
            ..Note::new(NoteKind::Gap, run[0].recorded.board, run[0].number - 1, text)
        }
    };
    let notes: Vec<_> = runs.map(note).collect();
    game.notes.extend(notes);
}

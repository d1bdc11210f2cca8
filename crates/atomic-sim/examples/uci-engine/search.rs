//! Alpha-beta search with iterative deepening, which follows captures until the position is quiet.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use atomic_sim::board_core::{Color, History, Move, Placement, Role, attacks};
use atomic_sim::{Atomic, AtomicPosition};

/// The score of a game that is won now. A later win is one less for each ply.
const WIN: i32 = 100_000;
const MOST_DEPTH: i32 = 64;
/// The worth, in hundredths of a pawn, of attacking a piece that stands beside the other king.
const THREAT: i32 = 60;
/// The same for each square that a knight, bishop, rook or queen attacks.
const REACH: i32 = 4;

pub(crate) struct Limits {
    pub(crate) depth: u64,
    pub(crate) nodes: u64,
    pub(crate) deadline: Option<Instant>,
    pub(crate) stop: Arc<AtomicBool>,
}

/// A score for the side to move. It displays as UCI wants it.
pub(crate) struct Score(i32);

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match WIN - self.0.abs() {
            plies @ ..1000 => write!(f, "mate {}", self.0.signum() * ((plies + 1) / 2)),
            _ => write!(f, "cp {}", self.0),
        }
    }
}

/// What the search of one depth has found.
pub(crate) struct Report {
    pub(crate) depth: i32,
    pub(crate) score: Score,
    pub(crate) nodes: u64,
    pub(crate) mv: Move,
}

pub(crate) struct Search {
    game: History<Atomic>,
    limits: Limits,
    nodes: u64,
}

/// What some pieces are worth to a side.
fn material(pieces: &Placement, side: Color) -> i32 {
    let worth = |role| match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 180,
        Role::Rook => 300,
        Role::Queen => 600,
        Role::King => 10_000,
    };
    let count = |color, role| pieces.pieces(color, role).len() as i32;
    Role::ALL.into_iter().map(|role| worth(role) * (count(side, role) - count(!side, role))).sum()
}

fn evaluate(position: &AtomicPosition) -> i32 {
    let pieces = position.placement();
    let mut score = material(pieces, position.turn());
    for (square, piece) in pieces.iter().filter(|(_, piece)| piece.role != Role::King) {
        let reach = attacks::of(piece, square, pieces.occupied());
        let Some(king) = pieces.pieces(!piece.color, Role::King).first() else { continue };
        let threats = reach & attacks::king(king) & pieces.color(!piece.color);
        let mobility = if piece.role == Role::Pawn { 0 } else { reach.len() as i32 };
        let activity = REACH * mobility + THREAT * threats.len() as i32;
        score += if piece.color == position.turn() { activity } else { -activity };
    }
    score
}

impl Search {
    pub(crate) fn new(game: History<Atomic>, limits: Limits) -> Self {
        Self { game, limits, nodes: 0 }
    }

    /// The best move of the deepest search that ended in time. There is none if the game is over.
    pub(crate) fn best_move(mut self, mut report: impl FnMut(Report)) -> Option<Move> {
        let mut moves = self.game.current().legal_moves().to_vec();
        let mut best = *moves.first()?;
        for depth in 1..=self.limits.depth.min(MOST_DEPTH as u64) as i32 {
            moves.sort_by_key(|&mv| mv != best);
            let mut leader = (-WIN, best);
            for &mv in &moves {
                let Some(score) = self.try_move(mv, depth, 0, leader.0, WIN) else {
                    return Some(best);
                };
                if score > leader.0 {
                    leader = (score, mv);
                }
            }
            best = leader.1;
            report(Report { depth, score: Score(leader.0), nodes: self.nodes, mv: best });
            if WIN - leader.0.abs() <= depth {
                break;
            }
        }
        Some(best)
    }

    fn is_stopped(&self) -> bool {
        self.nodes > self.limits.nodes
            || self.limits.stop.load(Ordering::Relaxed)
            || self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn try_move(&mut self, mv: Move, depth: i32, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.game.play_unchecked(mv);
        let reply = self.score(depth - 1, ply + 1, -beta, -alpha);
        self.game.pop();
        reply.map(|score| -score)
    }

    /// The score of the latest position, if it lies between `alpha` and `beta`. There is none once the search is stopped.
    fn score(&mut self, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if self.is_stopped() {
            return None;
        }
        let position = *self.game.current();
        if let Some(outcome) = self.game.outcome() {
            return Some(if outcome.winner().is_some() { ply - WIN } else { 0 });
        }
        let is_forcing_only = depth <= 0 && !(depth == 0 && position.is_check());
        if is_forcing_only {
            alpha = alpha.max(evaluate(&position));
        }
        let mut moves = if is_forcing_only { position.captures() } else { position.legal_moves() };
        // What a capture wins is all that its blast destroys, the capturer included.
        let gain = |mv| -material(&position.placement().casualties::<Atomic>(mv), position.turn());
        moves.sort_by_cached_key(|&mv| Reverse(gain(mv)));
        for mv in moves.iter() {
            if alpha >= beta {
                break;
            }
            alpha = alpha.max(self.try_move(mv, depth, ply, alpha, beta)?);
        }
        Some(alpha)
    }
}

//! What in a game needs a person.

use board_core::observation::Observation;
use board_core::{Bitboard, Color, Rank, Role};

use crate::{FaultKind, Game, Gap, GapKind, NoteKind, Score};

/// While a move is being made, so many of the last plies are often in doubt for a moment.
const PASSING_PLIES: usize = 2;

/// The kinds of [`Concern`]. The most urgent is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ConcernKind {
    /// An illegal move stands on the board of a running game.
    IllegalMove,
    /// A player's time has run out in a running game.
    Flag,
    /// The Laws have drawn a game that may still be played on.
    Drawn,
    /// The record stops at a gap.
    Broken,
    /// The first moves are missing.
    LateStart,
    /// A decision cannot hold.
    Refused,
    /// The moves do not allow the result.
    WrongResult,
    /// The game seems to be over, and has no result.
    NoResult,
    /// A move is uncertain.
    Doubt,
}

/// One thing that a person should look at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Concern {
    /// What it is about.
    pub kind: ConcernKind,
    /// How many moves lead up to it.
    pub ply: usize,
    /// The same in words.
    pub text: String,
}

/// What is happening at a game's board. The default is that of a log that has ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    /// More boards may come.
    pub is_live: bool,
    /// The board has changed lately.
    pub is_in_motion: bool,
    /// The clock is stopped.
    pub is_clock_stopped: bool,
    /// The side whose time has run out, if one's has.
    pub flagged: Option<Color>,
}

/// What needs a person in some games. Those of each game are together, the most urgent first.
pub fn concerns(games: &[Game], scene: Scene) -> Vec<Concern> {
    games.iter().flat_map(|game| game.concerns(scene)).collect()
}

impl Concern {
    fn new(kind: ConcernKind, ply: usize, text: String) -> Self {
        Self { kind, ply, text }
    }
}

impl Game {
    /// What in it needs a person, the most urgent first.
    pub fn concerns(&self, scene: Scene) -> Vec<Concern> {
        let is_running = scene.is_live && self.result.is_none();
        let plies = self.moves.len();
        let mut found = Vec::new();
        for gap in &self.gaps {
            let illegal = if is_running { self.illegal_move(gap) } else { None };
            // While the illegal move is the last, it may yet be put right.
            if illegal.is_none() || gap.ply < plies {
                found.push(self.gap_concern(gap));
            }
            found.extend(illegal);
        }
        if is_running {
            found.extend(self.unpromoted_pawn());
        }
        for refusal in &self.refusals {
            found.push(Concern::new(ConcernKind::Refused, plies, refusal.to_string()));
        }
        let passing = if is_running && scene.is_in_motion { PASSING_PLIES } else { 0 };
        if self.moves.iter().any(|recorded| !recorded.is_certain()) {
            for ply in self.plies().take(plies.saturating_sub(passing)) {
                if let Some(question) = ply.question() {
                    let text = format!("doubt at {ply}: {question}");
                    found.push(Concern::new(ConcernKind::Doubt, ply.number, text));
                }
            }
        }
        found.extend(self.concerns_of_end(scene));
        found.sort_by_key(|concern| concern.kind);
        found
    }

    /// The place after so many moves, in words: `after 12... Nf6`.
    pub fn when(&self, plies: usize) -> String {
        let last = plies.checked_sub(1).and_then(|index| self.plies_from(index).next());
        last.map_or("at its start".to_owned(), |ply| format!("after {ply}"))
    }

    /// The concern that one of its gaps is.
    pub fn gap_concern(&self, gap: &Gap) -> Concern {
        let when = self.when(gap.ply);
        let (kind, text) = match gap.kind {
            GapKind::LateStart => (
                ConcernKind::LateStart,
                "the record starts in the middle of a game, and its first moves are missing".into(),
            ),
            GapKind::Contradiction => (
                ConcernKind::Broken,
                format!(
                    "the record broke {when}: later boards do not follow from what was entered"
                ),
            ),
            _ => (ConcernKind::Broken, format!("the record broke {when}")),
        };
        Concern::new(kind, gap.ply, text)
    }

    fn illegal_move(&self, gap: &Gap) -> Option<Concern> {
        let FaultKind::NoLegalMove { attempt: Some((uci, reason)), .. } = &gap.fault.as_ref()?.kind
        else {
            return None;
        };
        let when = self.when(gap.ply);
        let text = format!("illegal move {when}: {} to {}, as {reason}", uci.from, uci.to);
        Some(Concern::new(ConcernKind::IllegalMove, gap.ply, text))
    }

    /// The illegal move that breaks no record: a pawn stands on its last rank, where it counts as a queen.
    fn unpromoted_pawn(&self) -> Option<Concern> {
        let last_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
        let has_pawn =
            |board: &Observation| (board.cells.pieces.role(Role::Pawn) & last_ranks).any();
        let note = self.notes.iter().find(|note| {
            note.kind == NoteKind::IllegalMove && note.observed.as_ref().is_some_and(has_pawn)
        })?;
        let text = format!(
            "illegal move at {}: {}",
            self.plies().nth(note.ply.checked_sub(1)?)?,
            note.text
        );
        Some(Concern::new(ConcernKind::IllegalMove, note.ply, text))
    }

    /// The concerns about its result, which only the play since the last gap can speak to.
    fn concerns_of_end(&self, scene: Scene) -> Vec<Concern> {
        let plies = self.moves.len();
        let last = self.last_part();
        let has_stopped = !scene.is_live || (scene.is_clock_stopped && !scene.is_in_motion);
        let mut found = Vec::new();
        match self.result {
            Some(result) if last.breaks().next().is_none() => {
                if let Some(objection) = objection(&last, result) {
                    let text = format!("the result is {result}, but {objection}");
                    found.push(Concern::new(ConcernKind::WrongResult, plies, text));
                }
            }
            None if plies > 0 && has_stopped => {
                let text = "it seems to have ended with no result".to_owned();
                found.push(Concern::new(ConcernKind::NoResult, plies, text));
            }
            _ => {}
        }
        if scene.is_live
            && !self.is_result_decided
            && let Some((ply, text)) = last.drawn_by_law()
        {
            found.push(Concern::new(ConcernKind::Drawn, plies - last.moves.len() + ply, text));
        }
        if scene.is_live
            && self.result.is_none()
            && let Some(side) = scene.flagged
        {
            let mut text = format!("{side}'s flag has fallen");
            if !last.can_mate(!side) {
                text += &format!(", but {} cannot mate, so it is a draw", !side);
            }
            found.push(Concern::new(ConcernKind::Flag, plies, text));
        }
        found
    }
}

/// What in a game's moves speaks against a result.
fn objection(game: &Game, result: Score) -> Option<String> {
    if let Some(shown) = game.result_on_board() {
        return (shown != result).then(|| format!("the last position makes it {shown}"));
    }
    if result.is_forfeit() {
        return None;
    }
    let winner = result.winner()?;
    let cannot_mate = format!("{winner} cannot mate, which makes a flag or a resignation a draw");
    game.drawn_by_law().map(|(_, text)| text).or((!game.can_mate(winner)).then_some(cannot_mate))
}

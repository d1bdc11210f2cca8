//! A game with all its parts, as a client keeps it.

mod sequel;
mod tracing;

use board_core::Setup;

pub use sequel::Sequel;

use crate::decision;
use game_record::{
    Concern, Correction, Decision, Game, NoteKind, RecordedMove, Refusal, Scene, Score, Status,
    Variant, concerns,
};

/// A game as it was played: a part, and another after each break.
///
/// It needs no boards and no decoder, so one that is stored changes only by [`WholeGame::amended`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WholeGame {
    first: Game,
    rest: Vec<Game>,
    /// Whether its board may still change it.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_open: bool,
    /// The snapshot from which its moves have not settled.
    #[cfg_attr(feature = "serde", serde(skip))]
    unsettled: Option<u64>,
}

impl From<Game> for WholeGame {
    fn from(first: Game) -> Self {
        Self { first, rest: Vec::new(), is_open: false, unsettled: None }
    }
}

/// Whether a snapshot is one of the game with these first and last parts. Moves that were taken back to
/// its start are not.
pub fn has_snapshot(first: &Game, last: &Game, snapshot: u64) -> bool {
    let is_undone = first.notes.iter().any(|note| {
        note.kind == NoteKind::Takeback
            && note.ply == 0
            && (first.first_board + 1..note.board).contains(&snapshot)
    });
    (first.first_board..=last.last_snapshot()).contains(&snapshot) && !is_undone
}

impl WholeGame {
    /// Its parts.
    pub fn new(parts: Vec<Game>, is_open: bool, unsettled: Option<u64>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let first = parts.next()?;
        let mut game = Self { first, rest: parts.collect(), is_open, unsettled };
        game.is_open &= game.last().status != Status::Complete;
        Some(game)
    }

    /// A game that no board recorded, to be entered from a scoresheet.
    pub fn blank(variant: Variant) -> Self {
        Game { number: 1, status: Status::Complete, ..Game::new(variant, Setup::default()) }.into()
    }

    /// Its first part.
    pub fn first(&self) -> &Game {
        &self.first
    }

    /// Its last part, which has its result.
    pub fn last(&self) -> &Game {
        self.rest.last().unwrap_or(&self.first)
    }

    /// Its parts.
    pub fn parts(&self) -> impl Iterator<Item = &Game> {
        [&self.first].into_iter().chain(&self.rest)
    }

    fn to_parts(&self) -> Vec<Game> {
        self.parts().cloned().collect()
    }

    /// The number of its moves in all.
    pub fn plies(&self) -> usize {
        self.parts().map(|part| part.moves.len()).sum()
    }

    /// Whether it starts from a position that was set up, and not from the start of a game.
    pub fn is_from_set_up(&self) -> bool {
        self.first.notes.iter().any(|note| note.kind == NoteKind::SetUp)
    }

    /// Whether more moves may come.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether all its moves have settled.
    pub fn is_settled(&self) -> bool {
        self.unsettled.is_none()
    }

    /// The same as it is once it has been stored and loaded: no board changes it any more.
    #[must_use]
    pub fn closed(mut self) -> Self {
        for part in [&mut self.first].into_iter().chain(&mut self.rest) {
            part.fault = None;
            part.refusals.clear();
            if part.status == Status::InProgress {
                part.status = Status::Complete;
            }
        }
        Self { is_open: false, unsettled: None, ..self }
    }

    /// What may be published: the settled moves before any break.
    pub fn published(&self) -> Game {
        let mut game = self.first.clone();
        if let Some(unsettled) = self.unsettled
            && !game.is_result_decided
        {
            let is_settled =
                |recorded: &RecordedMove| recorded.decided || recorded.board < unsettled;
            game.truncate(game.moves.iter().rposition(is_settled).map_or(0, |index| index + 1));
        }
        game
    }

    /// The same as it may be shown under a delay. It is cut short before whatever came after a snapshot, and
    /// before what only the `recent` decisions tell.
    pub fn published_until(&self, snapshot: u64, recent: &[Decision]) -> Game {
        let mut game = self.published();
        let is_old = |recorded: &&RecordedMove| recorded.board <= snapshot;
        let old = game.moves.iter().take_while(is_old).count();
        // Moves that are entered were played before any that an old board shows.
        let seen = game.moves[..old].iter().rposition(|recorded| !recorded.decided);
        let entered =
            recent.iter().filter_map(|decision| decision.earlier_plies(&game.start)).min();
        let plies =
            entered.map_or(old, |entered| entered.max(seen.map_or(0, |index| index + 1)).min(old));
        game.truncate(plies);
        if self.last_snapshot() > snapshot || recent.iter().any(Decision::ends_game) {
            game.result = None;
            game.status = Status::InProgress;
        }
        game
    }

    /// The snapshot of its first move, or of the kings' signal of a forfeit.
    pub fn began(&self) -> Option<u64> {
        let first_move = self.parts().find_map(|part| part.moves.first());
        let signal = self.first.notes.iter().find(|note| note.kind == NoteKind::Result);
        first_move.map(RecordedMove::board).or(signal.map(|note| note.board))
    }

    /// A snapshot by which to name it, whatever number it has.
    pub fn anchor(&self) -> u64 {
        self.parts().find(|part| !part.moves.is_empty()).unwrap_or(&self.first).anchor()
    }

    /// The snapshot of its start.
    pub fn first_snapshot(&self) -> u64 {
        self.first.first_board
    }

    /// The last snapshot at which something happened in it.
    pub fn last_snapshot(&self) -> u64 {
        self.last().last_snapshot()
    }

    /// Whether a snapshot is one of its own.
    pub fn has(&self, snapshot: u64) -> bool {
        has_snapshot(&self.first, self.last(), snapshot)
    }

    /// What needs a person. Whether it is live is its own to say.
    pub fn concerns(&self, scene: Scene) -> Vec<Concern> {
        concerns(&self.to_parts(), Scene { is_live: self.is_open, ..scene })
    }

    /// Gives it a result that comes from outside, unless it has one or is still running.
    pub fn suggest_result(&mut self, result: Score) {
        if !self.is_open {
            for part in [&mut self.first].into_iter().chain(&mut self.rest) {
                part.result = part.result.or(Some(result));
            }
        }
    }

    /// The same under some decisions, or none if they drop it. Moves that they leave open are filled in
    /// by the fewest plies. Those that cannot hold are among the parts' refusals.
    pub fn amended(&self, decisions: &[Decision]) -> Option<Self> {
        Self::new(decision::apply(&self.to_parts(), decisions, None), self.is_open, self.unsettled)
    }

    /// The decision that a correction of one of its parts comes to, or why it cannot hold.
    pub fn decision(&self, correction: &Correction) -> Result<Decision, Refusal> {
        decision::anchor_one(&self.to_parts(), &[], correction, None, None)
    }
}

//! A game as the desk holds it: with how much of it may be published.

mod handover;
mod tracing;

use std::ops::Deref;

use board_core::Setup;
use move_recorder::{Correction, Decision, Game, RecordedMove, Refusal, Score, Variant};
use serde::{Deserialize, Serialize};

pub(crate) use handover::Crossing;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct WholeGame {
    game: Game,
    /// The snapshot from which its moves have not settled.
    #[serde(skip)]
    unsettled: Option<u64>,
}

impl Deref for WholeGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl From<Game> for WholeGame {
    fn from(game: Game) -> Self {
        Self { game, unsettled: None }
    }
}

impl WholeGame {
    pub(crate) fn new(game: Game, unsettled: Option<u64>) -> Self {
        Self { game, unsettled }
    }

    /// A game that no board recorded, to be entered from a scoresheet.
    pub(crate) fn blank(variant: Variant) -> Self {
        Self::from(Game { number: 1, ..Game::new(variant, Setup::default()) }).closed()
    }

    /// Whether all its moves have settled.
    pub(crate) fn is_settled(&self) -> bool {
        self.unsettled.is_none()
    }

    /// The same as it is once it has been stored and loaded: no board changes it any more.
    pub(crate) fn closed(self) -> Self {
        let mut game = self.game;
        game.gaps.iter_mut().for_each(|gap| gap.fault = None);
        game.refusals.clear();
        game.close();
        game.into()
    }

    /// What may be published: the settled moves before any break.
    pub(crate) fn published(&self) -> Game {
        let mut game = self.parts().remove(0).into_owned();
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
    pub(crate) fn published_until(&self, snapshot: u64, recent: &[Decision]) -> Game {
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
            game.status = move_recorder::Status::InProgress;
        }
        // The position of a late start is as young as its board.
        if game.starts_late() && game.first_board > snapshot {
            game = Game { number: game.number, ..Game::new(game.variant, Setup::default()) };
        }
        game
    }

    /// Gives it a result that comes from outside, unless it has one or is still running.
    pub(crate) fn suggest_result(&mut self, result: Score) {
        if !self.is_open() {
            self.game.result = self.result.or(Some(result));
        }
    }

    /// The same under some decisions, or none if they drop it.
    pub(crate) fn amended(&self, decisions: &[Decision]) -> Option<Self> {
        Some(Self::new(game_decoder::decided(&self.game, decisions, None)?, self.unsettled))
    }

    /// The decision that a correction comes to, or why it cannot hold.
    pub(crate) fn decision(&self, correction: &Correction) -> Result<Decision, Refusal> {
        game_decoder::decision(&self.game, &[], correction, None, None)
    }
}

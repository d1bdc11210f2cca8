//! A seat with its game: the one value that the page, the file, the download and the push show.

use std::sync::Arc;

use move_recorder::{Decision, Game, Score, Verdict};

use super::decoding::Decoding;
use super::device::Device;
use super::recording::{LazyGame, Outline, Recording, State};
use super::seat::{GameRef, Origin, Seat};

/// What a table's game is made from. While this stays the same, so does the game.
#[derive(Clone, Debug)]
pub(crate) struct Makings {
    pub(crate) seat: Arc<Seat>,
    /// The device that recorded it, and the game as that has it.
    pub(crate) recorded: Option<(String, Recording)>,
    /// The state of the game to begin with.
    pub(super) base: Recording,
    /// All decisions about it, oldest first, each with the id of its change.
    pub(crate) decisions: Vec<(u64, Decision)>,
    /// If its seat has been given a result, the last snapshot that was taken before that.
    pub(super) until: Option<u64>,
}

impl Makings {
    /// Those of a recorded game. It is taken as it was kept at its end, unless it has turned out to go on.
    pub(super) fn recorded(
        seat: Arc<Seat>,
        (source, device): (&str, &Device),
        game: &Recording,
        on_device: &[(u64, Decision)],
    ) -> Self {
        let own = on_device.iter().filter(|(_, decision)| game.outline.has(decision.snapshot));
        let mut decisions: Vec<_> = seat.entries.iter().chain(own).cloned().collect();
        decisions.sort_by_key(|(id, _)| *id);
        let until = seat.ended_at().map(|end| device.backlog.reach(end));
        let ended_at = until.or(end_of(&decisions));
        let holds = |state: &&Recording| {
            let Some(kept) = state.kept().filter(|kept| !kept.is_raw) else { return false };
            let is_over = ended_at.is_some_and(|end| end <= kept.after)
                || (kept.outline.result.is_some() && seat.renewed_by <= kept.after);
            (is_over || game.outline.last <= kept.after)
                && kept.under.iter().all(|under| decisions.iter().any(|(id, _)| id == under))
        };
        let base = device.states_of(&game.outline).find(holds).unwrap_or(game).clone();
        Self { seat, recorded: Some((source.to_owned(), game.clone())), base, decisions, until }
    }

    pub(super) fn given(seat: Arc<Seat>, game: LazyGame) -> Self {
        let base = Recording { outline: Outline::of(&game), game, state: State::Given };
        Self { decisions: seat.entries.clone(), until: seat.ended_at(), seat, recorded: None, base }
    }

    /// The decisions that are not in its base.
    pub(super) fn pending(&self) -> impl Iterator<Item = &(u64, Decision)> {
        let under = self.base.kept().map_or(&[][..], |kept| &kept.under);
        self.decisions.iter().filter(|(id, _)| !under.contains(id))
    }

    /// Whether the arbiter has said that the game is over.
    pub(crate) fn is_ended(&self) -> bool {
        self.seat.ended_at().or(end_of(&self.decisions)).is_some()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.recorded.as_ref().is_none_or(|(_, game)| game.is_finished())
    }

    pub(super) fn source(&self) -> Option<&str> {
        self.recorded.as_ref().map(|(source, _)| source.as_str())
    }

    /// Whether two makings of one game give it the same moves.
    pub(crate) fn has_same_moves(&self, other: &Self) -> bool {
        self.decisions == other.decisions && self.base.outline.plies == other.base.outline.plies
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.base.state == other.base.state
            && self.source() == other.source()
            && self.is_finished() == other.is_finished()
            && self.seat == other.seat
            && self.until == other.until
            && self.decisions == other.decisions
    }
}

/// The id of the last of some decisions, if that ends the game.
fn end_of(decisions: &[(u64, Decision)]) -> Option<u64> {
    decisions.last().filter(|(_, last)| last.ends_game()).map(|(id, _)| *id)
}

pub(super) fn plain<'a>(decisions: impl Iterator<Item = &'a (u64, Decision)>) -> Vec<Decision> {
    decisions.map(|(_, decision)| decision.clone()).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) makings: Makings,
    pub(crate) game: LazyGame,
    /// The game's, in which a forfeit is always marked; and the snapshot or the change that gave it.
    pub(crate) result: Option<Score>,
    pub(crate) result_by: u64,
    pub(crate) has_moves: bool,
    /// Whether more moves may come.
    pub(crate) is_open: bool,
    /// The version at which it last changed.
    pub(crate) stamp: u64,
    /// When its game is to be written into the journal, by the desk's clock.
    pub(super) keep_at: Option<f64>,
}

impl Table {
    /// A result is the arbiter's, or else the game's own, or else that of its row once the game has stopped.
    pub(super) fn new(makings: Makings, decoding: &mut Decoding, stamp: u64) -> Self {
        let Makings { seat, base, .. } = &makings;
        let pending = plain(makings.pending());
        let decided = if pending.is_empty() { None } else { decoding.decided(base, &pending) };
        let own = decided.map_or(base.clone(), |game| Recording::new(game, State::Given));
        let is_open = own.outline.is_open && !makings.is_finished() && seat.ended_at().is_none();
        let listed = seat.pairing.listed_result().filter(|_| !is_open || own.outline.plies == 0);
        let (result, result_by) = match (&seat.award, own.outline.result) {
            (Some(award), _) => (award.score_for(&seat.pairing.players()), seat.awarded_by),
            (None, Some(own_result)) => (Some(own_result), own.outline.last),
            (None, None) => (listed, seat.listed_by),
        };
        let verdict =
            seat.award.as_ref().map(|_| Verdict::Result { score: result, until: makings.until });
        let has_moves = own.outline.plies > 0;
        let game = if verdict.is_none()
            && (result, is_open) == (own.outline.result, own.outline.is_open)
        {
            own.game
        } else {
            LazyGame::new(move || concluded(&own.game, verdict, result, is_open))
        };
        Self { makings, game, result, result_by, has_moves, is_open, stamp, keep_at: None }
    }

    pub(crate) fn seat(&self) -> &Seat {
        &self.makings.seat
    }

    /// Its recorded game, if that has a move or a result.
    pub(crate) fn game_ref(&self) -> Option<GameRef> {
        let (source, game) =
            self.makings.recorded.as_ref().filter(|(_, game)| game.outline.is_played())?;
        Some(game.named(source))
    }

    pub(crate) fn holds(&self, game: &GameRef) -> bool {
        let recorded = self.makings.recorded.as_ref();
        recorded
            .is_some_and(|(source, own)| *source == game.source && own.outline.has(game.snapshot))
    }

    /// Whether it has a move or a result.
    pub(crate) fn is_played(&self) -> bool {
        self.has_moves || self.result.is_some()
    }

    /// Whether it has a move, or a result that its row does not give.
    pub(crate) fn has_happened(&self) -> bool {
        self.has_moves || self.game_ref().is_some() || self.seat().is_decided()
    }

    /// Whether a result is owed. None is for a device that had a seat only by being there, and no game.
    pub(crate) fn lacks_result(&self) -> bool {
        self.result.is_none() && (self.has_moves || self.seat().pairing.origin != Origin::Desk)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.is_open && self.result.is_none()
    }

    /// All that its game and its tags depend on, unless that is still the decoder.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        let Makings { seat, base, .. } = &self.makings;
        if base.decoded().is_some() || self.is_open {
            return None;
        }
        let pending: Vec<_> = self.makings.pending().map(|(id, _)| id).collect();
        let of_seat = (&seat.id, &seat.pairing, &seat.former_tags, seat.device.is_some());
        let of_game = (base.kept(), pending, seat.chosen_by, &seat.award, seat.forgoes_opening);
        serde_json::to_string(&(of_seat, of_game)).ok()
    }
}

fn concluded(own: &Game, verdict: Option<Verdict>, result: Option<Score>, is_open: bool) -> Game {
    let decision =
        verdict.map(|verdict| Decision { file: None, source: None, snapshot: 0, verdict });
    let awarded = decision.and_then(|decision| game_corrections::decided(own, &[decision], None));
    let mut game = awarded.unwrap_or_else(|| Game { result: own.result.or(result), ..own.clone() });
    if !is_open {
        game.close();
    }
    game
}

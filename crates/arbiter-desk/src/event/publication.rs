//! A table's game as others get it: with its tags, up to its first open gap, and as far as the delay allows.

use move_recorder::{Decision, Game, RecordedMove, Score, Status, Verdict};

use super::Event;
use super::recording::{State, blank};
use super::seat::{Choice, Seat};
use super::table::Table;

/// How many moves two games begin with alike.
pub(crate) fn shared_plies(a: &Game, b: &Game) -> usize {
    let pairs = a.moves.iter().zip(&b.moves);
    if a.start == b.start { pairs.take_while(|(a, b)| a.mv() == b.mv()).count() } else { 0 }
}

impl Table {
    /// Whether the public is told of it. A seat with no device has no game until it has moves or a result.
    pub(crate) fn is_public(&self) -> bool {
        self.seat().device.is_some() || self.is_played()
    }

    /// Whether lichess must wait for its first moves. A game's start cannot be changed there once it has two plies.
    pub(crate) fn awaits_opening(&self) -> bool {
        self.has_moves && !self.seat().forgoes_opening && self.game.starts_late()
    }

    /// A game of its variant that has at most a result.
    pub(crate) fn without_moves(&self, result: Option<Score>) -> Game {
        Game { result, ..blank(self.game.variant) }
    }

    /// What may be published: the settled moves before any break.
    pub(crate) fn settled(&self) -> Game {
        if self.game.moves.is_empty() && !self.game.gaps.is_empty() {
            return self.without_moves(self.game.result);
        }
        let mut game = self.game.parts().remove(0).into_owned();
        let unsettled = self.makings.base.decoded().and_then(|decoded| decoded.unsettled);
        if let Some(unsettled) = unsettled.filter(|_| !game.is_result_decided) {
            let is_settled =
                |recorded: &RecordedMove| recorded.decided || recorded.board < unsettled;
            game.truncate(game.moves.iter().rposition(is_settled).map_or(0, |index| index + 1));
        }
        game
    }

    /// The snapshot or the change from which it has a start at all.
    fn start_by(&self) -> u64 {
        match (&self.seat().choice, &self.makings.base.state) {
            (Choice::Given(_), State::Given) => self.seat().chosen_by,
            _ => self.game.first_board,
        }
    }

    /// The last snapshot or change that went into it.
    pub(crate) fn latest_news(&self) -> u64 {
        let decided = self.makings.decisions.last().map_or(0, |(id, _)| *id);
        self.game.last_snapshot().max(decided).max(self.result_by).max(self.start_by())
    }

    /// Its settled game, cut short before whatever came after a horizon.
    fn until(&self, horizon: u64) -> Game {
        let mut game = self.settled();
        if self.start_by() > horizon {
            return blank(game.variant);
        }
        let old = game.moves.iter().take_while(|recorded| recorded.board <= horizon).count();
        // A typed move that no board shows was played before any that an old board does. After those, it is as young
        // as its entry.
        let seen = game.moves[..old]
            .iter()
            .rposition(|recorded| !recorded.inferred && !recorded.decided)
            .map_or(0, |index| index + 1);
        let recent: Vec<_> =
            self.makings.decisions.iter().filter(|(id, _)| *id > horizon).collect();
        let is_entered_before = |recorded: &&RecordedMove| {
            let uci = recorded.mv().uci(game.variant.castling());
            let enters = |decision: &Decision| matches!(&decision.verdict, Verdict::Play(play) if play.moves.contains(&uci));
            !recent.iter().any(|(_, decision)| enters(decision))
        };
        let plies = seen + game.moves[seen..old].iter().take_while(is_entered_before).count();
        let is_all = plies == game.moves.len() && self.game.last_snapshot() <= horizon;
        game.truncate(plies);
        if !is_all
            || self.result_by > horizon
            || recent.iter().any(|(_, decision)| decision.ends_game())
        {
            game.result = None;
        }
        if !is_all {
            game.status = Status::InProgress;
        }
        game
    }

    /// Its game as a delay lets the public have it. What the public has `seen` of it stays.
    pub(crate) fn delayed(&self, horizon: u64, seen: Option<&Game>) -> Game {
        let delayed = self.until(horizon);
        let mut known = self.settled();
        let Some(seen) = seen.filter(|seen| seen.start == known.start) else { return delayed };
        known.truncate(shared_plies(&known, seen));
        if known.result != seen.result {
            known.result = None;
        }
        if seen.status != Status::Broken {
            known.status = Status::InProgress;
        }
        let extent = |game: &Game| (game.moves.len(), game.result.is_some());
        if extent(&known) > extent(&delayed) { known } else { delayed }
    }
}

impl Event {
    /// Gives a game the public tags of a seat.
    pub(crate) fn label(&self, mut game: Game, seat: &Seat) -> Game {
        let pairing = &seat.pairing;
        let date = self.layout().round(seat.id.round).map(|round| round.date.clone());
        let own = [
            ("Board", pairing.number.to_string()),
            ("Round", seat.id.round.to_string()),
            ("Date", date.unwrap_or_default()),
            ("GameId", seat.id.name.clone()),
            ("Section", pairing.section.clone()),
        ];
        let own = own
            .into_iter()
            .filter(|(name, value)| !value.is_empty() && pairing.tag(name).is_none());
        game.source = None;
        game.tags = own.map(|(name, value)| (name.to_owned(), value)).collect();
        game.tags
            .extend(pairing.tags.iter().filter(|(name, _)| self.public_tags.has(name)).cloned());
        game
    }
}

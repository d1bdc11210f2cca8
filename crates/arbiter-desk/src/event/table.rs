//! Each seat's game: the one value that the page, the file, the download and the push show.

use move_recorder::Decision;

use super::Event;
use super::rulings::Sheet;
use crate::journal::{Entry, Kept};
use crate::pairings::Seat;
use crate::whole::WholeGame;

/// For so many seconds a result from the board may still change, as when the kings pass through one
/// signal on their way to another, or the clock is pressed after the mate.
const GRACE: f64 = 20.0;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) seat: Seat,
    pub(crate) game: WholeGame,
    /// The device that recorded it, if one did.
    pub(crate) device: Option<String>,
    /// It is as the journal keeps it, so that its boards are not asked.
    pub(crate) is_kept: bool,
    /// It is kept, and no later board can change that.
    pub(super) is_final: bool,
    /// Its result is the one that its row gives, as it has no other.
    pub(crate) is_result_listed: bool,
    /// The decisions that went into it, and the ids of those whose game is not this one.
    pub(crate) decisions: Vec<Decision>,
    pub(crate) astray: Vec<u32>,
    /// The version at which it last changed.
    pub(crate) stamp: u64,
}

/// A seat's game, and what it was made from.
struct Made {
    game: WholeGame,
    device: Option<String>,
    decisions: Vec<(u32, Decision)>,
    astray: Vec<u32>,
    /// The ids that went into the kept game that it was made from, if it was.
    under: Option<Vec<u32>>,
}

fn plain(decisions: &[(u32, Decision)]) -> Vec<Decision> {
    decisions.iter().map(|(_, decision)| decision.clone()).collect()
}

impl Event {
    /// The game that has a snapshot, and the key of its device.
    pub(crate) fn game_at(&self, snapshot: u64) -> Option<(&str, &WholeGame)> {
        let (key, device) = self.devices.iter().find(|(_, device)| device.has_sent(snapshot))?;
        Some((key, device.game_at(snapshot)?))
    }

    /// Whether a seat in another round has chosen a game.
    fn is_taken_from(&self, round: Option<u32>, game: &WholeGame) -> bool {
        let mut choices = self.rulings.choices();
        choices.any(|(seat, snapshot)| game.has(snapshot) && self.round_of_seat(seat) != round)
    }

    /// The game that a device gives a round if nobody chooses: the first that began during it. Before the
    /// first round it is the latest.
    pub(crate) fn own_game(
        &self,
        round: Option<u32>,
        key: &str,
        discarded: &[u64],
    ) -> Option<&WholeGame> {
        let mut games = self.devices.get(key)?.games().iter().filter(|game| {
            let is_discarded =
                discarded.iter().any(|&snapshot| game.has(snapshot)) || self.is_dropped(game);
            self.round_of(game) == round && !is_discarded && !self.is_taken_from(round, game)
        });
        if round.is_some() { games.next() } else { games.next_back() }
    }

    /// Whether a game that no seat had was found to be none.
    pub(crate) fn is_dropped(&self, game: &WholeGame) -> bool {
        let decisions = plain(&self.decisions_aside(game));
        !decisions.is_empty() && game.amended(&decisions).is_none()
    }

    fn decisions_aside(&self, game: &WholeGame) -> Vec<(u32, Decision)> {
        let own = self.rulings.aside().filter(|(_, decision)| game.has(decision.snapshot));
        own.map(|(id, decision)| (id, decision.clone())).collect()
    }

    /// A game that no seat has, under the decisions about it; and those.
    pub(crate) fn aside_game(&mut self, snapshot: u64) -> Option<(WholeGame, Vec<Decision>)> {
        let (key, game) = self.game_at(snapshot)?;
        let (key, decisions) = (key.to_owned(), plain(&self.decisions_aside(game)));
        Some((self.devices.get_mut(&key)?.decided(snapshot, &decisions)?, decisions))
    }

    /// The game on the boards that is a seat's. A decision stays with the game that it was made for.
    pub(super) fn recorded(
        &self,
        round: Option<u32>,
        seat: &Seat,
        sheet: &Sheet,
    ) -> Option<(&str, &WholeGame)> {
        let named = sheet.decisions.iter().map(|(_, decision)| decision.snapshot);
        for snapshot in sheet.chosen.into_iter().chain(named) {
            let found = self.game_at(snapshot);
            if snapshot == 0 || found.is_some() {
                return found;
            }
        }
        let on = |key: &String| {
            let (key, _) = self.devices.get_key_value(key)?;
            Some((key.as_str(), self.own_game(round, key, &sheet.discarded)?))
        };
        // Until its position is found on a new source, the game stays as the old one had it.
        let is_free = |key: &&String| self.seats(round).iter().all(|other| other.source != **key);
        let own = on(&seat.source);
        match own {
            Some((_, game)) if !game.starts_late() => own,
            _ => seat.former.iter().rev().filter(is_free).find_map(on).or(own),
        }
    }

    fn make_from_boards(&mut self, round: Option<u32>, seat: &Seat, sheet: &Sheet) -> Made {
        let blank = WholeGame::blank(self.options.variant);
        let found = self.recorded(round, seat, sheet);
        let is_own = |(_, decision): &(u32, Decision)| match found {
            Some((_, game)) => game.has(decision.snapshot),
            None => decision.snapshot == 0,
        };
        let (own, astray): (Vec<_>, Vec<_>) = sheet.decisions.iter().cloned().partition(is_own);
        let mut astray: Vec<_> = astray.into_iter().map(|(id, _)| id).collect();
        if sheet.chosen.is_some_and(|snapshot| {
            snapshot > 0 && !found.is_some_and(|(_, game)| game.has(snapshot))
        }) {
            astray.extend(sheet.chosen_by);
        }
        let Some((key, game)) = found else {
            let game = blank.amended(&plain(&own)).unwrap_or(blank);
            return Made { game, device: None, decisions: own, astray, under: None };
        };
        let (key, anchor) = (key.to_owned(), game.anchor());
        let decisions = [self.decisions_aside(game), own].concat();
        let game = self
            .devices
            .get_mut(&key)
            .and_then(|device| device.decided(anchor, &plain(&decisions)));
        Made { game: game.unwrap_or(blank), device: Some(key), decisions, astray, under: None }
    }

    fn make_from_kept(&self, kept: &Kept, sheet: &Sheet) -> Made {
        let later = sheet.decisions.iter().filter(|(id, _)| !kept.under.contains(id));
        let is_own = |(_, decision): &(u32, Decision)| {
            kept.game.began().is_none()
                || kept.game.has(decision.snapshot)
                || decision.snapshot == 0
        };
        let (decisions, astray): (Vec<_>, Vec<_>) = later.cloned().partition(is_own);
        let amended =
            (!decisions.is_empty()).then(|| kept.game.amended(&plain(&decisions))).flatten();
        Made {
            game: amended.unwrap_or_else(|| kept.game.clone()),
            device: Some(kept.serialnr.clone()).filter(|key| !key.is_empty()),
            decisions,
            astray: astray.into_iter().map(|(id, _)| id).collect(),
            under: Some(kept.under.clone()),
        }
    }

    /// Whether the boards may still change a game that has been kept.
    fn is_provisional(&self, round: Option<u32>, kept: &Kept, sheet: &Sheet, now: f64) -> bool {
        if sheet.ends_game() {
            return false;
        }
        if self.is_taken_from(round, &kept.game) {
            return true;
        }
        if kept.game.result.is_some() {
            return self.results_since.get(&kept.seat).is_some_and(|since| now - since < GRACE);
        }
        // It was kept as its round passed, and has gone on since.
        self.game_at(kept.game.anchor()).is_some_and(|(_, game)| game.last_snapshot() > kept.after)
    }

    /// A seat's table as it is now, and what the journal is to be told about it.
    pub(super) fn make_table(
        &mut self,
        round: Option<u32>,
        seat: &Seat,
        now: f64,
    ) -> (Table, Option<Entry>) {
        let sheet = self.rulings.sheet(&seat.id);
        let kept = self.rulings.kept(&seat.id, &sheet).cloned();
        let made = match &kept {
            Some(kept) if !self.is_provisional(round, kept, &sheet, now) => {
                self.make_from_kept(kept, &sheet)
            }
            _ => self.make_from_boards(round, seat, &sheet),
        };
        let entry = round.and_then(|round| self.keeping(round, seat, &sheet, &made, kept.as_ref()));
        if entry.is_some() && made.under.is_none() && made.game.result.is_some() {
            self.results_since.entry(seat.id.clone()).or_insert(now);
        }
        let Made { mut game, device, decisions, astray, under } = made;
        let own_result = game.result;
        if let Some(result) = seat.listed_result() {
            game.suggest_result(result);
        }
        let is_result_listed = game.result != own_result;
        let decisions = plain(&decisions);
        let is_left_behind =
            || self.game_at(game.anchor()).is_some_and(|(_, played)| !played.is_open());
        let table = Table {
            is_final: under.is_some() && (game.result.is_some() || is_left_behind()),
            seat: seat.clone(),
            game,
            device,
            is_kept: under.is_some(),
            is_result_listed,
            decisions,
            astray,
            stamp: 0,
        };
        (table, entry)
    }

    /// The entry that keeps a game, if it has a result or its round has passed, and it is not kept so already.
    fn keeping(
        &self,
        round: u32,
        seat: &Seat,
        sheet: &Sheet,
        made: &Made,
        kept: Option<&Kept>,
    ) -> Option<Entry> {
        let game = &made.game;
        let index = self.rounds.iter().position(|started| started.number == round)?;
        let is_ended = made.decisions.iter().any(|(_, decision)| decision.ends_game());
        let has_result = game.result.is_some() && (game.is_settled() || is_ended);
        let next_round = if game.began().is_some() { self.rounds.get(index + 1) } else { None };
        // A game that goes on into the next round is not written again at every move.
        let has_passed =
            next_round.is_some() && (kept.is_none() || !game.is_open() || self.is_closing);
        if made.under.is_none() && !has_result && !has_passed && !is_ended {
            let is_void = kept.is_some_and(|kept| {
                kept.game.result.is_some() || game.began() != kept.game.began()
            });
            return (is_void && game.result.is_none())
                .then(|| Entry::Reopened { seat: seat.id.clone() });
        }

        let refused: Vec<_> = game.refusals.iter().map(|refusal| &refusal.subject).collect();
        let holding =
            made.decisions.iter().filter(|(_, decision)| !refused.contains(&&decision.to_string()));
        let mut under = made.under.clone().unwrap_or_else(|| {
            let passed_by = if has_result || is_ended { None } else { next_round };
            [&self.rounds[index]].into_iter().chain(passed_by).map(|round| round.id).collect()
        });
        under.extend(holding.map(|(id, _)| *id));
        let game = game.clone().closed();
        if kept
            .is_some_and(|kept| kept.under == under && (made.under.is_some() || kept.game == game))
        {
            return None;
        }
        Some(Entry::Game(Box::new(Kept {
            round,
            seat: seat.id.clone(),
            serialnr: made.device.clone().unwrap_or_default(),
            after: self.snapshots,
            chosen_by: sheet.chosen_by,
            under,
            game,
        })))
    }
}

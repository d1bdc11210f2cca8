//! What the arbiter asks for: each becomes a ruling once it is known to hold, and is then stored.

use anyhow::{Context, anyhow, bail, ensure};
use move_recorder::{Correction, Decision, Verdict};
use serde::Deserialize;

use super::Desk;
use crate::event::Table;
use crate::journal::{Entry, Kind, Round, Ruling};
use crate::whole::WholeGame;

/// What the arbiter is looking at: a source in a round, and a snapshot of one of its games.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Place {
    pub(crate) round: Option<u32>,
    pub(crate) source: String,
    pub(crate) game: u64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Taking {
    /// The seat's result goes with its players to the other game.
    pub(crate) keeps_result: bool,
    /// The arbiter has been told that another round has the game.
    pub(crate) is_warned: bool,
}

impl Desk {
    pub(crate) fn start_round(&mut self, number: u32) -> anyhow::Result<()> {
        ensure!(number > 0, "rounds are numbered from 1");
        ensure!(!self.event.has_started(number), "round {number} has started already");
        let date = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        self.commit(Entry::Round(Round {
            id: self.next_id(),
            number,
            date,
            after: self.event.snapshots,
        }))
    }

    pub(super) fn next_id(&self) -> u32 {
        self.event.rulings.last_id.saturating_add(1)
    }

    pub(super) fn ruling(
        &self,
        table: Option<&Table>,
        source: &str,
        words: String,
        kind: Kind,
    ) -> Ruling {
        Ruling {
            id: self.next_id(),
            words,
            seat: table.map(|table| table.seat.id.clone()),
            players: table.map(|table| table.seat.players()).unwrap_or_default(),
            serialnr: source.to_owned(),
            after: self.event.snapshots,
            kind,
        }
    }

    fn table(&self, place: &Place) -> anyhow::Result<Table> {
        ensure!(place.round.is_some(), "start the round first");
        self.event
            .table(place.round, &place.source)
            .cloned()
            .context("that board is not paired in this round")
    }

    /// The table that has the game that the arbiter is looking at, in whichever round.
    fn table_with(&self, place: &Place) -> anyhow::Result<Option<Table>> {
        let is_shown = |table: &Table| match table.game.began() {
            Some(_) if table.device.is_some() => table.game.has(place.game),
            _ => place.game == table.game.anchor(),
        };
        match self.table(place) {
            Ok(table) if is_shown(&table) => Ok(Some(table)),
            Ok(_) if place.game == 0 => bail!("the board has a game by now; look at it first"),
            Err(error) if place.game == 0 => Err(error),
            _ => Ok(self.event.holder(place.game).map(|(_, table)| table.clone())),
        }
    }

    /// Takes a correction as it was typed, or says why it cannot hold.
    pub(crate) fn correct(
        &mut self,
        place: &Place,
        fix: &str,
        words: String,
    ) -> anyhow::Result<()> {
        let correction: Correction = fix.parse()?;
        let table = self.table_with(place)?;
        let (game, others, device) = match &table {
            Some(table) => (table.game.clone(), table.decisions.clone(), table.device.clone()),
            None => {
                let (game, others) =
                    self.event.aside_game(place.game).context("that game is no longer there")?;
                (game, others, self.event.game_at(place.game).map(|(key, _)| key.to_owned()))
            }
        };
        ensure!(game.number == correction.game(), "the game has changed; look at it again");
        let is_decoded = table.as_ref().is_none_or(|table| !table.is_kept);
        let decision = match device.as_ref().and_then(|key| self.event.devices.get_mut(key)) {
            Some(device) if is_decoded => device.decision(&correction, &others),
            _ => game.decision(&correction),
        };
        let mut decision = decision.map_err(|refusal| anyhow!(refusal.reason))?;
        decision.source.clone_from(&device);
        // Another result does not bring back what was played after the first.
        if let (Verdict::Result { until, .. }, Some(table)) = (&mut decision.verdict, &table) {
            *until = self.event.rulings.sheet(&table.seat.id).ended_at().or(*until);
        }
        if changes_nothing(&game, &decision) {
            return Ok(());
        }
        let kind = match decision.verdict {
            Verdict::Discard if table.is_some() => Kind::Discard { snapshot: game.anchor() },
            _ => Kind::Decide(decision),
        };
        let source = device.as_deref().unwrap_or(&place.source);
        self.commit(Entry::Ruling(self.ruling(table.as_ref(), source, words, kind)))
    }

    /// Makes a game the one of a seat.
    pub(crate) fn take_game(
        &mut self,
        place: &Place,
        taking: Taking,
        words: String,
    ) -> anyhow::Result<()> {
        let table = self.table(place)?;
        let blank = WholeGame::blank(self.event.options.variant);
        let found = self.event.game_at(place.game).map(|(_, game)| game);
        let game = found
            .or((place.game == 0).then_some(&blank))
            .context("that game is no longer there")?;
        if table.game.has(place.game)
            && (!table.is_kept || table.game.moves.len() == game.moves.len())
        {
            return Ok(());
        }
        if let Some((round, other)) =
            self.event.holder(place.game).filter(|(round, _)| Some(*round) != place.round)
        {
            ensure!(
                self.event.rulings.sheet(&other.seat.id).is_empty(),
                "it is round {round}'s game; first undo what was decided about it there"
            );
            ensure!(taking.is_warned, "it is round {round}'s game");
        }
        let mut result = None;
        if taking.keeps_result
            && let Some(score) = table.game.result
        {
            let correction: Correction = format!("{}:result={score}", game.number).parse()?;
            result = Some(game.decision(&correction)?);
        }
        let kind = Kind::Take { snapshot: game.anchor(), result };
        self.commit(Entry::Ruling(self.ruling(Some(&table), &place.source, words, kind)))
    }

    /// Says that a seat's game is the right one, whatever else has been played or paired.
    pub(crate) fn keep_game(&mut self, place: &Place, words: String) -> anyhow::Result<()> {
        let table = self.table(place)?;
        let ruling = self.ruling(Some(&table), &place.source, words, Kind::Keep);
        let last = self.event.rulings.of_seat(&table.seat.id).next_back();
        if last.is_some_and(|last| {
            last.kind == Kind::Keep
                && last.after == ruling.after
                && last.serialnr == ruling.serialnr
                && last.players == ruling.players
        }) {
            return Ok(());
        }
        self.commit(Entry::Ruling(ruling))
    }

    /// Takes back a ruling, or the start of the latest round.
    pub(crate) fn undo(&mut self, id: u32) -> anyhow::Result<()> {
        let event = &self.event;
        if let Some(round) =
            event.rounds.iter().find(|round| round.id == id).map(|round| round.number)
        {
            ensure!(event.latest_round() == Some(round), "a later round has started");
            let ruled = event
                .seats(Some(round))
                .iter()
                .find(|seat| event.rulings.of_seat(&seat.id).next().is_some());
            if let Some(seat) = ruled {
                bail!("first undo what was decided in this round on {}", seat.name());
            }
        } else {
            ensure!(
                event.rulings.standing.iter().any(|ruling| ruling.id == id),
                "it is undone already"
            );
        }
        self.commit(Entry::Undo { id })
    }
}

/// Whether a game is as a decision says already, as after a double click.
fn changes_nothing(game: &WholeGame, decision: &Decision) -> bool {
    let amended = game.amended(std::slice::from_ref(decision));
    let holds = |amended: &WholeGame| {
        amended.refusals.iter().all(|refusal| refusal.subject != decision.to_string())
    };
    amended.filter(holds).is_some_and(|amended| {
        amended.is_open() == game.is_open() && amended.closed() == game.clone().closed()
    })
}

//! The decisions of a journal of version 1. They name games by the numbers of a decoder that is gone, so
//! the files say what they came to.

use move_recorder::{Correction, Decision, Verdict};

use super::Desk;
use super::files::Files;
use crate::event::Table;
use crate::journal::version_1::{Choice, Former};
use crate::journal::{Entry, Kind, Ruling};
use crate::whole::WholeGame;

impl Former {
    fn correction(&self) -> Option<Correction> {
        match &self.choice {
            Choice::Fix(fix) | Choice::Scoresheet { fix, .. } => fix.parse().ok(),
            Choice::Swap { .. } => None,
        }
    }
}

impl Desk {
    pub(super) fn migrate(&mut self, files: &Files, mut decisions: Vec<Former>) {
        for round in self.event.rounds.iter().map(|round| round.number).collect::<Vec<_>>() {
            for table in self.event.tables(Some(round)).to_vec() {
                let is_own = |former: &mut Former| {
                    former.source == table.seat.source && former.round == Some(round)
                };
                let own: Vec<_> = decisions.extract_if(.., is_own).collect();
                match files.game(round, &table.seat) {
                    Some(game) => {
                        let (game, is_found) = self.trace(round, &table.seat, game);
                        self.migrate_published(round, &table, game, is_found, &own);
                    }
                    None => own.iter().for_each(|former| self.migrate_unpublished(round, former)),
                }
            }
        }
        for former in decisions {
            self.enter_former(None, &former, Kind::Unplaced);
        }
        self.event.update(self.now());
    }

    fn enter_former(&mut self, table: Option<&Table>, former: &Former, kind: Kind) -> u32 {
        let ruling = self.ruling(table, &former.source, former.words.clone(), kind);
        let id = ruling.id;
        self.enter(Entry::Ruling(Ruling { after: former.after, ..ruling }));
        id
    }

    /// Keeps a game as it was published, with those decisions that it bears out.
    fn migrate_published(
        &mut self,
        round: u32,
        table: &Table,
        game: WholeGame,
        is_found: bool,
        decisions: &[Former],
    ) {
        let mut chosen_by = None;
        let snapshot = if is_found { game.anchor() } else { 0 };
        if let Some(swap) =
            decisions.iter().rfind(|former| matches!(former.choice, Choice::Swap { .. }))
        {
            chosen_by =
                Some(self.enter_former(Some(table), swap, Kind::Take { snapshot, result: None }));
        }
        let anchored =
            |former: &Former| game.decision(&former.correction()?.of_game(game.number)).ok();
        let is_result = |decision: &Decision| matches!(decision.verdict, Verdict::Result { .. });
        let last_result = decisions.iter().filter_map(anchored).rfind(is_result);
        let is_borne_out = |decision: &Decision| {
            // A result that was set again stands behind the later one.
            let telling = if is_result(decision) { last_result.as_ref() } else { Some(decision) };
            let amended = telling.and_then(|telling| game.amended(std::slice::from_ref(telling)));
            amended.is_some_and(|amended| outline(&amended) == outline(&game))
        };
        let mut under = Vec::new();
        let mut is_over = game.result.is_some();
        for former in
            decisions.iter().filter(|former| !matches!(former.choice, Choice::Swap { .. }))
        {
            let decision = anchored(former).filter(is_borne_out);
            is_over |= decision.as_ref().is_some_and(Decision::ends_game);
            under.push(self.enter_former(
                Some(table),
                former,
                decision.map_or(Kind::Unplaced, Kind::Decide),
            ));
        }
        if is_over || (self.event.latest_round() != Some(round) && !game.moves.is_empty()) {
            self.keep_as_published(round, table, game, is_found, chosen_by, under);
        }
    }

    /// With no file, today's decoder is all that there is to go by.
    fn migrate_unpublished(&mut self, round: u32, former: &Former) {
        self.event.update(self.now());
        let Some(table) = self.event.table(Some(round), &former.source).cloned() else { return };
        let kind =
            match (&former.choice, former.correction(), self.event.devices.get_mut(&former.source))
            {
                (Choice::Swap { number, .. }, _, Some(device)) => {
                    let game = device.games().iter().find(|game| game.number == *number);
                    game.map(|game| Kind::Take { snapshot: game.anchor(), result: None })
                }
                (Choice::Fix(_), Some(correction), Some(device))
                    if table.game.number == correction.game() =>
                {
                    device.decision(&correction, &table.decisions).ok().map(Kind::Decide)
                }
                (Choice::Scoresheet { .. }, Some(correction), _) if table.device.is_none() => {
                    table.game.decision(&correction).ok().map(Kind::Decide)
                }
                _ => None,
            };
        self.enter_former(Some(&table), former, kind.unwrap_or(Kind::Unplaced));
        let text = format!(
            "round-{round}/games.pgn is missing, so its games were recorded again; check them"
        );
        self.problems.set(&format!("migration {round}"), Some(text));
    }
}

/// A game's moves and result.
fn outline(game: &WholeGame) -> impl PartialEq {
    let moves: Vec<_> = game.moves.iter().map(|recorded| recorded.mv()).collect();
    (moves, game.result)
}

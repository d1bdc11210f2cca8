//! What the arbiter has decided, and the games that are kept.

use std::collections::HashMap;

use move_recorder::{Decision, Verdict};

use crate::journal::{Kept, Kind, Ruling};

#[derive(Debug, Default)]
pub(crate) struct Rulings {
    /// Those that have not been undone, oldest first.
    pub(crate) standing: Vec<Ruling>,
    /// By seat, each state in which its game has been kept, oldest first.
    kept: HashMap<String, Vec<Kept>>,
    /// The highest id of a ruling or a round.
    pub(crate) last_id: u32,
}

/// What stands about one seat's present game.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// The id of the last ruling that changed which game it has. Decisions from before then rest.
    pub(super) chosen_by: Option<u32>,
    /// A snapshot of the game that was chosen, and of those that were turned down.
    pub(super) chosen: Option<u64>,
    pub(super) discarded: Vec<u64>,
    /// The decisions, each with the id of its ruling.
    pub(super) decisions: Vec<(u32, Decision)>,
}

impl Sheet {
    /// The snapshot at which the first result that stands was set, if the game was running then.
    pub(crate) fn ended_at(&self) -> Option<u64> {
        self.decisions.iter().find_map(|(_, decision)| match decision.verdict {
            Verdict::Result { until, .. } => until,
            _ => None,
        })
    }

    /// Whether the arbiter has said that the game is over.
    pub(crate) fn ends_game(&self) -> bool {
        self.decisions.iter().any(|(_, decision)| decision.ends_game())
    }

    /// Whether nothing has been decided about the seat's present game.
    pub(crate) fn is_empty(&self) -> bool {
        self.chosen.is_none() && self.decisions.is_empty()
    }
}

impl Rulings {
    pub(super) fn add(&mut self, ruling: Ruling) {
        self.last_id = self.last_id.max(ruling.id);
        self.standing.push(ruling);
    }

    pub(super) fn undo(&mut self, id: u32) {
        self.last_id = self.last_id.max(id);
        self.standing.retain(|ruling| ruling.id != id);
        for states in self.kept.values_mut() {
            states.retain(|kept| !kept.under.contains(&id) && kept.chosen_by != Some(id));
        }
    }

    pub(super) fn keep(&mut self, kept: Kept) {
        self.last_id =
            kept.under.iter().chain(&kept.chosen_by).copied().fold(self.last_id, u32::max);
        let states = self.kept.entry(kept.seat.clone()).or_default();
        states.retain(|old| old.under != kept.under || old.chosen_by != kept.chosen_by);
        states.push(kept);
    }

    pub(super) fn reopen(&mut self, seat: &str) {
        let chosen_by = self.sheet(seat).chosen_by;
        if let Some(states) = self.kept.get_mut(seat) {
            states.retain(|kept| kept.chosen_by != chosen_by);
        }
    }

    /// The latest state in which a seat's present game was kept.
    pub(super) fn kept(&self, seat: &str, sheet: &Sheet) -> Option<&Kept> {
        self.kept.get(seat)?.iter().rfind(|kept| kept.chosen_by == sheet.chosen_by)
    }

    /// The rounds of which some game is kept.
    pub(crate) fn kept_rounds(&self) -> impl Iterator<Item = u32> {
        self.kept.values().flatten().map(|kept| kept.round)
    }

    pub(crate) fn of_seat<'a>(
        &'a self,
        seat: &'a str,
    ) -> impl DoubleEndedIterator<Item = &'a Ruling> {
        self.standing.iter().filter(move |ruling| ruling.seat.as_deref() == Some(seat))
    }

    pub(crate) fn sheet(&self, seat: &str) -> Sheet {
        let mut sheet = Sheet::default();
        for ruling in self.of_seat(seat) {
            let (chosen, result) = match &ruling.kind {
                Kind::Decide(decision) => {
                    sheet.decisions.push((ruling.id, decision.clone()));
                    continue;
                }
                Kind::Keep | Kind::Unplaced => continue,
                Kind::Take { snapshot, result } => (Some(*snapshot), result.clone()),
                Kind::Restore { snapshot } => (Some(*snapshot), None),
                Kind::Discard { snapshot } => {
                    sheet.discarded.push(*snapshot);
                    (None, None)
                }
            };
            sheet.chosen_by = Some(ruling.id);
            sheet.chosen = chosen;
            sheet.decisions = result.map(|result| (ruling.id, result)).into_iter().collect();
        }
        sheet
    }

    /// The decisions about games that were kept aside when they were made.
    pub(super) fn aside(&self) -> impl Iterator<Item = (u32, &Decision)> {
        self.standing.iter().filter_map(|ruling| match &ruling.kind {
            Kind::Decide(decision) if ruling.seat.is_none() => Some((ruling.id, decision)),
            _ => None,
        })
    }

    /// Each seat that has chosen a game, and a snapshot of that game.
    pub(super) fn choices(&self) -> impl Iterator<Item = (&str, u64)> {
        self.standing.iter().filter_map(|ruling| {
            let seat = ruling.seat.as_deref()?;
            let (Kind::Take { snapshot, .. } | Kind::Restore { snapshot }) = ruling.kind else {
                return None;
            };
            (snapshot > 0 && self.sheet(seat).chosen_by == Some(ruling.id))
                .then_some((seat, snapshot))
        })
    }
}

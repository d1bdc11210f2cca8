//! Journals of earlier versions. Their boards are copied, and then what stood at their end is entered as changes.

mod version_1;
mod version_2;

use std::collections::BTreeMap;

use anyhow::Context;
use serde::Deserialize;

use crate::desk::Desk;
use crate::event::{
    Author, Edit, Entry, Event, Origin, Pairing, Round, SeatEdit, SeatId, SectionRound,
};
use crate::journal::{Damage, Journal};
use crate::plan::Plan;

/// What stood for the source of a seat with no device.
const NO_DEVICE: &str = "none for ";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct FormerSeat {
    /// What rulings called it, and what lichess did.
    id: String,
    game_id: Option<String>,
    section: String,
    number: u32,
    source: String,
    /// The sources and the names of tags that it had earlier in its round.
    former: Vec<String>,
    former_tags: Vec<String>,
    tags: Vec<(String, String)>,
}

#[derive(Debug, Default, Deserialize)]
struct FormerPairings {
    lichess: BTreeMap<String, String>,
    seats: Vec<FormerSeat>,
    /// No table paired it, so any other device had a seat too.
    #[serde(default)]
    is_restored: bool,
}

/// What both versions say of rounds and seats.
#[derive(Debug, Default)]
struct Past {
    rounds: Vec<Round>,
    pairings: BTreeMap<u32, FormerPairings>,
    damage: Damage,
}

impl FormerSeat {
    fn id(&self, round: u32) -> SeatId {
        SeatId { round, name: self.game_id.clone().unwrap_or(format!("r{round}b{}", self.number)) }
    }

    fn add_to(&self, plan: &mut Plan, round: u32, origin: Origin) {
        let id = self.id(round);
        let device = Some(self.source.clone()).filter(|source| !source.starts_with(NO_DEVICE));
        let pairing = Pairing {
            section: self.section.clone(),
            number: self.number,
            tags: self.tags.clone(),
            source: device.clone(),
            origin,
        };
        if !self.former_tags.is_empty() {
            let tags = self.former_tags.iter().map(|name| (name.clone(), String::new())).collect();
            plan.edit(&id, SeatEdit::Pair(Pairing { tags, ..pairing.clone() }));
        }
        plan.edit(&id, SeatEdit::Pair(pairing));
        plan.edit(&id, SeatEdit::Device(device));
    }
}

impl Past {
    /// Enters the seats and the rounds. In a round that no table paired, each device had a seat.
    fn lay_out(&mut self, desk: &mut Desk) {
        for round in &self.rounds {
            self.pairings
                .entry(round.number)
                .or_insert(FormerPairings { is_restored: true, ..FormerPairings::default() });
        }
        let mut plan = Plan::new(Author::Desk, "");
        for (&round, FormerPairings { lichess, seats, is_restored }) in &mut self.pairings {
            seats.iter().for_each(|seat| seat.add_to(&mut plan, round, Origin::Folder));
            let is_unseated =
                |source: &&String| *is_restored && seats.iter().all(|seat| seat.source != **source);
            let mut unseated: Vec<_> = desk.event.devices.keys().filter(is_unseated).collect();
            unseated.sort_by_key(|source| source.len());
            for source in unseated {
                let number = seats.last().map_or(1, |last| last.number.saturating_add(1));
                let seat = FormerSeat {
                    id: format!("r{round}s{source}"),
                    number,
                    source: source.clone(),
                    ..FormerSeat::default()
                };
                seat.add_to(&mut plan, round, Origin::Desk);
                seats.push(seat);
            }
            for (section, id) in lichess {
                plan.edits
                    .push(Edit::Broadcast(SectionRound::new(round, section), Some(id.clone())));
            }
        }
        desk.enter(plan.entry(desk.event.next_id()));
        for round in &self.rounds {
            let mut plan =
                Plan::new(Author::Arbiter, format!("the start of round {}", round.number));
            plan.edits.push(Edit::Start(round.clone()));
            desk.enter(plan.entry(desk.event.next_id()));
        }
        desk.event.update(desk.now());
    }
}

/// Copies an entry into the new journal, unless the event refuses it.
fn copy(journal: &mut Journal, event: &mut Event, entry: Entry) -> bool {
    let is_taken = event.apply(entry.clone()).is_ok();
    if is_taken {
        journal.append(&entry);
    }
    is_taken
}

impl Desk {
    /// Reads a journal of an earlier version, and puts one of today's in its place.
    pub(crate) fn migrate(&mut self) -> anyhow::Result<()> {
        let migrated = if self.journal.version == 1 {
            version_1::migrate(self)
        } else {
            version_2::migrate(self)
        };
        migrated.context("cannot convert the journal")?;
        self.journal.finish_migration()
    }
}

//! The event as the journal tells it: devices, rounds, pairings and rulings, and the games that they
//! make. Nothing here does I/O.

mod delay;
mod device;
mod handover;
mod health;
mod publication;
mod rulings;
mod table;

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, ensure};
use move_recorder::{Observation, Options, source_key};
use rayon::prelude::*;

use delay::Delay;
pub(crate) use delay::Horizon;
pub(crate) use device::Device;
use rulings::Rulings;
pub(crate) use table::Table;

use crate::journal::{Entry, Handover, Kind, Round};
use crate::pairings::{Pairings, Seat, SectionRound};
use crate::tags::PublicTags;
use crate::whole::WholeGame;

/// The most devices in an event.
pub(crate) const MAX_DEVICES: usize = 1000;

#[derive(Debug)]
pub(crate) struct Event {
    pub(crate) options: Options,
    /// By their keys. One that has only been paired has no name yet.
    pub(crate) devices: BTreeMap<String, Device>,
    /// In the order in which they started.
    pub(crate) rounds: Vec<Round>,
    pub(crate) pairings: BTreeMap<u32, Pairings>,
    pub(crate) rulings: Rulings,
    handovers: Vec<Handover>,
    /// The number of the last snapshot.
    pub(crate) snapshots: u64,
    /// For each round, or for the time before the first: its seats, and their games.
    seats: BTreeMap<Option<u32>, Vec<Seat>>,
    tables: BTreeMap<Option<u32>, Vec<Table>>,
    /// The seats whose tables must be made anew, unless all must.
    stale: HashSet<String>,
    is_all_stale: bool,
    /// When each seat's game got a result from its board, by the desk's clock.
    results_since: HashMap<String, f64>,
    /// The desk is stopping, so whatever may be kept is.
    is_closing: bool,
    /// How many changes that could make a file look better than the event have come since it was written.
    pub(crate) unwritten: u64,
    /// The digest of each round as lichess has it.
    pub(crate) pushed: HashMap<SectionRound, u64>,
    pub(crate) delay: Delay,
    pub(crate) public_tags: PublicTags,
    /// It grows with every change. Whatever changes is stamped with it.
    pub(crate) version: u64,
    /// The stamp of the rounds, the pairings, the rulings and the list of devices; and of the tables.
    pub(crate) arranged: u64,
    tabled: u64,
}

impl Event {
    pub(crate) fn new(options: Options, version: u64) -> Self {
        Self {
            options,
            devices: BTreeMap::new(),
            rounds: Vec::new(),
            pairings: BTreeMap::new(),
            rulings: Rulings::default(),
            handovers: Vec::new(),
            snapshots: 0,
            seats: BTreeMap::new(),
            tables: BTreeMap::new(),
            stale: HashSet::new(),
            is_all_stale: true,
            results_since: HashMap::new(),
            is_closing: false,
            unwritten: 0,
            pushed: HashMap::new(),
            delay: Delay::default(),
            public_tags: PublicTags::default(),
            version,
            arranged: version,
            tabled: version,
        }
    }

    pub(crate) fn round(&self, number: u32) -> Option<&Round> {
        self.rounds.iter().find(|started| started.number == number)
    }

    pub(crate) fn has_started(&self, round: u32) -> bool {
        self.round(round).is_some()
    }

    pub(crate) fn latest_round(&self) -> Option<u32> {
        self.rounds.last().map(|round| round.number)
    }

    /// The round during which a game began.
    pub(crate) fn round_of(&self, game: &WholeGame) -> Option<u32> {
        let began = game.began()?;
        self.rounds.iter().rfind(|round| round.after < began).map(|round| round.number)
    }

    pub(crate) fn round_of_seat(&self, id: &str) -> Option<u32> {
        *self.seats.iter().find(|(_, seats)| seats.iter().any(|seat| seat.id == id))?.0
    }

    /// The seats of a round that has started, or those before the first.
    pub(crate) fn seats(&self, round: Option<u32>) -> &[Seat] {
        self.seats.get(&round).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn tables(&self, round: Option<u32>) -> &[Table] {
        self.tables.get(&round).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn table(&self, round: Option<u32>, source: &str) -> Option<&Table> {
        self.tables(round).iter().find(|table| table.seat.source == source)
    }

    /// The round and the table that have the game with a snapshot.
    pub(crate) fn holder(&self, snapshot: u64) -> Option<(u32, &Table)> {
        let (key, _) = self.game_at(snapshot)?;
        let device = &self.devices[key];
        // The games of a round overlap in time, so the table's game must be on the same device.
        let is_holder = |table: &&Table| {
            table.device.is_some()
                && table.game.has(snapshot)
                && device.has_sent(table.game.anchor())
        };
        self.rounds.iter().find_map(|round| {
            Some((round.number, self.tables(Some(round.number)).iter().find(is_holder)?))
        })
    }

    /// Whether a device with this key has been connected.
    pub(crate) fn knows(&self, key: &str) -> bool {
        self.devices.get(key).is_some_and(|device| device.name.is_some())
    }

    fn rearrange(&mut self) {
        self.version += 1;
        self.arranged = self.version;
        self.is_all_stale = true;
    }

    fn paired_device(&mut self, key: &str) -> anyhow::Result<&mut Device> {
        if !self.devices.contains_key(key) {
            ensure!(self.devices.len() < MAX_DEVICES, "there are over {MAX_DEVICES} boards");
            self.devices.insert(key.to_owned(), Device::new(&self.options)?);
        }
        self.devices.get_mut(key).context("there is no such board")
    }

    /// The device that calls itself so.
    pub(crate) fn device(&mut self, name: &str) -> anyhow::Result<&mut Device> {
        let key = source_key(name);
        if !self.knows(&key) {
            self.paired_device(&key)?.name = Some(name.to_owned());
            self.rearrange();
        }
        self.paired_device(&key)
    }

    /// Takes an entry. The games follow at the next [`Event::update`].
    pub(crate) fn apply(&mut self, entry: Entry) -> anyhow::Result<()> {
        match entry {
            Entry::Board { serialnr, snapshot, time, board, clock } => {
                ensure!(snapshot > self.snapshots, "snapshot {snapshot} is out of order");
                let mut seen = board.observation()?.with_time(time).with_number(snapshot);
                if let Some(clock) = clock {
                    seen = seen.with_clock(clock.clock());
                }
                self.device(&serialnr)?.see(seen);
                self.snapshots = snapshot;
            }
            Entry::Clock { serialnr, time, clock } => {
                let seen = Observation::from_clock(clock.clock().with_time(time))
                    .with_number(self.snapshots);
                self.device(&serialnr)?.see(seen);
            }
            Entry::Unread { serialnr, error } => self.device(&serialnr)?.health.misread(error),
            Entry::Game(kept) => {
                self.snapshots = self.snapshots.max(kept.after);
                self.stale.insert(kept.seat.clone());
                self.rulings.keep(*kept);
            }
            Entry::Written => self.unwritten = 0,
            Entry::Pushed { part, digest } => {
                self.pushed.remove(&part);
                self.pushed.extend(digest.map(|digest| (part, digest)));
            }
            Entry::Delay { seconds } => self.delay.set(seconds),
            Entry::Moment { at } => self.delay.note(at, self.present()),
            arrangement => {
                self.arrange(arrangement)?;
                self.unwritten += 1;
                self.rearrange();
            }
        }
        Ok(())
    }

    fn arrange(&mut self, entry: Entry) -> anyhow::Result<()> {
        match entry {
            Entry::Round(round) => {
                ensure!(
                    !self.has_started(round.number),
                    "round {} has started already",
                    round.number
                );
                self.rulings.last_id = self.rulings.last_id.max(round.id);
                // One whose line was lost is found again after those that followed it.
                let is_later = |other: &Round| other.after > round.after;
                let index = self.rounds.iter().position(is_later).unwrap_or(self.rounds.len());
                self.rounds.insert(index, round);
            }
            Entry::Pairings { round, pairings } => {
                for seat in &pairings.seats {
                    self.paired_device(&seat.source)?;
                }
                self.delay.see_pairings(&pairings);
                self.pairings.insert(round, pairings);
            }
            Entry::Ruling(ruling) => {
                self.snapshots = self.snapshots.max(ruling.after);
                // A game that the arbiter has worked on is past its grace, and another has had none.
                self.results_since.retain(|seat, _| ruling.seat.as_ref() != Some(seat));
                self.rulings.add(ruling);
            }
            Entry::Undo { id } => {
                self.rounds.retain(|round| round.id != id);
                self.rulings.undo(id);
            }
            Entry::Reopened { seat } => {
                self.results_since.remove(&seat);
                self.rulings.reopen(&seat);
            }
            Entry::Handover(handover) => self.hand_over(handover)?,
            _ => {}
        }
        Ok(())
    }

    /// The seats of a round. Unless a table pairs it, each device has one.
    fn make_seats(&self, round: Option<u32>) -> Vec<Seat> {
        let pairings = round.and_then(|round| self.pairings.get(&round));
        let mut seats = pairings.map(|pairings| pairings.seats.clone()).unwrap_or_default();
        if pairings.is_none_or(|pairings| pairings.is_restored) {
            let is_unseated =
                |key: &&String| self.knows(key) && seats.iter().all(|seat| seat.source != **key);
            let mut sources: Vec<_> = self.devices.keys().filter(is_unseated).collect();
            // The shorter of two serial numbers is the lower.
            sources.sort_by_key(|key| key.len());
            let first = seats.last().map_or(1, |last| last.number.saturating_add(1));
            let unpaired: Vec<_> = (first..)
                .zip(sources)
                .map(|(number, source)| Seat::unpaired(round, number, source))
                .collect();
            seats.extend(unpaired);
        }
        seats
    }

    /// Works out what follows from the rounds, the pairings and the rulings.
    fn lay_out(&mut self) {
        let rounds: Vec<_> = self.rounds.iter().map(|round| Some(round.number)).collect();
        let rounds = if rounds.is_empty() { vec![None] } else { rounds };
        self.seats = rounds.into_iter().map(|round| (round, self.make_seats(round))).collect();
        self.tables.retain(|round, _| self.seats.contains_key(round));
        for (key, device) in &mut self.devices {
            let verdicts = self.rulings.standing.iter().filter(|ruling| {
                matches!(&ruling.kind, Kind::Decide(decision) if decision.ends_game() && ruling.serialnr == *key)
            });
            let mut endings: Vec<_> = verdicts.map(|ruling| ruling.after).collect();
            endings.extend(self.rounds.iter().map(|round| round.after));
            endings.sort_unstable();
            device.set_endings(endings);
        }
    }

    /// Decodes on every core, with all that is probable settled: every device, or those far behind.
    fn settle(&mut self, now: f64, is_of_all: bool) {
        let (options, version) = (&self.options, self.version + 1);
        let due = self.devices.values_mut().filter(|device| is_of_all || device.is_far_behind());
        due.collect::<Vec<_>>()
            .into_par_iter()
            .for_each(|device| device.settle(options, now, version));
    }

    /// Brings the games up to date after a replay.
    pub(crate) fn resume(&mut self, now: f64) {
        self.lay_out();
        self.settle(now, true);
        self.devices.values_mut().for_each(|device| device.health.resume(now));
    }

    /// Settles the last moves, since no more are coming.
    pub(crate) fn close(&mut self, now: f64) {
        self.is_closing = true;
        self.settle(now, true);
    }

    /// Brings the games up to date, at so many seconds by the desk's clock, and returns the entries that
    /// follow from them.
    pub(crate) fn update(&mut self, now: f64) -> Vec<Entry> {
        if self.is_all_stale {
            self.lay_out();
            self.settle(now, false);
        }
        let next = self.version + 1;
        for device in self.devices.values_mut() {
            if device.update(&self.options, now, next) {
                self.version = next;
            }
        }
        let mut entries = Vec::new();
        for round in self.seats.keys().copied().collect::<Vec<_>>() {
            self.update_round(round, now, next, &mut entries);
        }
        self.is_all_stale = false;
        self.stale.clear();
        self.tabled = self.version;
        entries
    }

    fn update_round(
        &mut self,
        round: Option<u32>,
        now: f64,
        version: u64,
        entries: &mut Vec<Entry>,
    ) {
        let mut tables = self.tables.remove(&round).unwrap_or_default();
        tables.truncate(self.seats(round).len());
        for index in 0..self.seats(round).len() {
            if tables.get(index).is_some_and(|table| !self.is_stale(table)) {
                continue;
            }
            let seat = self.seats(round)[index].clone();
            let (mut table, entry) = self.make_table(round, &seat, now);
            let handover = match round {
                Some(round) if !table.is_kept => self.find_handover(round, &seat),
                _ => None,
            };
            // One handover changes two devices, so all else waits for it.
            if !entries.iter().any(|entry| matches!(entry, Entry::Handover(_))) {
                if handover.is_some() {
                    entries.clear();
                }
                entries.extend(handover.map(Entry::Handover).or(entry));
            }
            match tables.get(index) {
                Some(old)
                    if old.seat == table.seat && old.game == table.game && !self.is_all_stale =>
                {
                    table.stamp = old.stamp
                }
                _ => {
                    table.stamp = version;
                    self.version = version;
                }
            }
            tables.splice(index..tables.len().min(index + 1), [table]);
        }
        self.tables.insert(round, tables);
    }

    fn is_stale(&self, table: &Table) -> bool {
        let has_played =
            |key: &String| self.devices.get(key).is_some_and(|device| device.played > self.tabled);
        let mut devices =
            [&table.seat.source].into_iter().chain(&table.seat.former).chain(&table.device);
        let is_sought = !table.seat.former.is_empty()
            && self
                .devices
                .get(&table.seat.source)
                .is_some_and(|device| device.changed > self.tabled);
        self.is_all_stale
            || self.stale.contains(&table.seat.id)
            || (!table.is_final && (is_sought || devices.any(has_played)))
    }
}

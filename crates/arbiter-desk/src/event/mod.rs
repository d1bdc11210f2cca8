//! The event as the journal tells it: devices, rounds and pairings. Nothing here does I/O.

mod device;
mod games;
mod pulse;

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use move_recorder::{Game, Options, Variant, source_key};
use rayon::prelude::*;

pub(crate) use device::Device;
pub(crate) use games::{Origin, Played, Window};

use crate::journal::Entry;
use crate::pairings::{Pairings, Seat};

/// The most devices in an event.
pub(crate) const MAX_DEVICES: usize = 1000;

#[derive(Debug)]
pub(crate) struct Round {
    pub(crate) number: u32,
    date: String,
    /// How many snapshots each device had sent when it started.
    snapshots: BTreeMap<String, u64>,
}

#[derive(Debug)]
pub(crate) struct Event {
    options: Options,
    /// By their keys. One that has only been paired has no name yet.
    pub(crate) devices: BTreeMap<String, Device>,
    /// In the order in which they started.
    pub(crate) rounds: Vec<Round>,
    pub(crate) pairings: BTreeMap<u32, Pairings>,
    /// It grows with every change. Whatever changes is stamped with it.
    pub(crate) version: u64,
    /// The stamp of the rounds, the pairings and the list of devices.
    pub(crate) arranged: u64,
}

impl Event {
    pub(crate) fn new(variant: Variant, version: u64) -> Self {
        let mut options = Options::repairing();
        options.variant = variant;
        Self {
            options,
            devices: BTreeMap::new(),
            rounds: Vec::new(),
            pairings: BTreeMap::new(),
            version,
            arranged: version,
        }
    }

    pub(crate) fn has_started(&self, round: u32) -> bool {
        self.rounds.iter().any(|started| started.number == round)
    }

    /// Whether a device with this key has been connected.
    pub(crate) fn knows(&self, key: &str) -> bool {
        self.devices.get(key).is_some_and(|device| device.name.is_some())
    }

    fn rearrange(&mut self) {
        self.version += 1;
        self.arranged = self.version;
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
            Entry::Board { serialnr, time, board } => {
                self.device(&serialnr)?.see(board.observation()?.with_time(time));
            }
            Entry::Clock { serialnr, time, clock } => {
                self.device(&serialnr)?.hear(clock.clock().with_time(time));
            }
            Entry::Unread { serialnr, error } => self.device(&serialnr)?.pulse.misread(error),
            Entry::Decision { serialnr, id, words, decision } => {
                self.paired_device(&serialnr)?.decide(id, words, decision)?;
            }
            Entry::Undo { serialnr, id } => self.paired_device(&serialnr)?.undo(id)?,
            Entry::Round { round, date } => {
                ensure!(!self.has_started(round), "round {round} has started already");
                self.devices.values_mut().for_each(Device::expect_new_game);
                let counts =
                    self.devices.iter().map(|(key, device)| (key.clone(), device.snapshots));
                self.rounds.push(Round { number: round, date, snapshots: counts.collect() });
                self.rearrange();
            }
            Entry::Pairings { round, pairings } => {
                for seat in &pairings.seats {
                    self.paired_device(&seat.source)?;
                }
                self.pairings.insert(round, pairings);
                self.rearrange();
            }
        }
        Ok(())
    }

    /// Decodes what has been applied, on every core, without looking at the games.
    pub(crate) fn catch_up(&mut self) {
        self.devices.par_iter_mut().for_each(|(_, device)| device.catch_up());
    }

    /// Brings the games up to date after a replay, with all that is probable settled.
    pub(crate) fn resume(&mut self, now: f64) {
        let version = self.version;
        self.devices.par_iter_mut().for_each(|(_, device)| device.resume(now, version));
    }

    /// Brings the games up to date, at so many seconds by the desk's clock.
    pub(crate) fn update(&mut self, now: f64) {
        let next = self.version + 1;
        for device in self.devices.values_mut() {
            if device.update(now, next) {
                self.version = next;
            }
        }
    }

    /// The seats of a round. Without pairings, each device has one.
    pub(crate) fn seats(&self, round: Option<u32>) -> Vec<Seat> {
        if let Some(pairings) = round.and_then(|round| self.pairings.get(&round)) {
            return pairings.seats.clone();
        }
        let known = self.devices.iter().filter(|(_, device)| device.name.is_some());
        let mut sources: Vec<_> = known.map(|(key, _)| key.clone()).collect();
        // The shorter of two serial numbers is the lower.
        sources.sort_by_key(String::len);
        let seat = |(number, source)| Seat { number, source, tags: Vec::new() };
        (1..).zip(sources).map(seat).collect()
    }

    /// The snapshots that a device sent during a round, or before the first.
    pub(crate) fn window(&self, round: Option<u32>, key: &str) -> Window {
        let index = self.rounds.iter().position(|started| Some(started.number) == round);
        let count = |round: &Round| round.snapshots.get(key).copied().unwrap_or(0);
        Window {
            round,
            after: index.map_or(0, |index| count(&self.rounds[index])),
            until: self.rounds.get(index.map_or(0, |index| index + 1)).map_or(u64::MAX, count),
        }
    }

    /// Gives a game the tags of its seat.
    pub(crate) fn label(&self, game: &mut Game, round: Option<u32>, seat: &Seat) {
        game.source = None;
        game.tags = vec![("Board".to_owned(), seat.number.to_string())];
        if let Some(round) = self.rounds.iter().find(|started| Some(started.number) == round) {
            game.tags.extend([
                ("Round".to_owned(), round.number.to_string()),
                ("Date".to_owned(), round.date.clone()),
                ("GameId".to_owned(), format!("r{}b{}", round.number, seat.number)),
            ]);
        }
        game.tags.retain(|(name, _)| seat.tags.iter().all(|(given, _)| given != name));
        game.tags.extend(seat.tags.iter().cloned());
        // A result from the table waits for the end of the game, or it would end the broadcast.
        if game.status != move_recorder::Status::InProgress {
            game.result = game.result.or_else(|| game.tag("Result")?.parse().ok());
        }
    }
}

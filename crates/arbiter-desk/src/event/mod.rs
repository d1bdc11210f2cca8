//! The event as the journal tells it. Nothing here does I/O.
//!
//! Each `device` turns its boards into games. The `change`s that stand make a `layout` of rounds and seats, and the
//! `seating` gives each `seat` its game, which makes a `table`. All that the desk shows is read from the tables.

pub(crate) mod alerts;
mod backlog;
mod change;
mod decoding;
mod delay;
mod device;
mod entry;
mod filming;
mod layout;
mod publication;
mod recording;
mod seat;
mod seating;
mod table;
mod upkeep;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, ensure};
use move_recorder::{Correction, Decision, Game, Observation, Options, Refusal, source_key};
use pairing_files::PublicTags;
use rayon::prelude::*;

pub(crate) use change::{Author, Change, Edit, Round, SeatEdit};
use delay::Delay;
pub(crate) use device::Device;
pub(crate) use entry::{Entry, Rest, Snapshot};
pub(crate) use filming::{Filming, FilmingEdit};
pub(crate) use layout::Layout;
pub(crate) use publication::shared_plies;
use recording::State;
pub(crate) use recording::{Kept, LazyGame, Outline, Recording, blank};
pub(crate) use seat::{Award, Choice, GameRef, Origin, Pairing, Seat, SeatId, SectionRound};
pub(crate) use seating::Seating;
use table::Makings;
pub(crate) use table::Table;

/// The most devices in an event, and the most boards in a round.
pub(crate) const MOST_BOARDS: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct Event {
    pub(crate) options: Options,
    pub(crate) public_tags: PublicTags,
    /// Those that have been connected, by their keys.
    pub(crate) devices: BTreeMap<String, Device>,
    /// Those that have not been undone, oldest first.
    pub(crate) changes: Vec<Change>,
    /// What the files in the folder said when they were last read.
    pub(crate) read: HashMap<String, String>,
    pub(crate) seating: Seating,
    pub(crate) delay: Delay,
    /// The number of the last snapshot or change.
    pub(crate) last: u64,
    /// It grows whenever anything is different, which is then stamped with it.
    pub(crate) version: u64,
    /// The stamp of the layout, and of the list of devices.
    pub(crate) arranged: u64,
    is_laid_out: bool,
    /// The versions as of which games have been kept, and sought on other devices.
    tended: u64,
    sought: u64,
    /// The desk is stopping, so whatever may be kept is.
    is_closing: bool,
}

impl Event {
    pub(crate) fn new(options: Options, version: u64) -> Self {
        Self { options, version, ..Self::default() }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.seating.layout
    }

    pub(crate) fn next_id(&self) -> u64 {
        self.last.saturating_add(1)
    }

    /// If changes have been made between two times, the last number before the first of them.
    pub(crate) fn before_changes(&self, from: f64, to: f64) -> Option<u64> {
        let is_between = |change: &&Change| change.made.is_some_and(|at| from < at && at <= to);
        self.changes.iter().find(is_between).map(|change| change.id - 1)
    }

    /// The version at which the layout or a table of a round last changed.
    pub(crate) fn stamp_of(&self, part: &SectionRound) -> u64 {
        self.seating.of_part(part).iter().map(|table| table.stamp).fold(self.arranged, u64::max)
    }

    /// The device that calls itself so.
    pub(crate) fn device(&mut self, name: &str) -> anyhow::Result<&mut Device> {
        let key = source_key(name);
        if !self.devices.contains_key(&key) {
            ensure!(self.devices.len() < MOST_BOARDS, "there are over {MOST_BOARDS} boards");
            self.is_laid_out = false;
        }
        Ok(self.devices.entry(key).or_insert_with(|| Device::new(name)))
    }

    /// Takes what a device has sent, which has its number.
    pub(crate) fn see(&mut self, serialnr: &str, seen: Observation) -> anyhow::Result<()> {
        let number = seen.number();
        self.device(serialnr)?.see(seen);
        self.last = self.last.max(number);
        Ok(())
    }

    /// Takes an entry. The games follow at the next [`Event::update`].
    pub(crate) fn apply(&mut self, entry: Entry) -> anyhow::Result<()> {
        match entry {
            Entry::Board { .. } | Entry::Clock { .. } => {
                let (serialnr, seen) = entry.observation(self.last)?;
                self.see(serialnr, seen)?;
                if let Entry::Board { serialnr, snapshot, picture: Some(picture), .. } = entry {
                    self.device(&serialnr)?.film(snapshot, *picture);
                }
            }
            Entry::Late { serialnr, picture, taken_after } => {
                self.device(&serialnr)?.backlog.note(picture, taken_after);
                self.is_laid_out = false;
            }
            Entry::Unread { serialnr, error } => self.device(&serialnr)?.health.misread(error),
            Entry::Change(change) => self.change(change)?,
            Entry::Undo { id } => {
                self.changes.retain(|change| change.id != id);
                self.is_laid_out = false;
            }
            Entry::Game { serialnr, kept, game } => {
                self.last = self.last.max(kept.after);
                self.device(&serialnr)?.keep(Recording {
                    outline: kept.outline,
                    game,
                    state: State::Kept(kept),
                });
            }
            Entry::Decoded { serialnr, before } => {
                drop(self.device(&serialnr)?.decoding.take_before(before))
            }
            Entry::Delay { seconds } => self.delay.set(seconds),
            Entry::Moment { at } => self.delay.note(at, self.last),
            Entry::Written { .. } | Entry::Pushed { .. } | Entry::Damage { .. } => {}
        }
        Ok(())
    }

    fn change(&mut self, mut change: Change) -> anyhow::Result<()> {
        let is_new = self.changes.last().is_none_or(|last| last.id < change.id);
        ensure!(is_new, "change {} is out of order", change.id);
        for edit in &change.edits {
            if let Edit::Handover(handover) = edit {
                self.device(&handover.to)?;
                let mut from = std::mem::take(self.device(&handover.from)?);
                from.hand_over(self.device(&handover.to)?, handover);
                *self.device(&handover.from)? = from;
            }
        }
        for (key, value) in std::mem::take(&mut change.read) {
            self.read.remove(&key);
            self.read.extend(value.map(|value| (key, value)));
        }
        self.last = self.last.max(change.id);
        self.changes.push(change);
        self.is_laid_out = false;
        Ok(())
    }

    /// Brings the games and the tables up to date, at so many seconds by the desk's clock.
    pub(crate) fn update(&mut self, now: f64) {
        let version = self.version + 1;
        let layout = (!self.is_laid_out).then(|| Layout::of(self.changes.iter()));
        if let Some(layout) = &layout {
            self.set_endings(layout);
        }
        let options = &self.options;
        let update = |(key, device): (&String, &mut Device)| {
            device.update(options, now, version).then(|| key.clone())
        };
        let (far, near): (Vec<_>, Vec<_>) =
            self.devices.iter_mut().partition(|(_, device)| device.decoding.is_far_behind());
        let mut played: HashSet<_> = near.into_iter().filter_map(update).collect();
        if !far.is_empty() {
            played.par_extend(far.into_par_iter().filter_map(update));
        }
        if let Some(layout) = layout {
            self.seating = self.seating.under(layout, &mut self.devices, options.variant, version);
            self.is_laid_out = true;
            self.arranged = version;
        } else if !played.is_empty() {
            self.seating.follow(&played, &mut self.devices, version);
        }
        if self.arranged == version || self.devices.values().any(|device| device.changed == version)
        {
            self.version = version;
        }
    }

    /// Tells each device of the moments after which a new game is to be expected: a round's start, and an end that
    /// the arbiter has given.
    fn set_endings(&mut self, layout: &Layout) {
        let mut results = HashMap::<_, Vec<_>>::new();
        for seat in layout.seats() {
            let source = match &seat.choice {
                Choice::Recorded(game) => Some(&game.source),
                _ => seat.device.as_ref(),
            };
            results.entry(source).or_default().extend(seat.ended_at());
        }
        for (key, device) in &mut self.devices {
            let mut endings = results.remove(&Some(key)).unwrap_or_default();
            let ends = layout.decisions(key).iter().filter(|(id, decision)| {
                decision.ends_game() && layout.round_at(*id) == layout.round_at(decision.snapshot)
            });
            endings.extend(ends.map(|(id, _)| id - 1));
            endings.extend(layout.rounds.iter().map(|round| round.after));
            endings.iter_mut().for_each(|ending| *ending = device.backlog.reach(*ending));
            device.decoding.set_endings(endings);
        }
    }

    /// Settles the last moves, since no more are coming.
    pub(crate) fn close(&mut self, now: f64) {
        self.is_closing = true;
        self.devices.values_mut().for_each(|device| device.close(now, self.version + 1));
    }

    /// The seating as it would be with one change more, or with one less.
    pub(crate) fn preview(&mut self, entry: &Entry) -> Seating {
        let (added, undone) = match entry {
            Entry::Change(change) => (Some(change), None),
            Entry::Undo { id } => (None, Some(*id)),
            _ => (None, None),
        };
        let standing = self.changes.iter().filter(|change| Some(change.id) != undone);
        let layout = Layout::of(standing.chain(added));
        self.seating.under(layout, &mut self.devices, self.options.variant, self.version + 1)
    }

    /// The table that has a game. For one that is kept aside it is made now, with a seat in no round.
    pub(crate) fn table_with(&mut self, game: &GameRef) -> anyhow::Result<Table> {
        if let Some(table) = self.seating.holder(game) {
            return Ok(table.clone());
        }
        let device = self.devices.get(&game.source).context("there is no such board")?;
        let recording = device.game_at(game.snapshot).context("that game is no longer there")?;
        let decisions = self.seating.layout.decisions(&game.source);
        let makings =
            Makings::recorded(Arc::default(), (&game.source, device), recording, decisions);
        Ok(seating::make(makings, &mut self.devices, self.version, None))
    }

    /// The decision that a correction of a table's game comes to, unless the game is so already.
    pub(crate) fn decision(
        &mut self,
        table: &Table,
        correction: Correction,
    ) -> Result<Option<Decision>, Refusal> {
        let Makings { base, .. } = &table.makings;
        let mut decisions = table::plain(table.makings.pending());
        seating::with_decoding(&table.makings, &mut self.devices, |decoding| {
            let decision = decoding.decision(base, &decisions, correction)?;
            let before = decoding.decided(base, &decisions);
            decisions.push(decision.clone());
            let after = decoding.decided(base, &decisions);
            let is_own = |refusal: &&Refusal| refusal.subject == decision.to_string();
            if let Some(refusal) = after.iter().flat_map(|game: &Game| &game.refusals).find(is_own)
            {
                return Err(refusal.clone());
            }
            let ends_anew = decision.ends_game() && !table.makings.is_ended();
            Ok((before != after || ends_anew).then_some(decision))
        })
    }
}

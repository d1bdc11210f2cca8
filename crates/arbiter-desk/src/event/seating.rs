//! Which game each seat has. No game is in two seats, since a game has one claimant and a device one seat a round.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use move_recorder::{Game, Variant, Verdict};

use super::decoding::Decoding;
use super::device::Device;
use super::layout::Layout;
use super::recording::{Recording, blank};
use super::seat::{Choice, GameRef, Origin, Seat, SeatId, SectionRound};
use super::table::{Makings, Table};

pub(super) type Devices = BTreeMap<String, Device>;

/// A layout with the games that the devices give it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seating {
    pub(crate) layout: Layout,
    /// By round, in the order of their sections and numbers.
    pub(super) tables: BTreeMap<u32, Vec<Table>>,
    /// By device, the seats that have chosen one of its games, and a snapshot of each. The latest is last.
    claims: HashMap<String, Vec<(SeatId, u64)>>,
    variant: Variant,
}

impl Seating {
    /// The seating of a layout. Any table of this one that stays the same is taken over.
    pub(super) fn under(
        &self,
        layout: Layout,
        devices: &mut Devices,
        variant: Variant,
        stamp: u64,
    ) -> Self {
        let mut seats: Vec<_> = layout.seats().cloned().collect();
        let mut new = Self { layout, variant, ..Self::default() };
        seats.sort_by_key(|seat| seat.chosen_by);
        for seat in seats.iter().filter(|seat| new.layout.has_started(seat.id.round)) {
            if let Choice::Recorded(GameRef { source, snapshot }) = &seat.choice {
                new.claims.entry(source.clone()).or_default().push((seat.id.clone(), *snapshot));
            }
        }
        let old: HashMap<_, _> = self.all().map(|table| (&table.seat().id, table)).collect();
        seats.sort_by(|a, b| {
            (&a.pairing.section, a.pairing.number).cmp(&(&b.pairing.section, b.pairing.number))
        });
        for seat in seats {
            let makings = new.makings(&seat, devices);
            let table = match old.get(&seat.id) {
                Some(&old) if old.makings.is_same(&makings) => Table { makings, ..old.clone() },
                old => make(makings, devices, stamp, old.copied()),
            };
            new.tables.entry(seat.id.round).or_default().push(table);
        }
        new
    }

    /// Brings up to date the tables of some devices whose games have changed.
    pub(super) fn follow(&mut self, played: &HashSet<String>, devices: &mut Devices, stamp: u64) {
        let mut tables = std::mem::take(&mut self.tables);
        for table in tables.values_mut().flatten() {
            let seat = &table.makings.seat;
            let chosen = match &seat.choice {
                Choice::Recorded(game) => Some(&game.source),
                _ => None,
            };
            if seat.device.iter().chain(chosen).any(|source| played.contains(source)) {
                let makings = self.makings(seat, devices);
                if table.makings.is_same(&makings) {
                    table.makings = makings;
                } else {
                    *table = make(makings, devices, stamp, Some(table));
                }
            }
        }
        self.tables = tables;
    }

    fn claimant(&self, source: &str, game: &Recording) -> Option<&SeatId> {
        let mut claims = self.claims.get(source)?.iter();
        claims.rfind(|(_, snapshot)| game.outline.has(*snapshot)).map(|(seat, _)| seat)
    }

    /// Whether the arbiter has said that it was no game.
    pub(crate) fn is_discarded(&self, source: &str, game: &Recording) -> bool {
        let mut decisions = self.layout.decisions(source).iter();
        decisions.any(|(_, decision)| {
            decision.verdict == Verdict::Discard && game.outline.has(decision.snapshot)
        })
    }

    /// The first game that began on a device during a round, and that nobody has chosen or discarded.
    pub(crate) fn first_game<'a>(
        &self,
        round: u32,
        source: &str,
        device: &'a Device,
    ) -> Option<&'a Recording> {
        device.games().iter().find(|game| {
            self.layout.round_at(device.began(game)) == Some(round)
                && self.claimant(source, game).is_none()
                && !self.is_discarded(source, game)
        })
    }

    fn makings(&self, seat: &Arc<Seat>, devices: &Devices) -> Makings {
        let chosen = |GameRef { source, snapshot }: &GameRef| {
            let (source, device) = devices.get_key_value(source)?;
            let game = device.game_at(*snapshot)?;
            let is_own =
                self.claimant(source, game) == Some(&seat.id) && !self.is_discarded(source, game);
            is_own.then_some((source, device, game))
        };
        let first = || {
            let (source, device) = devices.get_key_value(seat.device.as_ref()?)?;
            let game = self.first_game(seat.id.round, source, device)?;
            let is_in_time = seat.ended_at().is_none_or(|end| device.began(game) <= end);
            is_in_time.then_some((source, device, game))
        };
        let found = match &seat.choice {
            Choice::First => first(),
            Choice::Recorded(game) => chosen(game).or_else(first),
            Choice::Given(game) => return Makings::given(seat.clone(), Game::clone(game).into()),
        };
        match found {
            Some((source, device, game)) => Makings::recorded(
                seat.clone(),
                (source, device),
                game,
                self.layout.decisions(source),
            ),
            None => Makings::given(seat.clone(), blank(self.variant).into()),
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Table> {
        self.tables.values().flatten()
    }

    pub(crate) fn of_round(&self, round: u32) -> &[Table] {
        self.tables.get(&round).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn of_part(&self, part: &SectionRound) -> &[Table] {
        let tables = self.of_round(part.round);
        let first = tables.partition_point(|table| table.seat().pairing.section < part.section);
        let end = tables.partition_point(|table| table.seat().pairing.section <= part.section);
        &tables[first..end]
    }

    pub(crate) fn table(&self, id: &SeatId) -> Option<&Table> {
        self.of_round(id.round).iter().find(|table| table.seat().id == *id)
    }

    /// The table that has a game.
    pub(crate) fn holder(&self, game: &GameRef) -> Option<&Table> {
        self.all().find(|table| table.holds(game))
    }

    /// The rounds that have seats.
    pub(crate) fn paired_rounds(&self) -> impl Iterator<Item = u32> {
        self.tables.keys().copied()
    }

    /// Whether a file or the arbiter has paired a round.
    pub(crate) fn is_paired(&self, round: u32) -> bool {
        self.of_round(round).iter().any(|table| table.seat().pairing.origin != Origin::Desk)
    }

    /// The first round after those that have started which is paired.
    pub(crate) fn coming_round(&self) -> Option<u32> {
        let next = self.layout.next_round();
        self.paired_rounds().find(|&round| round >= next && self.is_paired(round))
    }

    /// Each section of a round. One with no seats has one with no name.
    pub(crate) fn parts_of(&self, round: u32) -> Vec<SectionRound> {
        let sections = self
            .of_round(round)
            .chunk_by(|a, b| a.seat().pairing.section == b.seat().pairing.section);
        let parts: Vec<_> = sections.map(|tables| tables[0].seat().part()).collect();
        if parts.is_empty() { vec![SectionRound::new(round, "")] } else { parts }
    }

    /// Those of all rounds that have started.
    pub(crate) fn parts(&self) -> Vec<SectionRound> {
        self.layout.rounds.iter().flat_map(|round| self.parts_of(round.number)).collect()
    }
}

/// Works with the decoding that has a game's boards. One that no device recorded has none.
pub(super) fn with_decoding<T>(
    makings: &Makings,
    devices: &mut Devices,
    work: impl FnOnce(&mut Decoding) -> T,
) -> T {
    match makings.source().and_then(|source| devices.get_mut(source)) {
        Some(device) => work(&mut device.decoding),
        None => work(&mut Decoding::default()),
    }
}

/// The table that follows an `old` one. A result that is waiting to be kept goes on waiting.
pub(super) fn make(
    makings: Makings,
    devices: &mut Devices,
    stamp: u64,
    old: Option<&Table>,
) -> Table {
    let mut table =
        with_decoding(&makings.clone(), devices, |decoding| Table::new(makings, decoding, stamp));
    table.keep_at = old.filter(|old| old.result == table.result).and_then(|old| old.keep_at);
    table
}

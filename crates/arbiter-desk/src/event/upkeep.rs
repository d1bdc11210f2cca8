//! What the desk does by itself: it writes games into the journal, seats unpaired devices, and follows a game to
//! another device.

use std::collections::{BTreeSet, HashMap};

use game_corrections::{Crossing, crossings};

use super::Event;
use super::change::{Author, Change, Edit, Handover, SeatEdit};
use super::entry::Entry;
use super::recording::{Kept, LazyGame, Outline, Recording};
use super::seat::{Choice, GameRef, Pairing, SeatId};
use super::seating::{Devices, with_decoding};
use super::table::{Table, plain};

/// For so many seconds a result from the board may still change, as when the kings pass through one
/// signal on their way to another, or the clock is pressed after the mate.
const GRACE: f64 = 20.0;

/// The decoder holds on to so many of a device's finished games in a round, so that they can be decoded again.
const MOST_FINISHED: usize = 2;

impl Event {
    /// The entries that are due. Each kind waits until those before it have been entered.
    pub(crate) fn upkeep(&mut self, now: f64) -> Vec<Entry> {
        let mut entries = self.games_to_keep(now);
        if entries.is_empty() {
            entries = self.boards_to_let_go();
        }
        if entries.is_empty() {
            let edits = self.seats_for_devices().or_else(|| self.handover());
            let change =
                |edits| Change { id: self.next_id(), by: Author::Desk, edits, ..Change::default() };
            entries.extend(edits.map(change).map(Entry::Change));
        }
        entries
    }

    fn games_to_keep(&mut self, now: f64) -> Vec<Entry> {
        let mut entries = Vec::new();
        for table in self.seating.tables.values_mut().flatten() {
            if table.stamp > self.tended {
                table.keep_at = patience(table)
                    .map(|seconds| table.keep_at.unwrap_or(f64::MAX).min(now + seconds));
            }
            if table.keep_at.take_if(|due| *due <= now || self.is_closing).is_some() {
                entries.extend(kept(table, &mut self.devices, self.last));
            }
        }
        self.tended = self.version;
        entries
    }

    /// Puts the games that earlier rounds finished in the place of their boards.
    fn boards_to_let_go(&self) -> Vec<Entry> {
        let round_began = self.layout().rounds.last().map_or(0, |round| round.after);
        let mut entries = Vec::new();
        for device in self.devices.values() {
            let games = &device.decoding.games;
            let finished = &games[..games.iter().take_while(|game| game.is_finished()).count()];
            let earlier =
                finished.iter().take_while(|game| game.outline.last <= round_began).count();
            let gone = &finished[..earlier.max(finished.len().saturating_sub(MOST_FINISHED))];
            let Some(before) = gone.last().and_then(|game| game.decoded()?.finished_at) else {
                continue;
            };
            for Recording { outline, game, .. } in gone {
                let is_same = |kept: &Kept| {
                    kept.under.is_empty() && Outline { is_open: false, ..kept.outline } == *outline
                };
                if !device.states_of(outline).filter_map(Recording::kept).any(is_same) {
                    let kept = Kept {
                        outline: *outline,
                        after: self.last,
                        under: Vec::new(),
                        is_raw: true,
                    };
                    entries.push(Entry::Game {
                        serialnr: device.name.clone(),
                        kept,
                        game: game.clone(),
                    });
                }
            }
            entries.push(Entry::Decoded { serialnr: device.name.clone(), before });
        }
        entries
    }

    /// While the latest round has no pairings, each device has a seat in it.
    fn seats_for_devices(&self) -> Option<Vec<Edit>> {
        let round = self.layout().latest_round()?;
        let tables = self.seating.of_round(round);
        if self.seating.is_paired(round) {
            return None;
        }
        // One that the arbiter has taken from its seat is left alone.
        let is_new = |key: &&String| {
            self.layout().user(round, key).is_none()
                && tables.iter().all(|table| table.makings.source() != Some(key))
        };
        let mut sources: Vec<_> = self.devices.keys().filter(is_new).collect();
        // The shorter of two serial numbers is the lower.
        sources.sort_by_key(|key| key.len());
        let mut numbers: BTreeSet<_> =
            tables.iter().map(|table| table.seat().pairing.number).collect();
        let stations = self.layout().stations.iter().filter(|((section, _), _)| section.is_empty());
        let stations: HashMap<_, _> =
            stations.map(|((_, number), source)| (source, *number)).collect();
        let mut edits = Vec::new();
        for source in sources {
            let highest = numbers.iter().chain(stations.values()).max();
            let own = stations.get(source).copied().filter(|number| !numbers.contains(number));
            let number = own.unwrap_or(highest.map_or(1, |highest| highest.saturating_add(1)));
            numbers.insert(number);
            let pairing = Pairing { number, ..Pairing::default() };
            let id = SeatId::new(round, &pairing, |id| self.layout().seat(id).is_some());
            edits.push(Edit::Seat(id.clone(), SeatEdit::Pair(pairing)));
            edits.push(Edit::Seat(id, SeatEdit::Device(Some(source.clone()))));
        }
        (!edits.is_empty()).then_some(edits)
    }

    /// Where a table's game goes on at another device, if it does.
    fn crossing(&self, table: &Table, to: &str) -> Option<Crossing> {
        let (from, game) = table.makings.recorded.as_ref().filter(|(from, _)| from != to)?;
        if game.decoded().is_none() || table.result.is_some() {
            return None;
        }
        let (old, new) = (self.devices.get(from)?, self.devices.get(to)?);
        let other = new.games().last().filter(|other| other.outline.last > game.outline.began);
        // Other players' game is never taken for the rest of this one on a guess.
        let is_others = other.is_some_and(|other| {
            let holder = self.seating.holder(&other.named(to));
            holder.is_some_and(|holder| holder.seat().pairing.players().are_named())
        });
        let is_new = |crossing: &Crossing| {
            let is_done = |done: &Handover| {
                done.since > crossing.until && [&done.from, &done.to].contains(&from)
            };
            !self.layout().handovers.iter().any(is_done) && (crossing.is_shown || !is_others)
        };
        crossings(&game.game, old.log(), new.log(), other.map(|other| &*other.game))
            .into_iter()
            .find(is_new)
    }

    /// Follows a game that is found on the device that its seat now has.
    fn handover(&mut self) -> Option<Vec<Edit>> {
        let has_news = |source: &String| {
            self.arranged > self.sought
                || self.devices.get(source).is_some_and(|device| device.changed > self.sought)
        };
        let found = self.seating.all().find_map(|table| {
            let (from, game) = table.makings.recorded.as_ref()?;
            let to = table.seat().device.as_ref().filter(|&to| to != from && has_news(to))?;
            let Crossing { until, since, .. } = self.crossing(table, to)?;
            Some((
                table,
                game.outline.began,
                Handover { from: from.clone(), to: to.clone(), until, since },
            ))
        });
        let Some((table, began, handover)) = found else {
            self.sought = self.version;
            return None;
        };
        let choose = |table: &Table, game| {
            Edit::Seat(table.seat().id.clone(), SeatEdit::Choose(Choice::Recorded(game)))
        };
        // All games of the two devices go over, so each seat must name its own.
        let mut edits = Vec::new();
        for other in self.seating.all() {
            let Some((source, game)) = &other.makings.recorded else { continue };
            if game.outline.is_played() && [&handover.from, &handover.to].contains(&source) {
                edits.push(choose(
                    other,
                    GameRef { source: source.clone(), snapshot: game.outline.began },
                ));
            }
        }
        let own = choose(table, GameRef { source: handover.to.clone(), snapshot: began });
        edits.extend([Edit::Handover(handover), own]);
        Some(edits)
    }
}

/// After how many seconds a table's game is to be written into the journal, if at all.
fn patience(table: &Table) -> Option<f64> {
    let makings = &table.makings;
    table.game_ref()?;
    let is_decided = makings.pending().next().is_some();
    if makings.base.decoded().is_none() {
        is_decided.then_some(0.0)
    } else if makings.is_ended() || (is_decided && makings.is_finished()) {
        Some(0.0)
    } else {
        table.result.map(|_| GRACE)
    }
}

/// The entry that keeps a table's game, unless it is kept so already. Its result and its end are left out, since
/// the one belongs to its players, and a newer entry may bring back what was recorded after the other.
fn kept(table: &Table, devices: &mut Devices, after: u64) -> Option<Entry> {
    let makings = &table.makings;
    let (source, recorded) = makings.recorded.as_ref()?;
    let mut pending: Vec<_> =
        makings.pending().take_while(|(_, decision)| !decision.ends_game()).collect();
    let decisions = plain(pending.iter().copied());
    let mut game =
        with_decoding(makings, devices, |decoding| decoding.decided(&makings.base, &decisions))?;
    let refusals = std::mem::take(&mut game.refusals);
    pending.retain(|(_, decision)| {
        refusals.iter().all(|refusal| refusal.subject != decision.to_string())
    });
    // One that is made from a kept state has no later board in it than that has.
    let (mut under, after) = match makings.base.kept() {
        Some(_) if pending.is_empty() => return None,
        Some(kept) => (kept.under.clone(), kept.after),
        None => (Vec::new(), after),
    };
    under.extend(pending.iter().map(|(id, _)| id));
    let Outline { plies, result, is_open, .. } = Outline::of(&game);
    let outline = Outline { plies, result, is_open, ..recorded.outline };
    let serialnr = devices.get(source)?.name.clone();
    Some(Entry::Game {
        serialnr,
        kept: Kept { outline, after, under, is_raw: false },
        game: LazyGame::from(game),
    })
}

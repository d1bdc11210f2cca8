//! One round of one section as the public has it.

use std::collections::HashMap;

use lichess_broadcast::Pushed;
use move_recorder::{Game, Observation, Status};

use super::push;
use crate::event::{Event, SeatId, SectionRound, Table};
use crate::summary::{Faces, Summary};

/// One seat's game, in each form in which it is published.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Published {
    pub(super) pgn: String,
    pub(super) pushed: Pushed,
    pub(super) summary: Summary,
}

/// What a game was made from. While this stays the same, so does the game.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Origin {
    stamp: u64,
    horizon: Option<u64>,
    clock: Option<Faces>,
}

#[derive(Debug)]
struct Item {
    seat: SeatId,
    origin: Origin,
    game: Option<Published>,
    /// If the delay holds some of it back, the last snapshot or change that went into it.
    held: Option<u64>,
    /// It is published only up to a gap.
    is_broken: bool,
    /// Lichess gets none of its moves.
    awaits_opening: bool,
}

#[derive(Debug, Default)]
pub(super) struct Edition {
    /// In the order of their boards.
    items: Vec<Item>,
    /// None of its games is running or held back.
    pub(super) is_final: bool,
    /// Under a delay, what the public last had, by `GameId`.
    seen: HashMap<String, Game>,
}

/// The clock at the last press in a running game.
fn last_press(event: &Event, table: &Table) -> Option<Faces> {
    let (source, game) = table.makings.recorded.as_ref()?;
    let log = event.devices.get(source)?.log().iter().rev();
    let clock =
        log.take_while(|seen| seen.number() >= game.outline.first).find_map(Observation::clock)?;
    Some(Faces { white: clock.white.into(), black: clock.black.into(), running: None })
}

impl Item {
    fn new(event: &Event, table: &Table, origin: Origin, seen: &mut HashMap<String, Game>) -> Self {
        let seat = table.seat();
        let mut game = table.settled();
        let mut held = None;
        if let Some(horizon) = origin.horizon {
            let delayed = table.delayed(horizon, seen.get(seat.game_id()));
            let extent = |game: &Game| {
                (game.start, game.moves.len(), game.result, game.status == Status::Broken)
            };
            held = (extent(&delayed) != extent(&game)).then(|| table.latest_news());
            seen.insert(seat.game_id().to_owned(), delayed.clone());
            game = delayed;
        }
        let is_public = seat.device.is_some() || !game.is_empty();
        let awaits_opening = table.awaits_opening();
        let game = is_public.then(|| {
            let mut game = event.label(game, seat);
            let clock = origin.clock.or(Faces::after_moves(&game));
            let (pgn, summary) = (game.public_pgn(), Summary::new(seat, &game, clock));
            if awaits_opening {
                game = event.label(table.without_moves(game.result), seat);
            }
            let pushed = push::for_lichess(game, seat, &event.public_tags, clock);
            Published { pgn, pushed, summary }
        });
        let is_broken = table.game.breaks().next().is_some();
        Self { seat: seat.id.clone(), origin, game, held, is_broken, awaits_opening }
    }
}

impl Edition {
    /// One that follows on from the games that a file has made public.
    pub(super) fn after(games: Vec<Game>) -> Self {
        let by_id = |game: Game| Some((game.tag("GameId")?.to_owned(), game));
        Self { seen: games.into_iter().filter_map(by_id).collect(), ..Self::default() }
    }

    /// Brings it up to date, and says whether anything is different.
    pub(super) fn refresh(&mut self, event: &Event, part: &SectionRound) -> bool {
        let horizon = event.delay.horizon();
        let tables = event.seating.of_part(part);
        let mut old = std::mem::take(&mut self.items).into_iter();
        let mut is_changed = old.len() != tables.len();
        for table in tables {
            let is_live = table.is_open && horizon.is_none();
            let clock = if is_live { last_press(event, table) } else { None };
            let origin = Origin { stamp: table.stamp, horizon, clock };
            // A later horizon adds nothing to a game that is all there.
            let stands = |item: &Item| {
                let is_same = item.origin == origin
                    || (item.held.is_none() && Origin { horizon, ..item.origin } == origin);
                is_same && item.seat == table.seat().id
            };
            let item = match old.next() {
                Some(item) if stands(&item) => item,
                before => {
                    let item = Item::new(event, table, origin, &mut self.seen);
                    is_changed |= before.is_none_or(|before| before.game != item.game);
                    item
                }
            };
            self.items.push(item);
        }
        let is_final =
            self.held().next().is_none() && tables.iter().all(|table| !table.is_running());
        is_changed | (std::mem::replace(&mut self.is_final, is_final) != is_final)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &Published> {
        self.items.iter().filter_map(|item| item.game.as_ref())
    }

    /// For each game of which the delay holds something back, the last snapshot or change that went into it.
    pub(super) fn held(&self) -> impl Iterator<Item = u64> {
        self.items.iter().filter_map(|item| item.held)
    }

    /// How many games are published only up to a gap.
    pub(super) fn broken(&self) -> usize {
        self.items.iter().filter(|item| item.is_broken).count()
    }

    /// How many games lichess has with no moves, because they start late.
    pub(super) fn late(&self) -> usize {
        self.items.iter().filter(|item| item.awaits_opening).count()
    }
}

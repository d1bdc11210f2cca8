//! One round of one section as the public has it.

use std::collections::HashMap;

use move_recorder::{Game, Observation};

use super::push::{self, Pushed};
use crate::event::{Event, Horizon, Table};
use crate::pairings::SectionRound;
use crate::results;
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
    horizon: Option<Horizon>,
    clock: Option<Faces>,
}

#[derive(Debug)]
struct Item {
    origin: Origin,
    game: Option<Published>,
    /// The delay holds some of it back.
    is_held: bool,
}

#[derive(Debug, Default)]
pub(super) struct Edition {
    /// In the order of their boards.
    items: Vec<Item>,
    pub(super) results: Vec<u8>,
    /// None of its games is running or held back.
    pub(super) is_final: bool,
    /// Under a delay, what the public last had, by `GameId`.
    seen: HashMap<String, Game>,
}

/// The clock at the last press in a running game.
fn last_press(event: &Event, table: &Table) -> Option<Faces> {
    let log = event.devices.get(table.device.as_ref()?)?.log_from(table.game.first_board);
    let clock = log.iter().rev().find_map(Observation::clock)?;
    Some(Faces { white: clock.white.into(), black: clock.black.into(), running: None })
}

impl Item {
    fn new(
        event: &Event,
        round: u32,
        table: &Table,
        origin: Origin,
        seen: &mut HashMap<String, Game>,
    ) -> Self {
        let id = table.seat.game_id(round);
        let game = event.published(round, table, origin.horizon, seen.remove(&id).as_ref());
        seen.extend(origin.horizon.and(game.clone()).map(|game| (id, game)));
        let whole = table.game.published();
        let shown = game.as_ref().map_or((0, None), |game| (game.moves.len(), game.result));
        let game = game.map(|game| {
            let clock = origin.clock.or(Faces::after_moves(&game));
            Published {
                pgn: game.public_pgn(),
                summary: Summary::new(&table.seat, &game, clock),
                pushed: push::for_lichess(game, &table.seat, &event.public_tags, clock),
            }
        });
        Self { origin, game, is_held: shown != (whole.moves.len(), whole.result) }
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
        let mut old = std::mem::take(&mut self.items).into_iter();
        let mut is_changed = false;
        let mut is_remade = false;
        for table in event.tables_of(part) {
            let is_live = table.game.is_open() && horizon.is_none();
            let clock = if is_live { last_press(event, table) } else { None };
            let origin = Origin { stamp: table.stamp, horizon, clock };
            // A later horizon adds nothing to a game that is all there.
            let stands = |item: &Item| {
                item.origin == origin
                    || (!item.is_held && Origin { horizon, ..item.origin } == origin)
            };
            let item = match old.next() {
                Some(item) if stands(&item) => item,
                before => {
                    let item = Item::new(event, part.round, table, origin, &mut self.seen);
                    is_remade = true;
                    is_changed |= before.is_none_or(|before| before.game != item.game);
                    item
                }
            };
            self.items.push(item);
        }
        is_changed |= old.next().is_some();
        if is_changed || is_remade || self.results.is_empty() {
            let results = results::csv(event.tables_of(part));
            is_changed |= results != self.results;
            self.results = results;
        }
        let is_final = !self.is_held() && event.tables_of(part).all(|table| !table.game.is_open());
        is_changed | (std::mem::replace(&mut self.is_final, is_final) != is_final)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &Published> {
        self.items.iter().filter_map(|item| item.game.as_ref())
    }

    pub(super) fn is_held(&self) -> bool {
        self.items.iter().any(|item| item.is_held)
    }
}

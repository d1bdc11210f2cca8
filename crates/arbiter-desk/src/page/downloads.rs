//! The PGN that the page offers.

use std::borrow::Cow;

use move_recorder::Game;

use crate::event::Event;

/// A round's games as they are published, but with no delay.
pub(crate) fn round(event: &Event, round: u32, section: Option<&str>) -> String {
    let tables = event.tables(Some(round)).iter();
    let wanted = tables.filter(|table| section.is_none_or(|section| table.seat.section == section));
    wanted
        .filter_map(|table| event.published(round, table, None, None))
        .map(|game| game.public_pgn())
        .collect()
}

/// All that the boards recorded and no round has: warm-ups, later games, and play after a break.
pub(super) fn aside(event: &mut Event) -> String {
    let all = event
        .devices
        .values()
        .flat_map(|device| device.games().iter().map(|game| (device.name.clone(), game.anchor())));
    let mut text = String::new();
    for (name, anchor) in all.collect::<Vec<_>>() {
        let owned = |game: &Game| game.parts().into_iter().map(Cow::into_owned).collect::<Vec<_>>();
        let parts = match event.holder(anchor) {
            Some((_, table)) => owned(&table.game).split_off(1),
            None => event.aside_game(anchor).map(|(game, _)| owned(&game)).unwrap_or_default(),
        };
        for mut part in parts {
            part.source.clone_from(&name);
            text += &part.pgn();
        }
    }
    text
}

//! The PGN that the page offers.

use crate::event::Event;

/// A round's games as they are published, but with no delay.
pub(crate) fn round(event: &Event, round: u32, section: Option<&str>) -> String {
    let tables = event.seating.of_round(round).iter().filter(|table| table.is_public());
    let wanted = tables
        .filter(|table| section.is_none_or(|section| table.seat().pairing.section == section));
    wanted.map(|table| event.label(table.settled(), table.seat()).public_pgn()).collect()
}

/// The same for all rounds.
pub(super) fn all(event: &Event) -> String {
    event.layout().rounds.iter().map(|started| round(event, started.number, None)).collect()
}

/// All that the boards recorded and no round has: warm-ups, later games, and play after a break.
pub(super) fn aside(event: &mut Event) -> String {
    let mut all = Vec::new();
    for (source, device) in &event.devices {
        let games = device
            .games()
            .iter()
            .filter(|game| game.outline.is_played() && !event.seating.is_discarded(source, game));
        all.extend(games.map(|game| (device.name.clone(), game.named(source))));
    }
    let mut text = String::new();
    for (name, game) in all {
        let published = usize::from(event.seating.holder(&game).is_some());
        let Ok(table) = event.table_with(&game) else { continue };
        for mut part in table.game.parts().into_iter().skip(published) {
            part.to_mut().source = Some(name.clone());
            text += &part.pgn();
        }
    }
    text
}

//! The PGN that the page offers.

use crate::broadcast::pgn;
use crate::event::Event;

/// The name and text of a file: a round's games as they are published, or those that are kept aside.
pub(crate) fn file(event: &mut Event, round: Option<u32>, is_aside: bool) -> (String, String) {
    match round {
        Some(round) if !is_aside => {
            let games =
                event.tables(Some(round)).iter().map(|table| pgn(&event.published(round, table)));
            (format!("round-{round}.pgn"), games.collect())
        }
        _ => ("aside.pgn".to_owned(), aside(event)),
    }
}

/// All that the boards recorded and no round has: warm-ups, later games, and play after a break.
fn aside(event: &mut Event) -> String {
    let all = event
        .devices
        .values()
        .flat_map(|device| device.games().iter().map(|game| (device.name.clone(), game.anchor())));
    let mut text = String::new();
    for (name, anchor) in all.collect::<Vec<_>>() {
        let parts: Vec<_> = match event.holder(anchor) {
            Some((_, table)) => table.game.parts().skip(1).cloned().collect(),
            None => event
                .aside_game(anchor)
                .iter()
                .flat_map(|(game, _)| game.parts())
                .cloned()
                .collect(),
        };
        for mut part in parts {
            part.source.clone_from(&name);
            text += &pgn(&part);
        }
    }
    text
}

//! The PGN that the page offers.

use crate::broadcast::{pgn, published};
use crate::event::Event;

/// The name and text of a file: a round's games as they are published, or those that are kept aside.
pub(super) fn file(event: &Event, round: Option<u32>, is_aside: bool) -> (String, String) {
    match round {
        Some(round) if !is_aside => (format!("round-{round}.pgn"), games(event, round)),
        _ => ("aside.pgn".to_owned(), aside(event)),
    }
}

fn games(event: &Event, round: u32) -> String {
    let seats = event.seats(Some(round));
    let games = seats.iter().filter_map(|seat| {
        let played =
            event.devices[&seat.source].game_in(event.window(Some(round), &seat.source))?;
        Some(pgn(&published(event, round, seat, &played)))
    });
    games.collect()
}

/// All that the boards recorded and no round has: warm-ups, later games, and play after a break.
fn aside(event: &Event) -> String {
    let seats: Vec<_> =
        event.rounds.iter().map(|round| (round.number, event.seats(Some(round.number)))).collect();
    let mut text = String::new();
    for (key, device) in &event.devices {
        let rounds = seats.iter().filter(|(_, seats)| seats.iter().any(|seat| seat.source == *key));
        let chosen =
            rounds.filter_map(|(round, _)| device.game_in(event.window(Some(*round), key)));
        let chosen: Vec<_> = chosen.map(|played| played.origin).collect();
        for played in device.played() {
            for part in played.parts().skip(usize::from(chosen.contains(&played.origin))) {
                let mut game = part.clone();
                game.source.clone_from(&device.name);
                text += &pgn(&game);
            }
        }
    }
    text
}

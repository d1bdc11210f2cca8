//! A game as lichess needs it. Lichess merges a game's tags into those that it has, and removes none.

use lichess_broadcast::Pushed;
use move_recorder::Game;
use pairing_files::PublicTags;

use crate::event::Seat;
use crate::summary::Faces;

/// Lichess reads a time control's base as minutes if it is no more than this.
const MOST_MINUTES: u32 = 180;
/// With a longer increment than this, such a base was meant as minutes.
const LONGEST_BLITZ_INCREMENT: u32 = 2;

fn face(seconds: f64) -> String {
    let seconds = seconds as u32;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A blitz control in minutes, as lichess would read it in any case.
fn in_minutes(control: &str) -> Option<String> {
    let (base, increment) = control.split_once('+').unwrap_or((control, "0"));
    let (base, increment) = (base.parse::<u32>().ok()?, increment.parse::<u32>().ok()?);
    let is_blitz =
        base <= MOST_MINUTES && base.is_multiple_of(60) && increment <= LONGEST_BLITZ_INCREMENT;
    is_blitz.then(|| format!("{}+{increment}", base / 60))
}

pub(super) fn for_lichess(
    mut game: Game,
    seat: &Seat,
    public: &PublicTags,
    clock: Option<Faces>,
) -> Pushed {
    let has_players = game.names_both_players();
    let mut tags = Vec::new();
    for name in seat.former_tags.iter().filter(|name| public.has(name)) {
        let is_number = name.ends_with("Elo") || name.ends_with("FideId");
        tags.push((name.clone(), if is_number { "0" } else { "-" }.to_owned()));
    }
    let termination = if game.result.is_some() { "normal" } else { "unterminated" };
    tags.push(("Termination".to_owned(), termination.to_owned()));
    if let Some(Faces { white, black, .. }) = clock {
        tags.extend([
            ("WhiteClock".to_owned(), face(white)),
            ("BlackClock".to_owned(), face(black)),
        ]);
    }
    tags.append(&mut game.tags);
    for (name, value) in &mut tags {
        // Any other character in a name makes lichess refuse the game.
        name.retain(|c| c.is_ascii_alphabetic());
        if name == "TimeControl"
            && let Some(minutes) = in_minutes(value)
        {
            *value = minutes;
        }
    }
    game.tags = tags;
    // From the times of moves alone, lichess would make up clocks.
    game.forget_times();
    Pushed { board: seat.pairing.number, pgn: game.public_pgn(), has_players }
}

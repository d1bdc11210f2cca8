//! Which columns of the pairings the public gets as tags.

/// Those of the PGN standard and of lichess that are about the event or the game.
const OF_GAME: [&str; 20] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "Result",
    "EventDate",
    "EventSponsor",
    "Section",
    "Stage",
    "Board",
    "Opening",
    "Variation",
    "SubVariation",
    "ECO",
    "Time",
    "UTCTime",
    "UTCDate",
    "TimeControl",
    "Termination",
    "GameId",
];

/// Those that follow `White` or `Black`. The standard's `NA` is an e-mail address, and is left out.
const OF_PLAYER: [&str; 6] = ["", "Title", "Elo", "USCF", "FideId", "Team"];

/// The usual tags, and those that the arbiter has added.
#[derive(Clone, Debug, Default)]
pub struct PublicTags(pub Vec<String>);

impl PublicTags {
    /// Whether the tag with this name is public.
    pub fn has(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let of_player = name.strip_prefix("white").or(name.strip_prefix("black"));
        let is_in = |usual: &[&str], name| usual.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        is_in(&OF_GAME, &name)
            || of_player.is_some_and(|rest| is_in(&OF_PLAYER, rest))
            || self.0.iter().any(|added| added.replace(' ', "").eq_ignore_ascii_case(&name))
    }
}

//! One pairing as a file gives it.

use game_record::Game;
use move_recorder::{InvalidTag, Tag, source_key};

use crate::names::{board_name, board_number, number, safe_name};

/// What programs write in place of an opponent.
const BYES: [&str; 6] = ["bye", "not paired", "spielfrei", "nicht ausgelost", "exempt", "-"];

/// One board in one round.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The name of its file, once it is in a [`Schedule`](crate::Schedule).
    pub file: String,
    /// Where it is there, such as `line 3`.
    pub place: String,
    /// Its section, which may be empty.
    pub section: String,
    /// Its round, or 0 if the file does not say.
    pub round: u32,
    /// Its board. Only one with a game may have 0.
    pub board: u32,
    /// Its device, as [`source_key`] writes it.
    pub source: Option<String>,
    /// All else that it says, as PGN tags.
    pub tags: Vec<(String, String)>,
    /// The game that was played, if the file has its moves.
    pub game: Option<Game>,
    /// It is the last of a file that does not end with a line break.
    pub may_be_cut_off: bool,
    pub(crate) lichess: Option<String>,
    /// What is doubtful in it.
    pub(crate) remarks: Vec<String>,
}

/// What one file says.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// Its pairings, in order.
    pub rows: Vec<Row>,
    /// Why some row is left out, each with its place.
    pub mistakes: Vec<String>,
    /// What it does not say, and has been assumed.
    pub guesses: Vec<String>,
}

impl Rows {
    /// Adds the row that some named cells make, unless it is a bye. Of two cells with one name, the later counts.
    pub(crate) fn add(&mut self, place: String, cells: &[(String, String)], game: Option<Game>) {
        if game.is_none() && is_bye(cells) {
            return;
        }
        match Row::new(cells, game) {
            Ok(row) => self.rows.push(Row { place, ..row }),
            Err(mistake) => self.leave_out(format!("{place}: {mistake}")),
        }
    }

    pub(crate) fn leave_out(&mut self, mistake: String) {
        self.mistakes.push(format!("{mistake}. The row is left out"));
    }
}

fn is_bye(cells: &[(String, String)]) -> bool {
    let cell = |wanted: &str| {
        let found = cells.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value.to_lowercase())
    };
    let (Some(white), Some(black)) = (cell("White"), cell("Black")) else { return false };
    let has_source = cell("source").is_some_and(|source| !source.is_empty());
    let is_alone = white.is_empty() != black.is_empty() && !has_source;
    is_alone || BYES.contains(&white.as_str()) || BYES.contains(&black.as_str())
}

impl Row {
    fn new(cells: &[(String, String)], game: Option<Game>) -> Result<Self, String> {
        let mut row = Self { game, ..Self::default() };
        for (name, value) in
            cells.iter().filter(|(name, value)| !name.is_empty() && !value.is_empty())
        {
            match name.to_lowercase().as_str() {
                "round" => row.round = number("round", value)?,
                "board" => row.board = board_number(value)?,
                "section" => row.section = safe_name(value),
                "source" => row.source = Some(source_key(value)),
                "lichess" => row.lichess = Some(value.clone()),
                _ => row.add_tag(name, value)?,
            }
        }
        let has_player = row.tag("White").or(row.tag("Black")).is_some();
        if row.game.is_some() {
            Ok(row)
        } else if row.board == 0 {
            Err("it has no board".to_owned())
        } else if row.source.is_none() && !has_player {
            Err("it has no source and no players".to_owned())
        } else {
            Ok(row)
        }
    }

    /// What a message calls its board.
    pub fn name(&self) -> String {
        board_name(&self.section, self.board)
    }

    /// The value of one of its tags.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    fn add_tag(&mut self, name: &str, value: &str) -> Result<(), String> {
        // This marks a player who has a fixed board.
        let value = value.trim_end_matches("*)").trim_end();
        let tag = match Tag::new(&name.replace(' ', ""), value) {
            Ok(tag) => tag,
            // A result that is not understood is no reason to take the players' names away.
            Err(invalid @ InvalidTag::Result) => {
                self.remarks.push(format!("`{value}` is passed over, as {invalid}"));
                return Ok(());
            }
            Err(invalid) => return Err(invalid.to_string()),
        };
        self.remarks.extend(tag.warning);
        self.tags.retain(|(name, _)| *name != tag.name);
        let is_unrated = tag.name.ends_with("Elo") && tag.value == "0";
        if !is_unrated && tag.value != "*" {
            self.tags.push((tag.name, tag.value));
        }
        Ok(())
    }
}

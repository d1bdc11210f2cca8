//! One pairing as a file gives it.

use move_recorder::{InvalidTag, Tag, source_key};

use super::section::safe_name;

/// What programs write in place of an opponent.
const BYES: [&str; 6] = ["bye", "not paired", "spielfrei", "nicht ausgelost", "exempt", "-"];

/// Board 3 of match 2 is board 203.
const BOARDS_OF_A_MATCH: u32 = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// Where it is in its file, such as `line 3`.
    pub(super) place: String,
    pub(super) section: Option<String>,
    pub(super) round: u32,
    pub(super) board: u32,
    pub(super) source: Option<String>,
    pub(super) lichess: Option<String>,
    pub(super) tags: Vec<(String, String)>,
    /// What is doubtful in it.
    pub(super) remarks: Vec<String>,
}

/// What one file says.
#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    pub(super) rows: Vec<Row>,
    /// Why some row is left out, each with its place.
    pub(super) mistakes: Vec<String>,
    /// Whether the last row was good, and may have been cut off.
    pub(super) is_unended: bool,
}

impl Rows {
    /// Adds the row that some named cells make, unless it is a bye. Of two cells with one name, the later counts.
    pub(super) fn add(&mut self, place: String, cells: &[(String, String)]) {
        self.is_unended = false;
        if is_bye(cells) {
            return;
        }
        match Row::new(cells) {
            Ok(row) => {
                self.rows.push(Row { place, ..row });
                self.is_unended = true;
            }
            Err(mistake) => self.leave_out(format!("{place}: {mistake}")),
        }
    }

    pub(super) fn leave_out(&mut self, mistake: String) {
        self.is_unended = false;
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
    fn new(cells: &[(String, String)]) -> Result<Self, String> {
        let mut row = Self::default();
        for (name, value) in
            cells.iter().filter(|(name, value)| !name.is_empty() && !value.is_empty())
        {
            match name.to_lowercase().as_str() {
                "round" => row.round = number("round", value)?,
                "board" => row.board = board_number(value)?,
                "section" => row.section = Some(safe_name(value)),
                "source" => row.source = Some(source_key(value)),
                "lichess" => row.lichess = Some(value.clone()),
                _ => row.add_tag(name, value)?,
            }
        }
        let has_player = row.tags.iter().any(|(name, _)| name == "White" || name == "Black");
        if row.round == 0 {
            Err("it has no round; give it a column `round`, or a heading such as `Round 1`"
                .to_owned())
        } else if row.board == 0 {
            Err("it has no board".to_owned())
        } else if row.source.is_none() && !has_player {
            Err("it has no source and no players".to_owned())
        } else {
            Ok(row)
        }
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

pub(super) fn number(noun: &str, value: &str) -> Result<u32, String> {
    let number = source_key(value).parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("`{value}` is no {noun} number"))
}

/// The number of a board, which in a team event is written `2.3`.
pub(super) fn board_number(value: &str) -> Result<u32, String> {
    let of_team = || {
        let (tie, board) = value.split_once('.')?;
        let board = board.parse().ok().filter(|board| (1..BOARDS_OF_A_MATCH).contains(board))?;
        tie.parse::<u32>().ok()?.checked_mul(BOARDS_OF_A_MATCH)?.checked_add(board)
    };
    of_team().map_or_else(|| number("board", value), Ok)
}

/// The id itself, or the end of the round's address.
pub(super) fn lichess_id(value: &str) -> Result<String, String> {
    let path = value.split(['#', '?']).next().unwrap_or(value);
    let id = path.trim().trim_end_matches('/').rsplit('/').next().unwrap_or(value);
    if id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        Ok(id.to_owned())
    } else {
        Err(format!("`{value}` is no id of a lichess round, which has 8 letters and digits"))
    }
}

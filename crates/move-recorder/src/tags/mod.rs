//! PGN tags for every game, and for single games and boards.

mod tag;

use std::collections::HashMap;
use std::io::Read;

use boardwalk_text::{Encoding, SheetError, SheetRow};

pub use tag::{InvalidTag, Tag};

use crate::Game;

/// The tags to give to games.
///
/// A row for a game overrules one for its file or its board, and that those for every game. Of several rows
/// for one file or board, the first is for its first game, the second for its second, and so on.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    for_all: Vec<Tag>,
    rows: Vec<Row>,
    /// Two people who change colours after each game, and the numbers that were no games.
    players: Option<[String; 2]>,
    dropped: Vec<u64>,
    /// The indices of the rows that name a game, and of the others by their file or else their source.
    by_game: HashMap<u64, Vec<usize>>,
    by_file: HashMap<String, Vec<usize>>,
    by_source: HashMap<String, Vec<usize>>,
}

#[derive(Clone, Debug, Default)]
struct Row {
    line: u64,
    game: Option<u64>,
    file: Option<String>,
    source: Option<String>,
    tags: Vec<Tag>,
}

/// The name of a physical board as it is compared. Spreadsheets write the number 101 as `101.0` or
/// `1.01E+02` too, and drop its leading zeros.
pub fn source_key(name: &str) -> String {
    let folded: String = name.chars().map(boardwalk_text::fold).collect();
    match folded.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 => number.to_string(),
        _ => folded,
    }
}

/// The name of a file as it is compared.
fn file_key(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').to_lowercase()
}

/// The ways in which a row may name a file: with fewer and fewer of its folders, and then without its ending.
fn file_keys(name: &str) -> Vec<String> {
    let path = file_key(name);
    let starts = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1));
    let mut keys: Vec<_> = starts.map(|start| path[start..].to_owned()).collect();
    keys.extend(keys.last().and_then(|name| Some(name.rsplit_once('.')?.0.to_owned())));
    keys
}

/// Of some rows for one file or board, the one for a game that so many came before.
fn row_after(rows: &[usize], earlier: u64) -> Option<&usize> {
    match rows {
        [only] => Some(only),
        several => several.get(usize::try_from(earlier).ok()?),
    }
}

impl Tags {
    /// Names two people, of whom the first has White in the first game. They change colours after each game,
    /// but not after those whose numbers are `dropped`.
    pub fn set_players(&mut self, players: [String; 2], dropped: Vec<u64>) {
        self.players = Some(players);
        self.dropped = dropped;
    }

    /// Adds a tag for every game.
    pub fn add(&mut self, tag: Tag) {
        self.for_all.push(tag);
    }

    /// Adds the rows of a CSV table, which has a column for each tag and one named `game`, `file` or `source`.
    /// It returns warnings about doubtful values.
    pub fn read_table(
        &mut self,
        input: impl Read,
        encoding: Encoding,
    ) -> Result<Vec<String>, SheetError> {
        let mut warnings = Vec::new();
        for row in boardwalk_text::read_sheet(input, encoding, &["game", "file", "source"])? {
            let row = Row::new(&row).map_err(|message| SheetError::Line(row.line, message))?;
            let doubts = row.tags.iter().filter_map(|tag| tag.warning.as_ref());
            warnings.extend(doubts.map(|warning| format!("line {}: {warning}", row.line)));
            let rows = match (row.game, &row.file, &row.source) {
                (Some(game), ..) => self.by_game.entry(game).or_default(),
                (None, Some(file), _) => self.by_file.entry(file.clone()).or_default(),
                (None, None, Some(source)) => self.by_source.entry(source.clone()).or_default(),
                (None, None, None) => {
                    let message = "the row names no game, file or source".to_owned();
                    return Err(SheetError::Line(row.line, message));
                }
            };
            rows.push(self.rows.len());
            self.rows.push(row);
        }
        Ok(warnings)
    }

    /// The lines of the table's rows.
    pub fn lines(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().map(|row| row.line)
    }

    /// The lines of the rows that apply to a game.
    pub fn lines_for(&self, game: &Game) -> impl Iterator<Item = u64> {
        self.rows_for(game).map(|row| row.line)
    }

    /// Whether some board has a row for each of several games.
    pub fn counts_games(&self) -> bool {
        self.by_source.values().any(|rows| rows.len() > 1)
    }

    fn rows_for(&self, game: &Game) -> impl Iterator<Item = &Row> {
        let source =
            if self.rows.is_empty() { None } else { game.source.as_deref().map(source_key) };
        let files = game
            .file
            .as_deref()
            .filter(|_| !self.rows.is_empty())
            .map(file_keys)
            .unwrap_or_default();
        let of_source = source.as_ref().and_then(|source| self.by_source.get(source));
        let of_source = of_source.and_then(|rows| row_after(rows, game.earlier_at_source));
        let of_file = files.iter().find_map(|file| self.by_file.get(file));
        let of_file = of_file.and_then(|rows| row_after(rows, game.earlier_in_file));
        let of_game = self.by_game.get(&game.number).into_iter().flatten();
        let rows =
            of_source.into_iter().chain(of_file).chain(of_game).map(|&index| &self.rows[index]);
        rows.filter(move |row| {
            (row.source.is_none() || row.source == source)
                && row.file.as_ref().is_none_or(|file| files.contains(file))
        })
    }

    /// Gives a game its tags, and the result that they name if it is over.
    pub fn apply(&self, game: &mut Game) {
        let tags = self.for_all.iter().chain(self.rows_for(game).flat_map(|row| &row.tags));
        game.tags = tags.map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        if let Some([first, second]) = &self.players {
            let dropped = self.dropped.iter().filter(|&&number| number < game.number).count();
            let is_odd = game.number % 2 != dropped as u64 % 2;
            let [white, black] = if is_odd { [first, second] } else { [second, first] };
            game.suggest_tag("White", white);
            game.suggest_tag("Black", black);
        }
        // A result given in advance would end a live broadcast with its first move.
        if !game.is_open() && !game.is_result_decided {
            game.result = game.tag("Result").and_then(|result| result.parse().ok()).or(game.result);
        }
    }
}

impl Row {
    fn new(cells: &SheetRow) -> Result<Self, String> {
        let mut row = Self { line: cells.line, ..Self::default() };
        for (name, value) in &cells.cells {
            if name.eq_ignore_ascii_case("game") {
                let number = tag::whole_number(value).and_then(|number| number.parse().ok());
                row.game = Some(number.ok_or_else(|| format!("`{value}` is no game number"))?);
            } else if name.eq_ignore_ascii_case("file") {
                row.file = Some(file_key(value));
            } else if name.eq_ignore_ascii_case("source") {
                row.source = Some(source_key(value));
            } else {
                row.tags.push(
                    Tag::new(&name.replace(' ', ""), value)
                        .map_err(|invalid| invalid.to_string())?,
                );
            }
        }
        Ok(row)
    }
}

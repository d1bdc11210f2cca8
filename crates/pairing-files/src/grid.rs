//! Pairings in a table: the desk's own, or one that a pairing program exports.

use boardwalk_text::{Encoding, GridRow, SheetError};

use crate::columns::{self, Columns, ROUND};
use crate::names::{BOARDS_OF_A_MATCH, board_number, other_side};
use crate::{Rows, Unreadable};

/// No table of pairings is wider, and a wider header would be slow to compare with itself.
pub(crate) const MOST_COLUMNS: usize = 256;

pub(crate) const NO_HEADER: &str = "it has no header with a column named `board` or `Bo.`";

const TEAM_GUESS: &str = "it does not say who has White, so the team that is named first is taken to have \
                          White on the odd boards";

pub(crate) fn read_csv(bytes: &[u8], encoding: Encoding) -> Result<Rows, Unreadable> {
    let lines = boardwalk_text::read_grid(bytes, encoding, &columns::keys());
    let lines = lines.map_err(|error| match error {
        SheetError::NoHeader(_) => Unreadable::new(NO_HEADER),
        other => Unreadable::new(other),
    })?;
    let mut grid = Grid::default();
    let mut last_place = String::new();
    for line in lines {
        match line {
            Ok(GridRow { line, cells }) => {
                last_place = format!("line {line}");
                grid.take(last_place.clone(), &cells);
            }
            Err(mistake) => grid.rows.leave_out(mistake.to_string()),
        }
    }
    if let Some(last) = grid.rows.rows.last_mut().filter(|last| last.place == last_place) {
        last.may_be_cut_off =
            !boardwalk_text::decode(bytes).trim_end_matches('\0').ends_with(['\n', '\r']);
    }
    Ok(grid.rows)
}

/// Goes down a table. A heading holds for the rows below it, and so does a header.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    pub(crate) rows: Rows,
    columns: Columns,
    event: Option<String>,
    round: Option<String>,
}

impl Grid {
    pub(crate) fn take(&mut self, place: String, cells: &[String]) {
        let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        match filled[..] {
            [] => {}
            [_, _, ..] if columns::is_header(cells) => {
                self.columns = Columns::new(&cells[..cells.len().min(MOST_COLUMNS)])
            }
            [text] if text.contains(char::is_alphabetic) => self.take_heading(text),
            _ if !self.has_header() => self.take_heading(&cells.join(" ")),
            _ => self.take_pairing(place, cells),
        }
    }

    pub(crate) fn has_header(&self) -> bool {
        !self.columns.names.is_empty()
    }

    /// Takes the round that some text names, as `Round 3` or `3. Runde`, and says whether it names one.
    pub(crate) fn take_round(&mut self, text: &str) -> bool {
        let lower = text.to_lowercase();
        let words: Vec<_> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let Some(index) = words.iter().position(|word| ROUND.contains(word)) else { return false };
        let before = index.checked_sub(1).map(|index| &words[index]);
        let ordinal =
            before.filter(|number| lower.contains(&format!("{number}. {}", words[index])));
        let mut numbers = ordinal.into_iter().chain(words.get(index + 1));
        let Some(number) = numbers.find(|word| word.parse::<u32>().is_ok()) else { return false };
        self.round = Some((*number).to_owned());
        true
    }

    fn take_heading(&mut self, text: &str) {
        let text = text.trim_matches([',', ';', '"', ' ', '\t']);
        // A site puts its own address above the event's name.
        let may_name_event = !self.has_header() && !text.is_empty() && !text.contains("http");
        if !self.take_round(text) && may_name_event {
            self.event.get_or_insert(text.to_owned());
        }
    }

    fn take_pairing(&mut self, place: String, cells: &[String]) {
        if self.columns.lacks_players() {
            self.columns.guess_players(cells);
        }
        let mut named = Vec::new();
        if !self.columns.has("round") {
            named.extend(self.round.clone().map(|round| ("round".to_owned(), round)));
            named.extend(self.event.clone().map(|event| ("Event".to_owned(), event)));
        }
        named.extend(self.columns.names.iter().cloned().zip(cells.iter().cloned()));
        // The unnamed column before a name may also hold a flag or a number.
        named.retain(|(name, value)| {
            !name.ends_with("Title") || value.starts_with(char::is_alphabetic)
        });
        let guess = match (self.columns.guessed(), board_of_match(&named)) {
            (Some(teams), Some(board)) => {
                seat_teams(&mut named, teams, board);
                Some(TEAM_GUESS.to_owned())
            }
            (Some([white, black]), None) => {
                Some(format!("the column `{white}` is taken for White, and `{black}` for Black"))
            }
            (None, _) if self.columns.lacks_players() => {
                Some("no column is named `White`, so the games have no names".to_owned())
            }
            (None, _) => None,
        };
        if let Some(guess) = guess.filter(|guess| self.rows.guesses.last() != Some(guess)) {
            self.rows.guesses.push(guess);
        }
        self.rows.add(place, &named, None);
    }
}

/// The 3 of a board that is written `2.3`.
fn board_of_match(named: &[(String, String)]) -> Option<u32> {
    let (_, board) = named.iter().find(|(name, value)| name == "board" && value.contains('.'))?;
    Some(board_number(board).ok().filter(|&board| board > BOARDS_OF_A_MATCH)? % BOARDS_OF_A_MATCH)
}

/// Gives the players of a match their teams and their colours, which alternate from board to board.
fn seat_teams(named: &mut Vec<(String, String)>, [first, second]: [&str; 2], board: u32) {
    // It is given from the first team's side, whose colour is only a guess.
    named.retain(|(name, _)| name != "Result");
    named.extend([("WhiteTeam".into(), first.into()), ("BlackTeam".into(), second.into())]);
    if board.is_multiple_of(2) {
        named.iter_mut().for_each(|(name, _)| *name = other_side(name));
    }
}

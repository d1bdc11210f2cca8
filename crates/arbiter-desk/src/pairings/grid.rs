//! Pairings in a table: the desk's own, or one that a pairing program exports.

use boardwalk_text::{Encoding, GridRow};

use super::row::Rows;

/// A row that has one of these is a header.
const KEYS: [&str; 6] = ["source", "board", "Bo.", "Bo", "Bd", "Br."];
/// The words before a round's number in a heading.
const ROUND_WORDS: [&str; 5] = ["round", "rd", "runde", "ronde", "ronda"];
/// No table of pairings is wider, and a wider header would be slow to compare with itself.
pub(super) const MOST_COLUMNS: usize = 256;

pub(super) fn read_csv(bytes: &[u8], encoding: Encoding) -> Result<Rows, String> {
    let mut grid = Grid::default();
    for row in
        boardwalk_text::read_grid(bytes, encoding, &KEYS).map_err(|error| error.to_string())?
    {
        match row {
            Ok(GridRow { line, cells }) => grid.take(format!("line {line}"), &cells),
            Err(mistake) => grid.rows.leave_out(mistake.to_string()),
        }
    }
    grid.rows.is_unended &=
        !boardwalk_text::decode(bytes).trim_end_matches('\0').ends_with(['\n', '\r']);
    Ok(grid.rows)
}

/// Goes down a table. A heading holds for the rows below it, and so does a header.
#[derive(Debug, Default)]
pub(super) struct Grid {
    pub(super) rows: Rows,
    /// What each column holds, as a row names it. One that is of no use has no name.
    columns: Vec<String>,
    event: Option<String>,
    round: Option<String>,
}

impl Grid {
    pub(super) fn take(&mut self, place: String, cells: &[String]) {
        let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        let is_key = |cell: &String| KEYS.iter().any(|key| cell.eq_ignore_ascii_case(key));
        match filled[..] {
            [] => {}
            [_, _, ..] if cells.iter().any(is_key) => self.take_header(&place, cells),
            [text] if text.contains(char::is_alphabetic) => self.take_heading(text),
            _ if self.columns.is_empty() => self.take_heading(&cells.join(" ")),
            _ => self.take_pairing(place, cells),
        }
    }

    pub(super) fn has_header(&self) -> bool {
        !self.columns.is_empty()
    }

    /// Takes the round that some text names, and says whether it names one.
    pub(super) fn take_round(&mut self, text: &str) -> bool {
        let lower = text.to_lowercase();
        let words: Vec<_> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let names_round =
            |pair: &&[&str]| ROUND_WORDS.contains(&pair[0]) && pair[1].parse::<u32>().is_ok();
        let Some(pair) = words.windows(2).find(names_round) else { return false };
        self.round = Some(pair[1].to_owned());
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

    fn take_header(&mut self, place: &str, cells: &[String]) {
        self.columns = columns(&cells[..cells.len().min(MOST_COLUMNS)]);
        let is_own = |name: &String| {
            ["", "round", "board", "source", "section", "lichess"]
                .contains(&name.to_lowercase().as_str())
        };
        if !self.columns.iter().all(is_own) && !self.has_column("White") {
            self.rows
                .mistakes
                .push(format!("{place}: no column is named `White`, so the games have no names"));
        }
    }

    fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.eq_ignore_ascii_case(name))
    }

    fn take_pairing(&mut self, place: String, cells: &[String]) {
        let mut named = Vec::new();
        if !self.has_column("round") {
            named.extend(self.round.clone().map(|round| ("round".to_owned(), round)));
            named.extend(self.event.clone().map(|event| ("Event".to_owned(), event)));
        }
        named.extend(self.columns.iter().cloned().zip(cells.iter().cloned()));
        // The unnamed column before a name may also hold a flag or a number.
        named.retain(|(name, value)| {
            !name.ends_with("Title") || value.starts_with(char::is_alphabetic)
        });
        self.rows.add(place, &named);
    }
}

/// What the columns of a header hold. Of two with one name, the first is White's and the second Black's.
fn columns(header: &[String]) -> Vec<String> {
    let letters = |name: &String| name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let keys: Vec<_> = header.iter().map(|name| letters(name).to_lowercase()).collect();
    let column = |(index, key): (usize, &String)| {
        let side = if keys[..index].contains(key) { "Black" } else { "White" };
        let is_twice = keys.iter().filter(|other| *other == key).count() == 2;
        match key.as_str() {
            "" => String::new(),
            "bo" | "bd" | "br" => "board".to_owned(),
            "res" => "Result".to_owned(),
            "whiteplayer" | "whitename" => "White".to_owned(),
            "blackplayer" | "blackname" => "Black".to_owned(),
            _ if !is_twice => header[index].clone(),
            "name" | "player" => side.to_owned(),
            "rtg" | "elo" | "rating" => format!("{side}Elo"),
            "no" | "nr" | "sno" | "pts" => String::new(),
            _ => format!("{side}{}", letters(&header[index])),
        }
    };
    let mut columns: Vec<_> = keys.iter().enumerate().map(column).collect();
    for index in 1..columns.len() {
        if header[index - 1].is_empty() && ["White", "Black"].contains(&columns[index].as_str()) {
            columns[index - 1] = format!("{}Title", columns[index]);
        }
    }
    columns
}

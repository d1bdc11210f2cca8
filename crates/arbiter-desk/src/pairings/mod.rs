//! Who plays on which board in each round.

mod merge;
mod watch;

use std::collections::{BTreeMap, HashMap};

use cli_support::{Encoding, SheetRow};
use move_recorder::{Tag, source_key};
use serde::{Deserialize, Serialize};

pub(crate) use watch::Watch;

/// The pairings of one round.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Pairings {
    /// The id of its broadcast.
    pub(crate) lichess: Option<String>,
    /// In the order of their numbers.
    pub(crate) seats: Vec<Seat>,
    /// They were read back from the round's games, and no table has paired it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_restored: bool,
}

/// One board in one round.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Seat {
    /// It stays the same when the table is mended, so that rulings stay with their players.
    #[serde(default)]
    pub(crate) id: String,
    pub(crate) number: u32,
    /// The device, as [`source_key`] writes it.
    pub(crate) source: String,
    /// The sources that it had earlier in its round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) former: Vec<String>,
    pub(crate) tags: Vec<(String, String)>,
}

impl Seat {
    /// The seat of a device in a round that no table pairs.
    pub(crate) fn unpaired(round: Option<u32>, number: u32, source: &str) -> Self {
        Self {
            id: format!("r{}s{source}", round.unwrap_or(0)),
            number,
            source: source.to_owned(),
            ..Self::default()
        }
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn players(&self) -> Vec<String> {
        ["White", "Black"]
            .into_iter()
            .filter_map(|side| self.tag(side))
            .map(str::to_owned)
            .collect()
    }

    /// What lichess knows its game by.
    pub(crate) fn game_id(&self, round: u32) -> String {
        if self.id.starts_with(&format!("r{round}b")) {
            self.id.clone()
        } else {
            format!("r{round}b{}", self.number)
        }
    }
}

/// The whole of `pairings.csv`.
#[derive(Debug, Default)]
struct Table {
    rounds: BTreeMap<u32, Pairings>,
    /// The first line on which each source stands.
    sources: BTreeMap<String, u64>,
    /// What is doubtful in a row, or why one is left out.
    warnings: Vec<String>,
    has_bad_row: bool,
    /// The round and board of the last row, if the file may have been cut off in it.
    unended: Option<(u32, u32)>,
    /// The line on which each round has a board's number or a source, by how a message names it.
    used: HashMap<(u32, String), u64>,
}

impl Table {
    fn parse(bytes: &[u8], encoding: Encoding) -> Result<Self, String> {
        let rows = cli_support::read_sheet_rows(bytes, encoding, &["source"]);
        let mut table = Self::default();
        for row in rows.map_err(|error| error.to_string())? {
            table.unended = None;
            let added = row.map_err(|error| error.to_string()).and_then(|row| {
                table.add(&row).map_err(|mistake| format!("line {}: {mistake}", row.line))
            });
            table.has_bad_row |= added.is_err();
            table
                .warnings
                .extend(added.err().map(|mistake| format!("{mistake}. The row is left out")));
        }
        table
            .unended
            .take_if(|_| cli_support::decode(bytes).trim_end_matches('\0').ends_with(['\n', '\r']));
        for pairings in table.rounds.values_mut() {
            pairings.seats.sort_by_key(|seat| seat.number);
        }
        Ok(table)
    }

    fn add(&mut self, row: &SheetRow) -> Result<(), String> {
        let (mut round, mut board, mut source, mut lichess) = (None, None, None, None);
        let mut tags = Vec::new();
        for (name, value) in &row.cells {
            match name.to_lowercase().as_str() {
                "round" => round = Some(number("round", value)?),
                "board" => board = Some(number("board", value)?),
                "source" => source = Some(source_key(value)),
                "lichess" => lichess = Some(lichess_id(value)),
                _ => {
                    let tag = Tag::new(&name.replace(' ', ""), value);
                    let tag = tag.map_err(|invalid| invalid.to_string())?;
                    let located = |warning| format!("line {}: {warning}", row.line);
                    self.warnings.extend(tag.warning.map(located));
                    tags.push((tag.name, tag.value));
                }
            }
        }
        let round = round.ok_or("it has no round")?;
        let number = board.ok_or("it has no board")?;
        let source = source.ok_or("it has no source")?;
        let names = [format!("board {number}"), format!("the source {source}")];
        for name in &names {
            if let Some(line) = self.used.get(&(round, name.clone())) {
                return Err(format!("{name} is used twice in round {round}: see line {line}"));
            }
        }
        self.used.extend(names.map(|name| ((round, name), row.line)));
        // A wrong id is no reason to take the players' names away.
        if let Some(Err(mistake)) = lichess.map(|id| self.set_lichess(round, id?)) {
            self.warnings.push(format!("line {}: {mistake}", row.line));
        }
        self.sources.entry(source.clone()).or_insert(row.line);
        self.unended = Some((round, number));
        self.rounds.entry(round).or_default().seats.push(Seat {
            number,
            source,
            tags,
            ..Seat::default()
        });
        Ok(())
    }

    fn set_lichess(&mut self, round: u32, id: String) -> Result<(), String> {
        for (&other, pairings) in &self.rounds {
            match &pairings.lichess {
                Some(known) if other == round && *known != id => {
                    return Err(format!("round {round} has two lichess ids, {known} and {id}"));
                }
                Some(known) if other != round && *known == id => {
                    return Err(format!("the lichess id {id} is round {other}'s already"));
                }
                _ => {}
            }
        }
        self.rounds.entry(round).or_default().lichess = Some(id);
        Ok(())
    }
}

fn number(noun: &str, value: &str) -> Result<u32, String> {
    let number = source_key(value).parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("`{value}` is no {noun} number"))
}

/// The id itself, or the end of the round's address.
fn lichess_id(value: &str) -> Result<String, String> {
    let id = value.trim_end_matches('/').rsplit('/').next().unwrap_or(value);
    if id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        Ok(id.to_owned())
    } else {
        Err(format!("`{value}` is no id of a lichess round, which has 8 letters and digits"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(rows: &str) -> Result<Table, String> {
        Table::parse(
            format!("Round;Board;Source;White;lichess\n{rows}").as_bytes(),
            Encoding::default(),
        )
    }

    #[test]
    fn seats_are_in_the_order_of_their_boards() {
        let table = parse("1;10;7.0;Anna;https://lichess.org/broadcast/a/b/AbCd1234\n1.0;9;COM3\n");
        let pairings = &table.unwrap().rounds[&1];
        let seats: Vec<_> =
            pairings.seats.iter().map(|seat| (seat.number, &*seat.source)).collect();
        assert_eq!(seats, [(9, "COM3"), (10, "7")]);
        assert_eq!(pairings.lichess.as_deref(), Some("AbCd1234"));
    }

    #[test]
    fn a_mistake_names_its_line() {
        for (rows, mistake) in [
            ("1;1;7\n1;1;8\n", "line 3: board 1 is used twice in round 1: see line 2"),
            ("1;1;7\n1;2;7\n", "line 3: the source 7 is used twice"),
            ("one;1;7\n", "line 2: `one` is no round number"),
            ("1;;7\n", "line 2: it has no board"),
            ("1;1;7;A;../../me\n", "line 2: `../../me` is no id"),
            ("1;1;7;A;AAAAAAAA\n1;2;8;B;BBBBBBBB\n", "line 3: round 1 has two lichess ids"),
            (
                "1;1;7;A;AAAAAAAA\n2;1;7;B;AAAAAAAA\n",
                "line 3: the lichess id AAAAAAAA is round 1's",
            ),
        ] {
            assert!(parse(rows).unwrap().warnings[0].starts_with(mistake), "{mistake}");
        }
    }
}

//! PGN tags from the command line and from a table.

use std::path::Path;

use anyhow::{Context, bail};
use cli_support::{Encoding, Input, Lines};
use move_recorder::{Game, Score};

/// The most bytes in a table of tags.
const LARGEST_TABLE: usize = 16 << 20;

/// Tags whose spelling matters to other programs.
const KNOWN: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Board"];

#[derive(Debug, Default)]
pub(crate) struct Tags {
    /// The first row has no key, and applies to every game. Later rows overrule earlier ones.
    rows: Vec<Row>,
}

#[derive(Debug, Default)]
struct Row {
    game: Option<u64>,
    source: Option<String>,
    tags: Vec<(String, String)>,
}

fn tag(name: &str, value: &str) -> Result<(String, String), String> {
    let name = KNOWN.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return Err(format!(
            "`{}` is no tag name, which has only letters, digits and underscores",
            name.escape_debug()
        ));
    }
    let value = if name == "Result" { value.replace('½', "1/2") } else { value.to_owned() };
    match name {
        "FEN" | "SetUp" | "Variant" => {
            Err(format!("the {name} tag follows from --start and --variant"))
        }
        "Result" if value != "*" && value.parse::<Score>().is_err() => {
            Err("a result is 1-0, 0-1, 1/2-1/2 or *".to_owned())
        }
        _ => Ok((name.to_owned(), value)),
    }
}

/// A key as it is compared. Spreadsheets write the number 101 as `101.0` or `1.01E+02` too.
fn key(text: &str) -> String {
    let folded: String = text.chars().map(cli_support::fold).collect();
    match folded.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 => number.to_string(),
        _ => folded,
    }
}

pub(crate) fn parse_option(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as White=Anna")?;
    tag(name.trim(), value)
}

impl Tags {
    pub(crate) fn new(
        for_all: Vec<(String, String)>,
        table: Option<&Path>,
        encoding: Encoding,
    ) -> anyhow::Result<Self> {
        let mut rows = vec![Row { tags: for_all, ..Row::default() }];
        if let Some(path) = table {
            let Input { name, reader } = Input::open(path, "a table of tags")?;
            rows.extend(read_table(Lines::new(reader, encoding)).context(name)?);
        }
        rows.sort_by_key(|row| (row.game.is_some(), row.source.is_some()));
        Ok(Self { rows })
    }

    pub(crate) fn apply(&self, game: &mut Game) {
        let applies = |row: &&Row| {
            row.game.is_none_or(|number| number == game.number)
                && (row.source.is_none() || row.source == game.source.as_deref().map(key))
        };
        game.tags =
            self.rows.iter().filter(applies).flat_map(|row| row.tags.iter().cloned()).collect();
        // A result given in advance would end a live broadcast with its first move.
        if game.status != move_recorder::Status::InProgress {
            game.result =
                value(game, "Result").and_then(|result| result.parse().ok()).or(game.result);
        }
    }
}

/// The value of a game's tag. Of several, the last counts.
pub(crate) fn value<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tags.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
}

fn read_table(mut lines: Lines<impl std::io::Read>) -> anyhow::Result<Vec<Row>> {
    let is_key =
        |name: &str, key: &str| name.trim().trim_matches('"').trim().eq_ignore_ascii_case(key);
    // The header is the first line with a key column; a title may stand above it.
    let (mut text, mut header) = (String::new(), None);
    while let Some(line) = lines.next_line()? {
        let content = line.text();
        let has_key = |separator: &char| {
            content.contains(*separator)
                && content
                    .split(*separator)
                    .any(|name| is_key(name, "game") || is_key(name, "source"))
        };
        header = header
            .or_else(|| Some((line.number, [',', ';', '\t', '|'].into_iter().find(has_key)?)));
        if header.is_some() {
            text.extend([&*content, "\n"]);
        }
        if text.len() > LARGEST_TABLE || line.number > LARGEST_TABLE as u64 {
            bail!("the table is larger than the limit of {} MiB", LARGEST_TABLE >> 20);
        }
    }
    let (first_line, separator) = header.context(
        "expected a header with a column named `game` or `source`, and a column for each tag",
    )?;
    let mut table = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let names = table.headers()?.clone();
    let mut rows = Vec::new();
    for record in table.records() {
        let (record, mut row) = (record?, Row::default());
        let line = first_line + record.position().map_or(0, |position| position.line() - 1);
        if record.iter().skip(names.len()).any(|value| !value.is_empty()) {
            bail!(
                "line {line}: there are more cells than columns; put quotes round a value that holds `{}`",
                separator.escape_debug()
            );
        }
        if record == names {
            continue;
        }
        for (name, value) in
            names.iter().zip(&record).filter(|(name, value)| !name.is_empty() && !value.is_empty())
        {
            if is_key(name, "game") {
                row.game = Some(
                    key(value)
                        .parse()
                        .ok()
                        .with_context(|| format!("line {line}: `{value}` is no game number"))?,
                );
            } else if is_key(name, "source") {
                row.source = Some(key(value));
            } else {
                row.tags.push(
                    tag(&name.replace(' ', ""), value)
                        .map_err(|message| anyhow::anyhow!("line {line}: {message}"))?,
                );
            }
        }
        match (&row.game, &row.source) {
            (None, None) if !row.tags.is_empty() => {
                bail!("line {line}: the row names no game or source")
            }
            _ => rows.push(row),
        }
    }
    Ok(rows)
}

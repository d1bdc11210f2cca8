//! Sittings whose games are known, from the files of the outside test data.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::Context;
use flate2::read::GzDecoder;
use move_recorder::{Event, ReadOptions, Reader};
use serde_json::Value;

#[derive(Debug)]
pub(super) struct TrueGame {
    /// Its legal moves in UCI, and after how many of them an illegal one stood.
    pub(super) moves: Vec<String>,
    pub(super) breaks: Vec<usize>,
    pub(super) signalled: Option<String>,
}

#[derive(Debug)]
pub(super) struct Sitting {
    pub(super) games: Vec<TrueGame>,
    pub(super) events: Vec<Event>,
}

fn true_game(game: &Value) -> TrueGame {
    let words = || game["moves"].as_str().unwrap_or_default().split_whitespace();
    TrueGame {
        moves: words().filter(|word| !word.starts_with('!')).map(String::from).collect(),
        breaks: words()
            .enumerate()
            .filter(|(_, word)| word.starts_with('!'))
            .map(|(index, _)| index)
            .collect(),
        signalled: game["signalled"].as_str().map(String::from),
    }
}

/// A line has `games`, `options` and `lines`; or it is one game, with its `frames`.
fn sitting(line: &str) -> anyhow::Result<Sitting> {
    let value: Value = serde_json::from_str(line)?;
    let lines =
        value["lines"].as_array().or(value["frames"].as_array()).context("it has no log")?;
    let log: String =
        lines.iter().filter_map(Value::as_str).flat_map(|line| [line, "\n"]).collect();
    let mut options = ReadOptions::default();
    if value["options"][0] == "--classes" {
        options.classes = value["options"][1].as_str().map(str::parse).transpose()?;
    }
    let games = value["games"].as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
    Ok(Sitting {
        games: games.iter().map(true_game).collect(),
        events: Reader::new(log.as_bytes(), &options).filter_map(Result::ok).collect(),
    })
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<Sitting>> {
    let read = || -> anyhow::Result<Vec<Sitting>> {
        let file = File::open(path)?;
        let text: Box<dyn BufRead> = if path.extension().is_some_and(|ending| ending == "gz") {
            Box::new(BufReader::new(GzDecoder::new(file)))
        } else {
            Box::new(BufReader::new(file))
        };
        text.lines().map(|line| sitting(&line?)).collect()
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

//! `conformance`: the rules and the PGN reader against data from outside.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use atomic_sim::{Atomic, AtomicPosition};
use board_core::{Castling, Chess960, Position, Rules, Standard, State, pgn};
use rayon::prelude::*;

/// The outcome of each record of a set, by its name.
type Outcomes = Vec<(String, anyhow::Result<()>)>;

/// Runs every set under `folder`, prints a count for each, and says whether all passed.
pub fn run(folder: &Path, max_nodes: u64) -> anyhow::Result<bool> {
    let (data, mut failed) = (folder.join("data"), 0);
    let mut report = |set: &str, outcomes: Outcomes| {
        let failures: Vec<_> = outcomes
            .iter()
            .filter_map(|(name, outcome)| Some((name, outcome.as_ref().err()?)))
            .collect();
        failures.iter().for_each(|(name, error)| println!("FAILED {set} {name}: {error:#}"));
        println!("{set}: {} passed, {} failed", outcomes.len() - failures.len(), failures.len());
        failed += failures.len() + usize::from(outcomes.is_empty());
    };
    report(
        "atomic-cases",
        table(&folder.join("spec/atomic-cases.tsv"))?
            .iter()
            .map(|row| (row["id"].clone(), atomic_case(row)))
            .collect(),
    );
    for (name, variant) in [
        ("world_matches", Standard::NAME),
        ("dortmund", Standard::NAME),
        ("atomic_fics", Atomic::NAME),
        ("atomic_pychess", Atomic::NAME),
        ("chess960_fics", Chess960::NAME),
    ] {
        let rows = table(&data.join(format!("games/{name}.expected.tsv")))?;
        report(name, games(&data.join(format!("games/{name}.pgn")), variant, &rows)?);
    }
    let (rows, mut awkward) = (table(&data.join("awkward-pgn/expected.tsv"))?, Outcomes::new());
    for rows in rows.chunk_by(|a, b| a["file"] == b["file"]) {
        let mut outcomes =
            games(&data.join("awkward-pgn").join(&rows[0]["file"]), Standard::NAME, rows)?
                .into_iter();
        awkward.push((
            rows[0]["file"].clone(),
            outcomes.try_for_each(|(game, outcome)| outcome.context(game)),
        ));
    }
    report("awkward-pgn", awkward);
    report("atomic-perft", perft::<Atomic>(&data.join("perft/atomic.perft"), max_nodes)?);
    report("tricky-perft", perft::<Chess960>(&data.join("perft/tricky.perft"), max_nodes)?);
    report("chess960-perft", perft::<Chess960>(&data.join("perft/chess960.perft"), max_nodes)?);
    Ok(failed == 0)
}

type Row = HashMap<String, String>;

fn read(path: &Path) -> anyhow::Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn table(path: &Path) -> anyhow::Result<Vec<Row>> {
    let text = read(path)?;
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let names = lines.next().context("no header")?;
    Ok(lines.map(|values| names.clone().zip(values).collect()).collect())
}

/// Compares what was `found` with those of the columns that the row has.
fn expect(row: &Row, found: &[(&str, String)]) -> anyhow::Result<()> {
    for (column, found) in found {
        if let Some(expected) = row.get(*column) {
            ensure!(found == expected, "{column} is {found}, not {expected}");
        }
    }
    Ok(())
}

fn atomic_case(row: &Row) -> anyhow::Result<()> {
    let mut position: AtomicPosition = row["fen"].parse()?;
    let castling = if row["chess960"] == "true" { Castling::Chess960 } else { Castling::Classical };
    let listed =
        position.legal_moves().iter().find(|mv| mv.uci(castling).to_string() == row["uci"]);
    ensure!(
        listed == position.find_move(row["uci"].parse()?).ok(),
        "the generator and the check of one move disagree"
    );
    let Some(mv) = listed else { return expect(row, &[("verdict", "illegal".to_owned())]) };
    ensure!(position.parse_move(&row["san"]) == Ok(mv), "the SAN is not read as this move");
    let san = position.san(mv).to_string();
    position.play(mv)?;
    let state = match position.state() {
        State::Ongoing if position.is_insufficient_material() => "insufficient".to_owned(),
        State::Ongoing if position.is_check() => "check".to_owned(),
        state => state.to_string(),
    };
    expect(
        row,
        &[
            ("verdict", "legal".to_owned()),
            ("san", san),
            ("fen_after", position.to_string()),
            ("state_after", state),
        ],
    )
}

fn games(path: &Path, default: &'static str, rows: &[Row]) -> anyhow::Result<Outcomes> {
    fn replay<R: Rules>(game: &pgn::Game, row: &Row) -> anyhow::Result<()> {
        let last = game.positions::<R>().last().context("no position")??;
        expect(
            row,
            &[
                ("plies", game.moves().len().to_string()),
                ("final_fen", last.to_string()),
                ("state", last.state().to_string()),
            ],
        )
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut games = pgn::Reader::new(&bytes[..]);
    let mut check = |row: &Row| {
        let game = games.next().context("the file has no such game")??;
        match game.variant(&[Standard::NAME, Chess960::NAME, Atomic::NAME], default)? {
            Standard::NAME => replay::<Standard>(&game, row),
            Chess960::NAME => replay::<Chess960>(&game, row),
            _ => replay::<Atomic>(&game, row),
        }
    };
    let mut outcomes: Outcomes =
        rows.iter().map(|row| (format!("game {}", row["game"]), check(row))).collect();
    outcomes.extend(games.map(|_| {
        ("after the last game".to_owned(), Err(anyhow::anyhow!("another game was read")))
    }));
    Ok(outcomes)
}

fn perft<R: Rules>(path: &Path, max_nodes: u64) -> anyhow::Result<Outcomes> {
    let mut records = Vec::<(String, String, Vec<(u8, u64)>)>::new();
    for line in read(path)?.lines() {
        match (line.split_once(' '), records.last_mut()) {
            (Some(("id", id)), _) => records.push((id.to_owned(), String::new(), Vec::new())),
            (Some(("epd", fen)), Some(record)) => record.1 = fen.to_owned(),
            (Some(("perft", counts)), Some(record)) => {
                let (depth, nodes) =
                    counts.split_once(' ').context("expected a depth and a count")?;
                record.2.push((depth.parse()?, nodes.parse()?));
            }
            _ => ensure!(line.trim().is_empty() || line.starts_with('#'), "cannot read `{line}`"),
        }
    }
    let mut skipped = Vec::new();
    for (id, _, counts) in &mut records {
        let depths: Vec<_> = counts
            .extract_if(.., |(_, nodes)| *nodes > max_nodes)
            .map(|(depth, _)| depth.to_string())
            .collect();
        skipped.extend((!depths.is_empty()).then(|| format!("{id}:{}", depths.join(","))));
    }
    if !skipped.is_empty() {
        println!(
            "skipped for being above {max_nodes} nodes, as record:depths: {}",
            skipped.join(" ")
        );
    }
    let check = |fen: &str, counts: &[(u8, u64)]| {
        let position: Position<R> = fen.parse()?;
        counts.iter().try_for_each(|&(depth, nodes)| {
            let found = position.perft(depth);
            ensure!(found == nodes, "depth {depth} has {found} nodes, not {nodes}");
            Ok(())
        })
    };
    Ok(records
        .into_par_iter()
        .filter(|record| !record.2.is_empty())
        .map(|(id, fen, counts)| (id, check(&fen, &counts)))
        .collect())
}

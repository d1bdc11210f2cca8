//! `arbiter-desk` at a large blitz event: it restarts after nine rounds, and then records a tenth. It reads
//! `/proc`, so it needs Linux.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use board_core::{Color, Placement, Position};
use serde_json::json;

use crate::desk::{Desk, Lichess, LiveChess};
use crate::tools::Tools;

const BOARDS: usize = 200;
const ROUNDS: usize = 9;
/// The seconds of a ply, and for how long the live round is watched.
const PLY: f64 = 2.5;
const WATCHED: f64 = 60.0;
/// The seconds in which a desk writes its files, and pushes each round.
const SETTLING: u64 = 25;
/// How long the page rests between its requests.
const PAGE_PAUSE: Duration = Duration::from_millis(40);
/// The ticks of `/proc` in a second.
const TICKS: f64 = 100.0;

enum Act {
    Lift(Placement),
    Place(Placement),
    Press([u32; 2], bool),
}

/// What every board does in a round, by its seconds.
fn round(games: &[&[Position]], number: usize) -> Vec<(f64, String, Act)> {
    let mut acts = Vec::new();
    for board in 0..BOARDS {
        let positions = games[(number * BOARDS + board) % games.len()];
        let mut add = |time, act| acts.push((time, (1000 + board).to_string(), act));
        add(0.0, Act::Place(Placement::INITIAL));
        for (ply, pair) in positions.windows(2).enumerate() {
            let time = PLY * (1.0 + ply as f64 + board as f64 / BOARDS as f64);
            let (mut lifted, after) = (*pair[0].placement(), *pair[1].placement());
            lifted.clear(lifted.difference(&after));
            add(time - 0.4, Act::Lift(lifted));
            add(time, Act::Place(after));
            let left = [ply + 2, ply + 1].map(|plies| 600 - (plies / 2 * 2) as u32);
            add(time + 0.2, Act::Press(left, pair[1].turn() == Color::White));
        }
    }
    acts.sort_by(|a, b| a.0.total_cmp(&b.0));
    acts
}

fn write_folder(folder: &Path, games: &[&[Position]]) -> anyhow::Result<()> {
    let mut table = BufWriter::new(File::create(folder.join("pairings.csv"))?);
    writeln!(table, "round,board,source,White,Black,lichess")?;
    for (round, board) in
        (1..=ROUNDS + 1).flat_map(|round| (0..BOARDS).map(move |board| (round, board)))
    {
        writeln!(
            table,
            "{round},{},{},White {board},Black {board},round{round:03}",
            board + 1,
            1000 + board
        )?;
    }
    table.flush()?;
    let mut journal = BufWriter::new(File::create(folder.join("journal.jsonl"))?);
    writeln!(journal, "{}", json!({"format": "arbiter-desk journal", "version": 1}))?;
    for number in 1..=ROUNDS {
        writeln!(journal, "{}", json!({"entry": "round", "round": number, "date": "2026.01.01"}))?;
        for (seconds, serial, act) in round(games, number) {
            let (key, value) = match act {
                Act::Lift(placement) | Act::Place(placement) => {
                    ("board", placement.to_string().into())
                }
                Act::Press([white, black], run) => {
                    ("clock", json!({"white": white, "black": black, "run": run}))
                }
            };
            let time = 1.6e9 + 1800.0 * number as f64 + seconds;
            writeln!(
                journal,
                "{}",
                json!({"entry": key, "serialnr": serial, "time": time, key: value})
            )?;
        }
    }
    Ok(journal.flush()?)
}

/// The processor seconds that a desk has used, and its peak megabytes.
pub(super) fn usage(desk: &Desk) -> anyhow::Result<(f64, f64)> {
    let read = |name: &str| fs::read_to_string(format!("/proc/{}/{name}", desk.process.id()));
    let ticks: f64 = read("stat")?.split(' ').skip(13).take(2).flat_map(str::parse::<f64>).sum();
    let status = read("status")?;
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    Ok((ticks / TICKS, peak.context("no peak")?.parse::<f64>()? * 1024.0 / 1e6))
}

/// For each board, the move that the page has not shown yet, and when it was made.
pub(super) type Unseen = Mutex<HashMap<String, (String, Instant)>>;

/// Asks for news as the page does, for so many seconds, and returns those that each move took.
pub(super) fn watch(desk: &Desk, unseen: &Unseen, seconds: f64) -> anyhow::Result<Vec<f64>> {
    let (began, mut version, mut delays) = (Instant::now(), 0, Vec::new());
    while began.elapsed().as_secs_f64() < seconds {
        let wall = desk.get(&format!("wall?since={version}"))?;
        version = wall["version"].as_u64().context("no version")?;
        for tile in wall["tiles"].as_array().context("no tiles")? {
            let mut unseen = unseen.lock().map_err(|_| anyhow!("the boards have failed"))?;
            let source = tile["source"].as_str().unwrap_or_default();
            if unseen.get(source).is_some_and(|(squares, _)| tile["squares"] == *squares) {
                delays.extend(unseen.remove(source).map(|(_, made)| made.elapsed().as_secs_f64()));
            }
        }
        thread::sleep(PAGE_PAUSE);
    }
    Ok(delays)
}

/// The median, the 99th percentile and the longest of the delays of so many moves.
pub(super) fn percentiles(mut delays: Vec<f64>, moves: usize) -> String {
    // A move that the page never showed counts as the slowest.
    delays.resize(moves, f64::INFINITY);
    delays.sort_by(f64::total_cmp);
    let delay = |percent: usize| 1e3 * delays[(delays.len() - 1) * percent / 100];
    format!("{:.0} / {:.0} / {:.0} ms", delay(50), delay(99), delay(100))
}

/// Plays the live round, and returns the number of its moves.
fn play(livechess: &LiveChess, games: &[&[Position]], unseen: &Unseen) -> anyhow::Result<usize> {
    let (began, mut last, mut moves) = (Instant::now(), Duration::ZERO, 0);
    for (seconds, serial, act) in
        round(games, ROUNDS + 1).into_iter().filter(|act| (0.1..WATCHED).contains(&act.0))
    {
        let due = Duration::from_millis((seconds * 1000.0) as u64);
        thread::sleep(due.saturating_sub(began.elapsed()));
        livechess.pass(due - std::mem::replace(&mut last, due));
        match act {
            Act::Lift(placement) => livechess.show(&serial, &placement.to_string()),
            Act::Place(placement) => {
                let mut unseen = unseen.lock().map_err(|_| anyhow!("the page has failed"))?;
                unseen.insert(serial.clone(), (placement.to_string(), Instant::now()));
                livechess.show(&serial, &placement.to_string());
                moves += 1;
            }
            Act::Press(left, run) => livechess.press(&serial, left, Some(run)),
        }
    }
    Ok(moves)
}

pub(super) fn run(tools: &Tools, folder: &Path, games: &[&[Position]]) -> anyhow::Result<()> {
    let folder = tempfile::tempdir_in(folder)?;
    write_folder(folder.path(), games)?;
    let (livechess, lichess) = (LiveChess::start()?, Lichess::start()?);
    (0..BOARDS).for_each(|board| {
        livechess.show(&(1000 + board).to_string(), &Placement::INITIAL.to_string())
    });
    let mut command = tools.command("arbiter-desk")?;
    command.arg(folder.path()).args(["--round", &(ROUNDS + 1).to_string()]);
    command.args(["--livechess", &livechess.url, "--lichess-url", &lichess.url]);
    command.env("LICHESS_TOKEN", "token").stderr(std::process::Stdio::null());
    // The first start converts the journal, and sees the pieces set up for the tenth round.
    let first = Desk::start(&mut command)?;
    thread::sleep(Duration::from_secs(SETTLING));
    drop(first);

    let began = Instant::now();
    let desk = Desk::start(&mut command)?;
    desk.get("wall")?;
    let restart = began.elapsed().as_secs_f64();
    let (restart_processor, _) = usage(&desk)?;
    thread::sleep(Duration::from_secs(5));

    let (before, restart_megabytes) = usage(&desk)?;
    let unseen = Unseen::default();
    let (moves, delays) = thread::scope(|scope| {
        let page = scope.spawn(|| watch(&desk, &unseen, WATCHED + 1.0));
        (play(&livechess, games, &unseen), page.join())
    });
    let (after, megabytes) = usage(&desk)?;
    let delays = percentiles(delays.map_err(|_| anyhow!("the page has failed"))??, moves?);
    println!(
        "| desk: restart after {ROUNDS} rounds of {BOARDS} boards | {restart:.2} s, {restart_processor:.2} s of \
         processor, {restart_megabytes:.0} MB | | | |"
    );
    println!(
        "| desk: share of one core, live | {:.0}% | | | |",
        100.0 * (after - before) / WATCHED
    );
    println!("| desk: peak memory | {megabytes:.0} MB | | | |");
    println!("| desk: a move to the page, median / 99% / slowest | {delays} | | | |");
    Ok(())
}

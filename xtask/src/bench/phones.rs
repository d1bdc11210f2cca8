//! `arbiter-desk` at a club night, at which simulated phones film simulated boards. It needs Linux.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use board_core::{Placement, Position};
use image::RgbImage;
use rayon::prelude::*;

use super::desk::{Unseen, percentiles, usage, watch};
use crate::desk::{Desk, Lichess, Phone};
use crate::film::{self, Film, Studio, jpeg};
use crate::tools::Tools;

const PHONES: usize = 20;
/// The seconds between two moves of a board.
const PLY: usize = 5;
/// The pixels of the page's stills.
const SIZE: [usize; 2] = [1280, 960];
/// The phones share so many sets and rooms, at these elevations. The desk reads each phone by itself.
const ELEVATIONS: [f32; 4] = [35.0, 45.0, 55.0, 70.0];
/// The start of Morphy's game at the opera.
const GAME: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8";

/// What a phone sends at one second of its game, and the board if a move has been made.
struct Still {
    second: usize,
    jpeg: Vec<u8>,
    after_move: Option<Placement>,
}

/// The start, and then each move. In every other move the hand rests on its piece for long enough to be sent too.
fn draw(elevation: f32, seed: u64) -> anyhow::Result<Vec<Still>> {
    let mut film = Film::new(Studio::new(SIZE, elevation, seed));
    let mut stills = Vec::new();
    let mut add = |second, pixels, after_move| {
        let picture = RgbImage::from_raw(SIZE[0] as u32, SIZE[1] as u32, pixels);
        stills.extend(picture.map(|picture| Still { second, jpeg: jpeg(&picture), after_move }));
    };
    add(0, film.photograph(), None);
    let mut position: Position = Position::initial();
    for (ply, mv) in (1..).zip(film::moves(GAME)?) {
        if ply % 2 == 0 {
            let mut frames = Vec::new();
            film.act(mv, 1, &mut |frame| frames.push(frame));
            add(PLY * ply - 1, frames.swap_remove(0), None);
        } else {
            film.play(mv);
        }
        position.play_unchecked(mv);
        add(PLY * ply, film.photograph(), Some(*position.placement()));
    }
    Ok(stills)
}

/// Does what the page does: it asks for its game each second, and after each still.
fn play(board: usize, mut phone: Phone, stills: &[Still], unseen: &Unseen) -> anyhow::Result<()> {
    let began =
        Instant::now() + Duration::from_secs_f64((PLY * (board - 1)) as f64 / PHONES as f64);
    for second in 0..=stills.last().context("no stills")?.second {
        let due = began + Duration::from_secs(second as u64);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        if let Some(still) = stills.iter().find(|still| still.second == second) {
            if let Some(placement) = still.after_move {
                let mut unseen = unseen.lock().map_err(|_| anyhow!("the page has failed"))?;
                unseen.insert(format!("phone-{board}"), (placement.to_string(), due));
            }
            ensure!(phone.send(&still.jpeg, 0.0)? == 200, "a still of board {board} is refused");
            phone.table()?;
        }
        phone.table()?;
    }
    Ok(())
}

pub(super) fn run(tools: &Tools) -> anyhow::Result<()> {
    let scenes = ELEVATIONS.par_iter().zip(1..5_u32).map(|(&up, seed)| draw(up, seed.into()));
    let scenes = scenes.collect::<anyhow::Result<Vec<_>>>()?;
    let folder = tempfile::tempdir()?;
    let row = |board| format!("1,{board},White {board},Black {board},round001\n");
    let rows: String = (1..=PHONES).map(row).collect();
    fs::write(
        folder.path().join("pairings.csv"),
        format!("round,board,White,Black,lichess\n{rows}"),
    )?;
    let lichess = Lichess::start()?;
    let mut command = tools.command("arbiter-desk")?;
    command.arg(folder.path()).args(["--round", "1", "--lichess-url", &lichess.url]);
    command.args(["--phones", "--phones-listen", "127.0.0.1:0"]).env("LICHESS_TOKEN", "token");
    let desk = Desk::start(&mut command)?;
    let mut phones = Vec::new();
    for board in 1..=PHONES {
        let phone = Phone::new(&desk, folder.path())?;
        ensure!(phone.ask(board)? == "granted", "board {board} is not free");
        phones.push(phone);
    }

    let plies = GAME.split(' ').count();
    let seconds = (PLY * (plies + 1)) as f64;
    let unseen = &Unseen::default();
    let (before, _) = usage(&desk)?;
    let delays = thread::scope(|scope| {
        let mut threads = Vec::new();
        for (board, phone) in (1..).zip(phones) {
            let stills = &scenes[board % scenes.len()];
            threads.push(scope.spawn(move || play(board, phone, stills, unseen)));
        }
        let delays = watch(&desk, unseen, seconds + 1.0);
        for thread in threads {
            thread.join().map_err(|_| anyhow!("a phone has failed"))??;
        }
        delays
    })?;
    let (after, megabytes) = usage(&desk)?;

    // The last moves have yet to settle and to be pushed.
    thread::sleep(Duration::from_secs(PLY as u64));
    let is_exact = |game: &board_core::pgn::Game| {
        game.moves().flatten().map(|san| san.to_string()).eq(GAME.split(' '))
    };
    let pushed = lichess.round("round001");
    let games = board_core::pgn::Reader::new(pushed.as_bytes());
    let exact = games.flatten().filter(is_exact).count();
    let share = 100.0 * (after - before) / seconds;
    println!("| {PHONES} phones: share of one core | {share:.0}% | | | |");
    println!("| {PHONES} phones: peak memory | {megabytes:.0} MB | | | |");
    println!("| {PHONES} phones: exact games on lichess | {exact} | | | |");
    let delays = percentiles(delays, PHONES * plies);
    println!("| {PHONES} phones: a still to the wall, median / 99% / slowest | {delays} | | | |");
    Ok(())
}

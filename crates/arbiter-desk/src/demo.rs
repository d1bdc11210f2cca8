//! A simulated event: six boards replay famous games in each round, with a few mishaps.

use std::fmt::Write;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use board_core::{Color, Placement, Position, Square, Standard};
use board_inputs::{Post, arrival};
use move_recorder::{Clock, ClockState, Observation};

use crate::desk::Desk;

enum Mishap {
    None,
    /// The board is not heard while these plies are played, counting from 0.
    Outage(Range<usize>),
    /// Before this ply a piece goes from one square to another, and is put back.
    IllegalMove(usize, Square, Square),
}

struct Game {
    players: [&'static str; 2],
    moves: &'static str,
    mishap: Mishap,
}

const GAMES: [Game; 6] = [
    Game {
        players: ["Morphy, Paul", "Brunswick and Isouard"],
        moves: "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 \
                Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#",
        mishap: Mishap::None,
    },
    Game {
        players: ["Anderssen, Adolf", "Kieseritzky, Lionel"],
        moves: "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 \
                cxb5 h4 Qg6 h5 Qg5 Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 \
                Nxg7+ Kd8 Qf6+ Nxf6 Be7#",
        mishap: Mishap::IllegalMove(6, Square::G1, Square::F3),
    },
    Game {
        players: ["Steinitz, Wilhelm", "Bardeleben, Curt von"],
        moves: "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Nc3 d5 exd5 Nxd5 O-O Be6 Bg5 Be7 \
                Bxd5 Bxd5 Nxd5 Qxd5 Bxe7 Nxe7 Re1 f6 Qe2 Qd7 Rac1 c6 d5 cxd5 Nd4 Kf7 Ne6 Rhc8 Qg4 \
                g6 Ng5+ Ke8 Rxe7+ Kf8 Rf7+ Kg8 Rg7+ Kh8 Rxh7+",
        mishap: Mishap::Outage(2..5),
    },
    Game {
        players: ["R\u{e9}ti, Richard", "Tartakower, Savielly"],
        moves: "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nf6 Qd3 e5 dxe5 Qa5+ Bd2 Qxe5 O-O-O Nxe4 Qd8+ Kxd8 Bg5+ \
                Kc7 Bd8#",
        mishap: Mishap::None,
    },
    Game {
        players: ["Rotlewi, Georg", "Rubinstein, Akiba"],
        moves: "d4 d5 Nf3 e6 e3 c5 c4 Nc6 Nc3 Nf6 dxc5 Bxc5 a3 a6 b4 Bd6 Bb2 O-O Qd2 Qe7 Bd3 dxc4 \
                Bxc4 b5 Bd3 Rd8 Qe2 Bb7 O-O Ne5 Nxe5 Bxe5 f4 Bc7 e4 Rac8 e5 Bb6+ Kh1 Ng4 Be4 Qh4 \
                g3 Rxc3 gxh4 Rd2 Qxd2 Bxe4+ Qg2 Rh3",
        mishap: Mishap::None,
    },
    Game {
        players: ["Lasker, Edward", "Thomas, George"],
        moves: "d4 e6 Nf3 f5 Nc3 Nf6 Bg5 Be7 Bxf6 Bxf6 e4 fxe4 Nxe4 b6 Ne5 O-O Bd3 Bb7 Qh5 Qe7 \
                Qxh7+ Kxh7 Nxf6+ Kh6 Neg4+ Kg5 h4+ Kf4 g3+ Kf3 Be2+ Kg2 Rh2+ Kg1 Kd2#",
        mishap: Mishap::Outage(20..23),
    },
];

const ROUNDS: u32 = 9;
const TIME_CONTROL: f64 = 300.0;

enum Act {
    Show(Placement),
    Clock(Clock),
    Trouble(Option<String>),
}

fn source(index: usize) -> String {
    format!("demo-{}", index + 1)
}

/// Writes the pairings and starts a round, unless the folder holds a real event.
pub(crate) fn prepare(folder: &Path, desk: &mut Desk) -> anyhow::Result<()> {
    let mut table = "round,board,source,White,Black,Event\n".to_owned();
    for round in 1..=ROUNDS {
        for (index, Game { players: [white, black], .. }) in GAMES.iter().enumerate() {
            let (board, source) = (index + 1, source(index));
            writeln!(table, "{round},{board},{source},\"{white}\",\"{black}\",Simulated event")?;
        }
    }
    let path = folder.join("pairings.csv");
    let is_demo = desk.event.devices.keys().all(|key| key.starts_with("demo-"))
        && (!path.exists() || !desk.event.devices.is_empty());
    ensure!(is_demo, "{} holds a real event; give the demo a folder of its own", folder.display());
    if !path.exists() {
        fs::write(&path, table).with_context(|| format!("cannot write {}", path.display()))?;
    }
    for index in 0..GAMES.len() {
        desk.event.device(&source(index))?;
    }
    desk.receive([]);
    desk.start_round(desk.event.layout().next_round())
}

/// What a board does, and after how many seconds of the round.
fn script(index: usize, game: &Game) -> anyhow::Result<Vec<(f64, Act)>> {
    let mut position = Position::<Standard>::initial();
    let mut left = [TIME_CONTROL; 2];
    let clock =
        |[white, black]: [f64; 2], state| Act::Clock(Clock::new(white as u32, black as u32, state));
    let mut acts = vec![(0.0, Act::Show(Placement::INITIAL))];
    acts.push((1.0, clock(left, ClockState::Running(Color::White))));
    let mut now = 1.0;
    for (ply, san) in game.moves.split_whitespace().enumerate() {
        let (began, before) = (now, *position.placement());
        now += 1.0 + ((3 * ply + 5 * index) % 7) as f64 / 3.0;
        if let Mishap::IllegalMove(at, from, to) = game.mishap
            && at == ply
        {
            let mut wrong = before;
            wrong.clear(from.into());
            wrong.set(to, before.get(from).context("no piece")?);
            acts.extend([(now, Act::Show(wrong)), (now + 12.0, Act::Show(before))]);
            now += 14.0;
        }
        let mv = position.parse_move(san)?;
        position.play_unchecked(mv);
        left[mv.piece().color as usize] -= now - began;
        match &game.mishap {
            Mishap::Outage(plies) if ply == plies.start => {
                acts.push((now, Act::Trouble(Some("Its cable is out".to_owned()))));
            }
            Mishap::Outage(plies) if ply + 1 == plies.end => {
                acts.extend([(now, Act::Trouble(None)), (now, Act::Show(*position.placement()))]);
            }
            Mishap::Outage(plies) if plies.contains(&ply) => now += 5.0,
            _ => {
                let mut lifted = before;
                lifted.clear(mv.from().into());
                acts.extend([
                    (now - 0.4, Act::Show(lifted)),
                    (now, Act::Show(*position.placement())),
                ]);
                acts.push((now + 0.2, clock(left, ClockState::Running(position.turn()))));
            }
        }
    }
    acts.push((now + 3.0, clock(left, ClockState::Stopped)));
    Ok(acts)
}

/// Plays the games, and again whenever another is the `latest` round.
pub(crate) fn run(post: &Post, latest: impl Fn() -> Option<u32>) -> anyhow::Result<()> {
    loop {
        let mut acts = Vec::new();
        for (index, game) in GAMES.iter().enumerate() {
            post.presence(&source(index), None);
            acts.extend(script(index, game)?.into_iter().map(|(at, act)| (at, source(index), act)));
        }
        acts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut acts = acts.into_iter().peekable();
        let (round, began) = (latest(), Instant::now());
        while latest() == round {
            while let Some((_, serialnr, act)) =
                acts.next_if(|(at, ..)| *at <= began.elapsed().as_secs_f64())
            {
                let time = arrival();
                match act {
                    Act::Show(placement) => {
                        post.observation(&serialnr, Observation::from(placement).with_time(time))
                    }
                    Act::Clock(clock) => {
                        post.observation(&serialnr, Observation::from_clock(clock).with_time(time))
                    }
                    Act::Trouble(trouble) => post.presence(&serialnr, trouble),
                }
            }
            thread::sleep(Duration::from_millis(50));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_legal() {
        for (index, game) in GAMES.iter().enumerate() {
            assert!(script(index, game).unwrap().len() > game.moves.split_whitespace().count());
        }
    }
}

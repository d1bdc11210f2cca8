//! A small engine for atomic chess that speaks UCI. `play.py` has python-chess drive it.

mod search;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use atomic_sim::board_core::{Castling, Color, History};
use atomic_sim::{Atomic, AtomicPosition};

use search::{Limits, Search};

/// A move gets one of so many parts of the time that is left, unless the GUI says otherwise.
const MOVES_TO_GO: u64 = 30;
/// So many milliseconds are kept for the way to the GUI.
const OVERHEAD: u64 = 30;

/// The limits that the words after `go` set for a side.
fn limits(words: &[&str], side: Color) -> Limits {
    let value = |name: &str| {
        let number: i64 = words.windows(2).find(|pair| pair[0] == name)?[1].parse().ok()?;
        // A clock may have run below zero.
        Some(number.max(0).unsigned_abs())
    };
    let (time, increment) =
        if side == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
    let share = value(time).map(|left| {
        let moves = value("movestogo").unwrap_or(MOVES_TO_GO).max(1);
        (left / moves + value(increment).unwrap_or(0)).min(left.saturating_sub(OVERHEAD))
    });
    let millis = value("movetime").or(share);
    Limits {
        depth: value("depth").unwrap_or(u64::MAX),
        nodes: value("nodes").unwrap_or(u64::MAX),
        deadline: millis
            .and_then(|millis| Instant::now().checked_add(Duration::from_millis(millis))),
        stop: Arc::default(),
    }
}

/// A search that runs while commands are read.
struct Thinking {
    stop: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl Thinking {
    fn start(game: History<Atomic>, words: &[&str], castling: Castling) -> Self {
        let limits = limits(words, game.current().turn());
        let stop = Arc::clone(&limits.stop);
        let stopped = Arc::clone(&stop);
        let is_infinite = words.contains(&"infinite");
        let thread = thread::spawn(move || {
            let best = Search::new(game, limits).best_move(|report| {
                let mv = report.mv.uci(castling);
                println!(
                    "info depth {} score {} nodes {} pv {mv}",
                    report.depth, report.score, report.nodes
                );
            });
            // UCI forbids an infinite search to end by itself.
            while is_infinite && !stopped.load(Ordering::Relaxed) {
                thread::park();
            }
            match best {
                Some(mv) => println!("bestmove {}", mv.uci(castling)),
                None => println!("bestmove 0000"),
            }
        });
        Self { stop, thread }
    }

    fn stop(self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.thread().unpark();
        self.thread.join().expect("the search does not panic");
    }
}

fn main() {
    let mut game = History::new(AtomicPosition::initial());
    let mut castling = Castling::Classical;
    let mut thinking: Option<Thinking> = None;
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["uci"] => {
                println!("id name atomic-sim example\nid author Boardwalk");
                println!("option name UCI_Variant type combo default atomic var atomic");
                println!("option name UCI_Chess960 type check default false\nuciok");
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", "UCI_Chess960", "value", value] => {
                castling = if value == "true" { Castling::Chess960 } else { Castling::Classical };
            }
            ["position", ..] => match History::from_uci(&line) {
                Ok(history) => game = history,
                Err(error) => println!("info string {error}"),
            },
            ["go", ..] => {
                thinking.into_iter().for_each(Thinking::stop);
                thinking = Some(Thinking::start(game.clone(), &words, castling));
            }
            ["stop"] => thinking.take().into_iter().for_each(Thinking::stop),
            ["quit"] => break,
            // UCI has an engine pass over what it does not know.
            _ => {}
        }
    }
    thinking.into_iter().for_each(Thinking::stop);
}

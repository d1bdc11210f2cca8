//! What a session tells on the way agrees with where it ends.

use std::collections::BTreeMap;

use board_core::Move;
use move_recorder::{Change, Game, Options, Session, Update};
use proptest::prelude::*;
use proptest::test_runner::Config;
use xtask::accuracy::{self, DEVICES, Entry};

/// The logs of two devices, side by side in one feed.
pub(crate) fn feed(seed: u64) -> Vec<(f64, &'static str, Entry)> {
    let mut feed = Vec::new();
    for (source, seed) in [("left", seed), ("right", seed / 8)] {
        let log = accuracy::log(&DEVICES[seed as usize % DEVICES.len()], seed).unwrap();
        feed.extend(log.into_iter().map(|(time, entry)| (time, source, entry)));
    }
    feed.sort_by(|a, b| a.0.total_cmp(&b.0));
    feed
}

pub(crate) fn record(feed: &[(f64, &str, Entry)], options: Options) -> Session {
    let mut session = Session::new(options).unwrap();
    feed.iter().for_each(|(_, source, entry)| entry.send(&mut session, Some(source)));
    session.close();
    session.updates();
    session
}

pub(crate) fn moves(game: &Game) -> Vec<Move> {
    game.moves.iter().map(|recorded| recorded.mv()).collect()
}

/// Keeps the moves of the games as a caller would who saw only the updates.
fn apply(games: &mut BTreeMap<u64, Vec<Move>>, updates: Vec<Update>) {
    for Update { game, change, .. } in updates {
        match change {
            Change::Began => assert_eq!(games.insert(game, Vec::new()), None),
            Change::Moved(named) => {
                games.get_mut(&game).unwrap().push(named.mv);
                assert_eq!(games[&game].len(), named.ply);
            }
            Change::Overturned(gone) => {
                let moves = games.get_mut(&game).unwrap();
                let last = moves.split_off(moves.len() - gone.len());
                assert!(gone.iter().map(|named| named.mv).eq(last));
            }
            Change::Settled(plies) => assert!(plies <= games[&game].len()),
            Change::Withdrawn => assert_eq!(games.remove(&game), Some(Vec::new())),
            _ => assert!(games.contains_key(&game)),
        }
    }
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..xtask::testing::seeded(8) })]

    #[test]
    fn a_log_followed_live_ends_as_it_does_in_batch(seed: u64) {
        let feed = feed(seed);
        let mut live = Session::new(Options::repairing()).unwrap();
        let mut told = BTreeMap::new();
        for (time, source, entry) in &feed {
            live.tick(*time);
            apply(&mut told, live.updates());
            entry.send(&mut live, Some(source));
            apply(&mut told, live.updates());
        }
        live.close();
        apply(&mut told, live.updates());

        let batch = record(&feed, Options::repairing());
        assert!(batch.games().count() >= 4);
        assert!(live.games().eq(batch.games()));
        assert_eq!(told, batch.games().map(|game| (game.number, moves(game))).collect());
    }
}

#[test]
fn the_settled_moves_of_a_video_are_seldom_overturned() {
    let webcam = DEVICES.iter().find(|device| device.name == "webcam").unwrap();
    let mut session = Session::new(Options::repairing()).unwrap();
    let mut settled = BTreeMap::new();
    let (mut shown_wrongly, mut settled_wrongly) = (0, 0);
    for (time, entry) in accuracy::log(webcam, 3).unwrap() {
        entry.send(&mut session, None);
        session.tick(time);
        for Update { game, change, .. } in session.updates() {
            let plies: &mut usize = settled.entry(game).or_default();
            match change {
                Change::Settled(now) => *plies = now,
                Change::Overturned(gone) => {
                    shown_wrongly += gone.len();
                    settled_wrongly += gone.iter().filter(|named| named.ply <= *plies).count();
                    *plies = (*plies).min(gone[0].ply - 1);
                }
                _ => {}
            }
        }
    }
    let all: usize = settled.values().sum();
    // A move is only published at 95%.
    assert!(
        all > 100 && settled_wrongly <= all / 20 && settled_wrongly < shown_wrongly / 4,
        "{all} {settled_wrongly} {shown_wrongly}"
    );
}

#[test]
fn a_game_is_the_same_after_it_is_stored_or_published() {
    for seed in 0..6 {
        for game in record(&feed(seed), Options::repairing()).take_finished() {
            let loaded: Game =
                serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
            assert_eq!(loaded.moves, game.moves);
            assert_eq!(loaded.pgn(), game.pgn());
            let read_back = Game::from_pgn(&game.pgn(), game.variant).remove(0).unwrap();
            assert_eq!(read_back.pgn(), game.pgn());
        }
    }
}

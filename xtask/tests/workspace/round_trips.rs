//! What is written and read again comes back unchanged.

use atomic_sim::Atomic;
use board_core::{Chess960, Grid, Position, Rules, Setup, Standard, pgn};
use fastrand::Rng;
use move_recorder::{Format, Game, Options, ReadOptions, Reader, Recorder, Variant, Writer};
use proptest::prelude::*;
use xtask::player;

fn record(text: &str, variant: Variant, repair: bool) -> Vec<Game> {
    let mut options = Options::default();
    (options.variant, options.repair) = (variant, repair);
    let mut recorder = Recorder::new(options).unwrap();
    Reader::new(text.as_bytes(), &ReadOptions::default())
        .for_each(|event| recorder.handle(&event.unwrap()));
    recorder.finish()
}

/// Repair finds the same game in a clean log. Of two atomic captures that leave one board it may
/// pick the other, and then its doubt names the first.
fn assert_repair_agrees(exact: &Game, repaired: &[Game]) {
    let [repaired] = repaired else { panic!("{repaired:?}") };
    let outline = |game: &Game| (game.start, game.moves.len(), game.result);
    assert_eq!(outline(repaired), outline(exact));
    for (wanted, found) in exact.moves.iter().zip(&repaired.moves) {
        let is_twin = !wanted.is_certain() && found.alternatives().contains(&wanted.mv());
        assert!(found.mv() == wanted.mv() || is_twin, "{found:?} for {wanted:?}");
    }
}

fn round_trip<R: Rules>(seed: u64, variant: Variant) {
    let rng = &mut Rng::with_seed(seed);
    let setup =
        if variant == Variant::Chess960 { player::chess960_start(rng) } else { Setup::default() };
    let (moves, last) = player::game(Position::<R>::new(setup).unwrap(), 150, |position| {
        player::random_move(position, rng)
    });
    // Every other game is joined late, as a set-up.
    let moves = &moves[if seed.is_multiple_of(2) && moves.len() > 40 { 30 } else { 0 }..];
    let boards: Vec<_> = moves.iter().map(|(position, _)| *position).chain([last]).collect();
    for board in &boards {
        assert_eq!(Grid(*board.placement()).to_string().parse(), Ok(Grid(*board.placement())));
        assert_eq!(board.to_string().parse(), Ok(board.setup()));
    }

    let fens: String = boards.iter().map(|board| format!("{board}\n")).collect();
    let grids: String =
        boards.iter().map(|board| format!("{}\n", Grid(*board.placement()))).collect();
    for text in [fens, grids] {
        let games = record(&text, variant, false);
        let [game] = &games[..] else { panic!("{games:?}") };
        assert_repair_agrees(game, &record(&text, variant, true));
        assert_eq!((game.gaps.len(), game.moves.len()), (0, moves.len()));
        for (recorded, (_, mv)) in game.moves.iter().zip(moves) {
            assert!(
                recorded.mv() == *mv
                    || (!recorded.is_certain() && recorded.alternatives().contains(mv))
            );
        }

        let mut text = Vec::new();
        Writer::new(Format::Pgn).write(game, &mut text).unwrap();
        let read = pgn::Reader::new(&text[..]).next().unwrap().unwrap();
        assert!(
            read.positions::<R>()
                .map(|position| *position.unwrap().placement())
                .eq(boards.iter().map(|board| *board.placement()))
        );
        assert!(
            text.split(|&byte| byte == b'\n')
                .all(|line| line.len() < 80 || line.starts_with(b"[FEN"))
        );
    }
}

proptest! {
    #![proptest_config(xtask::testing::seeded(40))]

    #[test]
    fn a_game_comes_back_from_its_boards_and_its_pgn(seed: u64) {
        round_trip::<Standard>(seed, Variant::Standard);
        round_trip::<Chess960>(seed, Variant::Chess960);
        round_trip::<Atomic>(seed, Variant::Atomic);
    }
}

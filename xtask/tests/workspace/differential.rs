//! Random games, compared move by move with shakmaty.

use atomic_sim::Atomic;
use board_core::{
    Bitboard, Castling, Chess960, Position, Role, Rules, Setup, Standard, State, Uci,
};
use fastrand::Rng;
use proptest::prelude::*;
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, EnPassantMode, Position as _};
use xtask::player;

/// Plays one game, and returns the number of positions compared.
fn compare<R: Rules>(seed: u64, variant: Variant, is_960: bool) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let setup = if is_960 { player::chess960_start(rng) } else { Setup::default() };
    let (castling, mode) = if is_960 {
        (Castling::Chess960, CastlingMode::Chess960)
    } else {
        (Castling::Classical, CastlingMode::Standard)
    };
    let mut ours = Position::<R>::new(setup).unwrap();
    let mut theirs = VariantPosition::from_setup(
        variant,
        setup.to_string().parse::<Fen>().unwrap().into_setup(),
        mode,
    )
    .unwrap();
    for ply in 1.. {
        let fen = ours.to_string();
        assert_eq!(fen, Fen::from_position(&theirs, EnPassantMode::Legal).to_string());
        assert_eq!(fen.parse(), Ok(ours));
        assert_eq!(
            (ours.is_check(), ours.state() == State::Stalemate),
            (theirs.is_check(), theirs.is_stalemate()),
            "{fen}"
        );
        // In atomic chess we follow lichess on dead positions, which differs with pawns or several bishops.
        let disputed = ours.placement().role(Role::Pawn).any()
            || ours.placement().role(Role::Bishop).several();
        if R::ORTHODOX_CAPTURES || (!disputed && ours.state() != State::Explosion) {
            assert_eq!(ours.is_insufficient_material(), theirs.is_insufficient_material(), "{fen}");
        }

        let mut our_moves: Vec<_> = ours
            .legal_moves()
            .iter()
            .map(|mv| (mv.uci(castling).to_string(), ours.san(mv).to_string(), mv))
            .collect();
        let mut their_moves: Vec<_> = theirs
            .legal_moves()
            .into_iter()
            .map(|mv| {
                (
                    mv.to_uci(mode).to_string(),
                    SanPlus::from_move(theirs.clone(), mv).to_string(),
                    mv,
                )
            })
            .collect();
        our_moves.sort_by(|a, b| a.0.cmp(&b.0));
        their_moves.sort_by(|a, b| a.0.cmp(&b.0));
        assert!(
            our_moves
                .iter()
                .map(|mv| (&mv.0, &mv.1))
                .eq(their_moves.iter().map(|mv| (&mv.0, &mv.1))),
            "{fen}: {our_moves:?} {their_moves:?}"
        );
        for (uci, san, mv) in &our_moves {
            assert_eq!((ours.parse_move(uci), ours.parse_move(san)), (Ok(*mv), Ok(*mv)), "{fen}");
        }
        // The check of a single move must refuse all that the generator leaves out.
        if let Some(from) = rng.choice(ours.placement().color(ours.turn())) {
            let mut found =
                Bitboard::FULL.into_iter().filter_map(|to| ours.find_move(Uci::new(from, to)).ok());
            assert!(found.all(|mv| our_moves.iter().any(|listed| listed.2 == mv)), "{fen}");
        }
        if our_moves.is_empty() || ply == 300 {
            return ply;
        }
        let index = rng.usize(..our_moves.len());
        ours.play(our_moves[index].2).unwrap();
        theirs.play_unchecked(their_moves[index].2);
    }
    unreachable!()
}

const VARIANTS: [fn(u64) -> usize; 3] = [
    |seed| compare::<Standard>(seed, Variant::Chess, false),
    |seed| compare::<Chess960>(seed, Variant::Chess, true),
    |seed| compare::<Atomic>(seed, Variant::Atomic, seed % 4 == 0),
];

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn moves_san_and_fen_agree_with_shakmaty(seed: u64) {
        for play in VARIANTS {
            prop_assert!(play(seed) > 1);
        }
    }
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn ten_million_positions_a_variant() {
    for play in VARIANTS {
        let (mut positions, mut games) = (0, 0);
        while positions < 10_000_000 {
            positions += play(games);
            games += 1;
        }
        println!("{positions} positions of {games} games agree");
    }
}

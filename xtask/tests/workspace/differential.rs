//! Random games, compared move by move with shakmaty.

use atomic_sim::Atomic;
use board_core::{
    Bitboard, Castling, Chess960, Move, Position, Role, Rules, Setup, Standard, State, Uci,
};
use fastrand::Rng;
use proptest::prelude::*;
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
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

        let our_key = |mv: &Move| {
            let Uci { from, to, promotion } = mv.uci(castling);
            (from.index(), to.index(), promotion.map(Role::char))
        };
        let their_key = |mv: &shakmaty::Move| {
            let UciMove::Normal { from, to, promotion } = mv.to_uci(mode) else { panic!("{mv:?}") };
            (usize::from(from), usize::from(to), promotion.map(|role| role.upper_char()))
        };
        let (mut our_moves, mut their_moves) =
            (ours.legal_moves().iter().collect::<Vec<_>>(), theirs.legal_moves());
        our_moves.sort_by_cached_key(our_key);
        their_moves.sort_by_cached_key(their_key);
        assert!(
            our_moves.iter().map(our_key).eq(their_moves.iter().map(their_key)),
            "{fen}: {our_moves:?} {their_moves:?}"
        );
        // Perft's shortcut must count the replies that playing each move finds.
        let replies = our_moves.iter().map(|&mv| {
            let mut child = ours;
            child.play_unchecked(mv);
            child.legal_moves().len() as u64
        });
        assert_eq!(ours.perft(2), replies.sum::<u64>(), "{fen}");
        let index = rng.usize(..our_moves.len().max(1));
        // Notation is compared for the move that is played, and in one game of 16 for every move.
        for (at, (&mv, &twin)) in our_moves.iter().zip(&their_moves).enumerate() {
            if at == index || seed.is_multiple_of(16) {
                let (uci, san) = (mv.uci(castling).to_string(), ours.san(mv).to_string());
                assert_eq!(
                    (&uci, &san),
                    (
                        &twin.to_uci(mode).to_string(),
                        &SanPlus::from_move(theirs.clone(), twin).to_string()
                    ),
                    "{fen}"
                );
                assert_eq!(
                    (ours.parse_move(&uci), ours.parse_move(&san)),
                    (Ok(mv), Ok(mv)),
                    "{fen}"
                );
            }
        }
        // The check of a single move must refuse all that the generator leaves out.
        if let Some(from) = rng.choice(ours.placement().color(ours.turn())) {
            let mut found =
                Bitboard::FULL.into_iter().filter_map(|to| ours.find_move(Uci::new(from, to)).ok());
            assert!(found.all(|mv| our_moves.contains(&mv)), "{fen}");
        }
        if our_moves.is_empty() || ply == 300 {
            return ply;
        }
        ours.play(our_moves[index]).unwrap();
        theirs.play_unchecked(their_moves[index]);
    }
    unreachable!()
}

const VARIANTS: [fn(u64) -> usize; 3] = [
    |seed| compare::<Standard>(seed, Variant::Chess, false),
    |seed| compare::<Chess960>(seed, Variant::Chess, true),
    |seed| compare::<Atomic>(seed, Variant::Atomic, seed % 3 == 0),
];

proptest! {
    #![proptest_config(xtask::testing::seeded(200))]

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

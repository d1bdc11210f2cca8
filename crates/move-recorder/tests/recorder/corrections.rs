//! What always holds of corrections, on simulated feeds of two boards.

use fastrand::Rng;
use move_recorder::{Correction, Doubt, Game, Options, Session};
use proptest::prelude::*;
use proptest::test_runner::Config;

use crate::session::{feed, moves, record};

fn games(session: &mut Session) -> Vec<Game> {
    session.updates();
    session.games().cloned().collect()
}

/// The number of the first part of a game.
fn family(games: &[Game], number: u64) -> u64 {
    let earlier = games.iter().find(|game| game.number == number).and_then(|game| game.continues);
    earlier.map_or(number, |earlier| family(games, earlier))
}

/// One of the things that a doubt offers.
#[derive(Clone, Debug)]
struct Offer {
    correction: Correction,
    /// The ply that is doubted, and the moves that the game then has from some index on.
    ply: usize,
    from: usize,
    mv: Option<board_core::Move>,
}

impl Offer {
    fn all(game: &Game) -> Vec<Self> {
        let doubts = (1..)
            .zip(&game.moves)
            .flat_map(|(ply, recorded)| recorded.doubts().iter().map(move |doubt| (ply, doubt)));
        let offer = |(ply, doubt): (usize, &Doubt)| {
            let (from, mv) = match *doubt {
                Doubt::OtherMove(mv, _) => (ply - 1, Some(mv)),
                Doubt::WentOn(mv, _) => (ply, Some(mv)),
                _ => (ply - 1, None),
            };
            let what =
                mv.map_or("end".to_owned(), |mv| mv.uci(game.variant.castling()).to_string());
            Self {
                correction: format!("{}:{}={what}", game.number, from + 1).parse().unwrap(),
                ply,
                from,
                mv,
            }
        };
        doubts.map(offer).collect()
    }

    fn holds(&self, session: &Session) -> bool {
        // A fix names squares. Whether the move takes a piece depends on the moves before it.
        let squares = |mv: board_core::Move| mv.uci(board_core::Castling::Chess960);
        let played = moves(session.game(self.correction.game()).unwrap());
        played.get(self.from).copied().map(squares) == self.mv.map(squares)
    }
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..xtask::testing::seeded(8) })]

    #[test]
    fn a_fix_changes_only_its_own_game_and_can_be_withdrawn(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let feed = feed(seed);
        let mut session = record(&feed, Options::repairing());
        let before = games(&mut session);
        let mut applied = Vec::new();
        for game in before.iter().filter(|game| !game.moves.is_empty()) {
            let ply = game.plies().nth(rng.usize(..game.moves.len())).unwrap();
            let position = board_core::Position::<board_core::Standard>::new(ply.before).unwrap();
            let any = xtask::player::random_move(&position, rng).unwrap();
            for text in [format!("{}={any}", ply.number), format!("{}=end", ply.number), "result=0-1".into(), "drop".into()] {
                let correction: Correction = format!("{}:{text}", game.number).parse().unwrap();
                let holds = session.correct(correction.clone()).is_ok();
                let is_other = |other: &&Game| family(&before, other.number) != family(&before, game.number);
                assert!(games(&mut session).iter().filter(is_other).eq(before.iter().filter(is_other)), "{correction}");
                applied.extend(holds.then(|| (correction.clone(), games(&mut session))));
                assert_eq!(session.withdraw(&correction), holds);
                assert_eq!(games(&mut session), before, "{correction}");
            }
        }
        // It makes no difference whether a fix is given before the log or after it.
        let (correction, after) = rng.choice(applied).unwrap();
        let mut options = Options::default();
        options.corrections.push(correction);
        assert_eq!(games(&mut record(&feed, options)), after);
    }

    #[test]
    fn confirming_a_move_changes_no_move(seed: u64) {
        let mut session = record(&feed(seed), Options::repairing());
        let before = games(&mut session);
        for game in &before {
            for ply in game.plies().filter(|ply| !ply.recorded.is_certain() || ply.number % 50 == 1).take(6) {
                session.correct(format!("{}:{}={}", game.number, ply.number, ply.san).parse().unwrap()).unwrap();
                assert!(games(&mut session).iter().map(moves).eq(before.iter().map(moves)));
                assert!(session.game(game.number).unwrap().moves[ply.number - 1].is_certain());
            }
        }
    }

    #[test]
    fn every_alternative_can_be_applied_alone_and_in_pairs(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut session = record(&feed(seed), Options::repairing());
        let before = games(&mut session);
        let offers: Vec<_> = before.iter().flat_map(Offer::all).collect();
        for first in &offers {
            session.correct(first.correction.clone()).unwrap_or_else(|refusal| panic!("{refusal}"));
            let after = games(&mut session);
            assert!(first.holds(&session), "{first:?}");
            // Two answers to one question exclude each other, so the second is one that is still open.
            let open: Vec<_> = after.iter().flat_map(Offer::all).collect();
            let is_apart = |second: &&Offer| {
                let is_same_game = second.correction.game() == first.correction.game();
                !is_same_game || (second.ply != first.ply && (second.mv.is_some() || second.from > first.from))
            };
            if let Some(second) = rng.choice(open.iter().filter(is_apart).collect::<Vec<_>>()) {
                session.correct(second.correction.clone()).unwrap_or_else(|refusal| panic!("after {}, {refusal}", first.correction));
                session.updates();
                assert!(first.holds(&session) && second.holds(&session), "{first:?} {second:?}");
                session.withdraw(&second.correction);
            }
            session.withdraw(&first.correction);
        }
    }
}

//! What always holds of a game with gaps, through every kind of device.

use fastrand::Rng;
use move_recorder::{
    ConcernKind, Decision, Doubt, Game, Observation, Options, Scene, Score, Session, Status,
};
use proptest::prelude::*;
use proptest::test_runner::Config;
use xtask::accuracy::gaps::Interrupted;
use xtask::accuracy::{DEVICES, Entry};

fn record(entries: &[Entry], decisions: &[Decision]) -> Session {
    let mut session = Session::new(Options::repairing()).unwrap();
    entries.iter().for_each(|entry| entry.send(&mut session, None));
    decisions.iter().for_each(|decision| session.decide(decision.clone()));
    session
}

fn games(session: &mut Session) -> Vec<Game> {
    session.updates();
    session.games().cloned().collect()
}

fn sans(game: &Game) -> Vec<String> {
    game.plies().map(|ply| ply.san.to_string()).collect()
}

/// Some moves of the scoresheet, with the number of the first.
fn entry(first: usize, sans: &[String]) -> String {
    let dots = if first.is_multiple_of(2) { "." } else { "..." };
    format!("{}{dots} {}", first / 2 + 1, sans.join(" "))
}

/// A few moves of the true game, of which the last may be a legal slip.
fn any_entry(truth: &Interrupted, rng: &mut Rng) -> String {
    let first = match rng.choice(&truth.outages) {
        Some(outage) if rng.bool() => outage.start,
        _ => rng.usize(..truth.sans.len()),
    };
    let mut sans = truth.sans[first..truth.sans.len().min(first + rng.usize(1..20))].to_vec();
    if rng.bool() {
        let mut position: board_core::Position = board_core::Position::initial();
        for san in &truth.sans[..first + sans.len() - 1] {
            position.play(position.parse_move(san).unwrap()).unwrap();
        }
        let slip = xtask::player::random_move(&position, rng).unwrap();
        *sans.last_mut().unwrap() = position.san(slip).to_string();
    }
    entry(first, &sans)
}

/// The last board that any move of some games has.
fn last_board(games: &[Game]) -> Option<u64> {
    games.iter().flat_map(|game| &game.moves).map(|recorded| recorded.board()).max()
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..xtask::testing::seeded(4) })]

    #[test]
    fn each_ply_that_was_seen_is_in_a_game_or_under_a_concern(seed: u64) {
        for device in &DEVICES {
            let truth = Interrupted::new(device, seed).unwrap();
            let mut session = record(&truth.entries, &[]);
            session.close();
            let games = games(&mut session);
            let account = truth.account(&games);
            let has_concern = games.iter().flat_map(|game| game.concerns(Scene::default())).any(|concern| concern.kind != ConcernKind::NoResult);
            assert!(account.kept == account.seen || has_concern, "{}, seed {seed}: {account:?}", device.name);
            // A device that tells colours loses no more than a move or two at each side of a gap.
            let may_lose = if device.tells_colors() { 4 * truth.outages.len() + account.seen / 10 } else { account.seen };
            assert!(account.seen - account.kept <= may_lose, "{}, seed {seed}: {account:?}", device.name);
        }
    }

    #[test]
    fn the_true_scoresheet_gives_the_true_game_whatever_was_entered_before(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        for device in &DEVICES {
            let truth = Interrupted::new(device, seed).unwrap();
            let name = format!("{}, seed {seed}", device.name);
            let mut cuts = [(); 4].map(|()| rng.usize(..truth.entries.len()));
            cuts.sort_unstable();
            let mut session = record(&[], &[]);
            let mut sent = 0;
            for cut in cuts.into_iter().chain([truth.entries.len()]) {
                truth.entries[sent..cut].iter().for_each(|entry| entry.send(&mut session, None));
                sent = cut;
                if rng.usize(..4) == 0 {
                    // A program that starts again has its boards and its decisions.
                    session = record(&truth.entries[..sent], &Vec::from_iter(session.decisions().cloned()));
                }
                let before = games(&mut session);
                let typed = any_entry(&truth, rng);
                if session.correct(typed.parse().unwrap()).is_ok() {
                    let after = games(&mut session);
                    let has_gap = after.iter().any(|game| !game.gaps.is_empty());
                    let is_over = after[0].result_on_board().is_some();
                    let has_open_end = after[0].moves.last().is_some_and(|last| last.decided || !last.is_certain());
                    assert!(last_board(&after) >= last_board(&before) || has_gap || is_over || has_open_end, "{name}: {typed}");
                    assert_eq!(after[0].plies().count(), after[0].moves.len(), "{name}: {typed}");
                }
            }
            session.close();
            let scoresheet = format!("{} 1-0", entry(0, &truth.sans));
            session.correct(scoresheet.parse().unwrap()).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
            let game = &games(&mut session)[0];
            assert_eq!(sans(game), truth.sans, "{name}");
            assert_eq!((game.status, game.gaps.len()), (Status::Complete, 0), "{name}");
            assert!(game.moves.iter().all(|recorded| recorded.is_certain()), "{name}");
        }
    }
}

const GAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6";

fn show(session: &mut Session, plies: std::ops::RangeInclusive<usize>) {
    xtask::testing::boards_of(GAME)[plies].iter().for_each(|&board| session.push(board));
}

#[test]
fn a_result_belongs_to_the_whole_of_a_recording_but_ends_a_live_game() {
    for (is_live, plies) in [(true, 8), (false, 22)] {
        let mut session = record(&[], &[]);
        session.set_live(is_live);
        show(&mut session, 0..=8);
        session.correct("result=1-0".parse().unwrap()).unwrap();
        show(&mut session, 9..=22);
        session.close();
        let [game] = &games(&mut session)[..] else { panic!("one game") };
        assert_eq!((game.moves.len(), game.result), (plies, Some(Score::WhiteWins)));
    }
}

#[test]
fn play_that_could_follow_a_gap_is_another_game_once_the_first_is_said_to_be_over() {
    for (is_over, lengths) in [(false, vec![12]), (true, vec![4, 8])] {
        let mut session = record(&[], &[]);
        show(&mut session, 0..=4);
        if is_over {
            session.expect_new_game(None);
        }
        show(&mut session, 14..=22);
        session.close();
        let found: Vec<_> = games(&mut session).iter().map(|game| game.moves.len()).collect();
        assert_eq!(found, lengths);
    }
}

#[test]
fn three_plies_are_in_doubt_only_if_nothing_could_be_seen_meanwhile() {
    for is_blind in [false, true] {
        let mut session = record(&[], &[]);
        show(&mut session, 0..=1);
        if is_blind {
            session.push(Observation::nothing());
        }
        show(&mut session, 4..=8);
        let game = games(&mut session).remove(0);
        assert_eq!(game.moves[2].doubts().contains(&Doubt::Unseen), is_blind);
    }
}

#[test]
fn a_slip_in_the_moves_for_a_gap_leaves_it_open_and_has_no_moves_made_up_after_it() {
    let mut session = record(&[], &[]);
    show(&mut session, 0..=6);
    show(&mut session, 12..=22);
    session.close();
    session.correct("4. Ba4 b6 5. O-O Be7".parse().unwrap()).unwrap();
    let game = games(&mut session).remove(0);
    let expected = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 b6 O-O Be7 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6";
    assert_eq!(sans(&game).join(" "), expected);
    assert_eq!(game.gaps.iter().map(|gap| gap.ply).collect::<Vec<_>>(), [10]);
}

#[test]
fn a_game_with_gaps_is_stored_whole_and_names_no_move_by_a_wrong_number() {
    let mut session = record(&[], &[]);
    show(&mut session, 6..=9);
    show(&mut session, 18..=22);
    session.close();
    let mut game = games(&mut session).remove(0);
    let texts: Vec<_> =
        game.concerns(Scene::default()).into_iter().map(|concern| concern.text).collect();
    assert_eq!(texts[0], "the record broke after O-O");
    game.gaps.iter_mut().for_each(|gap| gap.fault = None);
    let loaded: Game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert_eq!(loaded, game);
}

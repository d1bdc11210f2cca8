//! Repair of the last moves of a game, where a log has one board for each.

use board_core::{Bitboard, File, Placement};
use move_recorder::{Observation, Options, Recorder};

use xtask::testing::boards_of;

/// The last move takes a knight home, as tidying up would.
const BREYER: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8";
/// A capture could follow.
const SCOTCH: &str = "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nxc6 bxc6 e5 Qe7 Qe2 Nd5 c4 Ba6 b3 g6";

/// Checks the first game of a log, from a device that names the pieces and from one that does not.
fn check(log: &[Placement], moves: &str) {
    let devices: [fn(&Placement) -> Observation; 2] =
        [|board| (*board).into(), |board| Observation::from_occupancy(board.occupied())];
    for (index, device) in devices.into_iter().enumerate() {
        let mut recorder = Recorder::new(Options::repairing()).unwrap();
        log.iter().for_each(|board| recorder.push(device(board)));
        let found: Vec<_> = recorder.finish()[0].plies().map(|ply| ply.san.to_string()).collect();
        assert_eq!(found.join(" "), moves, "device {index}");
    }
}

#[test]
fn the_log_jumps_to_the_next_start() {
    for moves in [BREYER, SCOTCH] {
        check(&[boards_of(moves), boards_of("d4 d5 c4")].concat(), moves);
    }
}

#[test]
fn the_pieces_are_swept_off_first() {
    for moves in [BREYER, SCOTCH] {
        check(
            &[boards_of(moves), vec![Placement::default()], boards_of("d4 d5 c4")].concat(),
            moves,
        );
    }
}

#[test]
fn a_frame_that_is_mostly_hidden_does_not_end_the_game() {
    for hidden in [Bitboard::FULL, Bitboard::FULL.filter(|square| square.file() > File::C)] {
        for moves_after in 1..5 {
            let mut log = boards_of(SCOTCH);
            let at = log.len() - moves_after;
            log.insert(at, log[at - 1]);
            log[at].clear(hidden);
            check(&[log, boards_of("d4 d5 c4")].concat(), SCOTCH);
        }
    }
}

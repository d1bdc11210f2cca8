//! Every parser keeps its invariants on damaged copies of the cases. The fuzzer checks the same ones.

#[path = "../invariants/boards.rs"]
mod boards;
#[path = "../invariants/notation.rs"]
mod notation;
#[path = "../invariants/pgn.rs"]
mod pgn;
#[path = "../invariants/reading.rs"]
mod reading;
#[path = "../invariants/request.rs"]
mod request;
#[path = "../invariants/warp.rs"]
mod warp;

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// One of `seeds` with a few runs of bytes removed, repeated or replaced.
fn damaged(seeds: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&b" \n\t/[]{}()\",;:-.|018KkpbBw?"[..])];
    let edit = (any::<Index>(), 0..12_usize, any::<bool>(), prop::collection::vec(byte, 0..3));
    (select(seeds), prop::collection::vec(edit, 0..4)).prop_map(|(mut bytes, edits)| {
        bytes.truncate(3000);
        for (at, len, repeats, mut new) in edits {
            let start = at.index(bytes.len() + 1);
            let run = start..bytes.len().min(start + len);
            new.extend(if repeats { bytes[run.clone()].repeat(2) } else { Vec::new() });
            bytes.splice(run, new);
        }
        bytes
    })
}

fn cases(folder: &str) -> Vec<Vec<u8>> {
    crate::inputs(folder).iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn fens_and_moves() -> Vec<Vec<u8>> {
    let grid = board_core::Grid(board_core::Placement::INITIAL).to_string();
    let texts = [
        "r3k2r/1P4P1/8/2pP4/8/8/8/R3K2R w KQkq c6 0 1\nbxa8=Q+",
        "1r2k1r1/8/8/8/8/2N3N1/8/RK5R w HAgb - 3 9\nNce4",
        &grid,
    ];
    texts.map(|text| text.as_bytes().to_vec()).into()
}

proptest! {
    #![proptest_config(xtask::testing::seeded(1000))]

    #[test]
    fn of_boards(bytes in damaged(cases("move-recorder"))) {
        boards::check(&bytes);
        reading::check(&bytes);
    }

    #[test]
    fn of_notation(bytes in damaged(fens_and_moves())) {
        notation::check(&bytes);
    }

    #[test]
    fn of_pgn(bytes in damaged(cases("atomic-sim/replay"))) {
        pgn::check(&bytes);
    }

    #[test]
    fn of_requests(bytes in damaged(cases("atomic-sim"))) {
        request::check(&bytes);
    }

    #[test]
    fn of_warp_tables(bytes in damaged(cases("warp-walk"))) {
        warp::check(&bytes);
    }
}

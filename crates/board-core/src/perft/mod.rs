//! Counting the game tree, the usual test and benchmark of a move generator.

mod idle;

use crate::move_list::MoveSets;
use crate::{Color, Position, Role, Rules, accelerated, movegen};
use idle::IdleCounter;

impl<R: Rules> Position<R> {
    /// The number of sequences of `depth` legal moves.
    ///
    /// The time grows about thirtyfold with each ply, and the stack by about 2 KiB.
    pub fn perft(&self, depth: u8) -> u64 {
        match (depth, self.turn()) {
            (0, _) => 1,
            (1, _) => self.legal_moves().len() as u64,
            (_, Color::White) => accelerated(
                #[inline(always)]
                || count(self, Color::White, depth),
            ),
            (_, Color::Black) => accelerated(
                #[inline(always)]
                || count(self, Color::Black, depth),
            ),
        }
    }
}

/// Perft at depth two or more. The last ply is counted, not played.
#[inline(always)]
fn count<R: Rules>(position: &Position<R>, us: Color, depth: u8) -> u64 {
    let mut moves = MoveSets::new(us, position.placement().color(!us));
    let mut nodes = 0;
    match position.placement().pieces(!us, Role::King).first() {
        Some(their_king) if depth == 2 && R::LOCAL => {
            let mut counter = IdleCounter::new(position, us, their_king, &mut moves);
            movegen::generate(position, us, &mut counter);
            if counter.idle > 0 {
                let mut passed = *position;
                passed.pass_unchecked();
                nodes += u64::from(counter.idle) * leaves(&passed, !us);
            }
        }
        _ => movegen::generate(position, us, &mut moves),
    }
    moves.visit(
        us,
        #[inline(always)]
        |mv| {
            let mut child = *position;
            child.play_unchecked(mv);
            nodes += if depth == 2 { leaves(&child, !us) } else { { child }.perft(depth - 1) };
        },
    );
    nodes
}

#[inline(always)]
fn leaves<R: Rules>(position: &Position<R>, us: Color) -> u64 {
    let mut moves = 0_u32;
    movegen::generate(position, us, &mut moves);
    moves.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Standard;

    const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

    // The counts are those of the Chess Programming Wiki's "Perft Results".
    #[test]
    fn published_counts() {
        assert_eq!(Position::<Standard>::initial().perft(6), 119_060_324);
        assert_eq!(KIWIPETE.parse::<Position>().unwrap().perft(5), 193_690_690);
    }

    #[test]
    fn the_portable_build_counts_the_same() {
        let position: Position = KIWIPETE.parse().unwrap();
        assert_eq!((count(&position, Color::White, 2), position.perft(2)), (2039, 2039));
    }
}

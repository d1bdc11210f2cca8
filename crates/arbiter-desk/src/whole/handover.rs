//! Finding where a game goes on at another device.

use board_core::observation::Observation;
use board_core::{Position, Setup};
use game_decoder::{routes, stands_ready};
use game_record::{Variant, with_rules};

use super::WholeGame;
use super::tracing::shows;

/// A game may go on after so many plies that no board showed.
const MOST_UNSEEN: usize = 2;

/// No move of standard chess changes more squares than this.
const LARGEST_STEP: u32 = 4;

/// Where a game passes from one device to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    /// Its last snapshot on the old device.
    pub(crate) until: u64,
    /// Its first on the new one.
    pub(crate) since: u64,
}

fn is_jump(before: &Observation, after: &Observation) -> bool {
    before.cells.difference(&after.cells).len() > LARGEST_STEP
}

impl WholeGame {
    /// The places at which it goes on at another device, given what its own and the other have sent since
    /// it began, and the game that the other has by itself.
    pub(crate) fn crossings(
        &self,
        own: &[Observation],
        other: &[Observation],
        others_game: Option<&Self>,
    ) -> Vec<Crossing> {
        let own: Vec<_> = own.iter().filter(|seen| seen.has_board()).collect();
        let other: Vec<_> = other.iter().filter(|seen| seen.has_board()).collect();
        // A game that came to the same position by its own moves is another game.
        let played_through = others_game.filter(|game| !game.starts_late());
        let last_move =
            played_through.and_then(|game| game.moves.last()).map_or(0, |last| last.board);
        let find = |until: u64, is_there: &dyn Fn(&Observation) -> bool| {
            let index = other.iter().position(|seen| seen.number > until && is_there(seen))?;
            let since = other[index].number;
            let has_jumped = index > 0 && is_jump(other[index - 1], other[index]);
            (has_jumped || since > last_move).then_some(Crossing { until, since })
        };
        // Boards that do not name their pieces can pass for this game after it has left them, so the
        // board before a jump counts whatever the decoder has made of it.
        let before_jumps =
            own.windows(2).filter(|pair| is_jump(pair[0], pair[1]) && !stands_ready(pair[0]));
        let by_boards =
            before_jumps.filter_map(|pair| find(pair[0].number, &|seen| seen.repeats(pair[0])));
        let by_moves = self.parts().into_iter().filter_map(|part| {
            let end = part.last_position();
            find(part.moves.last()?.board, &|seen| shows_continuation(part.variant, end, seen))
        });
        by_moves.chain(by_boards).collect()
    }
}

/// Whether a board shows a position, or one that a ply or two lead to.
fn shows_continuation(variant: Variant, end: Setup, board: &Observation) -> bool {
    let Some(pieces) = board.placement() else { return shows(board, &end) };
    with_rules!(variant, R => {
        let Ok(position) = Position::<R>::new(end) else { return false };
        let leads_there = |plies| !routes(&position, &pieces.into(), plies).is_empty();
        shows(board, &end) || (1..=MOST_UNSEEN).any(leads_there)
    })
}

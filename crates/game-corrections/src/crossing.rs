//! Finding where a game goes on at another device: a spare board, or the same one under another name.

use board_core::observation::Observation;
use board_core::{Position, Setup};
use game_record::{Game, Variant, with_rules};

use game_decoder::Orientation;
use game_decoder::routes::routes;
use game_decoder::stands_ready;

/// A game may go on after so many plies that no board showed.
const MOST_UNSEEN: usize = 2;

/// No move of standard chess changes more squares than this.
const LARGEST_STEP: u32 = 4;

/// With so many squares unknown, a board could show any position.
const TOO_MANY_UNKNOWN: u32 = 8;

/// Where a game passes from one device to another. Its boards on the one followed by those on the other
/// decode as one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// Its last snapshot on the old device.
    pub until: u64,
    /// Its first on the new one.
    pub since: u64,
    /// Whether the new device shows where the game stood. If not, the game will have a gap there.
    pub is_shown: bool,
}

/// The places at which a game may go on at another device, the likeliest first. It takes what its `own` device
/// and the `other` have sent, numbered together, and the game that the other has by itself.
pub fn crossings(
    game: &Game,
    own: &[Observation],
    other: &[Observation],
    others_game: Option<&Game>,
) -> Vec<Crossing> {
    let is_since_start = |seen: &&Observation| {
        seen.has_board() && !seen.shows_nothing() && seen.number >= game.first_board
    };
    let own: Vec<_> = own.iter().filter(is_since_start).collect();
    let other: Vec<_> = other.iter().filter(is_since_start).collect();
    // A game that came to the same position by its own moves is another game.
    let played_through = others_game.filter(|game| !game.starts_late());
    let last_move = played_through.and_then(|game| game.moves.last()).map_or(0, |last| last.board);
    let find = |until: u64, is_there: &dyn Fn(&Observation) -> bool| {
        let index = other.iter().position(|seen| seen.number > until && is_there(seen))?;
        let since = other[index].number;
        let has_jumped = index > 0 && is_jump(other[index - 1], other[index]);
        (has_jumped || since > last_move).then_some(Crossing { until, since, is_shown: true })
    };
    let by_moves = game.parts().into_iter().filter_map(|part| {
        let end = part.last_position();
        find(part.moves.last()?.board, &|seen| shows_continuation(part.variant, end, seen))
    });
    // Boards that do not name their pieces can pass for this game after it has left them, so the
    // board before a jump counts whatever the decoder has made of it.
    let before_jumps =
        own.windows(2).filter(|pair| is_jump(pair[0], pair[1]) && !stands_ready(pair[0]));
    let by_boards =
        before_jumps.filter_map(|pair| find(pair[0].number, &|seen| seen.repeats(pair[0])));
    let across_gap = others_game.and_then(|rest| after_gap(game, rest));
    by_moves.chain(by_boards).chain(across_gap).collect()
}

/// The crossing to play that lacks its start, and was first seen once a game had stopped.
fn after_gap(game: &Game, rest: &Game) -> Option<Crossing> {
    let until = game.moves.last()?.board;
    let since = rest.gaps.iter().rfind(|gap| gap.ply == 0)?.resumption?.board;
    (since > until && rest.moves.len() > MOST_UNSEEN).then_some(Crossing {
        until,
        since,
        is_shown: false,
    })
}

fn is_jump(before: &Observation, after: &Observation) -> bool {
    before.cells.difference(&after.cells).len() > LARGEST_STEP
}

/// Whether a board shows a position, from either side.
fn shows(board: &Observation, position: &Setup) -> bool {
    let turned = || Orientation::BLACK.correct(&board.cells);
    board.cells.unknown.len() < TOO_MANY_UNKNOWN
        && (board.cells.misfits(&position.placement).is_empty()
            || turned().misfits(&position.placement).is_empty())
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

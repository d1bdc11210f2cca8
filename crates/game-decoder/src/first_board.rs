//! The first boards of a game, which settle its orientation and the side to move.

use board_core::observation::Observation;
use board_core::{Bitboard, Color, Move, Placement, Position, Rank, Role, Rules};
use game_record::FaultKind;

use crate::Orientation;
use crate::start::Starts;

/// One way to read the first board.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<R: Rules> {
    /// Which way up it is.
    pub view: Orientation,
    /// The position that it then shows.
    pub start: Position<R>,
}

/// Every legal move that leads to `next`. Only in atomic chess can there be several.
pub fn moves_to<R: Rules>(
    position: &Position<R>,
    next: &Placement,
) -> impl Iterator<Item = (Move, Position<R>)> + use<R> {
    let (position, next) = (*position, *next);
    let changed = position.placement().difference(&next);
    let suspects = position
        .legal_moves()
        .into_iter()
        .filter(move |mv| changed.contains(mv.from()) || mv.castling_rook().is_some());
    suspects.filter_map(move |mv| {
        let mut reached = position;
        reached.play_unchecked(mv);
        (*reached.placement() == next).then_some((mv, reached))
    })
}

/// The ways to read a board that is set up for a new game; none for any other board.
pub fn new_games<R: Rules>(starts: &Starts<R>, board: &Observation) -> Vec<Candidate<R>> {
    let pieces = board.cells.pieces.occupied().len();
    if pieces != 32 && starts.given.is_none_or(|given| given.placement().occupied().len() != pieces)
    {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for &view in starts.orientations() {
        candidates.extend(
            view.correct(&board.cells)
                .placement()
                .and_then(|placement| starts.opening(placement))
                .map(|start| Candidate { view, start }),
        );
        if view == Orientation::WHITE && !candidates.is_empty() {
            break;
        }
    }
    candidates
}

/// The ways to read the first board of a game, likeliest first.
pub fn candidates<R: Rules>(
    starts: &Starts<R>,
    first: &Observation,
) -> Result<Vec<Candidate<R>>, FaultKind> {
    let mut found = new_games(starts, first);
    if let Some(start) = starts.given {
        found.retain(|candidate| candidate.start == start);
        if found.is_empty() {
            found.push(Candidate { view: starts.orientation.unwrap_or_default(), start });
        }
    }
    if !found.is_empty() {
        return Ok(found);
    }
    let views = match starts.orientation {
        Some(view) => vec![view],
        None if is_upright(&Orientation::BLACK.correct(&first.cells).pieces) => {
            vec![Orientation::WHITE, Orientation::BLACK]
        }
        None => vec![Orientation::WHITE],
    };
    let hinted = first.hints.map_or(Color::White, |hints| hints.turn);
    let mut flaw = None;
    for view in views {
        let placement = view.correct(&first.cells).pieces;
        for turn in [hinted, !hinted] {
            match Position::new(starts.setup(&placement, turn, None, first.hints)) {
                Ok(start) => found.push(Candidate { view, start }),
                Err(invalid) => flaw = flaw.or(Some(invalid)),
            }
            // The first move may be en passant.
            let leapers =
                placement.pieces(!turn, Role::Pawn) & Bitboard::rank(turn.relative(Rank::Fifth));
            let passed = leapers
                .into_iter()
                .map(|pawn| board_core::Square::new(pawn.file(), turn.relative(Rank::Sixth)));
            let with_capture = passed
                .filter_map(|square| starts.set_up(&placement, turn, Some(square), first.hints));
            found.extend(
                with_capture
                    .filter(|start| start.en_passant().is_some())
                    .map(|start| Candidate { view, start }),
            );
        }
    }
    match flaw {
        Some(invalid) if found.is_empty() => Err(FaultKind::Invalid(invalid)),
        _ => Ok(found),
    }
}

/// Whether White's pieces stand, on average, two ranks or more below Black's.
pub(crate) fn is_upright(placement: &Placement) -> bool {
    let [white, black] = Color::ALL.map(|color| {
        let pieces = placement.color(color);
        pieces.into_iter().map(|square| square.rank().index() as f32).sum::<f32>()
            / pieces.len() as f32
    });
    placement.role(Role::Pawn).len() >= 6 && black - white >= 2.0
}

/// The candidates under which the most of `boards` follow one another by legal moves, and whether
/// that is all of them.
pub fn best<R: Rules>(
    candidates: &[Candidate<R>],
    boards: &[Observation],
) -> (Vec<Candidate<R>>, bool) {
    let explained = |candidate: &Candidate<R>| {
        let mut position = candidate.start;
        let follows = |board: &&Observation| {
            let next = candidate.view.correct(&board.cells).pieces;
            next == *position.placement()
                || moves_to(&position, &next)
                    .next()
                    .map(|(_, reached)| position = reached)
                    .is_some()
        };
        boards.iter().take_while(follows).count()
    };
    let counts: Vec<_> = candidates.iter().map(explained).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    let mut best: Vec<_> = candidates
        .iter()
        .zip(counts)
        .filter(|(_, count)| *count == most)
        .map(|(candidate, _)| *candidate)
        .collect();
    if boards.len() > 1 {
        // A right to capture en passant that was not used makes no other game.
        best.dedup_by_key(|candidate| (candidate.view, candidate.start.turn()));
    }
    (best, most == boards.len())
}

//! Which pictures of a board are worth telling of.
//!
//! Stillness is a matter of frames that agree, not of seconds. So a time-lapse, key frames and ten
//! frames a second are all read alike.

use std::sync::Arc;

use board_core::{Bitboard, Square};

use super::Looks;
use crate::Sighting;
use crate::network::Look;

/// A square is not what it was if this much of its chances of empty, white and black has moved, or that
/// much of those of the pieces.
const OTHER_COLOUR: f32 = 0.35;
const OTHER_PIECE: f32 = 0.8;
/// No move changes more squares than this.
const MOST_MOVED: u32 = 4;

#[derive(Clone, Debug)]
pub(crate) struct News {
    pub(crate) board: u32,
    pub(crate) may_be_mirrored: bool,
    /// Each square as it was last told in view.
    pub(crate) known: Looks,
    /// The squares that were hidden in what was last told.
    hidden: Bitboard,
    /// The last frame.
    latest: Looks,
    /// How often something like a move has been told.
    pub(crate) moves: u32,
    /// Whether the next picture is told whatever it shows.
    pub(crate) is_due: bool,
}

pub(crate) fn in_view(looks: &Looks, square: Square) -> Option<&Arc<Look>> {
    looks[square.index()].as_ref().filter(|look| !look.is_hidden())
}

/// The squares in view on which a test holds of how they look and looked, or which were not in view `before`.
pub(crate) fn compare(
    now: &Looks,
    before: &Looks,
    test: impl Fn(&Look, &Look) -> bool,
) -> Bitboard {
    Bitboard::FULL.filter(|square| match (in_view(now, square), in_view(before, square)) {
        (Some(now), Some(before)) => !Arc::ptr_eq(now, before) && test(now, before),
        (now, _) => now.is_some(),
    })
}

pub(crate) fn has_other_colour(now: &Look, before: &Look) -> bool {
    now.distance(before) > OTHER_COLOUR
}

fn is_other(now: &Look, before: &Look) -> bool {
    let pairs = now.chances().into_iter().zip(before.chances());
    has_other_colour(now, before)
        || pairs.map(|(now, before)| (now - before).max(0.0)).sum::<f32>() > OTHER_PIECE
}

fn with_neighbours(squares: Bitboard) -> Bitboard {
    let wide = squares | squares.shifted(1, 0) | squares.shifted(-1, 0);
    wide | wide.shifted(0, 1) | wide.shifted(0, -1)
}

impl News {
    /// The news of the board that has this number.
    pub(crate) fn new(board: u32) -> Self {
        let none = [const { None }; 64];
        Self {
            board,
            may_be_mirrored: false,
            known: none.clone(),
            hidden: Bitboard::EMPTY,
            latest: none,
            moves: 0,
            is_due: true,
        }
    }

    /// What a photograph shows, unless it is just as the last.
    pub(crate) fn of_photograph(&mut self, looks: &Looks) -> Option<Sighting> {
        let is_news = self.is_due || compare(looks, &self.known, |_, _| true).any();
        is_news.then(|| self.tell(looks.clone()))
    }

    /// What a frame shows, if that is anything new. A change that is too large for a move counts only once a
    /// second frame agrees. One next to a hand must stand quite still, since a piece may be carried over its square.
    pub(crate) fn of_frame(&mut self, looks: &Looks) -> Option<Sighting> {
        let changed = compare(looks, &self.known, has_other_colour);
        let stirred = changed & compare(looks, &self.latest, has_other_colour);
        let moving = changed & compare(looks, &self.latest, |_, _| true);
        self.latest = looks.clone();
        let hands = Bitboard::FULL
            .filter(|square| looks[square.index()].as_ref().is_some_and(|look| look.is_hidden()));
        let unsettled = if stirred.len() > 2 * MOST_MOVED && !self.is_due {
            stirred
        } else {
            moving & with_neighbours(hands)
        };
        let mut looks = looks.clone();
        unsettled.into_iter().for_each(|square| looks[square.index()] = None);

        let is_clear_again = self.hidden.any() && (hands | unsettled).is_empty();
        let is_news = self.is_due || is_clear_again || compare(&looks, &self.known, is_other).any();
        let sighting = is_news.then(|| self.tell(looks))?;
        self.hidden = hands | unsettled;
        Some(sighting)
    }

    /// What has not settled by the last frame never will, so it is told as it is.
    pub(crate) fn at_the_end(&mut self) -> Option<Sighting> {
        compare(&self.latest, &self.known, is_other).any().then(|| self.tell(self.latest.clone()))
    }

    fn tell(&mut self, looks: Looks) -> Sighting {
        self.is_due = false;
        let was_known = Bitboard::FULL.filter(|square| self.known[square.index()].is_some());
        let moved =
            compare(&looks, &self.known, |now, before| now.distance(before) > 2.0 * OTHER_COLOUR);
        self.moves += u32::from((moved & was_known).any());
        let read_again = compare(&looks, &self.known, |_, _| true);
        let mut unchanged = Bitboard::EMPTY;
        for square in Square::ALL {
            if let Some(look) = in_view(&looks, square) {
                self.known[square.index()] = Some(Arc::clone(look));
                unchanged |= Bitboard::from(square) & !read_again;
            }
        }
        self.sighting(looks, unchanged)
    }

    pub(crate) fn sighting(&self, looks: Looks, unchanged: Bitboard) -> Sighting {
        let Self { board, may_be_mirrored, .. } = *self;
        Sighting { looks: Box::new(looks), unchanged, board, may_be_mirrored }
    }
}

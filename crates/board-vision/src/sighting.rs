//! What one picture showed.

use board_core::evidence::Evidence;
use board_core::{Bitboard, Color};

use crate::board::{Looks, compare, has_other_colour, in_view};
use crate::network::colours;
use crate::{Adaptation, Guess};

/// A square is plainly empty, white or black if that has this chance.
const PLAIN: f32 = 0.75;

/// What one picture showed of a board: the network's features of each square, and no pixels.
///
/// It takes at most 10 kB, and far less where squares have not changed, since those are shared with the
/// sighting before. So a whole game's sightings can be kept, and read again as the set becomes known.
/// With the feature `serde` it can be stored, in 10 kB, and reads the same after the network has been
/// trained anew.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub(crate) looks: Box<Looks>,
    /// The squares whose pixels are as they were when they were last in view.
    pub(crate) unchanged: Bitboard,
    pub(crate) board: u32,
    pub(crate) may_be_mirrored: bool,
}

impl Sighting {
    /// What it says about each square, given what has been learned of the set.
    pub fn evidence(&self, adaptation: &Adaptation) -> Evidence {
        adaptation.evidence(self)
    }

    /// The likeliest position that a real set could show, with no game to go by.
    pub fn guess(&self, adaptation: &Adaptation) -> Guess {
        let mut guess = Guess::new(&adaptation.likelihoods(&self.looks));
        guess.unsure |= self.hidden();
        guess
    }

    /// Which of its watcher's boards it shows. They count from 0, in the order in which they were found.
    pub fn board(&self) -> u32 {
        self.board
    }

    /// The same as a sighting of another board, for a watcher that goes on where an earlier one left off.
    #[must_use]
    pub fn of_board(self, board: u32) -> Self {
        Self { board, ..self }
    }

    /// The squares that an arm hides, that are out of the picture, or that have not come to rest.
    pub fn hidden(&self) -> Bitboard {
        Bitboard::FULL.filter(|square| in_view(&self.looks, square).is_none())
    }

    /// The squares in view that plainly have a piece of this colour, or are plainly empty.
    pub fn shows(&self, colour: Option<Color>) -> Bitboard {
        let kind = colour.map_or(0, |colour| 1 + colour as usize);
        Bitboard::FULL.filter(|square| {
            in_view(&self.looks, square).is_some_and(|look| colours(&look.chances())[kind] > PLAIN)
        })
    }

    /// The squares that are in view in both, and whose pixels are not as they were.
    pub fn stirred_since(&self, earlier: &Self) -> Bitboard {
        compare(&self.looks, &earlier.looks, |_, _| true) & !earlier.hidden()
    }

    /// The squares that are in view in both, and have gone from one of empty, white and black to another.
    pub fn changes_since(&self, earlier: &Self) -> Bitboard {
        compare(&self.looks, &earlier.looks, has_other_colour) & !earlier.hidden()
    }
}

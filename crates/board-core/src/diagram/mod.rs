//! Pictures of boards, as SVG and for terminals.
//!
//! ```
//! use board_core::diagram::{self, Diagram};
//! use board_core::{Placement, Square};
//!
//! let board = Diagram::new(Placement::INITIAL).arrow(Square::E2, Square::E4);
//! assert!(diagram::text(&[board.clone()], false).contains("[P]"));
//! assert!(diagram::svg(&[board]).starts_with("<svg"));
//! ```

mod sprites;
mod svg;
mod text;

pub use sprites::sprites;
pub use svg::svg;
pub use text::text;

use crate::{Bitboard, Color, Placement, Square};

/// A board seen from White's side, and the marks on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Diagram {
    placement: Placement,
    arrows: Vec<Arrow>,
    circles: Bitboard,
    highlights: Bitboard,
    /// Unidentified pieces that may be white, and that may be black.
    discs: [Bitboard; 2],
    unknown: Bitboard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Arrow {
    from: Square,
    to: Square,
    is_rival: bool,
}

impl Diagram {
    /// These pieces, with no marks.
    pub fn new(placement: Placement) -> Self {
        Self { placement, ..Self::default() }
    }

    /// Adds a green arrow, for a move.
    pub fn arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push(Arrow { from, to, is_rival: false });
        self
    }

    /// Adds a dashed blue arrow, for a move that might have been made instead.
    pub fn rival_arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push(Arrow { from, to, is_rival: true });
        self
    }

    /// Adds a green circle on each square.
    pub fn circles(mut self, squares: Bitboard) -> Self {
        self.circles |= squares;
        self
    }

    /// Adds a red frame to each square.
    pub fn highlights(mut self, squares: Bitboard) -> Self {
        self.highlights |= squares;
        self
    }

    /// Adds a disc for each piece of unknown role. A square given for both colours is grey.
    pub fn discs(mut self, color: Color, squares: Bitboard) -> Self {
        self.discs[color as usize] |= squares;
        self
    }

    /// Adds a question mark on each square.
    pub fn unknown(mut self, squares: Bitboard) -> Self {
        self.unknown |= squares;
        self
    }
}

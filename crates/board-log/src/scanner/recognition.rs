//! Which layout an input has. Any may show in its beginning, and after that only one is read.

use boardwalk_text::Place;

use crate::bookmark;
use crate::diagram::dialect::Dialect;
use crate::diagram::tail::{self, Tail};
use crate::lines::placement;
use crate::{Cells, Found, Layout, token};

/// The beginning ends with the first board that differs from the one before, or with so many boards.
const MOST_BOARDS: usize = 30;

#[derive(Debug, Default)]
pub(super) struct Recognition {
    layout: Option<Layout>,
    /// The caller has given the layout, and wants all else passed over.
    pub(super) is_stated: bool,
    /// The last board of the beginning, and how many it has had.
    last: Option<Cells>,
    boards: usize,
    /// The cells of the latest lines that do not fit but end like ranks, and the place of the first.
    stray_cells: Vec<token::Token>,
    stray_place: Place,
}

impl Recognition {
    pub(super) fn stated(layout: Option<Layout>) -> Self {
        Self { layout, is_stated: layout.is_some(), ..Self::default() }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.layout.is_some()
    }

    pub(super) fn allows(&self, layout: Layout) -> bool {
        // A row that its header does not fit may still hold a board.
        let is_row = layout == Layout::Lines && self.layout == Some(Layout::Csv) && !self.is_stated;
        self.layout.is_none_or(|own| own == layout) || is_row
    }

    /// Takes a board of the beginning. One that says less than the board before it is only a remark on that.
    pub(super) fn see(&mut self, layout: Layout, cells: Cells) {
        let names_pieces = |cells: &Cells| cells.pieces.occupied().any();
        let last = self.last.filter(|last| names_pieces(last) || !names_pieces(&cells));
        if cells.is_bare() || last.is_some_and(|last| names_pieces(&last) && !names_pieces(&cells))
        {
            return;
        }
        self.boards += 1;
        self.last = Some(cells);
        if last.is_some_and(|last| last != cells) || self.boards == MOST_BOARDS {
            self.layout.get_or_insert(layout);
        }
    }

    /// Takes a line that does not fit, and returns the board in another form that it holds or completes.
    pub(super) fn stray(
        &mut self,
        number: u64,
        text: &str,
        dialect: Option<&Dialect>,
    ) -> Option<Found> {
        if self.is_stated {
            return None;
        }
        let layout = self.layout?;
        if let Some((board, _)) = placement::boards(number, text).next() {
            let board = board.ok()?;
            return Some(Found::Stray(board.cells, bookmark::place(board.bookmark)?, layout));
        }
        let written = Tail::of(text)?.cells;
        let in_dialect =
            |dialect: &Dialect| written.iter().map(|cell| dialect.token(cell)).collect();
        let cells = dialect.and_then(in_dialect).or_else(|| tail::tokens(&written))?;
        // Between two ranks there is at most a border.
        if self.stray_cells.is_empty() || number > self.stray_place.line + 14 {
            self.stray_cells.clear();
            self.stray_place = Place::of(number, text, 0..text.trim_end().len());
        }
        self.stray_cells.extend(cells);
        if self.stray_cells.len() < 64 {
            return None;
        }
        let cells = token::resolve(&std::mem::take(&mut self.stray_cells)[..64]).ok()?;
        Some(Found::Stray(cells, self.stray_place, layout))
    }
}

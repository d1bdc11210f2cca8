//! Boards in another form than the input's. One beside each of its own is a remark. If they go on by
//! themselves, the log has changed its form, and passing over them would lose the rest of its game unsaid.

use boardwalk_text::Place;

use crate::{Cells, Layout, ReadError, ReadErrorKind};

#[derive(Debug)]
struct Stray {
    cells: Cells,
    place: Place,
    layout: Layout,
    /// How many of the input's own boards came before it.
    after: u64,
    is_reported: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Strays {
    /// The latest of the input's own boards.
    pub(crate) latest: Cells,
    /// The first that shows something else, since that board.
    first: Option<Stray>,
}

impl Stray {
    fn report(&mut self) -> Option<ReadError> {
        let is_new = !std::mem::replace(&mut self.is_reported, true);
        is_new.then(|| ReadError::new(ReadErrorKind::OtherLayout(self.layout), self.place))
    }
}

impl Strays {
    /// Takes one that comes after so many `boards`.
    pub(super) fn take(
        &mut self,
        cells: &Cells,
        place: Place,
        layout: Layout,
        boards: u64,
    ) -> Option<ReadError> {
        // Raw sensors go on changing while the board that is made of them does not.
        let says_less = cells.pieces.occupied().is_empty() && self.latest.pieces.occupied().any();
        if *cells == self.latest || says_less {
            return None;
        }
        match &mut self.first {
            Some(first) if first.after == boards && first.cells != *cells => first.report(),
            Some(first) if first.after == boards => None,
            _ => {
                self.first =
                    Some(Stray { cells: *cells, place, layout, after: boards, is_reported: false });
                None
            }
        }
    }

    /// The error for a last board that names its pieces, and that none of the input's own has followed.
    pub(super) fn end(&mut self, boards: u64) -> Option<ReadError> {
        let is_lost =
            |first: &&mut Stray| first.after == boards && first.cells.pieces.occupied().any();
        self.first.as_mut().filter(is_lost)?.report()
    }
}

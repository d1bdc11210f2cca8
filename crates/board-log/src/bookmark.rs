//! Where in its log a board stands, as kept in its observation's [`Bookmark`].

use board_core::Square;
use board_core::observation::Bookmark;
use boardwalk_text::Place;

/// The bookmark of a board that stands on one line.
#[inline(always)]
pub(crate) fn at(place: Place) -> Bookmark {
    of_diagram(place, [0; 8])
}

/// The same for a board each of whose ranks stands so many lines below its beginning.
#[inline(always)]
pub(crate) fn of_diagram(first: Place, rank_lines: [u8; 8]) -> Bookmark {
    let characters = u64::from(first.width) << 32 | u64::from(first.column);
    Bookmark([first.line, characters, u64::from_le_bytes(rank_lines)])
}

/// The same board, beginning elsewhere.
pub(crate) fn moved(Bookmark([.., rank_lines]): Bookmark, first: Place) -> Bookmark {
    of_diagram(first, rank_lines.to_le_bytes())
}

/// Where a board begins, if it came from a log.
pub fn place(Bookmark([line, characters, _]): Bookmark) -> Option<Place> {
    (line > 0).then_some(Place {
        line,
        column: characters as u32,
        width: (characters >> 32) as u32,
    })
}

/// The line that holds one of its squares, as the log has them.
pub fn place_of(bookmark: Bookmark, square: Square) -> Option<Place> {
    let first = place(bookmark)?;
    let below = bookmark.0[2].to_le_bytes()[square.rank().index()];
    Some(Place { line: first.line + u64::from(below), ..first })
}

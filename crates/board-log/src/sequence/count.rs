//! Bare integers: the count of a game's boards, or captions that number them.

use crate::{Event, Item, ReadError, ReadErrorKind};
use board_core::Placement;
use boardwalk_text::Place;

#[derive(Clone, Copy, Debug)]
struct Count {
    said: u64,
    place: Place,
    /// The number of the board before its first.
    after: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Counts {
    current: Option<Count>,
    /// An integer that is a count only if the initial position follows it.
    doubtful: Option<Count>,
    last: Option<Count>,
    are_captions: bool,
}

impl Counts {
    /// Whether the board that comes after `boards` others changes nothing here.
    #[inline(always)]
    pub(crate) fn is_idle(&self, boards: u64) -> bool {
        self.doubtful.is_none()
            && self.current.is_none_or(|count| boards - count.after != count.said)
    }

    /// Takes an integer that comes after `boards` boards.
    pub(crate) fn integer(
        &mut self,
        said: u64,
        place: Place,
        boards: u64,
        out: &mut impl FnMut(Item),
    ) {
        let count = Count { said, place, after: boards };
        let rises = self
            .last
            .replace(count)
            .is_some_and(|last| last.said.checked_add(1) == Some(said) && last.after + 1 == boards);
        match self.current {
            _ if self.are_captions => {}
            // A count may stand above captions that start again from 0 or 1.
            Some(current) if rises && current.after + 1 != boards => {}
            _ if rises => (self.current, self.are_captions) = (None, true),
            Some(current) if boards - current.after != current.said => {
                self.doubtful = (boards > current.after).then_some(count)
            }
            None if boards > 0 => {}
            _ => self.begin(count, out),
        }
    }

    /// Takes note of the board that comes after `boards` others.
    #[inline]
    pub(crate) fn board(
        &mut self,
        pieces: Option<&Placement>,
        boards: u64,
        out: &mut impl FnMut(Item),
    ) {
        let is_initial = || pieces == Some(&Placement::INITIAL);
        if let Some(count) = self.doubtful.take()
            && is_initial()
            && count.said > 1
            && self.current.is_some()
        {
            self.end(boards, out);
            self.begin(count, out);
        } else if self
            .current
            .is_some_and(|count| boards - count.after == count.said && count.said > 1)
            && is_initial()
        {
            self.current = None;
        }
    }

    fn begin(&mut self, count: Count, out: &mut impl FnMut(Item)) {
        self.current = Some(count);
        out(Ok(Event::NewGame));
    }

    /// Checks the open count.
    pub(crate) fn end(&mut self, boards: u64, out: &mut impl FnMut(Item)) {
        if let Some(Count { said, place, after }) = self.current.take()
            && boards - after != said
        {
            out(Err(ReadError::new(ReadErrorKind::Count { said, found: boards - after }, place)));
        }
    }
}

//! Decoding one game again, around the moves that a person has fixed.

use std::collections::HashMap;

use board_core::{Position, Rules};

use crate::Orientation;
use crate::model::{Device, assumed};
use crate::search::{Pins, Search, Story};
use crate::start::Starts;
use crate::tape::{Cursor, Input, Tape};
use crate::track::Demands;

/// No more searches of a game than this are kept.
const MOST_KEPT: usize = 16;

/// What a game is decoded again from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material<'a, R: Rules> {
    pub(crate) starts: Starts<R>,
    pub(crate) tape: &'a Tape,
    pub(crate) device: &'a Device,
    /// Which way up its board is, from each of some boards on.
    pub(crate) views: &'a [(u64, Orientation)],
    pub(crate) is_over: bool,
}

#[derive(Debug)]
struct Rerun<R: Rules> {
    search: Search<R>,
    cursor: Cursor,
}

impl<R: Rules> Rerun<R> {
    fn new(material: &Material<'_, R>, demands: &Demands) -> Option<Self> {
        let Material { starts, tape, device, views, .. } = *material;
        let start = Position::new(demands.start).ok()?;
        let &(_, view) =
            views.iter().rfind(|(board, _)| *board <= demands.board).or(views.first())?;
        let search = Search::new(starts, device.clone(), None).of_one_game(start, view);
        Some(Self { search, cursor: tape.cursor_at_board(demands.board) })
    }
}

/// The searches of a game, which go on from where they were as more boards come.
#[derive(Debug, Default)]
pub(crate) struct Reruns<R: Rules>(HashMap<Demands, Rerun<R>>);

impl<R: Rules> Reruns<R> {
    /// The best story that meets some demands and goes on until a board, unless the boards speak against it.
    pub(crate) fn read(
        &mut self,
        material: &Material<'_, R>,
        demands: &Demands,
        last_board: u64,
    ) -> Option<Story<R>> {
        let mut rerun = self.0.remove(demands).or_else(|| Rerun::new(material, demands))?;
        rerun.search.set_pins(Pins::new(demands.moves.clone(), last_board));
        while let Some(input) = material.tape.next(&mut rerun.cursor) {
            match input {
                Input::Board(board) => rerun.search.see(&board),
                Input::Clock(clock) => rerun.search.hear(&clock),
            };
        }
        let found = rerun.search.reading(None, material.is_over);
        if self.0.len() == MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(demands.clone(), rerun);
        found.filter(|(_, excess)| *excess < assumed::CONTRADICTION).map(|(story, _)| story)
    }
}

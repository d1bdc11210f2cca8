//! Decoding one game again, around the moves that a person has fixed.

use std::collections::HashMap;

use board_core::{Position, Rules};
use game_record::Game;

use crate::model::{Device, assumed};
use crate::search::{Pins, Search};
use crate::start::Starts;
use crate::tape::{Cursor, Input, Tape};
use crate::track::{Demands, Redecoded};
use crate::transcript::{self, Beginning, Locate};

/// No more searches of an open game than this are kept running.
const MOST_RUNNING: usize = 64;

/// What a part is decoded again from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material<'a, R: Rules> {
    pub(crate) starts: Starts<R>,
    pub(crate) locate: Locate,
    pub(crate) tape: &'a Tape,
    pub(crate) device: &'a Device,
    pub(crate) part: &'a Game,
    pub(crate) beginning: Beginning,
}

#[derive(Debug)]
struct Rerun<R: Rules> {
    search: Search<R>,
    cursor: Cursor,
}

impl<R: Rules> Rerun<R> {
    fn new(material: &Material<'_, R>, demands: &Demands) -> Option<Self> {
        let Material { starts, tape, device, part, beginning, .. } = *material;
        let start = Position::new(part.start).ok()?;
        let pins = Pins::new(demands, last_board(part, demands));
        let search =
            Search::new(starts, device.clone(), None).of_one_game(start, beginning.view, pins);
        Some(Self { search, cursor: tape.cursor(beginning.event) })
    }

    fn read(&mut self, material: &Material<'_, R>, is_over: bool) -> Option<Redecoded> {
        while let Some(input) = material.tape.next(&mut self.cursor) {
            match input {
                Input::Board(board) => self.search.see(&board),
                Input::Clock(clock) => self.search.hear(&clock),
            };
        }
        let (reading, excess) = self.search.reading(None, is_over)?;
        let parts =
            transcript::parts(&reading, &material.starts, &material.device.costs, material.locate);
        Some(Redecoded { parts, is_strained: excess > assumed::CONTRADICTION })
    }
}

/// The board until which a part must go on. A pin may not turn the rest of its game into analysis,
/// but a run that reaches the last move replaces the boards from its own first.
fn last_board(part: &Game, demands: &Demands) -> u64 {
    let mut ply = part.moves.len() as u32;
    while ply > 1 && demands.moves.contains_key(&ply) && demands.moves.contains_key(&(ply - 1)) {
        ply -= 1;
    }
    let last = part.moves.get((ply as usize).wrapping_sub(1));
    last.map_or(0, |last| last.board)
}

/// A part of a finished game, decoded again.
pub(crate) fn finished<R: Rules>(
    material: &Material<'_, R>,
    demands: &Demands,
) -> Option<Redecoded> {
    Rerun::new(material, demands)?.read(material, true)
}

/// The searches of an open game, which go on from where they were as more boards come.
#[derive(Debug, Default)]
pub(crate) struct Running<R: Rules>(HashMap<(Beginning, Demands), Rerun<R>>);

impl<R: Rules> Running<R> {
    pub(crate) fn read(
        &mut self,
        material: &Material<'_, R>,
        demands: &Demands,
    ) -> Option<Redecoded> {
        let key = (material.beginning, demands.clone());
        let mut rerun = self.0.remove(&key).or_else(|| Rerun::new(material, demands))?;
        rerun.search.set_pins(Pins::new(demands, last_board(material.part, demands)));
        let found = rerun.read(material, false);
        if self.0.len() == MOST_RUNNING {
            self.0.clear();
        }
        self.0.insert(key, rerun);
        found
    }
}

//! Repair: the games that best explain a whole sitting at a board.
//!
//! # The model
//!
//! Every explanation of the log has a *cost*, -ln of its probability, and the cheapest wins. An
//! explanation says, for each *frame* (a board that differs from the last, or a change of the
//! clock), which *phase* the board is in:
//!
//! ```text
//!   waiting --start--> playing --end--> over --start--> playing ...
//!                       ^   |            | ^ \
//!      move, takeback,  +---+    resume, | |  +-- signal
//!      illegal move             or break v v
//!                                playing   analysing
//! ```
//!
//! Each arrow has a price (`model/phases.rs`), so where a game begins and ends is weighed like any
//! move, and has rivals like any move. Nothing outside the search decides it.
//!
//! | phase | what a frame costs |
//! |---|---|
//! | playing | the squares on which it disagrees with the position; and a move its prior, its hands and what the clock has against it |
//! | analysing | the same, but its moves are not recorded, each costs a little more, and going back is cheap |
//! | waiting, over | the *idle board*: any square may change, cheaply towards the start of a game and dearly otherwise |
//!
//! So legal play is cheaper while people play, and the idle board while they tidy up. A log that
//! shows no tidying *jumps* to the next start, or *sweeps* the board bare, for one price.
//!
//! **A disagreement** costs its full rate when it is new (`arrival`), and then a little for as long as
//! it stands (`standing`), by the logarithm of the time. So a glitch is cheap, a lasting difference
//! is dear, and the frame rate hardly matters. A patch of squares that go wrong together is taken
//! to be *covered* by a hand, which is followed from frame to frame, and says little. A lifted piece
//! is charged as a missed one, and its move gets that back, and likewise the squares that it slid over.
//! A piece that stands off centre is not sensed, so it may be picked up and slid with no lift to show.
//!
//! **The device** is learned along the best game, a few frames late: how often it misses, invents and
//! confuses pieces, each square's habits, whether it shows lifts, and how many boards a move takes.
//! It is kept from game to game. A recogniser's scores weigh each reading in place of the best one.
//!
//! **The clock** is evidence, never law: a press says whose move it is, and a stop that the game may be
//! over.
//!
//! **The times** of the log are believed unless moves come faster than hands can play. With none to
//! believe, many boards a move are counted as the frames of a video (`model/timeline.rs`).
//!
//! # The parts
//!
//! | module | job |
//! |---|---|
//! | `model` | what things cost. The fitted numbers are in `model/costs.rs`, and the rest in `model/assumed.rs` |
//! | `search` | a beam of *hypotheses*, merged when they have the same future. The loser of a merge stays as a *rival* on the steps where it differs. How hard it looks is in `search/limits.rs` |
//! | `transcript` | from the best *reading* to games, notes and probabilities; pure functions |
//! | `redecode`, `tape` | one game again, around fixed moves |
//!
//! A game is finished once the next has started and no hypothesis doubts that. The search then forgets
//! it, so a frame costs the same however long the sitting has run.

mod hash;
mod model;
mod redecode;
mod search;
mod tape;
mod transcript;
mod warm_up;

use std::collections::HashMap;

use board_core::{Rules, Setup};
use boardwalk_text::Place;

pub use model::Costs;
use model::Device;
use redecode::{Beginning, Material, Running};
use search::{Reading, Search};
use tape::{Input, Tape};
use warm_up::WarmUp;

use crate::start::Starts;
use crate::track::{Demands, Played, Redecoded, Track};
use crate::{Clock, Fault, FaultKind, Game, Observation, Options, Variant};

/// What a finished game is decoded again from.
#[derive(Debug)]
struct Kept {
    tape: Tape,
    device: Device,
    beginnings: Vec<Beginning>,
}

#[derive(Debug)]
pub(crate) struct Repairer<R: Rules> {
    starts: Starts<R>,
    search: Search<R>,
    warm_up: WarmUp,
    finished: Vec<Played>,
    /// The sitting's first board, until it has given a game.
    first_board: Option<Observation>,
    has_boards: bool,
    /// The events since the last finished game, if games may be corrected.
    tape: Option<Tape>,
    kept: HashMap<u64, Kept>,
    /// The id of the next game to finish. Open games have this one and those after it.
    next_id: u64,
    /// Of the open games as they were last given: where their parts begin, and their summary.
    open: Vec<Vec<Beginning>>,
    summary: Option<u64>,
    running: Running<R>,
}

impl<R: Rules> Repairer<R> {
    pub(crate) fn new(options: &Options, is_correctable: bool) -> Self {
        let starts = Starts::new(options);
        Self {
            starts,
            search: Search::new(starts, Device::new(options.costs), None),
            warm_up: WarmUp::default(),
            finished: Vec::new(),
            first_board: None,
            has_boards: false,
            tape: is_correctable.then(Tape::default),
            kept: HashMap::new(),
            next_id: 0,
            open: Vec::new(),
            summary: None,
            running: Running::default(),
        }
    }

    /// Whether the log cannot show which position of Chess960 its games start from.
    fn is_start_unknown(&self) -> bool {
        let is_unnamed = |board: &Observation| {
            board.cells.pieces.occupied().is_empty() && board.cells.occupied().any()
        };
        self.starts.variant == Variant::Chess960
            && self.starts.given.is_none()
            && self.first_board.as_ref().is_some_and(is_unnamed)
    }

    /// Takes what the search made of an event, and starts again if the device is now better known.
    fn follow(&mut self, finished: Option<Reading<R>>, input: impl FnOnce() -> Input) {
        self.finish(finished, false);
        let Some((inputs, device)) = self.warm_up.push(input, self.search.device()) else { return };
        self.search = Search::new(self.starts, device, None);
        for input in inputs {
            let finished = match input {
                Input::Board(board) => self.search.see(&board),
                Input::Clock(clock) => self.search.hear(&clock),
            };
            self.finish(finished, false);
        }
    }

    /// Hands out the games of a reading. Pieces that were only set up count if the log ends so.
    fn finish(&mut self, reading: Option<Reading<R>>, is_last: bool) {
        let games = reading.as_ref().map(transcript::split).unwrap_or_default();
        for (index, game) in games.iter().enumerate() {
            let played = Played {
                id: self.next_id,
                parts: transcript::parts(game, &self.starts, &self.search.device().costs),
            };
            if played.is_empty() && !(is_last && index + 1 == games.len()) {
                continue;
            }
            if let Some(tape) = &mut self.tape {
                let next = games.get(index + 1).map(|next| transcript::beginnings(next)[0].event);
                let end = if is_last { u64::MAX } else { self.search.first_open_event() };
                let tape = tape.take_before(next.unwrap_or(end));
                let device = self.search.device().clone();
                self.kept.insert(
                    played.id,
                    Kept { tape, device, beginnings: transcript::beginnings(game) },
                );
            }
            self.hand_out(played);
        }
    }

    fn hand_out(&mut self, played: Played) {
        self.finished.push(played);
        self.next_id += 1;
        self.first_board = None;
        self.summary = None;
        self.running = Running::default();
        self.warm_up.stop();
    }
}

impl<R: Rules> Track for Repairer<R> {
    fn push(&mut self, board: &Observation) -> bool {
        if !std::mem::replace(&mut self.has_boards, true) {
            self.first_board = Some(board.clone());
        }
        if self.is_start_unknown() {
            return false;
        }
        self.tape.iter_mut().for_each(|tape| tape.push_board(board));
        let finished = self.search.see(board);
        self.follow(finished, || Input::Board(board.clone()));
        !self.finished.is_empty()
    }

    fn clock(&mut self, clock: &Clock) {
        self.tape.iter_mut().for_each(|tape| tape.push_clock(clock));
        let finished = self.search.hear(clock);
        self.follow(finished, || Input::Clock(*clock));
    }

    fn close(&mut self) {
        let kind =
            if self.is_start_unknown() { FaultKind::StartUnknown } else { FaultKind::NoGame };
        self.finish(self.search.reading(None, true).map(|(reading, _)| reading), true);
        if let Some(board) = self.first_board.take() {
            let mut game = Game::new(self.starts.variant, Setup::default());
            game.break_off(
                Fault {
                    kind,
                    board: board.number,
                    previous: None,
                    place: board_log::bookmark::place(board.bookmark),
                },
                board.cells,
            );
            self.hand_out(Played { id: self.next_id, parts: vec![game] });
        }
        self.search = Search::new(self.starts, self.search.device().clone(), None);
        self.tape.iter_mut().for_each(|tape| *tape = Tape::default());
        self.has_boards = false;
    }

    fn take_finished(&mut self) -> Vec<Played> {
        std::mem::take(&mut self.finished)
    }

    fn open_parts(&self) -> usize {
        self.search.open_parts().max(1)
    }

    fn current(&mut self, stood: Option<f64>, only_news: bool) -> Option<Vec<Played>> {
        let reading = self.search.reading(stood.map(|seconds| seconds as f32), false);
        let reading = reading.map(|(reading, _)| transcript::without_passing_piece(reading, stood));
        let summary = Some(
            reading
                .as_ref()
                .map_or(0, |reading| transcript::summary(reading, &self.search.device().costs)),
        );
        if std::mem::replace(&mut self.summary, summary) == summary && only_news {
            return None;
        }
        let games = reading.as_ref().map(transcript::split).unwrap_or_default();
        let mut open = Vec::new();
        self.open.clear();
        for (index, game) in games.iter().enumerate() {
            let id = self.next_id + open.len() as u64;
            let played = Played {
                id,
                parts: transcript::parts(game, &self.starts, &self.search.device().costs),
            };
            if !played.is_empty() || index + 1 == games.len() {
                open.push(played);
                self.open.push(transcript::beginnings(game));
            }
        }
        Some(open)
    }

    #[cfg(feature = "vision")]
    fn placement(&self) -> Option<board_core::Placement> {
        let (reading, _) = self.search.reading(None, false)?;
        let line = Some(reading.line).filter(|line| !matches!(line.step, search::Step::End))?;
        let written = |(square, piece)| (line.view.written(square), line.view.written_piece(piece));
        Some(line.position.placement().iter().map(written).collect())
    }

    fn redecode(&mut self, game: &Played, part: usize, demands: &Demands) -> Option<Redecoded> {
        let (starts, index, part) = (self.starts, part, &game.parts[part]);
        if let Some(Kept { tape, device, beginnings }) = self.kept.get(&game.id) {
            return redecode::finished(
                &Material { starts, tape, device, part, beginning: *beginnings.get(index)? },
                demands,
            );
        }
        let open = usize::try_from(game.id.checked_sub(self.next_id)?).ok()?;
        let beginning = *self.open.get(open)?.get(index)?;
        let material = Material {
            starts,
            tape: self.tape.as_ref()?,
            device: self.search.device(),
            part,
            beginning,
        };
        self.running.read(&material, demands)
    }

    fn place(&self, game: &Played, board: u64) -> Option<Place> {
        self.kept.get(&game.id).map(|kept| &kept.tape).or(self.tape.as_ref())?.place(board)
    }

    fn forget(&mut self, id: u64) {
        self.kept.remove(&id);
    }
}

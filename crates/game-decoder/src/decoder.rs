//! The boards of one device in, its games out.

use std::collections::HashMap;

use board_core::observation::{Clock, Observation};
use board_core::{Rules, Setup};
use game_record::{Fault, FaultKind, Game, Gap, Variant};

use crate::Orientation;
use crate::model::{Costs, Device};
use crate::redecode::{Material, Reruns};
use crate::search::{Search, Story};
use crate::start::Starts;
use crate::tape::{Input, Tape};
use crate::thinning::Thinning;
use crate::track::{Demands, Played, Track};
use crate::transcript::{self, Locate, Scribe};
use crate::warm_up::WarmUp;

/// What a finished game is decoded again from.
#[derive(Debug)]
struct Kept {
    tape: Tape,
    device: Device,
    views: Vec<(u64, Orientation)>,
}

/// Finds the games of one device.
#[derive(Debug)]
pub struct Decoder<R: Rules> {
    starts: Starts<R>,
    locate: Locate,
    search: Search<R>,
    thinning: Thinning,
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
    /// Of the open games as they were last given: which way up their boards are, and their summary.
    open: Vec<Vec<(u64, Orientation)>>,
    summary: Option<u64>,
    running: Reruns<R>,
}

impl<R: Rules> Decoder<R> {
    /// A decoder that has seen no board. If its games are correctable, it keeps their boards.
    pub fn new(starts: Starts<R>, costs: Costs, locate: Locate, is_correctable: bool) -> Self {
        Self {
            starts,
            locate,
            search: Search::new(starts, Device::new(costs), None),
            thinning: Thinning::default(),
            warm_up: WarmUp::default(),
            finished: Vec::new(),
            first_board: None,
            has_boards: false,
            tape: is_correctable.then(Tape::default),
            kept: HashMap::new(),
            next_id: 0,
            open: Vec::new(),
            summary: None,
            running: Reruns::default(),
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

    fn scribe(&self) -> Scribe<'_, R> {
        Scribe { starts: &self.starts, costs: &self.search.device().costs, locate: self.locate }
    }

    fn see(&mut self, board: &Observation) {
        self.tape.iter_mut().for_each(|tape| tape.push_board(board));
        let finished = self.search.see(board);
        self.follow(finished, || Input::Board(board.clone()));
    }

    /// Takes a board that was passed over, if it turns out to have stood until some time.
    fn catch_up(&mut self, time: Option<f64>) {
        if let Some(board) = self.thinning.overdue(time) {
            self.see(&board);
        }
    }

    /// Takes what the search made of an event, and starts again if the device is now better known.
    fn follow(&mut self, finished: Option<Story<R>>, input: impl FnOnce() -> Input) {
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
    fn finish(&mut self, reading: Option<Story<R>>, is_last: bool) {
        let games = reading.as_ref().map(transcript::split).unwrap_or_default();
        for (index, game) in games.iter().enumerate() {
            let played = Played { id: self.next_id, game: self.scribe().game(game) };
            if played.game.is_empty() && !(is_last && index + 1 == games.len()) {
                continue;
            }
            if let Some(tape) = &mut self.tape {
                let next = games.get(index + 1).map(|next| next.steps()[0].frame.event);
                let end = if is_last { u64::MAX } else { self.search.first_open_event() };
                let tape = tape.take_before(next.unwrap_or(end));
                let device = self.search.device().clone();
                self.kept.insert(played.id, Kept { tape, device, views: game.views() });
            }
            self.hand_out(played);
        }
    }

    fn hand_out(&mut self, played: Played) {
        self.finished.push(played);
        self.next_id += 1;
        self.first_board = None;
        self.summary = None;
        self.running = Reruns::default();
        self.warm_up.stop();
    }
}

impl<R: Rules> Track for Decoder<R> {
    fn push(&mut self, board: &Observation) -> bool {
        if !board.shows_nothing() && !std::mem::replace(&mut self.has_boards, true) {
            self.first_board = Some(board.clone());
        }
        if self.is_start_unknown() {
            return false;
        }
        self.catch_up(board.time);
        if self.thinning.takes(board, self.search.device()) {
            self.see(board);
        }
        !self.finished.is_empty()
    }

    fn clock(&mut self, clock: &Clock) {
        self.catch_up(clock.time);
        self.tape.iter_mut().for_each(|tape| tape.push_clock(clock));
        let finished = self.search.hear(clock);
        self.follow(finished, || Input::Clock(*clock));
    }

    fn expect_new_game(&mut self) {
        self.search.expect_new_game();
    }

    fn close(&mut self) {
        self.catch_up(None);
        let kind =
            if self.is_start_unknown() { FaultKind::StartUnknown } else { FaultKind::NoGame };
        self.finish(self.search.reading(None, true).map(|(reading, _)| reading), true);
        if let Some(board) = self.first_board.take() {
            let mut game = Game::new(self.starts.variant, Setup::default());
            let place = (self.locate)(board.bookmark);
            let fault = Fault { kind, board: board.number, previous: None, place };
            game.gaps.push(Gap::of_fault(fault, 0, board.cells));
            game.close();
            self.hand_out(Played { id: self.next_id, game });
        }
        self.search = Search::new(self.starts, self.search.device().clone(), None);
        self.tape.iter_mut().for_each(|tape| *tape = Tape::default());
        self.has_boards = false;
    }

    fn take_finished(&mut self) -> Vec<Played> {
        std::mem::take(&mut self.finished)
    }

    fn open_games(&self) -> usize {
        self.search.open_games().max(1)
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
            let played = Played { id, game: self.scribe().game(game) };
            if !played.game.is_empty() || index + 1 == games.len() {
                open.push(played);
                self.open.push(game.views());
            }
        }
        Some(open)
    }

    fn view(&self, id: u64, board: u64) -> Option<Orientation> {
        let open = || self.open.get(usize::try_from(id.checked_sub(self.next_id)?).ok()?);
        let views = self.kept.get(&id).map(|kept| &kept.views).or_else(open)?;
        views.iter().rfind(|(first, _)| *first <= board).map(|(_, view)| *view)
    }

    fn read_again(&mut self, read: &dyn Fn(u64) -> Option<Observation>) {
        for kept in self.kept.values_mut() {
            let inputs = std::mem::take(&mut kept.tape).read_again(read);
            inputs.iter().for_each(|input| kept.tape.push(input));
        }
        let Some(inputs) = self.tape.as_mut().map(|tape| std::mem::take(tape).read_again(read))
        else {
            return;
        };
        let mut device = self.search.device().clone();
        // What the first game has taught of the device was taught by the old boards.
        if self.next_id == 0 {
            device = Device::new(device.costs);
            self.warm_up = WarmUp::default();
            self.first_board = None;
            self.has_boards = false;
        }
        self.search = Search::new(self.starts, device, None);
        self.running = Reruns::default();
        self.summary = None;
        for input in inputs {
            match input {
                Input::Board(board) => _ = self.push(&board),
                Input::Clock(clock) => self.clock(&clock),
            }
        }
    }

    fn redecode(
        &mut self,
        id: u64,
        demands: &Demands,
        last_board: u64,
        start_time: Option<f64>,
    ) -> Option<Game> {
        let starts = self.starts;
        let story = match self.kept.get(&id) {
            Some(Kept { tape, device, views }) => {
                let material = Material { starts, tape, device, views, is_over: true };
                Reruns::default().read(&material, demands, last_board)?
            }
            None => {
                let views = self.open.get(usize::try_from(id.checked_sub(self.next_id)?).ok()?)?;
                let (tape, device) = (self.tape.as_ref()?, self.search.device());
                let material = Material { starts, tape, device, views, is_over: false };
                self.running.read(&material, demands, last_board)?
            }
        };
        Some(self.scribe().as_told(&story, start_time))
    }

    fn forget(&mut self, id: u64) {
        self.kept.remove(&id);
    }
}

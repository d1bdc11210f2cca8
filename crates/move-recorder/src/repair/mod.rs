//! Repair: the legal game that best explains a whole log.
//!
//! Three parts are kept apart: the `noise` model says what a device's errors cost, the move `prior`
//! what a move costs, and the `search` finds the cheapest game. This module parts a log into games.

mod beam;
mod boundary;
mod doubt;
mod ending;
mod history;
mod mishaps;
mod mismatch;
mod noise;
mod notes;
mod pins;
mod plies;
mod prior;
mod reading;
mod search;
mod signal;
mod tuning;

use board_core::{Role, Rules};

use history::{Frame, Step};
use pins::Pins;
use search::Search;
use signal::Signal;

use crate::exact::Exact;
use crate::recorder::Track;
use crate::start::Starts;
use crate::{Fault, FaultKind, Game, NoteKind, Observation, Options, Orientation, Variant};

/// While a log is clean it is not searched, up to this many frames. That bounds the wait at its
/// first glitch.
const MOST_BACKLOG: usize = 200;

/// In a live game, a reading that has met a pin is shown if it costs no more than this extra.
const PATIENCE: f32 = 30.0;

pub(crate) struct Repairer<R: Rules> {
    options: Options,
    search: Search<R>,
    /// The number of the open game.
    number: u64,
    /// The exact recording of the open game, for as long as there is one.
    clean: Option<Exact<R>>,
    /// Games that are over, and that only a later signal can still change.
    closed: Option<Vec<Game>>,
    /// The open game began near the start, and its boards may only be the last pieces being set up.
    is_setting_up: bool,
}

impl<R: Rules> Repairer<R> {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            search: Search::new(Starts::new(&options), Pins::default()),
            options,
            number: 0,
            clean: None,
            closed: None,
            is_setting_up: false,
        }
    }

    fn begin(&mut self, board: &Observation, number: u64) {
        self.number = number;
        self.search.pins = Pins::new(&self.options.fixes, number);
        self.search.frames.push(board.into());
        let starts = self.search.starts;
        if starts.variant == Variant::Chess960
            && starts.given.is_none()
            && board.sight.pieces.occupied().is_empty()
        {
            let mut game = Game::new(starts.variant, board_core::Setup::default());
            game.break_off(
                Fault {
                    kind: FaultKind::StartUnknown,
                    board: board.number,
                    previous: None,
                    place: board.place,
                },
                board.sight,
            );
            self.closed = Some(vec![game]);
            return;
        }
        // A first board that a few moves reach is a late start, where exact recording sees a set-up.
        self.search.catch_up();
        let is_late = self.search.beam.iter().any(|hypothesis| {
            hypothesis.trail.plies > 0 && hypothesis.trail.errors.all().is_empty()
        });
        if !is_late && self.options.fixes.iter().all(|fix| fix.game != number) {
            self.clean = Some(Exact::new(&self.options));
            self.stays_clean(board);
        }
    }

    /// Gives a board to the exact recording, and returns the game that it ends, if it does.
    fn stays_clean(&mut self, board: &Observation) -> Option<Game> {
        let mut ended = Vec::new();
        self.clean.as_mut()?.push(board, self.number, &mut ended);
        let game = ended.pop()?;
        self.clean = None;
        (game.fault.is_none() && (game.moves.len() > 6 || game.result.is_some())).then_some(game)
    }

    /// The signal on the latest frame. Where kings are often misread, it must be seen twice.
    fn signal(&self) -> Option<Signal> {
        let (best, frames) = (&self.search.beam.first()?.trail, &self.search.frames);
        let on = |frame: &Frame| {
            Signal::on(&frame.sight).and_then(|_| Signal::on(&best.view.correct(&frame.sight)))
        };
        let last = frames.last()?;
        if last.sight.pieces.occupied().is_empty() {
            return Signal::inferred(&best.view.correct(&last.sight), best);
        }
        let signal = on(last)?;
        let is_play = best.line.position.placement().role(Role::King) == signal.0
            && best.line.step != Step::Break
            && best.plies <= 2;
        let is_confirmed = self.search.noise.is_quiet()
            || last.repeats > 0
            || frames.iter().nth_back(1).and_then(on) == Some(signal);
        (is_confirmed && !is_play).then_some(signal)
    }

    fn watch_for_signal(&mut self) {
        if self.clean.is_none()
            && self.closed.is_none()
            && let Some(signal) = self.signal()
        {
            self.closed = Some(
                self.search
                    .fixed(&self.options.fixes, self.number, |search| search.conclude_by(signal)),
            );
        }
    }

    /// Lets a later signal change the result of a closed game.
    fn correct_result(&mut self, board: &Observation) {
        let view = self.search.beam.first().map_or(Orientation::WHITE, |best| best.trail.view);
        let game = self
            .closed
            .as_mut()
            .and_then(|games| games.last_mut())
            .filter(|game| game.notes.iter().any(|note| note.kind == NoteKind::Result));
        if let (Some(signal), Some(game)) = (Signal::on(&view.correct(&board.sight)), game)
            && game.result != Some(signal.score())
        {
            game.notes.push(
                ending::signal_note(signal.score(), board.number, game)
                    .seen(view.correct(&board.sight)),
            );
            game.result = Some(signal.score());
        }
    }

    fn reset(&mut self) {
        (self.search, self.clean, self.closed) =
            (Search::new(self.search.starts, Pins::default()), None, None);
    }
}

impl<R: Rules> Track for Repairer<R> {
    fn push(&mut self, board: &Observation, game: u64, done: &mut Vec<Game>) {
        match self.search.frames.last_mut() {
            None => return self.begin(board, game),
            Some(last) if last.sight == board.sight && self.closed.is_none() => {
                last.repeats = last.repeats.saturating_add(1);
                self.stays_clean(board);
                return self.watch_for_signal();
            }
            Some(_) => {}
        }
        if self.is_setting_up {
            let distance = self.search.distance_from_start(&board.sight);
            self.is_setting_up = (1..=boundary::NEAR + 2).contains(&distance);
            if distance == 0 && self.search.frames.len() <= 2 * boundary::NEAR as usize {
                self.reset();
                return self.begin(board, game);
            }
        }
        if let Some(ended) = self.stays_clean(board) {
            done.push(ended);
            self.reset();
            return self.begin(board, game + 1);
        }
        if self.clean.is_none() && self.closed.is_none() {
            self.search.catch_up();
        }
        if self.clean.is_none() && self.search.is_new_game(&board.sight, self.closed.is_some()) {
            let before = done.len();
            self.is_setting_up = self.search.distance_from_start(&board.sight) > 0;
            self.close(done);
            return self.begin(board, game + (done.len() - before) as u64);
        }
        if self.closed.is_some() {
            return self.correct_result(board);
        }
        self.search.frames.push(board.into());
        if self.clean.is_none() || self.search.backlog() > MOST_BACKLOG {
            self.search.catch_up();
            self.watch_for_signal();
        }
    }

    /// A board that is lost is a gap like any other.
    fn lose_board(&mut self, _done: &mut Vec<Game>) {}

    fn close(&mut self, done: &mut Vec<Game>) {
        // Only at the end does it show whether exact recording can read the opening.
        let exact = self
            .clean
            .as_ref()
            .map(Exact::current)
            .filter(|games| games.iter().all(|game| game.fault.is_none()));
        match self.closed.take().or(exact) {
            Some(games) => done.extend(games),
            None => {
                self.search.catch_up();
                done.extend(self.search.fixed(&self.options.fixes, self.number, Search::conclude));
            }
        }
        self.reset();
    }

    fn current(&self) -> Vec<Game> {
        self.closed.clone().or_else(|| self.clean.as_ref().map(Exact::current)).unwrap_or_else(
            || {
                let mut games = self
                    .search
                    .reading(usize::MAX, PATIENCE)
                    .map(|reading| reading.games())
                    .unwrap_or_default();
                ending::cut(&mut games, &self.options.fixes, self.number);
                games
            },
        )
    }
}

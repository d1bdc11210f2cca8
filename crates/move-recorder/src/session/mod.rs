//! Events and corrections in, games and updates out. Nothing here does I/O or reads a clock.

#[cfg(feature = "vision")]
mod cuts;
mod deciding;
#[cfg(feature = "vision")]
mod moments;
#[cfg(feature = "vision")]
mod pictures;
mod presses;
mod shown;
mod sources;
mod update;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use board_core::{InvalidPosition, Position};

use deciding::Standing;
use shown::{Patience, Shown};
use sources::{Numbered, Sources};
pub use update::{Change, NamedMove, Update};

use crate::{Clock, Correction, Decision, Event, Game, Observation, Options, ReadError, Tags};
use game_record::with_rules;

/// A board that has stood for this many seconds reads no differently after more.
const LONGEST_WAIT: f64 = 30.0;

/// What is known of a source's open games.
#[derive(Debug, Default)]
struct Open {
    games: Vec<Numbered>,
    /// When its last event came.
    last_event: Option<f64>,
}

/// A recording in progress: boards, clocks, time and corrections go in, and [`Update`]s come out.
///
/// The games are brought up to date by [`Session::updates`]. They are kept, and can be corrected,
/// until [`Session::take_finished`] removes them. A log gives the same games however often they
/// are looked at on the way.
///
/// ```
/// use move_recorder::{Observation, Options, Session};
///
/// let mut session = Session::new(Options::repairing())?;
/// session.push("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR".parse::<Observation>()?);
/// session.push("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR".parse::<Observation>()?);
/// session.correct("2=c5".parse()?)?;
/// let lines: Vec<_> = session.updates().iter().map(ToString::to_string).collect();
/// assert!(lines.contains(&"game 1: 1... c5".to_owned()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    sources: Sources,
    /// The corrections that were given before their games.
    corrections: Vec<Correction>,
    decisions: Vec<Standing>,
    /// Whether the latest board is what stands on the table now.
    is_live: bool,
    tags: Tags,
    patience: Patience,
    /// The finished games that have been shown, by their numbers.
    finished: BTreeMap<u64, Numbered>,
    /// The numbers of the corrected games that have been taken.
    taken: Vec<u64>,
    /// For each source.
    open: Vec<Open>,
    /// The sources that have had an event lately, and those whose games must be shown anew.
    stirred: BTreeSet<usize>,
    stale: BTreeSet<usize>,
    last_stirred: Option<usize>,
    shown: Shown,
}

impl Session {
    /// A session that has seen no board. It fails if the options' start is no valid position.
    ///
    /// The options' corrections may name games that are still to come. One that turns out not to hold
    /// is among its game's [`refusals`](Game::refusals).
    pub fn new(options: Options) -> Result<Self, InvalidPosition> {
        Self::with_evidence(options, true)
    }

    /// The same for a caller who will add no corrections, which saves keeping the boards of each game.
    pub fn uncorrected(options: Options) -> Result<Self, InvalidPosition> {
        Self::with_evidence(options, false)
    }

    fn with_evidence(mut options: Options, is_correctable: bool) -> Result<Self, InvalidPosition> {
        if let Some(start) = options.start {
            with_rules!(options.variant, R => Position::<R>::new(start).map(|_| ()))?;
        }
        let corrections = std::mem::take(&mut options.corrections);
        options.repair |= !corrections.is_empty();
        Ok(Self {
            sources: Sources::new(options, is_correctable || !corrections.is_empty()),
            corrections,
            decisions: Vec::new(),
            is_live: true,
            tags: Tags::default(),
            patience: Patience { now: None, settle: 1.0 },
            finished: BTreeMap::new(),
            taken: Vec::new(),
            open: Vec::new(),
            stirred: BTreeSet::new(),
            stale: BTreeSet::new(),
            last_stirred: None,
            shown: Shown::default(),
        })
    }

    /// Sets for how long a move that is not answered must stand before it settles. At first it is a
    /// second.
    pub fn set_settle(&mut self, settle: Duration) {
        self.patience.settle = settle.as_secs_f64();
    }

    /// Says whether the boards come as they are played, which is so at first. If they come from a recording
    /// that is still being read, a result belongs to the whole game, and does not end it at the latest board.
    pub fn set_live(&mut self, is_live: bool) {
        self.is_live = is_live;
    }

    /// Sets the tags of the games, past and to come.
    pub fn set_tags(&mut self, tags: Tags) {
        self.tags = tags;
        self.show_again(|_| true);
    }

    /// Ends every game, and goes on to another input. Its name becomes the [`file`](Game::file) of its
    /// games, its boards count from 1, and its devices are learned afresh.
    pub fn next_input(&mut self, name: Option<&str>) {
        self.close();
        let keeps_tracks =
            !self.finished.is_empty() || !self.sources.finished.is_empty() || !self.open.is_empty();
        self.sources.next_input(name.map(str::to_owned), keeps_tracks);
        if !keeps_tracks {
            self.stirred.clear();
            self.stale.clear();
            self.last_stirred = None;
        }
    }

    /// Takes the next board. Push [`Observation::nothing`] when the board goes out of sight, or its device
    /// out of reach: a gap is then expected, and the game is not taken to have ended.
    #[inline]
    pub fn push(&mut self, board: impl Into<Observation>) {
        let mut board = board.into();
        if board.number == 0 {
            board.number = self.sources.boards + 1;
        }
        self.observe(&board);
    }

    #[inline(always)]
    fn observe(&mut self, seen: &Observation) {
        if seen.has_board() {
            let source = self.sources.push(seen);
            self.stir(source);
        }
        if let Some(clock) = seen.clock() {
            self.hear(seen.source(), clock, seen.has_board());
        }
    }

    /// Takes a reading of the clock beside a board that has been seen.
    pub fn clock(&mut self, source: Option<&str>, clock: Clock) {
        self.hear(source, clock, false);
    }

    fn hear(&mut self, source: Option<&str>, clock: Clock, is_with_board: bool) {
        if let Some(source) = self.sources.find(source) {
            self.sources.clock(source, clock, is_with_board);
            self.stir(source);
            self.stale.insert(source);
        }
    }

    /// Takes note that a board could not be read. Without repair that breaks the open game; with
    /// repair it is a gap.
    pub fn lose_board(&mut self, source: Option<&str>) {
        if let Some(source) = self.sources.find(source) {
            self.sources.lose_board(source);
            self.stir(source);
        }
    }

    /// Takes what a [`Reader`](crate::Reader) found or refused, and gives any error back to be reported.
    #[inline(always)]
    pub fn read(&mut self, item: Result<&Event, ReadError>) -> Result<(), ReadError> {
        item.map(|event| self.handle(event)).inspect_err(|error| self.reject(error))
    }

    /// Takes what a [`Reader`](crate::Reader) found.
    #[inline(always)]
    pub fn handle(&mut self, event: &Event) {
        match event {
            Event::Board(board) if board.number > 0 => self.observe(board),
            Event::Board(board) => self.push(board.clone()),
            Event::NewGame => self.close(),
        }
    }

    /// Takes note of what a [`Reader`](crate::Reader) refused, as a lost board.
    pub fn reject(&mut self, error: &ReadError) {
        self.lose_board(error.source.as_deref());
    }

    /// Says what time it is, in seconds from any fixed moment. Time lets a move settle, and a board
    /// that stays as it is count for more. It never changes a finished game.
    pub fn tick(&mut self, now: f64) {
        self.patience.now = now.is_finite().then_some(now);
    }

    /// Says that a source's game is over once its pieces stand ready again or show another game, as when a
    /// round starts or a result has been given. Left to the boards alone, a very short game could pass for a takeback.
    pub fn expect_new_game(&mut self, source: Option<&str>) {
        if let Some(source) = self.sources.find(source) {
            self.sources.expect_new_game(source);
            self.stir(source);
        }
    }

    /// Ends every game, as at the end of a log.
    pub fn close(&mut self) {
        #[cfg(feature = "vision")]
        self.sources.active().for_each(|source| self.review_at_the_end(source));
        self.sources.close();
        self.sources.active().for_each(|source| self.stir(source));
    }

    #[inline(always)]
    fn stir(&mut self, source: usize) {
        if self.last_stirred != Some(source) {
            self.last_stirred = Some(source);
            self.stirred.insert(source);
            if let Some(open) = self.open.get_mut(source) {
                open.last_event = None;
            }
        }
    }

    /// Brings the games up to date, and returns what has changed since the last call.
    pub fn updates(&mut self) -> Vec<Update> {
        self.refresh();
        std::mem::take(&mut self.shown.updates)
    }

    /// The games as of the last [`Session::updates`], by their numbers.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.shown.games()
    }

    /// One of them.
    pub fn game(&self, number: u64) -> Option<&Game> {
        self.shown.game(number)
    }

    /// The same with only the moves that have settled: each is probable, or a later one is, and has
    /// been answered or has stood for a while. This is what to broadcast.
    pub fn settled_game(&self, number: u64) -> Option<Game> {
        let mut game = self.shown.game(number)?.clone();
        game.truncate(self.shown.settled(number)?);
        Some(game)
    }

    /// How many of a game's moves have settled.
    pub fn settled_plies(&self, number: u64) -> Option<usize> {
        self.shown.settled(number)
    }

    /// Whether no later board can change a game.
    pub fn is_finished(&self, number: u64) -> bool {
        self.shown.is_finished(number)
    }

    /// Removes and returns the games that no later board can change, in the order in which they
    /// ended. They can no longer be corrected, and there are no more updates about them.
    #[inline]
    pub fn take_finished(&mut self) -> Vec<Game> {
        if self.finished.is_empty() && self.sources.finished.is_empty() {
            return Vec::new();
        }
        let shown = std::mem::take(&mut self.finished).into_values();
        let mut games = Vec::new();
        for numbered in shown.chain(std::mem::take(&mut self.sources.finished)) {
            let (source, id) = (numbered.source, numbered.id);
            self.shown.forget(numbered.game.number);
            if self.is_decided(&numbered) || self.sources.all[source].is_filmed() {
                games.extend(self.present(numbered.clone(), &[]));
                #[cfg(feature = "vision")]
                self.forget_pictures(&numbered);
                self.forget_decisions(&numbered);
            } else {
                games.extend(self.present(numbered, &[]));
            }
            self.sources.all[source].track.forget(id);
        }
        games
    }

    /// Removes and returns the moves so far of the open game, so that an endless game can be
    /// written in bounded memory. See [`Recorder::instalment`](crate::Recorder::instalment).
    pub fn instalment(&mut self) -> Option<Game> {
        self.sources.instalment()
    }

    /// The open games as they are now, without a word about them.
    pub(crate) fn open_games(&mut self) -> Vec<Game> {
        let open = self
            .sources
            .active()
            .flat_map(|source| self.sources.open(source, None, false))
            .flatten();
        let open: Vec<_> = open.collect();
        open.into_iter().filter_map(|numbered| self.present(numbered, &[])).collect()
    }

    /// A game with its decisions and some `others`, its clock readings and its tags, unless it is dropped.
    fn present(&mut self, numbered: Numbered, others: &[Decision]) -> Option<Game> {
        let is_decided = self.is_decided(&numbered) || !others.is_empty();
        let mut game = if is_decided { self.decided(&numbered, others)? } else { numbered.game };
        numbered.presses.annotate(&mut game);
        #[cfg(feature = "vision")]
        let date =
            self.sources.all[numbered.source].film.as_mut().and_then(|film| film.place(&mut game));
        self.tags.apply(&mut game);
        #[cfg(feature = "vision")]
        if let Some(date) = date {
            game.suggest_tag("Date", &date);
        }
        if let Some(control) = self.sources.options.time_control {
            game.estimate_clock(control);
            game.suggest_tag("TimeControl", &control.to_string());
        }
        Some(game)
    }

    /// The games that have been shown, as the boards alone have them.
    fn undecided(&self) -> impl Iterator<Item = &Numbered> {
        self.finished.values().chain(self.open.iter().flat_map(|open| &open.games))
    }

    fn show(&mut self, numbered: Numbered, is_finished: bool) {
        let number = numbered.game.number;
        match self.present(numbered, &[]) {
            Some(game) => self.shown.show(game, is_finished, self.patience),
            None => self.shown.withdraw(number),
        }
    }

    fn show_again(&mut self, is_affected: impl Fn(&Numbered) -> bool) {
        let finished: Vec<_> =
            self.finished.values().filter(|game| is_affected(game)).cloned().collect();
        finished.into_iter().for_each(|game| self.show(game, true));
        for (source, open) in self.open.iter().enumerate() {
            if open.games.iter().any(&is_affected) {
                self.stale.insert(source);
                self.stirred.insert(source);
            }
        }
    }

    fn refresh(&mut self) {
        self.last_stirred = None;
        self.open.resize_with(self.sources.all.len(), Open::default);
        for game in std::mem::take(&mut self.sources.finished) {
            self.stale.insert(game.source);
            self.finished.insert(game.game.number, game.clone());
            self.show(game, true);
        }
        for source in std::mem::take(&mut self.stirred) {
            let open = &mut self.open[source];
            open.last_event = open.last_event.or(self.patience.now);
            let stood =
                self.patience.now.zip(open.last_event).map(|(now, then)| (now - then).max(0.0));
            self.refresh_source(source, stood);
            let is_waiting = self.open[source]
                .games
                .iter()
                .map(|open| open.game.number)
                .any(|number| self.shown.is_waiting(number, self.patience));
            if is_waiting
                || stood.is_some_and(|seconds| seconds < LONGEST_WAIT + self.patience.settle)
            {
                self.stirred.insert(source);
            }
        }
    }

    fn refresh_source(&mut self, source: usize, stood: Option<f64>) {
        let only_news = !self.stale.remove(&source);
        let Some(games) = self.sources.open(source, stood, only_news) else {
            let numbers = self.open[source].games.iter().map(|open| open.game.number);
            return numbers.for_each(|number| self.shown.wait(number, self.patience));
        };
        let old = std::mem::replace(&mut self.open[source].games, games.clone());
        for number in old.iter().map(|open| open.game.number) {
            if !self.shown.is_finished(number)
                && games.iter().map(|open| open.game.number).all(|other| other != number)
            {
                self.shown.withdraw(number);
            }
        }
        games.into_iter().for_each(|game| self.show(game, false));
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("boards", &self.sources.boards)
            .field("corrections", &self.corrections)
            .finish_non_exhaustive()
    }
}

//! Boards in, games out: one track for each physical board.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::sync::Arc;

use board_core::{InvalidPosition, Position};

use crate::exact::Exact;
use crate::record::Presses;
use crate::repair::Repairer;
use crate::variant::with_rules;
use crate::{Clock, Event, Game, Observation, Options, ReadError, Status};

/// The most plies in a game that is held whole.
pub const MAX_PLIES: usize = 1_000_000;

/// Turns the boards of one source into games. Finished games are added to `done`.
pub(crate) trait Track: Send {
    /// Takes a board. `game` is the number that the open game, or else the next, will get.
    fn push(&mut self, board: &Observation, game: u64, done: &mut Vec<Game>);
    /// Notes that a board could not be read.
    fn lose_board(&mut self, done: &mut Vec<Game>);
    /// Ends the open game.
    fn close(&mut self, done: &mut Vec<Game>);
    /// The best reading of the boards since the last finished game.
    fn current(&self) -> Vec<Game>;
    /// Hands out the open game's moves so far, if they can no longer change.
    fn instalment(&mut self) -> Option<Game> {
        None
    }
}

struct Source {
    name: Option<Arc<str>>,
    track: Box<dyn Track>,
    /// The numbers of its unfinished games.
    numbers: VecDeque<u64>,
    /// Whether its next game is wanted even if it has no move. A log that ends with the pieces
    /// set up again does not hold another game.
    keeps_empty: bool,
    presses: Presses,
}

impl Source {
    fn label(&self, game: &mut Game, number: u64) {
        (game.number, game.source) = (number, self.name.as_deref().map(str::to_owned));
        self.presses.annotate(game);
    }
}

/// Takes boards one at a time, and gives the games that they show.
pub struct Recorder {
    options: Options,
    sources: Vec<Source>,
    by_name: HashMap<Option<Arc<str>>, usize>,
    boards: u64,
    games: u64,
    scratch: Vec<Game>,
    finished: Vec<Game>,
}

impl Recorder {
    /// A recorder that has seen no board. It fails if the options' start is no valid position.
    pub fn new(options: Options) -> Result<Self, InvalidPosition> {
        if let Some(start) = options.start {
            with_rules!(options.variant, R => Position::<R>::new(start).map(|_| ()))?;
        }
        let (games, scratch, finished) = (options.earlier_games, Vec::new(), Vec::new());
        Ok(Self {
            options,
            sources: Vec::new(),
            by_name: HashMap::new(),
            boards: 0,
            games,
            scratch,
            finished,
        })
    }

    /// Takes the next board.
    #[inline]
    pub fn push(&mut self, board: impl Into<Observation>) {
        let board = board.into();
        self.push_board(&Observation {
            number: if board.number == 0 { self.boards + 1 } else { board.number },
            ..board
        });
    }

    #[inline(always)]
    fn push_board(&mut self, board: &Observation) {
        self.boards = board.number;
        let is_unnamed = board.source.is_none()
            && self.sources.first().is_some_and(|first| first.name.is_none());
        let index = if is_unnamed { 0 } else { self.source(&board.source) };
        let number = self.reserve(index);
        self.sources[index].track.push(board, number, &mut self.scratch);
        if !self.scratch.is_empty() {
            self.collect(index);
        }
    }

    /// Takes what a [`Reader`](crate::Reader) found.
    #[inline(always)]
    pub fn handle(&mut self, event: &Event) {
        match event {
            Event::Board(board) if board.number > 0 => self.push_board(board),
            Event::Board(board) => self.push(board.clone()),
            Event::NewGame => self.close(),
            &Event::Clock { ref source, white, black, state, time } => {
                self.clock(source.as_deref(), Clock { white, black, state, time })
            }
        }
    }

    fn clock(&mut self, source: Option<&str>, clock: Clock) {
        if let Some(&index) = self.by_name.get(&source.map(Arc::from)) {
            self.sources[index].presses.push(self.boards, clock);
        }
    }

    /// Takes note of what a [`Reader`](crate::Reader) refused. Without repair that breaks the open
    /// game; with repair it is a gap.
    pub fn reject(&mut self, error: &ReadError) {
        if let Some(&index) = self.by_name.get(&error.source) {
            self.sources[index].track.lose_board(&mut self.scratch);
            self.collect(index);
        }
    }

    /// Removes and returns the games that have ended.
    #[inline]
    pub fn take_finished(&mut self) -> Vec<Game> {
        std::mem::take(&mut self.finished)
    }

    /// The best reading so far of the games that have not ended. Later boards may change it.
    pub fn current(&mut self) -> Vec<Game> {
        let mut all = Vec::new();
        for source in &mut self.sources {
            let mut games = source.track.current();
            games.retain(|game| source.keeps_empty || !game.moves.is_empty());
            while source.numbers.len() > games.len().max(1)
                && source.numbers.back() == Some(&self.games)
            {
                source.numbers.pop_back();
                self.games -= 1;
            }
            for (index, mut game) in games.into_iter().enumerate() {
                if index == source.numbers.len() {
                    self.games += 1;
                    source.numbers.push_back(self.games);
                }
                source.label(&mut game, source.numbers[index]);
                all.push(game);
            }
        }
        all
    }

    /// Removes and returns the moves so far of the open game, so that an endless game can be
    /// written in bounded memory. The rest comes as a game that starts where this part ends.
    ///
    /// There is none under repair or with named sources. A [`Writer`](crate::Writer) joins the parts
    /// in the formats that [stream](crate::Format::streams).
    pub fn instalment(&mut self) -> Option<Game> {
        let [Source { name: None, track, .. }] = &mut self.sources[..] else { return None };
        let mut game = track.instalment()?;
        game.number = self.reserve(0);
        Some(game)
    }

    /// Ends every game, and returns those that have not been taken.
    pub fn finish(mut self) -> Vec<Game> {
        self.close();
        self.finished
    }

    fn close(&mut self) {
        let first = self.finished.len();
        for index in 0..self.sources.len() {
            self.sources[index].track.close(&mut self.scratch);
            self.collect(index);
            self.sources[index].keeps_empty = true;
        }
        self.finished[first..].sort_by_key(|game| game.number);
    }

    #[inline(never)]
    fn source(&mut self, name: &Option<Arc<str>>) -> usize {
        *self.by_name.entry(name.clone()).or_insert_with(|| {
            let options = self.options.clone();
            let track: Box<dyn Track> = with_rules!(options.variant, R => {
                if options.repair || !options.fixes.is_empty() { Box::new(Repairer::<R>::new(options)) } else { Box::new(Exact::<R>::new(&options)) }
            });
            self.sources.push(Source { name: name.clone(), track, numbers: VecDeque::new(), keeps_empty: true, presses: Presses::default() });
            self.sources.len() - 1
        })
    }

    /// The number of a source's open game.
    #[inline(always)]
    fn reserve(&mut self, index: usize) -> u64 {
        let numbers = &mut self.sources[index].numbers;
        if numbers.is_empty() {
            self.games += 1;
            numbers.push_back(self.games);
        }
        numbers[0]
    }

    fn collect(&mut self, index: usize) {
        let games = std::mem::take(&mut self.scratch);
        let last_move =
            games.iter().rev().find_map(|game| game.moves.last()).map(|last| last.board);
        for mut game in games {
            let is_empty = game.moves.is_empty() && game.earlier_plies == 0 && game.fault.is_none();
            if std::mem::take(&mut self.sources[index].keeps_empty) || !is_empty {
                let number = self.reserve(index);
                let source = &mut self.sources[index];
                source.numbers.pop_front();
                source.label(&mut game, number);
                if game.status == Status::InProgress {
                    game.status = Status::Complete;
                }
                self.finished.push(game);
            }
        }
        if let Some(board) = last_move {
            self.sources[index].presses.forget_before(board + 1);
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("options", &self.options)
            .field("boards", &self.boards)
            .finish_non_exhaustive()
    }
}

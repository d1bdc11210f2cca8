//! One track for each physical board, and the numbers of their games.
//!
//! A number is reserved as the events come, never when a game is looked at. So it is the same live
//! and in batch, and no correction can change it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use game_decoder::{Played, Track, stands_ready};
use game_record::with_rules;

use crate::exact::Exact;
use crate::session::presses::Presses;
use crate::{Clock, Game, Observation, Options};

/// A game with its numbers, before any correction.
#[derive(Clone, Debug)]
pub(super) struct Numbered {
    /// The index of its source.
    pub(super) source: usize,
    /// What its track knows it by.
    pub(super) id: u64,
    pub(super) game: Game,
    pub(super) presses: Presses,
}

pub(super) struct Source {
    name: Option<Arc<str>>,
    pub(super) track: Box<dyn Track>,
    is_repaired: bool,
    /// The numbers of its unfinished games.
    numbers: VecDeque<u64>,
    /// How many games it has finished.
    pub(super) games: u64,
    /// Whether its next game is wanted even if it has no move. A log that ends with the pieces
    /// set up again does not hold another game.
    keeps_empty: bool,
    /// Its last board, if the pieces stand ready on it; and whether the next such board ends a game.
    ready: Option<Observation>,
    awaits_ready: bool,
    presses: Presses,
    /// Its pictures, if it is a camera.
    #[cfg(feature = "vision")]
    pub(super) film: Option<Box<super::pictures::Film>>,
}

impl Source {
    pub(super) fn is_filmed(&self) -> bool {
        #[cfg(feature = "vision")]
        return self.film.is_some();
        #[cfg(not(feature = "vision"))]
        false
    }
}

pub(super) struct Sources {
    pub(super) options: Options,
    is_correctable: bool,
    pub(super) all: Vec<Source>,
    by_name: HashMap<Option<Arc<str>>, usize>,
    /// How many games each board had in earlier inputs.
    earlier: HashMap<Option<Arc<str>>, u64>,
    pub(super) file: Option<String>,
    /// How many games came before that input.
    games_before_file: u64,
    /// The number of the last board, and the highest that a game has or is to have.
    pub(super) boards: u64,
    reserved: u64,
    /// The highest number of a finished game.
    pub(super) highest: u64,
    pub(super) finished: Vec<Numbered>,
}

impl Sources {
    pub(super) fn new(options: Options, is_correctable: bool) -> Self {
        Self {
            is_correctable,
            all: Vec::new(),
            by_name: HashMap::new(),
            earlier: HashMap::new(),
            file: None,
            games_before_file: options.earlier_games,
            boards: 0,
            reserved: options.earlier_games,
            highest: options.earlier_games,
            finished: Vec::new(),
            options,
        }
    }

    pub(super) fn find(&self, name: Option<&str>) -> Option<usize> {
        self.by_name.get(&name.map(Arc::from)).copied()
    }

    /// Takes a board that has its number, and returns the index of its source.
    #[inline(always)]
    pub(super) fn push(&mut self, board: &Observation) -> usize {
        self.boards = board.number;
        let is_unnamed = board.source.is_none()
            && self.by_name.len() == 1
            && self.all[self.all.len() - 1].name.is_none();
        let index =
            if is_unnamed { self.all.len() - 1 } else { self.find_or_add(&board.source, false) };
        if self.is_correctable {
            self.watch_for_start(index, board);
        }
        self.reserve(index, 1);
        if self.all[index].track.push(board) {
            self.collect(index);
        }
        if self.all[index].is_repaired {
            self.reserve(index, self.all[index].track.open_games());
        }
        index
    }

    fn watch_for_start(&mut self, index: usize, board: &Observation) {
        let source = &mut self.all[index];
        source.ready = stands_ready(board).then(|| board.clone());
        if source.ready.is_some() && std::mem::take(&mut source.awaits_ready) {
            self.end_game(index);
        }
    }

    pub(super) fn expect_new_game(&mut self, index: usize) {
        self.all[index].awaits_ready = true;
        self.all[index].track.expect_new_game();
        if let Some(board) = self.all[index].ready.take() {
            let latest = self.boards;
            self.push(&board);
            self.boards = latest;
        }
    }

    pub(super) fn end_game(&mut self, index: usize) {
        self.all[index].track.close();
        self.collect(index);
        self.all[index].keeps_empty = true;
    }

    pub(super) fn clock(&mut self, index: usize, clock: Clock, is_with_board: bool) {
        self.all[index].presses.push(self.boards, clock, is_with_board);
        self.all[index].track.clock(&clock);
        self.collect(index);
    }

    pub(super) fn lose_board(&mut self, index: usize) {
        self.all[index].track.lose_board();
        self.collect(index);
    }

    /// The indices of the sources of the present input.
    pub(super) fn active(&self) -> std::ops::Range<usize> {
        self.all.len() - self.by_name.len()..self.all.len()
    }

    /// Ends every open game.
    pub(super) fn close(&mut self) {
        let first = self.finished.len();
        self.active().for_each(|index| self.end_game(index));
        self.finished[first..].sort_by_key(|game| game.game.number);
    }

    /// Ends every open game, and goes on to an input whose devices are new.
    pub(super) fn next_input(&mut self, file: Option<String>, keeps_tracks: bool) {
        self.close();
        for (name, index) in self.by_name.drain() {
            self.earlier.insert(name, self.all[index].games);
        }
        if !keeps_tracks {
            self.all.clear();
        }
        self.file = file;
        self.games_before_file = self.highest;
        self.boards = 0;
        self.reserved = self.highest;
    }

    #[cfg(feature = "vision")]
    pub(super) fn find_or_add_camera(&mut self, name: Option<&str>) -> usize {
        self.find_or_add(&name.map(Arc::from), true)
    }

    /// Replaces a source's boards with what `read` gives for their numbers, and finds its open games afresh.
    #[cfg(feature = "vision")]
    pub(super) fn read_again(&mut self, index: usize, read: &dyn Fn(u64) -> Option<Observation>) {
        self.all[index].track.read_again(read);
        self.collect(index);
        if self.all[index].track.current(None, false).is_some_and(|open| !open.is_empty()) {
            self.reserve(index, self.all[index].track.open_games());
        }
    }

    /// A camera's boards are always repaired, and kept to be read again.
    #[inline(never)]
    fn find_or_add(&mut self, name: &Option<Arc<str>>, is_camera: bool) -> usize {
        if let Some(&index) = self.by_name.get(name) {
            return index;
        }
        let options = &self.options;
        let is_repaired = options.repair || is_camera;
        let track: Box<dyn Track> = with_rules!(options.variant, R => match is_repaired {
            true => Box::new(options.decoder::<R>(self.is_correctable || is_camera)),
            false => Box::new(Exact::<R>::new(options)),
        });
        self.by_name.insert(name.clone(), self.all.len());
        self.all.push(Source {
            name: name.clone(),
            track,
            is_repaired,
            numbers: VecDeque::new(),
            games: self.earlier.get(name).copied().unwrap_or(0),
            keeps_empty: true,
            ready: None,
            awaits_ready: false,
            presses: Presses::default(),
            #[cfg(feature = "vision")]
            film: None,
        });
        self.all.len() - 1
    }

    /// Sees to it that a source has numbers for so many games.
    #[inline(always)]
    fn reserve(&mut self, index: usize, games: usize) {
        let numbers = &mut self.all[index].numbers;
        while numbers.len() < games {
            self.reserved += 1;
            numbers.push_back(self.reserved);
        }
    }

    #[inline(never)]
    fn collect(&mut self, index: usize) {
        for mut played in self.all[index].track.take_finished() {
            if !std::mem::take(&mut self.all[index].keeps_empty) && played.game.is_empty() {
                self.all[index].track.forget(played.id);
                continue;
            }
            self.reserve(index, 1);
            played.game.close();
            let last_board = played.game.moves.last().map(|last| last.board);
            let numbered = self.label(index, played, 0);
            let source = &mut self.all[index];
            source.numbers.pop_front();
            source.games += 1;
            source.presses.forget_before(last_board.map_or(0, |board| board + 1));
            self.highest = self.highest.max(numbered.game.number);
            self.finished.push(numbered);
        }
    }

    /// Labels a game that so many unfinished games of its source come before.
    fn label(&self, index: usize, Played { id, mut game }: Played, earlier: usize) -> Numbered {
        let source = &self.all[index];
        game.number = source.numbers[earlier];
        game.file.clone_from(&self.file);
        game.earlier_in_file = game.number.saturating_sub(self.games_before_file + 1);
        game.source = source.name.as_deref().map(str::to_owned);
        game.earlier_at_source = source.games + earlier as u64;
        Numbered { source: index, id, game, presses: source.presses.clone() }
    }

    /// A source's open games, if its last board has stood for so many seconds. With `only_news` there
    /// are none unless they have changed.
    pub(super) fn open(
        &mut self,
        index: usize,
        stood: Option<f64>,
        only_news: bool,
    ) -> Option<Vec<Numbered>> {
        let mut games = Vec::new();
        for played in self.all[index].track.current(stood, only_news)? {
            let source = &self.all[index];
            let is_wanted = !played.game.is_empty() || (source.keeps_empty && games.is_empty());
            if is_wanted && games.len() < source.numbers.len() {
                games.push(self.label(index, played, games.len()));
            }
        }
        Some(games)
    }

    /// Hands out the moves so far of the one unnamed source, if they can no longer change.
    pub(super) fn instalment(&mut self) -> Option<Game> {
        if self.by_name.len() != 1 {
            return None;
        }
        let index = self.find(None)?;
        let mut game = self.all[index].track.instalment()?;
        self.reserve(index, 1);
        game.number = self.all[index].numbers[0];
        Some(game)
    }
}

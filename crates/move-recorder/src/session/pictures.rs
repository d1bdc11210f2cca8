//! Pictures in a session. The games teach the look of the set, and the pictures are then read again.
//!
//! When that happens depends only on what has been pushed and decided, so footage gives the same games
//! however often they are looked at.

use std::collections::HashMap;
use std::sync::Arc;

use board_core::evidence::Cell;
use board_core::observation::Cells;
use board_core::{Placement, Role};
use board_vision::{Adaptation, Sighting};

use super::Session;
use super::cuts::Cuts;
use super::sources::Numbered;
use crate::{Observation, Seen};

/// A game's pictures are read again whenever there are this many times as many. That costs three
/// readings of the whole game in all.
const GROWTH: f32 = 1.5;
/// The start is looked for in so many pictures.
const FIRST_PICTURES: usize = 12;
/// So many squares of it may be misread.
const MOST_MISREAD: u32 = 4;
/// So many positions of games that have been taken still teach.
const MOST_EARLIER: usize = 200;

/// The pictures of one camera.
#[derive(Debug, Default)]
pub(super) struct Film {
    /// Those of the games that can still change, by their numbers.
    pictures: Vec<Seen>,
    /// The number of the first game that began in each video.
    pub(super) first_games: HashMap<Arc<str>, u64>,
    pub(super) cuts: HashMap<Arc<str>, Cuts>,
    /// What is known of some pictures of earlier games.
    earlier: Vec<(Sighting, Cells)>,
    adaptation: Adaptation,
    /// Which of its camera's boards it shows.
    board: u32,
    /// How many pictures have come since a game was finished, and at how many they were last read again.
    count: u32,
    reviewed: u32,
    games: u64,
}

/// Whether a picture seems to show the initial position. Any move would have left one of its squares empty.
fn shows_start(sighting: &Sighting) -> bool {
    let guess = sighting.guess(&Adaptation::default()).placement;
    let seen = guess.occupied() & !sighting.hidden();
    (Placement::INITIAL.occupied() & !seen).is_empty()
        && guess.difference(&Placement::INITIAL).len() <= MOST_MISREAD
}

impl Film {
    pub(super) fn picture(&self, number: u64) -> Option<&Seen> {
        let index = self.pictures.binary_search_by_key(&number, |seen| seen.number).ok()?;
        self.pictures.get(index)
    }

    /// Those of the first pictures that seem to show the initial position. They teach the set before any
    /// game has, so that shadows and odd pieces do not hide the game's start.
    fn first_lessons(&self) -> Vec<(Sighting, Cells)> {
        // The picture may be in a mirror, or the king and the queen the wrong way round.
        let mut cells = Cells::from(Placement::INITIAL);
        for (square, piece) in Placement::INITIAL.iter() {
            if matches!(piece.role, Role::King | Role::Queen) {
                cells.set(square, Cell::Color(piece.color));
            }
        }
        let sightings = self.pictures.iter().filter_map(|seen| seen.sighting.as_ref());
        let first =
            sightings.filter(|sighting| sighting.board() == self.board).take(FIRST_PICTURES);
        first.filter(|sighting| shows_start(sighting)).map(|start| (start.clone(), cells)).collect()
    }

    fn read(&self, number: u64) -> Option<Observation> {
        self.picture(number).map(|seen| seen.observation(&self.adaptation))
    }
}

impl Session {
    /// Takes what an [`Observer`](crate::Observer) has seen. Pictures are always recorded with repair.
    ///
    /// The session learns the look of each source's set from the positions that it is sure of, corrected
    /// ones included, and from time to time reads the earlier pictures again. So a move may change or lose
    /// its doubt later.
    pub fn see(&mut self, mut seen: Seen) {
        if seen.number == 0 {
            seen.number = self.sources.boards + 1;
        }
        let source = self.sources.find_or_add_camera(seen.source.as_deref());
        if let Some(sighting) = &seen.sighting
            && sighting.board() != std::mem::replace(&mut self.film(source).board, sighting.board())
        {
            self.leave_board(source);
        }
        let board = seen.observation(&self.film(source).adaptation);
        if let Some(at) = seen.at.as_ref().filter(|at| at.seconds.is_some()) {
            let cuts = self.film(source).cuts.entry(Arc::clone(&at.file)).or_default();
            cuts.see(seen.sighting.as_ref());
        }
        self.film(source).pictures.push(seen);
        self.observe(&board);

        let games = self.sources.all[source].games;
        let film = self.film(source);
        if std::mem::replace(&mut film.games, games) != games {
            film.count = 0;
            film.reviewed = 0;
        }
        film.count += 1;
        if film.count as f32 >= GROWTH * film.reviewed as f32 {
            self.review(source);
        }
    }

    fn film(&mut self, source: usize) -> &mut Film {
        self.sources.all[source].film.get_or_insert_default()
    }

    /// The camera has turned to another board. The one before was idle, or else its game is over.
    fn leave_board(&mut self, source: usize) {
        let open = self.sources.open(source, None, false).unwrap_or_default();
        if open.iter().all(|numbered| numbered.game.moves.is_empty()) {
            let film = self.film(source);
            let idle = film.pictures.len().saturating_sub(film.count as usize);
            film.pictures[idle..].iter_mut().for_each(|seen| seen.sighting = None);
            self.review(source);
        } else {
            self.sources.end_game(source);
        }
        let film = self.film(source);
        film.earlier.clear();
        film.adaptation = Adaptation::default();
        film.count = 0;
        film.reviewed = 0;
    }

    /// The pictures of a game whose positions are known, in part or whole.
    fn lessons(&mut self, numbered: Numbered) -> Vec<(Sighting, Cells)> {
        let (source, id) = (numbered.source, numbered.id);
        let Some(game) = self.present(numbered, &[]) else { return Vec::new() };
        let source = &self.sources.all[source];
        let lesson = |(number, cells): (u64, Cells)| {
            let film = source.film.as_ref()?;
            let sighting = film.picture(number)?.sighting.as_ref()?;
            let cells = source.track.view(id, number)?.write(&cells);
            (sighting.board() == film.board).then(|| (sighting.clone(), cells))
        };
        game.known_boards().into_iter().filter_map(lesson).collect()
    }

    /// Learns a source's set afresh, and reads its pictures again.
    pub(super) fn review(&mut self, source: usize) {
        if self.sources.all[source].film.is_none() {
            return;
        }
        let finished = self.finished.values().chain(&self.sources.finished);
        let mut games: Vec<_> = finished.filter(|game| game.source == source).cloned().collect();
        games.extend(self.sources.open(source, None, false).unwrap_or_default());
        let mut lessons: Vec<_> = games.into_iter().flat_map(|game| self.lessons(game)).collect();

        let mut film = std::mem::take(self.film(source));
        if lessons.is_empty() && film.earlier.is_empty() {
            lessons.extend(film.first_lessons());
        }
        let known = film.earlier.iter().chain(&lessons);
        film.adaptation = Adaptation::learn(known.map(|(sighting, cells)| (sighting, *cells)));
        film.reviewed = film.count;
        self.sources.read_again(source, &|number| film.read(number));
        *self.film(source) = film;
        self.stale.insert(source);
        self.stirred.insert(source);
    }

    /// Before its games end, reads a source's pictures once more with all that they have taught.
    pub(super) fn review_at_the_end(&mut self, source: usize) {
        if self.sources.all[source].film.as_ref().is_some_and(|film| film.count > 0) {
            self.review(source);
            self.film(source).count = 0;
        }
    }

    /// Lets go of the pictures of a game that is being taken, but for some that teach.
    pub(super) fn forget_pictures(&mut self, numbered: &Numbered) {
        if self.sources.all[numbered.source].film.is_none() {
            return;
        }
        let lessons = self.lessons(numbered.clone());
        let last = numbered.game.moves.last().map_or(0, |last| last.board);
        let film = self.film(numbered.source);
        film.earlier.extend(lessons);
        film.earlier.drain(..film.earlier.len().saturating_sub(MOST_EARLIER));
        film.pictures.retain(|seen| seen.number >= last);
    }
}

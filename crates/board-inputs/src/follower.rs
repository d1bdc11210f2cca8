//! Which board a table's camera reads.
//!
//! An observer follows whichever board play goes on at. In a hall that may be the next table's, so it is
//! only asked for the largest board in view, and another is then held to that one.

use move_recorder::board_vision::{Corners, Picture, Point};
use move_recorder::{Observer, Seen};

use crate::Outline;

/// Two boards are one if their middles are no more than so many squares apart, and have not moved if no corner
/// has gone further than so many.
const SAME_BOARD: f32 = 3.0;
const SAME_PLACE: f32 = 0.5;

#[derive(Debug, Default)]
pub(crate) struct Follower {
    /// What reads the board once it is found, and what looks for it until then.
    reader: Option<Observer>,
    finder: Observer,
    /// The corners that a person has marked, in any order.
    pub(crate) marked: Option<Outline>,
    /// Where an earlier follower last saw the board, with a1 first.
    last: Option<Outline>,
}

fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

/// About how many pixels a square is wide.
fn square(corners: &Corners) -> f32 {
    let [a1, h1, h8, a8] = corners.points();
    distance(a1, h8).max(distance(h1, a8)) / (8.0 * std::f32::consts::SQRT_2)
}

fn is_same_board(a: &Corners, b: &Corners) -> bool {
    distance(a.locate(4.0, 4.0), b.locate(4.0, 4.0)) < SAME_BOARD * square(a)
}

fn is_same_place(a: &Corners, b: &Corners) -> bool {
    let is_near = |corner, other| distance(corner, other) < SAME_PLACE * square(a);
    a.points().into_iter().all(|corner| b.points().into_iter().any(|other| is_near(corner, other)))
}

fn in_view(observer: &Observer) -> Option<Corners> {
    if observer.trouble().is_some() { None } else { observer.corners() }
}

impl Follower {
    pub(crate) fn new(marked: Option<Outline>, last: Option<Outline>) -> Self {
        Self { marked, last, ..Self::default() }
    }

    /// Where the board is in the latest picture, if that shows it.
    pub(crate) fn corners(&self) -> Option<Corners> {
        in_view(self.reader.as_ref()?)
    }

    /// What is new in a still, or with its `seconds` in a frame.
    pub(crate) fn look(&mut self, picture: &Picture<'_>, seconds: Option<f64>) -> Vec<Seen> {
        let Some(reader) = &mut self.reader else { return self.find(picture, seconds) };
        let before = reader.corners();
        let news = reader.look(picture, seconds);
        let Some((before, now)) = before.zip(in_view(reader)) else { return news };
        if self.marked.is_some() || is_same_board(&before, &now) {
            return news;
        }
        // The camera has moved, and another table's board may look just like its own.
        let mut finder = Observer::default();
        finder.look(picture, seconds);
        let other = in_view(&finder).filter(|largest| !is_same_board(largest, &now));
        let read = other.and_then(|at| self.read_with(Observer::new(Some(at)), picture, seconds));
        read.unwrap_or(news)
    }

    /// What had not come to rest when the pictures stopped. The next one is news whatever it shows.
    pub(crate) fn lose_sight(&mut self) -> Vec<Seen> {
        self.reader.as_mut().map(Observer::lose_sight).unwrap_or_default()
    }

    fn find(&mut self, picture: &Picture<'_>, seconds: Option<f64>) -> Vec<Seen> {
        let last = self.last.and_then(|last| last.corners(picture.size()));
        let marked = self.marked.and_then(|marked| marked.corners(picture.size()));
        if let Some(marked) = marked.filter(|_| last.is_none()) {
            let reader = Observer::with_outline(marked);
            return self.read_with(reader, picture, seconds).unwrap_or_default();
        }
        self.finder.look(picture, seconds);
        let found = in_view(&self.finder);
        // Late in a game, the pieces alone may not show which corner is a1.
        let is_still_there = |last: &Corners| {
            marked.is_some() || found.is_none_or(|found| is_same_place(last, &found))
        };
        let mut places = last.filter(is_still_there).into_iter().chain(found);
        let news = places.find_map(|at| self.read_with(Observer::new(Some(at)), picture, seconds));
        news.unwrap_or_default()
    }

    /// Goes on with a new reader, if that sees a board.
    fn read_with(
        &mut self,
        mut reader: Observer,
        picture: &Picture<'_>,
        seconds: Option<f64>,
    ) -> Option<Vec<Seen>> {
        let news = reader.look(picture, seconds);
        in_view(&reader)?;
        self.reader = Some(reader);
        self.finder = Observer::default();
        Some(news)
    }
}

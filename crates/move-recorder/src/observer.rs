//! Pictures in, and what each shows out, ready for a session.

use std::sync::Arc;

use board_vision::{Adaptation, Corners, FRAMES_PER_SECOND, Picture, Sighting, Trouble, Watcher};

use crate::{Moment, Observation};

/// A hand or a head may hide the whole board for a frame or two. After so many, that is told.
const LOST_FRAMES: u32 = 3;
/// A trouble is worth telling to a person once it has lasted for so many seconds.
const PATIENCE: f64 = 5.0;

/// What one picture showed. Give it to [`Session::see`](crate::Session::see).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Seen {
    /// The number by which moves and notes name it. That is its picture's, from 1, unless one picture
    /// has given several. With 0 the session counts.
    pub number: u64,
    /// The seconds of its frame.
    pub time: Option<f64>,
    /// The name of its camera, if a session has several.
    pub source: Option<String>,
    /// The board. With none, nothing could be seen from here until the next.
    pub sighting: Option<Sighting>,
    /// Where its picture is, if that is in a file.
    pub at: Option<Moment>,
    /// The day on which that was recorded, as in PGN: `2026.03.14`.
    pub date: Option<Arc<str>>,
}

impl Seen {
    /// What was seen in the picture that has this number.
    pub fn new(number: u64, time: Option<f64>, sighting: Option<Sighting>) -> Self {
        Self { number, time, source: None, sighting, at: None, date: None }
    }

    /// The board as it reads with what has been learned of its set.
    pub fn observation(&self, adaptation: &Adaptation) -> Observation {
        let read = |sighting: &Sighting| sighting.evidence(adaptation).into();
        Observation {
            number: self.number,
            time: self.time.filter(|seconds| seconds.is_finite()),
            source: self.source.as_deref().map(Into::into),
            ..self.sighting.as_ref().map_or_else(Observation::nothing, read)
        }
    }
}

/// Reads the pictures of one camera. It does no I/O and knows nothing of the game, so it may run on
/// another thread than the [`Session`](crate::Session). A clone goes on from the same picture.
#[derive(Clone, Debug, Default)]
pub struct Observer {
    watcher: Watcher,
    pictures: u64,
    last_number: u64,
    /// The time of the last frame that was looked at, and of the last that showed the board.
    seconds: Option<f64>,
    seen_at: Option<f64>,
    /// For how many pictures the board has been lost.
    lost_for: u32,
}

/// Which of the frames that are needed is nearest to a time.
fn slot(seconds: f64) -> i64 {
    (seconds * f64::from(FRAMES_PER_SECOND)).round() as i64
}

impl Observer {
    /// An observer that finds the board, unless its `corners` in the first picture are given.
    pub fn new(corners: Option<Corners>) -> Self {
        Self {
            watcher: corners.map_or_else(Watcher::new, Watcher::with_corners),
            ..Self::default()
        }
    }

    /// The same for corners that may begin anywhere round the board. The pieces show which is a1.
    pub fn with_outline(outline: Corners) -> Self {
        Self { watcher: Watcher::with_outline(outline), ..Self::default() }
    }

    /// Takes a photograph, or with its `seconds` a frame of a video, and returns what is new in it: mostly
    /// one thing or none. Frames may be any time apart, but it looks at no more than [`FRAMES_PER_SECOND`].
    pub fn look(&mut self, picture: &Picture<'_>, seconds: Option<f64>) -> Vec<Seen> {
        if self.seconds.zip(seconds).is_some_and(|(last, now)| slot(last) == slot(now)) {
            self.skip();
            return Vec::new();
        }
        self.look_at(picture, seconds)
    }

    /// The same however soon a frame follows the last.
    pub(crate) fn look_at(&mut self, picture: &Picture<'_>, seconds: Option<f64>) -> Vec<Seen> {
        self.pictures += 1;
        self.seconds = seconds;
        self.seen_at = self.seen_at.or(seconds);
        match self.watcher.see(picture, seconds) {
            Ok(sightings) => {
                self.lost_for = 0;
                self.seen_at = seconds;
                sightings.into_iter().map(|sighting| self.numbered(Some(sighting))).collect()
            }
            Err(Trouble::Lost) => {
                self.lost_for = self.lost_for.saturating_add(1);
                if self.lost_for != if seconds.is_some() { LOST_FRAMES } else { 1 } {
                    return Vec::new();
                }
                self.watcher.start_afresh();
                vec![self.numbered(None)]
            }
            Err(_) => Vec::new(),
        }
    }

    /// Says that a video has ended, and returns what had not come to rest by then.
    pub fn finish(&mut self) -> Vec<Seen> {
        self.seconds = self.seconds.map(|seconds| seconds + 1.0 / f64::from(FRAMES_PER_SECOND));
        self.watcher.finish().into_iter().map(|sighting| self.numbered(Some(sighting))).collect()
    }

    /// Says that no pictures will come for a while, as when a camera is lost. It returns what had not come to
    /// rest, and then that nothing is seen, so that the session expects a gap and not an end.
    pub fn lose_sight(&mut self) -> Vec<Seen> {
        if self.last_number == 0 {
            return Vec::new();
        }
        let mut news = self.finish();
        news.push(self.numbered(None));
        self.watcher.start_afresh();
        news
    }

    pub(crate) fn leave_board(&mut self) {
        self.watcher.leave_board();
    }

    pub(crate) fn seconds(&self) -> Option<f64> {
        self.seconds
    }

    pub(crate) fn last_seen(&self) -> Option<Sighting> {
        self.watcher.last_seen()
    }

    /// All that the latest picture showed, if it showed the board.
    pub(crate) fn in_view(&self) -> Option<Sighting> {
        if self.watcher.trouble().is_some() { None } else { self.last_seen() }
    }

    /// Counts a picture that could not be read.
    pub fn skip(&mut self) {
        self.pictures += 1;
    }

    /// Where the board was last seen.
    pub fn corners(&self) -> Option<Corners> {
        self.watcher.corners()
    }

    /// Why nothing could be seen in the latest picture, if there was one and nothing could.
    pub fn trouble(&self) -> Option<Trouble> {
        self.watcher.trouble().filter(|_| self.pictures > 0)
    }

    /// The same once it has lasted for some seconds of a video, and is worth telling to a person.
    pub fn lasting_trouble(&self) -> Option<Trouble> {
        let (now, then) = self.seconds.zip(self.seen_at)?;
        if now - then > PATIENCE { self.trouble() } else { None }
    }

    fn numbered(&mut self, sighting: Option<Sighting>) -> Seen {
        self.last_number = self.pictures.max(self.last_number + 1);
        Seen::new(self.last_number, self.seconds, sighting)
    }
}

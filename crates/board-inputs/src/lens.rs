//! The one way by which the pictures of a camera or a phone are read.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use board_footage::{RgbImage, drawing};
use image::codecs::jpeg::JpegEncoder;
use move_recorder::Seen;
use move_recorder::board_vision::{self, Sighting};
use serde::Serialize;

use crate::follower::Follower;
use crate::{Message, Outline};

/// That of the picture to aim by.
const QUALITY: u8 = 60;

/// What one picture showed. Of its pixels, only those of the board are left.
#[derive(Clone, Debug)]
pub struct Picture {
    /// When it was taken, in seconds since 1970.
    pub time: f64,
    /// The board, unless that went out of view.
    pub sighting: Option<Sighting>,
    /// Where the board was, with a1 first.
    pub outline: Option<Outline>,
    /// The board and a little around it, as a small JPEG.
    pub photograph: Option<Vec<u8>>,
    /// Whether pictures are missing before it.
    pub is_after_break: bool,
}

/// How a picture was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// Once the view had settled.
    Still,
    /// As one of several frames a second, so a hand may be in the middle of a move.
    Frame,
}

/// How much of the board the latest picture showed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    /// There has been no picture.
    #[default]
    NoPicture,
    /// None of it.
    NoBoard,
    /// A corner is out of the picture.
    Part,
    /// All of it.
    Whole,
}

/// How a camera is aimed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Aim {
    /// How much of the board it shows.
    pub view: View,
    /// Where the board is, if it is in view.
    pub outline: Option<Outline>,
    /// The ends of the lines between its squares, in the same terms.
    pub grid: Vec<[[f32; 2]; 2]>,
    /// The time of the latest picture.
    pub time: f64,
    /// Whether a picture is needed even if nothing has changed.
    pub wants_picture: bool,
}

/// Reads one table's pictures. While one thread does that, others may ask about its aim without waiting.
#[derive(Debug)]
pub struct Lens {
    source: String,
    reading: Mutex<Reading>,
    shown: Mutex<Shown>,
}

#[derive(Debug)]
struct Reading {
    follower: Follower,
    is_after_break: bool,
}

#[derive(Debug, Default)]
struct Shown {
    aim: Aim,
    marked: Option<Outline>,
    latest: Option<Arc<RgbImage>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lens {
    /// The lens of a source. It finds the largest board in view, unless its corners are `marked`. If an earlier
    /// lens has read that board, `last` is the outline in its last [`Picture`].
    pub fn new(source: &str, marked: Option<Outline>, last: Option<Outline>) -> Self {
        let reading = Reading { follower: Follower::new(marked, last), is_after_break: false };
        let aim = Aim { wants_picture: true, ..Aim::default() };
        Self {
            source: source.to_owned(),
            reading: Mutex::new(reading),
            shown: Mutex::new(Shown { aim, marked, latest: None }),
        }
    }

    /// The name that its messages give.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Says where the board's corners are from the next picture on, or that they are to be found.
    pub fn mark(&self, marked: Option<Outline>) {
        let mut shown = locked(&self.shown);
        if shown.marked != marked {
            shown.marked = marked;
            shown.aim.wants_picture = true;
        }
    }

    /// How it is aimed.
    pub fn aim(&self) -> Aim {
        locked(&self.shown).aim.clone()
    }

    /// The whole of the latest picture as a JPEG, to aim by.
    pub fn latest(&self) -> Option<Vec<u8>> {
        let image = locked(&self.shown).latest.clone()?;
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&*image).ok()?;
        Some(jpeg)
    }

    /// Says that pictures are missing after the latest, and returns what had not come to rest by then.
    pub fn interrupt(&self) -> Vec<Message> {
        let mut reading = locked(&self.reading);
        let mut news = reading.follower.lose_sight();
        news.retain(|seen| seen.sighting.is_some());
        let messages = self.messages(&mut reading, news);
        reading.is_after_break = true;
        messages
    }

    /// Reads a picture that was taken at so many seconds since 1970, and returns what is new in it.
    pub fn look(&self, image: Arc<RgbImage>, time: f64, taken: Taken) -> Vec<Message> {
        let Ok(picture) = board_vision::Picture::new(image.width(), image.height(), &image) else {
            return Vec::new();
        };
        let mut reading = locked(&self.reading);
        let marked = locked(&self.shown).marked;
        if reading.follower.marked != marked {
            *reading = Reading { follower: Follower::new(marked, None), is_after_break: true };
        }
        let news = reading.follower.look(&picture, (taken == Taken::Frame).then_some(time));

        let outline = reading.follower.corners().map(|at| Outline::new(at, picture.size()));
        let view = match outline {
            Some(outline) if outline.is_whole() => View::Whole,
            Some(_) => View::Part,
            None => View::NoBoard,
        };
        let grid = outline.map(Outline::grid).unwrap_or_default();
        let mut shown = locked(&self.shown);
        let wants_picture = shown.marked != marked;
        shown.aim = Aim { view, outline, grid, time: time.max(shown.aim.time), wants_picture };
        shown.latest = Some(image);
        drop(shown);
        self.messages(&mut reading, news)
    }

    /// Tells of what the latest picture showed.
    fn messages(&self, reading: &mut Reading, news: Vec<Seen>) -> Vec<Message> {
        let shown = locked(&self.shown);
        let Aim { time, outline, .. } = shown.aim;
        let image = shown.latest.clone();
        drop(shown);
        let corners = reading.follower.corners();
        let message = |seen: Seen| {
            let board = image.as_ref().zip(corners).filter(|_| seen.sighting.is_some());
            let picture = Picture {
                time,
                // A table has one board, however often it is found anew.
                sighting: seen.sighting.map(|sighting| sighting.of_board(0)),
                outline,
                photograph: board.and_then(|(image, corners)| drawing::cut_out(image, &corners)),
                is_after_break: std::mem::take(&mut reading.is_after_break),
            };
            Message::Filmed { source: self.source.clone(), picture: Box::new(picture) }
        };
        news.into_iter().map(message).collect()
    }
}

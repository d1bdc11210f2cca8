//! Looking at pictures, and saying what was seen in a form that the page can draw and store.

use move_recorder::board_vision::{
    Corners, InvalidCorners, LEAST_FRAME_SIDE, Picture, Point, Trouble,
};
use move_recorder::{Observer, Seen, Skimmer};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::refusal;

/// Four places that go round a part of a picture, as shares of its width and height.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Tsify)]
pub struct Outline(#[tsify(type = "[number, number][]")] pub(crate) [[f32; 2]; 4]);

impl Outline {
    /// Any size of picture will do where only shares of it matter.
    pub(crate) const ANY_SIZE: [u32; 2] = [1000, 1000];

    pub(crate) fn new(points: [Point; 4], size: [u32; 2]) -> Self {
        Self(points.map(|point| share(point, size)))
    }

    pub(crate) fn corners(self, size: [u32; 2]) -> Result<Corners, InvalidCorners> {
        Corners::new(self.0.map(|[x, y]| Point { x: x * size[0] as f32, y: y * size[1] as f32 }))
    }
}

fn share(point: Point, size: [u32; 2]) -> [f32; 2] {
    [point.x / size[0] as f32, point.y / size[1] as f32]
}

/// Refuses an outline that can be no board's.
#[wasm_bindgen(js_name = checkOutline)]
pub fn check_outline(outline: Ts<Outline>) -> Result<(), JsError> {
    let dent = "these corners make a dent. Drag each ring onto a corner of the board";
    outline.to_rust()?.corners(Outline::ANY_SIZE).map(drop).map_err(|_| refusal(dent))
}

/// How the frames of a video are to be shrunk.
#[derive(Debug, Serialize, Tsify)]
pub struct Plan {
    size: [u32; 2],
}

/// The plan for frames of some size.
#[wasm_bindgen]
pub fn plan(width: u32, height: u32) -> Result<Ts<Plan>, JsError> {
    Picture::check_size(width, height).map_err(refusal)?;
    let factor = (width.max(height) / LEAST_FRAME_SIDE).max(1);
    Ok(Plan { size: [width / factor, height / factor] }.into_ts()?)
}

/// Where the board is in the first picture.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    /// It is to be found.
    Unknown,
    /// The player has marked its corners, in any order.
    Marked(Outline),
    /// It was found there before, with a1 first.
    Found(Outline),
}

/// What one picture showed.
#[derive(Debug, Serialize, Tsify)]
pub struct Look {
    /// What is new in it.
    boards: Vec<Board>,
    trouble: Option<Blindness>,
    grid: Option<Grid>,
}

/// Why nothing can be seen.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Blindness {
    /// No picture has shown a board.
    NoBoard,
    /// It has gone out of view.
    Lost,
}

/// Where the board is.
#[derive(Debug, Serialize, Tsify)]
pub struct Grid {
    corners: Outline,
    #[tsify(type = "[number, number][][]")]
    lines: Vec<[[f32; 2]; 2]>,
    /// The left, top, width and height in pixels of the part that is worth a photograph.
    surroundings: [u32; 4],
}

impl Grid {
    fn new(corners: &Corners, size: [u32; 2]) -> Self {
        Self {
            corners: Outline::new(corners.points(), size),
            lines: corners.grid().map(|ends| ends.map(|end| share(end, size))).collect(),
            surroundings: corners.surroundings(size),
        }
    }
}

/// The frame of a video that an eye wants next.
#[derive(Debug, Serialize, Tsify)]
pub struct Wanted {
    /// The time after which it comes, which may go back. With none it is the first.
    after: Option<f64>,
    pace: Pace,
}

/// How soon after that time.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    /// The next key frame or, if there is none for long, the frame a second later.
    KeyFrames,
    /// A tenth of a second.
    Tenths,
    /// At once.
    EveryFrame,
}

/// Reads the pictures of one recording, from its start or from where an earlier eye left off.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Eye {
    /// Until the first picture, whose size turns an outline into pixels, the observer does not know of it.
    whereabouts: Option<Whereabouts>,
    observer: Observer,
    size: [u32; 2],
    /// What picks the frames of a video, and the length of the videos before it.
    video: Option<(Skimmer, f64)>,
    /// What is added to the observer's numbers, of pictures and of physical boards, to go on from earlier ones.
    pictures_before: u64,
    tables_before: u32,
}

#[wasm_bindgen]
impl Eye {
    /// An eye that goes on after the board with the number `last`. The latest sighting was of the
    /// physical board `table`.
    #[wasm_bindgen(constructor)]
    pub fn new(whereabouts: Ts<Whereabouts>, last: u32, table: u32) -> Result<Self, JsError> {
        Ok(Self {
            whereabouts: Some(whereabouts.to_rust()?),
            observer: Observer::new(None),
            size: Outline::ANY_SIZE,
            video: None,
            pictures_before: last.into(),
            tables_before: table,
        })
    }

    /// Gets ready for a video whose frames have some size, after `earlier` seconds of others.
    #[wasm_bindgen(js_name = beginVideo)]
    pub fn begin_video(
        &mut self,
        width: u32,
        height: u32,
        earlier: f64,
    ) -> Result<Ts<Look>, JsError> {
        self.expect([width, height])?;
        let (skimmer, news) = Skimmer::after(&mut self.observer);
        let look = self.tell(news);
        self.video = Some((skimmer, earlier));
        look
    }

    /// The frame of that video that it wants next, until it is read.
    pub fn wanted(&self) -> Result<Option<Ts<Wanted>>, JsError> {
        let Some((after, pace)) = self.video.as_ref().and_then(|video| video.0.wanted()) else {
            return Ok(None);
        };
        let pace = match pace {
            move_recorder::Pace::KeyFrames => Pace::KeyFrames,
            move_recorder::Pace::Tenths => Pace::Tenths,
            move_recorder::Pace::EveryFrame => Pace::EveryFrame,
        };
        Ok(Some(Wanted { after: after.is_finite().then_some(after), pace }.into_ts()?))
    }

    /// Takes note that the video has no such frame.
    #[wasm_bindgen(js_name = findNoFrame)]
    pub fn find_no_frame(&mut self) -> Result<Ts<Look>, JsError> {
        let news = self.video.as_mut().map(|video| video.0.find_no_frame(&mut self.observer));
        self.tell(news.unwrap_or_default())
    }

    /// Looks at a photograph, or with its `seconds` at a frame of the camera or of that video.
    pub fn look(
        &mut self,
        pixels: Clamped<Vec<u8>>,
        width: u32,
        height: u32,
        seconds: Option<f64>,
    ) -> Result<Ts<Look>, JsError> {
        let picture = Picture::new(width, height, &pixels).map_err(refusal)?;
        self.expect(picture.size())?;
        let news = match (&mut self.video, seconds) {
            (Some((skimmer, _)), Some(seconds)) => {
                skimmer.look(&mut self.observer, &picture, seconds)
            }
            _ => self.observer.look(&picture, seconds),
        };
        self.tell(news)
    }

    /// Says that from some time on there were no pictures for a while.
    pub fn interrupt(&mut self, seconds: Option<f64>) -> Result<Ts<Look>, JsError> {
        let mut news = self.observer.lose_sight();
        if self.whereabouts.is_some() && self.pictures_before > 0 {
            // It was an earlier eye that lost sight. That gets a number, and the pictures count on from there.
            self.pictures_before += 1;
            news.push(Seen::new(0, seconds, None));
        }
        self.tell(news)
    }
}

impl Eye {
    fn expect(&mut self, size: [u32; 2]) -> Result<(), InvalidCorners> {
        self.size = size;
        match self.whereabouts.take() {
            Some(Whereabouts::Marked(at)) => {
                self.observer = Observer::with_outline(at.corners(size)?)
            }
            Some(Whereabouts::Found(at)) => self.observer = Observer::new(Some(at.corners(size)?)),
            Some(Whereabouts::Unknown) | None => {}
        }
        Ok(())
    }

    fn tell(&self, news: Vec<Seen>) -> Result<Ts<Look>, JsError> {
        let board = |seen: Seen| {
            let seconds = match &self.video {
                Some((skimmer, earlier)) => skimmer.seconds_of(&seen).map(|own| earlier + own),
                None => seen.time,
            };
            let sighting = seen.sighting.map(|sighting| {
                let table = self.tables_before + sighting.board();
                sighting.of_board(table)
            });
            Board::new(self.pictures_before + seen.number, seconds, sighting)
        };
        let trouble = self.observer.trouble().map(|trouble| match trouble {
            Trouble::Lost => Blindness::Lost,
            _ => Blindness::NoBoard,
        });
        let grid = self.observer.corners().map(|corners| Grid::new(&corners, self.size));
        Ok(Look { boards: news.into_iter().map(board).collect(), trouble, grid }.into_ts()?)
    }
}

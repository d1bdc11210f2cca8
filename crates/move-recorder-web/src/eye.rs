//! Looking at pictures, and saying what was seen in a form that the page can draw and store.

use move_recorder::board_vision::{Corners, InvalidCorners, Picture, Point, Trouble};
use move_recorder::{Evidence, Observation, Observer, Options};
use serde::{Deserialize, Serialize};

/// A place in a picture, as shares of its width and height.
pub(crate) type Place = [f32; 2];

/// What kind of picture it is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Moment {
    Photograph,
    /// A frame at so many seconds.
    Frame(f64),
    LastFrame,
}

/// A board as the browser stores it. Every later release must open this form.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Board {
    pub(crate) number: u64,
    seconds: Option<f64>,
    evidence: Evidence,
}

impl From<Board> for Observation {
    fn from(board: Board) -> Self {
        let seen = Self::from(board.evidence).with_number(board.number);
        match board.seconds {
            Some(seconds) => seen.with_time(seconds),
            None => seen,
        }
    }
}

/// What one picture showed.
#[derive(Debug, Serialize)]
pub(crate) struct Seen {
    /// There is none unless something is new.
    board: Option<Board>,
    trouble: Option<&'static str>,
    grid: Option<Grid>,
}

/// Where the board is.
#[derive(Debug, Serialize)]
struct Grid {
    corners: [Place; 4],
    lines: Vec<[Place; 2]>,
    /// The left, top, width and height in pixels of the part that is worth a photograph.
    surroundings: [u32; 4],
}

#[derive(Debug, Default)]
pub(crate) struct Eye {
    outline: Option<[Place; 4]>,
    /// The number of the last board that was recorded before this eye was opened.
    after: u64,
    /// It is made at the first picture, whose size turns the outline into pixels.
    observer: Option<Observer>,
}

impl Eye {
    pub(crate) fn new(outline: Option<[Place; 4]>, after: u64) -> Self {
        Self { outline, after, observer: None }
    }

    pub(crate) fn look(
        &mut self,
        picture: &Picture<'_>,
        moment: Moment,
    ) -> Result<Seen, InvalidCorners> {
        let observer = match &mut self.observer {
            Some(observer) => observer,
            none => none.insert(observer(self.outline, picture.size())?),
        };
        let seen = match moment {
            Moment::Photograph => observer.photograph(picture),
            Moment::Frame(seconds) => observer.frame(picture, seconds),
            Moment::LastFrame => observer.last_frame(picture),
        };
        Ok(Seen {
            board: seen.map(|seen| Board {
                number: self.after + seen.number(),
                seconds: seen.time(),
                evidence: seen.evidence(),
            }),
            trouble: observer.trouble().map(|trouble| match trouble {
                Trouble::NoInitialPosition => "no-initial-position",
                Trouble::Lost => "lost",
                _ => "no-board",
            }),
            grid: observer.corners().map(|corners| Grid::new(&corners, picture.size())),
        })
    }
}

fn observer(outline: Option<[Place; 4]>, size: [u32; 2]) -> Result<Observer, InvalidCorners> {
    let options = Options::repairing();
    let Some(outline) = outline else { return Ok(Observer::new(&options, None)) };
    let in_pixels = |[x, y]: Place| Point { x: x * size[0] as f32, y: y * size[1] as f32 };
    Ok(Observer::with_outline(&options, Corners::new(outline.map(in_pixels))?))
}

impl Grid {
    fn new(corners: &Corners, size: [u32; 2]) -> Self {
        let place = |point: Point| [point.x / size[0] as f32, point.y / size[1] as f32];
        Self {
            corners: corners.points().map(place),
            lines: corners.grid().map(|ends| ends.map(place)).collect(),
            surroundings: corners.surroundings(size),
        }
    }
}

//! Looking at pictures, and saying what was seen in a form that the page can draw and store.

use move_recorder::board_vision::{
    Adaptation, Corners, InvalidCorners, Picture, Point, Sighting, Trouble,
};
use move_recorder::{Evidence, Observation, Observer, Session};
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
    /// What the evidence was read from, so that it can be read again. Older boards have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sighting: Option<Sighting>,
}

impl Board {
    pub(crate) fn give_to(self, session: &mut Session) {
        if self.sighting.is_some() {
            return session.see(move_recorder::Seen::new(self.number, self.seconds, self.sighting));
        }
        let board = Observation::from(self.evidence).with_number(self.number);
        session.push(Observation { time: self.seconds, ..board });
    }
}

/// What one picture showed.
#[derive(Debug, Serialize)]
pub(crate) struct Seen {
    /// What is new in it.
    boards: Vec<Board>,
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
        let news = match moment {
            Moment::Photograph => observer.look(picture, None),
            Moment::Frame(seconds) => observer.look(picture, Some(seconds)),
            Moment::LastFrame => observer.finish(),
        };
        let board = |seen: move_recorder::Seen| Board {
            number: self.after + seen.number,
            seconds: seen.time,
            evidence: seen.observation(&Adaptation::default()).evidence(),
            sighting: seen.sighting,
        };
        Ok(Seen {
            boards: news.into_iter().map(board).collect(),
            trouble: observer.trouble().map(|trouble| match trouble {
                Trouble::Lost => "lost",
                _ => "no-board",
            }),
            grid: observer.corners().map(|corners| Grid::new(&corners, picture.size())),
        })
    }
}

fn observer(outline: Option<[Place; 4]>, size: [u32; 2]) -> Result<Observer, InvalidCorners> {
    let Some(outline) = outline else { return Ok(Observer::new(None)) };
    let in_pixels = |[x, y]: Place| Point { x: x * size[0] as f32, y: y * size[1] as f32 };
    Ok(Observer::with_outline(Corners::new(outline.map(in_pixels))?))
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

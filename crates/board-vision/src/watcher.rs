//! Pictures in, evidence out.

use board_core::Placement;
use board_core::evidence::Evidence;

use crate::motion::Motion;
use crate::plane::PIXELS;
use crate::surface::Flat;
use crate::table::{self, Table};
use crate::{Corners, Picture, search};

/// How many frames of each second of a video a [`Watcher`] needs. More only take longer.
pub const FRAMES_PER_SECOND: u32 = 10;

/// A frame may be shrunk by a whole factor, to no less than this many pixels along its longer side.
pub const LEAST_FRAME_SIDE: u32 = 900;

/// A search of the whole picture is slow, so a video has one only after so many seconds.
const SEARCH_INTERVAL: f64 = 0.95;
/// So many of the boards in a picture are tried for the initial position.
const MOST_BOARDS: usize = 3;

/// Why a [`Watcher`] has no game in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Trouble {
    /// No picture has shown a board.
    #[error("no chess board was found")]
    NoBoard,
    /// There is a board, but no picture has shown the pieces at their start.
    #[error("a board was found, but never with the pieces in the initial position")]
    NoInitialPosition,
    /// The board was followed, but the latest picture does not show it.
    #[error("the board has gone out of view")]
    Lost,
}

/// What the caller knows of where the board is.
#[derive(Clone, Copy, Debug, Default)]
enum Sought {
    #[default]
    Anywhere,
    /// At these corners, though which is a1 is not known.
    Within(Corners),
    At(Corners),
}

/// Watches one board through the pictures of one camera.
#[derive(Debug, Default)]
pub struct Watcher {
    sought: Sought,
    /// The clearest board so far, until a table is open.
    candidate: Option<Corners>,
    table: Option<Table>,
    motion: Option<Motion>,
    is_lost: bool,
    searched_at: Option<f64>,
}

impl Watcher {
    /// A watcher that finds the board by itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// A watcher of the board that has these corners in the first picture.
    pub fn with_corners(corners: Corners) -> Self {
        Self { sought: Sought::At(corners), candidate: Some(corners), ..Self::default() }
    }

    /// The same for corners that may begin anywhere round the board. The pieces show which is a1.
    pub fn with_outline(outline: Corners) -> Self {
        Self { sought: Sought::Within(outline), candidate: Some(outline), ..Self::default() }
    }

    /// Where the board was last seen. Until the initial position has been, the corners may be misnamed.
    pub fn corners(&self) -> Option<Corners> {
        self.table.as_ref().map(|table| table.pose.corners).or(self.candidate)
    }

    /// What keeps it from following a game, if anything does.
    pub fn trouble(&self) -> Option<Trouble> {
        match (&self.table, self.candidate) {
            (Some(_), _) => self.is_lost.then_some(Trouble::Lost),
            (None, Some(_)) => Some(Trouble::NoInitialPosition),
            (None, None) => Some(Trouble::NoBoard),
        }
    }

    /// Takes a photograph, and returns what it shows unless that is nothing new.
    pub fn photograph(&mut self, picture: &Picture<'_>) -> Option<Evidence> {
        if self.table.is_none() {
            return self.open(picture);
        }
        let flat = self.flatten(picture, true)?;
        self.table.as_mut()?.read(flat, &vec![false; PIXELS], None)
    }

    /// Takes the frame of a video at so many seconds, and returns what has come to rest in it, if
    /// that is anything new.
    pub fn frame(&mut self, picture: &Picture<'_>, seconds: f64) -> Option<Evidence> {
        let may_search =
            self.searched_at.is_none_or(|then| (seconds - then).abs() > SEARCH_INTERVAL);
        let Some(table) = &mut self.table else {
            if !may_search {
                return None;
            }
            self.searched_at = Some(seconds);
            return self.open(picture);
        };
        if table.pose.size == picture.size() && !self.is_lost {
            let motion = self
                .motion
                .get_or_insert_with(|| Motion::new(&table.pose, picture, f64::NEG_INFINITY));
            motion.see(&mut table.pose, picture, seconds);
            if !motion.is_due(seconds) {
                return None;
            }
        }
        let was_lost = self.is_lost;
        let Some(flat) = self.flatten(picture, may_search) else {
            if may_search {
                self.searched_at = Some(seconds);
            }
            return None;
        };
        let motion = self.motion.as_mut()?;
        motion.realign(&self.table.as_ref()?.pose, picture);
        if was_lost {
            return None;
        }
        let elapsed = (seconds - motion.read_at).clamp(0.0, 1.0e3) as f32;
        let moving = motion.read(seconds);
        self.table.as_mut()?.read(flat, &moving, Some(elapsed))
    }

    /// Takes the last frame of a video again, since what has not come to rest by then never will.
    pub fn last_frame(&mut self, picture: &Picture<'_>) -> Option<Evidence> {
        let flat = self.flatten(picture, false)?;
        self.table.as_mut()?.read(flat, &vec![false; PIXELS], Some(0.0))
    }

    /// Tells it what stood on the board at its latest evidence, as far as the rules of the game can say.
    ///
    /// It does without, but from a low angle it then keeps its mistakes about what hides what.
    pub fn learn(&mut self, placement: &Placement) {
        if let Some(table) = &mut self.table {
            table.learn(placement);
        }
    }

    fn open(&mut self, picture: &Picture<'_>) -> Option<Evidence> {
        let boards = match self.sought {
            Sought::Anywhere => table::named(picture, &search::boards(picture)),
            Sought::Within(outline) => table::named(picture, &[search::near(picture, outline)]),
            Sought::At(corners) => vec![corners],
        };
        self.candidate = boards.first().copied().or(self.candidate);
        let (table, evidence) = boards
            .into_iter()
            .take(MOST_BOARDS)
            .find_map(|corners| table::open(picture, corners))?;
        self.table = Some(table);
        Some(evidence)
    }

    /// Follows the board into a picture, or else finds it again if it `may_search`.
    fn flatten(&mut self, picture: &Picture<'_>, may_search: bool) -> Option<Flat> {
        let table = self.table.as_mut()?;
        let mut flat = table.pose.follow(picture);
        // From a low angle the pieces may hide nearly every crossing.
        if flat.is_none() && picture.size() == table.pose.size {
            flat = Some(table.pose.flatten(picture)).filter(|flat| table.recognises(flat));
        }
        let pose = &mut table.pose;
        if flat.is_none() && may_search {
            let scale = picture.width as f32 / pose.size[0] as f32;
            let last = pose.corners.scaled(scale);
            let boards = search::boards(picture).into_iter();
            flat = boards.take(MOST_BOARDS).find_map(|board| {
                let mut moved = pose.clone();
                moved.put(search::named_like(board.corners, last).0, picture.size());
                let flat = moved.follow(picture)?;
                *pose = moved;
                Some(flat)
            });
        }
        self.is_lost = flat.is_none();
        flat
    }
}

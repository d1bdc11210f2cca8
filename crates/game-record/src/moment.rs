//! Where in some footage a move is.

use std::fmt;
use std::sync::Arc;

use crate::{Game, Gap, RecordedMove};

/// A photograph, or a moment of a video. It displays as `IMG_12.jpg` or `12:05 of game.mp4`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The name of the file.
    pub file: Arc<str>,
    /// The seconds into it, if it is a video.
    pub seconds: Option<f64>,
}

impl Moment {
    /// A moment, to the nearest millisecond.
    pub fn new(file: Arc<str>, seconds: Option<f64>) -> Self {
        Self { file, seconds: seconds.map(|seconds| (seconds * 1000.0).round() / 1000.0) }
    }

    /// Its time as a video player shows it: `12:05` or `1:02:09`.
    pub fn time(&self) -> Option<String> {
        let seconds = self.seconds? as u64;
        Some(match seconds / 3600 {
            0 => format!("{}:{:02}", seconds / 60, seconds % 60),
            hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        })
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = boardwalk_text::printable(name);
        match self.time() {
            Some(time) => write!(f, "{time} of {name}"),
            None => f.write_str(&name),
        }
    }
}

impl Game {
    /// Where in its footage a break is, by the moves round it: `between 0:39 and 1:16 of game.mp4`.
    pub fn whereabouts(&self, gap: &Gap) -> Option<String> {
        if !gap.is_break() {
            return None;
        }
        let (before, after) = self.moves.split_at_checked(gap.ply)?;
        let last = before.iter().rev().find_map(RecordedMove::at);
        let next = after.iter().find_map(RecordedMove::at);
        Some(match (last, next) {
            (Some(last), Some(next)) => match last.time() {
                Some(time) if last.file == next.file => format!("between {time} and {next}"),
                _ => format!("between {last} and {next}"),
            },
            (Some(last), None) => format!("after {last}"),
            (None, next) => format!("before {}", next?),
        })
    }
}

//! The recorder as the web page's worker calls it: a request in JSON and some bytes go in, and a reply
//! in JSON comes out. See the README for how the parts fit.

mod exports;
mod eye;
mod recording;
mod view;

use anyhow::Context;
use move_recorder::Decision;
use move_recorder::board_vision::{self, Picture};
use serde::Deserialize;
use serde_json::{Value, json};

use eye::{Board, Eye, Moment, Place};
use recording::Recording;
use view::Details;

/// What the worker can ask for.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Request {
    /// Forget everything.
    Begin,
    /// Get ready for pictures, whose boards will have numbers above `after`.
    Watch { outline: Option<[Place; 4]>, after: u64 },
    /// Say how frames of this size are to be spaced and shrunk.
    Plan { size: [u32; 2] },
    /// Look at the picture whose pixels are the bytes.
    Look { size: [u32; 2], moment: Moment },
    /// Record a board that a look has given, now or before a reload.
    Add { board: Box<Board>, photograph: String },
    /// Record the next bytes of a log. No bytes are its end.
    Read,
    /// End the games.
    Close,
    /// Say what decision a `--fix` comes to. It is not yet made.
    Consider { fix: String },
    /// Let these decisions stand, and no others.
    Decide { decisions: Vec<Decision> },
    /// Show a game, or else the latest.
    View { game: Option<u64>, details: Details },
}

/// One recording, and the eye that feeds it.
#[derive(Debug, Default)]
pub struct Worker {
    recording: Option<Recording>,
    eye: Eye,
}

impl Worker {
    /// Answers a request with `{"value": ...}`, or with `{"error": "..."}` in words for the player.
    pub fn answer(&mut self, request: &[u8], bytes: &[u8]) -> String {
        let reply = match self.handle(request, bytes) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        reply.to_string()
    }

    fn handle(&mut self, request: &[u8], bytes: &[u8]) -> anyhow::Result<Value> {
        match serde_json::from_slice(request)? {
            Request::Begin => self.recording = Some(Recording::new()?),
            Request::Watch { outline, after } => self.eye = Eye::new(outline, after),
            Request::Plan { size: [width, height] } => {
                Picture::check_size(width, height)?;
                let factor = (width.max(height) / board_vision::LEAST_FRAME_SIDE).max(1);
                let size = [width / factor, height / factor];
                return Ok(json!({ "size": size, "rate": board_vision::FRAMES_PER_SECOND }));
            }
            Request::Look { size: [width, height], moment } => {
                let picture = Picture::new(width, height, bytes)?;
                return Ok(json!(self.eye.look(&picture, moment)?));
            }
            Request::Add { board, photograph } => self.recording()?.add(*board, photograph),
            Request::Read => self.recording()?.read(bytes),
            Request::Close => self.recording()?.session.close(),
            Request::Consider { fix } => return Ok(json!(self.recording()?.consider(&fix)?)),
            Request::Decide { decisions } => self.recording()?.decide(decisions),
            Request::View { game, details } => {
                return Ok(json!(view::of(self.recording()?, game, &details)?));
            }
        }
        Ok(Value::Null)
    }

    fn recording(&mut self) -> anyhow::Result<&mut Recording> {
        self.recording.as_mut().context("no recording is open")
    }
}

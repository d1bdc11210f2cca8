//! A camera's pictures, with true times and across drops.

use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use super::Camera;
use crate::ffmpeg::{Frame, Frames, Thinning};
use crate::{FootageError, Shot};

/// No call waits for longer than this.
const TICK: Duration = Duration::from_millis(20);
/// The pause before a lost camera is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// A camera that sends nothing for so long has stalled. It gets longer for its first picture, and if it sends
/// its pictures in segments. ffmpeg's own timeouts differ by protocol and by version.
const PATIENCE: Duration = Duration::from_secs(6);
const LONG_PATIENCE: Duration = Duration::from_secs(20);
/// These formats hold no times, and ffmpeg takes them for 25 frames a second.
const TIMELESS: [&str; 5] = ["mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc"];

/// The pictures of a live camera. One that drops or stalls is connected again, for as long as it takes.
///
/// It yields `Ok(None)` when no picture has come for a moment, so that its caller can do other things. It yields
/// one error for each outage. Only a pipe ends.
#[derive(Debug)]
pub struct Stream {
    camera: Camera,
    is_pipe: bool,
    connection: Option<Connection>,
    /// When the last picture came, or a connection was last made or lost.
    stirred: Instant,
    /// The last picture's time in the stream, and when it came.
    latest: Option<(f64, Instant)>,
    is_lost: bool,
}

#[derive(Debug)]
struct Connection {
    frames: Frames,
    /// What is known once a frame has come: the format, and ffmpeg's time for the last frame.
    format: String,
    stamp: Option<f64>,
}

impl Connection {
    fn open(camera: &Camera) -> Result<Self, FootageError> {
        let frames = Frames::start(camera.input(), Thinning::Live)?;
        Ok(Self { frames, format: String::new(), stamp: None })
    }

    fn patience(&self) -> Duration {
        if self.stamp.is_none() || self.format == "hls" { LONG_PATIENCE } else { PATIENCE }
    }

    /// The seconds from its last frame to this one by the stream's own times, if it has any.
    fn step_to(&mut self, frame: &Frame) -> Option<f64> {
        let Some(last) = self.stamp.replace(frame.seconds) else {
            self.format = self.frames.log().format;
            return None;
        };
        let step = frame.seconds - last;
        (step > 0.0 && !TIMELESS.contains(&self.format.as_str())).then_some(step)
    }
}

impl Stream {
    /// Begins to connect. It fails only if ffmpeg cannot be run.
    pub fn open(camera: Camera) -> Result<Self, FootageError> {
        Ok(Self {
            connection: Some(Connection::open(&camera)?),
            is_pipe: camera.is_pipe(),
            camera,
            stirred: Instant::now(),
            latest: None,
            is_lost: false,
        })
    }

    /// Whether pictures are coming.
    pub fn is_connected(&self) -> bool {
        self.latest.is_some() && !self.is_lost
    }

    fn take(&mut self, mut frame: Frame, step: Option<f64>) -> Shot {
        frame.seconds = self.latest.map_or(0.0, |(seconds, arrived)| {
            seconds + step.unwrap_or_else(|| (frame.arrived - arrived).as_secs_f64())
        });
        self.latest = Some((frame.seconds, frame.arrived));
        self.stirred = Instant::now();
        self.is_lost = false;
        frame.shot()
    }

    fn lose(&mut self, reason: &str) -> Result<Option<Shot>, FootageError> {
        self.connection = None;
        self.stirred = Instant::now();
        let reason = self.camera.conceal(reason);
        match (std::mem::replace(&mut self.is_lost, true), self.latest) {
            (false, None) => Err(FootageError::NoVideo(reason)),
            (false, Some(_)) if !self.is_pipe => Err(FootageError::Outage(reason)),
            _ => Ok(None),
        }
    }
}

impl Iterator for Stream {
    type Item = Result<Option<Shot>, FootageError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(connection) = &mut self.connection else {
            if self.is_pipe {
                return None;
            }
            thread::sleep(TICK);
            if self.stirred.elapsed() >= RETRY {
                self.connection = Connection::open(&self.camera).ok();
                self.stirred = Instant::now();
            }
            return Some(Ok(None));
        };
        Some(match connection.frames.next_within(TICK) {
            Ok(frame) => {
                let step = connection.step_to(&frame);
                Ok(Some(self.take(frame, step)))
            }
            Err(RecvTimeoutError::Disconnected) => {
                let log = connection.frames.log();
                let reason = match connection.stamp {
                    None => log.complaint,
                    Some(_) if connection.frames.has_failed() => log.last_error,
                    Some(_) => None,
                };
                self.lose(reason.as_deref().unwrap_or("its stream has ended"))
            }
            Err(_) if !self.is_pipe && self.stirred.elapsed() > connection.patience() => {
                self.lose("it sends no pictures")
            }
            Err(_) => Ok(None),
        })
    }
}

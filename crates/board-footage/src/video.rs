//! A video, of which only those frames are decoded that are asked for.
//!
//! One run of ffmpeg gives the key frames, for about an eighth of the work of all frames. Another decodes
//! forward from wherever more is wanted. It is left waiting afterwards, in case more is soon wanted again.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;

use crate::ffmpeg::{self, Frame, Frames, Log, Thinning};
use crate::{FootageError, Shot};

/// Key frames that are more seconds apart than this are too few, and a frame is given for each second.
const LONGEST_STRIDE: f64 = 2.2;
/// Times that are closer than this are those of one frame.
const INSTANT: f64 = 0.002;
/// To start ffmpeg anew takes about as long as to decode so many seconds of 1080p, and more of a smaller video.
const START_SECONDS: f64 = 0.5;
const LONGEST_START: f64 = 3.0;
/// The frames of so many seconds are kept in case they are asked for again, up to so many bytes.
const HELD_SECONDS: f64 = 7.5;
const HELD_BYTES: usize = 100 << 20;
/// From so many frames a second on, enough are left without those that no other frame depends on.
const AMPLE_RATE: f64 = 23.0;
/// A video that ends so many seconds before it says it does has lost something.
const SHORTFALL: f64 = 2.0;

/// A video file. Its frames are asked for by their times, which may go back.
#[derive(Debug)]
pub struct Video {
    path: PathBuf,
    description: Log,
    keys: Frames,
    /// The first key frame that has not been passed, and the times of those that have.
    next_key: Option<Frame>,
    key_times: Vec<f64>,
    forward: Option<Forward>,
    thinning: Thinning,
    is_seekable: OnceCell<bool>,
    /// The time of the latest frame so far.
    reached: f64,
}

/// A run that decodes forward.
#[derive(Debug)]
struct Forward {
    frames: Frames,
    /// The time that its frames count from.
    origin: f64,
    /// Its latest frames, which are all that come after the time `since`.
    held: VecDeque<Frame>,
    since: f64,
}

impl Forward {
    fn position(&self) -> f64 {
        self.held.back().map_or(self.since, |frame| frame.seconds)
    }

    /// How many seconds it decodes in the time that another run takes to start.
    fn start_seconds(&self) -> f64 {
        let Some(shot) = self.held.back().map(Frame::shot) else { return START_SECONDS };
        let side = f64::from(shot.image.width().max(shot.image.height())) * f64::from(shot.shrunk);
        (START_SECONDS * (1920.0 / side).powi(2)).clamp(START_SECONDS, LONGEST_START)
    }

    fn advance(&mut self) -> Option<f64> {
        let mut frame = self.frames.next()?;
        frame.seconds += self.origin;
        let most = (HELD_BYTES / frame.shot().image.len().max(1)).max(1);
        let full = self.held.len().checked_sub(most).map(|index| self.held[index].seconds);
        self.forget_up_to(full.unwrap_or(f64::NEG_INFINITY).max(frame.seconds - HELD_SECONDS));
        self.held.push_back(frame);
        Some(self.position())
    }

    fn forget_up_to(&mut self, time: f64) {
        while let Some(oldest) = self.held.pop_front_if(|oldest| oldest.seconds <= time) {
            self.since = oldest.seconds;
        }
    }

    fn frame_after(&mut self, after: f64) -> Option<&Frame> {
        while self.held.is_empty() || self.position() <= after + INSTANT {
            self.advance()?;
        }
        self.held.iter().find(|frame| frame.seconds > after + INSTANT)
    }
}

impl Video {
    /// Opens whatever ffmpeg finds to be a video.
    pub fn open(path: &Path) -> Result<Self, FootageError> {
        path.metadata().map_err(FootageError::Open)?;
        // No frame is built on these, and they are shrunk, so they can do without smoothing.
        let mut input = ffmpeg::words(&["-skip_frame", "nokey", "-skip_loop_filter", "all"]);
        input.extend(ffmpeg::video_input(path));
        let mut keys = Frames::start(input, Thinning::Seconds)?;
        let next_key = keys.next();
        let mut video = Self {
            path: path.to_owned(),
            description: keys.log(),
            keys,
            next_key,
            key_times: Vec::new(),
            forward: None,
            thinning: Thinning::Tenths,
            is_seekable: OnceCell::new(),
            reached: 0.0,
        };
        if video.next_key.is_none() && video.frame_after(f64::NEG_INFINITY).is_none() {
            let Log { complaint, format, has_video, .. } = video.description;
            let is_sound = !format.is_empty() && !has_video;
            let words = if is_sound { Some("it has no pictures".to_owned()) } else { complaint };
            return Err(FootageError::NoVideo(words.unwrap_or_else(|| "no frame came".to_owned())));
        }
        Ok(video)
    }

    /// Its length in seconds, if it says.
    pub fn duration(&self) -> Option<f64> {
        self.description.duration
    }

    /// The local time at which it was recorded, if it says.
    pub fn recorded(&self) -> Option<DateTime> {
        self.description.recorded.filter(crate::files::is_from_a_set_clock)
    }

    /// The first key frame after a time. Where there is none for long, this is the frame a second later, and
    /// at the end it is the last frame.
    pub fn key_frame_after(&mut self, after: f64) -> Option<Shot> {
        while let Some(key) = self.next_key.take_if(|key| key.seconds <= after + INSTANT) {
            self.key_times.push(key.seconds);
            self.next_key = self.keys.next();
        }
        if let Some(key) = &self.next_key
            && key.seconds - self.key_before(after) <= LONGEST_STRIDE
        {
            self.reached = self.reached.max(key.seconds);
            return Some(key.shot());
        }
        self.decode_after(after)?;
        self.decode_after(after + 0.95).or_else(|| Some(self.forward.as_ref()?.held.back()?.shot()))
    }

    /// The first frame after a time, of about ten a second. To go back before that time will take a seek.
    pub fn frame_after(&mut self, after: f64) -> Option<Shot> {
        let shot = self.decode_after(after)?;
        self.forward.as_mut()?.forget_up_to(after);
        Some(shot)
    }

    fn decode_after(&mut self, after: f64) -> Option<Shot> {
        let can_go_on = self.forward.as_ref().is_some_and(|forward| {
            let is_near =
                self.key_before(after) <= forward.position().max(0.0) + forward.start_seconds();
            forward.since <= after + INSTANT && (is_near || !self.is_seekable())
        });
        if !can_go_on {
            self.forward = None;
            self.forward = self.seek(after);
        }
        let frame = self.forward.as_mut()?.frame_after(after)?;
        self.reached = self.reached.max(frame.seconds);
        Some(frame.shot())
    }

    /// Makes [`frame_after`](Self::frame_after) give every frame from now on, as a time-lapse needs.
    pub fn give_every_frame(&mut self) {
        let has_more = self.description.rate.is_none_or(|rate| rate > 10.5);
        if has_more && std::mem::replace(&mut self.thinning, Thinning::None) != Thinning::None {
            self.forward = None;
        }
    }

    /// What was wrong with it, if anything was, once it has given its last frame.
    pub fn damage(&self) -> Option<FootageError> {
        let last_run = self.forward.as_ref().map(|forward| &forward.frames);
        let ending = last_run.map(Frames::log).unwrap_or_default();
        let is_short = self.duration().is_some_and(|length| length - self.reached > SHORTFALL);
        let words = if ending.cut.is_some() {
            ending.cut
        } else if last_run.is_none_or(Frames::has_failed) {
            ending.last_error.or(Some("ffmpeg has stopped".to_owned()))
        } else if is_short {
            ending.complaint.or(self.keys.log().cut)
        } else {
            None
        };
        Some(FootageError::Damaged(self.reached as u64, words?))
    }

    /// The time of the last key frame that is known to be no later than another time.
    fn key_before(&self, time: f64) -> f64 {
        let passed = self.key_times.iter().rfind(|&&key| key <= time + INSTANT);
        passed.copied().unwrap_or(0.0)
    }

    /// A broadcast format's times may jump or start again, as in files that were joined. ffmpeg mends that
    /// as it reads on, but cannot seek by them.
    fn is_seekable(&self) -> bool {
        *self.is_seekable.get_or_init(|| {
            let Some(declared) = self.duration() else { return false };
            let is_steady = |length: f64| (length - declared).abs() < SHORTFALL;
            !matches!(self.description.format.as_str(), "mpegts" | "mpeg" | "ogg")
                || ffmpeg::measure(&self.path).is_some_and(is_steady)
        })
    }

    /// A run that has all the frames after a time. Where a format has no index, a seek may pass the key frame
    /// that is needed, and is then made again from further back.
    fn seek(&self, after: f64) -> Option<Forward> {
        let key = self.key_before(after);
        for lead in [0.0, 2.0, 30.0] {
            let origin = key - lead + INSTANT / 2.0;
            if origin <= START_SECONDS || !self.is_seekable() {
                break;
            }
            let mut forward = self.decode_from(Some(origin))?;
            if forward.advance().is_some_and(|first| first <= key + START_SECONDS) {
                return Some(forward);
            }
        }
        self.decode_from(None)
    }

    fn decode_from(&self, origin: Option<f64>) -> Option<Forward> {
        let mut input = Vec::new();
        if let Some(origin) = origin {
            input.extend(ffmpeg::words(&["-noaccurate_seek", "-ss", &format!("{origin:.3}")]));
        }
        let is_ample = self.description.rate.is_some_and(|rate| rate > AMPLE_RATE);
        if is_ample && self.thinning == Thinning::Tenths {
            input.extend(ffmpeg::words(&["-skip_frame", "noref"]));
        }
        input.extend(ffmpeg::video_input(&self.path));
        Some(Forward {
            frames: Frames::start(input, self.thinning).ok()?,
            origin: origin.unwrap_or(0.0),
            held: VecDeque::new(),
            since: origin.unwrap_or(f64::NEG_INFINITY),
        })
    }
}

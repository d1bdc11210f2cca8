//! One run of ffmpeg, which gives frames upright, small and with their times.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStderr, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use board_vision::{FRAMES_PER_SECOND, LEAST_FRAME_SIDE, MAX_PIXELS};
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, RgbImage};

use super::log::{Log, Stamp};
use crate::{FootageError, Shot};

/// A frame's stamp is written before the frame. If it is this late, it was garbled and will never come.
const LATEST_STAMP: Duration = Duration::from_secs(20);

/// Before 5.1, `-fps_mode` is called `-vsync`, which later versions refuse. A first run finds out.
static IS_OLD: AtomicBool = AtomicBool::new(false);

/// Which of the decoded frames are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thinning {
    None,
    /// As many as a watcher uses.
    Tenths,
    /// The same, by this computer's clock too, since a live stream's own times may be false.
    Live,
    /// About one a second.
    Seconds,
}

impl Thinning {
    /// The expression for the filter `select`.
    fn selection(self) -> String {
        let tenth = 0.95 / f64::from(FRAMES_PER_SECOND);
        let after = |step: f64| format!("not(lt(abs(t-prev_selected_t),{step}))");
        match self {
            Self::None => "1".to_owned(),
            Self::Tenths => after(tenth),
            Self::Live => {
                format!("if({}+gte(time(0)-ld(0),{tenth}),gt(st(0,time(0)),0))", after(tenth))
            }
            Self::Seconds => after(0.8),
        }
    }

    /// How many frames may wait. A camera cannot, but a file is often left before its next frame.
    fn queue(self) -> usize {
        match self {
            Self::Live => 32,
            Self::Seconds => 4,
            Self::None | Self::Tenths => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    image: Arc<RgbImage>,
    shrunk: f32,
    pub(crate) seconds: f64,
    pub(crate) arrived: Instant,
}

impl Frame {
    pub(crate) fn shot(&self) -> Shot {
        Shot { image: Arc::clone(&self.image), seconds: Some(self.seconds), shrunk: self.shrunk }
    }
}

#[derive(Debug)]
pub(crate) struct Frames {
    input: Vec<OsString>,
    thinning: Thinning,
    is_for_old: bool,
    child: Child,
    frames: Receiver<Frame>,
    log: Arc<Mutex<Log>>,
    listener: Option<JoinHandle<()>>,
    has_failed: bool,
}

impl Frames {
    pub(crate) fn start(input: Vec<OsString>, thinning: Thinning) -> Result<Self, FootageError> {
        let is_for_old = IS_OLD.load(Ordering::Relaxed);
        let factor = format!("max(1,trunc(max(iw,ih)/{LEAST_FRAME_SIDE}))");
        // Shrinking first, and then turning that into RGB, takes less than half the time of both at once.
        let filters = format!(
            "select='{}',settb=1/1000,showinfo=checksum=0,\
             scale=w='2*trunc(iw/{factor}/2)':h='2*trunc(ih/{factor}/2)':flags=area,\
             format=yuv420p|yuvj420p|rgb24,scale",
            thinning.selection()
        );
        let mut child = super::command()
            .args(["-max_pixels", &MAX_PIXELS.to_string(), "-filter_threads", "1"])
            .args(&input)
            .args(["-map", "0:V:0", "-vf", &filters, "-pix_fmt", "rgb24"])
            .args([if is_for_old { "-vsync" } else { "-fps_mode" }, "passthrough"])
            .args(["-enc_time_base", "1/1000", "-c:v", "ppm", "-threads", "1"])
            .args(["-f", "image2pipe", "-"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(FootageError::NoFfmpeg)?;
        let log = Arc::new(Mutex::new(Log::default()));
        let (stamper, stamps) = mpsc::channel();
        let (sender, frames) = mpsc::sync_channel(thinning.queue());
        let shared = Arc::clone(&log);
        let listener =
            child.stderr.take().map(|pipe| thread::spawn(move || listen(pipe, &stamper, &shared)));
        if let Some(pipe) = child.stdout.take() {
            thread::spawn(move || decode(pipe, &stamps, &sender));
        }
        Ok(Self { input, thinning, is_for_old, child, frames, log, listener, has_failed: false })
    }

    /// The next frame, if one comes in time.
    pub(crate) fn next_within(&mut self, wait: Duration) -> Result<Frame, RecvTimeoutError> {
        let frame = self.frames.recv_timeout(wait);
        if matches!(frame, Err(RecvTimeoutError::Disconnected))
            && let Some(listener) = self.listener.take()
        {
            self.has_failed = !self.child.wait().is_ok_and(|status| status.success());
            let _ = listener.join();
            let is_refused = self.log().complaint.is_some_and(|words| words.contains("fps_mode"));
            if is_refused && !self.is_for_old {
                IS_OLD.store(true, Ordering::Relaxed);
                if let Ok(again) = Self::start(self.input.clone(), self.thinning) {
                    *self = again;
                    return self.next_within(wait);
                }
            }
        }
        frame
    }

    pub(crate) fn next(&mut self) -> Option<Frame> {
        self.next_within(Duration::MAX).ok()
    }

    /// What it has said so far. That describes the input once a frame has come.
    pub(crate) fn log(&self) -> Log {
        self.log.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether it has ended, and not well.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        // It only fails if the program has ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn listen(pipe: ChildStderr, stamper: &Sender<Stamp>, log: &Mutex<Log>) {
    for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(stamp) = Stamp::of(&line) {
            log.count_frame();
            // Even if no more frames are wanted the pipe is read, or ffmpeg would wait.
            let _ = stamper.send(stamp);
        } else {
            log.take(line.trim_end());
        }
    }
}

/// Sends frames for as long as they come and are wanted.
fn decode(pipe: ChildStdout, stamps: &Receiver<Stamp>, sender: &SyncSender<Frame>) -> Option<()> {
    // Through a pipe of the usual size, a frame takes dozens of turns of each program. If this fails it is only slower.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&pipe, 1 << 20);
    let mut pipe = BufReader::new(pipe);
    let mut seconds = 0.0;
    loop {
        pipe.fill_buf().ok()?.first()?;
        let arrived = Instant::now();
        let image = DynamicImage::from_decoder(PnmDecoder::new(&mut pipe).ok()?).ok()?.into_rgb8();
        let Stamp { millis, width } = stamps.recv_timeout(LATEST_STAMP).ok()?;
        seconds = millis.map_or(seconds + 0.04, |millis| millis as f64 / 1000.0);
        let shrunk = width.map_or(1.0, |width| width as f32 / image.width() as f32);
        sender.send(Frame { image: Arc::new(image), shrunk, seconds, arrived }).ok()?;
    }
}

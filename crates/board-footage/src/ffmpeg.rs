//! The frames of a video, from the `ffmpeg` program. It turns them upright and spaces them evenly in time.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use board_vision::{FRAMES_PER_SECOND, LEAST_FRAME_SIDE, MAX_PIXELS};
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, RgbImage};

use crate::FootageError;

/// Other formats, such as playlists, could make ffmpeg open what the user did not name.
pub(crate) const FILE_FORMATS: &str = "mov,avi,matroska,mpegts";
pub(crate) const STREAM_FORMATS: &str = "mov,avi,matroska,mpegts,nut,flv,mjpeg,mpjpeg,yuv4mpegpipe";

/// So many frames wait while one is being read.
const QUEUE: usize = 4;
/// Of ffmpeg's complaints, so many bytes are kept.
const COMPLAINT_BYTES: u64 = 4096;

/// The options that open a file. Its name can be taken for no option and no protocol.
pub(crate) fn file_input(path: &Path, formats: &str) -> Vec<OsString> {
    let mut name = OsString::from("file:");
    name.push(path);
    let options = ["-protocol_whitelist", "file", "-format_whitelist", formats, "-i"];
    options.into_iter().map(Into::into).chain([name]).collect()
}

pub(crate) fn count_frames(path: &Path) -> Option<u64> {
    let output = Command::new("ffprobe")
        .args(["-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0"])
        .args(file_input(path, FILE_FORMATS))
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let seconds: f64 = String::from_utf8_lossy(&output.stdout).trim().parse().ok()?;
    Some((seconds * f64::from(FRAMES_PER_SECOND)) as u64)
}

#[derive(Debug)]
pub(crate) struct Ffmpeg {
    child: Child,
    frames: Receiver<RgbImage>,
    complaints: Option<JoinHandle<String>>,
}

/// How a run of ffmpeg ended.
pub(crate) struct Ending {
    pub(crate) has_failed: bool,
    /// The first thing that it complained of, if it did.
    pub(crate) complaint: Option<String>,
}

impl Ffmpeg {
    pub(crate) fn start(input: Vec<OsString>, may_shrink: bool) -> Result<Self, FootageError> {
        let mut filters = format!("fps={FRAMES_PER_SECOND}");
        if may_shrink {
            let factor = format!("max(1,trunc(max(iw,ih)/{LEAST_FRAME_SIDE}))");
            filters += &format!(",scale=w='iw/{factor}':h='ih/{factor}':flags=area");
        }
        let mut child = Command::new("ffmpeg")
            .args(["-nostdin", "-v", "error", "-max_pixels", &MAX_PIXELS.to_string()])
            .args(input)
            .args(["-map", "0:V:0", "-vf", &filters, "-pix_fmt", "rgb24"])
            .args(["-c:v", "ppm", "-threads", "1", "-f", "image2pipe", "-"])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(FootageError::NoFfmpeg)?;
        let (sender, frames) = mpsc::sync_channel(QUEUE);
        if let Some(pipe) = child.stdout.take() {
            thread::spawn(move || decode(pipe).try_for_each(|frame| sender.send(frame)));
        }
        let complaints = child.stderr.take().map(|pipe| thread::spawn(move || beginning(pipe)));
        Ok(Self { child, frames, complaints })
    }

    pub(crate) fn next_frame(&mut self) -> Option<RgbImage> {
        self.frames.recv().ok()
    }

    /// Waits for it, once it has no more frames.
    pub(crate) fn finish(&mut self) -> Ending {
        let has_failed = !self.child.wait().is_ok_and(|status| status.success());
        let text = self.complaints.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        // A line may begin with the name and the address of the part of ffmpeg that speaks.
        let words =
            |line: &str| line.rsplit_once("] ").map_or(line, |(_, words)| words).trim().to_owned();
        Ending { has_failed, complaint: text.lines().next().map(words) }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // It only fails if the program has ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn decode(pipe: ChildStdout) -> impl Iterator<Item = RgbImage> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        pipe.fill_buf().ok()?.first()?;
        Some(DynamicImage::from_decoder(PnmDecoder::new(&mut pipe).ok()?).ok()?.into_rgb8())
    })
}

/// The beginning of what comes through a pipe. The rest is read too, or its writer would wait.
fn beginning(mut pipe: impl Read) -> String {
    let mut bytes = Vec::new();
    let _ = pipe.by_ref().take(COMPLAINT_BYTES).read_to_end(&mut bytes);
    let _ = std::io::copy(&mut pipe, &mut std::io::sink());
    String::from_utf8_lossy(&bytes).into_owned()
}

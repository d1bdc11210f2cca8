//! The `ffmpeg` program, from version 4.4 on. Its pictures come on one pipe, and its words on another.

mod frames;
mod log;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

pub(crate) use frames::{Frame, Frames, Thinning};
pub(crate) use log::Log;

use crate::FootageError;

/// The formats that hold their own pictures. Others, such as playlists, could make ffmpeg open what the
/// user did not name.
const FORMATS: &str = "mov,avi,matroska,mpegts,mpeg,asf,flv,live_flv,ogg,nut,mxf,gxf,dv,rm,wtv,ivf,swf,\
    nsv,nuv,dhav,ifv,smjpeg,gif,apng,h263,h264,hevc,vvc,m4v,mpegvideo,vc1,av1,obu,dirac,dnxhd,mjpeg,mpjpeg,\
    jpeg_pipe,yuv4mpegpipe";

pub(crate) fn words(words: &[&str]) -> Vec<OsString> {
    words.iter().map(Into::into).collect()
}

/// The options that open a file of one of some formats. Its name can be taken for no option and no protocol.
pub(crate) fn input_among(formats: &str, path: &Path) -> Vec<OsString> {
    let mut name = OsString::from("file:");
    name.push(path);
    let mut options = words(&["-protocol_whitelist", "file", "-format_whitelist", formats, "-i"]);
    options.push(name);
    options
}

/// The options that open a video.
pub(crate) fn video_input(path: &Path) -> Vec<OsString> {
    input_among(FORMATS, path)
}

pub(crate) fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-nostdin", "-hide_banner", "-nostats", "-v", "repeat+level+info"]);
    command.env("AV_LOG_FORCE_NOCOLOR", "1").stdin(Stdio::null());
    command
}

/// Runs it to its end, and returns what it said.
pub(crate) fn say(options: &[OsString]) -> Result<String, FootageError> {
    let output = command().args(options).output().map_err(FootageError::NoFfmpeg)?;
    Ok(String::from_utf8_lossy(&output.stderr).into_owned())
}

/// What it says of a video, without decoding it.
pub(crate) fn describe(path: &Path) -> Result<Log, FootageError> {
    Ok(say(&video_input(path))?.lines().collect())
}

/// How many seconds a video has when it is read through, which takes no decoding either.
pub(crate) fn measure(path: &Path) -> Option<f64> {
    let mut options = video_input(path);
    options.extend(words(&["-map", "0:V:0", "-c", "copy", "-f", "null", "-"]));
    let text = say(&options).ok()?;
    log::seconds(text.rsplit_once(" time=")?.1.split(' ').next()?)
}

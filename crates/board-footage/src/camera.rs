//! The name of a live camera, and how ffmpeg is told of it.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::ffmpeg;

/// The protocols of network cameras. Files and ffmpeg's own pseudo-protocols are not among them.
const PROTOCOLS: &str = "http,https,tcp,tls,udp,rtp,rtsp,rtsps,rtmp,rtmps,srt,crypto";

/// A webcam, by its device, number or name; a URL; or a pipe that a video is written to.
///
/// It displays without a URL's password and query, which may hold a key.
#[derive(Clone, PartialEq, Eq)]
pub struct Camera(String);

impl FromStr for Camera {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl Camera {
    /// The options that open it, of which the last is its own.
    pub(crate) fn input(&self) -> Vec<OsString> {
        let name = self.0.as_str();
        let words = |options: &[&str], name: &str| {
            options.iter().chain(&["-i", name]).map(Into::into).collect()
        };
        if name.contains("://") {
            // A stream that stops without closing is given up after so many microseconds.
            words(&["-protocol_whitelist", PROTOCOLS, "-rw_timeout", "15000000"], name)
        } else if Path::new(name).exists() && !name.starts_with("/dev/v") {
            ffmpeg::file_input(Path::new(name), ffmpeg::STREAM_FORMATS)
        } else if cfg!(windows) {
            words(&["-f", "dshow"], &format!("video={name}"))
        } else if cfg!(target_os = "macos") {
            words(&["-f", "avfoundation", "-framerate", "30"], name)
        } else if name.parse::<u8>().is_ok() {
            words(&["-f", "v4l2"], &format!("/dev/video{name}"))
        } else {
            words(&["-f", "v4l2"], name)
        }
    }

    /// Some words of ffmpeg's, with its name as it is displayed.
    pub(crate) fn conceal(&self, words: &str) -> String {
        words.replace(&self.0, &self.to_string())
    }
}

impl fmt::Display for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((scheme, rest)) = self.0.split_once("://") else { return f.write_str(&self.0) };
        let rest = rest.rsplit_once('@').map_or(rest, |(_, rest)| rest);
        write!(f, "{scheme}://{}", rest.split_once('?').map_or(rest, |(place, _)| place))
    }
}

impl fmt::Debug for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_shown() {
        let Ok(camera) = "rtsp://anna:p@ss@cam.example/live?key=7".parse::<Camera>();
        assert_eq!(camera.to_string(), "rtsp://cam.example/live");
        assert_eq!(
            camera.conceal(&format!("{}: refused", camera.0)),
            "rtsp://cam.example/live: refused"
        );
    }
}

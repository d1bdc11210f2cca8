//! A live camera, and how ffmpeg is told of it.

mod address;
mod stream;
mod webcams;

use std::convert::Infallible;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use address::Address;
pub use stream::Stream;
pub use webcams::webcams;

use crate::ffmpeg::{self, words};

/// The protocols of network cameras. Files and ffmpeg's own pseudo-protocols are not among them.
const PROTOCOLS: &str = "http,https,tcp,tls,udp,rtp,rtsp,rtsps,rtmp,rtmps,srt,crypto";

/// A webcam, by its device, number or name; a URL; or a pipe that a video is written to.
///
/// It displays with what tells it from other cameras, and without what may be a password or a key.
#[derive(Clone, PartialEq, Eq)]
pub struct Camera(String);

impl FromStr for Camera {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl Camera {
    /// What messages call it. Of a URL that is the host alone, since any other part may be a password.
    pub fn place(&self) -> String {
        Address::parse(&self.0).map_or_else(|| self.0.clone(), |address| address.place())
    }

    /// Whether it is a pipe or a file. What was written to one cannot be asked for again.
    pub fn is_pipe(&self) -> bool {
        Path::new(&self.0).exists() && !self.0.starts_with("/dev/v")
    }

    /// The options that open it.
    fn input(&self) -> Vec<OsString> {
        let name = self.0.as_str();
        // Frames that ffmpeg holds back to work out their rate would come late, and all at once.
        let mut options = words(&["-fpsprobesize", "0"]);
        options.extend(if name.starts_with("rtsp") && name.contains("://") {
            // Over UDP, a lost packet smears the picture.
            words(&["-protocol_whitelist", PROTOCOLS, "-rtsp_flags", "prefer_tcp", "-i", name])
        } else if name.contains("://") {
            words(&["-protocol_whitelist", PROTOCOLS, "-i", name])
        } else if self.is_pipe() {
            ffmpeg::video_input(Path::new(name))
        } else {
            webcams::input(name)
        });
        options
    }

    /// Some words of ffmpeg's, less any that quote its URL or a part of it.
    fn conceal(&self, words: &str) -> String {
        let Some(address) = Address::parse(&self.0) else { return words.to_owned() };
        let words = words.replace(&format!("{}: ", self.0), "").replace(&self.0, &address.place());
        let is_safe = |word: &&str| !word.contains("://") && !address.is_quoted_in(word);
        words.split(' ').filter(is_safe).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Address::parse(&self.0) {
            Some(address) => address.fmt(f),
            None => f.write_str(&self.0),
        }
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
    fn a_name_tells_cameras_apart_and_holds_no_password() {
        for (url, name) in [
            ("rtsp://anna:p@ss@cam.example/live?key=7", "rtsp://cam.example/live"),
            ("rtsp://anna:a/b?c@cam.example:554/live", "rtsp://cam.example:554/live"),
            (
                "rtsp://cam.example/cam?channel=2&subtype=0",
                "rtsp://cam.example/cam?channel=2&subtype=0",
            ),
            ("http://cam.example/v?u=anna&p=1234&src=table4", "http://cam.example/v?src=table4"),
            ("http://cam.example/v?pwd=me@home&chn=3", "http://cam.example/v?chn=3"),
            (
                "rtsp://cam.example/user=anna_password=se_cret_channel=1_stream=0.sdp",
                "rtsp://cam.example/user=*_password=*_channel=1_stream=0.sdp",
            ),
            (
                "rtsp://cam.example/user=anna&pwd=1&channel=2",
                "rtsp://cam.example/user=*&pwd=*&channel=2",
            ),
            ("rtsps://cam.example/Zx81kQp0Lm42vB7n", "rtsps://cam.example/*"),
            ("rtsp://cam.example/h264Preview_01_main", "rtsp://cam.example/h264Preview_01_main"),
            ("/dev/video0", "/dev/video0"),
        ] {
            assert_eq!(Camera(url.to_owned()).to_string(), name);
        }
    }

    #[test]
    fn a_message_quotes_no_part_of_a_url() {
        let camera = Camera("rtsp://anna:secret@cam.example/open sesame/live".to_owned());
        assert_eq!(camera.place(), "rtsp://cam.example");
        assert_eq!(camera.conceal(&format!("{}: refused", camera.0)), "refused");
        assert_eq!(camera.conceal("no 'rtsp://cam.example/x' or /open sesame/live"), "no or");
    }
}

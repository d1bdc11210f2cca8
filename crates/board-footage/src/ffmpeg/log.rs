//! What ffmpeg says while it works.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

/// It says one of these when a file stops in the middle of a frame.
const SIGNS_OF_A_CUT: [&str; 3] = ["partial file", "ended prematurely", "Packet corrupt"];

/// It reads ahead of what it shows by fewer frames than this. If more follow such a sign, that was a seam or a
/// flaw within the file, and not its end.
const READ_AHEAD: u32 = 36;

/// What ffmpeg has said of its input so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    /// The name of the format, such as `mpegts`.
    pub(crate) format: String,
    pub(crate) has_video: bool,
    /// The length in seconds and the frames a second that the input declares.
    pub(crate) duration: Option<f64>,
    pub(crate) rate: Option<f64>,
    /// The local time of the recording.
    pub(crate) recorded: Option<DateTime>,
    /// The first thing that it complained of. Many complaints are harmless.
    pub(crate) complaint: Option<String>,
    /// The last error, which mostly is what stopped it.
    pub(crate) last_error: Option<String>,
    /// The words that showed one of its latest frames to be cut short.
    pub(crate) cut: Option<String>,
    frames_since_cut: u32,
    is_past_input: bool,
}

/// What the filter `showinfo` says of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp {
    pub(super) millis: Option<i64>,
    pub(super) width: Option<u32>,
}

/// The first word after some others.
fn word_after<'a>(line: &'a str, lead: &str) -> Option<&'a str> {
    line.split_once(lead)?.1.split([' ', ',']).find(|word| !word.is_empty())
}

/// The seconds in `01:02:03.45`.
pub(super) fn seconds(clock: &str) -> Option<f64> {
    clock.split(':').try_fold(0.0, |sum, field| Some(60.0 * sum + field.parse::<f64>().ok()?))
}

impl Stamp {
    pub(super) fn of(line: &str) -> Option<Self> {
        let millis = word_after(line.split_once(" pts_time:")?.0, " pts:")?.parse().ok();
        let width = word_after(line, " s:").and_then(|size| size.split('x').next()?.parse().ok());
        Some(Self { millis, width })
    }
}

impl Log {
    pub(super) fn count_frame(&mut self) {
        self.frames_since_cut = self.frames_since_cut.saturating_add(1);
        if self.frames_since_cut > READ_AHEAD {
            self.cut = None;
        }
    }

    pub(super) fn take(&mut self, line: &str) {
        let words = || line.rsplit_once("] ").map_or(line, |(_, words)| words).trim().to_owned();
        if SIGNS_OF_A_CUT.iter().any(|sign| line.contains(sign)) {
            self.cut = Some(words());
            self.frames_since_cut = 0;
        }
        if line.contains("[error] ") || line.contains("[fatal] ") {
            self.complaint.get_or_insert_with(words);
            self.last_error = Some(words());
        } else if let Some(text) = line.strip_prefix("[info] ") {
            self.is_past_input |=
                text.starts_with("Stream mapping") || text.starts_with("Output #");
            if !self.is_past_input {
                self.take_description(text.trim());
            }
        }
    }

    fn take_description(&mut self, text: &str) {
        let (key, value) = text.split_once(':').unwrap_or_default();
        let value = value.trim();
        let is_video = text.starts_with("Stream #")
            && text.contains(": Video: ")
            && !text.contains("(attached pic)");
        match key.trim() {
            "Duration" => self.duration = word_after(text, "Duration:").and_then(seconds),
            // An iPhone also keeps the time that its own clock showed.
            "com.apple.quicktime.creationdate" => {
                self.recorded = value.parse().ok().or(self.recorded);
            }
            "creation_time" => self.recorded = self.recorded.or_else(|| local_time(value)),
            _ if text.starts_with("Input #") => {
                word_after(text, ", ").unwrap_or_default().clone_into(&mut self.format);
            }
            _ if is_video && !self.has_video => {
                self.has_video = true;
                let rate = text.split(", ").find_map(|field| field.strip_suffix(" fps"));
                self.rate = rate.and_then(|rate| rate.parse().ok());
            }
            _ => {}
        }
    }
}

/// A time in UTC as this computer's clock would have shown it. One with no zone is local already.
fn local_time(text: &str) -> Option<DateTime> {
    match text.parse::<Timestamp>() {
        Ok(moment) => Some(moment.to_zoned_datetime(TimeZone::system()).datetime()),
        Err(_) => text.parse().ok(),
    }
}

impl<'a> FromIterator<&'a str> for Log {
    fn from_iter<T: IntoIterator<Item = &'a str>>(lines: T) -> Self {
        let mut log = Self::default();
        lines.into_iter().for_each(|line| log.take(line));
        log
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_iphone_s_video_is_dated_by_its_own_clock() {
        let text = "\
[info] Input #0, mov,mp4,m4a,3gp,3g2,mj2, from 'file:IMG_1.MOV':
[info]     creation_time   : 2026-03-15T02:30:00.000000Z
[info]     com.apple.quicktime.creationdate: 2026-03-14T19:30:00-0700
[info]   Duration: 01:02:03.50, start: 0.000000, bitrate: 14280 kb/s
[info]   Stream #0:0[0x1](und): Video: hevc (Main), yuv420p(tv), 1920x1080, 29.98 fps, 30 tbr
[info]       creation_time   : 2026-03-15T02:30:00.000000Z";
        let log: Log = text.lines().collect();
        assert_eq!(
            (log.format.as_str(), log.duration, log.rate),
            ("mov", Some(3723.5), Some(29.98))
        );
        assert_eq!(log.recorded, Some(jiff::civil::datetime(2026, 3, 14, 19, 30, 0, 0)));
    }

    #[test]
    fn a_flaw_that_many_frames_follow_is_no_cut() {
        let mut log = Log::default();
        log.take("[mpegts @ 0x55] [warning] Packet corrupt (stream = 0, dts = 1467000).");
        (0..3).for_each(|_| log.count_frame());
        assert!(log.cut.is_some());
        (0..100).for_each(|_| log.count_frame());
        assert_eq!(log.cut, None);
    }

    #[test]
    fn a_frame_has_its_time_and_width() {
        let line = "[Parsed_showinfo_2 @ 0x55] [info] n:  12 pts:  12012 pts_time:12.012 sar:1/1 s:1920x1080 i:P";
        assert_eq!(Stamp::of(line), Some(Stamp { millis: Some(12012), width: Some(1920) }));
        assert_eq!(Stamp::of("[Parsed_showinfo_2 @ 0x55] [info] color_range:tv"), None);
    }
}

//! Whether a file is a video, a photograph or neither.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use image::ImageFormat;

use crate::ffmpeg;

/// A file with one of these endings is meant as footage, even if it turns out to be missing or damaged.
const VIDEO_ENDINGS: [&str; 8] = ["mp4", "m4v", "mov", "avi", "mkv", "webm", "mts", "m2ts"];
const PHOTOGRAPH_ENDINGS: [&str; 7] = ["jpg", "jpeg", "png", "heic", "heif", "webp", "jxl"];
/// What cameras and albums keep beside footage: edits, thumbnails, small copies and raw data.
const COMPANION_ENDINGS: [&str; 12] =
    ["aae", "xmp", "thm", "lrv", "lrf", "dng", "cr2", "cr3", "nef", "arw", "orf", "rw2"];
const COMPANION_NAMES: [&str; 2] = ["Thumbs.db", "desktop.ini"];
/// The brands of an MP4 box that holds a still picture.
const STILL_BRANDS: [&[u8]; 4] = [b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif"];

/// The kinds of file that hold footage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One picture.
    Photograph,
    /// Many.
    Video,
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether a file is of a kind that cameras and albums leave beside footage, and that is never read.
pub fn is_companion(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    has_ending(path, &COMPANION_ENDINGS)
        || COMPANION_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The first bytes of a file. A pipe has none, since they would be lost.
fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut head));
    }
    head
}

/// Whether some bytes are no text, not even in UTF-16.
fn is_binary(head: &[u8]) -> bool {
    let is_wide = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    (!is_wide && head.iter().any(|&byte| byte < b'\t')) || head.starts_with(b"YUV4MPEG2")
}

impl Kind {
    /// What a file is meant as, by its ending.
    pub fn by_name(path: &Path) -> Option<Self> {
        if has_ending(path, &VIDEO_ENDINGS) {
            return Some(Self::Video);
        }
        has_ending(path, &PHOTOGRAPH_ENDINGS).then_some(Self::Photograph)
    }

    /// What a file is. If neither its name nor its first bytes tell, and it is no text, ffmpeg is asked.
    pub fn of(path: &Path) -> Option<Self> {
        use ImageFormat::{Bmp, Jpeg, Png, Tiff, WebP};
        if let Some(kind) = Self::by_name(path) {
            return Some(kind);
        }
        let head = head(path);
        if !is_binary(&head) {
            return None;
        }
        let is_motion_jpeg = has_ending(path, &["mjpeg", "mjpg"]);
        let is_still = matches!(image::guess_format(&head), Ok(Jpeg | Png | WebP | Tiff | Bmp))
            || head.get(4..12).is_some_and(|brand| STILL_BRANDS.contains(&brand));
        if is_still && !is_motion_jpeg {
            return Some(Self::Photograph);
        }
        ffmpeg::describe(path).is_ok_and(|log| log.has_video).then_some(Self::Video)
    }
}

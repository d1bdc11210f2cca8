//! Simulated footage: the sample video in other forms, and photographs.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, RgbImage};

use super::{skip, testdata};
use crate::film::{self, Film, Studio};

/// Whether ffmpeg is installed. In CI it must be.
pub fn has_ffmpeg() -> bool {
    let is_there = Command::new("ffmpeg").arg("-version").output().is_ok();
    if !is_there {
        skip("there is no ffmpeg on PATH");
    }
    is_there
}

/// Runs ffmpeg on the sample video in a folder.
pub fn convert(folder: &Path, before: &str, after: &str) {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder).args(["-v", "error"]).args(before.split_whitespace());
    ffmpeg.arg("-i").arg(testdata("game.mp4")).args(after.split_whitespace());
    assert!(ffmpeg.status().unwrap().success());
}

/// A photograph of the start and one after each move.
pub fn photographs(moves: &str) -> Vec<RgbImage> {
    let mut film = Film::new(Studio::new([640, 360], 70.0, 7));
    let mut pictures = vec![film.photograph()];
    for mv in film::moves(moves).unwrap() {
        film.play(mv);
        pictures.push(film.photograph());
    }
    pictures.into_iter().map(|pixels| RgbImage::from_raw(640, 360, pixels).unwrap()).collect()
}

/// Saves those under some names. If they are timed, their EXIF says that they were taken a minute apart on
/// 14 March 2026.
pub fn save_jpegs(folder: &Path, moves: &str, names: &[&str], is_timed: bool) -> Vec<PathBuf> {
    /// A TIFF header with a pointer to EXIF, in which one entry has the 20 bytes that follow as DateTimeOriginal.
    const HEAD: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x87\x69\0\x04\0\0\0\x01\0\0\0\x1a\0\0\0\0\
        \0\x01\x90\x03\0\x02\0\0\0\x14\0\0\0\x2c\0\0\0\0";
    let paths: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
    for (minute, (path, picture)) in paths.iter().zip(photographs(moves)).enumerate() {
        let mut encoder = JpegEncoder::new(File::create(path).unwrap());
        if is_timed {
            let time = format!("2026:03:14 19:{minute:02}:00\0");
            encoder.set_exif_metadata([HEAD, time.as_bytes()].concat()).unwrap();
        }
        encoder.encode_image(&picture).unwrap();
    }
    paths
}

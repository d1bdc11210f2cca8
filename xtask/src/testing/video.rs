//! Simulated footage: the sample video in other forms, and photographs.

use std::path::Path;
use std::process::Command;

use image::RgbImage;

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

//! Simulated videos, as files. The crate `studio` draws them.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use board_core::{Move, Position};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
pub use studio::{Film, RATE, Studio};

/// The game of `testdata/game.mp4`: Légal's mate.
pub const SAMPLE_GAME: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";

/// A player thinks for up to so many frames.
const LONGEST_THOUGHT: u32 = 15;

/// Films a whole game into a video file, through ffmpeg.
pub fn save(film: &mut Film, moves: &[Move], path: &Path) -> anyhow::Result<()> {
    let [width, height] = film.studio.camera.size;
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24"])
        .args(["-s", &format!("{width}x{height}"), "-r", &RATE.to_string(), "-i", "-"])
        .args(["-pix_fmt", "yuv420p", "-crf", "27", "-movflags", "+faststart"])
        .arg(std::path::absolute(path)?)
        .stdin(Stdio::piped())
        .spawn()
        .context("cannot run ffmpeg")?;
    let mut pipe = ffmpeg.stdin.take().context("no pipe")?;
    // A write only fails once ffmpeg has, which its status tells.
    film.shoot(moves, LONGEST_THOUGHT, &mut |frame| drop(pipe.write_all(&frame)));
    drop(pipe);
    ensure!(ffmpeg.wait()?.success(), "ffmpeg failed");
    Ok(())
}

/// A picture as a phone or a network camera would send it.
pub fn jpeg(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(picture);
    encoded.map_or_else(|_| Vec::new(), |()| bytes)
}

/// The moves of a game in SAN.
pub fn moves(sans: &str) -> anyhow::Result<Vec<Move>> {
    let mut position: Position = Position::initial();
    let mut moves = Vec::new();
    for san in sans.split_whitespace() {
        let mv = position.parse_move(san).with_context(|| format!("at {san}"))?;
        position.play_unchecked(mv);
        moves.push(mv);
    }
    Ok(moves)
}

//! Pictures for people: the board cut out for the review page, and the grid as it was found.

use std::io::Cursor;

use board_vision::Corners;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage, imageops};

use crate::Shot;

const LONGEST_SIDE: u32 = 560;
const QUALITY: u8 = 70;
const GRID: Rgb<u8> = Rgb([255, 0, 200]);

/// The board and a little around it, as a small JPEG.
pub fn cut_out(picture: &RgbImage, corners: &Corners) -> Option<Vec<u8>> {
    let [x, y, width, height] = corners.surroundings(picture.dimensions().into());
    let part = imageops::crop_imm(picture, x, y, width, height).to_image();
    let longest = part.width().max(part.height()).max(LONGEST_SIDE);
    let [width, height] = [part.width(), part.height()].map(|side| side * LONGEST_SIDE / longest);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode_image(&imageops::thumbnail(&part, width, height))
        .ok()?;
    Some(jpeg)
}

/// A whole picture as PNG at the size that it was taken in, with a board's grid over it.
pub fn with_grid(shot: &Shot, corners: Option<Corners>) -> Option<Vec<u8>> {
    let sides: [u32; 2] = shot.image.dimensions().into();
    let [width, height] = sides.map(|side| (side as f32 * shot.shrunk).round() as u32);
    let mut picture = imageops::resize(&*shot.image, width, height, imageops::Nearest);
    let corners = corners.map(|corners| corners.scaled(shot.shrunk));
    let longest = picture.width().max(picture.height());
    let thickness = 2 + longest / 800;
    let dot = RgbImage::from_pixel(thickness, thickness, GRID);
    for [from, to] in corners.iter().flat_map(Corners::grid) {
        for step in 0..=longest {
            let place = from + (to - from) * (step as f32 / longest as f32);
            imageops::replace(&mut picture, &dot, place.x as i64, place.y as i64);
        }
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

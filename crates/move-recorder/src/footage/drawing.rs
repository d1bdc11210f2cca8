//! Pictures for people: the board cut out for the review page, and the grid as it was found.

use std::io::Cursor;

use board_vision::Corners;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage, imageops};

/// A cut-out has this share of the board's size around it, for the pieces that lean out.
const SURROUND: f32 = 0.15;
const LONGEST_SIDE: u32 = 560;
const QUALITY: u8 = 70;
const GRID: Rgb<u8> = Rgb([255, 0, 200]);

/// The board and a little around it, as a small JPEG.
pub(super) fn cut_out(picture: &RgbImage, corners: &Corners) -> Option<Vec<u8>> {
    let xs = corners.points().map(|corner| corner.x);
    let ys = corners.points().map(|corner| corner.y);
    let span = |values: [f32; 4]| {
        [f32::min, f32::max].map(|pick| values.into_iter().fold(values[0], pick))
    };
    let [[left, right], [top, bottom]] = [span(xs), span(ys)];
    let surround = SURROUND * (right - left).max(bottom - top);
    let [x, y] = [left, top].map(|least| (least - surround) as u32);
    let [width, height] = [(right, x), (bottom, y)]
        .map(|(most, first)| ((most + surround) as u32).saturating_sub(first));
    let part = imageops::crop_imm(picture, x, y, width, height).to_image();
    let longest = part.width().max(part.height()).max(LONGEST_SIDE);
    let [width, height] = [part.width(), part.height()].map(|side| side * LONGEST_SIDE / longest);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode_image(&imageops::thumbnail(&part, width, height))
        .ok()?;
    Some(jpeg)
}

/// A whole picture as PNG, with a board's grid over it.
pub(super) fn with_grid(mut picture: RgbImage, corners: Option<Corners>) -> Option<Vec<u8>> {
    let longest = picture.width().max(picture.height());
    let thickness = 2 + longest / 800;
    for (corners, line) in
        corners.iter().flat_map(|corners| (0..=8_u8).map(move |line| (corners, f32::from(line))))
    {
        for step in 0..=longest / 2 {
            let along = 16.0 * step as f32 / longest as f32;
            for place in [corners.locate(line, along), corners.locate(along, line)] {
                let dot = RgbImage::from_pixel(thickness, thickness, GRID);
                imageops::replace(&mut picture, &dot, place.x as i64, place.y as i64);
            }
        }
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

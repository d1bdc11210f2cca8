//! The pixels that a caller lends.

use glam::Vec2;

use crate::Point;

/// The most pixels in a picture.
pub const MAX_PIXELS: u64 = 64_000_000;

/// Bytes that are no picture, or one that is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPicture {
    /// It has more than [`MAX_PIXELS`].
    #[error("it has {0} by {1} pixels, and the limit is {limit} million", limit = MAX_PIXELS / 1_000_000)]
    TooLarge(u32, u32),
    /// The number of bytes does not fit the size.
    #[error("{2} bytes are not {0} by {1} pixels of RGB or RGBA")]
    Length(u32, u32, usize),
}

/// A photograph or a frame of a video, the right way up.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    channels: usize,
    bytes: &'a [u8],
}

impl<'a> Picture<'a> {
    /// Takes the rows from the top, with three bytes a pixel for RGB or four for RGBA.
    pub fn new(width: u32, height: u32, bytes: &'a [u8]) -> Result<Self, InvalidPicture> {
        Self::check_size(width, height)?;
        let pixels = width as usize * height as usize;
        match [3, 4].into_iter().find(|channels| pixels > 0 && channels * pixels == bytes.len()) {
            Some(channels) => {
                Ok(Self { width: width as usize, height: height as usize, channels, bytes })
            }
            None => Err(InvalidPicture::Length(width, height, bytes.len())),
        }
    }

    /// Refuses a picture that is too large, so that it need not be decoded first.
    pub fn check_size(width: u32, height: u32) -> Result<(), InvalidPicture> {
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(InvalidPicture::TooLarge(width, height));
        }
        Ok(())
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    /// The red, green and blue of the pixel with this index, counting row by row.
    #[inline]
    pub fn pixel(&self, index: usize) -> [u8; 3] {
        let bytes = &self.bytes[index * self.channels..][..3];
        [bytes[0], bytes[1], bytes[2]]
    }

    /// The pixel that holds a place, unless that is outside.
    #[inline]
    pub(crate) fn at(&self, Point { x, y }: Point) -> Option<[u8; 3]> {
        let is_inside = x >= 0.0 && y >= 0.0 && x < self.width as f32 && y < self.height as f32;
        is_inside.then(|| self.pixel(y as u32 as usize * self.width + x as u32 as usize))
    }

    /// A blend of the four pixels round a place.
    #[inline]
    pub(crate) fn blend(&self, place: Vec2) -> Option<[u8; 3]> {
        // In 256ths of a pixel, from the middle of the first.
        let [x, y] = [place.x, place.y].map(|along| (256.0 * along - 128.0) as i32);
        let [column, row] = [x, y].map(|along| (along >> 8) as usize);
        if column >= self.width - 1 || row >= self.height - 1 {
            return self.at(Point { x: place.x, y: place.y });
        }
        let first = row * self.width + column;
        let [right, down] = [x, y].map(|along| (along & 255) as u64);
        let along =
            |first: usize| self.lanes(first) * (256 - right) + self.lanes(first + 1) * right;
        let [upper, lower] = [along(first), along(first + self.width)].map(|sum| sum >> 8 & BYTES);
        Some(bytes((upper * (256 - down) + lower * down) >> 8))
    }

    /// The mean of the pixels at up to 16 offsets from a place.
    #[inline]
    pub(crate) fn mean(&self, place: Vec2, offsets: &[Vec2]) -> Option<[u8; 3]> {
        self.at(Point { x: place.x, y: place.y })?;
        let tap = |&offset: &Vec2| {
            let Vec2 { x, y } = place + offset;
            let row = ((y as i32).max(0) as usize).min(self.height - 1);
            self.lanes(row * self.width + ((x as i32).max(0) as usize).min(self.width - 1))
        };
        let sum: u64 = offsets.iter().map(tap).sum();
        Some(bytes((sum * (256 / offsets.len() as u64)) >> 8))
    }

    /// A pixel with each channel in 16 bits of its own, so that all are summed and scaled at once.
    #[inline]
    fn lanes(&self, index: usize) -> u64 {
        let [red, green, blue] = self.pixel(index).map(u64::from);
        red | green << 16 | blue << 32
    }
}

/// The lower byte of each of three lanes.
const BYTES: u64 = 0xFF_00FF_00FF;

#[inline]
fn bytes(lanes: u64) -> [u8; 3] {
    [0, 16, 32].map(|shift| (lanes >> shift) as u8)
}

//! The pixels that a caller lends.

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
}

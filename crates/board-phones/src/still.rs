//! A picture as a phone sends it.

use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader, Limits, RgbImage};

/// The most bytes in a still. The page's have about a tenth of that.
pub const LARGEST_STILL: usize = 1 << 20;
/// The most pixels along a side of one.
pub const LONGEST_SIDE: u32 = 2048;

/// The pixels of a JPEG. One that is too large is refused by its header.
pub(crate) fn decode(jpeg: &[u8]) -> Result<RgbImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg);
    reader.limits(limits);
    Ok(reader.decode()?.into_rgb8())
}

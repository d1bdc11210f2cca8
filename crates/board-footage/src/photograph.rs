//! A photograph in a file.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;
use std::sync::Arc;

use board_vision::MAX_PIXELS;
use exif::{In, Tag, Value};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage, imageops};
use jiff::civil::DateTime;

use crate::{FootageError, Shot, ffmpeg};

/// The largest photographs that phones take have 200 million pixels.
const MOST_PIXELS: u64 = 210_000_000;
/// One that is too large to read as it is becomes about this long.
const SHRUNK_SIDE: u32 = 3000;

/// What ffmpeg calls HEIC and AVIF, WebP, BMP, TIFF and JPEG XL.
const OTHER_FORMATS: &str = "mov,webp_pipe,bmp_pipe,tiff_pipe,jpegxl_pipe";

/// Reads a photograph, and turns it as its EXIF says. Any but JPEG and PNG is decoded by ffmpeg.
pub fn read(path: &Path) -> Result<Shot, FootageError> {
    let image = decode(path);
    let image =
        image.map_err(|error| FootageError::Photograph(path.to_owned(), error.to_string()))?;
    let (width, height) = image.dimensions();
    if u64::from(width) * u64::from(height) <= MAX_PIXELS {
        return Ok(Shot { image: Arc::new(image), seconds: None, shrunk: 1.0 });
    }
    let factor = width.max(height) / SHRUNK_SIDE;
    let small = imageops::thumbnail(&image, width.div_ceil(factor), height.div_ceil(factor));
    Ok(Shot { image: Arc::new(small), seconds: None, shrunk: factor as f32 })
}

fn decode(path: &Path) -> Result<RgbImage, Box<dyn Error>> {
    let mut reader = ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return convert(path);
    }
    reader.no_limits();
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let limit = MOST_PIXELS / 1_000_000;
        return Err(
            format!("it has {width} by {height} pixels, and the limit is {limit} million").into()
        );
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

fn convert(path: &Path) -> Result<RgbImage, Box<dyn Error>> {
    const WAY_OUT: &str = "export it as JPEG; for HEIC, you can install ffmpeg 9 or later instead";
    let output = ffmpeg::command()
        .args(["-max_pixels", &MOST_PIXELS.to_string()])
        .args(ffmpeg::input_among(OTHER_FORMATS, path))
        .args(["-frames:v", "1", "-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe", "-"])
        .output()
        .map_err(|_| "it is no JPEG or PNG; export it as one, or install ffmpeg")?;
    let image = image::load_from_memory(&output.stdout)
        .map_err(|_| format!("it is no picture that this ffmpeg reads; {WAY_OUT}"))?;
    // A phone's HEIC is a grid of tiles. Some versions know that, and still give just one of them.
    let log = String::from_utf8_lossy(&output.stderr);
    if log.contains("Tile Grid") && !log.contains("xstack") {
        return Err(format!("this ffmpeg gives only a part of it; {WAY_OUT}").into());
    }
    Ok(image.into_rgb8())
}

/// When a photograph was taken, by its EXIF.
pub fn taken(mut file: impl BufRead + Seek) -> Option<DateTime> {
    let exif = exif::Reader::new().continue_on_error(true).read_from_container(&mut file);
    let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let text = |tag: Tag| match &exif.get_field(tag, In::PRIMARY)?.value {
        Value::Ascii(texts) => texts.first().map(|text| text.trim_ascii()),
        _ => None,
    };
    let mut time = exif::DateTime::from_ascii(text(Tag::DateTimeOriginal)?).ok()?;
    // The seconds will do if their fraction cannot be read.
    let _ = time.parse_subsec(text(Tag::SubSecTimeOriginal).unwrap_or_default());
    let [month, day, hour, minute, second] =
        [time.month, time.day, time.hour, time.minute, time.second].map(u8::cast_signed);
    let nanos = time.nanosecond.unwrap_or(0).cast_signed();
    DateTime::new(time.year.cast_signed(), month, day, hour, minute, second, nanos).ok()
}

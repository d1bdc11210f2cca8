//! Photographs in files.

use std::path::{Path, PathBuf};

use board_vision::Picture;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

use crate::FootageError;

/// HEIC cannot be read, but it is a photograph, and gets a message that says so.
pub(crate) const PHOTOGRAPH_ENDINGS: [&str; 5] = ["jpg", "jpeg", "png", "heic", "heif"];

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// The photographs of a folder. Hidden files are not: macOS leaves a `._` twin beside each.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>, FootageError> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().map_err(FootageError::Open)? {
        let entry = entry.map_err(FootageError::Open)?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if has_ending(&entry.path(), &PHOTOGRAPH_ENDINGS) && !is_hidden {
            paths.push(entry.path());
        }
    }
    if paths.is_empty() { Err(FootageError::NoPhotographs) } else { Ok(paths) }
}

/// Puts `IMG_9` before `IMG_10`.
pub(crate) fn sort(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()));
}

/// Reads a photograph, and turns it as its EXIF says.
pub fn read(path: &Path) -> Result<RgbImage, FootageError> {
    let decode = || -> Result<RgbImage, Box<dyn std::error::Error>> {
        let reader = ImageReader::open(path)?.with_guessed_format()?;
        if reader.format().is_none() {
            return Err("it is no JPEG or PNG; export it as one".into());
        }
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        Picture::check_size(width, height)?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image.into_rgb8())
    };
    decode().map_err(|error| FootageError::Photograph(path.to_owned(), error.to_string()))
}

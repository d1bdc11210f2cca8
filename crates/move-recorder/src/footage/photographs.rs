//! Photographs in files.

use std::path::{Path, PathBuf};

use board_vision::Picture;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

use super::{FootageError, PHOTOGRAPH_ENDINGS, has_ending};

/// The photographs of a folder. Hidden files are not: macOS leaves a `._` twin beside each.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, FootageError> {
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
pub(super) fn sort(paths: &mut [PathBuf]) {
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

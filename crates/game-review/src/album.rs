//! The photographs of some footage, and the way to its videos.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use game_record::Moment;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The addresses of photographs, by the number of the board that each gave, and of videos, by their names.
#[derive(Clone, Debug, Default)]
pub struct Album {
    photographs: BTreeMap<u64, String>,
    videos: BTreeMap<String, String>,
}

/// A photograph on a card.
#[derive(Clone, Debug)]
pub(crate) struct Photograph {
    pub(crate) caption: &'static str,
    pub(crate) address: String,
}

impl Album {
    /// Adds the photograph of a board, which the page will hold.
    pub fn add(&mut self, board: u64, jpeg: &[u8]) {
        self.link(board, format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)));
    }

    /// Adds one that the page will load from an address.
    pub fn link(&mut self, board: u64, address: String) {
        self.photographs.insert(board, address);
    }

    /// Says which `way` leads from the page's folder to the video that moves name as `file`, unless that is known.
    pub fn link_video(&mut self, file: &str, way: impl FnOnce() -> PathBuf) {
        self.videos.entry(file.to_owned()).or_insert_with(|| {
            let way = way();
            let steps = way.iter().map(|step| percent_encode(step.as_encoded_bytes(), ESCAPED));
            steps.map(|step| step.to_string()).collect::<Vec<_>>().join("/")
        });
    }

    pub(crate) fn photograph(&self, board: u64) -> Option<String> {
        self.photographs.get(&board).cloned()
    }

    pub(crate) fn video(&self, at: &Moment) -> Option<String> {
        self.videos.get(&*at.file).cloned()
    }

    /// The photograph of a board, after the one before it.
    pub(crate) fn around(&self, board: u64) -> Vec<Photograph> {
        let photograph =
            |caption, address: &String| Photograph { caption, address: address.clone() };
        let before = self
            .photographs
            .range(..board)
            .next_back()
            .map(|(_, address)| photograph("Before", address));
        let after = self.photographs.get(&board).map(|address| photograph("After", address));
        before.into_iter().chain(after).collect()
    }
}

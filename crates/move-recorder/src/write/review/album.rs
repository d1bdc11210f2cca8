//! The photographs of some footage, for the cards that need them.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

/// JPEG photographs, by the number of the board that each gave.
#[derive(Clone, Debug, Default)]
pub struct Album(BTreeMap<u64, Vec<u8>>);

/// A photograph on a card.
#[derive(Clone, Debug)]
pub(super) struct Photograph {
    pub(super) caption: &'static str,
    pub(super) base64: String,
}

impl Album {
    /// Adds the photograph of a board.
    pub fn add(&mut self, board: u64, jpeg: Vec<u8>) {
        self.0.insert(board, jpeg);
    }

    /// The photograph of a board, after the one before it.
    pub(super) fn around(&self, board: u64) -> Vec<Photograph> {
        let before = self.0.range(..board).next_back().map(|(_, jpeg)| ("Before", jpeg));
        let after = self.0.get(&board).map(|jpeg| ("After", jpeg));
        let photograph =
            |(caption, jpeg)| Photograph { caption, base64: BASE64_STANDARD.encode(jpeg) };
        before.into_iter().chain(after).map(photograph).collect()
    }
}

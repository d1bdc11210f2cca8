//! The photographs of some footage, for the cards that need them.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

/// The addresses of photographs, by the number of the board that each gave.
#[derive(Clone, Debug, Default)]
pub struct Album(BTreeMap<u64, String>);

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
        self.0.insert(board, address);
    }

    /// The photograph of a board, after the one before it.
    pub(crate) fn around(&self, board: u64) -> Vec<Photograph> {
        let photograph =
            |caption, address: &String| Photograph { caption, address: address.clone() };
        let before =
            self.0.range(..board).next_back().map(|(_, address)| photograph("Before", address));
        let after = self.0.get(&board).map(|address| photograph("After", address));
        before.into_iter().chain(after).collect()
    }
}

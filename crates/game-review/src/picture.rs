//! A board as decoded and as observed, in the terms that `board.js` draws.

use askama::Template;
use board_core::observation::Observation;
use board_core::{Move, Placement};

/// It displays as the attributes of an element.
#[derive(Clone, Debug, Template)]
#[template(path = "picture.html")]
pub(crate) struct Picture {
    decoded: Placement,
    /// The snapshot, if it is not as decoded, and the squares on which it disagrees.
    observed: Option<(String, String)>,
    snapshot: Option<u64>,
    arrows: String,
    rivals: String,
}

fn arrows(moves: &[Move]) -> String {
    let arrows: Vec<_> = moves.iter().map(|mv| format!("{}{}", mv.from(), mv.to())).collect();
    arrows.join(" ")
}

impl Picture {
    pub(crate) fn new(decoded: Placement) -> Self {
        Self {
            decoded,
            observed: None,
            snapshot: None,
            arrows: String::new(),
            rivals: String::new(),
        }
    }

    pub(crate) fn seen(self, snapshot: u64, observed: Option<&Observation>) -> Self {
        let compare = |observed: &Observation| {
            let misfits: Vec<_> = observed
                .cells
                .misfits(&self.decoded)
                .into_iter()
                .map(|square| square.to_string())
                .collect();
            (observed.squares(), misfits.join(" "))
        };
        Self { snapshot: Some(snapshot), observed: observed.map(compare), ..self }
    }

    /// Adds arrows for the moves of the game, and for moves that are not in it.
    pub(crate) fn moves(self, played: &[Move], rivals: &[Move]) -> Self {
        Self { arrows: arrows(played), rivals: arrows(rivals), ..self }
    }
}

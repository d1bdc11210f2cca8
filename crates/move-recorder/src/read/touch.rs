//! Devices that only say which square has changed: `LIFT e2`, `+e4`, `e2: 0`.

use std::collections::HashMap;
use std::sync::Arc;

use board_core::{Bitboard, Placement, Square};
use cli_support::Place;

use super::labels::Labels;
use super::{MAX_SOURCES, span};
use crate::Observation;

const LIFTS: &str =
    "lift lifted liftoff up pick picked pickup remove removed take taken raise raised";
const PLACINGS: &str = "place placed down put putdown drop dropped set add added";
/// Words that say what a square is now, where no verb does.
const EMPTY: &str = "0 false off empty vacant free";
const FULL: &str = "1 true on occupied full";

/// A record with more words than this is prose.
const MOST_WORDS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    square: Square,
    is_placed: bool,
    /// The square was given by number, so the play must show which way up the board is.
    is_numbered: bool,
    place: Place,
}

fn meaning(word: &str, no: &str, yes: &str) -> Option<bool> {
    let is_in = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    (is_in(no) || is_in(yes)).then(|| is_in(yes))
}

/// Whether a word says that a piece is lifted or placed, and which.
pub(super) fn verb(word: &str) -> Option<bool> {
    meaning(word, LIFTS, PLACINGS)
}

/// The one change that a record tells of.
pub(super) fn find(text: &str, place: impl FnOnce() -> Place) -> Option<Touch> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(MOST_WORDS + 1).collect();
    let said = words.iter().position(|word| verb(word).is_some());
    let mut squares = words.iter().enumerate().filter(|(_, word)| word.len() == 2);
    let mut next_square =
        || squares.find_map(|(index, word)| Some((index, word.to_ascii_lowercase().parse().ok()?)));
    let (square, is_placed, is_numbered) = match (next_square(), next_square(), said) {
        _ if words.len() > MOST_WORDS => return None,
        (Some((_, square)), None, Some(said)) => {
            let is_denied =
                words.get(said + 1).is_some_and(|word| word.eq_ignore_ascii_case("false"));
            (square, verb(words[said])? != is_denied, false)
        }
        (Some((index, square)), None, None) => {
            let before = &text[..span(text, words[index]).start];
            let sign = before.trim_end().chars().next_back().filter(|_| index + 1 == words.len());
            let state =
                words[index + 1..].iter().take(2).rev().find_map(|word| meaning(word, EMPTY, FULL));
            (
                square,
                state.or(sign.filter(|sign| matches!(sign, '+' | '-')).map(|sign| sign == '+'))?,
                false,
            )
        }
        (None, _, Some(said)) => {
            let index = match words[said..]
                .iter()
                .filter_map(|word| word.parse().ok())
                .collect::<Vec<usize>>()[..]
            {
                [index] => index,
                [row @ ..8, column @ ..8] => 8 * row + column,
                _ => return None,
            };
            (Square::from_index(index)?, verb(words[said])?, true)
        }
        _ => return None,
    };
    Some(Touch { square, is_placed, is_numbered, place: place() })
}

/// The occupied squares of each source, as its touches have left them.
#[derive(Debug, Default)]
pub(super) struct Touches {
    occupied: HashMap<Option<Arc<str>>, Bitboard>,
    /// One line of a log's prose may look like a touch, so the first waits for a second.
    first: Option<(Touch, Labels)>,
    has_begun: bool,
}

impl Touches {
    /// Takes a board that came by other means, which later touches change.
    pub(super) fn see(&mut self, labels: &Labels, occupied: Bitboard) {
        if self.occupied.len() < MAX_SOURCES {
            self.occupied.insert(labels.clone().into_source().map(|(name, _)| name), occupied);
        }
    }

    /// The boards that a touch gives. The first of a source is the initial position.
    pub(super) fn take(&mut self, touch: Touch, labels: Labels) -> Vec<(Observation, Labels)> {
        let is_first_again = |(first, _): &(Touch, _)| {
            (first.square, first.is_placed) == (touch.square, touch.is_placed)
        };
        if !self.has_begun && self.first.as_ref().is_none_or(is_first_again) {
            let is_lift = !touch.is_placed && Placement::INITIAL.occupied().contains(touch.square);
            self.first = is_lift.then_some((touch, labels));
            return Vec::new();
        }
        self.has_begun = true;
        let mut boards = Vec::new();
        for (touch, labels) in self.first.take().into_iter().chain([(touch, labels)]) {
            let mut show = |occupied| {
                let board = Observation::from_occupancy(occupied);
                boards.push((
                    Observation { place: Some(touch.place), is_mask: touch.is_numbered, ..board },
                    labels.clone(),
                ));
                occupied
            };
            let source = labels.clone().into_source().map(|(name, _)| name);
            let before = self
                .occupied
                .get(&source)
                .copied()
                .unwrap_or_else(|| show(Placement::INITIAL.occupied()));
            let after = show(if touch.is_placed {
                before | touch.square
            } else {
                before & !Bitboard::from(touch.square)
            });
            self.see(&labels, after);
        }
        boards
    }
}

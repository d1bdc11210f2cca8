//! Devices that only say which square has changed: `LIFT e2`, `+e4`, `e2: 0`.

use std::collections::HashMap;
use std::sync::Arc;

use arrayvec::ArrayString;
use board_core::{Bitboard, Placement, Square};
use cli_support::Place;

use super::labels::Labels;
use super::{MAX_SOURCES, span};
use crate::Observation;

/// A record with more words than this is prose.
const MOST_WORDS: usize = 20;
/// This many touches in a row that could begin a game are no remarks on other boards. Castling takes four.
const FIRST_TOUCHES: usize = 5;
/// Nor are this many of any kind. Setting up the pieces takes fewer.
const MOST_HELD: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    square: Square,
    is_placed: bool,
    /// The square was given by number, so the play must show which way up the board is.
    is_numbered: bool,
    place: Place,
}

/// Whether a word says that a piece is lifted or placed, and which.
pub(super) fn verb(word: &str) -> Option<bool> {
    let mut word = ArrayString::<16>::from(word).ok()?;
    word.make_ascii_lowercase();
    match word.strip_prefix("piece").unwrap_or(&word) {
        "lift" | "lifted" | "liftoff" | "up" | "pick" | "picked" | "pickup" | "remove"
        | "removed" | "take" | "taken" | "raise" | "raised" => Some(false),
        "place" | "placed" | "down" | "put" | "putdown" | "drop" | "dropped" | "set" | "add"
        | "added" => Some(true),
        _ => None,
    }
}

/// Whether a word says that a square is now empty or full, and which.
fn state(word: &str) -> Option<bool> {
    match &*word.to_ascii_lowercase() {
        "0" | "false" | "off" | "low" | "open" | "empty" | "vacant" | "free" => Some(false),
        "1" | "true" | "on" | "high" | "closed" | "occupied" | "full" => Some(true),
        _ => None,
    }
}

/// Whether a piece is placed, by a `+` or `-` beside the last word of some text.
fn sign(text: &str, word: &str) -> Option<bool> {
    let bytes = span(text, word);
    let before = text[..bytes.start].trim_end().chars().next_back();
    let after = text[bytes.end..].trim_start().chars().next();
    let sign = after.into_iter().chain(before).find(|sign| matches!(sign, '+' | '-'))?;
    Some(sign == '+')
}

/// The square that one number, or a row and a column, stand for.
fn numbered_square(words: &[&str]) -> Option<Square> {
    let numbers: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [index] => Square::from_index(index),
        [row @ ..8, column @ ..8] => Square::from_index(8 * row + column),
        _ => None,
    }
}

/// The one change that a record tells of.
pub(super) fn find(text: &str, place: impl FnOnce() -> Place) -> Option<Touch> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(MOST_WORDS + 1).collect();
    if words.len() > MOST_WORDS {
        return None;
    }
    let said = words.iter().enumerate().find_map(|(index, word)| Some((index, verb(word)?)));
    let square = |index: usize| Some((index, words[index].to_ascii_lowercase().parse().ok()?));
    let squares: Vec<(usize, Square)> =
        (0..words.len()).filter(|&index| words[index].len() == 2).filter_map(square).collect();
    let (square, is_placed) = match (&squares[..], said) {
        (&[(_, square)], Some((index, is_placed))) => {
            let is_denied =
                words.get(index + 1).is_some_and(|word| word.eq_ignore_ascii_case("false"));
            (square, is_placed != is_denied)
        }
        (&[(index, square)], None) if index + 1 == words.len() => {
            (square, sign(text, words[index])?)
        }
        (&[(index, square)], None) => {
            let mut after = words[index + 1..].iter().take(2).rev();
            (square, after.find_map(|word| state(word))?)
        }
        ([], Some((index, is_placed))) => (numbered_square(&words[index..])?, is_placed),
        _ => return None,
    };
    Some(Touch { square, is_placed, is_numbered: squares.is_empty(), place: place() })
}

/// The occupied squares of each source, as its touches have left them.
#[derive(Debug, Default)]
pub(super) struct Touches {
    occupied: HashMap<Option<Arc<str>>, Bitboard>,
    /// The touches that have given no boards yet.
    held: Vec<(Touch, Labels)>,
    /// Whether each touch gives its board at once, and whether it means the opposite of what it says.
    pub(super) has_begun: bool,
    is_inverted: bool,
}

impl Touches {
    /// Takes a board that came by other means. Earlier touches were remarks, and later ones change it.
    pub(super) fn see(&mut self, labels: &Labels, occupied: Bitboard) {
        self.held.clear();
        if self.occupied.len() < MAX_SOURCES {
            self.occupied.insert(labels.source_name(), occupied);
        }
    }

    /// The boards that a touch gives. The first of a source is the initial position.
    pub(super) fn take(&mut self, touch: Touch, labels: Labels) -> Vec<(Observation, Labels)> {
        self.held.push((touch, labels));
        let is_due = self.has_begun || self.held.len() == MOST_HELD || self.is_play(FIRST_TOUCHES);
        if is_due { self.release() } else { Vec::new() }
    }

    /// The boards of the touches that are held at the end of the input, if they are many or make a move.
    pub(super) fn finish(&mut self) -> Vec<(Observation, Labels)> {
        let is_due = self.held.len() >= FIRST_TOUCHES || self.is_play(2);
        if is_due { self.release() } else { Vec::new() }
    }

    /// Whether so many touches are held at `least`, and the latest could begin a game.
    fn is_play(&self, least: usize) -> bool {
        self.held.len() >= least && (self.opens_game(false) || self.opens_game(true))
    }

    /// Whether the latest touches could begin a game, as they are written or `inverted`.
    fn opens_game(&self, inverted: bool) -> bool {
        let mut occupied = Placement::INITIAL.occupied();
        let latest = &self.held[self.held.len().saturating_sub(FIRST_TOUCHES)..];
        latest.iter().all(|(touch, _)| {
            occupied ^= touch.square;
            occupied.contains(touch.square) == (touch.is_placed != inverted)
                && (30..=32).contains(&occupied.len())
        })
    }

    fn release(&mut self) -> Vec<(Observation, Labels)> {
        if !self.has_begun {
            self.has_begun = true;
            self.is_inverted = self.opens_game(true);
        }
        let mut boards = Vec::new();
        for (touch, labels) in std::mem::take(&mut self.held) {
            let mut show = |occupied| {
                let board = Observation::from_occupancy(occupied);
                let board =
                    Observation { place: Some(touch.place), is_mask: touch.is_numbered, ..board };
                boards.push((board, labels.clone()));
            };
            let known = self.occupied.get(&labels.source_name()).copied();
            let mut occupied = known.unwrap_or(Placement::INITIAL.occupied());
            if known.is_none() {
                show(occupied);
            }
            if occupied.contains(touch.square) != (touch.is_placed != self.is_inverted) {
                occupied ^= touch.square;
            }
            show(occupied);
            self.see(&labels, occupied);
        }
        boards
    }
}

//! A recorded game.

use board_core::{Color, Position, Rules, San, Setup, State};

use crate::evidence::Sight;
use crate::options::named;
use crate::variant::with_rules;
use crate::{Fault, Note, NoteKind, RecordedMove, Variant};

named! {
    /// How far a game got.
    Status {
        /// More boards may come.
        InProgress = "in-progress",
        /// Its boards are all recorded.
        Complete = "complete",
        /// An error cut it short.
        Broken = "broken",
    }
}

named! {
    /// The result of a game.
    Score {
        /// White won.
        WhiteWins = "1-0",
        /// Black won.
        BlackWins = "0-1",
        /// A draw.
        Draw = "1/2-1/2",
    }
}

impl Score {
    /// The result that the board alone shows.
    pub(crate) fn of<R: Rules>(position: &Position<R>) -> Option<Self> {
        match position.winner() {
            Some(Color::White) => Some(Self::WhiteWins),
            Some(Color::Black) => Some(Self::BlackWins),
            None => (position.is_insufficient_material() || position.state() != State::Ongoing)
                .then_some(Self::Draw),
        }
    }
}

/// The record of one game.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Game {
    /// Its number, from 1.
    pub number: u64,
    /// The name of its input, which is for the caller to fill in.
    pub file: Option<String>,
    /// The name of its physical board, where the input gives one.
    pub source: Option<String>,
    /// How far it got.
    pub status: Status,
    /// The rules.
    pub variant: Variant,
    /// The position before the first move.
    pub start: Setup,
    /// The result, from the board or the kings' signal.
    pub result: Option<Score>,
    /// The moves.
    pub moves: Vec<RecordedMove>,
    /// The repairs and guesses, in the order of their boards.
    pub notes: Vec<Note>,
    /// PGN tags, which are for the caller to fill in.
    pub tags: Vec<(String, String)>,
    /// What the recorder refused.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub fault: Option<Fault>,
    /// How many moves were handed out before these, by [`Recorder::instalment`](crate::Recorder::instalment).
    pub(crate) earlier_plies: usize,
    /// The time of its first board.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) began: Option<f64>,
    /// The seconds from then until the clock was started.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) clock_started: Option<f64>,
}

/// A move with what follows from playing it. It displays as in a book: `12... Nf6`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ply<'a> {
    /// Which move of the game it is, from 1.
    pub number: usize,
    /// The move and its evidence.
    pub recorded: &'a RecordedMove,
    /// The move in SAN.
    pub san: San,
    /// The position before it.
    pub before: Setup,
    /// The position after it.
    pub after: Setup,
}

impl std::fmt::Display for Ply<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dots = if self.before.turn == Color::White { "." } else { "..." };
        write!(f, "{}{dots} {}", self.before.fullmove_number, self.san)
    }
}

impl Game {
    pub(crate) fn new(variant: Variant, start: Setup) -> Self {
        Self {
            number: 0,
            file: None,
            source: None,
            status: Status::InProgress,
            variant,
            start,
            result: None,
            moves: Vec::new(),
            notes: Vec::new(),
            tags: Vec::new(),
            fault: None,
            earlier_plies: 0,
            began: None,
            clock_started: None,
        }
    }

    /// Ends the game with a fault, which also becomes a note.
    pub(crate) fn break_off(&mut self, fault: Fault, seen: Sight) {
        self.notes.extend(fault.note(self.moves.len()).map(|note| note.seen(seen)));
        (self.status, self.result, self.fault) = (Status::Broken, None, Some(fault));
    }

    /// Plays through the moves.
    pub fn plies(&self) -> Box<dyn Iterator<Item = Ply<'_>> + '_> {
        with_rules!(self.variant, R => {
            let Ok(mut position) = Position::<R>::new(self.start) else { return Box::new(std::iter::empty()) };
            Box::new(self.moves.iter().zip(self.earlier_plies + 1..).map(move |(recorded, number)| {
                let (before, san) = (position.setup(), position.san(recorded.mv));
                position.play_unchecked(recorded.mv);
                Ply { number, recorded, san, before, after: position.setup() }
            }))
        })
    }

    /// Keeps only the first `plies` moves, and the notes on them.
    pub fn truncate(&mut self, plies: usize) {
        if plies < self.moves.len() {
            self.moves.truncate(plies);
            self.notes.retain(|note| {
                note.ply <= plies && (note.kind != NoteKind::Gap || note.ply < plies)
            });
            self.result = None;
        }
    }

    /// Corrects the numbers of a game that was recorded from a later part of an input.
    pub fn shift(&mut self, lines: u64, boards: u64) {
        self.moves.iter_mut().for_each(|recorded| recorded.board += boards);
        self.notes.iter_mut().for_each(|note| note.board += boards);
        if let Some(fault) = &mut self.fault {
            fault.shift(lines, boards);
        }
    }
}

//! A recorded game.

use board_core::{Color, Move, Position, Rules, San, Setup, State};

use crate::observation::Sight;
use crate::options::named;
use crate::variant::with_rules;
use crate::{Fault, Observation, Variant};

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

named! {
    /// What a note is about.
    NoteKind {
        /// Moves that no board showed were filled in.
        Gap = "gap",
        /// Moves were taken back.
        Takeback = "takeback",
        /// An illegal move was made.
        IllegalMove = "illegal-move",
        /// No legal play explains some boards.
        Unexplained = "unexplained",
        /// The kings signalled the result.
        Result = "result",
        /// The boards were not the usual way up.
        Orientation = "orientation",
        /// The game does not start from the initial position.
        SetUp = "set-up",
    }
}

/// A repair or a guess.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// The number of the board.
    pub board: u64,
    /// How many of the game's moves come before it.
    pub ply: usize,
    /// The moves that were filled in or dropped.
    pub moves: Vec<Move>,
    /// The same in words.
    pub text: String,
    /// That board, the right way up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub observed: Option<Observation>,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, board: u64, ply: usize, text: String) -> Self {
        Self { kind, board, ply, moves: Vec::new(), text, observed: None }
    }

    pub(crate) fn seen(self, sight: Sight) -> Self {
        Self { observed: Some(Observation { sight, ..Observation::default() }), ..self }
    }
}

/// One move of a game, and how well the boards support it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RecordedMove {
    pub(crate) mv: Move,
    pub(crate) board: u64,
    /// Milliseconds since the game's first board.
    pub(crate) millis: Option<u32>,
    pub(crate) inferred: bool,
    pub(crate) certain: bool,
    /// What few moves have, kept apart so that a long game stays small.
    pub(crate) detail: Option<Box<Detail>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Detail {
    pub(crate) alternatives: Vec<Move>,
    pub(crate) sans: Vec<San>,
    pub(crate) clock: Option<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) observed: Option<Observation>,
}

impl RecordedMove {
    /// A certain move, seen at `time` in a game that `began` then.
    #[inline]
    pub(crate) fn new(mv: Move, board: u64, time: Option<f64>, began: Option<f64>) -> Self {
        // A time of day with no date starts again at midnight.
        let since = |(time, began): (f64, f64)| {
            if time < began - 43_200.0 && began < 86_400.0 {
                time + 86_400.0 - began
            } else {
                time - began
            }
        };
        let millis = time.zip(began).map(|pair| (since(pair) * 1000.0).round() as u32);
        Self { mv, board, millis, inferred: false, certain: true, detail: None }
    }

    pub(crate) fn detail(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }

    /// Marks the move as doubtful, and adds a move that could stand in its place.
    pub(crate) fn doubt(&mut self, alternative: Option<(Move, San)>) {
        self.certain = false;
        // The same two squares may hold another piece in a rival game.
        let is_known = |other: Move| {
            [self.mv]
                .iter()
                .chain(self.alternatives())
                .any(|known| known.to_string() == other.to_string())
        };
        if let Some((mv, san)) = alternative.filter(|(mv, _)| !is_known(*mv)) {
            self.detail().alternatives.push(mv);
            self.detail().sans.push(san);
        }
    }

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The number of the first board that shows the move or a later position.
    pub fn board(&self) -> u64 {
        self.board
    }

    /// Seconds since the game's first board, where the log has times.
    pub fn time(&self) -> Option<f64> {
        self.millis.map(|millis| f64::from(millis) / 1000.0)
    }

    /// Seconds left on the mover's clock, where the log has a clock.
    pub fn clock(&self) -> Option<u32> {
        self.detail.as_ref()?.clock
    }

    /// Whether no board showed the position after it: the move fills a gap.
    pub fn is_inferred(&self) -> bool {
        self.inferred
    }

    /// Whether no rival explanation comes close.
    pub fn is_certain(&self) -> bool {
        self.certain
    }

    /// Other moves that could stand at this ply, likeliest first. There may be none though the
    /// move is doubtful: perhaps no move was made.
    pub fn alternatives(&self) -> &[Move] {
        self.detail.as_ref().map_or(&[], |detail| &detail.alternatives)
    }

    /// The same in SAN, each as it is written in the rival game that has it.
    pub fn alternative_sans(&self) -> &[San] {
        self.detail.as_ref().map_or(&[], |detail| &detail.sans)
    }

    /// The board numbered [`RecordedMove::board`], the right way up, if it differs from the
    /// position after the move.
    pub fn observed(&self) -> Option<&Observation> {
        self.detail.as_ref()?.observed.as_ref()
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

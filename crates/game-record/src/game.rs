//! A recorded game.

use board_core::observation::Cells;
use board_core::{Color, Position, San, Setup};
use strum::{Display, EnumString, VariantNames};

use crate::{
    Fault, Note, NoteKind, RecordedMove, Refusal, Score, UnknownName, Variant, with_rules,
};

/// How far a game got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Status {
    /// More boards may come.
    InProgress,
    /// Its boards are all recorded.
    Complete,
    /// An error cut it short.
    Broken,
}

/// The record of one game.
///
/// With the feature `serde` it can be stored and loaded. Its `fault` and `refusals` are not stored,
/// since they point into the input; a broken game has a note that says why it broke.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Its number, from 1.
    pub number: u64,
    /// The name of its input, where there are several.
    pub file: Option<String>,
    /// The name of its physical board, where the input gives one.
    pub source: Option<String>,
    /// The number of the broken game whose rest this is.
    pub continues: Option<u64>,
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
    /// PGN tags.
    pub tags: Vec<(String, String)>,
    /// What the recorder refused.
    pub fault: Option<Fault>,
    /// The corrections of it that cannot hold, and have been left out.
    pub refusals: Vec<Refusal>,
    /// Its place among the games of its board.
    pub lineage: Lineage,
    /// How many moves were handed out before these, as instalments.
    pub earlier_plies: usize,
    /// Whether a person has set the result.
    pub is_result_decided: bool,
    /// The number of its first board, and that board's time.
    pub first_board: u64,
    /// The time of its first board.
    pub began: Option<f64>,
    /// The seconds from then until the clock was started.
    pub clock_started: Option<f64>,
}

/// Where a game stands among those of its physical board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    /// By how much its number exceeds that of its first part.
    pub after_first_part: u64,
    /// How many games came before it, counting the parts of one as one.
    pub earlier_at_source: u64,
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

impl Ply<'_> {
    /// What is uncertain about it, if anything: `it could be Bc4; perhaps not played`.
    pub fn question(&self) -> Option<String> {
        (!self.recorded.is_certain()).then(|| self.recorded.question("it could be", " or "))
    }
}

impl std::fmt::Display for Ply<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dots = if self.before.turn == Color::White { "." } else { "..." };
        write!(f, "{}{dots} {}", self.before.fullmove_number, self.san)
    }
}

impl Game {
    /// A game with no move yet.
    pub fn new(variant: Variant, start: Setup) -> Self {
        Self {
            number: 0,
            file: None,
            source: None,
            continues: None,
            status: Status::InProgress,
            variant,
            start,
            result: None,
            moves: Vec::new(),
            notes: Vec::new(),
            tags: Vec::new(),
            fault: None,
            refusals: Vec::new(),
            lineage: Lineage::default(),
            earlier_plies: 0,
            is_result_decided: false,
            first_board: 0,
            began: None,
            clock_started: None,
        }
    }

    /// Ends the game with a fault, which also becomes a note.
    pub fn break_off(&mut self, fault: Fault, seen: Cells) {
        self.notes.push(fault.note(self.moves.len()).seen(seen));
        self.status = Status::Broken;
        self.fault = Some(fault);
    }

    /// Plays through the moves.
    pub fn plies(&self) -> Box<dyn Iterator<Item = Ply<'_>> + '_> {
        self.plies_from(0)
    }

    /// The same after the first few.
    pub fn plies_from(&self, skipped: usize) -> Box<dyn Iterator<Item = Ply<'_>> + '_> {
        let (before, moves) = self.moves.split_at(skipped);
        with_rules!(self.variant, R => {
            let Ok(mut position) = Position::<R>::new(self.start) else { return Box::new(std::iter::empty()) };
            before.iter().for_each(|recorded| position.play_unchecked(recorded.mv));
            Box::new(moves.iter().zip(self.earlier_plies + skipped + 1..).map(move |(recorded, number)| {
                let (before, san) = (position.setup(), position.san(recorded.mv));
                position.play_unchecked(recorded.mv);
                Ply { number, recorded, san, before, after: position.setup() }
            }))
        })
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<Setup> {
        with_rules!(self.variant, R => {
            let Ok(mut position) = Position::<R>::new(self.start) else { return Vec::new() };
            let later = self.moves.iter().map(|recorded| {
                position.play_unchecked(recorded.mv);
                position.setup()
            });
            [self.start].into_iter().chain(later).collect()
        })
    }

    /// Whether a move is legal after so many plies.
    pub fn allows(&self, plies: usize, san: San) -> bool {
        let Some(&setup) = self.positions().get(plies) else { return false };
        with_rules!(self.variant, R => Position::<R>::new(setup).is_ok_and(|position| position.find_san(san).is_ok()))
    }

    /// The result that its last position shows.
    pub fn result_on_board(&self) -> Option<Score> {
        let end = *self.positions().last()?;
        with_rules!(self.variant, R => Score::of(&Position::<R>::new(end).ok()?))
    }

    /// Whether a player did not come: a person has said so, or the kings signalled a win before any move.
    pub fn is_forfeit(&self) -> bool {
        let is_signalled = self.notes.iter().any(|note| note.kind == NoteKind::Result);
        let is_unplayed = self.moves.is_empty() && is_signalled && !self.is_result_decided;
        self.result
            .is_some_and(|result| result.is_forfeit() || (is_unplayed && result.winner().is_some()))
    }

    /// Drops the times at which its moves were seen. The readings of its clock stay.
    pub fn forget_times(&mut self) {
        self.moves.iter_mut().for_each(|recorded| recorded.millis = None);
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

    /// Ends the game after so many moves. What followed, a break included, was no play; but the kings'
    /// `signals` after it still give the result.
    pub fn end_after(&mut self, plies: usize, signals: Vec<Note>) {
        let signalled = signals.last().and(self.result);
        self.truncate(plies);
        self.notes.retain(|note| {
            note.kind != NoteKind::Result
                && (note.ply < plies
                    || matches!(note.kind, NoteKind::Orientation | NoteKind::SetUp))
        });
        self.notes.extend(signals.into_iter().map(|note| Note { ply: plies, ..note }));
        self.result = self.result_on_board().or(signalled);
        self.moves.iter_mut().for_each(RecordedMove::confirm_end);
        self.fault = None;
        self.status = Status::Complete;
    }

    /// The value of a tag. Of several with one name, the last counts.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Whether its tags give each side a name or a FIDE id, without which a lichess broadcast drops
    /// it. One character, or `unknown`, is no name there.
    pub fn names_both_players(&self) -> bool {
        let is_name =
            |name: &str| name.chars().count() > 1 && !name.eq_ignore_ascii_case("unknown");
        let is_id = |id: &str| id.parse::<u32>().is_ok_and(|id| id > 0);
        let has = |tag: &str, is_good: &dyn Fn(&str) -> bool| {
            self.tag(tag).map(str::trim).is_some_and(is_good)
        };
        (has("White", &is_name) || has("WhiteFideId", &is_id))
            && (has("Black", &is_name) || has("BlackFideId", &is_id))
    }
}

//! A recorded game.

use board_core::{Color, Position, San, Setup};
use strum::{Display, EnumString, VariantNames};

use crate::{Gap, Note, NoteKind, RecordedMove, Refusal, Score, UnknownName, Variant, with_rules};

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
    /// It is over, and its record stops at a gap.
    Broken,
}

/// The record of one game, with any gaps in it.
///
/// With the feature `serde` it can be stored and loaded. Its `refusals` and the faults of its gaps are
/// not stored, since they point into the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Its number, from 1.
    pub number: u64,
    /// The name of its input, where there are several.
    pub file: Option<String>,
    /// The name of its physical board, where the input gives one.
    pub source: Option<String>,
    /// If this is only a later one of a game's [parts](Game::parts), the number of that game.
    pub continues: Option<u64>,
    /// How far it got.
    pub status: Status,
    /// The rules.
    pub variant: Variant,
    /// Its first position.
    pub start: Setup,
    /// The result, from the board, the kings' signal or a person.
    pub result: Option<Score>,
    /// The moves. After a gap they go on from its resumption, which [`Game::plies`] takes care of.
    pub moves: Vec<RecordedMove>,
    /// Where play is missing, in order.
    pub gaps: Vec<Gap>,
    /// The repairs and guesses, in the order of their boards.
    pub notes: Vec<Note>,
    /// PGN tags.
    pub tags: Vec<(String, String)>,
    /// The corrections of it that cannot hold, and have been left out.
    pub refusals: Vec<Refusal>,
    /// How many games its physical board had before it.
    pub earlier_at_source: u64,
    /// How many games began in its `file` before it.
    pub earlier_in_file: u64,
    /// How many moves were handed out before these, as instalments.
    pub earlier_plies: usize,
    /// Whether a person has set the result.
    pub is_result_decided: bool,
    /// The number of its first board.
    pub first_board: u64,
    /// The time of that board.
    pub start_time: Option<f64>,
    /// The seconds from then until the clock was started.
    pub clock_started: Option<f64>,
    /// Whether its clock was worked out from the times of its moves.
    pub is_clock_estimated: bool,
}

/// A move with what follows from playing it. It displays as in a book, `12... Nf6`, or with no number
/// where a gap has hidden that.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ply<'a> {
    /// Which of the game's recorded moves it is, from 1.
    pub number: usize,
    /// The move and its evidence.
    pub recorded: &'a RecordedMove,
    /// The move in SAN.
    pub san: San,
    /// The position before it.
    pub before: Setup,
    /// The position after it.
    pub after: Setup,
    /// Whether those positions have the scoresheet's move numbers.
    pub is_numbered: bool,
}

impl Ply<'_> {
    /// What is uncertain about it, if anything: `it could be Bc4; perhaps not played`.
    pub fn question(&self) -> Option<String> {
        (!self.recorded.is_certain()).then(|| self.recorded.question("it could be", " or "))
    }
}

impl std::fmt::Display for Ply<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_numbered {
            let dots = if self.before.turn == Color::White { "." } else { "..." };
            write!(f, "{}{dots} ", self.before.fullmove_number)?;
        }
        self.san.fmt(f)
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
            gaps: Vec::new(),
            notes: Vec::new(),
            tags: Vec::new(),
            refusals: Vec::new(),
            earlier_at_source: 0,
            earlier_in_file: 0,
            earlier_plies: 0,
            is_result_decided: false,
            first_board: 0,
            start_time: None,
            clock_started: None,
            is_clock_estimated: false,
        }
    }

    /// Says that no more boards belong to it.
    pub fn close(&mut self) {
        self.status =
            if self.breaks().next().is_some() { Status::Broken } else { Status::Complete };
    }

    /// Whether more boards may come.
    pub fn is_open(&self) -> bool {
        self.status == Status::InProgress
    }

    /// Whether its pieces were only set up.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
            && self.earlier_plies == 0
            && self.breaks().next().is_none()
            && self.result.is_none()
    }

    /// Whether it has a gap at its start.
    pub fn starts_late(&self) -> bool {
        self.gaps.first().is_some_and(|gap| !gap.is_break())
    }

    /// The gaps at which its record stops.
    pub fn breaks(&self) -> impl Iterator<Item = &Gap> {
        self.gaps.iter().filter(|gap| gap.is_break())
    }

    /// Plays through the moves.
    pub fn plies(&self) -> Box<dyn Iterator<Item = Ply<'_>> + '_> {
        self.plies_from(0)
    }

    /// The same after the first few.
    pub fn plies_from(&self, skipped: usize) -> Box<dyn Iterator<Item = Ply<'_>> + '_> {
        let passed = self.gaps.partition_point(|gap| gap.ply <= skipped);
        let (first, start, mut is_numbered) = match self.gaps[..passed].last() {
            Some(Gap { ply, resumption: Some(next), .. }) => {
                (*ply, next.position, next.is_numbered())
            }
            _ => (0, self.start, self.continues.is_none() || self.start.fullmove_number > 1),
        };
        let mut gaps = self.gaps[passed..].iter().peekable();
        with_rules!(self.variant, R => {
            let Ok(mut position) = Position::<R>::new(start) else { return Box::new(std::iter::empty()) };
            self.moves[first..skipped].iter().for_each(|recorded| position.play_unchecked(recorded.mv));
            Box::new((skipped..).zip(&self.moves[skipped..]).map_while(move |(index, recorded)| {
                while let Some(gap) = gaps.next_if(|gap| gap.ply == index) {
                    position = Position::new(gap.resumption?.position).ok()?;
                    is_numbered = gap.resumption?.is_numbered();
                }
                let (before, san) = (position.setup(), position.san(recorded.mv));
                position.play_unchecked(recorded.mv);
                let number = self.earlier_plies + index + 1;
                Some(Ply { number, recorded, san, before, after: position.setup(), is_numbered })
            }))
        })
    }

    /// The last position that it is known to have had.
    pub fn last_position(&self) -> Setup {
        let at_end = self.gaps.iter().rev().take_while(|gap| gap.ply == self.moves.len());
        let resumed = at_end.filter_map(|gap| gap.resumption).next().map(|next| next.position);
        let last = || self.plies_from(self.moves.len().saturating_sub(1)).next();
        resumed.or_else(|| Some(last()?.after)).unwrap_or(self.start)
    }

    /// The result that its last position shows.
    pub fn result_on_board(&self) -> Option<Score> {
        let end = self.last_position();
        with_rules!(self.variant, R => Score::of(&Position::<R>::new(end).ok()?))
    }

    /// Whether a player did not come: a person has said so, or the kings signalled a win before any move.
    pub fn is_forfeit(&self) -> bool {
        let is_signalled = self.notes.iter().any(|note| note.kind == NoteKind::Result);
        let is_unplayed = self.moves.is_empty()
            && self.gaps.is_empty()
            && is_signalled
            && !self.is_result_decided;
        self.result
            .is_some_and(|result| result.is_forfeit() || (is_unplayed && result.winner().is_some()))
    }

    /// Its notes and those on its gaps, in the order of their boards.
    pub fn remarks(&self) -> Vec<Note> {
        let (breaks, start): (Vec<_>, Vec<_>) = self.gaps.iter().partition(|gap| gap.is_break());
        let mut all: Vec<_> = start.into_iter().map(Gap::note).collect();
        all.extend(self.notes.iter().cloned().chain(breaks.into_iter().map(Gap::note)));
        all.sort_by_key(|note| note.board);
        all
    }

    /// Gives each run of moves that were inferred its note, and puts the notes in order.
    pub fn note_inferred_moves(&mut self) {
        self.notes.retain(|note| note.kind != NoteKind::Gap);
        let is_guess = |recorded: &RecordedMove| recorded.inferred && !recorded.decided;
        if self.moves.iter().any(is_guess) {
            let plies: Vec<_> = self.plies().collect();
            let runs = plies.chunk_by(|a, b| is_guess(a.recorded) == is_guess(b.recorded));
            let notes: Vec<_> =
                runs.filter(|run| is_guess(run[0].recorded)).map(note_on_run).collect();
            self.notes.extend(notes);
        }
        self.notes.sort_by_key(|note| note.board);
    }

    /// Drops the times at which its moves were seen. The readings of its clock stay.
    pub fn forget_times(&mut self) {
        self.moves.iter_mut().for_each(|recorded| recorded.millis = None);
    }

    /// Keeps only the first `plies` moves, and the gaps and notes among them.
    pub fn truncate(&mut self, plies: usize) {
        if plies < self.moves.len() {
            self.moves.truncate(plies);
            self.gaps.retain(|gap| gap.ply <= plies);
            self.notes.retain(|note| {
                note.ply <= plies && (note.kind != NoteKind::Gap || note.ply < plies)
            });
            self.result = None;
        }
    }

    /// The value of a tag. Of several with one name, the last counts.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Gives it a tag, unless it has one of that name.
    pub fn suggest_tag(&mut self, name: &str, value: &str) {
        if self.tag(name).is_none() {
            self.tags.push((name.to_owned(), value.to_owned()));
        }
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

fn note_on_run(run: &[Ply<'_>]) -> Note {
    let first = &run[0];
    let sans: Vec<_> = run.iter().map(|ply| ply.san.to_string()).collect();
    let text = format!("no board shows {}, which fills a gap", sans.join(" "));
    Note {
        moves: run.iter().map(|ply| ply.recorded.mv).collect(),
        observed: first.recorded.observed().cloned(),
        ..Note::new(NoteKind::Gap, first.recorded.board, first.number - 1, text)
    }
}

//! The places at which a game's record is not whole.

use board_core::observation::{Cells, Observation};
use board_core::{Bitboard, Move, Setup};

use crate::recorded_move::millis_between;
use crate::{Fault, FaultKind, Note, NoteKind, RecordedMove};

/// Why a game has a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum GapKind {
    /// The first board does not show the start of a game.
    LateStart,
    /// An illegal move was left to stand.
    IllegalMove,
    /// No legal play that was seen leads to the next board.
    Unexplained,
    /// The next board does not follow from moves that a person has entered.
    Contradiction,
}

/// Play that is missing from a game: at its start, in the middle or at its end.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gap {
    /// Why it is there.
    pub kind: GapKind,
    /// How many of the game's moves come before it.
    pub ply: usize,
    /// The number of the first board that the moves before it do not explain.
    pub board: u64,
    /// That board, the right way up.
    pub observed: Option<Observation>,
    /// The cause in words.
    pub text: String,
    /// Where the record goes on, if it does.
    pub resumption: Option<Resumption>,
    /// The cause in full. It is not stored, since it points into the input.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub fault: Option<Fault>,
}

/// The position at which a record goes on after a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Resumption {
    /// The position. It counts its moves from 1 unless the scoresheet's numbers are known.
    pub position: Setup,
    /// The number of the board that shows it.
    pub board: u64,
    /// The milliseconds from the game's first board to that one.
    pub millis: Option<u32>,
    /// The squares of the pieces whose names are a guess.
    pub guessed: Bitboard,
}

impl Resumption {
    /// One whose pieces are all known, with no time.
    pub fn new(position: Setup, board: u64) -> Self {
        Self { position, board, millis: None, guessed: Bitboard::EMPTY }
    }

    /// The same, seen at `time` in a game that `began` then.
    #[must_use]
    pub fn at(self, time: Option<f64>, began: Option<f64>) -> Self {
        Self { millis: millis_between(began, time), ..self }
    }

    /// A move that leads to it, and so has its board and its time.
    pub fn reached_by(&self, mv: Move) -> RecordedMove {
        let mut recorded = RecordedMove::new(mv, self.board, None, None);
        recorded.millis = self.millis;
        recorded
    }

    /// Whether its moves have the scoresheet's numbers.
    pub fn is_numbered(&self) -> bool {
        self.position.fullmove_number > 1
    }

    fn note(&self, ply: usize, lead: &str) -> Note {
        let mut text = format!("{lead} from a set-up, with {} to move", self.position.turn);
        if self.guessed.any() {
            text += &format!("; which piece stands on {} is a guess", self.guessed);
        }
        Note::new(NoteKind::SetUp, self.board, ply, text)
    }
}

impl Gap {
    /// A gap after so many moves, with nothing known of its board or of what follows.
    pub fn new(kind: GapKind, ply: usize, board: u64, text: String) -> Self {
        Self { kind, ply, board, observed: None, text, resumption: None, fault: None }
    }

    /// The gap before a game's first board.
    pub fn late_start(resumption: Resumption) -> Self {
        let text = "any moves before the first board are missing".to_owned();
        Self {
            resumption: Some(resumption),
            ..Self::new(GapKind::LateStart, 0, resumption.board, text)
        }
    }

    /// The gap that a fault makes after so many moves, at a board that was `seen` so.
    pub fn of_fault(fault: Fault, ply: usize, seen: Cells) -> Self {
        let (kind, text) = match &fault.kind {
            FaultKind::NoLegalMove { attempt: Some((uci, reason)), .. } => (
                GapKind::IllegalMove,
                format!("the move from {} to {} is illegal: {reason}", uci.from, uci.to),
            ),
            FaultKind::NoLegalMove { .. } => {
                (GapKind::Unexplained, format!("no legal play explains the board: {}", fault.kind))
            }
            other => (GapKind::Unexplained, other.to_string()),
        };
        let gap = Self::new(kind, ply, fault.board, text);
        Self { observed: Some(seen.into()), fault: Some(fault), ..gap }
    }

    /// The gap that a note in an older record stands for.
    pub(crate) fn of_note(note: Note) -> Self {
        let is_illegal = note.kind == NoteKind::IllegalMove;
        let kind = if is_illegal { GapKind::IllegalMove } else { GapKind::Unexplained };
        Self { observed: note.observed, ..Self::new(kind, note.ply, note.board, note.text) }
    }

    /// Whether the record stops at it, as it does at any but a late start.
    pub fn is_break(&self) -> bool {
        self.kind != GapKind::LateStart
    }

    /// The note that says where the record stops, or where it starts late.
    pub fn note(&self) -> Note {
        let kind = match (self.kind, &self.resumption) {
            (GapKind::LateStart, Some(resumption)) => return resumption.note(0, "the game starts"),
            (GapKind::IllegalMove, _) => NoteKind::IllegalMove,
            _ => NoteKind::Unexplained,
        };
        let note = Note::new(kind, self.board, self.ply, self.text.clone());
        Note { observed: self.observed.clone(), ..note }
    }

    /// The note that says where it goes on after a break.
    pub(crate) fn resumption_note(&self) -> Option<Note> {
        Some(self.resumption.as_ref()?.note(0, "the game goes on"))
    }
}

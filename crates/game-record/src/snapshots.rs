//! Where a game stands among the snapshots of its board.

use board_core::Setup;

use crate::{Game, NoteKind, RecordedMove};

/// A position that a game has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// The position.
    pub position: Setup,
    /// How many of the game's moves, and how many of its gaps, come before it.
    pub ply: usize,
    /// See `ply`.
    pub gaps: usize,
    /// The snapshot at which the game came to it.
    pub board: u64,
    /// Whether the position has the scoresheet's move number.
    pub is_numbered: bool,
}

impl Game {
    /// Every position of the game: its start, and one after each move and after each gap that the record
    /// goes on from. A game that starts late has the initial position before that gap.
    pub fn stops(&self) -> Vec<Stop> {
        let position = if self.starts_late() { Setup::default() } else { self.start };
        let mut stop =
            Stop { position, ply: 0, gaps: 0, board: self.first_board, is_numbered: true };
        let mut stops = vec![stop];
        let mut plies = self.plies();
        loop {
            stop = match self.gaps.get(stop.gaps).filter(|gap| gap.ply == stop.ply) {
                Some(gap) => {
                    let Some(next) = gap.resumption else { return stops };
                    Stop {
                        position: next.position,
                        ply: stop.ply,
                        gaps: stop.gaps + 1,
                        board: next.board,
                        is_numbered: next.is_numbered(),
                    }
                }
                None => {
                    let Some(ply) = plies.next() else { return stops };
                    Stop {
                        position: ply.after,
                        ply: stop.ply + 1,
                        board: ply.recorded.board,
                        ..stop
                    }
                }
            };
            stops.push(stop);
        }
    }

    /// The snapshot at which the game left the position after so many plies, or else came to it.
    pub fn snapshot_after(&self, plies: usize) -> u64 {
        self.moves.get(plies).or(self.moves.last()).map_or(self.first_board, RecordedMove::board)
    }

    /// The last snapshot at which something happened in it.
    pub fn last_snapshot(&self) -> u64 {
        let of_notes = self.notes.iter().map(|note| note.board);
        let of_gaps =
            self.gaps.iter().map(|gap| gap.resumption.map_or(gap.board, |next| next.board));
        of_notes.chain(of_gaps).fold(self.snapshot_after(self.moves.len()), u64::max)
    }

    /// The snapshot of its first move, or of the kings' signal of a forfeit.
    pub fn began(&self) -> Option<u64> {
        let signal = self.notes.iter().find(|note| note.kind == NoteKind::Result);
        self.moves.first().map(RecordedMove::board).or(signal.map(|note| note.board))
    }

    /// A snapshot that any decoder would take for part of this game: one from the middle of its first moves.
    pub fn anchor(&self) -> u64 {
        let first_break = self.gaps.iter().map(|gap| gap.ply).find(|&ply| ply > 0);
        match self.began() {
            Some(signal) if self.moves.is_empty() => signal,
            _ => self.snapshot_after(first_break.unwrap_or(self.moves.len()) / 2),
        }
    }

    /// Whether a snapshot is one of its own. Moves that were taken back to its start are not.
    pub fn has(&self, snapshot: u64) -> bool {
        let is_undone = self.notes.iter().any(|note| {
            note.kind == NoteKind::Takeback
                && note.ply == 0
                && (self.first_board + 1..note.board).contains(&snapshot)
        });
        (self.first_board..=self.last_snapshot()).contains(&snapshot) && !is_undone
    }

    /// Ends the game as it was at a snapshot. A gap before then stays, and so do moves that were entered.
    pub fn end_at_snapshot(&mut self, snapshot: u64) {
        let is_kept = |recorded: &RecordedMove| recorded.board <= snapshot || recorded.decided;
        self.truncate(self.moves.iter().rposition(is_kept).map_or(0, |index| index + 1));
        self.notes.retain(|note| note.board <= snapshot);
        let plies = self.moves.len();
        self.gaps.retain(|gap| gap.ply < plies || gap.board <= snapshot);
        self.close();
    }
}

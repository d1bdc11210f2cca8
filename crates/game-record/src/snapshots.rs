//! Where a game stands among its snapshots, and the notes that follow from that.

use crate::{Game, Note, NoteKind, RecordedMove, Status};

impl Game {
    /// The snapshot at which the game left the position after so many plies, or else came to it.
    pub fn snapshot_after(&self, plies: usize) -> u64 {
        self.moves.get(plies).or(self.moves.last()).map_or(self.first_board, RecordedMove::board)
    }

    /// The last snapshot at which something happened in it.
    pub fn last_snapshot(&self) -> u64 {
        self.notes
            .iter()
            .map(|note| note.board)
            .fold(self.snapshot_after(self.moves.len()), u64::max)
    }

    /// A snapshot that any decoder would take for part of this game: one from its middle.
    pub fn anchor(&self) -> u64 {
        let signal = self.notes.iter().find(|note| note.kind == NoteKind::Result);
        match signal {
            Some(signal) if self.moves.is_empty() => signal.board,
            _ => self.snapshot_after(self.moves.len() / 2),
        }
    }

    /// Whether a note is the one that says why the game broke.
    pub fn is_break(&self, note: &Note) -> bool {
        self.break_note().is_some_and(|found| found == note)
    }

    /// The note that says why the game broke.
    pub fn break_note(&self) -> Option<&Note> {
        let is_cause = |note: &&Note| {
            self.status == Status::Broken
                && note.ply == self.moves.len()
                && matches!(note.kind, NoteKind::IllegalMove | NoteKind::Unexplained)
                && self.fault.as_ref().is_none_or(|fault| fault.board == note.board)
        };
        self.notes.iter().rfind(is_cause)
    }

    /// Gives each run of inferred moves its note, and puts the notes in order.
    pub fn note_gaps(&mut self) {
        self.notes.retain(|note| note.kind != NoteKind::Gap);
        if self.moves.iter().any(RecordedMove::is_inferred) {
            let plies: Vec<_> = self.plies().collect();
            let runs = plies.chunk_by(|a, b| a.recorded.inferred == b.recorded.inferred);
            let notes: Vec<_> =
                runs.filter(|run| run[0].recorded.inferred).map(Note::gap).collect();
            self.notes.extend(notes);
        }
        self.notes.sort_by_key(|note| note.board);
    }

    /// Ends the game as it was at a snapshot. A break before then stays.
    pub fn end_at_snapshot(&mut self, snapshot: u64) {
        let plies = self.moves.partition_point(|recorded| recorded.board <= snapshot);
        let was_broken = self.break_note().is_some_and(|note| note.board <= snapshot);
        self.truncate(plies);
        self.notes.retain(|note| note.board <= snapshot);
        if !was_broken {
            self.fault = None;
            self.status = Status::Complete;
        }
    }
}

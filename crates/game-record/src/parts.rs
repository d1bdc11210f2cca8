//! A game as unbroken parts, for the formats that cannot hold a gap.

use std::borrow::Cow;

use crate::{Game, Gap, GapKind, Note, NoteKind, Resumption, Status};

impl Game {
    /// The stretches between its gaps, each as a game with the same number, tags and result. One that
    /// stops at a gap is broken, and each but the first `continues` the game. A stretch after a gap is
    /// left out if it has no move.
    pub fn parts(&self) -> Vec<Cow<'_, Self>> {
        if !self.gaps.iter().any(|gap| gap.is_break() && gap.resumption.is_some()) {
            return vec![Cow::Borrowed(self)];
        }
        let breaks: Vec<_> = self.gaps.iter().filter(|gap| gap.is_break()).collect();
        let mut parts = vec![self.part(None, breaks.first().copied())];
        let mut notes = Vec::new();
        for (index, &gap) in breaks.iter().enumerate() {
            let part = self.part(Some(gap), breaks.get(index + 1).copied());
            if part.moves.is_empty() {
                notes.extend(part.notes.into_iter().filter(|note| note.kind != NoteKind::SetUp));
            } else {
                parts.push(part);
            }
        }
        if let Some(last) = parts.last_mut() {
            let ply = last.moves.len();
            last.notes.extend(notes.into_iter().map(|note| Note { ply, ..note }));
        }
        parts.into_iter().map(Cow::Owned).collect()
    }

    /// The stretch after its last gap, whether or not that has a move.
    pub fn last_part(&self) -> Cow<'_, Self> {
        match self.gaps.iter().rposition(|gap| gap.is_break() && gap.resumption.is_some()) {
            Some(index) => Cow::Owned(self.part(self.gaps.get(index), self.gaps.get(index + 1))),
            None => Cow::Borrowed(self),
        }
    }

    /// The stretch from one break to the next, or from its start, or to its end.
    pub(crate) fn part(&self, after: Option<&Gap>, before: Option<&Gap>) -> Self {
        let first = after.map_or(0, |gap| gap.ply);
        let end = before.map_or(self.moves.len(), |gap| gap.ply);
        let is_own = |note: &&Note| {
            after.is_none_or(|gap| !note.precedes(gap))
                && before.is_none_or(|gap| note.precedes(gap))
        };
        let own = self.notes.iter().filter(is_own);
        let own = own.map(|note| Note { ply: note.ply - first, ..note.clone() });
        let mut part = Self {
            moves: self.moves[first..end].to_vec(),
            notes: after.and_then(Gap::resumption_note).into_iter().chain(own).collect(),
            gaps: Vec::new(),
            ..self.clone()
        };
        match after.and_then(|gap| gap.resumption) {
            Some(resumption) => {
                part.continues = Some(self.number);
                part.start = resumption.position;
                part.first_board = resumption.board;
                part.refusals.clear();
            }
            None => part.gaps.extend(self.gaps.iter().find(|gap| !gap.is_break()).cloned()),
        }
        match before {
            Some(gap) => {
                part.gaps.push(Gap { ply: end - first, resumption: None, ..gap.clone() });
                part.status = Status::Broken;
            }
            None if part.status == Status::Broken => part.status = Status::Complete,
            None => {}
        }
        part
    }

    /// The game that some parts make, if there are any. If the first is a set-up, the game starts late.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let mut game = parts.next()?;
        game.continues = None;
        if game.take_set_up_note() {
            game.gaps.insert(0, Gap::late_start(Resumption::new(game.start, game.first_board)));
        }
        for mut part in parts {
            part.take_set_up_note();
            game.append(part);
        }
        Some(game)
    }

    fn take_set_up_note(&mut self) -> bool {
        self.notes.extract_if(.., |note| note.kind == NoteKind::SetUp).count() > 0
    }

    fn append(&mut self, mut part: Self) {
        let plies = self.moves.len();
        if self.gaps.last().is_none_or(|gap| gap.resumption.is_some()) {
            let text = "some moves are missing".to_owned();
            self.gaps.push(Gap::new(GapKind::Unexplained, plies, part.first_board, text));
        }
        if let Some(gap) = self.gaps.last_mut() {
            let resumption = Resumption::new(part.start, part.first_board);
            gap.resumption = Some(resumption.at(part.start_time, self.start_time));
        }
        for recorded in &mut part.moves {
            recorded.retime(part.start_time, self.start_time);
        }
        self.moves.extend(part.moves);
        self.notes
            .extend(part.notes.into_iter().map(|note| Note { ply: note.ply + plies, ..note }));
        self.gaps.extend(part.gaps.into_iter().map(|gap| Gap { ply: gap.ply + plies, ..gap }));
        self.result = part.result;
        self.is_result_decided = part.is_result_decided;
        self.status = if part.status == Status::InProgress { part.status } else { Status::Broken };
    }

    /// Takes the last note of a broken part, as older records have it, for the gap at its end.
    pub(crate) fn find_break(&mut self) {
        let plies = self.moves.len();
        let is_cause = |note: &Note| {
            note.ply == plies && matches!(note.kind, NoteKind::IllegalMove | NoteKind::Unexplained)
        };
        let gap = match self.notes.iter().rposition(is_cause) {
            Some(index) => Gap::of_note(self.notes.remove(index)),
            None => {
                let text = "the later moves were not recorded".to_owned();
                Gap::new(GapKind::Unexplained, plies, self.last_snapshot(), text)
            }
        };
        self.gaps.push(gap);
    }
}

impl Note {
    /// Whether it is about what came before a gap.
    pub fn precedes(&self, gap: &Gap) -> bool {
        let is_earlier = gap.resumption.is_none_or(|resumption| self.board < resumption.board);
        self.ply < gap.ply || (self.ply == gap.ply && is_earlier)
    }
}

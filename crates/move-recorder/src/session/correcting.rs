//! Applying corrections to one game. The game as it is with none is always the starting point, so
//! a correction changes only its own game and can be withdrawn.

use board_core::{Position, San};

use crate::record::Action;
use crate::track::{Demands, Played, Redecoded, Track};
use crate::variant::with_rules;
use crate::{Correction, Game, Note, NoteKind, Refusal, Status};

/// The parts of a game with the corrections that name them. Those that cannot hold are listed in
/// the parts' refusals.
pub(super) fn apply(
    played: &Played,
    corrections: &[Correction],
    track: &mut dyn Track,
) -> Vec<Game> {
    let of = |number: u64| corrections.iter().filter(move |correction| correction.game == number);
    // From the last part back, so that each is settled before an earlier one can swallow it.
    let mut parts: Vec<Game> = Vec::new();
    for (index, base) in played.parts.iter().enumerate().rev() {
        let mut draft = Draft::new(played, index, track);
        draft.take_all(of(base.number).collect());
        let (mut part, following) = draft.finish();
        let kept = following.map_or(parts.len(), |first| {
            parts
                .iter()
                .position(|later| later.number >= played.parts[first].number)
                .unwrap_or(parts.len())
        });
        for gone in parts.drain(..kept) {
            let reason = || {
                format!(
                    "game {} is no game of its own once game {} is fixed",
                    gone.number, part.number
                )
            };
            let moves = of(gone.number).filter(|correction| {
                !matches!(correction.action, Action::Result(_) | Action::Drop)
            });
            let refusals: Vec<_> =
                moves.map(|correction| Refusal::new(correction, reason())).collect();
            part.refusals.extend(refusals);
        }
        if let Some(next) = parts.first_mut() {
            next.continues = Some(part.number);
        }
        parts.insert(0, part);
    }
    let result = parts.last().and_then(|last| last.result);
    parts.iter_mut().for_each(|part| part.result = result);
    parts
}

/// Sets the result that a correction gives to any part of a game, and leaves out dropped parts.
pub(super) fn conclude(parts: &mut Vec<Game>, numbers: &[u64], corrections: &[Correction]) {
    for correction in corrections.iter().filter(|correction| numbers.contains(&correction.game)) {
        match correction.action {
            Action::Result(result) => parts.iter_mut().for_each(|part| part.result = result),
            Action::Drop => parts.retain(|part| part.number != correction.game),
            Action::Moves { .. } | Action::End(_) => {}
        }
    }
}

/// One part of a game, with the corrections that it has taken so far.
struct Draft<'a> {
    played: &'a Played,
    index: usize,
    track: &'a mut dyn Track,
    part: Game,
    /// The index of the part that follows it now.
    following: Option<usize>,
    demands: Demands,
    /// Whether a move has been confirmed since it was last decoded.
    has_confirmed: bool,
}

impl<'a> Draft<'a> {
    fn new(played: &'a Played, index: usize, track: &'a mut dyn Track) -> Self {
        let part = played.parts[index].clone();
        let following = (index + 1 < played.parts.len()).then_some(index + 1);
        Self {
            played,
            index,
            track,
            part,
            following,
            demands: Demands::default(),
            has_confirmed: false,
        }
    }

    /// Takes the runs of moves in their order, and then the ends. A run that fails is tried again
    /// while others get in, since it may follow on from one that was given later.
    fn take_all(&mut self, mut waiting: Vec<&Correction>) {
        let ends: Vec<_> = waiting
            .extract_if(.., |correction| matches!(correction.action, Action::End(_)))
            .collect();
        self.demands.plies = ends
            .iter()
            .filter_map(|end| if let Action::End(plies) = end.action { Some(plies) } else { None })
            .min();
        let mut refusals = Vec::new();
        while !waiting.is_empty() {
            let before = waiting.len();
            refusals.clear();
            waiting.retain(|correction| {
                self.take(correction).map_err(|refusal| refusals.push(refusal)).is_err()
            });
            if waiting.len() == before {
                break;
            }
        }
        if self.has_confirmed {
            self.weigh_again();
        }
        refusals.extend(ends.into_iter().filter_map(|end| self.take(end).err()));
        self.part.refusals = refusals;
    }

    fn take(&mut self, correction: &Correction) -> Result<(), Refusal> {
        let (ply, outcome) = match &correction.action {
            Action::Moves { ply, moves } => (*ply, self.take_moves(*ply, moves)),
            Action::End(plies) => (*plies, self.take_end(*plies)),
            Action::Result(_) | Action::Drop => return Ok(()),
        };
        outcome.map_err(|reason| {
            let moves = &self.part.moves;
            let board = moves
                .get(ply.saturating_sub(1) as usize)
                .or(moves.last())
                .map(|recorded| recorded.board);
            let place = board.and_then(|board| self.track.place(self.played, board));
            Refusal { board, place, ..Refusal::new(correction, reason) }
        })
    }

    fn take_moves(&mut self, ply: u32, moves: &[San]) -> Result<(), String> {
        let mut demands = self.demands.clone();
        let is_free = |ply: u32| !self.demands.moves.contains_key(&ply);
        demands.moves.extend((ply..).zip(moves.iter().copied()).filter(|(ply, _)| is_free(*ply)));
        if self.demands.plies.is_some_and(|plies| ply - 1 + moves.len() as u32 > plies) {
            return Err("another fix ends the game before it".to_owned());
        }
        let Some(objection) = objection(&self.part, ply, moves) else {
            self.demands = demands;
            self.has_confirmed = true;
            return Ok(());
        };
        let found =
            self.redecode(&demands).filter(|(part, _)| self::objection(part, ply, moves).is_none());
        let (part, following) = found.ok_or_else(|| {
            match demands.moves.len() < self.demands.moves.len() + moves.len() {
                true => "another fix puts a different move there".to_owned(),
                false => objection,
            }
        })?;
        self.adopt(part, following);
        self.demands = demands;
        Ok(())
    }

    /// Lets the moves that were confirmed settle the doubts that hang on them. No move changes.
    fn weigh_again(&mut self) {
        let is_same = |other: &Game| {
            other.moves.iter().map(|recorded| recorded.mv).eq(self
                .part
                .moves
                .iter()
                .map(|recorded| recorded.mv))
        };
        if self.part.moves.iter().all(|recorded| recorded.is_certain()) {
            return;
        }
        let found = self.track.redecode(self.played, self.index, &self.demands);
        let Some(again) = found.and_then(|found| found.parts.into_iter().next()).filter(is_same)
        else {
            return;
        };
        for (recorded, again) in self.part.moves.iter_mut().zip(again.moves) {
            if again.probability() > recorded.probability() {
                recorded.adopt_doubts(&again);
            }
        }
    }

    fn take_end(&mut self, plies: u32) -> Result<(), String> {
        if self.demands.plies != Some(plies) {
            return Err("another fix ends the game earlier".to_owned());
        }
        let undone = self.undone_moves(plies as usize);
        if !undone.is_empty() || self.part.moves.len() < plies as usize {
            let mut demands = self.demands.clone();
            for (ply, san) in undone {
                demands.moves.entry(ply).or_insert(san);
            }
            match self.redecode(&demands) {
                Some((part, following)) => self.adopt(part, following),
                None if self.part.moves.len() >= plies as usize => {}
                None => return Err(too_short(&self.part)),
            }
        }
        let is_signal = |note: &&Note| note.kind == NoteKind::Result;
        let signals: Vec<_> = self
            .played
            .parts
            .iter()
            .flat_map(|part| &part.notes)
            .filter(is_signal)
            .cloned()
            .collect();
        self.part.end_after(plies as usize, signals);
        self.following = None;
        Ok(())
    }

    /// The moves with which the game first came to so many plies, if they were then taken back. A
    /// single one was only a change of mind, unless the game never came so far again.
    fn undone_moves(&self, plies: usize) -> Vec<(u32, San)> {
        let length = self.part.moves.len();
        let is_the_end = |note: &&Note| {
            note.kind == NoteKind::Takeback
                && (note.ply + 1..=note.ply + note.moves.len()).contains(&plies)
                && (length < plies || (length > plies && note.moves.len() > 1))
        };
        let Some(note) = self.part.notes.iter().find(is_the_end) else { return Vec::new() };
        let castling = self.part.variant.castling();
        let sans = note.moves.iter().map_while(|mv| mv.uci(castling).to_string().parse().ok());
        (note.ply as u32 + 1..=plies as u32).zip(sans).collect()
    }

    /// The part under some demands and the index of the one that then follows, if the boards allow it.
    fn redecode(&mut self, demands: &Demands) -> Option<(Game, Option<usize>)> {
        let Redecoded { parts, is_strained } =
            self.track.redecode(self.played, self.index, demands)?;
        let mut parts = parts.into_iter();
        let part = parts.next()?;
        let base = &self.played.parts[self.index];
        let end = |game: &Game| game.plies().last().map(|ply| (ply.number, ply.after.placement));
        // However badly the boards fit, a game that comes to the same end is no contradiction.
        if is_strained && end(&part) != end(base) {
            return None;
        }
        if demands.plies.is_some() {
            return Some((part, None));
        }
        let later = self.index + 1..self.played.parts.len();
        let first_board = |game: &Game| game.moves.first().map(|recorded| recorded.board);
        match parts.next() {
            Some(next) => {
                let is_next = |&index: &usize| {
                    let known = &self.played.parts[index];
                    known.start.placement == next.start.placement
                        || first_board(known) == first_board(&next)
                };
                Some((part, Some(later.into_iter().find(is_next)?)))
            }
            // A fix may mend a break, but not make one.
            None if part.fault.is_some()
                && self.played.parts.iter().all(|known| known.fault.is_none()) =>
            {
                None
            }
            None => Some((part, None)),
        }
    }

    fn adopt(&mut self, part: Game, following: Option<usize>) {
        let Game { status, result, moves, mut notes, fault, .. } = part;
        // How the first board was read is known better to the whole sitting.
        let is_of_start = |note: &Note| {
            note.ply == 0 && matches!(note.kind, NoteKind::Orientation | NoteKind::SetUp)
        };
        notes.retain(|note| !is_of_start(note));
        self.part.notes.retain(is_of_start);
        self.part.notes.extend(notes);
        let is_over = self.played.parts.last().is_some_and(|last| last.status == Status::Complete);
        self.part.status = if is_over && fault.is_none() { Status::Complete } else { status };
        self.part.result = result;
        self.part.moves = moves;
        self.part.fault = fault;
        self.following = following;
        self.has_confirmed = false;
    }

    fn finish(mut self) -> (Game, Option<usize>) {
        for &ply in self.demands.moves.keys() {
            if let Some(recorded) = self.part.moves.get_mut(ply as usize - 1) {
                recorded.confirm();
            }
        }
        (self.part, self.following)
    }
}

fn too_short(game: &Game) -> String {
    format!("the boards show only {} plies", game.moves.len())
}

/// Why a game does not have these moves from a ply on.
fn objection(game: &Game, ply: u32, moves: &[San]) -> Option<String> {
    let before = ply as usize - 1;
    if before > game.moves.len() {
        return Some(too_short(game));
    }
    let setup = game.plies().take(before).last().map_or(game.start, |ply| ply.after);
    let mut is_same = true;
    with_rules!(game.variant, R => {
        let mut position = Position::<R>::new(setup).ok()?;
        for (index, &san) in (before..).zip(moves) {
            let mv = match position.find_san(san) {
                Ok(mv) => mv,
                Err(reason) if moves.len() == 1 => return Some(format!("at that ply, with {} to move, {reason}", position.turn())),
                Err(reason) => return Some(format!("at {san} (ply {}), with {} to move, {reason}", index + 1, position.turn())),
            };
            is_same &= game.moves.get(index).is_some_and(|recorded| recorded.mv == mv);
            position.play_unchecked(mv);
        }
    });
    let what = if moves.len() == 1 {
        "the move is legal there, but no legal play leads from it"
    } else {
        "the moves are legal there, but no legal play leads from them"
    };
    (!is_same).then(|| format!("{what} to the later boards"))
}

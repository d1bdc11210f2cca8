//! One part of a game, with the moves and the end that it has been given so far.

use board_core::{Color, Position, San};
use game_record::{Game, Note, NoteKind, Refusal, Status, with_rules};

use super::splice;
use crate::track::{Demands, Played, Redecoded, Track};

/// What a game can be decoded again from.
#[expect(missing_debug_implementations)]
pub struct Boards<'a> {
    /// The game as the boards alone have it.
    pub played: &'a Played,
    /// What decoded it.
    pub track: &'a mut dyn Track,
}

/// Moves from a ply on, counted from 1 in their part.
pub(super) struct Run {
    pub(super) ply: u32,
    pub(super) moves: Vec<San>,
    pub(super) ends: bool,
    /// The number that the first is to have.
    pub(super) number: Option<u32>,
}

pub(super) struct Draft<'a, 'b> {
    /// The part, and those that follow it.
    parts: Vec<Game>,
    boards: Option<&'a mut Boards<'b>>,
    demands: Demands,
    /// The kings' signals after the whole game.
    signals: Vec<Note>,
    /// Whether a move has been confirmed since it was last decoded.
    has_confirmed: bool,
}

impl<'a, 'b> Draft<'a, 'b> {
    /// The draft of the first of some parts.
    pub(super) fn new(parts: Vec<Game>, boards: Option<&'a mut Boards<'b>>) -> Self {
        let notes = parts.iter().flat_map(|part| &part.notes);
        let signals = notes.filter(|note| note.kind == NoteKind::Result).cloned().collect();
        let mut demands = Demands::default();
        if parts[0].moves.iter().any(|recorded| recorded.decided) {
            let decided = parts[0].plies().filter(|ply| ply.recorded.decided);
            demands.moves = decided.map(|ply| (ply.number as u32, ply.san)).collect();
        }
        Self { parts, boards, demands, signals, has_confirmed: false }
    }

    pub(super) fn parts(&self) -> &[Game] {
        &self.parts
    }

    /// Takes a run, or says why it cannot hold and changes nothing. The refusal has no subject.
    pub(super) fn take(&mut self, run: &Run) -> Result<(), Refusal> {
        let outcome = self.demands_with(run).and_then(|demands| {
            if run.moves.is_empty() {
                self.take_end(run.ply - 1, &demands)?;
            } else {
                self.take_moves(run, &demands)?;
            }
            self.demands = demands;
            Ok(())
        });
        if let Err(reason) = outcome {
            let moves = &self.parts[0].moves;
            let at = moves.get(run.ply as usize - 1).or(moves.last());
            let board = at.map(|recorded| recorded.board);
            let place = board
                .zip(self.boards.as_ref())
                .and_then(|(board, boards)| boards.track.place(boards.played, board));
            return Err(Refusal { board, place, ..Refusal::new("", reason) });
        }
        if let Some(number) = run.number {
            let start = &mut self.parts[0].start;
            let moves_before = (run.ply - 1 + u32::from(start.turn == Color::Black)) / 2;
            start.fullmove_number = number.saturating_sub(moves_before).max(1);
        }
        Ok(())
    }

    fn demands_with(&self, run: &Run) -> Result<Demands, String> {
        let mut demands = self.demands.clone();
        let last = (run.ply - 1).saturating_add(run.moves.len() as u32);
        if demands.plies.is_some_and(|plies| last > plies) {
            return Err("another fix ends the game before it".to_owned());
        }
        if run.ends {
            if demands.moves.keys().any(|&ply| ply > last) {
                return Err("another fix has a move after it".to_owned());
            }
            demands.plies = Some(last);
        }
        for (ply, &san) in (run.ply..).zip(&run.moves) {
            demands.moves.entry(ply).or_insert(san);
        }
        Ok(demands)
    }

    fn take_moves(&mut self, run: &Run, demands: &Demands) -> Result<(), String> {
        if let Some(objection) = objection(&self.parts[0], run) {
            let has_run = |parts: &Vec<Game>| self::objection(&parts[0], run).is_none();
            let found = self.redecode(demands).filter(has_run);
            let found =
                found.or_else(|| splice::with_run(&self.parts, run, demands).filter(has_run));
            let is_overlapping = demands.moves.len() < self.demands.moves.len() + run.moves.len();
            self.parts = match found {
                Some(parts) => parts,
                None if is_overlapping && objection.is_legal => {
                    return Err("another fix puts a different move there".to_owned());
                }
                None => return Err(objection.reason),
            };
            self.has_confirmed = false;
        } else {
            self.has_confirmed = true;
        }
        // The scoresheet's moves may stop short of the next board.
        let last = self.parts[0].moves.len() as u32;
        if self.parts.len() > 1
            && demands.plies.is_none()
            && demands.moves.contains_key(&last)
            && let Some(parts) = splice::across_break(&self.parts)
        {
            self.parts = parts;
        }
        Ok(())
    }

    fn take_end(&mut self, plies: u32, demands: &Demands) -> Result<(), String> {
        let is_short = self.parts[0].moves.len() < plies as usize;
        let undone = self.undone_moves(plies);
        if undone.is_none() && !is_short {
            return Ok(());
        }
        let mut demands = demands.clone();
        for (ply, &san) in undone.iter().flat_map(|run| (run.ply..).zip(&run.moves)) {
            demands.moves.entry(ply).or_insert(san);
        }
        let found = self.redecode(&demands);
        match found.or_else(|| splice::with_run(&self.parts, &undone?, &demands)) {
            Some(parts) => self.parts = parts,
            None if is_short => return Err(too_short(&self.parts[0])),
            None => {}
        }
        Ok(())
    }

    /// The moves with which the game first came to so many plies, if they were then taken back. A
    /// single one was only a change of mind, unless the game never came so far again.
    fn undone_moves(&self, plies: u32) -> Option<Run> {
        let (part, plies) = (&self.parts[0], plies as usize);
        let length = part.moves.len();
        let note = part.notes.iter().find(|note| {
            note.kind == NoteKind::Takeback
                && (note.ply + 1..=note.ply + note.moves.len()).contains(&plies)
                && (length < plies || (length > plies && note.moves.len() > 1))
        })?;
        let undone = note.moves.iter().take(plies - note.ply);
        let moves = undone.map_while(|mv| mv.uci(part.variant.castling()).to_string().parse().ok());
        Some(Run { ply: note.ply as u32 + 1, moves: moves.collect(), ends: true, number: None })
    }

    /// The part as the boards have it under some demands, and its index among those that were played.
    fn read_again(&mut self, demands: &Demands) -> Option<(Redecoded, usize)> {
        let Boards { played, track } = self.boards.as_mut()?;
        let index = played.parts.iter().position(|part| part.number == self.parts[0].number)?;
        Some((track.redecode(played, index, demands)?, index))
    }

    /// The parts under some demands, if the boards allow them.
    fn redecode(&mut self, demands: &Demands) -> Option<Vec<Game>> {
        let (Redecoded { parts, is_strained }, index) = self.read_again(demands)?;
        let played = &self.boards.as_ref()?.played.parts;
        let mut parts = parts.into_iter();
        let part = parts.next()?;
        let end = |game: &Game| game.plies().last().map(|ply| (ply.number, ply.after.placement));
        // However badly the boards fit, a game that comes to the same end is no contradiction.
        if is_strained && end(&part) != end(&played[index]) {
            return None;
        }
        let first_board = |game: &Game| game.moves.first().map(|recorded| recorded.board);
        let later = &played[index + 1..];
        let following = match parts.next() {
            _ if demands.plies.is_some() => later.len(),
            Some(next) => later.iter().position(|known| {
                known.start.placement == next.start.placement
                    || first_board(known) == first_board(&next)
            })?,
            // A fix may mend a break, but not make one.
            None if part.fault.is_some() && played.iter().all(|known| known.fault.is_none()) => {
                return None;
            }
            None => later.len(),
        };
        let is_over = played.last().is_some_and(|last| last.status == Status::Complete);
        let mut parts = vec![self.in_place_of_part(part, is_over)];
        parts.extend_from_slice(&later[following..]);
        Some(parts)
    }

    /// A new reading of the part, with what only the whole sitting knows about it.
    fn in_place_of_part(&self, reading: Game, is_over: bool) -> Game {
        let Game { status, result, moves, mut notes, fault, .. } = reading;
        let is_of_start = |note: &Note| {
            note.ply == 0 && matches!(note.kind, NoteKind::Orientation | NoteKind::SetUp)
        };
        let mut part = self.parts[0].clone();
        notes.retain(|note| !is_of_start(note));
        part.notes.retain(is_of_start);
        part.notes.extend(notes);
        let status = if is_over && fault.is_none() { Status::Complete } else { status };
        Game { status, result, moves, fault, ..part }
    }

    /// Lets the moves that were confirmed settle the doubts that hang on them. No move changes.
    fn weigh_again(&mut self) {
        if self.parts[0].moves.iter().all(|recorded| recorded.is_certain()) {
            return;
        }
        let Some((found, _)) = self.read_again(&self.demands.clone()) else {
            return splice::drop_excluded_doubts(&mut self.parts[0], &self.demands);
        };
        let moves = &mut self.parts[0].moves;
        let Some(again) = found.parts.first() else { return };
        if !again.moves.iter().map(|other| other.mv).eq(moves.iter().map(|own| own.mv)) {
            return;
        }
        for (recorded, again) in moves.iter_mut().zip(&again.moves) {
            if again.probability() > recorded.probability() {
                recorded.adopt_doubts(again);
            }
        }
    }

    /// The part, and those that follow it.
    pub(super) fn finish(mut self) -> (Game, Vec<Game>) {
        if self.has_confirmed {
            self.weigh_again();
        }
        let mut part = self.parts.remove(0);
        for &ply in self.demands.moves.keys() {
            if let Some(recorded) = part.moves.get_mut(ply as usize - 1) {
                recorded.confirm();
            }
        }
        if let Some(plies) = self.demands.plies {
            part.end_after(plies as usize, self.signals);
            self.parts.clear();
        }
        (part, self.parts)
    }
}

fn too_short(game: &Game) -> String {
    match game.plies().last() {
        Some(last) => format!("the boards show only {} plies, up to {last}", last.number),
        None => "the boards show no move before it".to_owned(),
    }
}

/// Why a game does not have a run.
struct Objection {
    reason: String,
    is_legal: bool,
}

fn objection(game: &Game, run: &Run) -> Option<Objection> {
    let before = run.ply as usize - 1;
    let Some(&setup) = game.positions().get(before) else {
        return Some(Objection { reason: too_short(game), is_legal: false });
    };
    let mut is_same = true;
    with_rules!(game.variant, R => {
        let mut position = Position::<R>::new(setup).ok()?;
        for (index, &san) in (before..).zip(&run.moves) {
            match position.find_san(san) {
                Ok(mv) => {
                    is_same &= game.moves.get(index).is_some_and(|recorded| recorded.mv == mv);
                    position.play_unchecked(mv);
                }
                Err(reason) => {
                    let number = position.fullmove_number();
                    let turn = position.turn();
                    let reason = format!("at {san} (move {number}), with {turn} to move, {reason}");
                    return Some(Objection { reason, is_legal: false });
                }
            }
        }
    });
    let what = if run.moves.len() == 1 {
        "the move is legal there, but no legal play leads from it"
    } else {
        "the moves are legal there, but no legal play leads from them"
    };
    (!is_same).then(|| Objection { reason: format!("{what} to the later boards"), is_legal: true })
}

//! The games as the caller has last been told of them, and which of their moves have settled.

use std::collections::{BTreeMap, HashSet};

use game_record::PROBABLE;

use super::update::{Change, NamedMove, Update};
use crate::{Doubt, Game, Status};

#[derive(Debug)]
struct Entry {
    game: Game,
    settled: usize,
    /// When its last move came.
    since: Option<f64>,
    is_finished: bool,
    /// The notes that have been told, by board and text. One that comes and goes is told once.
    told: HashSet<(u64, String)>,
}

/// The time, if the caller gives it, and for how many seconds a last move must stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patience {
    pub(super) now: Option<f64>,
    pub(super) settle: f64,
}

#[derive(Debug, Default)]
pub(super) struct Shown {
    games: BTreeMap<u64, Entry>,
    pub(super) updates: Vec<Update>,
}

impl Shown {
    pub(super) fn games(&self) -> impl Iterator<Item = &Game> {
        self.games.values().map(|entry| &entry.game)
    }

    pub(super) fn game(&self, number: u64) -> Option<&Game> {
        self.games.get(&number).map(|entry| &entry.game)
    }

    pub(super) fn settled(&self, number: u64) -> Option<usize> {
        self.games.get(&number).map(|entry| entry.settled)
    }

    /// Whether a game's last move has yet to stand for long enough.
    pub(super) fn is_waiting(&self, number: u64, Patience { now, settle }: Patience) -> bool {
        let since = self.games.get(&number).and_then(|entry| entry.since);
        since.zip(now).is_some_and(|(since, now)| now - since < settle)
    }

    pub(super) fn is_finished(&self, number: u64) -> bool {
        self.games.get(&number).is_some_and(|entry| entry.is_finished)
    }

    /// Forgets a game without a word.
    pub(super) fn forget(&mut self, number: u64) {
        self.games.remove(&number);
    }

    pub(super) fn withdraw(&mut self, number: u64) {
        if let Some(Entry { game, .. }) = self.games.remove(&number) {
            let moves: Vec<_> = game.plies().map(|ply| NamedMove::from(&ply)).collect();
            let overturned = (!moves.is_empty()).then_some(Change::Overturned(moves));
            self.tell(&game, overturned.into_iter().chain([Change::Withdrawn]));
        }
    }

    /// Takes a game's latest state.
    pub(super) fn show(&mut self, game: Game, is_finished: bool, patience: Patience) {
        let mut changes = Vec::new();
        let mut entry = self.games.remove(&game.number).unwrap_or_else(|| {
            changes.push(Change::Began);
            let game = Game::new(game.variant, game.start);
            Entry { game, settled: 0, since: None, is_finished: false, told: HashSet::new() }
        });
        if entry.game != game {
            entry.compare(&game, patience.now, &mut changes);
            if changes.is_empty() {
                changes.push(Change::Revised);
            }
            entry.game = game;
        }
        let has_ended = is_finished && !std::mem::replace(&mut entry.is_finished, true);
        changes.extend(entry.settle(patience));
        changes.extend(has_ended.then_some(Change::Ended));
        self.tell(&entry.game, changes);
        self.games.insert(entry.game.number, entry);
    }

    /// Settles what has now stood for long enough in a game that has not changed.
    pub(super) fn wait(&mut self, number: u64, patience: Patience) {
        if let Some(entry) = self.games.get_mut(&number)
            && let Some(change) = entry.settle(patience)
        {
            self.updates.push(Update { game: number, source: entry.game.source.clone(), change });
        }
    }

    fn tell(&mut self, game: &Game, changes: impl IntoIterator<Item = Change>) {
        let update = |change| Update { game: game.number, source: game.source.clone(), change };
        self.updates.extend(changes.into_iter().map(update));
    }
}

/// Whether a move's doubt is worth telling. Any move may prove unplayed until the next board comes.
fn is_doubted(game: &Game, index: usize) -> bool {
    let is_newest = game.status == Status::InProgress && index + 1 == game.moves.len();
    let recorded = &game.moves[index];
    let may_pass = is_newest && recorded.doubts().contains(&Doubt::NotPlayed);
    !(recorded.is_certain() || may_pass)
}

impl Entry {
    /// Lists how a game differs from this one.
    fn compare(&mut self, game: &Game, now: Option<f64>, changes: &mut Vec<Change>) {
        let old = &self.game;
        let pairs = old.moves.iter().zip(&game.moves);
        let kept = if old.start == game.start {
            pairs.take_while(|(old, new)| old.mv == new.mv).count()
        } else {
            0
        };
        if kept < old.moves.len() {
            changes.push(Change::Overturned(
                old.plies_from(kept).map(|ply| NamedMove::from(&ply)).collect(),
            ));
        }
        if kept < game.moves.len() {
            self.since = now;
        }
        self.settled = self.settled.min(kept);

        let is_newly_doubted =
            |index: usize| is_doubted(game, index) && (index >= kept || !is_doubted(old, index));
        let first = (0..kept).find(|&index| is_newly_doubted(index)).unwrap_or(kept);
        for (index, ply) in (first..).zip(game.plies_from(first)) {
            changes.extend((index >= kept).then(|| Change::Moved((&ply).into())));
            if let Some(question) = ply.question()
                && is_newly_doubted(index)
            {
                changes.push(Change::Doubted((&ply).into(), question));
            }
        }
        let mut notes = game.remarks();
        notes.retain(|note| self.told.insert((note.board, note.text.clone())));
        changes.extend(notes.into_iter().map(Change::Noted));
        if old.result != game.result {
            changes.push(Change::Result(game.result));
        }
    }

    /// A move has settled once it is probable, and has been answered or has stood for a while.
    fn settle(&mut self, Patience { now, settle }: Patience) -> Option<Change> {
        let moves = &self.game.moves;
        let since = *self.since.get_or_insert(now.unwrap_or(f64::NAN));
        self.since = Some(since).filter(|since| !since.is_nan());
        let has_stood = now.is_some_and(|now| now - since >= settle);
        let is_over = !self.game.is_open();
        let standing =
            if has_stood || is_over { moves.len() } else { moves.len().saturating_sub(1) };
        let settled = match self.is_finished || (is_over && has_stood) {
            true => moves.len(),
            false => (self.settled..standing)
                .rfind(|&index| moves[index].probability() >= PROBABLE)
                .map_or(0, |index| index + 1),
        };
        // Play has gone on past the moves before a gap, whatever became of it.
        let mut passed = self.game.breaks().filter(|gap| gap.ply < moves.len());
        let settled = settled.max(passed.next().map_or(0, |gap| gap.ply));
        if settled <= self.settled {
            return None;
        }
        self.settled = settled;
        Some(Change::Settled(settled))
    }
}

//! The decisions of a session: making them, undoing them, and the games that they make.

use std::collections::BTreeSet;

use game_corrections::Boards;

use super::Session;
use super::sources::Numbered;
use crate::{Correction, Decision, Game, Orientation, Refusal};

/// A decision, and the correction that it was typed as.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    decision: Decision,
    typed: Option<Correction>,
}

impl Numbered {
    fn is_named_by(&self, decision: &Decision) -> bool {
        let game = &self.game;
        game.source == decision.source && game.file == decision.file && game.has(decision.snapshot)
    }
}

impl Session {
    /// Applies a correction to the games as they are now, or says why it cannot hold and changes nothing.
    /// It overrules any older one. A result ends a game that is being played.
    pub fn correct(&mut self, correction: Correction) -> Result<(), Refusal> {
        let decision = self.decision(&correction)?;
        self.add(Standing { decision, typed: Some(correction) });
        Ok(())
    }

    /// Takes a correction back, and says whether there was such a one.
    pub fn withdraw(&mut self, correction: &Correction) -> bool {
        if let Some(index) = self.corrections.iter().position(|known| known == correction) {
            self.corrections.remove(index);
            self.reconsider(|numbered| numbered.game.number == correction.game());
            return true;
        }
        self.remove(|standing| standing.typed.as_ref() == Some(correction))
    }

    /// The decision that a correction comes to as the games are now, or why it cannot hold.
    pub fn decision(&mut self, correction: &Correction) -> Result<Decision, Refusal> {
        self.decision_beside(correction, &[])
    }

    /// The same, for a caller who keeps other decisions about that game itself.
    pub fn decision_beside(
        &mut self,
        correction: &Correction,
        others: &[Decision],
    ) -> Result<Decision, Refusal> {
        self.refresh();
        let numbered = self.find(correction.game()).ok_or_else(|| no_such_game(correction))?;
        let (mut standing, _) = self.decisions_of(&numbered);
        standing.extend_from_slice(others);
        let is_being_played = self.is_live && !self.is_finished(correction.game());
        let latest = is_being_played.then_some(self.sources.boards);
        let boards = Some(self.boards_of(&numbered));
        game_corrections::decision(&numbered.game, &standing, correction, latest, boards)
    }

    /// Applies a decision, which may have been stored. If it cannot hold, it is among its game's
    /// [`refusals`](Game::refusals), and if its game is not there, among the [unmatched](Session::unmatched).
    pub fn decide(&mut self, decision: Decision) {
        self.add(Standing { decision, typed: None });
    }

    /// Takes a decision back, and says whether there was such a one.
    pub fn undo(&mut self, decision: &Decision) -> bool {
        self.remove(|standing| standing.decision == *decision)
    }

    /// The decisions that stand, in the order in which they were made.
    pub fn decisions(&self) -> impl Iterator<Item = &Decision> {
        self.decisions.iter().map(|standing| &standing.decision)
    }

    /// The corrections and decisions that name no game so far.
    pub fn unmatched(&self) -> Vec<Refusal> {
        let games = || self.undecided().chain(&self.sources.finished);
        let numbers = games().map(|numbered| numbered.game.number);
        let known: BTreeSet<_> = numbers.chain(self.taken.iter().copied()).collect();
        let corrections =
            self.corrections.iter().filter(|correction| !known.contains(&correction.game()));
        let decisions =
            self.decisions().filter(|decision| !games().any(|game| game.is_named_by(decision)));
        let lost = |decision| Refusal::new(decision, "its game is no longer found");
        corrections.map(no_such_game).chain(decisions.map(lost)).collect()
    }

    /// A game as of the last [`Session::updates`], under some more decisions that the caller keeps itself.
    /// There is none if it is dropped.
    pub fn game_under(&mut self, number: u64, others: &[Decision]) -> Option<Game> {
        let numbered = self.find(number)?;
        self.present(numbered, others)
    }

    /// Which way up one of a game's boards was taken to be, as of the last [`Session::updates`].
    pub fn orientation(&self, game: u64, board: u64) -> Option<Orientation> {
        let numbered = self.undecided().find(|numbered| numbered.game.number == game)?;
        self.sources.all[numbered.source].track.view(numbered.id, board)
    }

    fn find(&self, number: u64) -> Option<Numbered> {
        self.undecided().find(|numbered| numbered.game.number == number).cloned()
    }

    fn boards_of(&mut self, numbered: &Numbered) -> Boards<'_> {
        Boards { track: &mut *self.sources.all[numbered.source].track, id: numbered.id }
    }

    /// Making a decision twice is making it once: it only becomes the latest.
    fn add(&mut self, new: Standing) {
        let decision = new.decision.clone();
        let is_latest = |last: &Standing| last.typed.is_some() && last.typed == new.typed;
        if !self.decisions.last().is_some_and(is_latest) {
            self.decisions.retain(|old| old.decision != decision);
            self.decisions.push(new);
        }
        self.reconsider(|game| game.is_named_by(&decision));
    }

    fn remove(&mut self, is_wanted: impl Fn(&Standing) -> bool) -> bool {
        let Some(index) = self.decisions.iter().rposition(is_wanted) else { return false };
        let removed = self.decisions.remove(index);
        self.reconsider(|game| game.is_named_by(&removed.decision));
        true
    }

    /// Shows some games anew, after their pictures have been read with what is now decided.
    fn reconsider(&mut self, is_affected: impl Fn(&Numbered) -> bool) {
        #[cfg(feature = "vision")]
        {
            let source = self.undecided().find(|game| is_affected(game)).map(|game| game.source);
            source.into_iter().for_each(|source| self.review(source));
        }
        self.show_again(is_affected);
    }

    /// Lets go of the decisions about a game that has been taken.
    pub(super) fn forget_decisions(&mut self, numbered: &Numbered) {
        let numbers = self.corrections.iter().map(Correction::game);
        self.taken.extend(numbers.filter(|&number| number == numbered.game.number));
        self.decisions.retain(|standing| !numbered.is_named_by(&standing.decision));
    }

    pub(super) fn is_decided(&self, numbered: &Numbered) -> bool {
        self.corrections.iter().any(|correction| correction.game() == numbered.game.number)
            || self.decisions().any(|decision| numbered.is_named_by(decision))
    }

    pub(super) fn decided(&mut self, numbered: &Numbered, others: &[Decision]) -> Option<Game> {
        let (mut decisions, refusals) = self.decisions_of(numbered);
        decisions.extend_from_slice(others);
        let boards = Some(self.boards_of(numbered));
        let mut game = game_corrections::decided(&numbered.game, &decisions, boards)?;
        game.refusals.extend(refusals);
        Some(game)
    }

    /// The decisions about a game, and why some of the corrections that came before it come to none.
    fn decisions_of(&mut self, numbered: &Numbered) -> (Vec<Decision>, Vec<Refusal>) {
        let mut waiting = self.corrections.clone();
        waiting.retain(|correction| correction.game() == numbered.game.number);
        let mut decisions = Vec::new();
        let mut refusals = Vec::new();
        // One may follow on from another that was given later.
        while refusals.len() < waiting.len() {
            let count = waiting.len();
            refusals.clear();
            for correction in std::mem::take(&mut waiting) {
                let boards = Some(self.boards_of(numbered));
                match game_corrections::decision(
                    &numbered.game,
                    &decisions,
                    &correction,
                    None,
                    boards,
                ) {
                    Ok(decision) => decisions.push(decision),
                    Err(refusal) => {
                        refusals.push(refusal);
                        waiting.push(correction);
                    }
                }
            }
            if waiting.len() < count {
                refusals.clear();
            }
        }
        decisions
            .extend(self.decisions().filter(|decision| numbered.is_named_by(decision)).cloned());
        (decisions, refusals)
    }
}

fn no_such_game(correction: &Correction) -> Refusal {
    Refusal::of_fix(correction, format!("there is no game {}", correction.game()))
}

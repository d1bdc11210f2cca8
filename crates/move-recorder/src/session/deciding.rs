//! The decisions of a session: making them, undoing them, and the games that they make.

use std::collections::BTreeSet;

use game_decoder::decision::{self, Boards};
use game_decoder::has_snapshot;

use super::Session;
use super::sources::Numbered;
use crate::{Correction, Decision, Game, Refusal, Status, WholeGame};

/// A decision, and the correction that it was typed as.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    decision: Decision,
    typed: Option<Correction>,
}

impl Numbered {
    fn has_number(&self, number: u64) -> bool {
        self.numbers().any(|part| part == number)
    }

    fn is_named_by(&self, decision: &Decision) -> bool {
        let parts = &self.played.parts;
        parts[0].source == decision.source
            && parts[0].file == decision.file
            && has_snapshot(&parts[0], &parts[parts.len() - 1], decision.snapshot)
    }
}

impl Session {
    /// Applies a correction to the games as they are now, or says why it cannot hold and changes
    /// nothing. A result ends a game that is still running.
    pub fn correct(&mut self, correction: Correction) -> Result<(), Refusal> {
        let decision = self.decision(&correction)?;
        self.add(Standing { decision, typed: Some(correction) });
        Ok(())
    }

    /// Takes a correction back, and says whether there was such a one.
    pub fn withdraw(&mut self, correction: &Correction) -> bool {
        if let Some(index) = self.corrections.iter().position(|known| known == correction) {
            self.corrections.remove(index);
            self.show_again(|game| game.has_number(correction.game()));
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
        let game = self.undecided().find(|game| game.has_number(correction.game())).cloned();
        let game = game.ok_or_else(|| no_such_game(correction))?;
        let (mut standing, _) = self.decisions_of(&game);
        standing.extend_from_slice(others);
        let is_running = !self.is_finished(correction.game());
        let latest = is_running.then_some(self.sources.boards);
        let boards =
            &mut Boards { played: &game.played, track: &mut *self.sources.all[game.source].track };
        decision::anchor_one(&game.played.parts, &standing, correction, latest, Some(boards))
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
        let known: BTreeSet<_> =
            games().flat_map(Numbered::numbers).chain(self.taken.iter().copied()).collect();
        let corrections =
            self.corrections.iter().filter(|correction| !known.contains(&correction.game()));
        let decisions =
            self.decisions().filter(|decision| !games().any(|game| game.is_named_by(decision)));
        let lost = |decision| Refusal::new(decision, "its game is no longer found");
        corrections.map(no_such_game).chain(decisions.map(lost)).collect()
    }

    /// The numbers of the first parts of the games, as of the last [`Session::updates`].
    pub fn whole_games(&self) -> impl Iterator<Item = u64> {
        self.undecided().map(|game| game.played.parts[0].number)
    }

    /// One of them, under some more decisions that the caller keeps itself. There is none if it is dropped.
    pub fn whole_game(&mut self, number: u64, others: &[Decision]) -> Option<WholeGame> {
        let game = self.undecided().find(|game| game.has_number(number))?.clone();
        let first_unsettled = |number| {
            let shown = self.shown.game(number)?;
            let is_followed =
                shown.status == Status::Broken && game.numbers().last() != Some(number);
            if is_followed {
                return None;
            }
            shown.moves.get(self.shown.settled(number)?).map(|recorded| recorded.board)
        };
        let unsettled = game.numbers().find_map(first_unsettled);
        let mut parts = self.decided_beside(&game, others);
        self.annotate(&mut parts, &game.presses);
        WholeGame::new(parts, !self.finished.contains_key(&game.played.parts[0].number), unsettled)
    }

    /// Making a decision twice is making it once: it only becomes the latest.
    fn add(&mut self, new: Standing) {
        let is_same = |old: &Standing| {
            old.decision == new.decision || (old.typed.is_some() && old.typed == new.typed)
        };
        let decision = new.decision.clone();
        match self.decisions.iter().position(is_same) {
            Some(_) if matches!(decision.verdict, crate::Verdict::Play(_)) => return,
            Some(index) => {
                let old = self.decisions.remove(index);
                self.decisions.push(old);
            }
            None => self.decisions.push(new),
        }
        self.show_again(|game| game.is_named_by(&decision));
    }

    fn remove(&mut self, is_wanted: impl Fn(&Standing) -> bool) -> bool {
        let Some(index) = self.decisions.iter().position(is_wanted) else { return false };
        let removed = self.decisions.remove(index);
        self.show_again(|game| game.is_named_by(&removed.decision));
        true
    }

    /// Lets go of the decisions about a game that has been taken.
    pub(super) fn forget_decisions(&mut self, game: &Numbered) {
        let numbers = self.corrections.iter().map(Correction::game);
        self.taken.extend(numbers.filter(|&number| game.has_number(number)));
        self.decisions.retain(|standing| !game.is_named_by(&standing.decision));
    }

    pub(super) fn is_decided(&self, game: &Numbered) -> bool {
        self.corrections.iter().any(|correction| game.has_number(correction.game()))
            || self.decisions().any(|decision| game.is_named_by(decision))
    }

    pub(super) fn decided(&mut self, game: &Numbered) -> Vec<Game> {
        self.decided_beside(game, &[])
    }

    fn decided_beside(&mut self, game: &Numbered, others: &[Decision]) -> Vec<Game> {
        let (mut decisions, refusals) = self.decisions_of(game);
        decisions.extend_from_slice(others);
        let boards =
            &mut Boards { played: &game.played, track: &mut *self.sources.all[game.source].track };
        let mut parts = decision::apply(&game.played.parts, &decisions, Some(boards));
        for (number, refusal) in refusals {
            let index = parts.iter().rposition(|part| part.number <= number).unwrap_or(0);
            if let Some(part) = parts.get_mut(index) {
                part.refusals.push(refusal);
            }
        }
        parts
    }

    /// The decisions about a game; and the corrections that come to none, with the numbers of their parts.
    fn decisions_of(&mut self, game: &Numbered) -> (Vec<Decision>, Vec<(u64, Refusal)>) {
        let boards =
            &mut Boards { played: &game.played, track: &mut *self.sources.all[game.source].track };
        let mut decisions = Vec::new();
        let mut refusals = Vec::new();
        for number in game.numbers() {
            let own = self.corrections.iter().filter(|correction| correction.game() == number);
            let own: Vec<_> = own.cloned().collect();
            if !own.is_empty() {
                let (made, refused) =
                    decision::anchor(&game.played.parts, &[], &own, None, Some(boards));
                decisions.extend(made);
                refusals.extend(refused.into_iter().map(|refusal| (number, refusal)));
            }
        }
        decisions.extend(self.decisions().filter(|decision| game.is_named_by(decision)).cloned());
        (decisions, refusals)
    }
}

fn no_such_game(correction: &Correction) -> Refusal {
    Refusal::of_fix(correction, format!("there is no game {}", correction.game()))
}

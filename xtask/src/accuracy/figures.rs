//! Scoring what was recorded against what was played.

use std::time::Duration;

use board_core::{Move, Position, Rules};
use move_recorder::{Game, RecordedMove};

use super::sitting::Truth;

/// The counts for one device and variant.
#[derive(Debug, Default)]
pub(super) struct Figures {
    pub(super) games: u64,
    /// Games with every move right, no fault, and the result that was signalled. In atomic chess a
    /// capture is as good as another that leaves the same board, if that is among its alternatives.
    pub(super) exact: u64,
    /// Wrong games with no fault, and no doubt within two plies of the first wrong one.
    pub(super) silent: u64,
    /// Games with a doubt.
    pub(super) doubted: u64,
    /// Games that were recorded but never played.
    pub(super) extra: u64,
    pub(super) time: Duration,
    pub(super) wrong: Vec<String>,
}

fn is_right<R: Rules>(found: &RecordedMove, (before, truth): &(Position<R>, Move)) -> bool {
    let [ours, theirs] = [found.mv(), *truth].map(|mv| before.placement().casualties::<R>(mv));
    found.mv() == *truth
        || (found.alternatives().contains(truth) && ours == theirs && ours.occupied().several())
}

impl Figures {
    /// Counts a game, given those that were recorded from its start to the next one's.
    pub(super) fn count<R: Rules>(&mut self, name: &str, truth: &Truth<R>, found: &[&Game]) {
        self.games += 1;
        self.extra += found.iter().skip(1).filter(|game| !game.is_empty()).count() as u64;
        let moves = found.first().map_or(&[][..], |game| &game.moves);
        let fault = found.first().and_then(|game| game.gaps.first());
        let right = moves
            .iter()
            .zip(&truth.moves)
            .take_while(|(found, truth)| is_right(found, truth))
            .count();
        let has_result =
            truth.signal.is_none() || found.first().is_some_and(|game| game.result == truth.signal);
        self.doubted += u64::from(moves.iter().any(|recorded| !recorded.is_certain()));
        if fault.is_none() && has_result && right == moves.len() && right == truth.moves.len() {
            self.exact += 1;
            return;
        }
        let mut near = moves.iter().take(right + 3).skip(right.saturating_sub(2));
        let is_silent = fault.is_none() && near.all(RecordedMove::is_certain);
        self.silent += u64::from(is_silent);
        let ours: Vec<_> =
            moves.iter().skip(right).take(4).map(|recorded| recorded.mv().to_string()).collect();
        let theirs: Vec<_> =
            truth.moves.iter().skip(right).take(4).map(|(_, mv)| mv.to_string()).collect();
        let remark = match fault {
            Some(fault) => fault.text.clone(),
            None if is_silent => "silent".to_owned(),
            None => String::new(),
        };
        let (ply, plies) = (right + 1, truth.moves.len());
        self.wrong.push(format!(
            "{name}, ply {ply} of {plies}: [{}] for [{}] {remark}",
            ours.join(" "),
            theirs.join(" ")
        ));
    }
}

//! Handing out the games that no later frame can change, and forgetting them.

use std::collections::HashMap;
use std::sync::Arc;

use board_core::Rules;

use super::hypothesis::{Hypothesis, Phase};
use super::line::{Aside, Line};
use super::{Story, limits, rivals};

/// Takes the games before the latest start out of the hypotheses, if that start is borne out.
pub(super) fn take_finished<R: Rules>(hypotheses: &mut Vec<Hypothesis<R>>) -> Option<Story<R>> {
    let mut playing = hypotheses.iter().filter(|hypothesis| hypothesis.is_playing());
    let leader = playing.next().filter(|leader| leader.cost <= limits::NEAR)?;
    let progress = leader.record()?.progress;
    if progress.earlier_games == 0 {
        return None;
    }
    let is_older =
        |other: &Hypothesis<R>| other.record().is_some_and(|line| line.progress.earlier_games == 0);
    if playing.any(|other| is_older(other) && other.cost < leader.cost + limits::MARGIN) {
        return None;
    }
    let mut finished = Arc::clone(earlier_games(leader)?);
    for other in hypotheses.iter().filter(|other| other.is_playing()) {
        if let Some(theirs) = earlier_games(other).filter(|theirs| theirs.hash != finished.hash) {
            rivals::absorb(&mut finished, Some(theirs), (other.cost - leader.cost).max(0.0));
        }
    }
    let reading = Story {
        line: Arc::clone(&finished),
        asides: leader.asides.clone(),
        is_over: true,
        at_rest: None,
    };

    let mut copies = HashMap::new();
    hypotheses.retain_mut(|hypothesis| {
        let Some(line) = hypothesis.record().cloned() else { return false };
        hypothesis.asides = asides_from(hypothesis.asides.as_ref(), line.progress.first_frame);
        match (&hypothesis.phase, line.progress.earlier_games == finished.hash) {
            (Phase::Over(..), _) if line.hash == finished.hash => {
                hypothesis.phase = Phase::Waiting(Some(hypothesis.view));
                hypothesis.asides = None;
                true
            }
            (Phase::Playing(_) | Phase::Over(..), true) => {
                hypothesis
                    .record_mut()
                    .into_iter()
                    .for_each(|line| *line = latest_game(line, &mut copies));
                true
            }
            _ => false,
        }
    });
    Some(reading)
}

/// The end of the games before the latest.
fn earlier_games<R: Rules>(hypothesis: &Hypothesis<R>) -> Option<&Arc<Line<R>>> {
    hypothesis.record()?.game().last()?.parent.as_ref()
}

/// A line without the games before its latest. Lines that shared a node share its copy, and the
/// map holds the original so that its address is not used again.
fn latest_game<R: Rules>(
    line: &Arc<Line<R>>,
    copies: &mut HashMap<*const Line<R>, [Arc<Line<R>>; 2]>,
) -> Arc<Line<R>> {
    let nodes: Vec<_> = line.game().collect();
    let mut parent: Option<Arc<Line<R>>> = None;
    for &node in nodes.iter().rev() {
        let [_, copy] = copies.entry(Arc::as_ptr(node)).or_insert_with(|| {
            let mut copy = Line::clone(node);
            copy.parent = parent.clone();
            copy.progress.earlier_games = 0;
            copy.progress.games -= nodes[nodes.len() - 1].progress.games;
            copy.hash = copy.rehash();
            copy.depth = parent.as_ref().map_or(0, |parent| parent.depth + 1);
            [Arc::clone(node), Arc::new(copy)]
        });
        parent = Some(Arc::clone(copy));
    }
    parent.unwrap_or_else(|| Arc::clone(line))
}

/// The asides from a frame on.
fn asides_from<R: Rules>(last: Option<&Arc<Aside<R>>>, first_frame: u64) -> Option<Arc<Aside<R>>> {
    let kept: Vec<_> = last?.iter().take_while(|aside| aside.frame.index > first_frame).collect();
    kept.into_iter().rev().fold(None, |earlier, aside| {
        let Aside { event, line, frame, view, .. } = &**aside;
        Some(Arc::new(Aside {
            earlier,
            event: event.clone(),
            line: Arc::clone(line),
            frame: Arc::clone(frame),
            view: *view,
        }))
    })
}

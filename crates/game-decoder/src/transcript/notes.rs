//! What happened on the board that is not in the game.

use std::sync::Arc;

use board_core::{Move, Rules, Square, attacks};
use game_record::{FaultKind, Note, NoteKind, Score};

use super::seen;
use crate::model::assumed;
use crate::routes;
use crate::search::{Aside, Incident, Line, Step, Story};

/// A takeback, over however many frames it took.
struct Undoing<'a, R: Rules> {
    /// The line before it, and after.
    peak: &'a Arc<Line<R>>,
    base: &'a Arc<Line<R>>,
    first: &'a Aside<R>,
}

impl<R: Rules> Story<R> {
    /// The takebacks of its last game, oldest first.
    fn undoings(&self) -> Vec<Undoing<'_, R>> {
        let mut all: Vec<Undoing<'_, R>> = Vec::new();
        for aside in self.incidents() {
            let Incident::Takeback(peak) = &aside.event else { continue };
            match all.last_mut() {
                Some(last)
                    if last.base.hash == peak.hash && peak.frame.index < last.first.frame.index =>
                {
                    last.base = &aside.line;
                }
                _ => all.push(Undoing { peak, base: &aside.line, first: aside }),
            }
        }
        all
    }
}

/// The notes on takebacks and on the board being turned, each with the index of the step that it
/// follows.
pub(super) fn incidents<R: Rules>(
    reading: &Story<R>,
    steps: &[&Arc<Line<R>>],
) -> Vec<(usize, Note)> {
    // A note on moves that were later taken back goes where the game left them.
    let index_of = |line: &Arc<Line<R>>| {
        let kept = |line: &Arc<Line<R>>| {
            let index = usize::try_from(line.depth.checked_sub(steps[0].depth)?).ok()?;
            (steps.get(index)?.hash == line.hash).then_some(index)
        };
        line.game().find_map(kept).unwrap_or(0)
    };
    let mut notes = Vec::new();
    for aside in reading.incidents() {
        if let Incident::TurnedRound = aside.event {
            let text = "the board was turned round".to_owned();
            notes.push((index_of(&aside.line), note(aside, NoteKind::Orientation, text)));
        }
    }
    notes.extend(analysis(reading).map(|note| (steps.len() - 1, note)));
    for undoing in reading.undoings() {
        let index = index_of(undoing.base);
        let next = steps.get(index + 1).and_then(|next| next.mv());
        if !undoing.is_part_of(next) {
            notes.extend(undoing.note().map(|note| (index, note)));
        }
    }
    notes
}

/// The note on the first stretch of analysis that is long enough to have been play.
fn analysis<R: Rules>(story: &Story<R>) -> Option<Note> {
    story.incidents().into_iter().find_map(|aside| {
        let Incident::Analysis(analysed) = &aside.event else { return None };
        let end = aside.line.frame.index;
        let moves =
            analysed.game().take_while(|line| line.frame.index >= end && line.mv().is_some());
        let (others, first) = moves.enumerate().last()?;
        if others < routes::MOST_PLIES {
            return None;
        }
        let plies = others + 1;
        let text = format!("{plies} plies after the end were taken for analysis, and left out");
        Some(Note::new(NoteKind::Analysis, first.frame.board.number, 0, text))
    })
}

fn note<R: Rules>(aside: &Aside<R>, kind: NoteKind, text: String) -> Note {
    Note::new(kind, aside.frame.board.number, 0, text).seen(seen(&aside.frame, aside.view))
}

impl<R: Rules> Undoing<'_, R> {
    /// The steps that were undone, oldest first.
    fn steps(&self) -> Vec<&Arc<Line<R>>> {
        let mut steps: Vec<_> =
            self.peak.game().take_while(|line| line.depth > self.base.depth).collect();
        steps.reverse();
        steps
    }

    /// Whether all that was undone is one piece on its way, which was no change of mind.
    fn is_part_of(&self, next: Option<Move>) -> bool {
        let [step] = self.steps()[..] else { return false };
        let before = self.base.position.placement();
        let changed = before.difference(step.position.placement());
        let seconds = step.seconds_until(&self.first.frame);
        let is_put_back =
            (seen(&self.first.frame, self.first.view).misfits(before) & changed).is_empty();
        if is_put_back {
            return false;
        }
        match (step.mv(), next) {
            _ if seconds.is_some_and(|seconds| seconds < assumed::PASSING_SECONDS) => true,
            (Some(shown), Some(next)) => passes(next, shown.to()),
            (None, Some(next)) => changed.contains(next.from()) || changed.contains(next.to()),
            (_, None) => false,
        }
    }

    fn note(&self) -> Option<Note> {
        let steps = self.steps();
        let moves: Vec<_> = steps.iter().filter_map(|line| line.mv()).collect();
        let Some(line) = steps.iter().find(|line| line.mv().is_none()) else {
            let sans: Vec<_> =
                steps.iter().filter_map(|line| Some(line.san()?.to_string())).collect();
            let verb = if sans.len() == 1 { "was" } else { "were" };
            let text = format!("{} {verb} taken back", sans.join(" "));
            return Some(Note { moves, ..note(self.first, NoteKind::Takeback, text) });
        };
        let wrong = *line.position.placement();
        let (kind, text) =
            match (&line.step, FaultKind::diagnose(&line.parent.as_ref()?.position, &wrong)) {
                (Step::Illegal, FaultKind::NoLegalMove { attempt: Some((uci, reason)), .. }) => (
                    NoteKind::IllegalMove,
                    format!(
                        "the move from {} to {} is illegal ({reason}) and was put right",
                        uci.from, uci.to
                    ),
                ),
                (Step::Illegal, fault) => {
                    (NoteKind::IllegalMove, format!("an illegal move was put right: {fault}"))
                }
                (_, fault) => (
                    NoteKind::Unexplained,
                    format!("a position that no legal play explains was put right: {fault}"),
                ),
            };
        Some(Note { moves, ..Note::new(kind, line.frame.board.number, 0, text).seen(wrong.into()) })
    }
}

/// Whether a piece that rested on `square` was on its way to making `mv`.
fn passes(mv: Move, square: Square) -> bool {
    mv.castling_side().is_some()
        || mv.to() == square
        || attacks::between(mv.from(), mv.to()).contains(square)
}

pub(super) fn signal<R: Rules>(
    aside: &Aside<R>,
    score: Score,
    overruled_by: Option<Score>,
    ply: usize,
) -> Note {
    let text = match overruled_by {
        Some(result) => {
            format!("the kings signal {score}, but the last position makes it {result}")
        }
        None => format!("the kings signal {score}"),
    };
    Note { ply, ..note(aside, NoteKind::Result, text) }
}

//! One thing to check: a doubt or a note, with its boards and the choices that settle it.

use board_core::Move;
use game_record::{Doubt, Game, Note, NoteKind, Ply};

use crate::album::Photograph;
use crate::picture::Picture;
use crate::words;

const AT_A_BREAK: &str =
    " If play went on, enter the missing moves from the scoresheet in the box below.";

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) title: String,
    pub(crate) text: String,
    /// How many moves of the game have been played in its picture.
    pub(crate) ply: usize,
    pub(crate) picture: Picture,
    /// The number of the snapshot that it is about, and the photographs up to that.
    pub(crate) board: u64,
    pub(crate) photographs: Vec<Photograph>,
    pub(crate) choices: Vec<Choice>,
    /// The first ply of the doubts that hang on each other, and so have one answer between them.
    pub(crate) question: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) fix: String,
    pub(crate) words: String,
}

/// The choice that a ply is this move. It is given in UCI, which means the same in any rival game.
fn played(game: &Game, ply: usize, mv: Move, words: String) -> Choice {
    Choice { fix: format!("{}:{ply}={}", game.number, mv.uci(game.variant.castling())), words }
}

fn ended(game: &Game, plies: usize, words: String) -> Choice {
    Choice { fix: format!("{}:{}=end", game.number, plies + 1), words }
}

/// Doubts that are no more than a move apart are one question.
fn first_of_question(game: &Game, mut ply: usize) -> usize {
    let is_doubted = |ply: &usize| *ply > 0 && !game.moves[ply - 1].is_certain();
    while let Some(earlier) = (ply.saturating_sub(2)..ply).find(is_doubted) {
        ply = earlier;
    }
    ply
}

impl Card {
    pub(crate) fn of_doubt(game: &Game, ply: &Ply<'_>) -> Self {
        let recorded = ply.recorded;
        let mut choices = Vec::new();
        let may_go_on = recorded.doubts().iter().any(|doubt| matches!(doubt, Doubt::WentOn(..)));
        choices.push(match may_go_on && ply.number == game.moves.len() {
            true => ended(game, ply.number, format!("{ply} was played, and was the last move")),
            false => played(game, ply.number, recorded.mv(), format!("{ply} was played")),
        });
        choices.extend(recorded.doubts().iter().map(|doubt| match *doubt {
            Doubt::OtherMove(mv, san) => {
                played(game, ply.number, mv, format!("{san} was played instead of {ply}"))
            }
            Doubt::NotPlayed => ended(game, ply.number - 1, format!("The game ended before {ply}")),
            Doubt::WentOn(mv, san) => {
                played(game, ply.number + 1, mv, format!("The game went on with {san}"))
            }
        }));
        let question = words::sentence(&ply.question().unwrap_or_default());
        Self {
            title: format!("{ply} is {}% likely", (100.0 * recorded.probability()).floor()),
            text: if recorded.is_inferred() {
                format!("No snapshot shows it. {question}")
            } else {
                question
            },
            ply: ply.number,
            picture: Picture::new(ply.after.placement)
                .seen(recorded.board(), recorded.observed())
                .moves(&[recorded.mv()], recorded.alternatives()),
            board: recorded.board(),
            photographs: Vec::new(),
            choices,
            question: Some(first_of_question(game, ply.number)),
        }
    }

    pub(crate) fn of_note(game: &Game, note: &Note, plies: &[Ply<'_>]) -> Self {
        let is_gap = note.kind == NoteKind::Gap;
        // The snapshot of a gap also shows the move after it.
        let shown =
            plies.len().min(if is_gap { note.ply + note.moves.len() + 1 } else { note.ply });
        let decoded = plies[..shown].last().map_or(game.start.placement, |ply| ply.after.placement);
        let picture = Picture::new(decoded).seen(note.board, note.observed.as_ref());
        let last = plies[..note.ply.min(plies.len())].last();
        let mut choices = Vec::new();
        match (note.kind, note.moves.first(), last) {
            (NoteKind::Result, Some(&mv), _) => {
                choices.push(played(
                    game,
                    note.ply + 1,
                    mv,
                    format!("The king's step to {} was a move", mv.to()),
                ));
            }
            (NoteKind::Takeback, Some(_), _) => {
                let words = "The game ended with these moves, and the rest was analysis".to_owned();
                let moves = note.moves.iter().map(|mv| mv.uci(game.variant.castling()).to_string());
                let moves = moves.collect::<Vec<_>>().join(" ");
                choices.push(Choice {
                    fix: format!("{}:{}={moves} end", game.number, note.ply + 1),
                    words,
                });
            }
            (NoteKind::IllegalMove | NoteKind::Unexplained, _, Some(last)) => {
                choices.push(ended(game, note.ply, format!("The game had ended with {last}")));
            }
            _ => {}
        }
        let when = last.map_or("At the start".to_owned(), |last| format!("After {last}"));
        Self {
            title: format!("{when}: {}", note.kind.to_string().replace("illegal-", "illegal ")),
            text: words::sentence(&note.text) + if game.is_break(note) { AT_A_BREAK } else { "" },
            ply: shown,
            picture: if is_gap {
                picture.moves(&note.moves, &[])
            } else {
                picture.moves(&[], &note.moves)
            },
            board: note.board,
            photographs: Vec::new(),
            choices,
            question: None,
        }
    }
}

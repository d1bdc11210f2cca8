//! One thing to check: a gap, a doubt or a note, with its boards and the choices that settle it.

use board_core::Color;
use game_record::{Address, Doubt, GapKind, Note, NoteKind, Ply};

use crate::album::Photograph;
use crate::picture::Picture;
use crate::places::Places;
use crate::words;

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) title: String,
    pub(crate) text: String,
    /// The index of the game's step that its picture shows.
    pub(crate) step: usize,
    pub(crate) picture: Picture,
    /// The number of the snapshot that it is about, and the photographs up to that.
    pub(crate) board: u64,
    pub(crate) photographs: Vec<Photograph>,
    pub(crate) choices: Vec<Choice>,
    /// Where the moves that it asks for would stand, if it asks for some.
    pub(crate) wanted: Option<Address>,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) fix: String,
    pub(crate) words: String,
}

impl Card {
    pub(crate) fn of_doubt(places: &Places<'_>, ply: &Ply<'_>) -> Self {
        let recorded = ply.recorded;
        let step = places.after(ply.number);
        let may_go_on = recorded.doubts().iter().any(|doubt| matches!(doubt, Doubt::WentOn(..)));
        let mut choices = vec![if may_go_on && step + 1 == places.stops.len() {
            places.choice(step, "end", format!("{ply} was played, and was the last move"))
        } else {
            places.played(step - 1, recorded.mv(), format!("{ply} was played"))
        }];
        choices.extend(recorded.doubts().iter().filter_map(|doubt| match *doubt {
            Doubt::OtherMove(mv, san) => {
                Some(places.played(step - 1, mv, format!("{san} was played instead of {ply}")))
            }
            Doubt::NotPlayed => {
                Some(places.choice(step - 1, "end", format!("The game ended before {ply}")))
            }
            Doubt::WentOn(mv, san) => {
                Some(places.played(step, mv, format!("The game went on with {san}")))
            }
            Doubt::Unseen => None,
        }));
        let question = words::sentence(&ply.question().unwrap_or_default());
        Self {
            title: format!("{ply} is {}% likely", (100.0 * recorded.probability()).floor()),
            text: if recorded.is_inferred() {
                format!("No snapshot shows it. {question}")
            } else {
                question
            },
            step,
            picture: Picture::new(ply.after.placement)
                .seen(recorded.board(), recorded.observed())
                .moves(&[recorded.mv()], recorded.alternatives()),
            board: recorded.board(),
            photographs: Vec::new(),
            choices,
            wanted: None,
        }
    }

    /// The card of the gap with this index.
    pub(crate) fn of_gap(places: &Places<'_>, index: usize, plies: &[Ply<'_>]) -> Self {
        let gap = &places.game.gaps[index];
        let step = places.before_gap(index);
        let before = &places.stops[step];
        let last = plies[..gap.ply].last();
        let mut choices = Vec::new();
        if let Some(last) = last {
            choices.push(places.choice(
                step,
                "end",
                format!("The game had ended with {last}; leave out all after it"),
            ));
        }
        if index + 1 < places.game.gaps.len() && places.game.gaps[index + 1].ply > gap.ply {
            choices.push(places.choice(
                step + 1,
                "drop",
                "The moves up to the next gap were no play".to_owned(),
            ));
        }
        let side = if before.position.turn == Color::White { "White" } else { "Black" };
        let first = match before.is_numbered {
            true => format!("{side}'s move {}", before.position.fullmove_number),
            false => format!("{side}'s next move"),
        };
        let (title, picture) = match (gap.kind, last) {
            (GapKind::LateStart, _) => (
                "The first moves are missing".to_owned(),
                Picture::new(places.game.start.placement),
            ),
            (kind, last) => {
                let when = last.map_or("At the start".to_owned(), |last| format!("After {last}"));
                let what = if kind == GapKind::IllegalMove { "an illegal move" } else { "a gap" };
                (
                    format!("{when}: {what}"),
                    Picture::new(before.position.placement).seen(gap.board, gap.observed.as_ref()),
                )
            }
        };
        let whereabouts = places.game.whereabouts(gap);
        let whereabouts = whereabouts.map_or(String::new(), |it| format!(" That is {it}."));
        Self {
            title,
            text: format!(
                "{}{whereabouts} Enter the missing moves from the scoresheet, from {first} on.",
                words::cause(gap)
            ),
            step,
            picture,
            board: gap.resumption.map_or(gap.board, |next| next.board),
            photographs: Vec::new(),
            choices,
            wanted: Some(places.address(step)),
        }
    }

    pub(crate) fn of_note(places: &Places<'_>, note: &Note, plies: &[Ply<'_>]) -> Self {
        let game = places.game;
        let is_gap = note.kind == NoteKind::Gap;
        // The snapshot of a gap also shows the move after it.
        let step = places.after(if is_gap { note.ply + note.moves.len() + 1 } else { note.ply });
        let picture = Picture::new(places.stops[step].position.placement)
            .seen(note.board, note.observed.as_ref());
        let last = plies[..note.ply.min(plies.len())].last();
        let mut choices = Vec::new();
        match (note.kind, note.moves.first(), last) {
            (NoteKind::Result, Some(&mv), _) => {
                choices.push(places.played(
                    step,
                    mv,
                    format!("The king's step to {} was a move", mv.to()),
                ));
            }
            (NoteKind::Takeback, Some(_), _) => {
                let words = "The game ended with these moves, and the rest was analysis".to_owned();
                let moves = note.moves.iter().map(|mv| mv.uci(game.variant.castling()).to_string());
                let moves = moves.collect::<Vec<_>>().join(" ");
                choices.push(places.choice(step, &format!("{moves} end"), words));
            }
            (NoteKind::IllegalMove | NoteKind::Unexplained, _, Some(last)) => {
                choices.push(places.choice(
                    step,
                    "end",
                    format!("The game had ended with {last}; leave out all after it"),
                ));
            }
            _ => {}
        }
        let when = last.map_or("At the start".to_owned(), |last| format!("After {last}"));
        Self {
            title: format!("{when}: {}", note.kind.to_string().replace("illegal-", "illegal ")),
            text: words::sentence(&note.text),
            step,
            picture: if is_gap {
                picture.moves(&note.moves, &[])
            } else {
                picture.moves(&[], &note.moves)
            },
            board: note.board,
            photographs: Vec::new(),
            choices,
            wanted: None,
        }
    }
}

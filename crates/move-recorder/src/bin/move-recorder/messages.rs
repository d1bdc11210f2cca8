//! What is said on standard error, and the way out of each refusal.

use std::collections::BTreeSet;

use cli_support::Diagnostic;
use move_recorder::{
    ConcernKind, Fault, FaultKind, Game, Note, Ply, ReadError, ReadErrorKind, Refusal, Scene,
    TextError, Variant, concerns,
};

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn unread(error: &ReadError) -> Diagnostic {
    if let Some(pattern) = &error.suggestion {
        let quoted = format!("'{}'", pattern.replace('\'', r"\x27"));
        return Diagnostic::error(error).help(Some(format!(
            "a board is a FEN, or eight rows of eight squares. For a form of your own, start from --pattern {}; its \
             groups are board, rank, lift, place, time and source. Text that is not UTF-8 may need --encoding",
            cli_support::printable(&quoted)
        )));
    }
    let help = match &error.kind {
        ReadErrorKind::OtherLayout(_) => {
            "give each form a file of its own, or state the one that you want with --input or --pattern"
        }
        ReadErrorKind::AmbiguousField(names) => {
            let option = |name: &String| {
                if name.contains(' ') {
                    format!("--field '{name}'")
                } else {
                    format!("--field {name}")
                }
            };
            return Diagnostic::error(error).help(Some(format!(
                "pick one: {}",
                names.iter().map(option).collect::<Vec<_>>().join(" or ")
            )));
        }
        ReadErrorKind::Text(TextError::Binary(kind)) if kind.contains("image") => {
            "name a photograph by its file, ending in .jpg or .png"
        }
        ReadErrorKind::Text(TextError::Binary(_)) => "unpack it, or save it as plain text or CSV",
        ReadErrorKind::Text(TextError::LineTooLong(_)) => {
            "put each board, or each game, on a line of its own"
        }
        ReadErrorKind::NoBoards => {
            "a board is a FEN, or eight rows of eight squares; text that is not UTF-8 may need --encoding"
        }
        ReadErrorKind::NoClasses => {
            "list them in the recogniser's order, with . for empty: --classes .PNBRQKpnbrqk, or .wb for colours alone"
        }
        ReadErrorKind::Pgn => "`move-recorder boards FILE` turns PGN into boards",
        ReadErrorKind::UnknownPiece { .. } => {
            "a piece is a letter of FEN, or W or B and then K, Q, R, B, N or P; `?` is a square that could not be read"
        }
        ReadErrorKind::Count { .. } => "correct the count, or leave the line out",
        ReadErrorKind::UnknownField(_) => {
            "--field takes the name of a column or key, or a board's number on its line"
        }
        ReadErrorKind::Json(_) => "the boards before it are recorded",
        _ if error.board.is_some() => "correct or remove the board; --repair bridges a missing one",
        _ => return Diagnostic::error(error),
    };
    Diagnostic::error(error).help(Some(help))
}

pub(crate) fn fault(fault: &Fault, game: &Game, is_repairing: bool) -> Diagnostic {
    let help = match fault.kind {
        FaultKind::Vague => {
            "--repair reads boards that show only occupancy or colours, or have unknown squares"
        }
        FaultKind::StartUnknown | FaultKind::NoGame => "give the position with --start",
        FaultKind::TooLong => return Diagnostic::error(fault),
        FaultKind::NoLegalMove { .. }
            if game.variant == Variant::Standard
                && game.start.placement.occupied().len() == 32
                && game.continues.is_none()
                && game.start != Default::default() =>
        {
            "--variant chess960 castles from other squares; --repair recovers a game from misread or missing boards"
        }
        _ if is_repairing => "the moves before it are kept, and any play after it is a set-up game",
        _ => "--repair recovers a game from lifted pieces and misread or missing boards",
    };
    Diagnostic::error(fault).help(Some(help))
}

pub(crate) fn refusal(refusal: &Refusal) -> Diagnostic {
    let help = "the game is written without it; plies count from 1, so move n is ply 2n-1 for White and 2n for Black";
    Diagnostic::error(refusal).help(Some(help))
}

pub(crate) fn unused_rows(lines: &BTreeSet<u64>) -> Diagnostic {
    let numbers: Vec<_> = lines.iter().map(u64::to_string).collect();
    let rows = match &numbers[..] {
        [only] => format!("the row on line {only} of the table of tags matches"),
        several => format!("the rows on lines {} of the table of tags match", several.join(", ")),
    };
    let help = "`game` is a game's number in the run, and `source` a board's name in the log";
    Diagnostic::warning(format_args!("{rows} no game")).help(Some(help))
}

fn doubt(ply: &Ply<'_>) -> String {
    format!("{ply} (ply {}) is uncertain: {}", ply.number, ply.question().unwrap_or_default())
}

/// The notes of a game, less the one that its fault repeats.
fn notes(game: &Game) -> impl Iterator<Item = &Note> {
    let is_fault = |note: &Note| {
        use move_recorder::NoteKind::{IllegalMove, Unexplained};
        matches!(note.kind, IllegalMove | Unexplained)
            && game.fault.as_ref().is_some_and(|fault| fault.board == note.board)
    };
    game.notes.iter().filter(move |note| !is_fault(note))
}

/// A warning if a result that was given is not the one on the board.
pub(crate) fn wrong_result(game: &Game) -> Option<Diagnostic> {
    let found = concerns(std::slice::from_ref(game), Scene::default());
    let wrong = found.iter().find(|concern| concern.kind == ConcernKind::WrongResult)?;
    Some(Diagnostic::warning(format_args!("game {}: {}", game.number, wrong.text)))
}

/// The notes and doubts of a game, for the formats that have no place for them.
pub(crate) fn remarks(game: &Game) -> Vec<String> {
    let plies: Vec<_> = game.plies().collect();
    let found = concerns(std::slice::from_ref(game), Scene::default());
    let doubted = found.iter().filter(|concern| concern.kind == ConcernKind::Doubt);
    let doubts = doubted.filter_map(|concern| plies.iter().find(|ply| ply.number == concern.ply));
    let doubts = doubts.map(|ply| (ply.recorded.board(), doubt(ply)));
    let mut remarks: Vec<_> =
        notes(game).map(|note| (note.board, note.text.clone())).chain(doubts).collect();
    remarks.sort_by_key(|(board, _)| *board);
    remarks
        .into_iter()
        .map(|(board, text)| format!("game {}, board {board}: {text}", game.number))
        .collect()
}

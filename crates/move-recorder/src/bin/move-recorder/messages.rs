//! What is said on standard error, and the way out of each refusal.

use std::collections::{BTreeMap, BTreeSet};

use board_core::{Color, Placement};
use cli_support::Diagnostic;
use move_recorder::{
    ConcernKind, Fault, FaultKind, Format, Game, Gap, GapKind, Moment, Note, Ply, ReadError,
    ReadErrorKind, Refusal, Scene, TextError, TimeControl, Variant,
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

/// What is said of a gap, unless the reader's error has said it.
pub(crate) fn gap(
    gap: &Gap,
    game: &Game,
    is_repairing: bool,
    is_filmed: bool,
) -> Option<Diagnostic> {
    let mut concern = format!("game {}: {}", game.number, game.gap_concern(gap).text);
    if let Some(whereabouts) = game.whereabouts(gap) {
        concern += &format!(", {whereabouts}");
    }
    if is_filmed && gap.kind == GapKind::IllegalMove {
        concern += &format!(": {}", gap.text);
    }
    // A fault names boards by their numbers, which mean nothing in footage.
    let cause = |fault: &Fault| if is_filmed { concern.clone() } else { fault.to_string() };
    let fix = format!("--fix '{}:{}'", game.number, moves_wanted(gap, game));
    let diagnostic = match (gap.kind, &gap.fault) {
        (GapKind::LateStart, _) => Diagnostic::warning(concern).help(Some(format!(
            "enter them from the scoresheet with {fix}; if the game did start there, give its FEN with --start"
        ))),
        (GapKind::Contradiction, _) => Diagnostic::error(concern).help(Some(
            "what was entered is kept, and so is the play after it; mend the entry, or add the moves that follow it",
        )),
        (_, Some(fault)) => Diagnostic::error(cause(fault)).help(match fault.kind {
            FaultKind::NoLegalMove { .. } if is_repairing && !may_be_chess960(game) => Some(format!(
                "the play before and after it is kept; enter any missing moves from the scoresheet with {fix}"
            )),
            _ => way_out(fault, game).map(str::to_owned),
        }),
        (_, None) if is_repairing => Diagnostic::error(concern)
            .help(Some(format!("enter the missing moves from the scoresheet with {fix}"))),
        (_, None) => return None,
    };
    Some(diagnostic)
}

/// How the entry that fills a gap begins.
fn moves_wanted(gap: &Gap, game: &Game) -> String {
    let Some(last) = gap.ply.checked_sub(1).and_then(|index| game.plies_from(index).next()) else {
        return format!("{}. MOVES", if gap.is_break() { game.start.fullmove_number } else { 1 });
    };
    if !last.is_numbered {
        return format!("{}=MOVES", gap.ply + 1);
    }
    let dots = if last.after.turn == Color::White { "." } else { "..." };
    format!("{}{dots} MOVES", last.after.fullmove_number)
}

fn may_be_chess960(game: &Game) -> bool {
    let (start, usual) = (game.start.placement, Placement::INITIAL);
    game.variant == Variant::Standard && start != usual && start.occupied() == usual.occupied()
}

fn way_out(fault: &Fault, game: &Game) -> Option<&'static str> {
    Some(match fault.kind {
        FaultKind::Vague => {
            "--repair reads boards that show only occupancy or colours, or have unknown squares"
        }
        FaultKind::StartUnknown | FaultKind::NoGame => "give the position with --start",
        FaultKind::TooLong => return None,
        FaultKind::NoLegalMove { .. } if may_be_chess960(game) => {
            "--variant chess960 castles from other squares; --repair recovers a game from misread or missing boards"
        }
        _ => "--repair recovers a game from lifted pieces and misread or missing boards",
    })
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
    let help = "`game` is a game's number in the run, `file` the file that it begins in, and `source` a board's name in the log";
    Diagnostic::warning(format_args!("{rows} no game")).help(Some(help))
}

fn doubt(ply: &Ply<'_>) -> Option<String> {
    Some(format!("{ply} (ply {}) is uncertain: {}", ply.number, ply.question()?))
}

/// A warning if a result that was given is not the one on the board.
pub(crate) fn wrong_result(game: &Game) -> Option<Diagnostic> {
    game.result?;
    let found = game.concerns(Scene::default());
    let wrong = found.iter().find(|concern| concern.kind == ConcernKind::WrongResult)?;
    Some(Diagnostic::warning(format_args!("game {}: {}", game.number, wrong.text)))
}

/// A warning if `--clock` gives a game no clock, or one that cannot be right.
pub(crate) fn wrong_clock(game: &Game, control: TimeControl) -> Option<Diagnostic> {
    let number = game.number;
    if game.moves.first()?.clock().is_none() {
        let cause = if game.gaps.is_empty() {
            "its moves have no times"
        } else {
            "its first moves are missing"
        };
        return Some(Diagnostic::warning(format_args!(
            "game {number} gets no clock, since {cause}"
        )));
    }
    let flagged = game.plies().find(|ply| ply.recorded.clock() <= Some(control.increment()))?;
    flagged.recorded.clock().filter(|_| game.is_clock_estimated)?;
    let warning = format!("game {number}: by the estimate, the time has run out at {flagged}");
    Some(
        Diagnostic::warning(warning)
            .help(Some("--clock is in seconds: three minutes and two seconds a move is 180+2")),
    )
}

/// The notes and doubts of a game for which a format has no place. In footage each has the moment of its board.
pub(crate) fn remarks(game: &Game, format: Format, moments: &BTreeMap<u64, Moment>) -> Vec<String> {
    let is_left_out = |note: &&Note| match format {
        Format::Pgn => !note.kind.is_about_play(),
        _ => format.streams(),
    };
    let notes = game.notes.iter().filter(is_left_out);
    let mut remarks: Vec<_> = notes.map(|note| (note.board, note.text.clone())).collect();
    if format.streams() {
        remarks.extend(game.plies().filter_map(|ply| Some((ply.recorded.board(), doubt(&ply)?))));
    }
    remarks.sort_by_key(|(board, _)| *board);
    remarks
        .into_iter()
        .map(|(board, text)| match moments.get(&board) {
            Some(moment) => {
                let text = text.replace("no board shows", "no picture shows");
                // The line begins with the name of the game's file.
                let is_named = game.file.as_deref() == Some(&*moment.file);
                match moment.time() {
                    Some(time) if is_named => format!("game {}, at {time}: {text}", game.number),
                    _ => format!("game {}, {moment}: {text}", game.number),
                }
            }
            None => format!("game {}, board {board}: {text}", game.number),
        })
        .collect()
}

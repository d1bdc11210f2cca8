//! One line of JSON for each game.

use std::io::{self, Write};

use board_core::Move;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::{Doubt, Game, Note, Ply};

#[derive(Serialize)]
struct GameView<'a> {
    game: u64,
    file: Option<&'a str>,
    source: Option<&'a str>,
    status: String,
    variant: String,
    start: String,
    result: Option<String>,
    continues: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    starts_late: bool,
    moves: Vec<MoveView>,
    notes: Vec<NoteView>,
}

#[derive(Serialize)]
struct MoveView {
    uci: String,
    san: String,
    fen: String,
    board: u64,
    time: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<MomentView>,
    inferred: bool,
    certain: bool,
    alternatives: Vec<String>,
    probability: f64,
    /// The kinds of its doubts, each once.
    doubts: Vec<&'static str>,
}

#[derive(Serialize)]
struct MomentView {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Serialize)]
struct NoteView {
    kind: String,
    board: u64,
    moves: Vec<String>,
    text: String,
}

/// A space after each comma and colon. DEL and the C1 controls are escaped too, which JSON does not
/// ask for, so that the line is safe on a terminal.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match c.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

pub(crate) fn write(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let uci = |mv: &Move| mv.uci(game.variant.castling()).to_string();
    let of_move = |Ply { recorded, san, after, .. }| {
        let mut doubts = Vec::new();
        for kind in recorded.doubts().iter().map(Doubt::kind) {
            if !doubts.contains(&kind) {
                doubts.push(kind);
            }
        }
        MoveView {
            uci: uci(&recorded.mv),
            san: san.to_string(),
            fen: after.to_string(),
            board: recorded.board,
            time: recorded.time(),
            at: recorded
                .at()
                .map(|at| MomentView { file: at.file.to_string(), seconds: at.seconds }),
            inferred: recorded.inferred,
            certain: recorded.is_certain(),
            alternatives: recorded.alternatives().iter().map(uci).collect(),
            probability: recorded.probability(),
            doubts,
        }
    };
    let of_note = |note: Note| NoteView {
        kind: note.kind.to_string(),
        board: note.board,
        moves: note.moves.iter().map(uci).collect(),
        text: note.text,
    };
    let view = GameView {
        game: game.number,
        file: game.file.as_deref(),
        source: game.source.as_deref(),
        status: game.status.to_string(),
        variant: game.variant.to_string(),
        start: game.start.to_string(),
        result: game.result.map(|result| result.to_string()),
        continues: game.continues,
        starts_late: game.starts_late(),
        moves: game.plies().map(of_move).collect(),
        notes: game.remarks().into_iter().map(of_note).collect(),
    };
    view.serialize(&mut Serializer::with_formatter(&mut *out, Spaced))?;
    writeln!(out)
}

//! One line of JSON for each game.

use std::fmt::Display;
use std::io::{self, Write};

use board_core::Move;

use crate::{Game, RecordedMove};

/// Text as a JSON string, or `null`. DEL and the C1 controls are escaped too, which JSON does not
/// ask for, so that the line is safe on a terminal.
fn string(text: Option<impl Display>) -> String {
    let quoted = serde_json::Value::from(text.map(|text| text.to_string())).to_string();
    quoted
        .chars()
        .map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}

/// The kinds of a move's doubts, each once.
fn doubt_kinds(recorded: &RecordedMove) -> String {
    let mut kinds = Vec::new();
    for kind in recorded.doubts().iter().map(|doubt| string(Some(doubt.kind()))) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds.join(", ")
}

pub(super) fn write(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let list = |moves: &[Move]| {
        moves
            .iter()
            .map(|mv| format!("\"{}\"", mv.uci(game.variant.castling())))
            .collect::<Vec<_>>()
            .join(", ")
    };
    write!(
        out,
        r#"{{"game": {}, "file": {}, "source": {}, "status": "{}", "variant": "{}", "start": "{}", "result": {}, "continues": {}, "moves": ["#,
        game.number,
        string(game.file.as_ref()),
        string(game.source.as_ref()),
        game.status,
        game.variant,
        game.start,
        string(game.result),
        serde_json::Value::from(game.continues),
    )?;
    for (index, ply) in game.plies().enumerate() {
        let recorded = ply.recorded;
        write!(
            out,
            r#"{}{{"uci": "{}", "san": "{}", "fen": "{}", "board": {}, "time": {}, "inferred": {}, "certain": {}, "alternatives": [{}], "probability": {}, "doubts": [{}]}}"#,
            if index > 0 { ", " } else { "" },
            recorded.mv.uci(game.variant.castling()),
            ply.san,
            ply.after,
            recorded.board,
            serde_json::Value::from(recorded.time()),
            recorded.inferred,
            recorded.is_certain(),
            list(recorded.alternatives()),
            serde_json::Value::from(recorded.probability()),
            doubt_kinds(recorded),
        )?;
    }
    write!(out, r#"], "notes": ["#)?;
    for (index, note) in game.notes.iter().enumerate() {
        write!(
            out,
            r#"{}{{"kind": "{}", "board": {}, "moves": [{}], "text": {}}}"#,
            if index > 0 { ", " } else { "" },
            note.kind,
            note.board,
            list(&note.moves),
            string(Some(&note.text)),
        )?;
    }
    writeln!(out, "]}}")
}

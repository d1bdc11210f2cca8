//! `results.csv`: a round's results, for the pairing program.

use crate::event::Table;

/// A name that no spreadsheet takes for a formula.
fn as_text(name: &str) -> String {
    let mark = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{name}")
}

pub(crate) fn csv<'a>(tables: impl Iterator<Item = &'a Table>) -> Vec<u8> {
    let mut writer = crate::spreadsheet::writer();
    // Writing rows of one length to memory cannot fail.
    let _ = writer.write_record(["board", "White", "Black", "Result", "Termination"]);
    for Table { seat, game, .. } in tables {
        let mut result = game.result.map(|result| result.to_string()).unwrap_or_default();
        if game.is_forfeit() && !result.ends_with('F') {
            result.push('F');
        }
        let termination = if game.is_forfeit() { "forfeit" } else { "" };
        let [white, black] =
            ["White", "Black"].map(|side| as_text(seat.tag(side).unwrap_or_default()));
        let _ =
            writer.write_record([&seat.number.to_string(), &white, &black, &result, termination]);
    }
    writer.into_inner().unwrap_or_default()
}

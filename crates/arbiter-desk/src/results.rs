//! `results.csv`: a round's results, for the pairing program.

use pairing_files::{is_formula, spreadsheet};

use crate::event::Table;

/// A name that no spreadsheet takes for a formula.
fn as_text(name: String) -> String {
    if is_formula(&name) { format!("'{name}") } else { name }
}

pub(crate) fn csv(tables: &[Table]) -> Vec<u8> {
    let mut rows =
        vec![["board", "White", "Black", "Result", "Termination"].map(str::to_owned).to_vec()];
    for table in tables {
        let pairing = &table.seat().pairing;
        let players = pairing.players();
        let result = table.result.map(|result| result.to_string()).unwrap_or_default();
        let termination =
            if table.result.is_some_and(|result| result.is_forfeit()) { "forfeit" } else { "" };
        rows.push(vec![
            pairing.number.to_string(),
            as_text(players.white),
            as_text(players.black),
            result,
            termination.to_owned(),
        ]);
    }
    spreadsheet(&rows)
}

//! What a person knows better than the boards.

use std::fmt;
use std::str::FromStr;

use board_core::San;
use cli_support::Place;

use crate::{Score, UnknownName};

/// A correction of one game. It parses from and displays as the argument of `--fix`:
///
/// | text | meaning |
/// |---|---|
/// | `23=Nxe5`, `2:23=Nxe5 dxe5 Qh5` | these moves, in SAN or UCI, stand from that ply on |
/// | `2:61=end` | the game ended as it stood after its 60th ply |
/// | `2:result=1-0` | its result; `*` is none |
/// | `2:drop` | it was no game |
///
/// With no number before a colon, the game is the first. A game has the number that it has with no
/// correction at all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Correction {
    pub(crate) game: u64,
    pub(crate) action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Moves {
        ply: u32,
        moves: Vec<San>,
    },
    /// The game has this many plies.
    End(u32),
    Result(Option<Score>),
    Drop,
}

impl Correction {
    /// The number of the game, from 1.
    pub fn game(&self) -> u64 {
        self.game
    }
}

/// The moves of a run, which may have their numbers as on a scoresheet.
fn parse_moves(text: &str) -> Option<Vec<San>> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    let unnumbered = words.map(|word| match word.split_once('.') {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
            rest.trim_start_matches('.')
        }
        _ => word,
    });
    let moves: Vec<_> = unnumbered
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    (!moves.is_empty()).then_some(moves)
}

fn parse_action(text: &str) -> Option<Action> {
    if text == "drop" {
        return Some(Action::Drop);
    }
    let (what, value) = text.split_once('=')?;
    let (what, value) = (what.trim(), value.trim());
    if what == "result" {
        let score = if value == "*" { None } else { Some(Score::from_loose(value)?) };
        return Some(Action::Result(score));
    }
    let ply = what.parse::<u32>().ok().filter(|&ply| ply > 0)?;
    if value == "end" {
        return Some(Action::End(ply - 1));
    }
    let moves = parse_moves(value)?;
    ply.checked_add(u32::try_from(moves.len()).ok()? - 1)?;
    Some(Action::Moves { ply, moves })
}

impl FromStr for Correction {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let (game, action) = match text.trim().split_once(':') {
            Some((game, action)) if !game.contains('=') => (game.trim(), action.trim()),
            _ => ("1", text.trim()),
        };
        match (game.parse(), parse_action(action)) {
            (Ok(game @ 1..), Some(action)) => Ok(Self { game, action }),
            _ => Err(UnknownName(
                "[GAME:]PLY=MOVES, counting from 1, such as 23=Nxe5; or 2:61=end, 2:result=1-0 or 2:drop",
            )),
        }
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.game)?;
        match &self.action {
            Action::Moves { ply, moves } => {
                let sans: Vec<_> = moves.iter().map(San::to_string).collect();
                write!(f, "{ply}={}", sans.join(" "))
            }
            Action::End(plies) => write!(f, "{}=end", plies + 1),
            Action::Result(Some(score)) => write!(f, "result={score}"),
            Action::Result(None) => f.write_str("result=*"),
            Action::Drop => f.write_str("drop"),
        }
    }
}

/// A correction that cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the fix {correction} cannot hold: {reason}")]
#[non_exhaustive]
pub struct Refusal {
    /// The correction.
    pub correction: Correction,
    /// Why not.
    pub reason: String,
    /// The number of the board that it is about, if it is about one.
    pub board: Option<u64>,
    /// Where that board is in the input.
    pub place: Option<Place>,
}

impl Refusal {
    pub(crate) fn new(correction: &Correction, reason: String) -> Self {
        Self { correction: correction.clone(), reason, board: None, place: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_written_as_it_is_read() {
        for (text, written) in [
            ("23=Nxe5", "1:23=Nxe5"),
            ("2:7=4. Ba4 Nf6 5.O-O", "2:7=Ba4 Nf6 O-O"),
            ("2:8=4... e8=Q", "2:8=e8=Q"),
            ("2:61=end", "2:61=end"),
            ("2:result=½-½", "2:result=1/2-1/2"),
            ("drop", "1:drop"),
        ] {
            assert_eq!(text.parse::<Correction>().unwrap().to_string(), written);
        }
        for wrong in ["0=e4", "0:1=e4", "3=", "3=e4 what", "result=2-0", "4294967295=e4 e5"] {
            assert!(wrong.parse::<Correction>().is_err(), "{wrong}");
        }
    }
}

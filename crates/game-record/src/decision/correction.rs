//! A decision as it is typed.

use std::fmt;
use std::str::FromStr;

use boardwalk_text::printable;

use super::scoresheet::Typed;
use crate::Score;

/// A correction of one game. It parses from and displays as the argument of `--fix`:
///
/// | text | meaning |
/// |---|---|
/// | `23=Nxe5`, `2:23=Nxe5 dxe5 Qh5` | these moves, in SAN or UCI, stand from that ply on |
/// | `2:12. Nxe5 dxe5 13. Qh5` | the same by the scoresheet's numbers, which outrank a ply |
/// | `2:@57+3=Nxe5` | from the third ply after board 57, which filling an earlier gap does not shift |
/// | `2:61=end`, `2:59=Kh1 Qg2 end` | the game ended after its 60th ply |
/// | `2:30. Kh1 Qg2 0-1` | the same, with its result |
/// | `2:result=1-0` | its result, which may be any [`Score`]; `*` is none |
/// | `2:drop` | it was no game |
/// | `2:@57+1=drop` | what was recorded from one gap to the next, around that ply, was no play |
///
/// With no number before a colon, the game is the first. A game has the number that it has with no
/// correction at all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Correction {
    pub(crate) game: u64,
    /// What it does.
    pub action: Action,
}

/// What a [`Correction`] does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It has an address, or numbered moves, or both.
    Play {
        /// Where the first move stands.
        at: Option<Address>,
        /// The moves.
        typed: Typed,
    },
    /// It sets the result, or says that there is none.
    Result(Option<Score>),
    /// It says that there was no game.
    Discard,
    /// It says that the stretch between two gaps was no play.
    Drop(Address),
}

/// One ply of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// The number of the board after which the plies are counted, unless they are from the start.
    pub board: Option<u64>,
    /// The ply, from 1.
    pub ply: u32,
}

impl Address {
    fn parse(text: &str) -> Option<Self> {
        let (board, ply) = match text.strip_prefix('@') {
            Some(rest) => rest.split_once('+').map(|(board, ply)| (Some(board), ply))?,
            None => (None, text),
        };
        let board = board.map(str::parse).transpose().ok()?;
        Some(Self { board, ply: ply.parse().ok().filter(|&ply| ply > 0)? })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board {
            Some(board) => write!(f, "@{board}+{}", self.ply),
            None => self.ply.fmt(f),
        }
    }
}

/// Text that is no [`Correction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidCorrection {
    /// It has none of the forms.
    #[error(
        "expected [GAME:]PLY=MOVES, counting from 1, such as 23=Nxe5; or '2:12. Nxe5 dxe5', 2:61=end, 2:result=1-0 or 2:drop"
    )]
    Form,
    /// This word is no move.
    #[error("`{}` is no move; write them in English letters, as in e4 Nf6 exd5 O-O e8=Q", printable(.0))]
    NoMove(String),
    /// This word has a number that does not follow from the moves before it.
    #[error("the number in `{}` does not follow from the moves before it", printable(.0))]
    Misnumbered(String),
    /// This word follows `end`.
    #[error("`{}` comes after the end", printable(.0))]
    AfterEnd(String),
}

impl Correction {
    /// The number of the game, from 1.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// The same correction of the game with another number.
    #[must_use]
    pub fn of_game(self, game: u64) -> Self {
        Self { game, ..self }
    }
}

fn parse_play(at: Option<Address>, text: &str) -> Result<Action, InvalidCorrection> {
    let ply = at.map(|at| at.ply);
    let typed = Typed::parse(text)?;
    let Some(first) = typed.earlier.map(|earlier| earlier.saturating_add(1)).or(ply) else {
        return Err(InvalidCorrection::Form);
    };
    let is_empty = typed.moves.is_empty() && !typed.ends;
    if is_empty || first.max(ply.unwrap_or(0)).checked_add(typed.moves.len() as u32).is_none() {
        return Err(InvalidCorrection::Form);
    }
    Ok(Action::Play { at, typed })
}

fn parse_action(text: &str) -> Result<Action, InvalidCorrection> {
    match text.split_once('=').map(|(what, value)| (what.trim(), value.trim())) {
        None if text == "drop" => Ok(Action::Discard),
        Some(("result", "*")) => Ok(Action::Result(None)),
        Some(("result", score)) => {
            Ok(Action::Result(Some(Score::from_loose(score).ok_or(InvalidCorrection::Form)?)))
        }
        Some((at, moves)) if at.chars().all(|c| c.is_ascii_digit() || "@+".contains(c)) => {
            let at = Address::parse(at).ok_or(InvalidCorrection::Form)?;
            if moves == "drop" { Ok(Action::Drop(at)) } else { parse_play(Some(at), moves) }
        }
        _ if text.starts_with(|c: char| c.is_ascii_digit()) => parse_play(None, text),
        _ => Err(InvalidCorrection::Form),
    }
}

impl FromStr for Correction {
    type Err = InvalidCorrection;

    fn from_str(text: &str) -> Result<Self, InvalidCorrection> {
        let (game, action) = match text.trim().split_once(':') {
            Some((game, action)) if !game.contains(['=', '.']) => (game.trim(), action.trim()),
            _ => ("1", text.trim()),
        };
        match game.parse() {
            Ok(game @ 1..) => Ok(Self { game, action: parse_action(action)? }),
            _ => Err(InvalidCorrection::Form),
        }
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.game)?;
        match &self.action {
            Action::Play { at: Some(at), typed } => write!(f, "{at}={typed}"),
            Action::Play { at: None, typed } => typed.fmt(f),
            Action::Drop(at) => write!(f, "{at}=drop"),
            Action::Result(Some(score)) => write!(f, "result={score}"),
            Action::Result(None) => f.write_str("result=*"),
            Action::Discard => f.write_str("drop"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_written_as_it_is_read() {
        for (text, written) in [
            ("23=Nxe5", "1:23=Nxe5"),
            ("2:7=4. Ba4 Nf6 5.O-O", "2:7=4. Ba4 Nf6 O-O"),
            ("2:4... e1=Q", "2:4... e1=Q"),
            ("2:61=end", "2:61=end"),
            ("8=Qh4 end", "1:8=Qh4 end"),
            ("2:result=½-½", "2:result=1/2-1/2"),
            ("drop", "1:drop"),
            ("@57+3=Nxe5 1:0", "1:@57+3=Nxe5 1-0"),
            ("2:@57+1=drop", "2:@57+1=drop"),
        ] {
            let correction: Correction = text.parse().unwrap();
            assert_eq!(correction.to_string(), written);
            assert_eq!(written.parse(), Ok(correction));
        }
        for wrong in ["0=e4", "0:1=e4", "3=", "e4", "3=e4 what", "result=2-0", "4294967295=e4 e5"] {
            assert!(wrong.parse::<Correction>().is_err(), "{wrong}");
        }
    }
}

//! The result of a game.

use board_core::{Color, Position, Rules};
use strum::{Display, EnumString, VariantNames};

use super::material::is_locked;
use crate::UnknownName;

/// The result of a game. The boards give only the first three, and an arbiter the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Score {
    /// White won.
    #[strum(serialize = "1-0")]
    #[cfg_attr(feature = "serde", serde(rename = "1-0"))]
    WhiteWins,
    /// Black won.
    #[strum(serialize = "0-1")]
    #[cfg_attr(feature = "serde", serde(rename = "0-1"))]
    BlackWins,
    /// A draw.
    #[strum(serialize = "1/2-1/2")]
    #[cfg_attr(feature = "serde", serde(rename = "1/2-1/2"))]
    Draw,
    /// Black did not come.
    #[strum(serialize = "1-0F")]
    #[cfg_attr(feature = "serde", serde(rename = "1-0F"))]
    BlackForfeits,
    /// White did not come.
    #[strum(serialize = "0-1F")]
    #[cfg_attr(feature = "serde", serde(rename = "0-1F"))]
    WhiteForfeits,
    /// Neither came.
    #[strum(serialize = "0-0F")]
    #[cfg_attr(feature = "serde", serde(rename = "0-0F"))]
    BothForfeit,
    /// Both lost.
    #[strum(serialize = "0-0")]
    #[cfg_attr(feature = "serde", serde(rename = "0-0"))]
    BothLose,
    /// White drew and Black lost.
    #[strum(serialize = "1/2-0")]
    #[cfg_attr(feature = "serde", serde(rename = "1/2-0"))]
    HalfForWhite,
    /// Black drew and White lost.
    #[strum(serialize = "0-1/2")]
    #[cfg_attr(feature = "serde", serde(rename = "0-1/2"))]
    HalfForBlack,
}

impl Score {
    /// A result as people write it: `1-0`, `1:0`, `½-½`, `0.5-0.5`, or `+/-` for a forfeit.
    pub fn from_loose(text: &str) -> Option<Self> {
        let folded: String = text.chars().map(boardwalk_text::fold).filter(|&c| c != ' ').collect();
        let halves =
            ["½", "0.5", "0,5"].into_iter().fold(folded, |text, half| text.replace(half, "1/2"));
        match halves.replace(':', "-").as_str() {
            "+/-" | "+--" | "+-" => Some(Self::BlackForfeits),
            "-/+" | "--+" | "-+" => Some(Self::WhiteForfeits),
            "-/-" | "---" => Some(Self::BothForfeit),
            plain => plain.parse().ok(),
        }
    }

    /// The result that the board alone shows.
    pub fn of<R: Rules>(position: &Position<R>) -> Option<Self> {
        let Some(outcome) = position.outcome() else {
            return is_locked(position).then_some(Self::Draw);
        };
        Some(match outcome.winner() {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        })
    }

    /// The side that gets the whole point, if one does.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins | Self::BlackForfeits => Some(Color::White),
            Self::BlackWins | Self::WhiteForfeits => Some(Color::Black),
            _ => None,
        }
    }

    /// Whether it says that a player did not come.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::BlackForfeits | Self::WhiteForfeits | Self::BothForfeit)
    }

    /// The value of PGN's `Result` tag, and that of `Termination` if the result needs one.
    pub(crate) fn tags(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::WhiteWins => ("1-0", None),
            Self::BlackWins => ("0-1", None),
            Self::Draw => ("1/2-1/2", None),
            Self::BlackForfeits => ("1-0", Some(FORFEIT)),
            Self::WhiteForfeits => ("0-1", Some(FORFEIT)),
            Self::BothForfeit => ("0-0", Some(FORFEIT)),
            Self::BothLose => ("0-0", Some(ADJUDICATION)),
            Self::HalfForWhite => ("½-0", Some(ADJUDICATION)),
            Self::HalfForBlack => ("0-½", Some(ADJUDICATION)),
        }
    }

    /// The result that those two tags stand for.
    pub(crate) fn from_tags(result: &str, termination: Option<&str>) -> Option<Self> {
        if termination == Some(FORFEIT)
            && let Some(by_forfeit) = Self::from_loose(&format!("{result}F"))
        {
            return Some(by_forfeit);
        }
        Self::from_loose(result)
    }
}

pub(crate) const FORFEIT: &str = "forfeit";
const ADJUDICATION: &str = "adjudication";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_read_as_arbiters_write_it_and_back_from_its_tags() {
        for (written, plain) in [
            ("1 - 0", "1-0"),
            ("½ - ½", "1/2-1/2"),
            ("+ - -", "1-0F"),
            ("- - +", "0-1F"),
            ("-/-", "0-0F"),
            ("0:0", "0-0"),
            ("½-0", "1/2-0"),
            ("0-0,5", "0-1/2"),
        ] {
            let score = Score::from_loose(written).unwrap();
            assert_eq!(score.to_string(), plain);
            let (result, termination) = score.tags();
            assert_eq!(Score::from_tags(result, termination), Some(score));
        }
    }
}

//! The two who are paired, however their names are written and whichever has White.

use std::fmt;

use game_record::Score;
use serde::{Deserialize, Serialize};

/// Two names, of which one that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Players {
    /// White's.
    pub white: String,
    /// Black's.
    pub black: String,
}

impl Players {
    /// Whether either is known.
    pub fn are_named(&self) -> bool {
        !self.white.is_empty() || !self.black.is_empty()
    }

    /// White and Black, written so that `Berg, Anna` and `anna berg` are the same.
    pub fn keys(&self) -> [String; 2] {
        [&self.white, &self.black].map(|name| {
            let lower = name.to_lowercase();
            let mut words: Vec<_> =
                lower.split([' ', ',']).filter(|word| !word.is_empty()).collect();
            words.sort_unstable();
            words.join(" ")
        })
    }

    /// The two, whichever has White, if both are known.
    pub fn pair(&self) -> Option<String> {
        let mut keys = self.keys();
        keys.sort_unstable();
        (!keys[0].is_empty()).then(|| keys.join("\n"))
    }

    /// A score of theirs as it reads for the players who now have their seat, unless those are others. Their colours
    /// may be swapped, and one name may be respelt or new where there was none.
    pub fn carry(&self, score: Score, now: &Self) -> Option<Score> {
        let ([white, black], [new_white, new_black]) = (self.keys(), now.keys());
        let are_same = |first: &str, second: &str| {
            (white == first && is_respelt(&black, second))
                || (black == second && is_respelt(&white, first))
        };
        if !self.are_replaced_by(now) {
            Some(score)
        } else if are_same(&new_black, &new_white) {
            Some(mirrored(score))
        } else {
            are_same(&new_white, &new_black).then_some(score)
        }
    }

    /// Whether others have taken their places. Naming those who had no names replaces nobody.
    pub fn are_replaced_by(&self, others: &Self) -> bool {
        self != others && self.are_named() && self.keys() != others.keys()
    }
}

/// Whether two keys may be of one name: some word of each begins with the same three letters.
fn is_respelt(old: &str, new: &str) -> bool {
    let begin_alike = |a: &str, b: &str| a.chars().take(3).eq(b.chars().take(3));
    old.is_empty()
        || old.split(' ').any(|word| new.split(' ').any(|other| begin_alike(word, other)))
}

impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] =
            [&self.white, &self.black].map(|name| if name.is_empty() { "?" } else { name });
        write!(f, "{white} \u{2013} {black}")
    }
}

/// The same result with the colours exchanged.
pub fn mirrored(score: Score) -> Score {
    match score {
        Score::WhiteWins => Score::BlackWins,
        Score::BlackWins => Score::WhiteWins,
        Score::WhiteForfeits => Score::BlackForfeits,
        Score::BlackForfeits => Score::WhiteForfeits,
        Score::HalfForWhite => Score::HalfForBlack,
        Score::HalfForBlack => Score::HalfForWhite,
        even => even,
    }
}

//! Moves as people copy them from a scoresheet.

use std::fmt;

use board_core::San;

use super::InvalidCorrection;
use crate::Score;

/// Marks that stand among the moves and say nothing about them.
const ORNAMENTS: [&str; 6] = ["(=)", "=", "e.p.", "ep", "+", "*"];

/// A run of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Typed {
    /// How many plies come before the first, if a move has its number.
    pub earlier: Option<u32>,
    /// The moves.
    pub moves: Vec<San>,
    /// The word `end`, or a result, follows them.
    pub ends: bool,
    /// That result.
    pub result: Option<Score>,
}

/// A number that still waits for its move.
struct Number<'a> {
    word: &'a str,
    value: u32,
    dots: usize,
}

/// The number at the start of a word, and the rest. `0-0` and `1-0` have none.
fn split_number(word: &str) -> (Option<u32>, &str) {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    match word[..word.len() - rest.len()].parse() {
        Ok(number @ 1..) if !rest.starts_with(['-', '/', ':']) => (Some(number), rest),
        _ => (None, word),
    }
}

/// Some moves, and the result in which they end. A closing `0-0` is castling.
fn split_result(text: &str) -> (&str, Option<Score>) {
    let starts = text.match_indices(char::is_whitespace).map(|(index, _)| index);
    for start in [0].into_iter().chain(starts) {
        if let Some(score) =
            Score::from_loose(text[start..].trim()).filter(|&s| s != Score::BothLose)
        {
            return (&text[..start], Some(score));
        }
    }
    (text, None)
}

impl Typed {
    pub(crate) fn parse(text: &str) -> Result<Self, InvalidCorrection> {
        let mut typed = Self::default();
        let mut number = None;
        let text = text.replace('\u{2026}', "...").replace("(=)", " ");
        let (text, result) = split_result(&text);
        for word in text.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
            let (value, dotted) = split_number(word);
            if let Some(value) = value {
                number = Some(Number { word, value, dots: 0 });
            }
            let name = dotted.trim_start_matches('.');
            if let Some(number) = &mut number {
                number.dots += dotted.len() - name.len();
            }
            if name.is_empty() || ORNAMENTS.contains(&name) {
                continue;
            }
            if typed.ends {
                return Err(InvalidCorrection::AfterEnd(word.to_owned()));
            }
            if name == "end" {
                typed.ends = true;
                continue;
            }
            let san = name.parse().map_err(|_| InvalidCorrection::NoMove(name.to_owned()))?;
            if let Some(number) = number.take() {
                typed.take_number(&number)?;
            }
            typed.moves.push(san);
        }
        typed.ends |= result.is_some();
        typed.result = result;
        Ok(typed)
    }

    /// Takes the number of the next move, which must agree with the numbers before it.
    fn take_number(&mut self, number: &Number<'_>) -> Result<(), InvalidCorrection> {
        let of_white = (number.value - 1).checked_mul(2);
        let before_it = of_white.map(|plies| plies + u32::from(number.dots > 1));
        match before_it.and_then(|plies| plies.checked_sub(self.moves.len() as u32)) {
            Some(earlier) if *self.earlier.get_or_insert(earlier) == earlier => Ok(()),
            _ => Err(InvalidCorrection::Misnumbered(number.word.to_owned())),
        }
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Vec::new();
        if let Some(earlier) = self.earlier {
            let dots = if earlier.is_multiple_of(2) { "." } else { "..." };
            words.push(format!("{}{dots}", earlier / 2 + 1));
        }
        words.extend(self.moves.iter().map(San::to_string));
        match self.result {
            Some(score) => words.push(score.to_string()),
            None => words.extend(self.ends.then(|| "end".to_owned())),
        }
        f.write_str(&words.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_may_be_written_in_any_usual_way() {
        for (text, read) in [
            ("16 Nc4 b6 17 a4", "16. Nc4 b6 a4"),
            ("16.Nc4 (=) b6 17.a4(=)", "16. Nc4 b6 a4"),
            ("b6 17. a4", "16... b6 a4"),
            ("16. ... b6", "16... b6"),
            ("16. a4 0-0 \u{bd} - \u{bd}", "16. a4 O-O 1/2-1/2"),
            ("16. a4 0-0", "16. a4 O-O"),
            ("16. a4 *", "16. a4"),
            ("16\u{2026}0-0, 17. exd6 e.p. end", "16... O-O exd6 end"),
        ] {
            assert_eq!(Typed::parse(text).unwrap().to_string(), read);
        }
    }

    #[test]
    fn the_word_that_fails_is_named() {
        for (text, word) in [
            ("9. h3 Sb8", "`Sb8`"),
            ("9. h3 10. d4", "`10.`"),
            ("e4 1-0 e5", "`1-0`"),
            ("end e4", "`e4`"),
        ] {
            assert!(Typed::parse(text).unwrap_err().to_string().contains(word), "{text}");
        }
    }
}

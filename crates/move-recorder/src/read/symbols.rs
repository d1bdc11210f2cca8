//! Boards written in any two symbols. The initial position shows which of them means a piece.

use std::collections::VecDeque;

use super::mask;
use super::row::{self, Row, Shape};
use super::token::Token;

/// No line in two symbols is longer, and no diagram has more lines.
const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 40;

#[derive(Debug, Default)]
pub(super) struct Symbols {
    /// The symbols for a piece and for none, once they are known.
    alphabet: Option<[String; 2]>,
    /// The lines that may be the start of the first board, with their numbers.
    held: VecDeque<(u64, String)>,
}

fn distinct<'a>(cells: &[&'a str]) -> Vec<&'a str> {
    let mut symbols = cells.to_vec();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

/// The 64 or 8 symbols at the end of a line, if they are of two kinds at most.
fn cells(line: &str) -> Option<Vec<&str>> {
    let is_gap = |c: char| c.is_whitespace() || ",;|:=/[](){}\"'".contains(c);
    let mut cells = Vec::new();
    for word in line.split(is_gap).filter(|word| !word.is_empty() && line.len() <= LONGEST_LINE) {
        let letters: Vec<_> = word.split_inclusive(|_| true).collect();
        let is_packed = matches!(letters.len(), 8 | 64) && distinct(&letters).len() <= 2;
        cells.extend(if is_packed { letters } else { vec![word] });
    }
    let is_digit = |cell: &str| cell.parse::<u32>().is_ok();
    if matches!(cells[..], [.., last, label] if is_digit(label) && !is_digit(last)) {
        cells.pop();
    }
    [64, 8].into_iter().find_map(|count| {
        let (before, tail) = cells.split_at(cells.len().checked_sub(count)?);
        let symbols = distinct(tail);
        (symbols.len() <= 2 && before.last().is_none_or(|cell| !symbols.contains(cell)))
            .then(|| tail.to_vec())
    })
}

/// Whether two symbols are read rightly as they are.
fn are_usual(symbols: &[&str]) -> bool {
    let has = |test: fn(Token) -> bool| {
        symbols.iter().any(|symbol| Token::parse(symbol).is_some_and(test))
    };
    has(|token| matches!(token, Token::Empty(_)))
        && has(|token| matches!(token, Token::One | Token::Occupied))
}

impl Symbols {
    pub(super) fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub(super) fn is_known(&self) -> bool {
        self.alphabet.is_some()
    }

    /// Takes a line from before the first board, and returns those that can now be read.
    pub(super) fn learn(&mut self, number: u64, line: &str) -> Vec<(u64, String)> {
        let is_filler = self.is_holding()
            && matches!(row::classify(line, false), Shape::Blank { .. } | Shape::Border);
        self.held.push_back((number, line.to_owned()));
        if (cells(line).is_none() && !is_filler) || self.held.len() > MOST_LINES {
            return self.release();
        }
        let mut released = Vec::new();
        loop {
            let all: Vec<_> =
                self.held.iter().filter_map(|(_, line)| cells(line)).flatten().collect();
            let symbols = distinct(&all);
            let bits = |symbol: &str| {
                all.iter().fold(0, |mask, &cell| mask << 1 | u64::from(cell == symbol))
            };
            let full =
                symbols.iter().position(|symbol| all.len() == 64 && mask::is_initial(bits(symbol)));
            // Only letters and digits make a board of one line by themselves.
            let is_odd_line = self.held.len() == 1
                && !line.contains(['[', '{'])
                && !symbols.concat().chars().all(char::is_alphanumeric);
            match (&symbols[..], full) {
                ([_, _], _) if are_usual(&symbols) && !(is_odd_line && full.is_some()) => break,
                ([_, _], Some(full)) => {
                    self.alphabet = Some([symbols[full], symbols[1 - full]].map(str::to_owned));
                    break;
                }
                ([] | [_] | [_, _], _) if all.len() < 64 => return released,
                _ => released.extend(self.held.pop_front()),
            }
        }
        released.extend(self.release());
        released
    }

    pub(super) fn release(&mut self) -> Vec<(u64, String)> {
        self.held.drain(..).collect()
    }

    /// The rank or the board that a line is in the alphabet.
    pub(super) fn read(&self, line: &str) -> Option<Shape> {
        let [full, empty] = self.alphabet.as_ref()?;
        let token = |cell: &str| match cell {
            _ if cell == full => Some(Token::Occupied),
            _ => (cell == empty).then_some(Token::Empty('.')),
        };
        let tokens: Vec<_> = cells(line)?.into_iter().map(token).collect::<Option<_>>()?;
        Some(match tokens.try_into() {
            Ok(rank) => Shape::Row(Row::plain(Ok(rank), 0..line.len())),
            Err(board) => Shape::Squares(board),
        })
    }
}

//! Learns a dialect from a whole board, so that one stray line is never taken for a rank.

use std::collections::VecDeque;

use boardwalk_text::Place;

use crate::diagram::dialect::{Dialect, ends_in_border};
use crate::diagram::row::{self, Shape};
use crate::diagram::tail::{RADIXES, Tail, distinct, is_blank, tokens};
use crate::events::touch::{self, Touch};
use crate::lines::placement;
use crate::masks::Masks;

/// No diagram has more lines.
const MOST_LINES: usize = 40;

/// Holds back the lines that may be the first board, until they show whether it is in a dialect.
#[derive(Debug, Default)]
pub(crate) struct Learner {
    pub(crate) dialect: Option<Dialect>,
    held: VecDeque<(u64, String)>,
    /// The last line that is known to be of a board in symbols whose meaning is still to be shown.
    unreadable: u64,
}

enum Verdict {
    NeedsMore,
    /// The first line is no part of a board.
    Stray,
    /// The lines up to this one are in two symbols, but are not the initial position.
    Unreadable(u64),
    /// They are all alike, as a board is before it is set up, or a message that is repeated.
    Bare(u64),
    Plain,
    Dialect(Dialect),
}

/// Whether a line that ends like a rank holds a placement, or the eight bytes of a mask.
fn is_whole_board(line: &str) -> bool {
    placement::find(line).next().is_some() || Masks::default().read_text(line, false).is_some()
}

/// Whether a line may be a board or a touch by itself, which a live log must not be kept waiting for.
fn says_more(line: &str) -> bool {
    let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).collect();
    words.len() >= 64
        || words.iter().any(|word| word.len() > 12)
        || line.contains('{')
        || is_whole_board(line)
        || touch::find([line].into_iter(), Place::default).iter().any(Touch::is_clear)
}

/// Whether a line may be a rank of the first board as a bare number.
fn may_be_number(line: &str) -> bool {
    RADIXES.into_iter().any(|radix| Tail::in_radix(line, Some(radix)).is_some()) && !says_more(line)
}

fn is_between_ranks(line: &str) -> bool {
    ends_in_border(line)
        || matches!(row::classify(line, false), Shape::Blank { .. } | Shape::Border)
}

impl Learner {
    pub(crate) fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Takes a line from before the first board, and returns those that can now be read.
    pub(crate) fn learn(&mut self, number: u64, line: &str) -> Vec<(u64, String)> {
        let may_belong = match Tail::of(line) {
            None if may_be_number(line) => true,
            Some(tail) => tail.cells.len() == 64 || !is_whole_board(line),
            None => self.is_holding() && is_between_ranks(line),
        };
        if !may_belong || self.held.len() == MOST_LINES {
            let mut released = self.decide(true);
            released.push((number, line.to_owned()));
            return released;
        }
        self.held.push_back((number, line.to_owned()));
        if self.learn_numbers() {
            return self.held.drain(..).collect();
        }
        self.decide(false)
    }

    /// Whether the last eight lines are the first board with a number for each rank. Then only they stay.
    fn learn_numbers(&mut self) -> bool {
        let Some(earlier) = self.held.len().checked_sub(8) else { return false };
        let lines: Vec<_> = self.held.range(earlier..).map(|(_, line)| line.as_str()).collect();
        self.dialect = Dialect::of_numbers(&lines);
        if self.dialect.is_some() {
            self.held.drain(..earlier);
        }
        self.dialect.is_some()
    }

    /// Returns the lines that need not be held, which are all of them if they are the `last`.
    pub(crate) fn decide(&mut self, is_last: bool) -> Vec<(u64, String)> {
        let mut released = Vec::new();
        loop {
            match self.verdict(is_last) {
                Verdict::NeedsMore if !is_last => return released,
                Verdict::NeedsMore if self.is_holding() => released.extend(self.pop_readable()),
                Verdict::Stray => released.extend(self.pop_readable()),
                // The log may begin within a board, so each of its first ranks is tried as the top.
                Verdict::Unreadable(last) if self.unreadable == 0 => self.unreadable = last,
                Verdict::Unreadable(_) if self.held[0].0 <= self.unreadable => {
                    self.held.pop_front();
                }
                Verdict::Unreadable(last) | Verdict::Bare(last) => {
                    self.unreadable = last;
                    self.held.retain(|(number, _)| *number > last);
                }
                verdict => {
                    if let Verdict::Dialect(dialect) = verdict {
                        self.dialect = Some(dialect);
                    }
                    released.extend(self.held.drain(..));
                    return released;
                }
            }
        }
    }

    fn pop_readable(&mut self) -> Option<(u64, String)> {
        self.held.pop_front().filter(|(number, _)| *number > self.unreadable)
    }

    fn verdict(&self, is_last: bool) -> Verdict {
        let (mut numbers, mut tails) = (Vec::new(), Vec::new());
        for (number, line) in &self.held {
            if let Some(tail) = Tail::of(line) {
                numbers.push(*number);
                tails.push(tail);
            } else if !is_between_ranks(line) {
                // Only a bare number can be this rank, and any eight lines have been tried for those.
                let may_go_on = || self.held.back().is_some_and(|(_, last)| may_be_number(last));
                return match self.verdict_on(&numbers, &tails, true) {
                    Verdict::NeedsMore if self.held.len() >= 8 || !may_go_on() => Verdict::Stray,
                    verdict => verdict,
                };
            }
        }
        self.verdict_on(&numbers, &tails, is_last)
    }

    /// The verdict on the first lines that end in cells, which have these `numbers`.
    fn verdict_on(&self, numbers: &[u64], tails: &[Tail<'_>], is_last: bool) -> Verdict {
        let lines = if tails.first().is_some_and(|first| first.cells.len() == 64) { 1 } else { 8 };
        let Some(board) = tails.get(..lines) else { return Verdict::NeedsMore };
        let dialect = Dialect::of(board);
        let has_prefix =
            |line: &str| ends_in_border(line) && matches!(row::classify(line, false), Shape::Text);
        if board.iter().all(Tail::is_plain)
            && !self.held.iter().any(|(_, line)| has_prefix(line))
            && dialect.as_ref().is_none_or(|dialect| dialect.alphabet.is_none())
        {
            return Verdict::Plain;
        }
        // A first line such as `time: 10000000` is a caption if eight ranks follow it.
        if lines == 8 && !board[0].is_plain() && board[1..].iter().all(Tail::is_plain) {
            match tails.get(8) {
                None if !is_last => return Verdict::NeedsMore,
                Some(ninth) if ninth.is_plain() => return Verdict::Stray,
                _ => {}
            }
        }
        let cells: Vec<_> = board.iter().flat_map(|tail| tail.cells.clone()).collect();
        let is_even = board.iter().all(|tail| tail.words == board[0].words);
        match dialect {
            Some(dialect) => Verdict::Dialect(dialect),
            None if is_even && is_blank(&cells) => Verdict::Bare(numbers[lines - 1]),
            None if is_even && distinct(&cells).len() == 2 && tokens(&cells).is_none() => {
                Verdict::Unreadable(numbers[lines - 1])
            }
            _ => Verdict::Stray,
        }
    }
}

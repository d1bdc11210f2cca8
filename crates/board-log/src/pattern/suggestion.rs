//! A pattern to start from, for a log in which no board is found.

use std::collections::VecDeque;

use board_core::Square;
use boardwalk_text::Place;

/// So many of the last lines are kept, if they are no longer than this.
const MOST_LINES: usize = 50;
const LONGEST_LINE: usize = 400;

const LIFT: &str = r"(?<lift>\w\d)";
const PLACE: &str = r"(?<place>\w\d)";
const TIME: &str = r"(?<time>[\d.:]+)";
const NUMBER: &str = r"[\d.:]+";

#[derive(Debug, Default)]
pub(crate) struct Samples(VecDeque<(u64, String)>);

impl Samples {
    pub(crate) fn add(&mut self, number: u64, text: &str) {
        if !text.trim().is_empty() && text.len() <= LONGEST_LINE {
            self.0.truncate(MOST_LINES - 1);
            self.0.push_front((number, text.trim_end().to_owned()));
        }
    }

    /// The first line of the commonest form, and a pattern for that form. If it names a square, the next
    /// commonest that does is taken for the opposite event.
    pub(crate) fn suggest(&self) -> Option<(Place, String)> {
        let patterns: Vec<_> = self.0.iter().map(|(_, text)| pattern(text)).collect();
        let count = |pattern: &&String| patterns.iter().filter(|other| other == pattern).count();
        let index = (0..patterns.len()).max_by_key(|&index| count(&&patterns[index]))?;
        let mut pattern = patterns[index].clone();
        if pattern.contains(LIFT) {
            let others = patterns.iter().filter(|other| other.contains(LIFT) && **other != pattern);
            let other = others.max_by_key(count).unwrap_or(&pattern);
            pattern = either(&pattern, other);
        }
        let (number, text) = &self.0[index];
        Some((Place::of(*number, text, 0..text.len()), pattern))
    }
}

/// One pattern for two forms with a square, in the second of which a piece is placed.
fn either(lifted: &str, placed: &str) -> String {
    // A name may be given only once, so a time is kept where both forms begin alike up to it.
    let shared = lifted.find(TIME).map(|at| &lifted[..at + TIME.len()]);
    let shared = shared.filter(|shared| placed.starts_with(shared)).unwrap_or_default();
    let placed = placed[shared.len()..].replace(LIFT, PLACE).replace(TIME, NUMBER);
    format!("{shared}(?:{}|{placed})", &lifted[shared.len()..])
}

fn is_square(word: &str) -> bool {
    word.to_ascii_lowercase().parse::<Square>().is_ok()
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || ".:".contains(c))
}

/// A line with a group for its square, or else for its longest word, and one for a time before that.
fn pattern(line: &str) -> String {
    let line = line.trim_start();
    let is_part = |c: char| c.is_alphanumeric() || ".:/".contains(c);
    let words: Vec<_> = line
        .split(|c| !is_part(c))
        .map(|word| word.trim_matches([':', '.']))
        .filter(|word| !word.is_empty())
        .collect();
    let square = words.iter().position(|word| is_square(word));
    let content = square.or((0..words.len()).max_by_key(|&index| words[index].len()));
    let time = words.iter().position(|word| is_number(word)).filter(|&time| Some(time) < content);
    let mut pattern = String::new();
    let mut done = 0;
    for (index, word) in words.iter().enumerate() {
        let bytes = boardwalk_text::span(line, word);
        pattern += &regex_lite::escape(&line[done..bytes.start]);
        done = bytes.end;
        match Some(index) {
            at if at == square => pattern += LIFT,
            at if at == content => pattern += r"(?<board>.+)",
            at if at == time => pattern += TIME,
            _ if is_number(word) => pattern += NUMBER,
            _ => pattern += &regex_lite::escape(word),
        }
    }
    if content.is_none() {
        return "(?<board>.+)".to_owned();
    }
    pattern + &regex_lite::escape(&line[done..])
}

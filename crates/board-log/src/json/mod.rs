//! Cuts JSON and Python literals into records as the lines stream past.

pub(crate) mod node;
mod python;
pub(crate) mod schema;
mod shapes;
mod strict;

use boardwalk_text::Place;

use crate::brackets::{self, LARGE, Level, Next, find_start};
use crate::labels::Labels;
use crate::{Found, ReadError, ReadErrorKind, Sink};
use node::{Node, Record};
use schema::{Findings, Schema};

/// The longest key that is carried from one piece to the next.
const LONGEST_KEY: usize = 256;
/// A list that is written line by line is read so if one of its first few lines ends with a board.
const TRIALS: u32 = 3;

#[derive(Debug, Default)]
pub(crate) struct Structure {
    text: String,
    levels: Vec<Level>,
    /// Where the input's own text begins, after the brackets and keys that are left from a cut, and its place.
    own: usize,
    origin: Place,
    /// What is said before the outermost bracket, and in the pieces so far.
    labels: Labels,
    /// The text before that bracket, which a logger puts before every line.
    margin: String,
    trials: u32,
    /// Whether the last structure was just a board. Then so is the next, and it needs no trials.
    was_one_board: bool,
    /// Whether the last line stopped where no writer of JSON breaks a line.
    is_broken_off: bool,
    /// The width of a string that the last line left open.
    open_string: Option<usize>,
}

/// Whether a line begins with a margin, but for its digits.
fn is_alike(line: &str, margin: &str) -> bool {
    let is_same = |(a, b): (u8, u8)| a == b || (a.is_ascii_digit() && b.is_ascii_digit());
    line.len() >= margin.len() && line.bytes().zip(margin.bytes()).all(is_same)
}

/// Reads a line that ends with the value that starts in it, which needs no cutting.
fn whole_line(number: u64, line: &str, schema: &mut Schema, found: Sink<'_>) -> Option<()> {
    let (before, json) = line.trim_end().split_at(find_start(line)?);
    if json.len() > LARGE || !json.ends_with([']', '}', ')']) {
        return None;
    }
    let origin = Place::of(number, line, before.len()..before.len());
    let findings = schema.read(&Node::parse(json)?, &Record::new(json, 0..json.len(), origin));
    findings.hand_on(&Labels::of_text(before, &schema.naming), found);
    Some(())
}

impl Structure {
    pub(crate) fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Gives up a record that its last line left broken, if a line comes that cannot go on with it.
    pub(crate) fn check(&mut self, next: &str, schema: &mut Schema, found: Sink<'_>) {
        if self.open_string.is_some() && !next.trim().is_empty() {
            self.give_up("the line ends inside a JSON string", schema, found);
        } else if self.is_broken_off && next.starts_with('{') {
            self.give_up("the line ends inside a JSON value", schema, found);
        }
    }

    /// Reads a line that continues a structure, or in which one starts.
    pub(crate) fn line(&mut self, number: u64, line: &str, schema: &mut Schema, found: Sink<'_>) {
        let mut rest = line;
        if self.open_string.is_some() {
            return;
        } else if self.is_open() {
            self.text.push('\n');
            if !self.margin.is_empty() && is_alike(line, &self.margin) {
                self.text.extend(self.margin.chars().map(|_| ' '));
                rest = &line[self.margin.len()..];
            }
        } else if whole_line(number, line, schema, found).is_some() {
            return;
        } else {
            self.origin = Place::new(number, 1, 0);
        }
        let mut is_new_object = false;
        while !rest.is_empty() {
            if !self.is_open() {
                let Some(start) = find_start(rest) else { break };
                self.begin(&rest[..start], schema);
                rest = &rest[start..];
                is_new_object = rest.starts_with('{');
            }
            let (length, next) = brackets::follow(&mut self.levels, rest, self.text.len());
            self.text += &rest[..length];
            rest = &rest[length..];
            match next {
                Next::Line => {}
                Next::Piece => {
                    let findings = self.read(schema);
                    self.cut(findings, found);
                }
                Next::OpenString => {
                    self.open_string = Some(rest.chars().count());
                    return;
                }
                Next::Fault(kind) => return self.fail(kind, 1, schema, found),
            }
        }
        if !line.trim_ascii_end().is_empty() {
            self.is_broken_off = is_new_object && line.trim().len() > 1 && !self.may_take_object();
        }
        self.end_line(schema, found);
    }

    /// Begins a structure, with some text before it.
    fn begin(&mut self, before: &str, schema: &Schema) {
        self.origin = self.origin.after(before);
        self.labels = Labels::of_text(before, &schema.naming);
        self.margin = before.to_owned();
        self.trials = if self.was_one_board { TRIALS } else { 0 };
    }

    /// Whether an object could come next: after a key, or in a list of them.
    fn may_take_object(&self) -> bool {
        let Some(level) = self.levels.last() else { return true };
        let text = self.text[level.bracket..].trim_end();
        text == "[" || text.ends_with(':') || (text.starts_with('[') && text.ends_with("},"))
    }

    fn end_line(&mut self, schema: &mut Schema, found: Sink<'_>) {
        let Some(level) = self.levels.last() else { return };
        let is_large = self.text.len() - level.bracket > LARGE;
        if is_large || (self.levels.len() == 1 && !level.is_object && self.trials < TRIALS) {
            let findings = self.read(schema);
            if is_large || findings.found.iter().any(Found::is_sure) {
                self.trials = 0;
                self.cut(findings, found);
            } else {
                self.trials += u32::from(self.own == 0);
            }
        }
    }

    /// Reads the text so far, as if whatever is open were closed.
    fn read(&self, schema: &mut Schema) -> Findings {
        let mut text = String::with_capacity(self.text.len() + self.levels.len());
        text += self.text.trim_end_matches([' ', '\t', '\n', ',']);
        let own = self.own.min(text.len())..text.len();
        if let Some(after) = text[own.clone()].trim_ascii_start().strip_prefix(',') {
            let comma = own.end - after.len() - 1;
            text.replace_range(comma..=comma, " ");
        }
        text.extend(self.levels.iter().rev().map(|level| if level.is_object { '}' } else { ']' }));
        let record = Record::new(&text, own, self.origin);
        Node::parse(&text).map(|node| schema.read(&node, &record)).unwrap_or_default()
    }

    /// Hands on what has been read, and keeps only the brackets and keys that are open.
    fn cut(&mut self, findings: Findings, found: Sink<'_>) {
        self.was_one_board = self.own == 0 && findings.found.len() == 1 && !self.is_open();
        let outer = findings.hand_on(&self.labels, found);
        self.labels = outer.or(std::mem::take(&mut self.labels));
        self.origin = self.origin.after(&self.text[self.own..]);
        // What is kept is put after the old text, which is then dropped.
        let old = self.text.len();
        let mut key = 0;
        for level in &mut self.levels {
            let start = if level.bracket - key <= LONGEST_KEY { key } else { level.bracket };
            self.text.extend_from_within(start..=level.bracket);
            key = level.item;
            level.item = self.text.len() - old;
            level.bracket = level.item - 1;
        }
        self.text.drain(..old);
        self.own = self.text.len();
    }

    /// Hands on the boards that are whole, and forgets the structure. Returns its labels.
    pub(crate) fn release(&mut self, schema: &mut Schema, found: Sink<'_>) -> Labels {
        if self.is_open() {
            let findings = self.read(schema);
            self.cut(findings, found);
        }
        std::mem::take(self).labels
    }

    /// Gives up the structure, for a fault in the `width` characters that come after its text.
    fn fail(&mut self, kind: ReadErrorKind, width: usize, schema: &mut Schema, found: Sink<'_>) {
        let own = &self.text[self.own..];
        let end = self.origin.after(if width == 0 { own.trim_end() } else { own });
        let error = ReadError::new(kind, Place { width: width as u32, ..end });
        let source = self.release(schema, found).source_name();
        found(Found::Error(ReadError { source, ..error }));
    }

    fn give_up(&mut self, reason: &'static str, schema: &mut Schema, found: Sink<'_>) {
        self.fail(ReadErrorKind::Json(reason), self.open_string.unwrap_or(0), schema, found);
    }

    pub(crate) fn end(&mut self, schema: &mut Schema, found: Sink<'_>) {
        if self.open_string.is_some() {
            self.give_up("the input ends inside a JSON string", schema, found);
        } else if self.is_open() {
            self.give_up("the input ends inside a JSON value", schema, found);
        }
    }
}

//! Cuts JSON and Python literals into records as the lines stream past, by their brackets alone.

use cli_support::Place;

use super::labels::Labels;
use super::node::{Node, Record};
use super::schema::{Reading, Schema};
use super::{Found, MAX_DEPTH, ReadError, ReadErrorKind, literal};

/// A list or an object of this many bytes is no board, so it is read in pieces.
const LARGE: usize = 128 << 10;
/// The longest key that is carried from one piece to the next.
const LONGEST_KEY: usize = 256;
/// A list that is written line by line is read so if one of its first few lines ends with a board.
const TRIALS: u32 = 3;

/// A list or an object that is open: where its bracket is, and where its latest item begins.
#[derive(Debug)]
struct Level {
    bracket: usize,
    item: usize,
}

#[derive(Debug, Default)]
pub(super) struct Structure {
    text: String,
    levels: Vec<Level>,
    /// Where the input's own text begins, after the brackets and keys that are left from a cut.
    own: usize,
    origin: Place,
    /// What is said before the outermost bracket, and in the pieces so far.
    labels: Labels,
    /// The text before that bracket, which a logger puts before every line.
    margin: String,
    trials: u32,
    /// Whether the last structure was just a board. Then so is the next, and it needs no trials.
    was_one_board: bool,
    /// Whether the last line stopped where no writer of JSON breaks a line, and where.
    is_broken_off: bool,
    is_in_string: bool,
    last: Place,
}

/// Where a structure begins in a line of other text. Brackets around words, as in `[DEBUG]`, and
/// around a bare placement are not one.
pub(super) fn find_start(line: &str) -> Option<usize> {
    (0..line.len()).filter(|&at| matches!(line.as_bytes()[at], b'{' | b'[')).find(|&at| {
        let rest = line[at + 1..].trim_start();
        let (first, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
        let is_value = first.starts_with(|c: char| c.is_ascii_digit())
            || matches!(first, "null" | "None" | "true" | "false");
        let is_key = line[at..].starts_with('{') && !first.is_empty() && after.starts_with(':');
        // A doubled quote is CSV's escape, and a bracket at the end of some noise is more of it.
        let is_escaped =
            rest.strip_prefix("\"\"").is_some_and(|text| text.starts_with(char::is_alphanumeric));
        let is_noise = line[..at].ends_with(|c: char| !c.is_ascii() || c.is_control() && c != '\t');
        (rest.is_empty() && !is_noise)
            || (rest.starts_with(['{', '[', '(', '"', '\'']) && !is_escaped)
            || (is_value && after.starts_with(','))
            || is_key
    })
}

/// Whether a structure begins in a line, with another within it.
pub(super) fn is_nested(line: &str) -> bool {
    find_start(line).is_some_and(|start| line[start + 1..].contains(['[', '{']))
}

/// Whether a line begins with a margin, but for its digits.
fn is_alike(line: &str, margin: &str) -> bool {
    let is_same = |(a, b): (u8, u8)| a == b || (a.is_ascii_digit() && b.is_ascii_digit());
    line.len() >= margin.len() && line.bytes().zip(margin.bytes()).all(is_same)
}

/// Reads a line that ends with the value that starts in it, which needs no cutting.
fn whole_line(
    number: u64,
    line: &str,
    schema: &mut Schema,
    found: &mut impl FnMut(Found),
) -> Option<()> {
    let (before, json) = line.trim_end().split_at(find_start(line)?);
    let brackets = json.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count();
    if json.len() > LARGE || brackets > MAX_DEPTH {
        return None;
    }
    let origin = Place::of(number, line, before.len()..before.len());
    let reading = schema.read(&Node::parse(json)?, &Record::new(json, 0..json.len(), origin));
    reading.hand_on(&Labels::of_text(before), found);
    Some(())
}

/// The place just after another.
fn after(place: Place) -> Place {
    Place { column: place.column + place.width, width: 0, ..place }
}

/// What is left of a line, folded and as it is written.
struct Rest<'a> {
    text: &'a str,
    written: &'a str,
    is_ascii: bool,
    /// The place of what was taken last.
    place: Place,
}

impl<'a> Rest<'a> {
    /// Takes some text that it begins with, in either form.
    fn take(&mut self, taken: &'a str) -> &'a str {
        let width = if self.is_ascii { taken.len() } else { taken.chars().count() };
        let skip = |text: &'a str| match self.is_ascii {
            true => &text[width..],
            false => text.char_indices().nth(width).map_or("", |(at, _)| &text[at..]),
        };
        self.text = skip(self.text);
        self.written = skip(self.written);
        self.place.column += self.place.width;
        self.place.width = width as u32;
        taken
    }

    /// Takes a string. Typographic quotes and the like are only folded in one that they open.
    fn string(&mut self) -> Option<&'a str> {
        let is_literal = self.written.starts_with(['"', '\'']);
        let literal = if is_literal { literal::string(self.written).ok() } else { None };
        let (_, string) = literal.or_else(|| literal::string(self.text).ok())?;
        Some(self.take(string))
    }
}

impl Structure {
    pub(super) fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Gives up a record that its last line left broken, if a line comes that cannot go on with it.
    pub(super) fn check(&mut self, next: &str, schema: &mut Schema, found: &mut impl FnMut(Found)) {
        if self.is_in_string && !next.trim().is_empty() {
            self.fail(ReadErrorKind::Json("the line ends inside a JSON string"), schema, found);
        } else if self.is_broken_off && next.starts_with('{') {
            self.fail(ReadErrorKind::Json("the line ends inside a JSON value"), schema, found);
        }
    }

    /// Reads a line that continues a structure, or in which one starts. It is given folded and as written.
    pub(super) fn line(
        &mut self,
        number: u64,
        (text, written): (&str, &str),
        schema: &mut Schema,
        found: &mut impl FnMut(Found),
    ) {
        if !self.is_open() && text == written && whole_line(number, text, schema, found).is_some() {
            return;
        }
        self.text.push('\n');
        let mut rest =
            Rest { text, written, is_ascii: written.is_ascii(), place: Place::new(number, 1, 0) };
        if self.is_open() && is_alike(text, &self.margin) {
            rest.take(&text[..self.margin.len()]);
            self.text += &" ".repeat(rest.place.width as usize);
        }
        let mut is_new_object = false;
        while !rest.text.is_empty() && !self.is_in_string {
            if !self.is_open() {
                let Some(start) = find_start(rest.text) else { break };
                let before = rest.take(&rest.text[..start]);
                self.begin(before, after(rest.place));
                is_new_object = rest.text.starts_with('{');
            }
            if let Err(kind) = self.token(&mut rest, schema, found) {
                return self.fail(kind, schema, found);
            }
        }
        if !self.is_in_string && !text.trim().is_empty() {
            self.is_broken_off = is_new_object && text.trim().len() > 1 && !self.may_take_object();
        }
        self.end_line(after(rest.place), schema, found);
    }

    /// Begins a structure at a place, with some text before it.
    fn begin(&mut self, before: &str, origin: Place) {
        *self = Self {
            origin,
            labels: Labels::of_text(before),
            margin: before.to_owned(),
            trials: if self.was_one_board { TRIALS } else { 0 },
            ..Self::default()
        };
    }

    /// Takes the next spaces, string, word or mark.
    fn token(
        &mut self,
        rest: &mut Rest<'_>,
        schema: &mut Schema,
        found: &mut impl FnMut(Found),
    ) -> Result<(), ReadErrorKind> {
        let text = rest.text;
        let spaces = text.len() - text.trim_ascii_start().len();
        if spaces > 0 {
            self.text += rest.take(&text[..spaces]);
            return Ok(());
        }
        if text.starts_with(['"', '\'']) {
            match rest.string() {
                Some(string) => self.text += string,
                None => {
                    rest.take(text);
                    self.is_in_string = true;
                }
            }
        } else if let Ok((_, word)) = literal::word(text) {
            self.text += rest.take(word);
        } else {
            rest.take(&text[..1]);
            self.last = rest.place;
            return self.mark(char::from(text.as_bytes()[0]), schema, found);
        }
        self.last = rest.place;
        Ok(())
    }

    /// Whether an object could come next: after a key, or in a list of them.
    fn may_take_object(&self) -> bool {
        let Some(level) = self.levels.last() else { return true };
        let text = self.text[level.bracket..].trim_end();
        text == "[" || text.ends_with(':') || (text.starts_with('[') && text.ends_with("},"))
    }

    /// Takes a bracket or a separator.
    fn mark(
        &mut self,
        c: char,
        schema: &mut Schema,
        found: &mut impl FnMut(Found),
    ) -> Result<(), ReadErrorKind> {
        match c {
            '{' | '[' | '(' if self.levels.len() == MAX_DEPTH => {
                return Err(ReadErrorKind::TooDeep);
            }
            '{' | '[' | '(' => {
                self.levels.push(Level { bracket: self.text.len(), item: self.text.len() + 1 })
            }
            '}' | ']' | ')' => {
                let fits =
                    |level: &mut Level| self.text[level.bracket..].starts_with('{') == (c == '}');
                let mismatch =
                    ReadErrorKind::Json("this bracket does not match the one that is open");
                self.levels.pop_if(fits).ok_or(mismatch)?;
            }
            _ => {}
        }
        let follows_cut = c == ',' && self.text[self.own..].trim_start().is_empty();
        self.text.push(if follows_cut { ' ' } else { c });
        if matches!(c, ',' | '}' | ']' | ')') {
            let is_due = self.levels.last_mut().is_none_or(|level| {
                level.item = self.text.len();
                level.item - level.bracket > LARGE
            });
            if is_due {
                let reading = self.read(schema);
                self.cut(reading, after(self.last), found);
            }
        }
        Ok(())
    }

    fn end_line(&mut self, end: Place, schema: &mut Schema, found: &mut impl FnMut(Found)) {
        let Some(level) = self.levels.last() else { return };
        let is_large = self.text.len() - level.bracket > LARGE;
        if is_large
            || (self.levels.len() == 1 && !self.text.starts_with('{') && self.trials < TRIALS)
        {
            let reading = self.read(schema);
            if is_large || !reading.found.is_empty() {
                self.trials = 0;
                self.cut(reading, end, found);
            } else {
                self.trials += u32::from(self.own == 0);
            }
        }
    }

    /// Reads the text so far, as if whatever is open were closed.
    fn read(&self, schema: &mut Schema) -> Reading {
        let mut text = self.text.trim_end_matches([' ', '\t', '\n', ',']).to_owned();
        let own = self.own.min(text.len())..text.len();
        let closer =
            |level: &Level| if self.text[level.bracket..].starts_with('{') { '}' } else { ']' };
        text.extend(self.levels.iter().rev().map(closer));
        let record = Record::new(&text, own, self.origin);
        Node::parse(&text).map(|node| schema.read(&node, &record)).unwrap_or_default()
    }

    /// Hands on what has been read, and keeps only the brackets and keys that are open.
    fn cut(&mut self, reading: Reading, next: Place, found: &mut impl FnMut(Found)) {
        self.was_one_board = self.own == 0 && reading.found.len() == 1 && !self.is_open();
        let outer = reading.hand_on(&self.labels, found);
        self.labels = outer.or(std::mem::take(&mut self.labels));
        let old = std::mem::take(&mut self.text);
        let mut key_start = 0;
        for level in &mut self.levels {
            let key = &old[key_start..level.bracket];
            self.text += if key.len() <= LONGEST_KEY { key } else { "" };
            self.text += &old[level.bracket..][..1];
            key_start = level.item;
            *level = Level { bracket: self.text.len() - 1, item: self.text.len() };
        }
        self.own = self.text.len();
        self.origin = next;
    }

    /// Hands on the boards that are whole, and forgets the structure. Returns its labels.
    pub(super) fn release(&mut self, schema: &mut Schema, found: &mut impl FnMut(Found)) -> Labels {
        if self.is_open() {
            let reading = self.read(schema);
            self.cut(reading, self.last, found);
        }
        std::mem::take(self).labels
    }

    fn fail(&mut self, kind: ReadErrorKind, schema: &mut Schema, found: &mut impl FnMut(Found)) {
        let error = ReadError::new(kind, self.last);
        let source = self.release(schema, found).source_name();
        found(Found::Error(ReadError { source, ..error }));
    }

    pub(super) fn end(&mut self, schema: &mut Schema, found: &mut impl FnMut(Found)) {
        if self.is_in_string {
            self.fail(ReadErrorKind::Json("the input ends inside a JSON string"), schema, found);
        } else if self.is_open() {
            self.fail(ReadErrorKind::Json("the input ends inside a JSON value"), schema, found);
        }
    }
}

//! Reads the lines of a log by a [`Pattern`].

use std::collections::VecDeque;

use boardwalk_text::Place;
use regex_lite::Captures;

use crate::bookmark;
use crate::events::touch::{self, Clarity, Touch};
use crate::labels::{Labels, Naming};
use crate::pattern::{self, CONTENTS, LABELS};
use crate::scanner::Scanner;
use crate::{Found, Pattern, ReadError, ReadErrorKind, Sink};

/// No board is held back for more lines than this.
const MOST_HELD: usize = 64;

/// Cuts the groups out of each line. The scanner reads a board or a rank as if it stood alone.
#[derive(Debug)]
pub(crate) struct Matcher {
    pattern: Pattern,
    /// The labels of the latest lines that matched, each with its number.
    labels: VecDeque<(u64, Labels)>,
    /// What a line with labels alone says of the next. Its source holds until another is named.
    caption: Labels,
    /// The groups of contents that have matched.
    matched: Vec<&'static str>,
}

fn labels_of(groups: &Captures<'_>) -> Labels {
    let mut labels = Labels::default();
    let naming = Naming(Some("source".to_owned()));
    for name in LABELS {
        groups.name(name).inspect(|group| labels.note(name, group.as_str().trim(), &naming));
    }
    labels
}

impl Matcher {
    pub(crate) fn new(pattern: Pattern) -> Self {
        Self { pattern, labels: VecDeque::new(), caption: Labels::default(), matched: Vec::new() }
    }

    pub(crate) fn has_matched(&self) -> bool {
        !self.labels.is_empty()
    }

    /// The error for an input in which pieces were only lifted, or only placed.
    pub(crate) fn one_sided(&self) -> Option<ReadError> {
        let group = pattern::lacking(&self.matched)?;
        Some(ReadError::new(ReadErrorKind::UnmatchedGroup(group), None))
    }

    pub(crate) fn line(&mut self, number: u64, text: &str, scanner: &mut Scanner, found: Sink<'_>) {
        // Columns are counted from group to group, since one line may hold a whole game.
        let mut counted = 0;
        let mut origin = Place::new(number, 1, 0);
        for groups in self.pattern.0.captures_iter(text) {
            self.caption = labels_of(&groups).or(std::mem::take(&mut self.caption));
            let mut contents: Vec<_> =
                CONTENTS.into_iter().filter_map(|name| Some((name, groups.name(name)?))).collect();
            contents.sort_by_key(|(_, group)| group.start());
            if contents.is_empty() {
                continue;
            }
            let labels = std::mem::take(&mut self.caption);
            self.caption.source.clone_from(&labels.source);
            self.labels.push_front((number, labels.clone()));
            self.labels.truncate(MOST_HELD);
            for (name, group) in contents {
                if !self.matched.contains(&name) {
                    self.matched.push(name);
                }
                origin = origin.after(&text[counted..group.start()]);
                counted = group.start();
                let place = Place { width: group.as_str().chars().count() as u32, ..origin };
                match name {
                    "lift" | "place" => {
                        found(touched(group.as_str(), name == "place", place, &labels))
                    }
                    _ => self.scan(group.as_str(), name == "board", place, scanner, found),
                }
            }
        }
    }

    fn scan(
        &self,
        text: &str,
        is_board: bool,
        place: Place,
        scanner: &mut Scanner,
        found: Sink<'_>,
    ) {
        let mut has_any = false;
        scanner.text(place.line, text, None, &mut |mut item| {
            has_any |= item.board().is_some();
            self.relabel(&mut item, place);
            found(item);
        });
        if is_board && !has_any && scanner.has_boards() {
            let labels = self.labels.front().map(|(_, labels)| labels.clone()).unwrap_or_default();
            found(Found::Board(Err(ReadError::new(ReadErrorKind::NotABoard, place)), labels));
        }
    }

    /// Gives a board the labels of its first line, and moves its place by where a `group` stands in a line.
    fn relabel(&self, item: &mut Found, group: Place) {
        let (Found::Board(board, labels) | Found::Diagram(board, labels)) = item else { return };
        let found = match board {
            Ok(board) => bookmark::place(board.bookmark),
            Err(error) => error.place,
        };
        let Some(mut place) = found else { return };
        place.column += group.column - 1;
        match board {
            Ok(board) => board.bookmark = bookmark::moved(board.bookmark, place),
            Err(error) => error.place = Some(place),
        }
        if let Some((_, stated)) = self.labels.iter().find(|(line, _)| *line == place.line) {
            *labels = stated.clone().or(std::mem::take(labels));
        }
    }
}

fn touched(text: &str, is_placed: bool, place: Place, labels: &Labels) -> Found {
    match touch::spot_named(text) {
        Some(spot) => {
            Found::Touch(Touch { spot, is_placed, clarity: Clarity::Verb, place }, labels.clone())
        }
        None => Found::Error(ReadError::new(
            ReadErrorKind::NoSquare(text.chars().take(20).collect()),
            place,
        )),
    }
}

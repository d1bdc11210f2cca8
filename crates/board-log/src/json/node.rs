//! A record as a tree, and the place of each value in it.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use boardwalk_text::{Place, folded};

use crate::json::python;
use crate::json::strict;
use crate::span;

pub(crate) struct Node<'a> {
    /// As it is written.
    pub(crate) raw: &'a str,
    pub(crate) kind: Kind<'a>,
}

pub(crate) enum Kind<'a> {
    /// A string's text, or a bare word such as a number.
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
}

pub(crate) type Member<'a> = (Cow<'a, str>, Node<'a>);

impl<'a> Node<'a> {
    /// Parses text that is just one value, and is nested no deeper than the limit.
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        strict::parse(text).or_else(|| python::parse(text))
    }

    /// Its text with look-alikes folded, unless it is a list or an object.
    pub(crate) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.kind {
            Kind::Text(text) => Some(folded(text)),
            _ => None,
        }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Kind::List(items) = &self.kind { items } else { &[] }
    }

    pub(crate) fn members(&self) -> &[Member<'a>] {
        if let Kind::Object(members) = &self.kind { members } else { &[] }
    }

    /// The text of the member with one of these keys.
    pub(crate) fn get(&self, keys: &[&str]) -> Option<Cow<'_, str>> {
        let is_wanted = |(key, _): &&Member<'_>| keys.contains(&&*folded(key));
        self.members().iter().find(is_wanted)?.1.text()
    }
}

/// The text of a record, and where it stands in the input.
pub(crate) struct Record<'a> {
    text: &'a str,
    /// The bytes that are the input's own. Brackets have been added around a record that is cut.
    own: Range<usize>,
    origin: Place,
    /// The last place that was asked for, from which the next is counted.
    cursor: Cell<(usize, Place)>,
}

impl<'a> Record<'a> {
    pub(crate) fn new(text: &'a str, own: Range<usize>, origin: Place) -> Self {
        Self { text, cursor: Cell::new((own.start, origin)), own, origin }
    }

    pub(crate) fn is_whole(&self, node: &Node<'_>) -> bool {
        let bytes = span(self.text, node.raw);
        self.own.start <= bytes.start && bytes.end <= self.own.end
    }

    /// The place of a string, or of an opening bracket.
    pub(crate) fn place(&self, node: &Node<'_>) -> Place {
        let start = span(self.text, node.raw).start.max(self.own.start);
        let (from, known) = match self.cursor.get() {
            (from, _) if from > start => (self.own.start, self.origin),
            cursor => cursor,
        };
        let mut place = known.after(&self.text[from..start]);
        place.width = match node.kind {
            Kind::Text(_) => Place::of(place.line, node.raw, 0..node.raw.len()).width,
            _ => 1,
        };
        self.cursor.set((start, place));
        place
    }
}

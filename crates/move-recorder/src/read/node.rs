//! A record as a tree: JSON by serde_json, and what Python, NumPy and JavaScript print by nom.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use cli_support::Place;
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{anychar, char, multispace0, one_of, satisfy};
use nom::combinator::{consumed, cut, opt, peek, recognize};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use serde_json::value::RawValue;

use super::span;

pub(super) struct Node<'a> {
    /// As it is written.
    pub(super) raw: &'a str,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// A string's text, or a bare word such as a number.
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
}

pub(super) type Member<'a> = (Cow<'a, str>, Node<'a>);

impl<'a> Node<'a> {
    /// Parses text whose brackets and quotes are balanced.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        json(text).or_else(|| Some(value(text).ok()?.1))
    }

    /// Its text with look-alikes folded, unless it is a list or an object.
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.kind {
            Kind::Text(text) => Some(cli_support::folded(text)),
            _ => None,
        }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Kind::List(items) = &self.kind { items } else { &[] }
    }

    pub(super) fn members(&self) -> &[Member<'a>] {
        if let Kind::Object(members) = &self.kind { members } else { &[] }
    }

    /// The text of the member with one of these keys.
    pub(super) fn get(&self, keys: &[&str]) -> Option<Cow<'_, str>> {
        let is_wanted = |(key, _): &&Member<'_>| keys.contains(&&*cli_support::folded(key));
        self.members().iter().find(is_wanted)?.1.text()
    }
}

/// Parses JSON whose depth is known to be within the limit.
pub(super) fn json(raw: &str) -> Option<Node<'_>> {
    let kind = match raw.as_bytes().first()? {
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(raw).ok()?;
            Kind::List(items.iter().map(|item| json(item.get())).collect::<Option<_>>()?)
        }
        b'{' => {
            let members: BTreeMap<&str, &RawValue> = serde_json::from_str(raw).ok()?;
            let members =
                members.into_iter().map(|(key, value)| Some((key.into(), json(value.get())?)));
            let mut members: Vec<Member<'_>> = members.collect::<Option<_>>()?;
            members.sort_by_key(|(_, node)| node.raw.as_ptr());
            Kind::Object(members)
        }
        b'"' => Kind::Text(unescaped(&raw[1..raw.len() - 1])),
        _ => Kind::Text(raw.into()),
    };
    Some(Node { raw, kind })
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    serde_json::from_str::<String>(&format!("\"{text}\"")).map_or(text.into(), Cow::from)
}

/// Commas are optional, as they are in what NumPy prints.
fn is_gap(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | ':' | '=')
}

fn word(input: &str) -> IResult<&str, &str> {
    take_till1(|c| is_gap(c) || "{[(}])\"'".contains(c)).parse(input)
}

fn string(input: &str) -> IResult<&str, Cow<'_, str>> {
    let (input, quote) = one_of("\"'").parse(input)?;
    let character = alt((preceded(char('\\'), anychar), satisfy(|c| c != quote)));
    terminated(recognize(many0_count(character)), char(quote)).map(unescaped).parse(input)
}

fn scalar(input: &str) -> IResult<&str, Cow<'_, str>> {
    alt((string, word.map(Cow::from))).parse(input)
}

/// What stands between brackets. A value that has no key gets an empty one.
fn members(input: &str) -> IResult<&str, Vec<Member<'_>>> {
    let key = terminated(scalar, (multispace0, one_of(":="), take_while(is_gap)));
    let member = alt(((key, value), value.map(|node| (Cow::from(""), node))));
    let end = cut((take_while(is_gap), one_of("}])")));
    delimited(one_of("{[("), many0(preceded(take_while(is_gap), member)), end).parse(input)
}

fn value(input: &str) -> IResult<&str, Node<'_>> {
    let group = (opt(terminated(word, peek(char('(')))), members).map(|(function, mut members)| {
        let unnamed = members.iter().filter(|(key, _)| key.is_empty()).count();
        // `array([...], dtype=int8)` and `np.float32(0.5)` stand for their first argument.
        if function.is_some() && unnamed == 1 && members[0].0.is_empty() {
            members.swap_remove(0).1.kind
        } else if unnamed == members.len() || input.starts_with('[') {
            Kind::List(members.into_iter().map(|(_, node)| node).collect())
        } else {
            Kind::Object(members)
        }
    });
    consumed(alt((group, scalar.map(Kind::Text))))
        .map(|(raw, kind)| Node { raw, kind })
        .parse(input)
}

/// The text of a record, and where it stands in the input.
pub(super) struct Record<'a> {
    text: &'a str,
    /// The bytes that are the input's own. Brackets have been added around a record that is cut.
    own: Range<usize>,
    origin: Place,
    /// The last place that was asked for, from which the next is counted.
    cursor: Cell<(usize, Place)>,
}

impl<'a> Record<'a> {
    pub(super) fn new(text: &'a str, own: Range<usize>, origin: Place) -> Self {
        Self { text, cursor: Cell::new((own.start, origin)), own, origin }
    }

    pub(super) fn is_whole(&self, node: &Node<'_>) -> bool {
        let bytes = span(self.text, node.raw);
        self.own.start <= bytes.start && bytes.end <= self.own.end
    }

    /// The place of a string, or of an opening bracket.
    pub(super) fn place(&self, node: &Node<'_>) -> Place {
        let start = span(self.text, node.raw).start.max(self.own.start);
        let (from, mut place) = match self.cursor.get() {
            (from, _) if from > start => (self.own.start, self.origin),
            cursor => cursor,
        };
        for (index, line) in self.text[from..start].split('\n').enumerate() {
            if index > 0 {
                place = Place::new(place.line + 1, 1, 0);
            }
            place.column += line.chars().count() as u32;
        }
        place.width =
            if let Kind::Text(_) = node.kind { node.raw.chars().count() as u32 } else { 1 };
        self.cursor.set((start, place));
        place
    }
}

//! A record as a tree: JSON by serde_json, and what Python, NumPy and JavaScript print by nom.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use cli_support::{Place, fold, folded};
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, cut, fail, opt, peek};
use nom::multi::many0;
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
    /// Parses text that is just one value, and whose depth is known to be within the limit.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        json(text).or_else(|| Some(all_consuming(value).parse(text).ok()?.1))
    }

    /// Its text with look-alikes folded, unless it is a list or an object.
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.kind {
            Kind::Text(text) => Some(folded(text)),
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
        let is_wanted = |(key, _): &&Member<'_>| keys.contains(&&*folded(key));
        self.members().iter().find(is_wanted)?.1.text()
    }
}

fn json(raw: &str) -> Option<Node<'_>> {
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
        b'"' => Kind::Text(unescaped(raw)),
        _ => Kind::Text(raw.into()),
    };
    Some(Node { raw, kind })
}

/// The text between a string's quotes.
fn unescaped(string: &str) -> Cow<'_, str> {
    let text = &string[1..string.len() - 1];
    if text.bytes().all(|byte| byte != b'\\') {
        return text.into();
    }
    serde_json::from_str::<String>(&format!("\"{text}\"")).map_or(text.into(), Cow::from)
}

/// Commas are optional, as they are in what NumPy prints.
fn is_gap(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | ':' | '=')
}

/// A quote within it, as in `b'text'`, opens no string.
pub(super) fn word(input: &str) -> IResult<&str, &str> {
    take_till1(|c| is_gap(c) || matches!(c, '{' | '[' | '(' | ')' | ']' | '}')).parse(input)
}

/// A string with its quotes. Scripts that print their own JSON leave quotes within it unescaped, so a
/// quote only closes it where a separator or another string follows.
pub(super) fn string(input: &str) -> IResult<&str, &str> {
    let bytes = input.as_bytes();
    let mut end = 1;
    while let Some(&byte) = bytes.get(end) {
        end += if byte == b'\\' { 2 } else { 1 };
        if byte == bytes[0] && may_follow_string(&input[end..]) {
            return Ok((&input[end..], &input[..end]));
        }
    }
    fail().parse(input)
}

fn may_follow_string(text: &str) -> bool {
    let rest = text.trim_start_matches(|c| fold(c).is_ascii_whitespace());
    let is_spaced = rest.len() < text.len();
    let mut next = rest.chars().map(fold);
    match next.next() {
        None | Some(',' | ':' | '=' | ']' | '}' | ')' | '\'') => true,
        Some('"') => is_spaced || matches!(next.next(), Some('A'..='z' | '.' | ' ')),
        Some(_) => false,
    }
}

/// A value with its key, or else with an empty one.
fn member(input: &str) -> IResult<&str, Member<'_>> {
    let (input, first) = value(input)?;
    if let Kind::Text(key) = &first.kind
        && let Some(rest) = input.trim_ascii_start().strip_prefix([':', '='])
        && let (rest, Some(node)) = opt(preceded(take_while(is_gap), value)).parse(rest)?
    {
        return Ok((rest, (key.clone(), node)));
    }
    Ok((input, ("".into(), first)))
}

/// What stands between brackets.
fn members(input: &str) -> IResult<&str, Vec<Member<'_>>> {
    let end = cut((take_while(is_gap), one_of(if input.starts_with('{') { "}" } else { "])" })));
    delimited(one_of("{[("), many0(preceded(take_while(is_gap), member)), end).parse(input)
}

/// A list, an object or a call.
fn group(input: &str) -> IResult<&str, Kind<'_>> {
    let function = opt(terminated(word, peek(char('('))));
    let (rest, (function, mut members)) = (function, members).parse(input)?;
    let unnamed = members.iter().filter(|(key, _)| key.is_empty()).count();
    // `array([...], dtype=int8)` and `np.float32(0.5)` stand for their first argument.
    let kind = if function.is_some() && unnamed == 1 && members[0].0.is_empty() {
        members.swap_remove(0).1.kind
    } else if unnamed == members.len() || input.starts_with('[') {
        Kind::List(members.into_iter().map(|(_, node)| node).collect())
    } else {
        Kind::Object(members)
    };
    Ok((rest, kind))
}

fn value(input: &str) -> IResult<&str, Node<'_>> {
    let (rest, kind) = if input.starts_with(['"', '\'']) {
        string.map(|raw| Kind::Text(unescaped(raw))).parse(input)?
    } else {
        alt((group, word.map(|word| Kind::Text(word.into())))).parse(input)?
    };
    Ok((rest, Node { raw: &input[..input.len() - rest.len()], kind }))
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

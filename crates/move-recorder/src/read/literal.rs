//! What Python, NumPy and JavaScript print, and the JSON that scripts write by hand.

use cli_support::fold;
use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, cut, fail, opt, peek};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::node::{Kind, Member, Node, unescaped};

pub(super) fn parse(text: &str) -> Option<Node<'_>> {
    Some(all_consuming(value).parse(text).ok()?.1)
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

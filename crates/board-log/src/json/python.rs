//! What Python, NumPy and JavaScript print, and the JSON that scripts write by hand.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, cut, fail, opt, peek};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::MAX_DEPTH;
use crate::brackets::words::{is_gap, string, word};
use crate::json::node::{Kind, Member, Node};

pub(crate) fn parse(text: &str) -> Option<Node<'_>> {
    Some(all_consuming(|input| value(input, 0)).parse(text).ok()?.1)
}

/// The text between a string's quotes.
#[inline(always)]
fn unescaped(string: &str) -> Cow<'_, str> {
    let text = &string[1..string.len() - 1];
    if text.bytes().all(|byte| byte != b'\\') {
        return text.into();
    }
    serde_json::from_str::<String>(&format!("\"{text}\"")).map_or(text.into(), Cow::from)
}

fn gap(input: &str) -> IResult<&str, &str> {
    take_while(is_gap).parse(input)
}

/// A value with the last key before it, or else with an empty one. A key may have no value.
#[inline(always)]
fn member(input: &str, depth: usize) -> IResult<&str, Option<Member<'_>>> {
    let (mut input, mut node) = value(input, depth)?;
    let mut key = Cow::from("");
    while let Some(rest) = input.trim_ascii_start().strip_prefix([':', '='])
        && let Kind::Text(text) = &node.kind
    {
        key = text.clone();
        (input, node) = match opt(preceded(gap, |rest| value(rest, depth))).parse(rest)? {
            (rest, Some(node)) => (rest, node),
            (rest, None) => return Ok((rest, None)),
        };
    }
    Ok((input, Some((key, node))))
}

/// What stands between brackets, with each member as `keep` makes it.
fn members<'a, T>(
    input: &'a str,
    depth: usize,
    keep: impl Fn(Member<'a>) -> T,
) -> IResult<&'a str, Vec<T>> {
    let closer = one_of(if input.starts_with('{') { "}" } else { "])" });
    let (mut rest, _) = terminated(one_of("{[("), gap).parse(input)?;
    if depth == MAX_DEPTH {
        return cut(fail()).parse(input);
    }
    let mut members = Vec::with_capacity(8);
    while !rest.is_empty() && !rest.starts_with(['}', ']', ')']) {
        let (after, member) = cut(|rest| member(rest, depth + 1)).parse(rest)?;
        members.extend(member.map(&keep));
        rest = gap(after)?.0;
    }
    Ok((cut(closer).parse(rest)?.0, members))
}

/// A list, an object or a call.
fn group(input: &str, depth: usize) -> IResult<&str, Kind<'_>> {
    if input.starts_with('[') {
        let (rest, items) = members(input, depth, |(_, node)| node)?;
        return Ok((rest, Kind::List(items)));
    }
    let (input, function) = opt(terminated(word, peek(char('(')))).parse(input)?;
    let (rest, mut members) = members(input, depth, |member| member)?;
    let unnamed = members.iter().filter(|(key, _)| key.is_empty()).count();
    // `array([...], dtype=int8)` and `np.float32(0.5)` stand for their first argument.
    let kind = if function.is_some() && unnamed == 1 && members[0].0.is_empty() {
        members.swap_remove(0).1.kind
    } else if unnamed == members.len() {
        Kind::List(members.into_iter().map(|(_, node)| node).collect())
    } else {
        Kind::Object(members)
    };
    Ok((rest, kind))
}

/// A value within `depth` brackets.
#[inline(always)]
fn value(input: &str, depth: usize) -> IResult<&str, Node<'_>> {
    let (rest, kind) = if input.starts_with(['"', '\'']) {
        let (rest, raw) = string(input)?;
        (rest, Kind::Text(unescaped(raw)))
    } else {
        alt((|input| group(input, depth), word.map(|word| Kind::Text(word.into())))).parse(input)?
    };
    Ok((rest, Node { raw: &input[..input.len() - rest.len()], kind }))
}
